"""What a two-piece box holds: stacks that stand on its floor, and flat things that lie on top."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pnp.components.booklet.theme import page_size
from pnp.components.model import Box, Component
from pnp.components.tuckbox.contents import SMALL_PIECE, held_specs, piles_of
from pnp.core.diagnostics import PnpError, error, placed_at, suggest
from pnp.game.model import ComponentSpec, Game, Settings

MAX_DIVIDERS = 100
TAB = 9.0  # how far a divider stands out from its deck
CARD = 0.35  # the thickness of trays and dividers
_TUCKBOX_WALLS = 1.5  # with its flaps, and as it bulges


class Item(NamedTuple):
    """The like pieces of one component, each lying flat."""

    name: str
    title: str
    width: float
    height: float
    thickness: float
    copies: int
    lies: Literal["stacked", "heaped", "boxed", "on top"]
    tray: bool = False
    dividers: tuple[str, ...] = ()


def outermost(spec: ComponentSpec, game: Game) -> list[ComponentSpec]:
    """What goes straight into the box. A deck in a tuckbox that it holds does not."""
    held = held_specs(spec, game)
    boxed = {inner.name for each in held if each.traits.holds for inner in held_specs(each, game)}
    return [each for each in held if each.name not in boxed]


def all_held(spec: ComponentSpec, game: Game) -> list[ComponentSpec]:
    """Every piece in the box, in a tuckbox or not."""
    held = held_specs(spec, game)
    inner = (inner for each in held if each.traits.holds for inner in held_specs(each, game))
    names = {each.name for each in (*held, *inner) if not each.traits.holds}
    return [each for name, each in game.components.items() if name in names]


def items_of(spec: ComponentSpec, game: Game, drawn: Mapping[str, Component]) -> list[Item]:
    held = outermost(spec, game)
    items = [item for each in held for item in _items(spec, each, game, drawn)]
    decks = [each for each in held if each.traits.deck and each.copies]
    trays, labels = _trays(spec.settings, items, decks), _dividers(spec.settings, decks)
    return [item._replace(tray=item.name in trays, dividers=labels.get(item.name, ())) for item in items]


def _items(box: ComponentSpec, held: ComponentSpec, game: Game, drawn: Mapping[str, Component]) -> list[Item]:
    if isinstance(inner := drawn.get(held.name), Box):
        thickness, width, height = sorted(side + _TUCKBOX_WALLS for side in inner.inside)
        return [Item(held.name, held.title, width, height, thickness, inner.boxes, "boxed")]
    items = []
    # The box's `stock` is its own, and says nothing of what is in it.
    for pile in piles_of(box.settings.with_values(stock=None), [held], drawn):
        item = Item(held.name, held.title, *pile, "heaped" if pile.height < SMALL_PIECE else "stacked")
        if held.traits.paged:
            fitted = held.settings.get("size") == box.name
            width, height = (0.0, 0.0) if fitted else sorted(page_size(held, game, drawn))
            item = item._replace(width=width, height=height, lies="on top")
        elif held.traits.large:
            item = item._replace(lies="on top")
        elif held.traits.tabletop == "figures":  # once glued they are wedges, and lie head to foot
            base = held.settings.length("base") if "base" in held.settings else 0.4 * pile.height
            item = item._replace(thickness=max(pile.thickness, base / 2), lies="heaped")
        items.append(item)
    return items


def _trays(box: Settings, items: list[Item], decks: list[ComponentSpec]) -> list[str]:
    if isinstance(box["trays"], bool):
        if box["trays"] and not decks:
            raise _no_loose_deck(box, "trays")
        return [deck.name for deck in decks if box["trays"]]
    choices = [item.name for item in items if item.lies in ("stacked", "heaped")]
    for name in box["trays"]:
        if name not in choices:
            message = f'there is no deck or small piece "{name}" loose in this box, to put in a tray'
            raise PnpError(error("bad-value", message, box.place("trays"), suggest(name, choices)))
    return list(box["trays"])


def _dividers(box: Settings, decks: list[ComponentSpec]) -> dict[str, tuple[str, ...]]:
    """A deck without the column gets one divider, with its title."""
    column = box["dividers"]
    if column is False:
        return {}
    if not decks:
        raise _no_loose_deck(box, "dividers")
    sorted_by = [deck for deck in decks if isinstance(column, str) and deck.table.has_column(column)]
    if isinstance(column, str) and not sorted_by:
        with placed_at(box.place("dividers"), always=True):
            decks[0].table.column(column)
    labels: dict[str, tuple[str, ...]] = {deck.name: (deck.title,) for deck in decks}
    for deck in sorted_by:
        values = (str(row[column]).strip() for row in deck.table.rows if row.copies)
        labels[deck.name] = tuple(dict.fromkeys(value or deck.title for value in values))
    if sum(map(len, labels.values())) > MAX_DIVIDERS:
        message = f"this would make more than {MAX_DIVIDERS} dividers"
        raise PnpError(error("bad-value", message, box.place("dividers"), "name a column with fewer values"))
    return labels


def _no_loose_deck(box: Settings, key: str) -> PnpError:
    hint = f'name the decks in holds, without their tuckboxes, or remove "{key}"'
    return PnpError(
        error("bad-value", f"{key} are for loose decks, and this box has none", box.place(key), hint)
    )
