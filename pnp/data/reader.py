"""Opens the spreadsheets that a game names."""

import csv
import io

from pnp.core.diagnostics import Place, PnpError, Report, error, suggest
from pnp.core.files import GameFiles
from pnp.data.columns import Columns, name_columns
from pnp.data.grid import Origin
from pnp.data.options import ReadOptions
from pnp.data.quantity import find_count_column, read_copies
from pnp.data.row import Row
from pnp.data.table import Table
from pnp.data.value import Value


class Reader:
    def __init__(self, files: GameFiles) -> None:
        self._files = files
        self._books: dict[str, dict[str, list[list[str]]]] = {}

    def _open(self, name: str) -> dict[str, list[list[str]]]:
        if name not in self._books:
            path = self._files.require(name)
            if path.suffix.lower() in (".xlsx", ".xlsm"):
                import openpyxl

                book = openpyxl.load_workbook(path, data_only=True)
                self._books[name] = {s.title: [[Value.of(v).text for v in r] for r in s.values] for s in book}
            else:
                self._books[name] = {"": list(csv.reader(io.StringIO(self._files.read_text(path))))}
        return self._books[name]

    def sheet_names(self, source: str) -> list[str]:
        return [name for name in self._open(source.partition("#")[0]) if name]

    def read(self, source: str, options: ReadOptions = ReadOptions()) -> Table:  # noqa: B008
        name, _, wanted = source.partition("#")
        book = self._open(name)
        sheet = next((title for title in book if not wanted or title.lower() == wanted.lower()), None)
        if sheet is None:
            raise PnpError(error("unknown-sheet", f'no sheet "{wanted}"', Place(name), suggest(wanted, book)))
        place, start = Place(name, sheet or None), options.header_row or 1
        columns = Columns(name_columns(enumerate(book[sheet][start - 1])), place)
        counted = find_count_column(columns.all, options, place)
        origin, rows, report = Origin(place), [], Report()
        for number, line in enumerate(book[sheet][start:], start + 1):
            line = line + [""] * len(columns.all)
            values = {c.name: Value(line[i].strip(), origin, number, i) for i, c in enumerate(columns.all)}
            try:
                if any(line):
                    copies = read_copies(values[counted.name]) if counted else 1
                    rows.append(Row(columns, values, copies, number, place))
            except PnpError as problem:
                report.extend(problem.diagnostics)
        report.stop_on_errors()
        return Table(columns.all, tuple(rows), place, counted)
