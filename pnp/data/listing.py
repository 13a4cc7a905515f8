"""Every cell of a sheet as lines of text that compare well, for git's textconv."""

from collections.abc import Iterator

from pnp.data.grid import Cell, Grid, column_letters
from pnp.data.header import find_header


def list_cells(grid: Grid) -> Iterator[str]:
    """Rows are not numbered, so that adding one changes one line. No row is judged, so none can fail."""
    if grid.place.sheet:
        yield f"== {grid.place.sheet} =="
    if not grid.lines:
        return
    grid.lines = dict(sorted(grid.lines.items()))
    header_row, _ = find_header(grid, None)
    for row, line in grid.lines.items():
        cells = []
        for column, cell in enumerate(line):
            if cell and row > header_row:
                cells.append(
                    f"{_shown(grid.get(header_row, column)) or column_letters(column)}: {_shown(cell)}"
                )
            elif cell:
                cells.append(_shown(cell))
        yield " | ".join(cells)


def _shown(cell: str | Cell) -> str:
    if isinstance(cell, Cell):
        marks = [(text, "*" * (2 * bold + italic)) for text, bold, italic in cell.markup or ()]
        cell = "".join(mark + text + mark for text, mark in marks) or cell.text
    return cell.replace("\n", "\\n")
