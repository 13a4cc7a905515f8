"""Plane geometry in millimetres, with the origin at the top left and y running down."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple

Point = tuple[float, float]
# By length: (x, y) after an operator "M" or "L"; three points after "C"; none after "Z".
Segment = tuple[str, tuple[float, ...]]
Path = tuple[Segment, ...]

_KAPPA = 0.5522847498


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        x, y, width, height = self
        return (x, y), (x + width, y), (x + width, y + height), (x, y + height)

    def touches(self, other: "Rect") -> bool:
        (x, y, width, height), (left, top, across, down) = self, other
        return left <= x + width and x <= left + across and top <= y + height and y <= top + down

    def contains(self, other: "Rect") -> bool:
        return (
            self.x <= other.x
            and self.y <= other.y
            and other.right <= self.right
            and other.bottom <= self.bottom
        )

    def mapped(self, matrix: "Matrix") -> "Rect":
        """The upright box round this one, once it has been moved or turned."""
        (x, y, width, height), (a, b, c, d, e, f) = self, matrix
        if b or c:
            return bounds([matrix.apply(x, y) for x, y in self.corners])
        x0, x1, y0, y1 = a * x + e, a * (x + width) + e, d * y + f, d * (y + height) + f
        return Rect(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0))

    def grown(self, amount: float) -> "Rect":
        return Rect(self.x - amount, self.y - amount, self.width + 2 * amount, self.height + 2 * amount)


class Matrix(NamedTuple):
    """An affine map, as in PDF and SVG: x' = a x + c y + e, y' = b x + d y + f."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    def apply(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def then(self, outer: "Matrix") -> "Matrix":
        """This map followed by `outer`."""
        a, b, c, d, e, f = self
        p, q, r, s, t, u = outer
        return Matrix(
            a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, e * p + f * r + t, e * q + f * s + u
        )

    @property
    def scale(self) -> float:
        return math.sqrt(abs(self.a * self.d - self.b * self.c))


IDENTITY = Matrix()


def inverse(matrix: Matrix) -> Matrix:
    a, b, c, d, e, f = matrix
    size = a * d - b * c
    return Matrix(d / size, -b / size, -c / size, a / size, (c * f - d * e) / size, (b * e - a * f) / size)


def translation(x: float, y: float) -> Matrix:
    return Matrix(1.0, 0.0, 0.0, 1.0, x, y)


def scaling(x: float, y: float, about: Point = (0.0, 0.0)) -> Matrix:
    return Matrix(x, 0.0, 0.0, y, about[0] * (1 - x), about[1] * (1 - y))


def rotation(degrees: float, about: Point = (0.0, 0.0)) -> Matrix:
    """Clockwise, as seen on the page."""
    angle = math.radians(degrees)
    cos, sin = round(math.cos(angle), 12) + 0.0, round(math.sin(angle), 12) + 0.0
    x, y = about
    return Matrix(cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y)


def bounds(points: Iterable[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), min(ys)
    return Rect(left, top, max(xs) - left, max(ys) - top)


def enclosing(boxes: Iterable[Rect]) -> Rect:
    return bounds([point for x, y, width, height in boxes for point in ((x, y), (x + width, y + height))])


def hull(path: Path, matrix: Matrix = IDENTITY) -> Rect:
    """A box that holds the mapped path, perhaps with room to spare. It is quick to find."""
    numbers = [number for _, part in path for number in part] or [0.0, 0.0]
    xs, ys = numbers[::2], numbers[1::2]
    left, top = min(xs), min(ys)
    box = Rect(left, top, max(xs) - left, max(ys) - top)
    return box if matrix is IDENTITY else box.mapped(matrix)


def polygon_path(points: Sequence[Point], closed: bool = True) -> Path:
    segments: Path = (("M", points[0]), *[("L", point) for point in points[1:]])
    return (*segments, ("Z", ())) if closed else segments


def rect_path(box: Rect, radii: Sequence[float] = (0, 0, 0, 0)) -> Path:
    """A rectangle whose corners, clockwise from the top left, are rounded by `radii`."""
    if not any(radii):
        return polygon_path(box.corners)
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    a, b, c, d = (max(0.0, min(radius, box.width / 2, box.height / 2)) for radius in radii)
    k = 1 - _KAPPA
    return (
        ("M", (left + a, top)),
        ("L", (right - b, top)),
        ("C", (right - b * k, top, right, top + b * k, right, top + b)),
        ("L", (right, bottom - c)),
        ("C", (right, bottom - c * k, right - c * k, bottom, right - c, bottom)),
        ("L", (left + d, bottom)),
        ("C", (left + d * k, bottom, left, bottom - d * k, left, bottom - d)),
        ("L", (left, top + a)),
        ("C", (left, top + a * k, left + a * k, top, left + a, top)),
        ("Z", ()),
    )


def ellipse_path(box: Rect) -> Path:
    x, y = box.center
    dx, dy = box.width / 2 * _KAPPA, box.height / 2 * _KAPPA
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    return (
        ("M", (x, top)),
        ("C", (x + dx, top, right, y - dy, right, y)),
        ("C", (right, y + dy, x + dx, bottom, x, bottom)),
        ("C", (x - dx, bottom, left, y + dy, left, y)),
        ("C", (left, y - dy, x - dx, top, x, top)),
        ("Z", ()),
    )


def transformed(path: Path, matrix: Matrix) -> Path:
    a, b, c, d, e, f = matrix
    segments: list[Segment] = []
    for verb, numbers in path:
        if verb == "C":
            x, y, u, v, s, t = numbers
            first, second = (a * x + c * y + e, b * x + d * y + f), (a * u + c * v + e, b * u + d * v + f)
            numbers = (*first, *second, a * s + c * t + e, b * s + d * t + f)
        elif numbers:
            x, y = numbers
            numbers = a * x + c * y + e, b * x + d * y + f
        segments.append((verb, numbers))
    return tuple(segments)


def flattened(path: Path, steps: int = 6) -> list[list[Point]]:
    """Each subpath as a list of points, with every curve cut into `steps` lines."""
    rings: list[list[Point]] = []
    for verb, numbers in path:
        if verb == "M":
            rings.append([(numbers[0], numbers[1])])
        elif verb == "L":
            rings[-1].append((numbers[0], numbers[1]))
        elif verb == "C":
            (x0, y0), (x1, y1, x2, y2, x3, y3) = rings[-1][-1], numbers
            for a, b, c, d in _curve_weights(steps):
                rings[-1].append((a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3))
    return rings


def path_bounds(path: Path, steps: int = 6) -> Rect:
    """Tighter than `hull`, since it follows the curves."""
    return bounds(point for ring in flattened(path, steps) for point in ring)


def svg_data(path: Path, places: int) -> str:
    return " ".join(verb + " ".join(f"{number:.{places}f}" for number in numbers) for verb, numbers in path)


@cache
def _curve_weights(steps: int) -> list[tuple[float, float, float, float]]:
    shares = (step / steps for step in range(1, steps + 1))
    return [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in shares]


def hexagon(box: Rect, pointy: bool) -> tuple[Point, ...]:
    """The corners, clockwise, of the hexagon that fills `box`."""
    flat = ((0.25, 0.0), (0.75, 0.0), (1.0, 0.5), (0.75, 1.0), (0.25, 1.0), (0.0, 0.5))
    shares = [(1 - v, u) for u, v in flat] if pointy else flat
    return tuple((box.x + u * box.width, box.y + v * box.height) for u, v in shares)


Form = Literal["rect", "circle", "hex-flat", "hex-pointy"]
HEX_RATIO = 2 / math.sqrt(3)  # across the corners, for 1 across the flats


class Outline(NamedTuple):
    """A piece's trim. `radius` is how a finished card's corners are rounded; sheets are cut square."""

    width: float
    height: float
    form: Form = "rect"
    radius: float = 0.0

    def box(self, grow: float = 0.0) -> Rect:
        """The bounds of the outline, once each edge has moved out by `grow` (bleed) or in (safe zone)."""
        dx = grow * (HEX_RATIO if self.form == "hex-flat" else 1)
        dy = grow * (HEX_RATIO if self.form == "hex-pointy" else 1)
        return Rect(-dx, -dy, self.width + 2 * dx, self.height + 2 * dy)

    def path(self, grow: float = 0.0, rounded: bool = False) -> Path:
        box = self.box(grow)
        if self.form == "rect":
            return rect_path(box, [self.radius + grow if rounded and self.radius else 0.0] * 4)
        if self.form == "circle":
            return ellipse_path(box)
        return polygon_path(hexagon(box, self.form == "hex-pointy"))

    def depth(self, x: float, y: float) -> float:
        """How far inside the outline a point lies; negative when it is outside."""
        dx, dy = abs(x - self.width / 2), abs(y - self.height / 2)
        if self.form == "rect":
            return min(self.width / 2 - dx, self.height / 2 - dy)
        if self.form == "circle":
            return self.width / 2 - math.hypot(dx, dy)
        if self.form == "hex-pointy":
            dx, dy = dy, dx
        return min(self.width, self.height) / 2 - max(dy, dx / HEX_RATIO + dy / 2)
