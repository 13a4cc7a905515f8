"""The flat shape of a tuckbox, seen from its printed side.

The walls run left, front, right, back. The lid hangs from the front, so that the thumb notch spares the
front's art. The bottom hangs from the back, so that each half of a split net carries only one long flap.
"""

import math
from collections.abc import Iterator, Sequence

from pnp.components.net import Part, Region, Size, flap
from pnp.core.geometry import Matrix, Point, Rect, rotation, translation

PANELS = ("front", "back", "left", "right", "top", "bottom")
WHOLE = (("left", "front", "right", "back"),)
HALVES = (("front", "right"), ("back", "left"))
_ARC_STEPS = 16


def panel_size(panel: str, size: Size) -> tuple[float, float]:
    """A panel's width and height as the box stands."""
    width, height, depth = size
    if panel in ("left", "right"):
        return depth, height
    return (width, height) if panel in ("front", "back") else (width, depth)


def panel_matrix(region: Region) -> Matrix:
    """From an upright panel to its place in the net."""
    box = region.box
    move = translation(box.x, box.y)
    return move.then(rotation(180, box.center)) if region.name == "bottom" else move


def notch_box(size: Size) -> Rect:
    """The bounds, on the back panel, of the half ellipse that is cut away for a thumb."""
    width, height, _ = size
    across = min(16.0, width / 3)
    return Rect((width - across) / 2, 0.0, across, min(across * 0.4, height / 8))


def make_net(size: Size, strips: Sequence[Sequence[str]] = WHOLE, notch: bool = True) -> tuple[Part, ...]:
    """One part for each strip of walls."""
    return tuple(Part(tuple(_strip(walls, size, notch))) for walls in strips)


def _strip(walls: Sequence[str], size: Size, notch: bool) -> Iterator[Region]:
    width, height, _ = size
    x, previous = 0.0, None
    for wall in walls:
        box = Rect(x, 0.0, *panel_size(wall, size))
        points = _notched(box, notch_box(size)) if wall == "back" and notch else box.corners
        yield Region(wall, "panel", points, previous, ((x, 0.0), (x, height)) if previous else None)
        yield from _ends(wall, box, size)
        x, previous = box.right, wall
    # A glue flap is named after the wall that covers it.
    under = WHOLE[0][(WHOLE[0].index(walls[-1]) + 1) % 4]
    reach = min(10.0, panel_size(under, size)[0] - 0.8, width / 3)
    taper = min(3.0, reach / 2, height / 4)
    shape = [(taper, reach), (height - taper, reach)]
    yield flap(f"glue-{under}", "glue", walls[-1], ((x, 0.0), (x, height)), shape)


def _ends(wall: str, box: Rect, size: Size) -> Iterator[Region]:
    """What hangs from the top and bottom of a wall."""
    width, height, depth = size
    top_left, top_right, bottom_right, bottom_left = box.corners
    upper, lower = (top_left, top_right), (bottom_right, bottom_left)
    if wall in ("left", "right"):
        reach = min(max(depth * 0.6, 10.0), 16.0, width / 2 - 0.5)
        step = min(0.8, depth / 10, reach / 4)
        taper = min(3.0, depth / 4)
        shape = [(step, step), (taper, reach), (depth - taper, reach), (depth - step, step)]
        yield flap(f"dust-{wall}-top", "dust", wall, upper, shape)
        yield flap(f"dust-{wall}-bottom", "dust", wall, lower, shape)
        return
    name, hinge = ("top", upper) if wall == "front" else ("bottom", lower)
    lid = flap(name, "panel", wall, hinge, [(0.0, depth), (width, depth)])
    yield lid
    yield flap(f"tuck-{name}", "tuck", name, (lid.points[1], lid.points[2]), _tuck(width, height))


def _tuck(width: float, height: float) -> list[Point]:
    """A tongue with round corners, a little narrower than the box so that it slides in."""
    reach, inset = min(14.0, height / 3), 0.5
    radius = min(reach * 0.7, width / 4)
    angles = [math.pi / 2 * step / _ARC_STEPS for step in range(_ARC_STEPS + 1)]
    corner = [(inset + radius * (1 - math.cos(a)), reach - radius * (1 - math.sin(a))) for a in angles]
    half = [(inset, inset), *corner]
    return half + [(width - along, out) for along, out in reversed(half)]


def _notched(box: Rect, notch: Rect) -> tuple[Point, ...]:
    middle, steps = box.center[0], 2 * _ARC_STEPS
    angles = [math.pi * step / steps for step in range(steps + 1)]
    curve = ((middle - notch.width / 2 * math.cos(a), notch.height * math.sin(a)) for a in angles)
    first, *rest = box.corners
    return (first, *curve, *rest)
