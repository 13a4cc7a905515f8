"""SVG path data, as the moves, lines and cubic curves of a Path."""

import math
import operator
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from pnp.core.diagnostics import PnpError, error
from pnp.core.geometry import Matrix, Path, Point, Segment, rotation, scaling

_LARGEST = 1e7
_GAP = r"[\s,]*+"
_NUMBER = rf"{_GAP}([-+]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+)"
_FLAG = rf"{_GAP}([01])"
_COUNTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2}
_ARGUMENTS = {letter: _NUMBER * count for letter, count in _COUNTS.items()}
_ARGUMENTS["a"] = _NUMBER * 3 + _FLAG * 2 + _NUMBER * 2
_REPEATED_AS = {"M": "L", "m": "l"}
_ONLY_GAP = re.compile(_GAP)
_BEFORE_COMMAND = re.compile("(?=[MmLlHhVvCcSsQqTtAaZz])")
_Command = tuple[str, list[float]]


@lru_cache(maxsize=2048)
def parse_path(d: str) -> Path:
    segments: list[Segment] = []
    x = y = 0.0
    start = control = (0.0, 0.0)
    previous = ""
    for letter, values in _commands(d):
        kind = letter.lower()
        if previous == "z" and kind not in "mz":
            segments.append(("M", start))
        points = _absolute(letter, values, x, y) if values else list(start)
        if kind in "st":  # the first control point mirrors the last one
            follows = previous in (("c", "s") if kind == "s" else ("q", "t"))
            points = ([2 * x - control[0], 2 * y - control[1]] if follows else [x, y]) + points
        end = points[-2], points[-1]
        if kind == "m":
            start = end
            segments.append(("M", end))
        elif kind == "z":
            segments.append(("Z", ()))
        elif kind == "a":
            segments += _arc((x, y), end, values)
        elif kind in "lhv":
            segments.append(("L", end))
        else:
            control = points[-4], points[-3]
            segments.append(("C", tuple(points) if kind in "cs" else _cubic((x, y), control, end)))
        (x, y), previous = end, kind
    return tuple(segments)


def corner_sines(path: Path) -> Iterator[float]:
    """The sine of half the angle wherever two segments meet: 1 is straight on, 0 is a hairpin."""
    start = here = (0.0, 0.0)
    headings: list[tuple[float, float]] = []  # at each end of each segment of this subpath
    for verb, numbers in path:
        points = list(zip(numbers[::2], numbers[1::2], strict=True)) or [start]
        if verb == "M":
            start, headings = points[0], []
        elif steps := [
            (b[0] - a[0], b[1] - a[1]) for a, b in pairwise([here, *points]) if math.dist(a, b) > 1e-9
        ]:
            headings.append((math.atan2(*steps[0]), math.atan2(*steps[-1])))
            if len(headings) > 1:
                yield abs(math.cos((headings[-1][0] - headings[-2][1]) / 2))
        if verb == "Z" and headings:
            yield abs(math.cos((headings[0][0] - headings[-1][1]) / 2))
        here = points[-1]


def _commands(d: str) -> list[_Command]:
    before, *parts = _BEFORE_COMMAND.split(d := d.rstrip())
    if d and (not _ONLY_GAP.fullmatch(before) or not parts or parts[0][0] not in "Mm"):
        raise _bad_path(d, 0)
    commands: list[_Command] = []
    at = len(before)
    for part in parts:
        found, end = _read_command(part)
        # A stray comma may come before a command, but not at the end.
        if end < len(part) and (not end or at + len(part) == len(d) or not _ONLY_GAP.fullmatch(part, end)):
            raise _bad_path(d, at + end)
        commands += found
        at += len(part)
    return commands


@lru_cache(maxsize=4096)  # drawings repeat the same small steps
def _read_command(text: str) -> tuple[list[_Command], int]:
    """A letter with each set of its numbers, and how much of `text` could be read."""
    letter, at, found = text[0], 1, []
    if letter in "Zz":
        return [(letter, [])], 1
    pattern = _arguments_of(letter)
    while match := pattern.match(text, at):
        values = list(map(float, match.groups()))
        if max(values) > _LARGEST or min(values) < -_LARGEST:
            break
        found.append((letter, values))
        letter, at = _REPEATED_AS.get(letter, letter), match.end()
    return found, at if found else 0


@cache
def _arguments_of(letter: str) -> re.Pattern[str]:
    return re.compile(_ARGUMENTS[letter.lower()])


def _bad_path(d: str, at: int) -> PnpError:
    message = f'the path cannot be read from "{d[at : at + 20].strip()}" on'
    return PnpError(error("bad-path", message, hint='write it as in SVG, like "M 0 0 L 10 0 L 5 8 Z"'))


def _absolute(letter: str, values: list[float], x: float, y: float) -> list[float]:
    if letter in "Hh":
        return [values[0] + (x if letter == "h" else 0), y]
    if letter in "Vv":
        return [x, values[0] + (y if letter == "v" else 0)]
    points = values[-2:] if letter in "Aa" else values
    if letter.isupper():
        return points
    return list(map(operator.add, points, (x, y, x, y, x, y)))


def _cubic(start: Point, control: Point, end: Point) -> tuple[float, ...]:
    """The cubic curve that equals a quadratic one."""
    (x0, y0), (x, y), (x1, y1) = start, control, end
    return (x0 + 2 * x) / 3, (y0 + 2 * y) / 3, (x1 + 2 * x) / 3, (y1 + 2 * y) / 3, x1, y1


@lru_cache(maxsize=1024)
def _ellipse_maps(radius_x: float, radius_y: float, tilt: float) -> tuple[Matrix, Matrix, Matrix]:
    to_circle = rotation(-tilt).then(scaling(1 / radius_x, 1 / radius_y))
    return to_circle, scaling(radius_x, radius_y), rotation(tilt)


def _arc(start: Point, end: Point, values: list[float]) -> list[Segment]:
    radius_x, radius_y, tilt, large, clockwise = abs(values[0]), abs(values[1]), *values[2:5]
    if math.dist(start, end) < 1e-9:
        return []
    if min(radius_x, radius_y) < 1e-9:
        return [("L", end)]
    # Work where the ellipse is a unit circle and the chord's middle is the origin.
    to_circle, from_circle, turn = _ellipse_maps(radius_x, radius_y, tilt)
    u, v = to_circle.apply((start[0] - end[0]) / 2, (start[1] - end[1]) / 2)
    half_chord = math.hypot(u, v)
    radius = max(1.0, half_chord)  # radii that are too small to span the chord grow
    offset = math.sqrt(max(0.0, radius**2 - half_chord**2)) / half_chord * (1 if large != clockwise else -1)
    cx, cy = offset * v, -offset * u
    first = math.atan2(v - cy, u - cx)
    sweep = (math.atan2(-v - cy, -u - cx) - first) % math.tau - (0 if clockwise else math.tau)
    middle = Matrix(e=(start[0] + end[0]) / 2, f=(start[1] + end[1]) / 2)
    back = Matrix(radius, 0, 0, radius, cx, cy).then(from_circle).then(turn).then(middle)
    count = max(1, math.ceil(abs(sweep) / (math.pi / 2) - 1e-6))
    reach = 4 / 3 * math.tan(sweep / count / 4)
    curves: list[Segment] = []
    for index in range(count):
        a, b = first + sweep * index / count, first + sweep * (index + 1) / count
        leaving = back.apply(math.cos(a) - reach * math.sin(a), math.sin(a) + reach * math.cos(a))
        arriving = back.apply(math.cos(b) + reach * math.sin(b), math.sin(b) - reach * math.cos(b))
        stop = end if index == count - 1 else back.apply(math.cos(b), math.sin(b))
        curves.append(("C", (*leaving, *arriving, *stop)))
    return curves
