"""How big a tuckbox must be, and how many it takes, from what it holds."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from pnp.components.model import Component
from pnp.components.tuckbox_net import HALVES, Size, make_net
from pnp.core.diagnostics import (
    Diagnostic,
    PnpError,
    Report,
    error,
    note,
    placed_at,
    plural,
    suggest,
    warning,
)
from pnp.core.folders import load_spec
from pnp.core.geometry import Outline
from pnp.core.lists import as_list
from pnp.core.sizes import piece_size
from pnp.core.units import parse_length
from pnp.game.model import ComponentSpec, Game, Settings

MIN_DEPTH = 6.0  # anything thinner is hard to fold, and has no room for a title
USUAL_MAX_DEPTH = 80.0
MAX_BOXES = 100
# Pieces under this size lie side by side in a hand-sized box; one stack of them would be a long tube.
_LOOSE, _LOOSE_BOX = 40.0, (63.5, 88.9)
# The paper is not chosen yet, so allow for what both Letter and A4 leave inside margins, bleed and footer.
_ROOM = (196.0, 254.0)
_BOOKLET_LEAVES = 8  # for a booklet that is drawn after its box, and so cannot be counted


class Pile(NamedTuple):
    """Like things that lie flat in the box."""

    width: float
    height: float
    thickness: float
    copies: int


class Sizing(NamedTuple):
    inside: Size
    boxes: int


def held_specs(spec: ComponentSpec, game: Game) -> list[ComponentSpec]:
    names = list(dict.fromkeys(as_list(spec.settings.get("holds") or [])))
    choices = [name for name, other in game.components.items() if other.kind != "tuckbox"]
    place = spec.settings.place("holds")
    if wrong := [name for name in names if name not in choices]:
        message = '{}: there is no component "{}" that a tuckbox can hold'
        raise PnpError(
            *(
                error("unknown-component", message.format(spec.name, n), place, suggest(n, choices))
                for n in wrong
            )
        )
    return [game.components[name] for name in names]


def size_box(spec: ComponentSpec, game: Game, drawn: Mapping[str, Component], report: Report) -> Sizing:
    held = held_specs(spec, game)
    piles = _piles(spec.settings, held, drawn)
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


def _length(settings: Settings, key: str, least: float = 0.0) -> float:
    length = settings.length(key)
    if not least <= length <= 3000:
        hint = f"it must be from {least:g} to 3000 mm"
        raise PnpError(error("bad-value", f"{key} cannot be {length:g} mm", settings.place(key), hint))
    return length


def _preset(settings: Settings, key: str, name: str, presets: Mapping[str, float]) -> float:
    if name not in presets:
        message = f'{key} cannot be "{name}"'
        raise PnpError(error("bad-value", message, settings.place(key), suggest(name, presets)))
    return presets[name]


def _thickness(box: Settings, held: ComponentSpec) -> float:
    """Of one bare piece. The box's own settings speak for everything in it but booklets."""
    stocks = load_spec("stocks")
    if "thickness" in box and held.kind != "booklet":
        return _length(box, "thickness", 0.01)
    owner = held.settings if held.settings.get("stock") or held.kind == "booklet" else box
    return _preset(owner, "stock", owner.get("stock") or stocks["usual"][held.kind], stocks["thickness"])


def _sleeved(box: Settings, card: Pile) -> Pile:
    sleeve = load_spec("stocks")["sleeve"]
    grade = box["sleeved"] if isinstance(box["sleeved"], str) else "standard"
    film = _preset(box, "sleeved", grade, sleeve["thickness"])
    width, height = card.width + sleeve["margin"], card.height + sleeve["margin"]
    if "sleeve_size" in box:
        with placed_at(box.place("sleeve_size")):
            short, long = sorted(piece_size(box["sleeve_size"]))
        if short < card.width or long < card.height:
            message = f"a {card.width:g} x {card.height:g} mm card does not fit this sleeve"
            raise PnpError(
                error("box-size", message, box.place("sleeve_size"), "measure the sleeve's outside")
            )
        width, height = short, long
    return Pile(width, height, card.thickness + film, card.copies)


def _wings_folded(screen: Outline, wing: float, flat: Pile) -> Pile:
    short, long = sorted((screen.width * max(1 - 2 * wing, wing), screen.height))
    layers = 2 if wing <= 0.25 else 3  # wider wings overlap
    return Pile(short, long, flat.thickness * layers, flat.copies)


def _page(booklet: ComponentSpec) -> Outline:
    """Nothing if its size is a box's name, since it is then made to fit."""
    try:
        return Outline(*piece_size(booklet.settings.get("size", "")))
    except PnpError:  # the booklet reports its own faults
        return Outline(0.0, 0.0)


def _unsized_booklets(spec: ComponentSpec, held: list[ComponentSpec]) -> list[Diagnostic]:
    hint = f'give it size = "{spec.name}" to fit the box, or a size for the box to fit'
    return [
        warning("box-too-small", f"{item.name} may not fit {spec.name}", item.settings.place(), hint)
        for item in held
        if item.kind == "booklet" and "size" not in item.settings
    ]


def _piles(box: Settings, held: list[ComponentSpec], drawn: Mapping[str, Component]) -> list[Pile]:
    """Everything is turned to stand on its short edge."""
    piles = []
    for spec in held:
        known = drawn.get(spec.name)
        outline = known.outline if known else spec.outline or _page(spec)
        pile = Pile(min(outline[:2]), max(outline[:2]), _thickness(box, spec), spec.copies)
        if spec.kind == "booklet":
            leaves = math.ceil(len(known.designs) / 4) * 2 if known else _BOOKLET_LEAVES
            pile = pile._replace(thickness=pile.thickness * leaves + 1.0, copies=1)  # a fold never lies flat
        elif spec.kind == "screen":
            pile = _wings_folded(outline, spec.settings["wing"] / 100, pile)
        elif spec.kind == "card" and (box["sleeved"] or "sleeve_size" in box):
            pile = _sleeved(box, pile)
        if pile.copies:
            piles.append(pile)
    if "stack" in box and piles:
        scale = _length(box, "stack", 0.1) / _height(piles)
        return [pile._replace(thickness=pile.thickness * scale) for pile in piles]
    return piles


def _height(piles: list[Pile]) -> float:
    return sum(pile.thickness * pile.copies for pile in piles)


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
    clearance = _length(box, "clearance")
    spare = clearance + _length(box, "extra_depth")
    width, height = max(pile.width for pile in piles), max(pile.height for pile in piles)
    if height < _LOOSE and "stack" not in box:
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
        return _length(box, "max_depth", MIN_DEPTH)
    for depth in range(int(most), 14, -1):
        sides = [sorted(part.box[2:]) for part in make_net((width, height, depth), HALVES, notch=False)]
        if all(short <= _ROOM[0] and long <= _ROOM[1] for short, long in sides):
            return depth
    return most  # it needs larger paper whatever its depth


def _from_inside(box: Settings) -> Sizing:
    given = box["inside"]
    words = re.split(r"[x×]", given.lower()) if isinstance(given, str) else given
    unit = re.search(r'(cm|in|"|pt)\s*$', given.lower()) if isinstance(given, str) else None
    try:
        width, height, depth = (parse_length(word, unit=unit[1] if unit else "mm") for word in words)
    except (PnpError, ValueError):
        hint = 'write it like [66, 91, 20] or "2.6x3.6x0.8in"'
        message = "inside must be a width, a height and a depth"
        raise PnpError(error("bad-size", message, box.place("inside"), hint)) from None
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
