"""Faces as virtual tabletops want them: trimmed, and many to a sheet."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from pnp.components.model import Component
from pnp.core.diagnostics import note
from pnp.core.face import Face, Group, Op
from pnp.core.geometry import IDENTITY, Outline, rect_path, translation
from pnp.core.sheet import Placement, Sheet
from pnp.core.units import INCH, pixels_for
from pnp.exporters.drawing import Drawing, compose, frame, placed, stencil
from pnp.exporters.model import Bundle, Request


class Grid(NamedTuple):
    columns: int
    rows: int
    cell: tuple[int, int]  # pixels
    dpi: float


def choose_grid(count: int, outline: Outline, turn: float, limits: dict[str, Any]) -> Grid:
    """The grid for `count` faces that keeps them sharpest, then has the fewest empty cells."""
    width, height = (outline.height, outline.width) if turn else (outline.width, outline.height)
    most = limits["max_pixels"]
    grids = []
    for columns in range(math.ceil(count / limits["max_rows"]), min(count, limits["max_columns"]) + 1):
        rows = math.ceil(count / columns)
        dpi = min(limits["dpi"], most // columns * INCH / width, most // rows * INCH / height)
        grids.append(Grid(columns, rows, pixels_for(width, height, dpi), dpi))
    return min(
        grids, key=lambda grid: (-round(grid.dpi), grid.columns * grid.rows, abs(grid.columns - grid.rows))
    )


def draw_sheet(faces: Sequence[Face], grid: Grid, turn: float = 0, cut_out: bool = False) -> Drawing:
    """Row by row from the top left. Faces that are `cut_out` are transparent outside their trim."""
    cell = frame(grid.cell, grid.dpi)

    def in_cell(index: int, face: Face) -> Op:
        row, column = divmod(index, grid.columns)
        at = translation(column * cell.width, row * cell.height)
        # A clip that touched the next cell would let a line of bleed into it.
        return Group((placed(face, cell.center, turn),), at, rect_path(cell.grown(-0.01)))

    mask = [in_cell(index, stencil(face.outline, grid.dpi)) for index, face in enumerate(faces) if cut_out]
    pixels = grid.cell[0] * grid.columns, grid.cell[1] * grid.rows
    sheet = compose((in_cell(index, face) for index, face in enumerate(faces)), pixels, grid.dpi, mask)
    return sheet._replace(rows=(grid.rows, grid.columns))


def draw_alone(face: Face, limits: dict[str, Any], turn: float = 0, cut_out: bool = False) -> Drawing:
    return draw_sheet([face], choose_grid(1, face.outline, turn, limits), turn, cut_out)


def booklet_pdf(booklet: Component, request: Request) -> bytes:
    """Its pages in reading order, trimmed."""
    from pnp.render.pdf import write_pdf

    outline = booklet.outline
    pages = [
        Sheet(outline.width, outline.height, (Placement(design.front, IDENTITY, outline.path()),))
        for design in booklet.designs
    ]
    return write_pdf(pages, request.engine.fonts, title=booklet.spec.title)


def table_pieces(request: Request, bundle: Bundle) -> list[Component]:
    """Every component that is of use on a screen."""
    for each in request.components.values():
        if not each.traits.tabletop:
            reason = f"a virtual table needs no {each.traits.noun}"
            if not each.traits.holds:
                reason = f"pnp makes no {each.traits.noun} for a virtual table; --to png gives its faces"
            request.report.add(
                note("not-made", f"{each.name} is left out: {reason}", each.spec.settings.place())
            )
            bundle.left_out.append(f"{each.name}: {reason}.")
    return [each for each in request.components.values() if each.traits.tabletop]
