"""Boxes and dice as printed walls in space. x runs right, y down, and z away from the viewer."""

from typing import NamedTuple

from pnp.components.box.net import Tray
from pnp.components.box.panels import TwoPieceBox
from pnp.components.die import Die
from pnp.components.model import Box, Component
from pnp.components.net import Size
from pnp.components.tuckbox.net import PANELS
from pnp.components.tuckbox.panels import standing
from pnp.core.face import Face, Group
from pnp.core.geometry import Outline

Vector = tuple[float, float, float]


class Wall(NamedTuple):
    face: Face
    corners: tuple[Vector, ...]  # clockwise from the face's top left
    hidden: float = 0.0  # how far down from its top edge a lid covers it


class Solid(NamedTuple):
    size: Size  # it is centred on x = 0 and z = 0, and stands on y = 0
    walls: tuple[Wall, ...]  # a later one may cover an earlier


def solid_of(component: Component) -> Solid | None:
    """None for a flat thing."""
    faces = {design.key: design.front for design in component.designs}
    if isinstance(component, TwoPieceBox):
        return _two_piece(component, faces)
    if isinstance(component, Die):
        numbers = {"front": 5, "back": 2, "left": 4, "right": 3, "top": 6}
        edge = component.outline.width
        return _block((edge, edge, edge), {side: faces[f"face-{n}"] for side, n in numbers.items()})
    if isinstance(component, Box) and faces.keys() >= set(PANELS):
        width, height, depth = component.inside
        for side in ("left", "right"):
            upright = Group(faces[side].ops, standing(component.spec, side, faces[side]))
            faces[side] = Face(Outline(depth, height), (upright,))
        return _block((width, height, depth), faces)
    return None


def _block(size: Size, faces: dict[str, Face]) -> Solid:
    x, top, z = size[0] / 2, -size[1], size[2] / 2
    corners = {
        "top": ((-x, top, z), (x, top, z), (x, top, -z), (-x, top, -z)),
        "left": _upright((-x, z), (-x, -z), top, 0),
        "right": _upright((x, -z), (x, z), top, 0),
        "back": _upright((x, z), (-x, z), top, 0),
        "front": _upright((-x, -z), (x, -z), top, 0),
    }
    return Solid(size, tuple(Wall(faces[side], each) for side, each in corners.items()))


def _upright(
    start: tuple[float, float], end: tuple[float, float], top: float, bottom: float
) -> tuple[Vector, ...]:
    """Between two places on the ground."""
    (x1, z1), (x2, z2) = start, end
    return (x1, top, z1), (x2, top, z2), (x2, bottom, z2), (x1, bottom, z1)


def _two_piece(box: TwoPieceBox, faces: dict[str, Face]) -> Solid:
    """It stands on edge, with the lid towards the viewer."""
    width, height, lid_depth = box.lid.size
    depth = max(lid_depth, box.base.size[2] + box.lid.material.floor)
    front, rim = -depth / 2, depth / 2 - box.base.size[2]
    x, y = box.base.size[0] / 2, box.base.size[1] / 2

    def walls(tray: Tray, near: float, left: str, right: str, hidden: float = 0.0) -> list[Wall]:
        x, far = tray.size[0] / 2, near + tray.size[2]
        top, bottom = -(height + tray.size[1]) / 2, -(height - tray.size[1]) / 2
        edges = {"top": (x, top, -x, top), left: (-x, top, -x, bottom), right: (x, bottom, x, top)}
        return [
            Wall(faces[f"{tray.name}-{name}"], ((a, b, near), (c, d, near), (c, d, far), (a, b, far)), hidden)
            for name, (a, b, c, d) in edges.items()
        ]

    # The base's walls are named as they are seen from behind.
    base = walls(box.base, rim, "right", "left", front + lid_depth - rim)
    back = Wall(faces["back"], _upright((x, depth / 2), (-x, depth / 2), -height / 2 - y, y - height / 2))
    lid = Wall(faces["front"], _upright((-width / 2, front), (width / 2, front), -height, 0))
    return Solid((width, height, depth), (*base, *walls(box.lid, front, "left", "right"), back, lid))
