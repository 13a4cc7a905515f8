"""The flat shape of anything that is cut out and folded: regions of card, joined by hinges."""

import math
from itertools import pairwise
from typing import Literal, NamedTuple

from pnp.core.color import Color, parse_color
from pnp.core.diagnostics import placed_at
from pnp.core.geometry import Point, Rect, bounds
from pnp.game.model import ComponentSpec

Size = tuple[float, float, float]  # width, height, depth
Edge = tuple[Point, Point]
RegionKind = Literal["panel", "tuck", "dust", "glue", "inner"]  # an inner wall folds right over


class Region(NamedTuple):
    """A flat area between folds. It hangs from the region named `parent` along `hinge`."""

    name: str
    kind: RegionKind
    points: tuple[Point, ...]
    parent: str | None = None
    hinge: Edge | None = None

    @property
    def box(self) -> Rect:
        return bounds(self.points)


class Part(NamedTuple):
    """One piece of card to cut out. Parents come before the regions that hang from them."""

    regions: tuple[Region, ...]

    @property
    def box(self) -> Rect:
        return bounds(point for region in self.regions for point in region.points)

    def cuts(self, region: Region) -> list[list[Point]]:
        """The stretches of a region's edge that are not folds."""
        folds = {_key(other.hinge) for other in self.regions if other.hinge}
        runs: list[list[Point]] = []
        for start, end in pairwise((*region.points, region.points[0])):
            if _key((start, end)) in folds:
                continue
            if not runs or runs[-1][-1] != start:
                runs.append([start])
            runs[-1].append(end)
        return runs


def _key(edge: Edge) -> frozenset[Point]:
    return frozenset((round(x, 5), round(y, 5)) for x, y in edge)


def flap(name: str, kind: RegionKind, parent: str, hinge: Edge, shape: list[Point]) -> Region:
    """`hinge` runs clockwise round the parent; `shape` is in distances along it and out from it."""
    (x0, y0), (x1, y1) = hinge
    length = math.dist(*hinge)
    dx, dy = (x1 - x0) / length, (y1 - y0) / length
    points = ((x0 + along * dx + out * dy, y0 + along * dy - out * dx) for along, out in shape)
    return Region(name, kind, (hinge[0], *points, hinge[1]), parent, hinge)


def flap_color_of(box: ComponentSpec) -> Color | None:
    with placed_at(box.settings.place("flap_color")):
        return parse_color(box.settings["flap_color"]) if "flap_color" in box.settings else None
