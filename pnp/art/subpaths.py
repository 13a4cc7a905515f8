"""Finds the parts of a path that PDF and SVG would paint differently."""

from collections.abc import Callable
from itertools import pairwise

from pnp.core.geometry import Path, flattened

_TINY = 1e-9
_SCAN_LINES = 97


def fillable(path: Path) -> Path:
    """Without the subpaths that hold no area: PDF would fill each as a hairline."""
    return _without(path, _is_straight)


def without_dots(path: Path) -> Path:
    """For a stroke with no caps, of which PDF viewers would draw each dot as a hairline."""
    return _without(path, _is_dot)


def has_dot(path: Path) -> bool:
    return without_dots(path) is not path


def _without(path: Path, is_unwanted: Callable[[Path], bool]) -> Path:
    starts = [index for index, (verb, _) in enumerate(path) if verb == "M"]
    if len(starts) == 1 and not starts[0]:
        return () if is_unwanted(path) else path
    parts = [path[start:end] for start, end in pairwise([*starts, len(path)])]
    kept = [part for part in parts if not is_unwanted(part)]
    return path if len(kept) == len(parts) else tuple(segment for part in kept for segment in part)


def _is_dot(subpath: Path) -> bool:
    """Whether it draws, but never leaves its start."""
    start = subpath[0][1]
    return len(subpath) > 1 and all(
        abs(value - start[index % 2]) < _TINY for _, numbers in subpath for index, value in enumerate(numbers)
    )


def _is_straight(subpath: Path) -> bool:
    x, y = subpath[0][1]
    across = down = 0.0
    for _, numbers in subpath[1:]:
        for index in range(0, len(numbers), 2):
            dx, dy = numbers[index] - x, numbers[index + 1] - y
            if abs(dx * down - dy * across) > _TINY * (across * across + down * down):
                return False
            if abs(dx) + abs(dy) > abs(across) + abs(down):
                across, down = dx, dy
    return True


def fill_rule_matters(path: Path) -> bool:
    """Whether some area is circled twice the same way, so that the even-odd rule makes a hole of it."""
    rings = flattened(path)
    edges = [(a, b) for ring in rings for a, b in pairwise([*ring, ring[0]]) if a[1] != b[1]]
    if not edges:
        return False
    spans = [(min(y for _, y in ring), max(y for _, y in ring)) for ring in rings]
    top, bottom = min(low for low, _ in spans), max(high for _, high in spans)
    if len(edges) * len(rings) > 1_000_000:
        return True  # too slow to rule out
    levels = [top + (bottom - top) * (step + 0.5) / _SCAN_LINES for step in range(_SCAN_LINES)]
    for y in (*levels, *((low + high) / 2 for low, high in spans)):  # so that no small hole is missed
        crossings = sorted(
            (x0 + (x1 - x0) * (y - y0) / (y1 - y0), 1 if y1 > y0 else -1)
            for (x0, y0), (x1, y1) in edges
            if (y0 <= y) != (y1 <= y)
        )
        winding = 0
        for (left, turn), (right, _) in pairwise(crossings):
            winding += turn
            if winding and winding % 2 == 0 and right - left > (bottom - top) * 1e-4:
                return True
    return False
