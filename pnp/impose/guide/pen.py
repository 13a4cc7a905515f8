"""A small pen for the drawings in start-here.pdf. One colour always means one thing."""

import math
from collections.abc import Sequence

from pnp.core.color import WHITE, Color, parse_color
from pnp.core.face import Op, Shape, Stroke
from pnp.core.geometry import Path, Point, Rect, ellipse_path, polygon_path, rect_path

INK = parse_color("#22303c")
PIECE = parse_color("#a9cfd0")
SHADED = parse_color("#7fb2b5")
GLUE = parse_color("#f7d774")
METAL = parse_color("#c9ced3")
CUT = Stroke(parse_color("#c8372d"), 0.45, cap="round", join="round")
FOLD = Stroke(parse_color("#1f5fa8"), 0.35, dash=(1.1, 0.7))
EDGE = Stroke(INK, 0.22, join="round")


class Pen:
    def __init__(self) -> None:
        self.ops: list[Op] = []

    def shape(self, path: Path, fill: Color | None = PIECE, stroke: Stroke | None = EDGE) -> None:
        self.ops.append(Shape(path, fill, stroke))

    def box(
        self, x: float, y: float, width: float, height: float, fill: Color = PIECE, radius: float = 0
    ) -> None:
        self.shape(rect_path(Rect(x, y, width, height), [radius] * 4), fill)

    def patch(self, x: float, y: float, width: float, height: float, fill: Color = PIECE) -> None:
        """Colour with no line round it."""
        self.shape(rect_path(Rect(x, y, width, height)), fill, None)

    def paper(self, x: float, y: float, width: float, height: float) -> None:
        self.box(x, y, width, height, WHITE)

    def polygon(self, *points: Point, fill: Color = PIECE) -> None:
        self.shape(polygon_path(points), fill)

    def circle(self, x: float, y: float, radius: float, fill: Color = PIECE, stroke: Stroke = EDGE) -> None:
        self.shape(ellipse_path(Rect(x, y, 0, 0).grown(radius)), fill, stroke)

    def line(self, points: Sequence[Point], stroke: Stroke = EDGE) -> None:
        self.shape(polygon_path(points, closed=False), None, stroke)

    def cut(self, *points: Point) -> None:
        self.line(points, CUT)

    def fold(self, *points: Point) -> None:
        self.line(points, FOLD)

    def arrow(self, start: Point, end: Point, bend: float = 0.0) -> None:
        """Bowed to its left by `bend`, as a share of its length."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        via = start[0] + dx / 2 + dy * bend, start[1] + dy / 2 - dx * bend
        self.shape((("M", start), ("C", (*via, *via, *end))), None, Stroke(INK, 0.35))
        heading = math.atan2(end[1] - via[1], end[0] - via[0])
        head = [
            (end[0] + reach * math.cos(heading + turn), end[1] + reach * math.sin(heading + turn))
            for reach, turn in ((0.6, 0.0), (1.4, 2.55), (1.4, -2.55))
        ]
        self.polygon(*head, fill=INK)

    def ruler(self, x: float, y: float, length: float) -> None:
        """Lying level, with its upper edge at `y`."""
        self.box(x, y, length, 3.4, METAL)
        for step in range(1, int(length / 2)):
            self.line([(x + 2 * step, y), (x + 2 * step, y + (1.5 if step % 5 == 0 else 0.8))])
