"""The sizes of a two-piece box's base and lid, and of the boards that they may be made from."""

import math
from typing import NamedTuple

from pnp.components.box.contents import Item
from pnp.components.box.packing import LEAST_DEPTH, MAX_PILES, Packing, packing_within, smallest_packing
from pnp.components.net import Size
from pnp.components.tuckbox.contents import length_of, stock_thickness
from pnp.components.tuckbox.size import read_inside
from pnp.core.diagnostics import PnpError, Report, error, placed_at, warning
from pnp.core.sizes import piece_size
from pnp.game.model import ComponentSpec, Settings

MAX_SIDE = 1000.0
_LEAST_SIDE = 40.0
_PAPER = 0.1  # of a wrap
_TOO_THICK_TO_FOLD = 1.0
_SHALLOW = 25.0  # the lid of a deeper box leaves some of the base to grip


class Material(NamedTuple):
    thickness: float  # of the card, or of the bare board
    wrapped: bool

    @property
    def wall(self) -> float:
        """At its thickest: a corner tab lies between two layers of card, or under a wrap."""
        return self.thickness + 3 * _PAPER if self.wrapped else 3 * self.thickness

    @property
    def floor(self) -> float:
        """With the flap of a wall that is glued on."""
        return self.thickness + 2 * _PAPER if self.wrapped else 2 * self.thickness

    def outside(self, inside: Size) -> Size:
        return inside[0] + 2 * self.wall, inside[1] + 2 * self.wall, inside[2] + self.floor


class Board(NamedTuple):
    """One line of a cutting list."""

    name: str
    copies: int
    width: float
    height: float


def material_of(spec: ComponentSpec) -> Material:
    stock = stock_thickness(spec.settings, spec.traits.stock)
    wrapped = stock >= _TOO_THICK_TO_FOLD
    if "wall_thickness" not in spec.settings:
        return Material(round(stock - 2 * _PAPER * wrapped, 2), wrapped)
    thickness, most = length_of(spec.settings, "wall_thickness", 0.1), 6.0 if wrapped else _TOO_THICK_TO_FOLD
    if thickness > most:
        hint = f"it can be up to {most:g} mm" + ("" if wrapped else '; for board, add stock = "chipboard"')
        message = f"wall_thickness cannot be {thickness:g} mm"
        raise PnpError(error("bad-value", message, spec.settings.place("wall_thickness"), hint))
    return Material(thickness, wrapped)


def lid_inside(box: Settings, inside: Size, material: Material) -> Size:
    width, height, depth = material.outside(inside)
    gap = length_of(box, "lid_clearance") if "lid_clearance" in box else material.thickness
    if gap > 10:
        message = f"lid_clearance cannot be {gap:g} mm"
        raise PnpError(error("bad-value", message, box.place("lid_clearance"), "it can be up to 10 mm"))
    # A folded wall takes twice its depth in card, so a shallow lid saves whole sheets.
    reach = min(depth, max(_SHALLOW, round(depth * (2 / 3 if material.wrapped else 1 / 3))))
    if "lid_depth" in box:
        reach = min(depth, length_of(box, "lid_depth", 10.0))
    return width + 2 * gap, height + 2 * gap, reach


def cutting_list(inside: Size, material: Material) -> list[Board]:
    """The walls stand round the floor's edge, and the sides cover the ends."""
    (width, height, depth), board = inside, material.thickness
    width, height = width + 2 * _PAPER, height + 2 * _PAPER  # the wrap is turned in
    return [
        Board("floor", 1, width, height),
        Board("sides", 2, height + 2 * board, depth + board),
        Board("ends", 2, width, depth + board),
    ]


def size_box(spec: ComponentSpec, items: list[Item], report: Report) -> tuple[Size, Packing, bool]:
    """The room in the base, where everything goes, and whether it does go."""
    box = spec.settings
    if "inside" not in box:
        inside, packing = _worked_out(spec, items, length_of(box, "max_depth", LEAST_DEPTH))
        return _checked(spec, inside), packing, True
    inside = _checked(spec, read_inside(box))
    if found := packing_within(items, inside):
        return inside, found, True
    needed, packing = _worked_out(spec, items, MAX_SIDE)
    message = f"{spec.name}: too small for what it holds, which would fit {_words(needed)}"
    hint = "make inside larger, or leave it out to have the size worked out"
    report.add(warning("box-too-small", message, box.place("inside"), hint))
    return inside, packing, False


def _worked_out(spec: ComponentSpec, items: list[Item], max_depth: float) -> tuple[Size, Packing]:
    box, short, long = spec.settings, _LEAST_SIDE, _LEAST_SIDE
    if "min_size" in box:
        with placed_at(box.place("min_size")):
            short, long = sorted(max(side, _LEAST_SIDE) for side in piece_size(box["min_size"]))
    elif "inside" not in box and not any(item.width for item in items):
        hint = "name a component with pieces in holds, or add inside = [140, 210, 50]"
        message = f"{spec.name}: nothing says how big this box is"
        raise PnpError(error("box-size", message, box.place("holds"), hint))
    clearance = length_of(box, "clearance")
    spare = clearance + length_of(box, "extra_depth")
    packing = smallest_packing(items, (short, long), max_depth - spare)
    if packing is None:
        message = (
            f"{spec.name}: what it holds does not go into {MAX_PILES} piles in a box {max_depth:g} mm deep"
        )
        hint = "raise max_depth, or share the pieces between two boxes with holds"
        raise PnpError(error("box-size", message, box.place("max_depth"), hint))
    needed = packing.size[0] + clearance, packing.size[1] + clearance, packing.size[2] + spare
    width, height, depth = (float(math.ceil(side - 1e-6)) for side in needed)
    return (max(width, short), max(height, long), max(depth, LEAST_DEPTH)), packing


def _checked(spec: ComponentSpec, inside: Size) -> Size:
    if min(inside[:2]) < _LEAST_SIDE or inside[2] < 10 or max(inside) > MAX_SIDE:
        message = f"{spec.name}: a two-piece box of {_words(inside)} cannot be made"
        hint = f"it must be at least 40 x 40 x 10 mm, and at most {MAX_SIDE:g} mm; a large board can fold"
        raise PnpError(error("box-size", message, spec.settings.place("inside"), hint))
    return inside


def _words(size: Size) -> str:
    return " x ".join(f"{side:g}" for side in size) + " mm"
