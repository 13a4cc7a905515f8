"""Flattens a Face into what preflight looks at: its text, pictures and other marks, in the order drawn."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import starmap
from typing import NamedTuple

from pnp.core.color import WHITE, Color, seen_on
from pnp.core.face import Blend, Group, Mask, Op, Picture, Shadow, Shape, Symbol, Text
from pnp.core.geometry import IDENTITY, Matrix, Point, Rect, bounds, enclosing, inverse, rect_path
from pnp.preflight.box_map import BoxMap
from pnp.preflight.regions import Region, region_of

_FEW = 50  # layers that are quicker to try one by one
_WIDE_STROKE = 2.5  # wide enough to write on


class GraphicsState(NamedTuple):
    """What the groups round an operation do to it."""

    matrix: Matrix = IDENTITY
    clips: tuple[Region, ...] = ()
    opacity: float = 1.0
    is_piece: bool = False  # in the group that holds a <piece> and its paper
    masks: tuple[Mask, ...] = ()  # in the face's coordinates
    is_blended: bool = False

    def shows(self, x: float, y: float) -> bool:
        return not self.clips or all(clip.holds(x, y) for clip in self.clips)

    def placing(self, op: Op) -> Op:
        """`op` as it is drawn on the face."""
        placed = Group((op,), self.matrix, None, self.opacity)
        for clip in self.clips:
            placed = Group((placed,), clip=clip.path)
        for mask in self.masks:
            placed = Group((placed,), effect=mask)
        return placed


class Layer(NamedTuple):
    """Something that is painted, other than text. It paints nothing outside `reach`."""

    op: Shape | Picture | Symbol
    state: GraphicsState
    region: Region
    reach: Rect

    @property
    def color(self) -> Color | None:
        """Its fill, if that is one plain colour."""
        if not isinstance(self.op, Shape) or not isinstance(fill := self.op.fill, Color):
            return None
        if self.state.masks or self.state.is_blended:
            return None
        return fill if self.state.opacity == 1 else fill._replace(alpha=fill.alpha * self.state.opacity)


class PlacedText(NamedTuple):
    text: Text
    state: GraphicsState
    layers_below: int

    def quads(self) -> list[tuple[Point, ...]]:
        """The corners of each line, on the face."""
        return [tuple(starmap(self.state.matrix.apply, line.corners)) for line in self.text.lines]

    def box(self) -> Rect:
        if self.state.matrix is IDENTITY:
            return enclosing(self.text.lines)
        return bounds(corner for quad in self.quads() for corner in quad)


class DisplayList:
    """A Symbol is one layer. What it holds is listed once for all its uses, by `inside`."""

    def __init__(self, ops: tuple[Op, ...], state: GraphicsState | None = None) -> None:
        """Give a `state` for what is drawn inside something else."""
        self._skips_lines = state is None  # before any text, a thin line is neither cover nor background
        self.texts: list[PlacedText] = []
        self.layers: list[Layer] = []
        self._halos: dict[tuple[Rect, ...], list[Color]] = {}
        self._walk(ops, state or GraphicsState())

    def _walk(self, ops: tuple[Op, ...], state: GraphicsState) -> None:
        matrix = state.matrix
        for op in ops:
            if isinstance(op, Text):
                if op.lines:
                    self._skips_lines = False
                    if isinstance(pills := op.ops[0], Group) and isinstance(pills.ops[0], Shape):
                        self._walk(pills.ops, state)
                    self.texts.append(PlacedText(op, state, len(self.layers)))
            elif isinstance(op, Shape):
                if self._skips_lines and not op.fill and stroke_reach(op, matrix) < _WIDE_STROKE / 2:
                    continue
                region = region_of(op.path, matrix)
                reach = region.hull.grown(stroke_reach(op, matrix)) if op.stroke else region.hull
                self.layers.append(Layer(op, state, region, reach))
            elif isinstance(op, Group):
                inner = matrix if op.matrix == IDENTITY else op.matrix.then(matrix)
                clips = (*state.clips, region_of(op.clip, inner)) if op.clip else state.clips
                if isinstance(op.effect, Shadow):  # it is not text, and hides none
                    self._note_halo(op.effect.ops, op.effect.color)
                elif op.ops and inner.scale:
                    is_piece = isinstance(last := op.ops[-1], Symbol) and last.role == "face"
                    masks, is_blended = state.masks, state.is_blended or isinstance(op.effect, Blend)
                    if isinstance(op.effect, Mask):
                        masks = (*masks, op.effect._replace(ops=(Group(op.effect.ops, inner),)))
                    opacity = state.opacity * op.opacity
                    self._walk(op.ops, GraphicsState(inner, clips, opacity, is_piece, masks, is_blended))
            elif isinstance(op, Picture | Symbol):
                self._skips_lines &= isinstance(op, Picture) or op.role != "face"
                region = region_of(rect_path(op.box if isinstance(op, Picture) else op.bounds), matrix)
                self.layers.append(Layer(op, state, region, region.hull))

    def _note_halo(self, ops: tuple[Op, ...], color: Color) -> None:
        for op in ops:
            if isinstance(op, Text):
                self._halos.setdefault(op.lines, []).append(color)
            elif isinstance(op, Group):
                self._note_halo(op.ops, color)

    def halos(self, text: Text) -> list[Color]:
        """The colours of its glows and soft shadows, which set it off as an outline does."""
        return self._halos.get(text.lines, []) if self._halos else []

    def near(self, box: Rect, start: int = 0, stop: int | None = None) -> Iterator[Layer]:
        """Those of `layers[start:stop]` that may paint in `box`, the top one first."""
        layers = self.layers
        stop = len(layers) if stop is None else stop
        if stop - start < _FEW:
            return (layer for layer in reversed(layers[start:stop]) if layer.reach.touches(box))
        return (layers[number] for number in self._map.near(box) if start <= number < stop)

    @cached_property
    def _map(self) -> BoxMap:
        return BoxMap(layer.reach for layer in self.layers)

    def color_at(self, x: float, y: float, layers: int) -> Color | None:
        """The plain colour that the lowest `layers` give at a point; None if it is not plain there."""
        glazes = []
        for color in self._colors_at(x, y, layers):
            if color is None:
                return None
            glazes.append(color)
            if color.alpha == 1:
                break
        seen = WHITE
        for glaze in reversed(glazes):
            seen = glaze if glaze.alpha == 1 else seen_on(seen, glaze)
        return seen

    def _colors_at(self, x: float, y: float, stop: int | None = None) -> Iterator[Color | None]:
        """From the top down."""
        for layer in self.near(Rect(x, y, 0, 0), stop=stop):
            op, state, region, _ = layer
            if not state.shows(x, y):
                continue
            if isinstance(op, Shape):
                reach = op.stroke.width * state.matrix.scale / 2 if op.stroke else 0.0
                if reach > _WIDE_STROKE / 2 and region.edge_meets(Rect(x, y, 0, 0).grown(reach)):
                    yield None
                elif op.fill and region.holds(x, y, op.even_odd):
                    yield layer.color
            elif isinstance(op, Symbol) and op.role != "pattern":
                for color in inside(op)._colors_at(*inverse(state.matrix).apply(x, y)):
                    is_plain = not (state.masks or state.is_blended)
                    yield color._replace(alpha=color.alpha * state.opacity) if color and is_plain else None
            elif region.holds(x, y) and (isinstance(op, Picture) or state.opacity > 0.3):
                yield None


@lru_cache(maxsize=512)
def inside(symbol: Symbol) -> DisplayList:
    """In the symbol's own coordinates."""
    return DisplayList(symbol.ops, GraphicsState())


def stroke_reach(shape: Shape, matrix: Matrix) -> float:
    """How far from its path a stroke may paint, but for the tips of sharp corners."""
    stretch = max(abs(matrix.a) + abs(matrix.c), abs(matrix.b) + abs(matrix.d))
    return shape.stroke.width * stretch * 0.6 if shape.stroke else 0.0
