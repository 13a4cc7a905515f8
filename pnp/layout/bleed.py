"""Runs whatever touches the trim out into the bleed."""

import math
from functools import lru_cache

from pnp.core.face import MAX_BLEED
from pnp.core.geometry import Matrix, Outline, Path, Point, Rect, Segment, hexagon
from pnp.layout.values import Sides

TOUCH = 0.06
REACH = MAX_BLEED * 1.2  # a hex's corners move further than its sides
NO_SIDES = Sides()


def may_touch(box: Rect, outline: Outline) -> bool:
    """False for a box on the face that is well clear of the trim, as most are."""
    return min([outline.depth(x, y) for x, y in box.corners]) < 2 * TOUCH


@lru_cache(maxsize=2048)
def touching(box: Rect, matrix: Matrix | None, outline: Outline) -> Sides:
    """How far to push out each side of `box`: REACH where it lies on or beyond the trim, else nothing."""
    if matrix is None:
        return NO_SIDES
    corners = [matrix.apply(*corner) for corner in box.corners]
    if all(TOUCH < x < outline.width - TOUCH and TOUCH < y < outline.height - TOUCH for x, y in corners):
        return NO_SIDES
    beyond = [
        (y < TOUCH, x > outline.width - TOUCH, y > outline.height - TOUCH, x < TOUCH) for x, y in corners
    ]
    reach = []
    for index in range(4):
        # The opposite side must be inside, or this would be a box that lies wholly in the bleed.
        start, end, far = beyond[index], beyond[(index + 1) % 4], beyond[(index + 2) % 4]
        reach.append(REACH if any(start[i] and end[i] and not far[i] for i in range(4)) else 0.0)
    return Sides(*reach)


def pushed(box: Rect, by: Sides) -> Rect:
    return Rect(
        box.x - by.left, box.y - by.top, box.width + by.left + by.right, box.height + by.top + by.bottom
    )


@lru_cache(maxsize=64)
def _edges(outline: Outline) -> tuple[tuple[float, float, float], ...]:
    """Each straight edge of the trim as its outward normal and offset."""
    if outline.form == "circle":
        return ()
    box = outline.box()
    corners = box.corners if outline.form == "rect" else hexagon(box, outline.form == "hex-pointy")
    edges = []
    for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
        size = math.hypot(x1 - x0, y1 - y0)
        nx, ny = (y1 - y0) / size, (x0 - x1) / size
        edges.append((nx, ny, nx * x0 + ny * y0))
    return tuple(edges)


def _normals(point: Point, matrix: Matrix, outline: Outline) -> list[Point]:
    """The outward directions, in the element's coordinates, of the edges that `point` touches."""
    x, y = matrix.apply(*point)
    touched = [(nx, ny) for nx, ny, offset in _edges(outline) if nx * x + ny * y - offset > -TOUCH]
    if not touched:
        return touched
    # Elements are only turned and flipped, so the transpose undoes the matrix.
    return [(matrix.a * nx + matrix.b * ny, matrix.c * nx + matrix.d * ny) for nx, ny in touched]


def _outward(point: Point, normals: list[Point]) -> Segment:
    dx, dy = (sum(parts) for parts in zip(*normals, strict=True))
    scale = MAX_BLEED / max(0.5, dx * normals[0][0] + dy * normals[0][1])
    return "L", (point[0] + dx * scale, point[1] + dy * scale)


@lru_cache(maxsize=1024)
def filled_beyond(path: Path, matrix: Matrix | None, outline: Outline) -> Path:
    """`path` with a detour through the bleed for each straight side that runs along the trim."""
    if matrix is None:
        return path
    result: list[Segment] = []
    start = here = (0.0, 0.0)
    for verb, numbers in path:
        target = (numbers[-2], numbers[-1]) if numbers else start
        if verb in "LZ" and target != here and (first := _normals(here, matrix, outline)):
            second = _normals(target, matrix, outline)
            if set(first) & set(second):
                result += [_outward(here, first), _outward(target, second)]
        result.append((verb, numbers))
        start, here = target if verb == "M" else start, target
    return tuple(result)


@lru_cache(maxsize=1024)
def stroked_beyond(path: Path, matrix: Matrix | None, outline: Outline) -> Path:
    """`path` with each open end that meets the trim, such as a road's, carried straight on."""
    if matrix is None:
        return path
    subpaths: list[list[Segment]] = []
    for segment in path:
        subpaths += [[]] if segment[0] == "M" or not subpaths else []
        subpaths[-1].append(segment)
    result: list[Segment] = []
    for subpath in subpaths:
        numbers = [number for _, part in subpath for number in part]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if subpath[-1][0] != "Z":
            if before := _onward(points[::-1], matrix, outline):
                subpath = [("M", before), ("L", points[0]), *subpath[1:]]
            if after := _onward(points, matrix, outline):
                subpath.append(("L", after))
        result += subpath
    return tuple(result)


def _onward(points: list[Point], matrix: Matrix, outline: Outline) -> Point | None:
    end = points[-1]
    previous = next((point for point in reversed(points) if math.dist(point, end) > 1e-6), None)
    if previous is None or outline.depth(*matrix.apply(*end)) > TOUCH:
        return None
    scale = 1.5 * MAX_BLEED / math.dist(previous, end)
    return end[0] + (end[0] - previous[0]) * scale, end[1] + (end[1] - previous[1]) * scale
