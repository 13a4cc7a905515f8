"""A six-sided die: its faces, and the flat shape that folds into it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pnp.components.model import Component, Design
from pnp.components.net import Part, Region, flap
from pnp.components.pieces import front_of, safe_zone
from pnp.components.slots import missed_slots
from pnp.core.diagnostics import PnpError, Report, error, plural
from pnp.core.geometry import Outline, Rect
from pnp.core.progress import Progress
from pnp.data import Row
from pnp.game.model import ComponentSpec

if TYPE_CHECKING:
    from pnp.layout import LayoutEngine

FACES = 6
_BLANK_DIE, _FOLDED_DIE = 16.0, 18.0
# A cross: each face's column and row, and the face that it hangs from. Opposite faces add up to seven.
_CROSS = {1: (1, 1, 0), 2: (0, 1, 1), 5: (2, 1, 1), 6: (3, 1, 5), 3: (1, 0, 1), 4: (1, 2, 1)}
# The edges that carry a tab, clockwise from the top. Face 6 has none, and is closed last.
_TABS = {2: (3,), 3: (0, 1, 3), 4: (1, 2, 3)}


@dataclass(frozen=True)
class Die(Component):
    @property
    def copies(self) -> int:
        return self.designs[0].copies


def draw_die(
    spec: ComponentSpec,
    engine: "LayoutEngine",
    drawn: Mapping[str, Component],
    report: Report,
    progress: Progress,
) -> Die:
    side = _sticker(spec) if spec.settings["stickers"] else edge_of(spec)
    outline = Outline(side, side, radius=side / 10 if spec.settings["stickers"] else 0.0)
    template, designs = front_of(spec), []
    report.extend(missed_slots(spec, template, engine.game))
    for number, row in enumerate(_rows(spec), 1):
        face = engine.face(template, outline, spec, row, {"side": "front", "die": {"face": number}})
        designs.append(Design(f"face-{number}", f"face {number}", spec.settings["dice"], face, row=row))
    return Die(spec, outline, tuple(designs), safe_zone(spec))


def edge_of(spec: ComponentSpec) -> float:
    if "size" not in spec.settings:
        return _BLANK_DIE if spec.settings["stickers"] else _FOLDED_DIE
    return _between(spec, "size", 10.0, 100.0)


def _sticker(spec: ComponentSpec) -> float:
    edge = edge_of(spec)
    return (
        _between(spec, "sticker_size", 6.0, edge) if "sticker_size" in spec.settings else round(edge * 0.8, 1)
    )


def _between(spec: ComponentSpec, key: str, least: float, most: float) -> float:
    if not least <= (length := spec.settings.length(key)) <= most:
        hint = f"it must be from {least:g} to {most:g} mm"
        raise PnpError(error("bad-size", f"{key} cannot be {length:g} mm", spec.settings.place(key), hint))
    return length


def _rows(spec: ComponentSpec) -> list[Row]:
    """With no data it is an ordinary die."""
    if not spec.table.columns and spec.copies == 1:
        return [spec.table.rows[0]] * FACES
    if spec.copies != FACES:
        message = f"{spec.name}: a die has six faces, and its rows make {plural(spec.copies, 'face')}"
        hint = "give six rows, or counts that add up to six; for two dice alike, add dice = 2"
        raise PnpError(error("die-faces", message, spec.settings.place(), hint))
    return [row for row in spec.table.rows for _ in range(row.copies)]


def make_net(edge: float) -> Part:
    """The faces are named as their designs' keys are."""
    faces, tabs = {}, []
    reach = min(edge * 0.35, 10.0)
    for number, (column, row, parent) in _CROSS.items():
        corners = Rect(column * edge, row * edge, edge, edge).corners
        edges = [(corners[index], corners[(index + 1) % 4]) for index in range(4)]
        region = Region(f"face-{number}", "panel", corners)
        if parent:
            across, down = _CROSS[parent][0] - column, _CROSS[parent][1] - row
            hinge = edges[[(0, -1), (1, 0), (0, 1), (-1, 0)].index((across, down))]
            region = region._replace(parent=f"face-{parent}", hinge=hinge)
        faces[number] = region
        shape = [(reach * 1.1, reach), (edge - reach * 1.1, reach)]
        tabs += [
            flap(f"tab-{number}-{at}", "glue", region.name, edges[at], shape) for at in _TABS.get(number, ())
        ]
    return Part((*faces.values(), *tabs))
