"""The edition mark: a small label near the edge of each front, in a place where it hides no text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import inf

from PIL import ImageFilter, ImageStat

from pnp.components.model import Component
from pnp.core.color import BLACK, WHITE
from pnp.core.diagnostics import PnpError, Report, error, plural, warning
from pnp.core.extent import within
from pnp.core.face import Face, Group, Picture, Shape, Stroke, Symbol
from pnp.core.geometry import Outline, Rect, bounds, rect_path, translation
from pnp.core.units import INCH
from pnp.preflight.display_list import DisplayList, Layer
from pnp.render.png import face_image
from pnp.text import Block, Flow, FontBook, TextStyle, plain, set_text

LONGEST = 12  # characters
_STYLE = TextStyle(size=5, weight=700, color=BLACK)
_HEIGHT = 2.1
_PADDING = 0.6
_INSETS = (1.5, 1.0)  # from the cut; the smaller is for a piece with no other room
_PAGE_INSET = 7.0  # a page may fill its paper, whose edge a printer cannot reach
_CLEARANCE = 0.15
# Where to try, as shares of the way from the middle to the right and to the bottom.
_PLACES = (
    *((x, y) for y in (1, -1) for x in (1, -1, 0, 0.5, -0.5, 0.75, -0.75, 0.25, -0.25)),
    *((x, y) for y in (0.75, 0.5, 0, -0.5, -0.75) for x in (1, -1)),
)
_SAMPLED = 12  # faces from which a component's usual place is chosen
_MOST_HIDDEN = 0.06  # of an icon's box
_DETAILED = 150  # segments in a shape that may be a QR code, or letters turned to outlines
_CALM = 6.0  # the mean strength of edges, out of 255, where a picture has no letters
_PIXELS_PER_MM = 5


def set_mark(text: str, fonts: FontBook) -> Block:
    block = set_text(plain(text, _STYLE), fonts, Flow(align="left"), inf)
    if len(text) > LONGEST or not text.isprintable() or not block.lines or block.missing:
        hint = f"use up to {LONGEST} letters, digits and common signs, like v2"
        raise PnpError(error("bad-value", f"the edition mark cannot be {text[:40]!r}", hint=hint))
    return block


def with_mark(component: Component, whole: Component, mark: Block, report: Report) -> Component:
    """`component` is what is printed of `whole`. Backs are left alone, and a box or booklet gets one mark."""
    width = mark.width + 2 * _PADDING
    sample = whole.designs[:: max(1, len(whole.designs) // _SAMPLED)]
    faces = () if component.traits.whole else tuple(design.front for design in sample)
    traits = component.traits
    insets = (_PAGE_INSET, *_INSETS) if traits.paged or (traits.large and not traits.holds) else _INSETS
    designs = list(component.designs)
    unmarked: list[str] = []
    for index, design in enumerate(designs):
        face = design.front
        if box := _place(face, faces or (face,), width, insets):
            designs[index] = replace(design, front=replace(face, ops=(*face.ops, _label(mark, box))))
            if component.traits.whole:
                unmarked = []
                break
        else:
            unmarked.append(design.name)
    if unmarked:
        which = component.spec.title if component.traits.whole else plural(len(unmarked), "design")
        message = f"{component.name}: the edition mark is left off {which}, with no clear place for it"
        message += "" if component.traits.whole else f", such as {unmarked[0]}"
        report.add(
            warning("no-room-for-mark", message, component.spec.settings.place(), "try a shorter mark")
        )
    return replace(component, designs=tuple(designs))


def _label(mark: Block, box: Rect) -> Group:
    """Black on white with a dark edge, so that it reads on any ground."""
    ground = Shape(rect_path(Rect(0, 0, box.width, box.height), [0.7] * 4), WHITE, Stroke(BLACK, 0.1))
    letters = mark.draw(_PADDING, _HEIGHT * 0.74 - mark.lines[0].baseline)
    return Group((ground, letters), translation(box.x, box.y))


@lru_cache(maxsize=4096)
def _place(face: Face, sample: tuple[Face, ...], width: float, insets: tuple[float, ...]) -> Rect | None:
    drawn = DisplayList(face.ops)
    free = (box for box in _ranked(face.outline, sample, width, insets) if not _is_taken(drawn, box))
    if drawn.texts:
        return next(free, None)
    # With no text of its own, as on a finished card, its words may be part of a picture.
    pictures = [layer for layer in drawn.layers if _is_picture(layer)]
    edges = None
    for box in free:
        if not any(layer.reach.touches(box) for layer in pictures):
            return box
        edges = edges or face_image(face, dpi=_PIXELS_PER_MM * INCH).convert("L").filter(
            ImageFilter.FIND_EDGES
        )
        left, top, right, bottom = (round(n * _PIXELS_PER_MM) for n in (box.x, box.y, box.right, box.bottom))
        if ImageStat.Stat(edges.crop((left, top, right, bottom))).mean[0] < _CALM:
            return box
    return None


def _is_picture(layer: Layer) -> bool:
    return isinstance(layer.op, Picture) or (isinstance(layer.op, Symbol) and layer.op.role == "art")


@lru_cache(maxsize=64)
def _ranked(
    outline: Outline, sample: tuple[Face, ...], width: float, insets: tuple[float, ...]
) -> Sequence[Rect]:
    """The places that suit most of a component come first, so that its pieces are marked alike."""
    lists = [DisplayList(face.ops) for face in sample]

    def cost(box: Rect) -> float:
        total = sum(
            1 if _is_taken(drawn, box) else min(0.5, sum(_hidden(layer, box) for layer in drawn.near(box)))
            for drawn in lists
        )
        return round(total / len(lists) * 4)

    return [box for inset in insets for box in sorted(_boxes(outline, width, inset), key=cost)]


def _boxes(outline: Outline, width: float, inset: float) -> Iterator[Rect]:
    """Each is moved towards the middle until it is inside the cut."""
    across = (outline.width - width) / 2 - max(inset, outline.radius)
    down = (outline.height - _HEIGHT) / 2 - inset
    for x, y in _PLACES if min(across, down) >= 0 else ():
        for share in (step / 50 for step in range(50, 20, -1)):
            left, top = (outline.width - width) / 2, (outline.height - _HEIGHT) / 2
            box = Rect(left + x * across * share, top + y * down * share, width, _HEIGHT)
            if all(outline.depth(*corner) > inset - 1e-6 for corner in box.corners):
                yield box
                break


def _is_taken(drawn: DisplayList, box: Rect) -> bool:
    room = box.grown(_CLEARANCE)
    if any(bounds(quad).touches(room) for text in drawn.texts for quad in text.quads()):
        return True
    for layer in drawn.near(room):
        op = layer.op
        if isinstance(op, Shape) and op.fill and len(op.path) > _DETAILED and layer.region.edge_meets(room):
            return True
        if isinstance(op, Symbol) and op.role == "face":
            return True
        if isinstance(op, Symbol) and op.role in ("icon", "emoji") and _hidden(layer, box) > _MOST_HIDDEN:
            return True
    return False


def _hidden(layer: Layer, box: Rect) -> float:
    """The share of a layer's box that `box` covers."""
    across, down = within(box, reach := layer.reach)[2:]
    return across * down / (reach.width * reach.height) if across and down else 0.0
