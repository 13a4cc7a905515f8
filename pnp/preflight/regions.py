"""The area inside a path, as it lies on a face."""

from functools import cached_property, lru_cache
from itertools import pairwise, starmap

from pnp.core.geometry import (
    IDENTITY,
    Matrix,
    Path,
    Point,
    Rect,
    bounds,
    flattened,
    hull,
    inverse,
    transformed,
)


@lru_cache(maxsize=8192)
def rings_of(path: Path) -> list[list[Point]]:
    return flattened(path, 4)


class Region:
    """Few are ever near text, so the outline is worked out only when a point is in `hull`."""

    def __init__(self, path: Path, matrix: Matrix) -> None:
        self._path, self._matrix = path, matrix
        self.hull = hull(path, matrix)

    @cached_property
    def path(self) -> Path:
        return transformed(self._path, self._matrix)

    @cached_property
    def _rings(self) -> list[list[Point]]:
        return rings_of(self._path)

    @cached_property
    def box(self) -> Rect:
        points = [point for ring in self._rings for point in ring] or [(0.0, 0.0)]
        return bounds(starmap(self._matrix.apply, points))

    def holds(self, x: float, y: float, even_odd: bool = False) -> bool:
        left, top, width, height = self.hull
        if not (left <= x <= left + width and top <= y <= top + height and self._matrix.scale):
            return False
        if self._matrix is not IDENTITY:  # moving one point is less work than moving the outline
            x, y = inverse(self._matrix).apply(x, y)
        winding = 0
        for ring in self._rings:
            x0, y0 = ring[-1]
            for x1, y1 in ring:
                if (y0 <= y) != (y1 <= y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0):
                    winding += 1 if y1 > y0 else -1
                x0, y0 = x1, y1
        return bool(winding % 2 if even_odd else winding)

    @cached_property
    def _sides(self) -> list[tuple[Point, Point]]:
        """Finer than `rings_of`, which may cut a millimetre off a large circle."""
        rings = ([*starmap(self._matrix.apply, [*ring, ring[0]])] for ring in flattened(self._path, 16))
        return [side for ring in rings for side in pairwise(ring)]

    def edge_meets(self, box: Rect) -> bool:
        """Whether the outline passes through `box`."""
        if not self.hull.touches(box):
            return False
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        for (x0, y0), (x1, y1) in self._sides:
            if (y0 < top > y1) or (y0 > bottom < y1) or (x0 < left > x1) or (x0 > right < x1):
                continue
            offsets = [(x - x0) * (y1 - y0) - (y - y0) * (x1 - x0) for x, y in box.corners]
            if min(offsets) <= 0 <= max(offsets):
                return True
        return False

    def meets(self, box: Rect, even_odd: bool = False) -> bool:
        return self.holds(*box.center, even_odd) or self.edge_meets(box)

    def surrounds(self, box: Rect) -> bool:
        return self.holds(*box.center) and not self.edge_meets(box)


region_of = lru_cache(maxsize=8192)(Region)
