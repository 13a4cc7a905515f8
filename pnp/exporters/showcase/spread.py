"""Lays some of every component on a table: each as a small group, and the groups close together."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pnp.components.model import Component
from pnp.core.geometry import Point, Rect, enclosing, rotation
from pnp.exporters.showcase.choosing import Piece, backs_of, varied
from pnp.exporters.showcase.perspective import Perspective

_GAP = 10.0
_LARGE = 130.0  # longer things are shown smaller, or cards would be specks beside a board
_DEALT = 11  # cards face up, over all the decks
_FANNED, _ALONE = 5, 7  # the most from one of several decks, and from an only deck
_SMALL = 34.0
_ROWS = {1: (1,), 2: (2,), 3: (1, 2), 4: (2, 2), 5: (2, 3), 6: (1, 2, 3), 7: (2, 3, 2)}
_ASKEW = (-5, 3, -2, 6, -4)  # degrees
_CHIPBOARD = 1.3  # the edge that shows


class Thing(NamedTuple):
    """A piece, or the name of a picture, by its centre."""

    shown: Piece | str
    center: Point
    size: tuple[float, float]
    turn: float = 0.0
    thickness: float = 0.0


class Cluster(NamedTuple):
    things: Sequence[Thing]
    box: Rect


def spread_of(
    components: Mapping[str, Component], solids: Mapping[str, tuple[str, Perspective]], room: Rect
) -> list[dict[str, Any]]:
    """Every thing to draw, from the lowest up, scaled to fit `room`. `solids` has each picture's name."""
    decks = [each for each in components.values() if each.traits.deck]
    weight = sum(math.sqrt(len(each.designs)) for each in decks)

    def cluster_of(component: Component) -> Cluster:
        if component.name in solids:
            return _standing(component, *solids[component.name])
        # Decks with more designs show more of them.
        share = round(_DEALT * math.sqrt(len(component.designs)) / (weight or 1))
        return _cluster(list(_lying(component, _ALONE if len(decks) == 1 else max(1, min(_FANNED, share)))))

    clusters = [cluster_of(each) for each in components.values()]
    places = pack([cluster.box.grown(_GAP / 2)[2:] for cluster in clusters], room.width / room.height)
    whole = enclosing(places)
    scale = min(room.width / whole.width, room.height / whole.height)
    views = []
    for cluster, place in sorted(zip(clusters, places, strict=True), key=lambda pair: pair[1].bottom):
        for shown, center, size, turn, thickness in cluster.things:
            cx, cy = (
                room.center[axis]
                + scale * (center[axis] - cluster.box.center[axis] + place.center[axis] - whole.center[axis])
                for axis in (0, 1)
            )
            if isinstance(shown, str):
                view = {"picture": shown, "width": size[0] * scale, "height": size[1] * scale}
            else:
                view = {"picture": "", **shown.view(scale * size[0] / shown.design.front.outline.width)}
            views.append(view | {"cx": cx, "cy": cy, "rotate": turn, "thickness": thickness * scale})
    return views


def _reduced(length: float) -> float:
    return min(1.0, (_LARGE / length) ** 0.6)


def _cluster(things: Sequence[Thing]) -> Cluster:
    boxes = (
        Rect(x - width / 2, y - height / 2, width, height + thickness).mapped(rotation(turn, (x, y)))
        for _, (x, y), (width, height), turn, thickness in things
    )
    return Cluster(things, enclosing(boxes))


def _standing(component: Component, name: str, view: Perspective) -> Cluster:
    """Dice stand in a row. Shadows may reach under the neighbours."""
    scale = _reduced(max(view.body[2:]) / (1.5 if component.traits.outer else 1))
    frame, body = (Rect(*(each * scale for each in box)) for box in (view.frame, view.body))
    count, step = min(component.copies, 3) if component.traits.in_play else 1, body.width * 1.15
    things = [Thing(name, (frame.center[0] + n * step, frame.center[1]), frame[2:]) for n in range(count)]
    return Cluster(things, body._replace(width=body.width + (count - 1) * step))


def _lying(component: Component, dealt: int) -> Iterator[Thing]:
    traits, outline = component.traits, component.outline
    scale = _reduced(max(outline[:2]))
    size = width, height = outline.width * scale, outline.height * scale
    edge = _CHIPBOARD if traits.stock == "chipboard" else 0.0
    if traits.whole:
        yield Thing(Piece(component, component.designs[0]), (0, 0), size, -4, 0.8)
    elif traits.large:
        pieces = _repeated(component, 3)
        for index, piece in enumerate(pieces, 1 - len(pieces)):
            yield Thing(piece, (index * width * 0.07, index * height * 0.09), size, index * 2.5, edge)
    elif traits.deck:
        yield from _deck(component, dealt, size)
    else:
        pieces = _repeated(component, 7 if max(size) < _SMALL else 5 if max(size) < 2 * _SMALL else 3)
        yield from _heap(pieces, size, edge, is_loose=traits.dealt)


def _repeated(component: Component, most: int) -> list[Piece]:
    """Different designs first, and then their further copies."""
    pieces = varied(component, most)
    return [piece for copy in range(most) for piece in pieces if copy < piece.design.copies][:most]


def _deck(component: Component, dealt: int, size: tuple[float, float]) -> Iterator[Thing]:
    """A pile, face down if it has backs, and a few cards: fanned from it, or else side by side."""
    pieces = varied(component, dealt)
    rest = component.copies - len(pieces)
    hand = [*(backs_of(pieces[0]) if rest else ()), *pieces]
    columns = len(hand) if len(hand) <= 3 else math.ceil(len(hand) / 2)
    for index, piece in enumerate(hand):
        thickness = min(5.0, rest * 0.12) if index == 0 else 0.0
        if dealt > _FANNED:
            row, column = divmod(index, columns)
            along = column - (len(hand[row * columns :][:columns]) - 1) / 2
            x, y, turn = along * size[0] * 1.08, row * size[1] * 1.06, _ASKEW[index % 5] * 0.4
        else:
            along = index - (len(hand) - 1) / 2
            x, y, turn = along * size[0] * 0.52, along**2 * size[0] * 0.028, along * 6
        yield Thing(piece, (x, y - thickness / 2), size, turn, thickness)


def _heap(pieces: Sequence[Piece], size: tuple[float, float], edge: float, is_loose: bool) -> Iterator[Thing]:
    """In centred rows, and askew if they are `is_loose`. Some small ones are stacks."""
    is_round, is_small = pieces[0].component.outline.form != "rect", max(size) < _SMALL
    askew = (3.0 if is_small or is_round else 0.9) if is_loose else 0.0
    across, down = (1.1, 1.04) if is_round else (1.1 + askew / 20,) * 2
    rows = _ROWS[len(pieces)]
    spots = ((column - (count - 1) / 2, row) for row, count in enumerate(rows) for column in range(count))
    for index, (piece, (column, row)) in enumerate(zip(pieces, spots, strict=True)):
        is_stack = is_small and piece.design.copies >= len(pieces)
        thickness = edge * ((1, 3, 1, 2)[index % 4] if is_stack else 1)
        center = column * size[0] * across, row * (size[1] * down + edge) - thickness
        yield Thing(piece, center, size, _ASKEW[index % 5] * askew, thickness)


def pack(sizes: Sequence[tuple[float, float]], aspect: float) -> list[Rect]:
    """Places that do not overlap, in a bunch about `aspect` times as wide as it is high."""
    starts = [(stretch, shift) for stretch in (1.0, 0.8, 1.25) for shift in (0.0, 0.25, 0.5, 0.9)]
    tries = [
        _bunch(sizes, aspect * stretch, shift) for stretch, shift in starts[: 12 if len(sizes) < 30 else 1]
    ]

    def height_needed(places: list[Rect]) -> float:
        whole = enclosing(places)
        return max(whole.width / aspect, whole.height)

    return min(tries, key=height_needed)


def _bunch(sizes: Sequence[tuple[float, float]], aspect: float, shift: float) -> list[Rect]:
    """The largest is `shift` widths left of the middle. The others go as near to the middle as they can."""
    first, *rest = sorted(range(len(sizes)), key=lambda index: -sizes[index][0] * sizes[index][1])
    width, height = sizes[first]
    placed = {first: Rect(-width * (0.5 + shift), -height / 2, width, height)}
    for index in rest:
        (width, height), others = sizes[index], placed.values()
        xs = [-width / 2, *(x for each in others for x in (each.x - width, each.right))]
        ys = [-height / 2, *(y for each in others for y in (each.y - height, each.bottom))]
        spots = sorted(
            ((max(-x, x + width) / aspect) ** 6 + max(-y, y + height) ** 6, x, y) for x in xs for y in ys
        )
        boxes = (Rect(x, y, width, height) for _, x, y in spots)
        placed[index] = next(box for box in boxes if not any(map(box.grown(-1e-6).touches, others)))
    return [placed[index] for index in range(len(sizes))]
