"""Finds which of many rectangles touch another, so that a crowded board is not checked pair by pair."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, product

from pnp.core.geometry import Rect

_FEW = 30  # rectangles that are quicker to try one by one
_CELL = 20.0  # millimetres
_MOST_CELLS = 100  # a rectangle that spans more is always tried


class BoxMap:
    def __init__(self, boxes: Iterable[Rect] = ()) -> None:
        self._boxes = list(boxes)
        self._cells: dict[tuple[int, ...] | None, list[int]] = defaultdict(list)
        self._filed = 0

    def add(self, box: Rect) -> None:
        self._boxes.append(box)

    def near(self, box: Rect) -> Iterator[int]:
        """The numbers of the rectangles that touch `box`, the latest first."""
        for number in self._candidates(box):
            if box.touches(self._boxes[number]):
                yield number

    def _candidates(self, box: Rect) -> Iterable[int]:
        count = len(self._boxes)
        if count < _FEW or not (cells := _cells_of(box)):
            return reversed(range(count))
        for number in range(self._filed, count):
            for cell in _cells_of(self._boxes[number]) or [None]:
                self._cells[cell].append(number)
        self._filed = count
        lists = (reversed(self._cells[cell]) for cell in (*cells, None))
        return (number for number, _ in groupby(heapq.merge(*lists, reverse=True)))


def _cells_of(box: Rect) -> list[tuple[int, ...] | None]:
    if not (box.width / _CELL + 1) * (box.height / _CELL + 1) < _MOST_CELLS:
        return []
    spans = ((box.x, box.right), (box.y, box.bottom))
    return list(product(*(range(int(low // _CELL), int(high // _CELL) + 1) for low, high in spans)))
