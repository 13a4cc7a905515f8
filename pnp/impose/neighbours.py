"""Pieces that touch, and so share a cut: which they are, and how far each can still bleed."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pnp.core.geometry import Matrix, Outline, Path, Point, inverse, polygon_path, transformed
from pnp.impose.marks import corners_of
from pnp.impose.paper import Line

_TOUCHING = 0.05
_TAPER = math.sqrt(3)  # halves the tip of the waste triangle between two hexes


class SharedEdge(NamedTuple):
    first: int  # the pieces on its two sides, by their slots
    second: int
    line: Line


class Neighbours:
    """For straight-sided pieces of one outline that meet corner to corner. Points are on the paper."""

    def __init__(self, outline: Outline, slots: Sequence[Matrix]) -> None:
        self._corners = [corners_of(outline, slot) for slot in slots]
        near: defaultdict[tuple[int, int], list[tuple[int, Point]]] = defaultdict(list)
        for piece, corners in enumerate(self._corners):
            for x, y in corners:
                for cell in {(round(x + dx), round(y + dy)) for dx in (-0.1, 0.1) for dy in (-0.1, 0.1)}:
                    near[cell].append((piece, (x, y)))
        # The other pieces at each corner of each piece.
        self._met = [
            [
                {n for n, at in near[round(x), round(y)] if n != piece and math.dist(at, (x, y)) < _TOUCHING}
                for x, y in corners
            ]
            for piece, corners in enumerate(self._corners)
        ]

    def edges(self) -> list[SharedEdge]:
        return [
            SharedEdge(piece, other, (corners[index - 1], corners[index]))
            for piece, (corners, met) in enumerate(zip(self._corners, self._met, strict=True))
            for index in range(len(corners))
            for other in met[index - 1] & met[index]
            if other > piece
        ]

    def window(self, piece: int, bleed: float) -> Path:
        """A piece's outline, moved out by `bleed` wherever that puts no ink on a neighbour."""
        corners, met = self._corners[piece], self._met[piece]
        points: list[Point] = []
        for index, (x, y) in enumerate(corners):
            after = (index + 1) % len(corners)
            (ax, ay), (bx, by) = _towards((x, y), corners[index - 1]), _towards((x, y), corners[after])
            a, b = (0.0 if met[index] & met[other] else bleed for other in (index - 1, after))
            if met[index] and a and b:  # only the corner is touched, so the bleed tapers to it
                depth = min(bleed, math.dist((x, y), corners[after]) / 2 / _TAPER)
                along = depth * _TAPER
                points.append((x + ax * along - ay * depth, y + ay * along + ax * depth))
                points += [(x, y), (x + bx * along + by * depth, y + by * along - bx * depth)]
            else:
                sine = abs(ax * by - ay * bx)
                points.append((x - (a * bx + b * ax) / sine, y - (a * by + b * ay) / sine))
        return polygon_path(points)


def _towards(start: Point, end: Point) -> Point:
    length = math.dist(start, end)
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def seen_from(path: Path, matrix: Matrix) -> Path:
    """A path on the paper, in the coordinates of a face that `matrix` places."""
    return transformed(path, inverse(matrix))
