"""Redraws a Face's operations. Each mark's new colour depends on what lay under it, and what now does."""

import math
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pnp.core.color import BLACK, WHITE, Color, contrast, seen_on
from pnp.core.face import (
    Blend,
    Face,
    GlyphRun,
    Group,
    Mask,
    Op,
    Picture,
    Shadow,
    Shape,
    Stroke,
    Symbol,
    Text,
    digest_of_drawing,
)
from pnp.core.geometry import Matrix, Path, Point, rect_path
from pnp.impose.low_ink.colors import deepened, ink_of, is_colorful, plain, tint
from pnp.impose.low_ink.emoji import low_ink_emoji
from pnp.impose.low_ink.pictures import sketched
from pnp.preflight.display_list import DisplayList, GraphicsState
from pnp.preflight.regions import Region, region_of, rings_of

# In millimetres, or square millimetres.
_SMALL_AREA = 12.0  # pips and inline icons stay solid
_THIN = 0.7  # as does line work
_LINE = 0.15
_WIDEST_LINE = 0.38
_BAND = 2.0  # a wider line is an area, such as a road
_BACKGROUND = 0.2  # the share of a face from which a fill goes quite white
_UNDER_PICTURE = Color(0.3, 0.3, 0.3)


class Background(NamedTuple):
    was: Color = WHITE
    now: Color = WHITE


class _Patch(NamedTuple):
    region: Region
    state: GraphicsState
    even_odd: bool
    background: Background


class _Extent(NamedTuple):
    area: float
    thickness: float
    is_code: bool  # a QR code cannot be scanned in outline


@lru_cache(maxsize=4096)
def _extent(path: Path) -> _Extent:
    rings = rings_of(path)
    sides = [side for ring in rings for side in pairwise([*ring, ring[0]])]
    area = abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in sides)) / 2
    length = sum(math.dist(*side) for side in sides) or 1.0
    return _Extent(area, 2 * area / length, len(rings) > 60 and all(len(ring) <= 5 for ring in rings))


def background_of(face: Face) -> Color | None:
    """The colour at the face's edge; under a pattern or in a gradient, that of its first fill."""
    survey = DisplayList(face.ops[:4])
    fills = (plain(op.fill) for op in face.ops[:1] if isinstance(op, Shape) and op.fill)
    return survey.color_at(0.5, face.outline.height / 2, len(survey.layers)) or next(fills, None)


class Redrawer:
    def __init__(self) -> None:
        self.symbols: dict[Hashable, Symbol] = {}

    def face(self, face: Face, framed: bool) -> Face:
        outline = face.outline
        ops = _Canvas(self, outline.width * outline.height, Background()).redraw(face.ops, GraphicsState())
        background = background_of(face)
        if framed and background and ink_of(background) > 0.04:
            inset = min(1.6, outline.width / 20)
            ops += (Shape(outline.path(-inset, rounded=True), None, Stroke(deepened(background, 1.8), 0.6)),)
        return Face(outline, ops, face.findings)


class _Canvas:
    def __init__(self, redrawer: Redrawer, area: float, background: Background) -> None:
        self._redrawer, self._area, self._background = redrawer, area, background
        self._patches: list[_Patch] = []

    def redraw(self, ops: Iterable[Op], state: GraphicsState) -> tuple[Op, ...]:
        return tuple(new for op in ops for new in self._redrawn(op, state))

    def _redrawn(self, op: Op, state: GraphicsState) -> Iterator[Op]:
        if isinstance(op, Group):
            yield from () if isinstance(op.effect, Shadow) else (self._group(op, state),)
        elif isinstance(op, Text):
            yield op._replace(ops=self.redraw(op.ops, state))
        elif isinstance(op, Shape):
            yield from self._shape(op, state) if op.path else ()
        elif isinstance(op, GlyphRun):
            yield from () if op.decoration else (self._run(op, state),)
        elif isinstance(op, Picture):
            yield self._picture(op, state)
        elif op.role == "emoji":
            yield low_ink_emoji(op, float(f"{state.matrix.scale or 1:.2g}"))
        elif op.role != "pattern":
            yield self._symbol(op, state)
        else:
            yield Group((op,), opacity=0.3)

    def _group(self, group: Group, state: GraphicsState) -> Group:
        matrix, patches = group.matrix.then(state.matrix), len(self._patches)
        clips = (*state.clips, region_of(group.clip, matrix)) if group.clip else state.clips
        ops = self.redraw(group.ops, GraphicsState(matrix, clips, state.opacity * group.opacity))
        if isinstance(group.effect, Blend):  # other modes would hide or invert what is now line art
            del self._patches[patches:]
            return group._replace(ops=ops, effect=Blend("multiply"))
        return group._replace(ops=ops, effect=group.effect if isinstance(group.effect, Mask) else None)

    def _under(self, point: Point) -> Background:
        x, y = point
        for region, state, even_odd, background in reversed(self._patches):
            left, top, width, height = region.hull  # most are nowhere near
            is_near = 0 <= x - left <= width and 0 <= y - top <= height
            if is_near and region.holds(x, y, even_odd) and state.shows(x, y):
                return background
        return self._background

    def _mark(self, color: Color, background: Background, ratio: float) -> Color:
        """For lettering and small marks. White on a red banner becomes red, so that the suit still shows."""
        if contrast(color, background.now) >= ratio or (
            background.was == background.now and background.now != WHITE
        ):
            return color
        if is_colorful(color) or color.luminance < background.was.luminance:
            return deepened(color, ratio)._replace(alpha=color.alpha)
        return deepened(background.was if ink_of(background.was) > 0.2 else BLACK, ratio)._replace(
            alpha=color.alpha
        )

    def _run(self, run: GlyphRun, state: GraphicsState) -> GlyphRun:
        em = run.size * 0.3528
        middle = (run.x + sum(word.width for word in run.words) * em / 2000, run.y - em * 0.3)
        background = self._under(state.matrix.apply(*middle))
        if run.stroke and contrast(run.fill, WHITE) < 4.5 and not is_colorful(run.fill):
            background = background._replace(was=run.stroke.color)
        return run._replace(fill=self._mark(run.fill, background, 4.5), stroke=None)

    def _picture(self, picture: Picture, state: GraphicsState) -> Picture:
        region = region_of(rect_path(picture.box), state.matrix)
        if max(region.box[2:]) < 8:
            return picture
        self._patches.append(_Patch(region, state, False, Background(_UNDER_PICTURE)))
        return picture._replace(image=sketched(picture.image))

    def _symbol(self, symbol: Symbol, state: GraphicsState) -> Symbol:
        """Redrawn once for each size and background, so that the PDF still holds it once."""
        background = self._under(state.matrix.apply(*symbol.bounds.center))
        scale = float(f"{state.matrix.scale:.2g}")
        area = (
            symbol.bounds.width * symbol.bounds.height * scale**2 / 2 if symbol.role == "face" else self._area
        )
        key = (symbol.key, scale, background, round(state.opacity, 2), round(area))
        if key not in self._redrawer.symbols:
            inner = GraphicsState(Matrix(scale, 0.0, 0.0, scale, 0.0, 0.0), (), state.opacity)
            ops = _Canvas(self._redrawer, area, background).redraw(symbol.ops, inner)
            bounds = symbol.bounds.grown(_LINE / (scale or 1))
            self._redrawer.symbols[key] = Symbol(digest_of_drawing(bounds, ops), ops, bounds, symbol.role)
        return self._redrawer.symbols[key]

    def _shape(self, shape: Shape, state: GraphicsState) -> Iterator[Shape]:
        scale = state.matrix.scale or 1.0
        region = region_of(shape.path, state.matrix)
        background = self._under(region.hull.center)
        stroke = shape.stroke
        if shape.fill is not None:
            fill, edge = self._area_colors(shape, plain(shape.fill), region, background, state)
            line = Stroke(edge, _LINE / scale, join="round") if edge and not stroke else None
            yield from (shape._replace(fill=fill, stroke=line),) if fill else ()
        if stroke:
            yield from (
                shape._replace(fill=None, stroke=new) for new in self._strokes(stroke, background, scale)
            )

    def _area_colors(
        self, shape: Shape, color: Color, region: Region, background: Background, state: GraphicsState
    ) -> tuple[Color | None, Color | None]:
        """The fill, and the outline that takes over its job."""
        scale, extent = state.matrix.scale, _extent(shape.path)
        was = seen_on(background.was, color, state.opacity)
        is_glaze = color.alpha * state.opacity < 0.6
        stands_out = max(abs(a - b) for a, b in zip(was[:3], background.was[:3], strict=True)) > 0.12
        area = min([extent.area * scale**2, *(clip.box.width * clip.box.height for clip in state.clips)])
        fill: Color | None
        edge = None
        if area < _SMALL_AREA or extent.thickness * scale < _THIN or extent.is_code:
            is_faint = is_glaze or not stands_out
            fill = (
                tint(color)
                if is_faint and background.was != background.now
                else self._small(color, background)
            )
        elif is_glaze:
            fill = None if area > self._area * _BACKGROUND else tint(color)
        else:
            is_background = area > self._area * _BACKGROUND
            fill = WHITE if is_background else tint(color)
            if stands_out and area < self._area * 0.98:
                edge = deepened(was if ink_of(was) > 0.25 else background.was, 2.0)
        now = seen_on(background.now, fill, state.opacity) if fill else background.now
        self._patches.append(_Patch(region, state, shape.even_odd, Background(was, now)))
        return fill, edge

    def _small(self, color: Color, background: Background) -> Color:
        is_light_on_dark = color.luminance > background.was.luminance and background.was != background.now
        if is_light_on_dark and ink_of(background.was) > 0.3:
            return self._mark(color, background, 1.6 if is_colorful(color) else 2.5)
        return color

    def _strokes(self, stroke: Stroke, background: Background, scale: float) -> Iterator[Stroke]:
        color, width = stroke.color, stroke.width * scale
        if width > _BAND:
            if color.alpha > 0.6:
                edge = deepened(color if ink_of(color) > 0.25 else background.was, 2.0)
                yield stroke._replace(color=edge)
            yield stroke._replace(color=tint(color), width=(width - 2 * _LINE) / scale)
        else:
            yield stroke._replace(
                color=self._small(color, background), width=min(width, _WIDEST_LINE) / scale
            )
