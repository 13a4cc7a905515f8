"""Excel 97-2003 workbooks. calamine reads the values, and `xls_records` what it leaves out."""

import contextlib
import io
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from pnp.core.diagnostics import Place, PnpError, warning
from pnp.data import limits
from pnp.data.formats.book import damaged, locked
from pnp.data.formats.cells import clean
from pnp.data.formats.date_format import day_number
from pnp.data.formats.number_format import number_cell
from pnp.data.formats.xls_records import Records
from pnp.data.grid import Cell, Grid, Merge
from pnp.data.options import ReadOptions


@contextlib.contextmanager
def _calamine(place: Place) -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise locked(place) from None
    except (PnpError, KeyboardInterrupt):
        raise
    except BaseException as problem:  # a panic in its Rust code is not an Exception
        raise damaged(place) from problem


class XlsBook:
    def __init__(self, data: bytes, place: Place) -> None:
        self._place, self._records = place, Records(data)
        if self._records.is_encrypted:
            raise locked(place)
        with _calamine(place):
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.sheets = {
            sheet.name: sheet.visible == SheetVisibleEnum.Visible
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }

    def grid(self, sheet: str, options: ReadOptions) -> Grid:
        details = self._records.sheet(self._book.sheet_names.index(sheet))
        grid = Grid(self._place._replace(sheet=sheet), hidden=details.hidden)
        limits.enforce_size(0, len(details.formats), grid.place)
        if details.has_pictures:
            message, hint = "pictures in an .xls file are not read", "save the workbook as .xlsx"
            grid.diagnostics.append(warning("picture-unused", message, grid.place, hint))
        with _calamine(grid.place):
            content = self._book.get_sheet_by_name(sheet)
            rows = content.to_python(skip_empty_area=False)
            for (top, left), (bottom, right) in content.merged_cell_ranges or ():
                grid.merges.append(Merge(top + 1, left, bottom + 1, right))
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                code = details.formats.get((number, column), "General")
                if value != "" and (cell := self._cell(value, code, options)):
                    grid.put(number, column, cell)
        for position, text in details.errors.items():
            grid.put(*position, Cell(text, error=text))
        for position in details.sums:
            if cell := grid.get(*position):
                grid.put(*position, (Cell(cell) if isinstance(cell, str) else cell)._replace(is_sum=True))
        limits.enforce_size(len(grid.lines), 0, grid.place)
        return grid

    def _cell(self, value: object, code: str, options: ReadOptions) -> str | Cell:
        if isinstance(value, bool):
            return Cell("TRUE" if value else "FALSE", int(value))
        if isinstance(value, int | float):
            return number_cell(value, code, self._records.from_1904, options.decimal)
        if isinstance(value, time):
            value = datetime.combine(date.min, value) - datetime.min
        if isinstance(value, timedelta):
            return number_cell(value / timedelta(days=1), code)
        if isinstance(value, date):
            moment = value if isinstance(value, datetime) else datetime.combine(value, time())
            return number_cell(day_number(moment), "yyyy-mm-dd" if code == "General" else code)
        return clean(str(value))
