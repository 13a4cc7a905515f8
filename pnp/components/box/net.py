"""The flat shape of a lid, a base or a tray, seen from its printed side.

A wall hangs from each edge of the floor, and is named after that edge. Its inner wall folds right over it,
and traps the corner tabs of the top and bottom walls. A wrap for board is the same, with a short inner wall.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from pnp.components.box.size import Material
from pnp.components.net import Edge, Part, Region, Size, flap
from pnp.core.geometry import Matrix, Rect, rotation, translation

WALLS = ("top", "right", "bottom", "left")
_TURN_IN = 15.0
_FLAP, _TAB = 10.0, 15.0


class Tray(NamedTuple):
    """Any open box: the lid, the base, or a tray for a deck."""

    name: str  # its panels' keys begin with this
    size: Size  # outside, which is where it folds
    material: Material
    floor: str = ""  # the key of the panel on its floor, if it has one
    walls: tuple[str, ...] = WALLS
    upside_down: bool = False

    def wall_size(self, wall: str) -> tuple[float, float]:
        return self.size[wall in ("left", "right")], self.size[2]


def make_net(tray: Tray, joined: Collection[str] = WALLS) -> tuple[Part, ...]:
    """The floor with its `joined` walls. Each other wall is a part, with a flap to glue inside the floor."""
    floor = Region("floor", "panel", Rect(0.0, 0.0, *tray.size[:2]).corners)
    main, others = [floor], []
    for wall in tray.walls:
        outer, *flaps = _wall(tray, wall)
        if wall in joined:
            main += [outer, *flaps]
            continue
        (start, end), length = _edge(tray, wall), tray.wall_size(wall)[0]
        reach = min(_FLAP, min(tray.size[:2]) / 4)
        mitred = [(reach + 1, reach), (length - reach - 1, reach)]
        glue = flap(f"glue-{wall}", "glue", wall, (end, start), mitred)
        others.append(Part((outer._replace(parent=None, hinge=None), *flaps, glue)))
    return Part(tuple(main)), *others


def wall_matrix(tray: Tray, wall: str) -> Matrix:
    """From a wall as it is read to its place in the net. A lid's hangs down, and a base's stands up."""
    length, depth = tray.wall_size(wall)
    upright = rotation(180 if tray.upside_down else 0, (length / 2, depth / 2)).then(translation(0, -depth))
    return upright.then(rotation(90 * WALLS.index(wall))).then(translation(*_edge(tray, wall)[0]))


def _edge(tray: Tray, wall: str) -> Edge:
    corners, index = Rect(0.0, 0.0, *tray.size[:2]).corners, WALLS.index(wall)
    return corners[index], corners[(index + 1) % 4]


def _wall(tray: Tray, wall: str) -> Iterator[Region]:
    (length, depth), material = tray.wall_size(wall), tray.material
    outer = flap(wall, "panel", "floor", _edge(tray, wall), [(0.0, depth), (length, depth)])
    yield outer
    start, near, far, end = outer.points
    # The inner wall is short of the floor, and of the walls beside it, by their thickness.
    reach, inset = depth - material.floor, material.wall
    if material.wrapped:
        reach = min(reach, _TURN_IN) + material.thickness
    shape = [(inset, inset), (inset, reach), (length - inset, reach), (length - inset, inset)]
    yield flap(f"inner-{wall}", "inner", wall, (near, far), shape)
    if wall in ("top", "bottom"):
        reach, taper = min(_TAB, tray.size[1] / 3), min(2.5, depth / 5)
        for step, hinge in ((-1, (start, near)), (1, (far, end))):
            beside = WALLS[(WALLS.index(wall) + step) % 4]
            yield flap(f"tab-{wall}-{beside}", "glue", wall, hinge, [(taper, reach), (depth - taper, reach)])
