"""Excel workbooks: .xlsx and .xlsm.

The XML is read directly. A sheet's saved values, formulas, merges, hidden rows and pictures are all needed,
and openpyxl gives them only by loading every sheet twice, and leaves out pictures placed in cells.
"""

import re
from datetime import datetime
from functools import cached_property, lru_cache
from xml.etree.ElementTree import Element

from pnp.data import limits
from pnp.data.formats.archive import Archive, attribute, elements
from pnp.data.formats.cells import clean, styled, sums_own_column
from pnp.data.formats.date_format import day_number
from pnp.data.formats.number_format import BUILT_IN, number_cell, show_text
from pnp.data.formats.xlsx_pictures import Ruler, floating_pictures, placed_pictures
from pnp.data.grid import UNSAVED, Cell, Grid, Merge, text_of
from pnp.data.options import ReadOptions

_YES = ("1", "true")
_EMPTY_CELL = re.compile(rb'<c r="[^<>]*/>')
_UNNAMED_CELL = re.compile(rb"<c(?! r=)[ />]")


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(letters)
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _position(reference: str) -> tuple[int, int]:
    letters = reference.rstrip("0123456789")
    return int(reference[len(letters) :]), _column(letters)


def _is_on(font: Element | None, tag: str) -> bool:
    setting = None if font is None else font.find("{*}" + tag)
    return setting is not None and setting.get("val", "1") in _YES


def _string(item: Element, cell_font: Element | None = None) -> str | Cell:
    if len(item) == 1 and item[0].tag.endswith("}t"):
        return clean(item[0].text or "")
    runs = [(item.findtext("{*}t", ""), cell_font)]
    for run in item.iterfind("{*}r"):
        font = run.find("{*}rPr")
        runs.append((run.findtext("{*}t", ""), cell_font if font is None else font))
    return styled((text, _is_on(font, "b"), _is_on(font, "i")) for text, font in runs)


def _is_partly_struck(item: Element) -> bool:
    if len(item) == 1 and item[0].tag.endswith("}t"):
        return False
    return any(_is_on(font, "strike") for font in item.iterfind("{*}r/{*}rPr"))


class XlsxBook:
    def __init__(self, archive: Archive, main: str) -> None:
        self.archive, self._main = archive, main
        root, links = archive.tree(main), archive.links(main)
        self.sheets: dict[str, bool] = {}
        self._paths: dict[str, str] = {}
        for sheet in root.iterfind("{*}sheets/{*}sheet"):
            kind, path = links.get(attribute(sheet, "id"), ("", ""))
            if kind == "worksheet":
                self.sheets[sheet.attrib["name"]] = sheet.get("state", "visible") == "visible"
                self._paths[sheet.attrib["name"]] = path
        self.from_1904 = any(e.get("date1904") in _YES for e in root.iterfind("{*}workbookPr"))
        self.never_calculated = any(e.get("fullCalcOnLoad") in _YES for e in root.iterfind("{*}calcPr"))

    @cached_property
    def strings(self) -> list[Element]:
        return list(self.archive.tree(self.archive.linked(self._main, "sharedStrings")))

    @cached_property
    def styles(self) -> dict[str, tuple[str, Element | None]]:
        """The number format and font of each style."""
        root = self.archive.tree(self.archive.linked(self._main, "styles"))
        codes = {str(number): code for number, code in BUILT_IN.items()}
        codes |= {e.get("numFmtId", ""): e.get("formatCode", "") for e in root.iterfind("{*}numFmts/*")}
        fonts = {str(index): font for index, font in enumerate(root.iterfind("{*}fonts/*"))}
        return {
            str(index): (codes.get(style.get("numFmtId", "0"), "General"), fonts.get(style.get("fontId", "")))
            for index, style in enumerate(root.iterfind("{*}cellXfs/*"))
        }

    @cached_property
    def struck_styles(self) -> set[str]:
        return {name for name, (_, font) in self.styles.items() if _is_on(font, "strike")}

    @cached_property
    def pictures(self) -> dict[str, str]:
        return placed_pictures(self.archive)

    def grid(self, sheet: str, options: ReadOptions) -> Grid:
        grid = Grid(self.archive.place._replace(sheet=sheet))
        _SheetReader(self, grid, options.decimal).read(self._paths[sheet])
        return grid


class _SheetReader:
    def __init__(self, book: XlsxBook, grid: Grid, decimal: str | None) -> None:
        self._book, self._grid, self._decimal = book, grid, decimal
        self._row = self._cells = 0
        self._ruler = Ruler()
        self._shared_sums: set[str | None] = set()
        self._formulas: list[tuple[int, int, str | None]] = []  # each with its saved result

    def read(self, path: str) -> None:
        xml = self._book.archive.xml(path)
        if not _UNNAMED_CELL.search(xml):  # formatting often reaches far beyond the data
            xml = _EMPTY_CELL.sub(b"", xml)
        for element in elements(xml):
            tag = element.tag
            if tag.endswith("}row"):
                self._read_row(element, tag.removesuffix("row"))
                element.clear()
            elif tag.endswith("}mergeCell"):
                first, _, last = element.attrib["ref"].partition(":")
                self._grid.merges.append(Merge(*_position(first), *_position(last or first)))
            elif tag.endswith(("}col", "}sheetFormatPr")):
                self._ruler.measure_columns(element)
        self._doubt_placeholders()
        for row, column, picture in floating_pictures(self._book.archive, path, self._ruler):
            self._grid.put_picture(row, column, self._book.archive.picture(picture))

    def _read_row(self, row: Element, namespace: str) -> None:
        self._row = int(row.get("r") or self._row + 1)
        if height := row.get("ht"):
            self._ruler.heights[self._row - 1] = float(height)
        if row.get("hidden") in _YES:
            self._grid.hidden.add(self._row)
        column = -1
        for element in row:
            reference = element.get("r")
            column = _column(reference.rstrip("0123456789")) if reference else column + 1
            saved = element.findtext(namespace + "v")
            cell = self._content(element, saved, namespace, column)
            if (formula := element.find(namespace + "f")) is not None:
                cell = self._with_formula(cell, formula, column, bool(saved) or element.get("t") == "str")
                self._formulas.append((self._row, column, saved))
            if cell:
                self._grid.put(self._row, column, cell)
                if element.get("s") in self._book.struck_styles:
                    self._grid.struck.setdefault(self._row, column)
        self._cells += len(self._grid.lines.get(self._row, ()))
        limits.enforce_size(len(self._grid.lines), self._cells, self._grid.place)

    def _content(self, element: Element, saved: str | None, namespace: str, column: int) -> str | Cell:
        book, kind = self._book, element.get("t", "n")
        code, font = book.styles.get(element.get("s", "0"), ("General", None))
        item = None
        if (marker := element.get("vm")) and marker in book.pictures:
            return book.archive.picture(book.pictures[marker])
        if kind == "inlineStr" and (item := element.find(namespace + "is")) is not None:
            text = _string(item, font)
        elif not saved:
            return ""
        elif kind == "n":
            return number_cell(float(saved), code, book.from_1904, self._decimal)
        elif kind == "d":
            days = day_number(datetime.fromisoformat(saved if "-" in saved else f"1899-12-30T{saved}"))
            return number_cell(days, BUILT_IN[14] if code == "General" else code)
        elif kind == "b":
            return Cell("TRUE", 1) if saved in _YES else Cell("FALSE", 0)
        elif kind == "e":
            return Cell(saved, error=saved)
        else:
            item = book.strings[int(saved)] if kind == "s" else None
            text = clean(saved) if item is None else _string(item, font)
        if item is not None and _is_partly_struck(item):
            self._grid.struck.setdefault(self._row, column)
        return show_text(text, code) if "@" in code and text and isinstance(text, str) else text

    def _with_formula(self, cell: str | Cell, formula: Element, column: int, is_saved: bool) -> str | Cell:
        # A formula that was filled into many cells is spelled out only in the first.
        is_sum = (
            sums_own_column(formula.text, column) if formula.text else formula.get("si") in self._shared_sums
        )
        if is_sum and formula.get("si"):
            self._shared_sums.add(formula.get("si"))
        if not is_saved and not cell:
            return Cell(f"={formula.text or ''}", error=UNSAVED, is_sum=is_sum)
        if is_sum:
            return Cell(cell, is_sum=True) if isinstance(cell, str) else cell._replace(is_sum=True)
        return cell

    def _doubt_placeholders(self) -> None:
        """Some scripts save 0 for every formula, and ask the spreadsheet program to work them out."""
        if self._book.never_calculated and all(saved == "0" for _, _, saved in self._formulas):
            for row, column, _ in self._formulas:
                cell = self._grid.get(row, column)
                is_sum = isinstance(cell, Cell) and cell.is_sum
                self._grid.put(row, column, Cell(text_of(cell) or "0", error=UNSAVED, is_sum=is_sum))
