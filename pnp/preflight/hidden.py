"""Finds letters that are covered or clipped away. Where any may be, they are drawn and their ink counted."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, floor, sqrt
from typing import TYPE_CHECKING

from pnp.core.color import BLACK
from pnp.core.diagnostics import excerpt, warning
from pnp.core.face import Finding, Group, Op, Picture, Shape, Symbol, Text
from pnp.core.geometry import IDENTITY, Outline, Rect, enclosing, rect_path
from pnp.preflight.covers import covers, together
from pnp.preflight.display_list import DisplayList, GraphicsState, Layer, PlacedText
from pnp.preflight.letters import Letter, letters_of

if TYPE_CHECKING:
    from PIL import Image

HIDING_ALPHA = 0.6  # under this much white, black has less than the contrast that text needs
HIDDEN_SHARE = 0.3  # of a letter's ink
_FULL_SIZE = 0.9  # a smaller <piece> is a picture of a card, which nobody reads
_PIXELS_PER_MM = 8.0
_MOST_PIXELS = 2_000_000
_GRID = 4.0  # millimetres; areas are rounded out to this, so that cards can share a drawing of their frame


def hidden_text(item: PlacedText, box: Rect, display_list: DisplayList, outline: Outline) -> Finding | None:
    """`box` holds the text, on the face."""
    clips = [clip for clip in item.state.clips if not clip.surrounds(box)]
    if not clips and not item.state.masks and not any(display_list.near(box, item.layers_below)):
        return None
    return _judged(item, display_list, outline, in_piece=False)


def hidden_in_pieces(display_list: DisplayList, outline: Outline) -> Iterator[Finding]:
    """The text of pieces shown at full size. What a piece does to its own is reported with that piece."""
    for number, (op, state, _, reach) in enumerate(display_list.layers, 1):
        if not isinstance(op, Symbol) or op.role != "face" or state.matrix.scale < _FULL_SIZE:
            continue
        if any(display_list.near(reach, number)):
            for text, own, _ in DisplayList(op.ops, state).texts:
                item = PlacedText(text._replace(origin=op.origin), own._replace(clips=(), masks=()), number)
                if found := _judged(item, display_list, outline, in_piece=True):
                    yield found


def _judged(item: PlacedText, display_list: DisplayList, outline: Outline, in_piece: bool) -> Finding | None:
    if "hidden-text" in item.text.origin.allow:
        return None
    above: dict[int, Layer] = {}
    at_risk: list[Rect] = []
    for line in item.text.lines:
        box = line.mapped(item.state.matrix)
        found = covers(display_list, box, item.layers_below)
        if in_piece:  # pieces are often shown stacked or fanned
            found = [(layer, alpha) for layer, alpha in found if not layer.state.is_piece]
        is_cut = item.state.masks or not all(clip.surrounds(box) for clip in item.state.clips)
        if is_cut or together(found) >= HIDING_ALPHA:
            at_risk.append(box)
            above |= {id(layer): layer for layer, _ in found}
    if not at_risk or not (area := _area(at_risk, outline)):
        return None
    layers = list(above.values())
    letters = list(letters_of(item.text))
    cover = tuple(layer.state.placing(layer.op) for layer in layers)
    if lost := cover and _lost(letters, item, _solid(cover, area), area):
        return _finding(item.text, letters, lost, f"covered by {_name_of(layers)}")
    if item.state.clips:
        window = GraphicsState(clips=item.state.clips).placing(Shape(rect_path(area), BLACK))
        if lost := _lost(letters, item, _solid((window,), area).point(lambda value: 255 - value), area):
            return _finding(item.text, letters, lost, "clipped away")
    if item.state.masks:
        window = GraphicsState(masks=item.state.masks).placing(Shape(rect_path(area), BLACK))
        faded = _alpha((window,), area).point([255 * (255 - it >= 255 * HIDING_ALPHA) for it in range(256)])
        if lost := _lost(letters, item, faded, area):
            return _finding(item.text, letters, lost, "masked away")
    return None


def _area(boxes: list[Rect], outline: Outline) -> Rect | None:
    """What is off the face is another fault."""
    whole = enclosing(boxes)
    left, top = (max(0.0, floor(start / _GRID) * _GRID) for start in whole[:2])
    right = min(outline.width, ceil(whole.right / _GRID) * _GRID)
    bottom = min(outline.height, ceil(whole.bottom / _GRID) * _GRID)
    return Rect(left, top, right - left, bottom - top) if left < right and top < bottom else None


def _scale(area: Rect) -> float:
    return min(_PIXELS_PER_MM, sqrt(_MOST_PIXELS / (area.width * area.height)))


def _alpha(ops: tuple[Op, ...], area: Rect) -> "Image.Image":
    from pnp.render.png import alpha_image

    return alpha_image(ops, area, _scale(area))


@lru_cache(maxsize=32)
def _solid(ops: tuple[Op, ...], area: Rect) -> "Image.Image":
    """White where `ops` would hide what is under them."""
    return _alpha(ops, area).point([255 * (value >= 255 * HIDING_ALPHA - 1) for value in range(256)])


def _lost(letters: list[Letter], item: PlacedText, mask: "Image.Image", area: Rect) -> list[int]:
    """The numbers of the letters that have too much of their ink where `mask` is white."""
    from PIL import ImageChops, ImageStat

    matrix, scale = item.state.matrix, _scale(area)
    lost, in_doubt = [], {}
    for number, letter in enumerate(letters):
        box = letter.box if matrix is IDENTITY else letter.box.mapped(matrix)
        left, right = (min(max(round((x - area.x) * scale), 0), mask.width) for x in (box.x, box.right))
        top, bottom = (min(max(round((y - area.y) * scale), 0), mask.height) for y in (box.y, box.bottom))
        if letter.has_ink and left < right and top < bottom:
            least, most = mask.crop((left, top, right, bottom)).getextrema()
            if least:
                lost.append(number)
            elif most:
                in_doubt[number] = left, top, right, bottom
    if in_doubt:
        ink = _alpha((Group(tuple(letters[number].ink() for number in in_doubt), matrix),), area)
        under = ImageChops.multiply(ink, mask)
        for number, part in in_doubt.items():
            if ImageStat.Stat(under.crop(part)).sum[0] > HIDDEN_SHARE * ImageStat.Stat(ink.crop(part)).sum[0]:
                lost.append(number)
    return sorted(lost)


def _name_of(layers: list[Layer]) -> str:
    names = {_name(layer) for layer in layers}
    return names.pop() if len(names) == 1 else "what is drawn after it"


def _name(layer: Layer) -> str:
    if isinstance(layer.op, Picture):
        return f'the picture "{layer.op.image.name}"'
    if layer.state.is_piece:
        return "a piece"
    if isinstance(layer.op, Symbol):
        return {"icon": "an icon", "pattern": "a pattern"}.get(layer.op.role, "a picture")
    return "a shape"


def _finding(text: Text, letters: list[Letter], lost: list[int], how: str) -> Finding:
    subject = excerpt(text.content)
    if len(lost) < sum(letter.has_ink for letter in letters):
        end, missing = lost[0], set(lost)
        while end < len(letters) and (end in missing or letters[end].text.isspace()):
            end += 1
        first = "".join(letter.text for letter in letters[lost[0] : end]).strip()
        # Right-to-left letters are drawn in another order than they are read.
        is_quotable = first and first.casefold() in " ".join(text.content.casefold().split())
        subject = f"{excerpt(first)} in {subject}" if is_quotable else f"part of {subject}"
    hint = "move the text, or put it after what covers it in the template"
    if how == "clipped away":
        hint = "move the text, or make the container that clips it larger"
    elif how == "masked away":
        hint = "move the text, or take it out of what has the mask"
    return Finding(warning("hidden-text", f"{subject} is {how}", hint=hint), text.origin, text.content)
