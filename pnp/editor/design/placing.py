"""Works out which attributes change when an element is moved, resized or turned."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.core.geometry import Rect
from pnp.editor.design.inspection import Element
from pnp.editor.source.edits import needs_source
from pnp.editor.source.offsets import number, offset, offset_after
from pnp.layout.measure import KEEP_ASPECT
from pnp.layout.vocabulary import TEXTS

Changes = dict[str, str | None]
STACKS = ("row", "column")
FLOWS = (*STACKS, "grid", "table", "tr")
SMALLEST = 0.2
_POSITIONS = ("x", "y", "right", "bottom", "cx", "cy")
_OWN_POINTS = ("x1", "y1", "x2", "y2", "points", "d")


class Axis(NamedTuple):
    start: str
    end: str
    middle: str
    extent: str
    stack: str  # the container that runs along it


AXES = Axis("x", "right", "cx", "width", "row"), Axis("y", "bottom", "cy", "height", "column")


def reframed(element: Element, edges: Sequence[float]) -> Changes:
    """`edges` say how far its left, top, right and bottom go, in its parent's coordinates."""
    box, area = _box(element), element.parent.area if element.parent else None
    if element.parent is None or area is None:
        raise needs_source(f"this <{element.tag.name}> cannot be moved")
    growth = [max(edges[side + 2] - edges[side], SMALLEST - box[side + 2]) for side in (0, 1)]
    changes: Changes = {}
    if "size" in element.shown and element.tag.name not in TEXTS and element.area is None and any(growth):
        if abs(growth[0] - growth[1]) < 0.011 and not {"width", "height"} & element.shown.keys():
            changes["size"] = _resized(element, "size", box.width, growth[0], area.width)
        else:
            changes = {
                "size": None,
                "width": number(box.width + growth[0]),
                "height": number(box.height + growth[1]),
            }
    for side, axis in enumerate(AXES):
        near, grown, whole = edges[side], growth[side], area[side + 2]
        if not round(near, 3) and not round(grown, 3) and not _follows_aspect(element, side):
            continue
        if element.parent.tag.name not in STACKS:
            changes |= _positioned(element, axis, near, near + grown, whole)
        elif round(grown, 3) and element.parent.tag.name == axis.stack and "grow" in element.shown:
            changes["grow"] = None
        if "size" not in changes and _needs_extent(element, axis, growth, side):
            changes[axis.extent] = _resized(element, axis.extent, box[side + 2], grown, whole)
    return changes


def turned(element: Element, degrees: float) -> Changes:
    now = element.node.values.get("rotate", 0.0) if element.node else 0.0
    if "{" in _source(element, "rotate"):
        return {"rotate": _resized(element, "rotate", now, degrees, 0)}
    angle = (now + degrees + 180) % 360 - 180
    return {"rotate": number(angle) if round(angle, 2) else None}


def fixed_in(element: Element, area: Rect) -> Changes:
    """Keeps it where it is, in a box that has this `area`."""
    box, parent = element.box, element.parent
    old = parent.area if parent and parent.tag.name not in FLOWS else None
    written = (
        [_source(element, name) for name in ("x", "y")]
        if box is None
        else [element.shown.get(name, "%") for name in ("width", "height")]
    )
    is_plain = not any("%" in each for each in written) and not {*_POSITIONS[2:]} & {
        it.name for it in element.tag.attributes
    }
    if old and is_plain and "%" not in element.shown.get("x", "") + element.shown.get("y", ""):
        return {
            name: _moved(element, name, old[side] - area[side], 0)
            for side, name in enumerate("xy")
            if old[side] != area[side]
        }
    if box is None:
        return {}
    gone: Changes = dict.fromkeys((*_POSITIONS[2:], "margin", "grow", "align-self", "span"))
    if element.tag.name not in TEXTS and element.area is None:
        gone["size"] = None
    return gone | placed_in(box, area)


def placed_in(box: Rect, area: Rect) -> dict[str, str]:
    place = box.x - area.x, box.y - area.y, box.width, box.height
    return dict(zip(("x", "y", "width", "height"), map(number, place), strict=True))


def flowing(element: Element) -> Changes:
    """For going into a row, a column or a grid, which places it."""
    changes: Changes = dict.fromkeys(_POSITIONS)
    was_free = element.parent and element.parent.tag.name not in FLOWS and element.tag.name not in TEXTS
    if element.box and was_free and not {"size", "width", "height"} & element.shown.keys():
        changes |= {"width": number(element.box.width), "height": number(element.box.height)}
    return changes


def _box(element: Element) -> Rect:
    if element.box is None:
        raise needs_source("this element is not on this piece")
    return element.box


def _source(element: Element, name: str) -> str:
    return "".join(each.value.of(element.source.file.text) for each in element.tag.named(name)[:1])


def _positioned(element: Element, axis: Axis, near: float, far: float, whole: float) -> Changes:
    moves = {axis.start: near, axis.end: -far, axis.middle: (near + far) / 2}
    given = [name for name in moves if name in element.shown] or [axis.start]
    return {name: _moved(element, name, moves[name], whole) for name in given if round(moves[name], 3)}


def _moved(element: Element, name: str, distance: float, whole: float) -> str:
    found = element.tag.named(name)
    if name in element.shown and not found:
        raise needs_source(f"a macro writes this element's {name}")
    if not found or (element.node and name not in element.shown):
        return number(distance)
    source = element.shown.get(name, "") if len(found) > 1 else _source(element, name)
    moved = offset(source, element.shown.get(name, source), distance, whole, element.pixel)
    return moved or offset_after(source, distance)


def _resized(element: Element, name: str, now: float, distance: float, whole: float) -> str:
    plain = number(now + distance)
    if name not in element.shown or len(element.tag.named(name)) != 1:
        return plain
    return offset(_source(element, name), element.shown[name], distance, whole, element.pixel) or plain


def _follows_aspect(element: Element, side: int) -> bool:
    has_aspect = element.tag.name in KEEP_ASPECT or "sides" in element.shown
    return has_aspect and bool({"size", AXES[1 - side].extent} & element.shown.keys())


def _needs_extent(element: Element, axis: Axis, growth: Sequence[float], side: int) -> bool:
    """Whether its width or height must be written. One that was left out may depend on where it is."""
    shown, tag, grown = element.shown, element.tag.name, round(growth[side], 3)
    is_free = element.parent is not None and element.parent.tag.name not in STACKS
    if axis.extent in shown:
        return bool(grown)
    if is_free and axis.start in shown and axis.end in shown:
        return False
    if _follows_aspect(element, side):
        box = _box(element)
        return abs(growth[0] * box.height - growth[1] * box.width) > 0.02 * max(box[2:])
    if grown or not is_free or axis.end in shown or axis.middle in shown:
        return bool(grown)
    if tag in TEXTS and "background" not in shown:  # its words stay at its start, however much room is left
        return shown.get(("align", "valign")[side], "top") not in ("left", "start", "top")
    points = "".join(shown.get(name, "") for name in _OWN_POINTS)
    return not points or "%" in points or "viewBox" in shown
