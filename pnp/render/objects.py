"""The numbered objects of a PDF file. This is the only module that touches ReportLab."""

import hashlib
import zlib
from collections.abc import Callable
from typing import Any

from reportlab.pdfbase import pdfdoc

Write = Callable[[bytes], object]


class _Body(pdfdoc.PDFObject):
    """An object that is already spelt out, or that is made when the file gets to it."""

    data: bytes | Callable[[], bytes] = b"null"

    def format(self, document: Any) -> bytes:
        data = self.data() if callable(self.data) else self.data
        document.signature.update(zlib.crc32(data).to_bytes(4))
        return data


class _Streamed(pdfdoc.PDFDocument):
    """ReportLab gathers the whole file in `__accum__`. This passes each part on instead."""

    write: Write

    def _divert(self, file: Any) -> None:
        self.write(b"".join(file.strings))
        file.write = self.write

    __accum__: Any = property(None, _divert, lambda self: None)


class Objects:
    """Objects are known by number; `N 0 R` refers to one."""

    def __init__(self, version: tuple[int, int], compressed: bool) -> None:
        self._compressed = compressed
        self._document: Any = _Streamed(invariant=True, pdfVersion=version)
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
        return self._store(_stream(entries, data), number)

    def add_later(self, make: Callable[[], tuple[str, bytes]], number: int) -> None:
        """Like `add_encoded`, but `make` is called by `finish`, in the order of the numbers."""
        self._bodies[number].data = lambda: _stream(*make())

    def add_stream(self, entries: str, data: bytes) -> int:
        if not self._compressed:
            return self.add_encoded(entries, data)
        # For one card's few lines, setting up zlib's usual tables takes longer than packing.
        packer = zlib.compressobj(3, wbits=12, memLevel=4) if len(data) < 4096 else zlib.compressobj(3)
        return self.add_encoded(f"{entries}/Filter/FlateDecode", packer.compress(data) + packer.flush())

    def finish(self, catalog: str, info: str, write: Write) -> None:
        document = self._document
        document.Catalog = self._bodies[self.add(catalog)]
        document.info = self._bodies[self.add(info)]
        document.signature = hashlib.blake2b(digest_size=16)  # the file's ID: no clock in it
        document.write = write
        try:
            document.format()
        finally:  # `make` refers back to us, and the garbage collector seldom runs
            for body in self._bodies.values():
                body.data = b""

    def _store(self, data: bytes, number: int | None) -> int:
        number = number or self.reserve()
        self._bodies[number].data = data
        return number


def _stream(entries: str, data: bytes) -> bytes:
    return b"".join((f"<<{entries}/Length {len(data)}>>\nstream\n".encode("ascii"), data, b"\nendstream\n"))
