"""A solid seen in perspective, lit, and standing on its shadow. PDF has no perspective, so it is pixels."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from pnp.art.artwork import NO_ORIGIN
from pnp.art.files import drawn_image, png_of
from pnp.core.color import BLACK, Color
from pnp.core.face import Face, Gradient, Group, Op, Origin, Picture, Shadow, Shape, Stroke
from pnp.core.geometry import Point, Rect, bounds, enclosing, polygon_path, rect_path, scaling, translation
from pnp.core.units import INCH
from pnp.exporters.drawing import rasterized
from pnp.exporters.showcase.solids import Solid, Vector, Wall

_DISTANCE = 3.6  # of the camera, in lengths of the solid's longest edge
_LIGHT = (0.42, -0.5, -0.76)  # towards the lamp
_SAMPLES = 2  # each way, for a pixel
_MOST_PIXELS = 3000  # along the longer side
_SPARE = 2  # pixels of bleed round a wall, so that its edge is not mixed with black


class Perspective:
    """An Artwork. With a positive `turn` the left side shows; `tilt` is how far above it the camera is."""

    def __init__(self, solid: Solid, turn: float, tilt: float, dpi: float) -> None:
        self._solid, self._turn, self._dpi = solid, math.radians(turn), dpi
        self._distance = _DISTANCE * max(solid.size)
        self._eye = -solid.size[1] / 2 - self._distance * math.tan(math.radians(tilt))
        self._walls = [wall for wall in solid.walls if _area(self._quad(wall.corners)) > 0]
        self.body = bounds([point for wall in self._walls for point in self._quad(wall.corners)])
        self._shadows = self._ground_shadows()
        reach = [self.body, *(shadow.area for shadow in self._shadows)]
        self.frame = enclosing(reach)
        self.aspect = self.frame.width / self.frame.height

    def draw(self, box: Rect, color: Color = BLACK, origin: Origin = NO_ORIGIN) -> Op:
        across, down = box.width / self.frame.width, box.height / self.frame.height
        scale = min(across * self._dpi / INCH, _MOST_PIXELS / max(self.body[2:]))
        size = max(1, round(self.body.width * scale)), max(1, round(self.body.height * scale))
        walls = [(wall.face.digest, *wall[1:]) for wall in self._walls]
        recipe = ("perspective", walls, self._turn, self._eye, size)
        image = drawn_image(recipe, "box", lambda: png_of(self._pixels(size)))
        matrix = translation(-self.frame.x, -self.frame.y).then(scaling(across, down))
        shadows = [Group((), effect=shadow) for shadow in self._shadows]
        return Group((*shadows, Picture(image, self.body, origin)), matrix.then(translation(box.x, box.y)))

    def _turned(self, point: Vector) -> Vector:
        (x, y, z), sin, cos = point, math.sin(self._turn), math.cos(self._turn)
        return x * cos - z * sin, y, x * sin + z * cos

    def _quad(self, corners: Sequence[Vector]) -> list[Point]:
        """The camera is level, as a product photographer's is, so upright edges stay upright."""
        turned, far = map(self._turned, corners), self._distance
        return [(x * far / (far + z), (y - self._eye) * far / (far + z)) for x, y, z in turned]

    def _ground_shadows(self) -> list[Shadow]:
        """A wide faint one, and darker ones close to where it touches."""
        (width, height, depth), shadows = self._solid.size, []
        unit = math.sqrt(width * height) / 100
        for grow, blur, alpha in ((5, 9, 0.3), (1.6, 3, 0.35), (0.3, 0.9, 0.55)):
            x, z = width / 2 + grow * unit, depth / 2 + 1.6 * grow * unit
            quad = self._quad(((-x, 0, -z), (x, 0, -z), (x, 0, z), (-x, 0, z)))
            area = bounds(quad).grown(1.3 * blur * unit)
            shape = Shape(polygon_path(quad), BLACK)
            shadows.append(Shadow((shape,), BLACK._replace(alpha=alpha), blur * unit, area))
        return shadows

    def _pixels(self, size: tuple[int, int]) -> Image.Image:
        picture, body = Image.new("RGBA", (size[0] * _SAMPLES, size[1] * _SAMPLES)), self.body
        fit = translation(-body.x, -body.y).then(
            scaling(picture.width / body.width, picture.height / body.height)
        )
        for wall in self._walls:
            _paste(picture, self._lit(wall), [fit.apply(*point) for point in self._quad(wall.corners)])
        return picture.reduce(_SAMPLES)

    def _lit(self, wall: Wall) -> Face:
        start, right, _, below = map(self._turned, wall.corners)
        (a, b, c), (d, e, f) = ([q - p for p, q in zip(start, end, strict=True)] for end in (below, right))
        normal = (b * f - c * e, c * d - a * f, a * e - b * d)
        facing = sum(n * way for n, way in zip(normal, _LIGHT, strict=True)) / math.hypot(*normal)
        shade, box = min(0.28, max(0.0, 0.32 * (0.8 - facing))), wall.face.outline.box()
        whole, unit = rect_path(box.grown(5)), max(self._solid.size) / 100
        sheen = ((0.0, Color(1, 1, 1, 0.1)), (0.45, Color(1, 1, 1, 0.0)))
        fall = ((0.45, BLACK._replace(alpha=0.0)), (1.0, BLACK._replace(alpha=0.1)))
        ops = [*wall.face.ops, Shape(whole, BLACK._replace(alpha=shade))]
        ops += [Shape(whole, Gradient("linear", (0, 0, *box[2:]), stops)) for stops in (sheen, fall)]
        if wall.hidden:
            under_lid = ((0.0, BLACK._replace(alpha=0.6)), (1.0, BLACK._replace(alpha=0.0)))
            ops.append(
                Shape(whole, Gradient("linear", (0, wall.hidden, 0, wall.hidden + 2 * unit), under_lid))
            )
        ops.append(Shape(rect_path(box), None, Stroke(Color(1, 1, 1, 0.28), 0.5 * unit)))  # folds catch light
        return Face(wall.face.outline, tuple(ops))


def _area(quad: Sequence[Point]) -> float:
    """Positive when the corners run clockwise, as they do on a wall that faces the viewer."""
    return sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in pairwise((*quad, quad[0]))) / 2


def _paste(picture: Image.Image, face: Face, quad: Sequence[Point]) -> None:
    """`face` with its corners on those of `quad`."""
    if _area(quad) < 1:
        return
    box = bounds(quad)
    left, top = math.floor(box.x), math.floor(box.y)
    size = math.ceil(box.right) - left + 1, math.ceil(box.bottom) - top + 1
    quad = [(x - left, y - top) for x, y in quad]
    width, height = (max(1, round(math.dist(quad[0], quad[end]))) for end in (1, 3))
    fit = scaling(width / face.outline.width, height / face.outline.height).then(translation(_SPARE, _SPARE))
    whole = width + 2 * _SPARE, height + 2 * _SPARE
    canvas = Face(face.outline._replace(width=whole[0], height=whole[1]), (Group(face.ops, fit),))
    a, b, c, d, e, f, g, h = to_unit_square(quad)
    across = (a * width + g * _SPARE, b * width + h * _SPARE, c * width + _SPARE)
    down = (d * height + g * _SPARE, e * height + h * _SPARE, f * height + _SPARE)
    wall = rasterized(canvas, whole).transform(
        size, Image.Transform.PERSPECTIVE, (*across, *down, g, h), Image.Resampling.BILINEAR
    )
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).polygon(quad, 255)
    picture.paste(wall, (left, top), mask)


def to_unit_square(quad: Sequence[Point]) -> tuple[float, ...]:
    """Pillow's eight coefficients, for the projection that takes `quad` to the corners of the unit square."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = quad
    bend_x, bend_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    below = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
    g = (bend_x * (y3 - y2) - (x3 - x2) * bend_y) / below
    h = ((x1 - x2) * bend_y - bend_x * (y1 - y2)) / below
    a, b, d, e = x1 - x0 + g * x1, x3 - x0 + h * x3, y1 - y0 + g * y1, y3 - y0 + h * y3
    # That matrix goes from the square, so the answer is its inverse.
    across = (e - y0 * h, x0 * h - b, b * y0 - x0 * e)
    down = (y0 * g - d, a - x0 * g, x0 * d - a * y0)
    return tuple(each / (a * e - b * d) for each in (*across, *down, d * h - e * g, b * g - a * h))
