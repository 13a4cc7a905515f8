"""How big a tuckbox must be, and how many it takes, from what it holds."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from pnp.components.model import Component
from pnp.components.net import Size
from pnp.components.tuckbox.contents import SMALL_PIECE, Pile, held_specs, length_of, piles_of
from pnp.components.tuckbox.net import HALVES, make_net
from pnp.core.diagnostics import Diagnostic, PnpError, Report, error, note, plural, warning
from pnp.core.units import parse_length
from pnp.game.model import ComponentSpec, Game, Settings

MIN_DEPTH = 6.0  # anything thinner is hard to fold, and has no room for a title
USUAL_MAX_DEPTH = 80.0
MAX_BOXES = 100
_LOOSE_BOX = (63.5, 88.9)  # small pieces lie side by side in this; one stack would be a long tube
# The paper is not chosen yet, so allow for what both Letter and A4 leave inside margins, bleed and footer.
_ROOM = (196.0, 254.0)


class Sizing(NamedTuple):
    inside: Size
    boxes: int


def size_box(spec: ComponentSpec, game: Game, drawn: Mapping[str, Component], report: Report) -> Sizing:
    held = held_specs(spec, game)
    piles = piles_of(spec.settings, held, drawn)
    report.extend(_unsized_booklets(spec, held))
    if "inside" in spec.settings:
        sizing = _from_inside(spec.settings)
        report.extend(_check_room(spec, piles, sizing))
    elif any(pile.width for pile in piles):
        sizing = _from_piles(spec.settings, piles)
    else:
        message = f"{spec.name}: nothing says how big this box is"
        hint = 'add holds = ["cards"], naming a component with pieces in it, or inside = [66, 91, 20]'
        raise PnpError(error("box-size", message, spec.settings.place("holds"), hint))
    if sizing.boxes > MAX_BOXES:
        message = f"{spec.name}: this would take more than {MAX_BOXES} boxes"
        raise PnpError(error("box-size", message, spec.settings.place(), "check the counts and thicknesses"))
    if sizing.boxes > 1:
        message = f"{spec.name}: too deep for one box, so there are {sizing.boxes}"
        message += f", each {sizing.inside[2]:g} mm deep"
        hint = "max_depth sets the limit; deeper boxes may need larger paper"
        report.add(note("several-boxes", message, spec.settings.place(), hint))
    return sizing


def _unsized_booklets(spec: ComponentSpec, held: list[ComponentSpec]) -> list[Diagnostic]:
    hint = f'give it size = "{spec.name}" to fit the box, or a size for the box to fit'
    return [
        warning("box-too-small", f"{item.name} may not fit {spec.name}", item.settings.place(), hint)
        for item in held
        if item.traits.paged and "size" not in item.settings
    ]


def _layers(piles: list[Pile], width: float, height: float) -> list[float]:
    """The thickness of each layer, with small pieces lying side by side."""
    layers: list[float] = []
    for pile in piles:
        abreast = int(width // pile.width) * int(height // pile.height) if pile.width else 1
        # Loose pieces never lie in perfect rows, and thin ones slide over each other.
        abreast = max(1, abreast * 2 // 3) if pile.thickness >= 1 else 1
        layers += [pile.thickness] * math.ceil(pile.copies / abreast)
    return layers


def _deepest_share(layers: list[float], boxes: int) -> float:
    """The fullest box, when whole layers are dealt out in order and as evenly as they go."""
    share, below = sum(layers) / boxes, 0.0
    depths = [0.0] * boxes
    for layer in layers:
        depths[min(int((below + layer / 2) / share), boxes - 1)] += layer
        below += layer
    return max(depths)


def _from_piles(box: Settings, piles: list[Pile]) -> Sizing:
    clearance = length_of(box, "clearance")
    spare = clearance + length_of(box, "extra_depth")
    width, height = max(pile.width for pile in piles), max(pile.height for pile in piles)
    if height < SMALL_PIECE and "stack" not in box:
        width, height = _LOOSE_BOX
    layers = _layers(piles, width, height)
    if "stack" in box:  # it was measured as one stack, so pack it as one
        layers = [pile.thickness for pile in piles for _ in range(pile.copies)]
    width, height = _round_up(width + clearance), _round_up(height + clearance)
    limit = _depth_limit(box, width, height, USUAL_MAX_DEPTH)
    if spare + max(layers) > limit:
        message = f"a box {limit:g} mm deep has no room left for what it holds"
        hint = "raise max_depth, or lower extra_depth, clearance or thickness"
        raise PnpError(error("box-size", message, box.place("max_depth"), hint))
    boxes = max(1, math.ceil(sum(layers) / (limit - spare) - 1e-9))
    while boxes <= MAX_BOXES and _deepest_share(layers, boxes) + spare > limit + 1e-6:
        boxes += 1
    depth = _deepest_share(layers, min(boxes, MAX_BOXES)) + spare
    return Sizing((width, height, max(MIN_DEPTH, _round_up(depth))), boxes)


def _round_up(length: float) -> float:
    return math.ceil(length * 10 - 1e-6) / 10


def _depth_limit(box: Settings, width: float, height: float, most: float) -> float:
    if "max_depth" in box:
        return length_of(box, "max_depth", MIN_DEPTH)
    for depth in range(int(most), 14, -1):
        sides = [sorted(part.box[2:]) for part in make_net((width, height, depth), HALVES, notch=False)]
        if all(short <= _ROOM[0] and long <= _ROOM[1] for short, long in sides):
            return depth
    return most  # it needs larger paper whatever its depth


def read_inside(box: Settings) -> Size:
    given = box["inside"]
    words = re.split(r"[x×]", given.lower()) if isinstance(given, str) else given
    unit = re.search(r'(cm|in|"|pt)\s*$', given.lower()) if isinstance(given, str) else None
    try:
        width, height, depth = (parse_length(word, unit=unit[1] if unit else "mm") for word in words)
    except (PnpError, ValueError):
        hint = 'write it like [66, 91, 20] or "2.6x3.6x0.8in"'
        message = "inside must be a width, a height and a depth"
        raise PnpError(error("bad-size", message, box.place("inside"), hint)) from None
    return width, height, depth


def _from_inside(box: Settings) -> Sizing:
    width, height, depth = read_inside(box)
    if min(width, height) < 15 or depth < 3 or max(width, height, depth) > 3000:
        message = f"a box of {width:g} x {height:g} x {depth:g} mm cannot be folded"
        hint = 'it must be at least 15 x 15 x 3 mm, and at most 3000; for inches write "2.6x3.6x0.8in"'
        raise PnpError(error("bad-size", message, box.place("inside"), hint))
    boxes = math.ceil(depth / _depth_limit(box, width, height, math.ceil(depth)))
    return Sizing((width, height, depth if boxes == 1 else _round_up(depth / boxes)), boxes)


def _check_room(spec: ComponentSpec, piles: list[Pile], sizing: Sizing) -> list[Diagnostic]:
    """Whether what the box holds fits the size that it was given."""
    if not piles:
        return []
    short, long = sorted(sizing.inside[:2])
    width, height = max(pile.width for pile in piles), max(pile.height for pile in piles)
    depth = _deepest_share(_layers(piles, max(short, width), max(long, height)), sizing.boxes)
    if width <= short and height <= long and depth <= sizing.inside[2] + 1e-6:
        return []
    pieces = plural(sum(pile.copies for pile in piles), "piece")
    message = f"{spec.name}: too small for {pieces}, at {width:g} x {height:g} x {depth:.1f} mm"
    hint = "make inside larger, or leave it out to have the size worked out"
    return [warning("box-too-small", message, spec.settings.place("inside"), hint)]
