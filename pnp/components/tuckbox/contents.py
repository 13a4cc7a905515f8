"""What a box holds, as piles of a known size and thickness."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from pnp.components.board_folds import folded_panels
from pnp.components.die import edge_of
from pnp.components.model import Component
from pnp.core.diagnostics import PnpError, error, placed_at, suggest
from pnp.core.folders import load_spec
from pnp.core.geometry import Outline
from pnp.core.lists import as_list
from pnp.core.sizes import piece_size
from pnp.game.model import ComponentSpec, Game, Settings

SMALL_PIECE = 40.0  # pieces under this size are tipped in, not stacked
_LEAST_PAGES = 16  # so that a box that is already printed still serves as short rules grow
_HINGE = 0.3  # what a fold adds to each layer


class Pile(NamedTuple):
    """Like things that lie flat in the box."""

    width: float
    height: float
    thickness: float
    copies: int


def held_specs(spec: ComponentSpec, game: Game) -> list[ComponentSpec]:
    outer = spec.traits.outer
    choices = [
        name
        for name, other in game.components.items()
        if not (other.traits.outer if outer else other.traits.holds)
    ]
    names = list(dict.fromkeys(as_list(spec.settings.get("holds", choices if outer else []) or [])))
    place = spec.settings.place("holds")
    if wrong := [name for name in names if name not in choices]:
        message = '{}: there is no component "{}" that a {} can hold'
        raise PnpError(
            *(
                error(
                    "unknown-component", message.format(spec.name, n, spec.kind), place, suggest(n, choices)
                )
                for n in wrong
            )
        )
    return [game.components[name] for name in names]


def contents_list(held: list[ComponentSpec], further: Mapping[str, int]) -> list[dict[str, str | int]]:
    """For a box's templates. `further` counts the cards that text has continued on."""
    return [
        {"name": item.name, "title": item.title, "kind": item.kind, "copies": copies}
        for item in held
        if (copies := _copies(item) + further.get(item.name, 0))
    ]


def _copies(spec: ComponentSpec, drawn: Component | None = None) -> int:
    return int(spec.settings.get("dice", (drawn or spec).copies))  # a die's rows are its faces


def pages_allowed(held: list[ComponentSpec], drawn: Mapping[str, Component]) -> dict[str, int]:
    """For each booklet. Booklets are drawn after their box, which is drawn again if they outgrow it."""
    return {
        spec.name: max(_LEAST_PAGES, len(drawn[spec.name].designs) if spec.name in drawn else 0)
        for spec in held
        if spec.traits.paged
    }


def piles_of(box: Settings, held: list[ComponentSpec], drawn: Mapping[str, Component]) -> list[Pile]:
    """Everything is turned to stand on its short edge."""
    piles, pages = [], pages_allowed(held, drawn)
    for spec in held:
        known = None if spec.traits.paged else drawn.get(spec.name)
        outline = known.outline if known else spec.outline or _page(spec)
        pile = Pile(min(outline[:2]), max(outline[:2]), _thickness(box, spec), _copies(spec, known))
        if spec.traits.paged:
            half_sheets = math.ceil(pages[spec.name] / 4) * 2
            pile = pile._replace(
                thickness=pile.thickness * half_sheets + 1.0, copies=1
            )  # a fold never lies flat
        elif "wing" in spec.settings:
            pile = _wings_folded(outline, spec.settings["wing"] / 100, pile)
        elif "fold" in spec.settings:
            across, down = folded_panels(spec)
            short, long = sorted((outline.width / across, outline.height / down))
            pile = Pile(short, long, (pile.thickness + _HINGE) * across * down, pile.copies)
        elif "dice" in spec.settings:
            edge = edge_of(spec) + _HINGE
            pile = Pile(edge, edge, edge, pile.copies)
        elif spec.traits.deck and (box["sleeved"] or "sleeve_size" in box):
            pile = _sleeved(box, pile)
        if pile.copies:
            piles.append(pile)
    if "stack" in box and piles:
        scale = length_of(box, "stack", 0.1) / sum(pile.thickness * pile.copies for pile in piles)
        return [pile._replace(thickness=pile.thickness * scale) for pile in piles]
    return piles


def _thickness(box: Settings, held: ComponentSpec) -> float:
    """Of one bare piece. The box's own settings speak for everything in it but booklets."""
    if "thickness" in box and not held.traits.paged:
        return length_of(box, "thickness", 0.01)
    owner = held.settings if held.settings.get("stock") or held.traits.paged else box
    return stock_thickness(owner, held.traits.stock)


def stock_thickness(settings: Settings, usual: str) -> float:
    return _preset(settings, "stock", settings.get("stock") or usual, load_spec("stocks")["thickness"])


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


def _preset(settings: Settings, key: str, name: str, presets: Mapping[str, float]) -> float:
    if name not in presets:
        message = f'{key} cannot be "{name}"'
        raise PnpError(error("bad-value", message, settings.place(key), suggest(name, presets)))
    return presets[name]


def length_of(settings: Settings, key: str, least: float = 0.0) -> float:
    length = settings.length(key)
    if not least <= length <= 3000:
        hint = f"it must be from {least:g} to 3000 mm"
        raise PnpError(error("bad-value", f"{key} cannot be {length:g} mm", settings.place(key), hint))
    return length
