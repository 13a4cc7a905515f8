"""The warnings that concern one Face."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from pnp.core.color import Color, contrast, seen_on
from pnp.core.diagnostics import excerpt, warning
from pnp.core.face import Face, Finding, GlyphRun, Group
from pnp.core.geometry import Point, Rect
from pnp.core.units import POINT
from pnp.preflight.box_map import BoxMap
from pnp.preflight.display_list import DisplayList, PlacedText
from pnp.preflight.hidden import hidden_in_pieces, hidden_text
from pnp.preflight.markup import raw_markup
from pnp.preflight.resolution import blurred_pictures

MIN_SIZE = 6.0  # points
MIN_CONTRAST = 3.0
SAFE_TOLERANCE = 0.1
OVERLAP_TOLERANCE = 0.2
OVER_THE_CUT = "runs over the cut"
# In ems, within a run's first letter. One point alone may fall on a thin line of an icon.
_SPOTS = ((0.23, 0.31), (0.1, 0.12), (0.36, 0.12), (0.1, 0.5), (0.36, 0.5))
Quad = tuple[Point, ...]


def inspect_face(face: Face, safe: float, min_dpi: float) -> Iterator[Finding]:
    display_list = DisplayList(face.ops)
    plainly_safe = face.outline.box(-safe) if face.outline.form == "rect" else None
    boxes = [item.box() for item in display_list.texts]
    hidden: set[int] = set()
    for index, (item, box) in enumerate(zip(display_list.texts, boxes, strict=True)):
        runs = list(_runs(item))
        if not (plainly_safe and plainly_safe.contains(box)):
            yield from _outside_safe_zone(item, face, safe)
        yield from raw_markup(item.text)
        yield from _too_small(item, runs)
        if found := hidden_text(item, box, display_list, face.outline):
            hidden.add(index)
            yield found
        elif face.outline.depth(*box.center) > 0 and not item.state.is_blended:
            yield from _too_faint(item, runs, display_list)
    yield from _overlaps(display_list.texts, boxes, hidden)
    yield from hidden_in_pieces(display_list, face.outline)
    yield from blurred_pictures(face.ops, min_dpi)


def _runs(item: PlacedText) -> Iterator[GlyphRun]:
    """A letter on a curve is taken as standing upright, with its first spot where that truly is."""
    for op in item.text.ops:
        if isinstance(op, GlyphRun):
            yield op
        elif isinstance(op, Group) and isinstance(run := op.ops[0], GlyphRun):
            across, up = (share * run.size * POINT for share in _SPOTS[0])
            x, y = op.matrix.apply(run.x + across, run.y - up)
            yield run._replace(x=x - across, y=y + up)


def _outside_safe_zone(item: PlacedText, face: Face, safe: float) -> Iterator[Finding]:
    depth = min([face.outline.depth(x, y) for quad in item.quads() for x, y in quad])
    if depth < safe - SAFE_TOLERANCE:
        where = f"is {depth:.1f} mm from the cut" if depth > 0 else OVER_THE_CUT
        hint = f"cuts drift, so keep text {safe:g} mm inside the edge"
        found = warning("safe-zone", f"{excerpt(item.text.content)} {where}", hint=hint)
        yield Finding(found, item.text.origin, item.text.content)


def _too_small(item: PlacedText, runs: list[GlyphRun]) -> Iterator[Finding]:
    # The largest run is the body; smaller ones are superscripts and the like.
    size = max((run.size for run in runs), default=math.inf) * item.state.matrix.scale
    if size < MIN_SIZE - 0.02:
        message = f"{excerpt(item.text.content)} prints at {size:.2g} pt, which is hard to read"
        hint = f"use {MIN_SIZE:g} pt or more: raise its size or min-size, or shorten it"
        yield Finding(warning("small-text", message, hint=hint), item.text.origin, item.text.content)


def _too_faint(item: PlacedText, runs: list[GlyphRun], display_list: DisplayList) -> Iterator[Finding]:
    rims = [run.stroke.color for run in runs if run.stroke] + display_list.halos(item.text)
    seen: set[Color] = set()
    for run in runs:
        if run.decoration or run.fill in seen:
            continue
        seen.add(run.fill)
        faint = list(_faint_spots(item, run, rims, display_list))
        if len(faint) > len(_SPOTS) / 2:
            behind, ratio = faint[0]
            message = f"{excerpt(item.text.content)} is hard to read: {run.fill.hex} on {behind.hex}"
            hint = f"raise the contrast from {ratio:.1f} to {MIN_CONTRAST:g}: darken or lighten one"
            colors = f"{run.fill.hex} {behind.hex}"
            yield Finding(warning("low-contrast", message, hint=hint), item.text.origin, colors)


def _faint_spots(
    item: PlacedText, run: GlyphRun, rims: list[Color], display_list: DisplayList
) -> Iterator[tuple[Color, float]]:
    """The colour behind, and the contrast, at each spot where the run is faint, unless the first passes."""
    em = run.size * POINT
    for spot, (across, up) in enumerate(_SPOTS):
        x, y = run.x + em * across, run.y - em * up
        behind = display_list.color_at(*item.state.matrix.apply(x, y), item.layers_below)
        ratio = behind and max([_contrast_on(behind, ink, item.state.opacity) for ink in (run.fill, *rims)])
        if behind and ratio and ratio < MIN_CONTRAST - 0.05:
            yield behind, ratio
        elif not spot:
            return


@lru_cache(maxsize=1024)
def _contrast_on(behind: Color, ink: Color, opacity: float) -> float:
    return contrast(seen_on(behind, ink, opacity), behind)


def _overlaps(texts: list[PlacedText], boxes: list[Rect], hidden: set[int]) -> Iterator[Finding]:
    """Each text that lies on an earlier one. A badge that hides text is one fault, whatever it says."""
    earlier = BoxMap()
    for item, box in zip(texts, boxes, strict=True):
        second = item.text
        for index in earlier.near(box):
            first = texts[index].text
            if index in hidden or "text-overlap" in first.origin.allow:
                continue
            if any(_meet(p, q) for p, q in product(texts[index].quads(), item.quads())):
                message = f"{excerpt(second.content)} overlaps {excerpt(first.content)}"
                hint = "move one of them, or give each a width and height of its own"
                longer = max(first.content, second.content, key=len)
                yield Finding(warning("text-overlap", message, hint=hint), second.origin, longer)
                break
        earlier.add(box)


def _meet(first: Quad, second: Quad) -> bool:
    """Whether two rectangles, at any angle, overlap along all four of their axes."""
    for quad in (first, second):
        for (x0, y0), (x1, y1) in (quad[:2], quad[1:3]):
            length = math.hypot(x1 - x0, y1 - y0) or 1
            a, b = ([(x * (x1 - x0) + y * (y1 - y0)) / length for x, y in each] for each in (first, second))
            if min(max(a), max(b)) - max(min(a), min(b)) < OVERLAP_TOLERANCE:
                return False
    return True
