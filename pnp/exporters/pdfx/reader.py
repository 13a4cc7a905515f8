"""Reads a PDF back, sharing nothing with the writer. It knows only the PDF 1.4 syntax that pnp writes."""

import re
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

_TOKEN = re.compile(
    rb"%[^\r\n]*|<<|>>|[\[\]]|<[0-9A-Fa-f\s]*>|\((?:\\.|[^\\()]|\((?:\\.|[^\\()])*\))*\)|/?[^\s()<>\[\]/%]+",
    re.DOTALL,
)
_REFERENCE = re.compile(rb"\s+0\s+R\b")
_ESCAPE = re.compile(rb"\\(?:([0-3][0-7]{2})|(.))", re.DOTALL)
_STREAM = re.compile(rb"\s*stream\r?\n")
_NUMBER_STARTS = frozenset(b"0123456789+-.")


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return bytes([int(escape[1], 8)]) if escape[1] else escape[2]


class Reference(NamedTuple):
    number: int


class Stream(NamedTuple):
    entries: dict[str, Any]
    raw: bytes

    @property
    def filters(self) -> list[str]:
        found = self.entries.get("/Filter", [])
        return found if isinstance(found, list) else [found]

    def data(self) -> bytes:
        if self.filters not in ([], ["/FlateDecode"]) or "/DecodeParms" in self.entries:
            raise ValueError(f"a stream is packed with {' '.join(self.filters)}")
        return zlib.decompress(self.raw) if self.filters else self.raw


class Document:
    """Names are text that starts with "/"; strings are bytes."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self.version = data[5:8].decode("latin-1")
        table = int(data[data.rindex(b"startxref") + 9 :].split()[0])
        end = data.index(b"trailer", table)
        self.trailer: dict[str, Any] = self._parse(end + 7)[0]
        entries = re.findall(rb"(\d{10}) \d{5} ([nf])", data[table:end])
        self.objects = {n: self._object(int(at)) for n, (at, use) in enumerate(entries) if use == b"n"}

    def get(self, value: Any) -> Any:
        return self.objects[value.number] if isinstance(value, Reference) else value

    def pages(self, node: Any = None) -> Iterator[dict[str, Any]]:
        node = self.get(node or self.get(self.trailer["/Root"])["/Pages"])
        if node["/Type"] == "/Page":
            yield node
        for child in self.get(node.get("/Kids", ())):
            yield from self.pages(child)

    def _object(self, start: int) -> Any:
        value, end = self._parse(self._data.index(b"obj", start) + 3)
        if stream := _STREAM.match(self._data, end):
            return Stream(value, self._data[stream.end() : stream.end() + int(value["/Length"])])
        return value

    def _parse(self, start: int) -> tuple[Any, int]:
        match = _TOKEN.search(self._data, start)
        if not match:
            raise ValueError("the file ends early")
        token, end = match[0], match.end()
        if token.startswith(b"%"):
            return self._parse(end)
        if token in (b"<<", b"["):
            return self._parse_items(end, ">>" if token == b"<<" else "]")
        if token[0] in b"(<":
            return _ESCAPE.sub(_unescaped, token[1:-1]), end
        if token[0] not in _NUMBER_STARTS:
            return token.decode("latin-1"), end
        if reference := _REFERENCE.match(self._data, end):
            return Reference(int(token)), reference.end()
        return float(token), end

    def _parse_items(self, start: int, closer: str) -> tuple[Any, int]:
        items = []
        item, end = self._parse(start)
        while item != closer:
            items.append(item)
            item, end = self._parse(end)
        return (items if closer == "]" else dict(zip(items[::2], items[1::2], strict=True))), end


def operations(content: bytes) -> Iterator[tuple[bytes, list[bytes]]]:
    """Each operator of a content stream, with its numbers."""
    numbers: list[bytes] = []
    for token in _TOKEN.findall(content):
        if token[0] in _NUMBER_STARTS:
            numbers.append(token)
        elif token[0] not in b"/()<>[]%":
            yield token, numbers
            numbers = []
