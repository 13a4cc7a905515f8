"""Draws a two-piece box's panels, and the labels of its trays and dividers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pnp.components.box.contents import CARD, TAB, Item, all_held, items_of, outermost
from pnp.components.box.net import WALLS, Tray
from pnp.components.box.packing import Packing
from pnp.components.box.size import Material, lid_inside, material_of, size_box
from pnp.components.model import Box, Component, Design
from pnp.components.net import Size, flap_color_of
from pnp.components.pieces import safe_zone
from pnp.components.tuckbox.contents import contents_list, pages_allowed
from pnp.core.diagnostics import Report
from pnp.core.geometry import Outline
from pnp.core.progress import Progress
from pnp.game.model import ComponentSpec

if TYPE_CHECKING:
    from pnp.layout import LayoutEngine


@dataclass(frozen=True, kw_only=True)
class TwoPieceBox(Box):
    lid: Tray
    base: Tray
    lid_inside: Size
    trays: tuple[Tray, ...]
    dividers: tuple[str, ...]  # their designs' keys
    packing: Packing | None  # None if what it holds does not fit


def draw_box(
    spec: ComponentSpec,
    engine: "LayoutEngine",
    drawn: Mapping[str, Component],
    report: Report,
    progress: Progress,
) -> TwoPieceBox:
    flap_color_of(spec)  # so that a check finds a bad one, before any sheet is made
    for held in outermost(spec, engine.game):
        if held.traits.holds:
            engine.piece(held.name, "", "front")  # a tuckbox has no size until it is drawn
    material, items = material_of(spec), items_of(spec, engine.game, drawn)
    inside, packing, fits = size_box(spec, items, report)
    in_lid = lid_inside(spec.settings, inside, material)
    lid = Tray("lid", material.outside(in_lid), material, "front", upside_down=True)
    base = Tray("base", material.outside(inside), material, "back")
    panels = _Panels(spec, engine, lid, base, round(lid.size[2] - material.floor, 3))
    trays = dict(_trays(packing))
    dividers = panels.dividers(items)
    labels = (design for tray, title in trays.items() for design in panels.tray_walls(tray, title))
    return TwoPieceBox(
        spec,
        Outline(*lid.size[:2]),
        (*panels.outside(), *labels, *dividers),
        panels.safe,
        inside,
        1,
        pages_allowed(all_held(spec, engine.game), drawn),
        lid=lid,
        base=base,
        lid_inside=in_lid,
        trays=tuple(trays),
        dividers=tuple(design.key for design in dividers),
        packing=packing if fits else None,
    )


def draw_outside(spec: ComponentSpec, engine: "LayoutEngine", lid: Tray, base: Tray) -> tuple[Design, ...]:
    """The panels of a lid that comes right down, and of its base, at any size, such as a vendor's."""
    return tuple(_Panels(spec, engine, lid, base, covered=0.0).outside())  # seen whole, or not at all


def _trays(packing: Packing) -> Iterator[tuple[Tray, str]]:
    """A stack's tray is open at one end, for a thumb."""
    piles = (each.pile for each in packing.places if each.pile.item.tray)
    for number, pile in enumerate(piles, 1):
        walls = WALLS if pile.item.lies == "heaped" else ("top", "right", "left")
        yield Tray(f"tray-{number}", pile.size, Material(CARD, False), walls=walls), pile.item.title


class _Panels:
    def __init__(
        self, spec: ComponentSpec, engine: "LayoutEngine", lid: Tray, base: Tray, covered: float
    ) -> None:
        self._spec, self._engine, self._halves = spec, engine, (lid, base)
        self.safe = safe_zone(spec)
        # With `number`, `count` and `notch`, a tuckbox's templates serve here too.
        self._box: dict[str, Any] = {"number": 1, "count": 1, "notch": 0.0, "safe": self.safe}
        self._box |= {"width": lid.size[0], "height": lid.size[1], "depth": base.size[2]}
        self._box["covered"] = covered
        self._box["contents"] = contents_list(all_held(spec, engine.game), engine.further_copies)

    def outside(self) -> Iterator[Design]:
        for tray in self._halves:
            yield self._design(tray.floor, tray.floor, tray.floor, tray.size[:2], part=tray.name)
        for tray in self._halves:
            for wall in WALLS:
                yield self._design(f"{tray.name}-{wall}", "side", wall, tray.wall_size(wall), part=tray.name)

    def tray_walls(self, tray: Tray, title: str) -> Iterator[Design]:
        for wall in tray.walls:
            yield self._design(f"{tray.name}-{wall}", "label", wall, tray.wall_size(wall), "tray", title)

    def dividers(self, items: list[Item]) -> list[Design]:
        labels = [(words, (item.width, item.height + TAB)) for item in items for words in item.dividers]
        return [
            self._design(f"divider-{number}", "label", "front", size, "divider", words)
            for number, (words, size) in enumerate(labels, 1)
        ]

    def _design(
        self, key: str, setting: str, panel: str, size: tuple[float, float], part: str, label: str = ""
    ) -> Design:
        spec, (width, height) = self._spec, (round(side, 3) for side in size)
        own = {"panel_width": width, "panel_height": height, "label": label, "tab": TAB}
        template = spec.settings.get(setting) or spec.settings["template"]
        row, extra = spec.table.rows[0], {"panel": panel, "part": part, "box": self._box | own}
        face = self._engine.face(template, Outline(width, height), spec, row, extra)
        return Design(key, key.replace("-", " "), 1, face, row=row)
