"""Draws rect, ellipse, polygon, line and path, and the outlines and backgrounds of other elements."""

import math
from functools import lru_cache
from typing import Any

from pnp.core.color import BLACK, Color
from pnp.core.diagnostics import PnpError, error
from pnp.core.face import MAX_BLEED, Op, Shape, Stroke
from pnp.core.geometry import (
    Matrix,
    Outline,
    Path,
    Rect,
    ellipse_path,
    hexagon,
    hull,
    path_bounds,
    polygon_path,
    rect_path,
    transformed,
)
from pnp.layout.bleed import NO_SIDES, filled_beyond, may_touch, pushed, stroked_beyond, touching
from pnp.layout.paints import Fade, paint_for
from pnp.layout.tree import Attributes
from pnp.layout.values import Length

STROKE_WIDTH = 0.25
Values = dict[str, Any]


def stroke_of(values: Values, default: Color | None = None) -> Stroke | None:
    color, width = values.get("stroke", default), values.get("stroke-width", STROKE_WIDTH)
    if color is None or not color.alpha or not width:
        return None
    cap, join = values.get("stroke-linecap", "butt"), values.get("stroke-linejoin", "miter")
    return Stroke(color, width, values.get("stroke-dasharray", ()), cap, join)


def outline_path(
    values: Values, box: Rect, matrix: Matrix | None, outline: Outline, shape: str = "rect"
) -> Path:
    """The element's own outline. With a `matrix`, sides that touch the trim run out into the bleed."""
    shape = values.get("shape", shape)
    if custom := values.get("clip-path"):
        path = _fitted(custom, values, box) if isinstance(custom[0][0], str) else _through(custom, box)
    elif shape == "ellipse":
        fills_token = outline.form == "circle" and all(touching(box, matrix, outline))
        return ellipse_path(box.grown(MAX_BLEED) if fills_token else box)
    elif shape == "rect":
        return rect_path(pushed(box, touching(box, matrix, outline)), values.get("radius", NO_SIDES))
    elif shape == "diamond":
        path = _regular(box, 4, None)
    else:
        path = polygon_path(hexagon(box, shape == "hex-pointy"))
    return filled_beyond(path, matrix, outline)


@lru_cache(maxsize=8192)
def draw_shape(
    tag: str, attributes: Attributes, box: Rect, matrix: Matrix | None, outline: Outline
) -> tuple[Op, ...]:
    """A shape element, or the fill and border of any other."""
    values = attributes.values
    fill = values.get("background" if tag in ("text", "td", "th") else "fill")
    bare = "fill" not in values and "stroke" not in values
    stroke = stroke_of(values, BLACK if bare and tag in SHAPES else None)
    if fill is None and stroke is None:
        return ()
    if tag in ("polygon", "line", "path"):
        path = _own_path(tag, values, box)
        if not path:
            return ()
        if isinstance(fill, Fade):
            box = path_bounds(path)
        filled = stroked = path
        if matrix is not None and may_touch(hull(path, matrix), outline):
            filled = filled_beyond(path, matrix, outline) if fill else path
            stroked = stroked_beyond(path, matrix, outline) if stroke else path
    else:
        shape = "ellipse" if tag == "ellipse" else "rect"
        filled = outline_path(values, box, matrix, outline, shape)
        stroked = outline_path(values, box, None, outline, shape) if stroke else filled
    paint, even_odd = paint_for(fill, box), values.get("fill-rule") == "evenodd"
    if paint and stroke and filled != stroked:
        return Shape(filled, paint, None, even_odd), Shape(stroked, None, stroke)
    return (Shape(filled if paint else stroked, paint, stroke, even_odd),)


SHAPES = frozenset({"rect", "ellipse", "polygon", "line", "path"})


def _own_path(tag: str, values: Values, box: Rect) -> Path:
    if tag == "path":
        return _fitted(values["d"], values, box)
    if tag == "line":
        if not values.keys() & {"x1", "y1", "x2", "y2"}:  # a divider, along the longer side of its box
            x, y = box.center
            ends = [(box.x, y), (box.right, y)] if box.width >= box.height else [(x, box.y), (x, box.bottom)]
            return polygon_path(ends, closed=False)
        x1, y1, x2, y2 = (values.get(name, Length()) for name in ("x1", "y1", "x2", "y2"))
        return _through(((x1, y1), (x2, y2)), box)[:-1]
    if "points" in values:
        return _through(values["points"], box)
    if "sides" not in values:
        hint = 'add points="0,0 10,0 5,8" or sides="6"'
        raise PnpError(error("missing-attribute", '<polygon> needs "points" or "sides"', hint=hint))
    return _regular(box, int(values["sides"]), values.get("inner"))


def _through(points: tuple[tuple[Length, Length], ...], box: Rect) -> Path:
    return polygon_path([(box.x + x.of(box.width), box.y + y.of(box.height)) for x, y in points])


def _fitted(path: Path, values: Values, box: Rect) -> Path:
    across = down = 1.0
    left = top = 0.0
    if "viewBox" in values:
        left, top, width, height = values["viewBox"]
        across, down = box.width / width, box.height / height
    return transformed(path, Matrix(across, 0.0, 0.0, down, box.x - left * across, box.y - top * down))


def _regular(box: Rect, sides: int, inner: float | None) -> Path:
    """A polygon with a corner at the top, or a star whose hollows are `inner` of the way out."""
    radii = [1.0] * sides if inner is None else [1.0, inner] * sides
    x, y = box.center
    turns = ((radius, math.tau * index / len(radii)) for index, radius in enumerate(radii))
    return polygon_path(
        [
            (
                round(x + math.sin(turn) * radius * box.width / 2, 4),
                round(y - math.cos(turn) * radius * box.height / 2, 4),
            )
            for radius, turn in turns
        ]
    )
