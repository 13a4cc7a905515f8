"""Gives everything in a box a place of its own, in the box that takes the least card."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from pnp.components.box.contents import CARD, TAB, Item
from pnp.components.net import Size
from pnp.core.geometry import Rect, enclosing
from pnp.core.rectangles import LIES, pack_rectangles

MAX_PILES = 60
LEAST_DEPTH = 15.0  # a lower double wall is hard to fold
TRAY_WALL = 3 * CARD
_GAP = 1.0  # between piles, and round one in its tray
_LEAST_TRAY = (25.0, 10.0)  # across, and deep
_ONE_SHEET = (194.0, 256.0)  # a larger lid would have a seam across its picture, on Letter or A4


class Pile(NamedTuple):
    """Some of an item's copies, and the room that they take with any tray and dividers."""

    item: Item
    copies: int
    size: Size


class Packed(NamedTuple):
    pile: Pile
    area: Rect  # seen from above
    level: float  # of its underside, above the floor


class Packing(NamedTuple):
    size: Size  # of all of it together
    places: tuple[Packed, ...]

    def turned(self) -> "Packing":
        width, height, depth = self.size
        places = (
            each._replace(area=Rect(y, x, down, across))
            for each in self.places
            for x, y, across, down in [each.area]
        )
        return Packing((height, width, depth), tuple(places))


def smallest_packing(items: Sequence[Item], floor: tuple[float, float], max_depth: float) -> Packing | None:
    """Upright, and with at least that floor."""

    def card(packing: Packing) -> float:
        width, height, depth = packing.size
        width, height = max(width, floor[0]), max(height, floor[1])
        area = 2 * width * height + 6.7 * (width + height) * max(depth, LEAST_DEPTH)
        area += sum(_tray_card(each.pile.size) for each in packing.places if each.pile.item.tray)
        return round(area * (1.0 if width <= _ONE_SHEET[0] and height <= _ONE_SHEET[1] else 1.5))

    return min(_packings(items, max_depth, floor), key=card, default=None)


def packing_within(items: Sequence[Item], room: Size) -> Packing | None:
    short, long = sorted(room[:2])
    fitting = (
        each
        for each in _packings(items, room[2], (short, long))
        if each.size[0] <= short + 1e-6 and each.size[1] <= long + 1e-6
    )
    found = min(fitting, key=lambda each: len(each.places), default=None)
    return found.turned() if found and room[0] > room[1] else found


def _tray_card(size: Size) -> float:
    return (size[0] + 4 * size[2]) * (size[1] + 4 * size[2])


def _packings(items: Sequence[Item], max_depth: float, floor: tuple[float, float]) -> Iterator[Packing]:
    """Those with piles side by side come first, so that they win a tie."""
    flat = [item for item in items if item.lies == "on top"]
    flat.sort(key=lambda item: -item.width * item.height if item.width else -math.inf)
    standing = [item for item in items if item.lies != "on top"]
    room = max_depth - sum(item.thickness * item.copies for item in flat)
    widths = {*floor, *(side for item in flat for side in (item.width, item.height))}
    depths = sorted({room, *range(10, min(int(room), 150), 3)}, reverse=True) if room >= 0 else []
    seen = set()
    for stack in (False, True):
        for depth in depths:
            columns = _columns(standing, depth, stack)
            if columns is not None and columns not in seen:
                seen.add(columns)
                yield from (_covered(each, flat) for each in _floors(columns, widths))


def _columns(items: Sequence[Item], depth: float, stack: bool) -> tuple[tuple[Pile, ...], ...] | None:
    """The piles, from the floor up. With `stack`, one may lie on another that is flat and no smaller."""
    piles = [_piles(item, depth) for item in items]
    if not all(piles) or sum(map(len, piles)) > MAX_PILES:
        return None
    columns: list[list[Pile]] = []
    for pile in sorted((pile for each in piles for pile in each), key=lambda p: -p.size[0] * p.size[1]):
        for column in columns if stack and pile.item.lies != "heaped" else ():
            top = column[-1]
            bears = top.item.lies != "heaped" and not top.item.tray
            covers = top.size[0] >= pile.size[0] and top.size[1] >= pile.size[1]
            if bears and covers and sum(each.size[2] for each in column) + pile.size[2] <= depth:
                column.append(pile)
                break
        else:
            columns.append([pile])
    return tuple(map(tuple, columns))


def _piles(item: Item, depth: float) -> list[Pile]:
    """Even piles, none deeper than `depth`; or none at all, if that cannot be."""
    extra = CARD * len(item.dividers)  # any one pile may get them all
    layers = int((depth - extra - (CARD + _GAP) * item.tray) / item.thickness + 1e-9)
    if layers < 1 or (item.tray and depth < _LEAST_TRAY[1]):
        return []
    if item.lies == "heaped":
        spaces = math.ceil(item.copies * 1.5) if item.copies > 1 else 1  # they never lie in perfect rows
        across = math.ceil(math.sqrt(spaces / layers))
        down = math.ceil(spaces / layers / across)
        width, height = sorted((across * item.width, down * item.height))
        size = width, height, math.ceil(spaces / across / down) * item.thickness + extra
        return [_in_tray(Pile(item, item.copies, (width, height + TAB * bool(extra), size[2])))]
    count = item.copies if item.lies == "boxed" else math.ceil(item.copies / layers)
    shares = [(item.copies + index) // count for index in range(min(count, MAX_PILES + 1))]
    height = item.height + TAB * bool(extra)
    return [_in_tray(Pile(item, n, (item.width, height, n * item.thickness + extra))) for n in shares[::-1]]


def _in_tray(pile: Pile) -> Pile:
    if not pile.item.tray:
        return pile
    width, height = (max(side + 2 * (_GAP + TRAY_WALL), _LEAST_TRAY[0]) for side in pile.size[:2])
    return pile._replace(size=(width, height, max(pile.size[2] + CARD + _GAP, _LEAST_TRAY[1])))


def _floors(columns: Sequence[Sequence[Pile]], widths: set[float]) -> Iterator[Packing]:
    if not columns:
        yield Packing((0.0, 0.0, 0.0), ())
        return
    sizes = {index: (each[0].size[0] + _GAP, each[0].size[1] + _GAP) for index, each in enumerate(columns)}
    depth = max(sum(pile.size[2] for pile in column) for column in columns)
    rows = {width for side in (0, 1) for width in list(accumulate(s[side] for s in sizes.values()))[:8]}
    for width in sorted(rows | {width + _GAP for width in widths}):
        for lie in LIES:
            cells = pack_rectangles(sizes, width, math.inf, lie)
            if len(cells) == len(sizes):
                places = tuple(each for index in sizes for each in _on_cell(columns[index], cells[index]))
                used = enclosing(each.area for each in places)
                found = Packing((used.right, used.bottom, depth), places)
                yield found if used.right <= used.bottom else found.turned()


def _on_cell(column: Sequence[Pile], cell: Rect) -> Iterator[Packed]:
    level = 0.0
    for pile in column:
        short, long, depth = pile.size
        across, down = (long, short) if cell.width > cell.height else (short, long)
        yield Packed(pile, Rect(cell.x, cell.y, across, down), level)
        level += depth


def _covered(packing: Packing, flat: Sequence[Item]) -> Packing:
    (width, height, level), places = packing.size, list(packing.places)
    for item in flat:
        pile = Pile(item, item.copies, (item.width, item.height, item.thickness * item.copies))
        places.append(Packed(pile, Rect(0.0, 0.0, item.width, item.height), level))
        width, height, level = max(width, item.width), max(height, item.height), level + pile.size[2]
    return Packing((width, height, level), tuple(places))
