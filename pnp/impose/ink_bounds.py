"""Where a face has ink that matters, for pages that reach past the printer's margin."""

from collections.abc import Iterable, Iterator

from pnp.core.color import Color
from pnp.core.face import Face, GlyphRun, Group, Op, Paint, Picture, Shape, Symbol, Text
from pnp.core.geometry import IDENTITY, Matrix, Rect, enclosing, path_bounds
from pnp.core.units import POINT

_EDGE = 0.05


def content_bounds(face: Face) -> Rect | None:
    """Round all but backgrounds: whatever runs off the trim was drawn to be cut through."""
    inner = face.outline.box(-_EDGE)
    boxes = [box for box, is_text in _inked(face.ops, IDENTITY, None) if is_text or inner.contains(box)]
    return enclosing(boxes) if boxes else None


def overhang(outer: Rect, inner: Rect) -> float:
    return max(outer.x - inner.x, outer.y - inner.y, inner.right - outer.right, inner.bottom - outer.bottom)


def _inked(ops: Iterable[Op], matrix: Matrix, clip: Rect | None) -> Iterator[tuple[Rect, bool]]:
    for op in ops:
        if isinstance(op, Group):
            inner = op.matrix.then(matrix)
            own = _shared(path_bounds(op.clip).mapped(inner), clip) if op.clip else clip
            if own or not op.clip:
                yield from _inked(op.ops, inner, own)
            continue
        for box in _boxes(op):
            if seen := _shared(box.mapped(matrix), clip):
                yield seen, isinstance(op, Text | GlyphRun)


def _boxes(op: Shape | GlyphRun | Text | Picture | Symbol) -> Iterable[Rect]:
    if isinstance(op, Text):
        return op.lines
    if isinstance(op, Picture):
        return [op.box]
    if isinstance(op, Symbol):
        return [op.bounds]
    if isinstance(op, GlyphRun):
        em = op.size * POINT
        return [Rect(op.x, op.y - 0.8 * em, sum(word.width for word in op.words) * em / 1000, em)]
    if op.path and op.stroke and _shows(op.stroke.color):
        return [path_bounds(op.path).grown(op.stroke.width / 2)]
    return [path_bounds(op.path)] if op.path and _shows(op.fill) else []


def _shows(paint: Paint | None) -> bool:
    return paint.alpha > 0 and min(paint[:3]) < 1 if isinstance(paint, Color) else paint is not None


def _shared(box: Rect, clip: Rect | None) -> Rect | None:
    if clip is None:
        return box
    left, top = max(box.x, clip.x), max(box.y, clip.y)
    right, bottom = min(box.right, clip.right), min(box.bottom, clip.bottom)
    return Rect(left, top, right - left, bottom - top) if right >= left and bottom >= top else None
