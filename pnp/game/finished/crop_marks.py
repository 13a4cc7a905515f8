"""Finds a page's grid from its crop marks, or from cut lines that run on past the cards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image

from pnp.core.geometry import Point, Rect, enclosing
from pnp.game.finished.grids import (
    MIRRORS,
    Grid,
    Span,
    cells_of,
    clustered,
    in_reading_order,
    mirrored,
    spans_between,
)
from pnp.game.finished.scan import Scan, runs

_THICKEST = 0.9  # millimetres
_SHORTEST = 0.5


class _Marks(NamedTuple):
    """Parallel lines side by side: the cards between them, and where along the lines they were seen."""

    cards: list[Span]
    start: float
    end: float

    def lie_outside(self, cards: list[Span], length: float) -> bool:
        first, last = cards[0][0], cards[-1][1]
        fills_page = first < 1 and last > length - 1
        return self.start < first - 0.3 or self.end > last + 0.3 or (fills_page and self.end - self.start > 1)


def grid_from_marks(scan: Scan, lines: Iterable[tuple[Point, Point]]) -> Grid | None:
    """Lines that the PDF draws give exact places. A page that is one picture has only pixels."""
    strokes, size = list(lines), scan.box[2:]
    seen = [scan.ink, scan.ink.transpose(Image.Transpose.TRANSPOSE)]
    upright, level = (
        [*_drawn(strokes, axis, size[axis]), *_seen(seen[axis], scan.per_mm, size[axis])] for axis in (0, 1)
    )
    pairs = [
        (across.cards, down.cards)
        for across in upright
        for down in level
        if across.lie_outside(down.cards, size[1]) and down.lie_outside(across.cards, size[0])
        if (across.cards[0][0] < 1) == (down.cards[0][0] < 1) or min(len(across.cards), len(down.cards)) > 2
    ]
    grids = list(dict.fromkeys(cells_of(*pair) for pair in pairs))
    grids.sort(key=lambda cells: (-len(cells), max(cells[0].x, cells[0].y) > 1))
    # Lines within a card, a ruler or two tall letters can look like marks; but they leave much ink outside.
    held = {cells: _ink_held(scan, cells) for each in grids[:24] for cells in (each, *_unfolded(scan, each))}
    most = max(held.values(), default=0.0)
    for cells, share in held.items():
        if share >= max(most - 0.08, 0.5 if len(cells) > 3 else 0.8):
            return Grid(cells, "crop marks")
    return None


def _ink_held(scan: Scan, cells: tuple[Rect, ...]) -> float:
    block = enclosing(cells).grown(3.5)
    return scan.ink.crop(scan.in_pixels(block)).histogram()[255] / max(1, scan.ink_count)


def _unfolded(scan: Scan, cells: tuple[Rect, ...]) -> Iterator[tuple[Rect, ...]]:
    """A sheet that is folded before it is cut may have marks on one half only."""
    for axis, way in enumerate(MIRRORS):
        if max(cell[axis] + cell[axis + 2] for cell in cells) < scan.box.center[axis] + 0.5:
            others = [mirrored(cell, scan.box, way) for cell in cells]
            if all(scan.is_empty(a) == scan.is_empty(b) for a, b in zip(cells, others, strict=True)):
                yield in_reading_order([*cells, *others])


def _outermost(found: list[_Marks]) -> list[_Marks]:
    return sorted(found, key=lambda marks: marks.start)[:6] + sorted(found, key=lambda marks: -marks.end)[:6]


def _drawn(strokes: list[tuple[Point, Point]], axis: int, length: float) -> list[_Marks]:
    groups: dict[tuple[int, int], list[tuple[float, float, float]]] = defaultdict(list)
    for first, second in strokes:
        start, end = sorted((first[1 - axis], second[1 - axis]))
        if abs(first[axis] - second[axis]) < 0.02 and end - start >= _SHORTEST:
            groups[0, round(start * 10)].append((first[axis], start, end))
            groups[1, round(end * 10)].append((first[axis], start, end))
    found = []
    for lines in groups.values():
        places, starts, ends = zip(*lines, strict=True)
        if cards := spans_between(clustered(places, 0.1), length):
            found.append(_Marks(cards, max(starts), min(ends)))
    return _outermost(found)


def _seen(ink: Image.Image, per_mm: float, length: float) -> list[_Marks]:
    found = []
    for places, start, end in _thin_rows(ink, round(_THICKEST * per_mm)):
        cuts = [place / per_mm for place in places]
        if end - start >= max(3, _SHORTEST * per_mm) and (cards := spans_between(cuts, length)):
            found.append(_Marks(cards, start / per_mm + 0.4, end / per_mm - 0.4))
    return _outermost(found)


def _thin_rows(ink: Image.Image, thickest: int) -> Iterator[tuple[list[float], int, int]]:
    """Runs of rows of pixels that cross nothing but the same thin lines."""
    data, width, thick = ink.tobytes(), ink.width, b"\xff" * (thickest + 1)
    last: list[float] = []
    start = 0
    for y in range(ink.height + 1):
        row = data[y * width : (y + 1) * width]
        places = [] if thick in row else [(left + right) / 2 for left, right in runs(row)]
        if len(places) != len(last) or any(abs(a - b) > 0.6 for a, b in zip(places, last, strict=True)):
            if last:
                yield last, start, y
            last, start = places, y
