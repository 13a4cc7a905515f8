"""The numbered objects of a PDF file. This is the only module that touches ReportLab."""

import hashlib
import zlib
from typing import Any

from reportlab.pdfbase import pdfdoc


class _Body(pdfdoc.PDFObject):
    """An object that is already spelt out."""

    data = b"null"

    def format(self, document: object) -> bytes:
        return self.data


class Objects:
    """Objects are known by number; `N 0 R` refers to one."""

    def __init__(self, version: tuple[int, int]) -> None:
        self._document: Any = pdfdoc.PDFDocument(invariant=True, pdfVersion=version)
        self._bodies: dict[int, _Body] = {}
        self._shared: dict[str, int] = {}

    def reserve(self) -> int:
        """A number for an object that is written later."""
        body = _Body()
        self._document.Reference(body)
        number: int = self._document.objectcounter
        self._bodies[number] = body
        return number

    def add(self, text: str, number: int | None = None) -> int:
        return self._store(text.encode("ascii"), number)

    def share(self, text: str) -> int:
        """Like `add`, but equal objects are held once."""
        if text not in self._shared:
            self._shared[text] = self.add(text)
        return self._shared[text]

    def add_encoded(self, entries: str, data: bytes, number: int | None = None) -> int:
        """A stream whose `entries` name the filter that `data` has been through."""
        head = f"<<{entries}/Length {len(data)}>>\nstream\n"
        return self._store(b"".join((head.encode("ascii"), data, b"\nendstream")), number)

    def add_stream(self, entries: str, data: bytes) -> int:
        return self.add_encoded(f"{entries}/Filter/FlateDecode", zlib.compress(data, 4))

    def finish(self, catalog: str, info: str) -> bytes:
        document = self._document
        document.Catalog = self._bodies[self.add(catalog)]
        document.info = self._bodies[self.add(info)]
        checksums = b"".join(zlib.crc32(body.data).to_bytes(4) for body in self._bodies.values())
        document.signature = hashlib.blake2b(checksums, digest_size=16)  # the file's ID: no clock in it
        data: bytes = document.format()
        return data

    def _store(self, data: bytes, number: int | None) -> int:
        number = number or self.reserve()
        self._bodies[number].data = data
        return number
