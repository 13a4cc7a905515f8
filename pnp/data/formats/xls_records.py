"""Number formats, error cells, sums and hidden rows, from the records of an Excel 97-2003 file."""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pnp.data.formats.number_format import BUILT_IN

_BEGIN, _END, _PASSWORD, _DATE_1904, _SHEET, _FORMAT, _STYLE = 0x809, 0x0A, 0x2F, 0x22, 0x85, 0x41E, 0xE0
_ROW, _FORMULA, _FLAG_OR_ERROR = 0x208, 0x06, 0x205
_NUMBER, _SHORT_NUMBER, _SHORT_NUMBERS = 0x203, 0x27E, 0xBD
_OBJECT, _PICTURE = 0x5D, b"\x08\x00"
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}
_EXCEL_97 = b"\x00\x06"
_LAST_SECTOR = 0xFFFFFFFA
Position = tuple[int, int]


def _integers(data: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f"<{len(data) // 4}I", data)


def _chain(first: int, following: Sequence[int]) -> Iterator[int]:
    for _ in range(len(following) + 1):
        if first >= _LAST_SECTOR:
            return
        yield first
        first = following[first]
    raise ValueError("the sectors form a loop")


def _workbook_stream(data: bytes) -> bytes:
    """An .xls file is a small file system of chained sectors, which holds the workbook as one stream."""
    size = 4096 if data[30] == 12 else 512
    _, directory, _, smallest, small_index, _, more, more_count = _integers(data[44:76])

    def sector(number: int) -> bytes:
        return data[(number + 1) * size : (number + 2) * size]

    def stream(first: int) -> bytes:
        return b"".join(map(sector, _chain(first, following)))

    index = list(_integers(data[76:512]))
    for _ in range(min(more_count, len(data) // size)):
        *numbers, more = _integers(sector(more))
        index += numbers
    following = _integers(b"".join(map(sector, index[: len(data) // size])))
    listing = stream(directory)
    entries = {
        listing[at : at + max(0, listing[at + 64] - 2)].lower(): _integers(listing[at + 116 : at + 124])
        for at in range(0, len(listing), 128)
    }
    first, length = entries.get("workbook".encode("utf-16-le")) or entries["book".encode("utf-16-le")]
    if length >= smallest:
        return stream(first)[:length]
    pool = stream(_integers(listing[116:120])[0])  # short streams share one, in pieces of 64 bytes
    return b"".join(pool[n * 64 : n * 64 + 64] for n in _chain(first, _integers(stream(small_index))))[
        :length
    ]


@dataclass
class SheetDetails:
    formats: dict[Position, str] = field(default_factory=dict)
    errors: dict[Position, str] = field(default_factory=dict)
    sums: list[Position] = field(default_factory=list)
    hidden: set[int] = field(default_factory=set)
    has_pictures: bool = False


class Records:
    def __init__(self, data: bytes) -> None:
        self._stream = _workbook_stream(data)
        self.is_encrypted = self.from_1904 = False
        self._starts: list[int] = []
        codes, styles = dict(BUILT_IN), []
        for kind, body in self._records(0):
            if kind == _PASSWORD:
                self.is_encrypted = True
                break
            if kind == _SHEET:
                self._starts.append(_integers(body)[0])
            elif kind == _DATE_1904:
                self.from_1904 = body[0] == 1
            elif kind == _STYLE:
                styles.append(struct.unpack_from("<H", body, 2)[0])
            elif kind == _FORMAT:
                codes[struct.unpack_from("<H", body)[0]] = self._format_code(body)
        self._codes = {style: codes.get(number, "General") for style, number in enumerate(styles)}

    def _format_code(self, body: bytes) -> str:
        if self._stream[4:6] != _EXCEL_97:
            return body[3:].decode("cp1252", "replace")
        return body[5:].decode("utf-16-le" if body[4] & 1 else "latin-1", "replace")

    def _records(self, at: int) -> Iterator[tuple[int, bytes]]:
        """Those of the section that begins at `at`, without the charts inside it."""
        depth = 0
        while True:
            kind, length = struct.unpack_from("<HH", self._stream, at)
            depth += (kind == _BEGIN) - (kind == _END)
            if depth <= 0:
                return
            if depth == 1:
                yield kind, self._stream[at + 4 : at + 4 + length]
            at += 4 + length

    def sheet(self, index: int) -> SheetDetails:
        details = SheetDetails()
        for kind, body in self._records(self._starts[index]):
            if kind == _ROW and body[12] & 0x20:
                details.hidden.add(struct.unpack_from("<H", body)[0] + 1)
            elif kind == _OBJECT and body[4:6] == _PICTURE:
                details.has_pictures = True
            elif kind in (_NUMBER, _SHORT_NUMBER, _SHORT_NUMBERS, _FORMULA, _FLAG_OR_ERROR):
                self._read_cell(kind, body, details)
        return details

    def _read_cell(self, kind: int, body: bytes, details: SheetDetails) -> None:
        row, column = struct.unpack_from("<HH", body)
        for offset in range((len(body) - 6) // 6 if kind == _SHORT_NUMBERS else 1):
            style = struct.unpack_from("<H", body, 4 + offset * 6)[0]
            details.formats[row + 1, column + offset] = self._codes.get(style, "General")
        if kind == _FLAG_OR_ERROR and body[7]:
            details.errors[row + 1, column] = _ERRORS.get(body[6], "#N/A")
        if kind == _FORMULA and body[6] == 2 and body[12:14] == b"\xff\xff":
            details.errors[row + 1, column] = _ERRORS.get(body[8], "#N/A")
        if kind == _FORMULA and _sums_column(body[22:], column):
            details.sums.append((row + 1, column))


def _sums_column(formula: bytes, column: int) -> bool:
    """Whether the formula is a range within `column`, followed by SUM in either of its two spellings."""
    if len(formula) != 13 or formula[0] & 0x1F != 5:
        return False
    is_sum = formula[9:11] == b"\x19\x10" or (formula[9] & 0x1F == 2 and formula[10:] == b"\x01\x04\x00")
    return is_sum and formula[5] == formula[7] == column
