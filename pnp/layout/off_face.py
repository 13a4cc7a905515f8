"""Finds elements that lie off the face, and rows of repeated ones that run off it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pnp.core.face import Op, Overrun, Shape, Text
from pnp.core.geometry import IDENTITY, Matrix, Outline, Point, Rect, enclosing, hull
from pnp.layout.scene import Scene
from pnp.layout.tree import Node

_TOLERANCE = 0.2
_LONG_PATH = 24  # segments
_DRAWN_ANYWHERE = frozenset({"path", "polygon", "line"})  # their box says nothing of where they are
_CONTAINERS = frozenset({"box", "row", "column", "grid"})
_hull = lru_cache(maxsize=8192)(hull)


class _Element(NamedTuple):
    node: Node
    extent: Rect  # on the face
    anchor: Point  # what moves evenly from one repeat to the next
    holder: Node  # the outermost container round it that is off the face, or else itself


def overruns(scene: Scene) -> tuple[Overrun, ...]:
    """Call this once the face is painted."""
    root, outline = next(reversed(scene.painted)), scene.outline
    elements: list[_Element] = []
    for child in root.children:
        _gather(child, IDENTITY, scene, elements)
    cut = {_source(element) for element in elements if _is_cut(element, outline)}
    by_source: dict[Hashable, list[_Element]] = defaultdict(list)
    for element in elements if cut else ():
        if (source := _source(element)) in cut:
            by_source[source].append(element)
    found: dict[Hashable, Overrun] = {}
    for alike in by_source.values():
        for cause, overrun in _judged(alike, outline):
            found.setdefault(cause, overrun)
    return tuple(found.values())


def _source(element: _Element) -> Hashable:
    """The same for all that one element of a template drew."""
    node = element.node
    return node.origin, node.tag, *node.values


def _gather(node: Node, outer: Matrix, scene: Scene, elements: list[_Element]) -> None:
    """Adds each element that draws something of its own."""
    box, turn, ops = scene.painted[node]
    if not ops:
        return
    matrix = outer if turn is IDENTITY else turn.then(outer)
    if node.tag == "path" and isinstance(shape := ops[-1], Shape) and len(shape.path) > _LONG_PATH:
        start = matrix.apply(*shape.path[0][1])
        if scene.outline.depth(*start) > 0:  # it is on the face, and measuring it would be slow
            elements.append(_Element(node, Rect(*start, 0, 0), start, node))
            return
    if node.tag not in _CONTAINERS:
        elements.append(_element(node, box, _extent(node, box, ops), matrix))
        return
    first, own = len(elements), _element(node, box, box, matrix)
    if "fill" in node.values or "stroke" in node.values:
        elements.append(own)
    for child in node.children:
        _gather(child, matrix, scene, elements)
    if _is_off(own, scene.outline):
        elements[first:] = [element._replace(holder=node) for element in elements[first:]]


def _element(node: Node, box: Rect, extent: Rect, matrix: Matrix) -> _Element:
    anchor = extent[:2] if node.tag in _DRAWN_ANYWHERE else box[:2]
    if matrix is IDENTITY:
        return _Element(node, extent, anchor, node)
    return _Element(node, extent.mapped(matrix), matrix.apply(*anchor), node)


def _extent(node: Node, box: Rect, ops: tuple[Op, ...]) -> Rect:
    last = ops[-1]
    if isinstance(last, Text) and last.lines and len(ops) == 1:
        lines = last.lines
        return lines[0] if len(lines) == 1 else enclosing(lines)
    if isinstance(last, Shape) and node.tag in _DRAWN_ANYWHERE:
        return _hull(last.path).grown(last.stroke.width / 2) if last.stroke else _hull(last.path)
    return box


def _sides_passed(extent: Rect, outline: Outline, margin: float = _TOLERANCE) -> list[str]:
    x, y, width, height = extent
    past = {"left": -x, "top": -y, "right": x + width - outline.width, "bottom": y + height - outline.height}
    return sorted((side for side in past if past[side] > margin), key=past.__getitem__, reverse=True)


def _is_cut(element: _Element, outline: Outline) -> bool:
    x, y, width, height = element.extent
    if (room := min(x, y, outline.width - x - width, outline.height - y - height)) < -_TOLERANCE:
        return True
    if outline.form == "rect":
        return room <= 0 and _is_off(element, outline)
    # The corners of an icon's box are mostly empty.
    middles = (
        (x, y + height / 2),
        (x + width, y + height / 2),
        (x + width / 2, y),
        (x + width / 2, y + height),
    )
    return min([outline.depth(*point) for point in middles]) < -_TOLERANCE


def _is_off(element: _Element, outline: Outline) -> bool:
    """Whether even the point of it that is nearest the face's centre is outside."""
    x, y, width, height = element.extent
    nearest = min(max(outline.width / 2, x), x + width), min(max(outline.height / 2, y), y + height)
    return outline.depth(*nearest) <= 0


def _judged(alike: list[_Element], outline: Outline) -> Iterator[tuple[Hashable, Overrun]]:
    """Each with its cause: a loop may draw a disc and a number for each pip, and that is one fault."""

    def overrun(node: Node, drawn: list[_Element], lost: list[_Element], is_sure: bool) -> Overrun:
        side = next(iter(_sides_passed(lost[-1].extent, outline)), "")
        return Overrun(node.origin, node.tag, len(drawn), len(lost), side, is_sure)

    if all(_is_off(element, outline) for element in alike):
        yield alike[-1].holder, overrun(alike[-1].holder, alike, alike, True)
        return
    # A background is laid from edge to edge, or along one. Pips start well inside.
    reached = {side for element in alike for side in _sides_passed(element.extent, outline, -_TOLERANCE)}
    for row in _even_rows(alike):
        lost = [element for element in row if _is_cut(element, outline)]
        if lost and len(lost) < len(row):
            starts_inside = lost == row[-len(lost) :] and len(reached) < 2
            found = overrun(row[0].node, row, lost, starts_inside and len(row) > 2)
            yield (found.drawn, found.side, found.is_sure), found
        # Of two, one may be off. Not so with paths: one macro draws all the parts of a cropped scene.
        if len(alike) < 3 and row[0].node.tag not in _DRAWN_ANYWHERE and lost and _is_off(lost[-1], outline):
            yield lost[-1].holder, overrun(lost[-1].holder, lost[-1:], lost[-1:], True)


def _even_rows(elements: list[_Element]) -> Iterator[list[_Element]]:
    """Each series of elements that follow one another at equal steps."""
    row, step = elements[:1], None
    for before, element in pairwise(elements):
        here = (element.anchor[0] - before.anchor[0], element.anchor[1] - before.anchor[1])
        if step is None or abs(here[0] - step[0]) + abs(here[1] - step[1]) < 0.05:
            row, step = [*row, element], here
        elif len(row) == 2:  # any two are evenly spaced, so the second may be where a row begins
            row, step = [before, element], here
        else:
            yield row
            row, step = [element], None
    yield row
