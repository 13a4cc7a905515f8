"""How many pieces of one outline fit in a rectangle, and where."""

import math
from typing import Literal, NamedTuple

from pnp.core.geometry import HEX_RATIO, Matrix, Outline, Point, Rect, bounds, rotation, translation
from pnp.impose.paper import SLACK

# How pieces are laid and cut. These are also the names of their instructions in start-here.pdf.
Method = Literal["cards", "hex-lines", "honeycomb", "circles"]

_CIRCLE_ROOM = 0.75  # the least space round a circle, so that its guide stays off its neighbours


class _Lattice(NamedTuple):
    """Rows of cells, of which every other one starts `stagger` further in."""

    cell: tuple[float, float]
    step: float
    row_step: float
    stagger: float = 0.0

    def centres(self, width: float, height: float) -> list[Point]:
        rows = _steps(height - self.cell[1], self.row_step)
        return [
            (start + column * self.step, row * self.row_step)
            for row in range(rows)
            for start in [self.stagger * (row % 2)]
            for column in range(_steps(width - self.cell[0] - start, self.step))
        ]


def method_for(outline: Outline, honeycomb: bool) -> Method:
    if outline.form == "rect":
        return "cards"
    if outline.form == "circle":
        return "circles"
    return "honeycomb" if honeycomb else "hex-lines"


def pack(outline: Outline, area: Rect, bleed: float, honeycomb: bool = False) -> tuple[Matrix, ...]:
    """As many places as fit, bleed and all, centred in `area` and in reading order."""
    lattice, turn = _lattice(outline, bleed, honeycomb)
    across = lattice.centres(area.width, area.height)
    down = [(y, x) for x, y in lattice.centres(area.height, area.width)]
    centres, turned = max((across, turn), (down, not turn), key=lambda way: (len(way[0]), not way[1]))
    if not centres:
        return ()
    middle = bounds(centres).center
    dx, dy = area.center[0] - middle[0], area.center[1] - middle[1]
    spin = translation(-outline.width / 2, -outline.height / 2)
    if turned and outline.form != "circle":
        spin = spin.then(rotation(-90))
    in_order = sorted(centres, key=lambda centre: (round(centre[1], 3), centre[0]))
    return tuple(spin.then(translation(x + dx, y + dy)) for x, y in in_order)


def _lattice(outline: Outline, bleed: float, honeycomb: bool) -> tuple[_Lattice, bool]:
    """The pattern, and whether the piece must be turned to lie in it."""
    if outline.form == "rect":
        width, height = outline.width + 2 * bleed, outline.height + 2 * bleed
        return _Lattice((width, height), width, height), False
    if outline.form == "circle":
        size = outline.width + 2 * max(bleed, _CIRCLE_ROOM)
        if honeycomb:
            return _Lattice((size, size), size, size * math.sqrt(3) / 2, size / 2), False
        return _Lattice((size, size), size, size), False
    flats = min(outline.width, outline.height) + 2 * bleed
    corners = flats * HEX_RATIO
    if honeycomb:
        return _Lattice((flats, corners), flats, corners * 0.75, flats / 2), outline.form == "hex-flat"
    # Hexes that touch only at their corners leave every edge on a line that crosses no other hex.
    return _Lattice((corners, flats), corners, flats, corners / 2), outline.form == "hex-pointy"


def _steps(room: float, step: float) -> int:
    return max(0, math.floor((room + SLACK) / step) + 1)
