"""Lays out the showcase's templates. With an engine of its own, it adds nothing to the game."""

from dataclasses import replace
from typing import Any

from pnp.art import ArtLibrary, Artwork
from pnp.art.artwork import Drawing
from pnp.components.model import Component, Design
from pnp.core.diagnostics import PnpError, error, suggest
from pnp.core.extent import extent_of_all, within
from pnp.core.face import Face, Group
from pnp.core.geometry import Outline, Rect, translation
from pnp.exporters.model import Request
from pnp.exporters.showcase.choosing import by_importance, hand_of, main_box
from pnp.exporters.showcase.perspective import Perspective
from pnp.exporters.showcase.solids import solid_of
from pnp.exporters.showcase.spread import spread_of
from pnp.layout import LayoutEngine
from pnp.layout.jinja.lookup import loosened
from pnp.preflight.untranslated import untranslated_text

_TURN, _TILT = 30.0, 15.0
_MOST_TILT = 60
_MARGIN = 2.54  # millimetres of clear ground round a picture in its file


class _Art(ArtLibrary):
    """The game's pictures, and those made for the showcase."""

    made: dict[str, Artwork]

    def image(self, name: str) -> Artwork:
        return self.made.get(name) or super().image(name)


class Layouts:
    def __init__(self, request: Request) -> None:
        game, components = request.game, request.components
        self._request, self._components = request, components
        self._solids = {name: solid for name, each in components.items() if (solid := solid_of(each))}
        self._art = _Art(game.files)
        self._art.made, self._art.credits = {}, request.engine.art.credits
        helpers = {**request.engine.helpers, "perspective": self._perspective, "spread": self._spread}
        self._engine = LayoutEngine(game, helpers)
        self._engine.art, self._engine.piece = self._art, self._piece
        lead = by_importance(components)[0].spec
        self._spec = replace(lead, settings=lead.settings.with_values(style={}))
        box = main_box({name: components[name] for name in self._solids})
        self.box = box.name if box else ""
        self._aspects: dict[str, float] = {}
        facts = {"time": "", "ages": "", "contact": "", "website": "", "features": []}
        self._view: dict[str, Any] = {
            **facts,
            **game.settings["showcase"],
            "hand": [piece.view() for piece in hand_of(game, components)],
            "box": self.box,
            "contents": _contents(list(components.values())),
        }

    def page(self, name: str, size: tuple[float, float]) -> Face:
        """Its faults go to the report. The first error stops the work, as later pages may show this one."""
        so_far = {"credits": self._request.credits(), "aspects": self._aspects}
        extra = {"showcase": loosened(self._view | so_far)}
        face = self._engine.face(f"showcase/{name}.xml.j2", Outline(*size), self._spec, None, extra)
        for found, origin, _ in face.findings:
            if found.severity == "error" or found.code not in origin.allow:
                self._request.report.add(found.at(origin.place))
        if self._request.game.lang:
            page = Component(self._spec, face.outline, (Design(name, name, 1, face),), 0.0)
            self._request.report.extend(untranslated_text({name: page}, self._request.game))
        self._request.report.stop_on_errors()
        return face

    def cut_out(self, name: str, size: tuple[float, float]) -> Face:
        """Cropped to what it draws. Later templates can show it as "showcase:NAME"."""
        face = self.page(name, size)
        box = within(extent_of_all(face.ops), face.outline.box())
        box = box if min(box[2:]) >= 1 else face.outline.box()
        ops = (Group(face.ops, translation(-box.x, -box.y)),)
        self._art.made[f"showcase:{name}"] = Drawing(box.width, box.height, lambda _: ops, "art")
        self._aspects[name] = box.width / box.height
        framed = within(box.grown(_MARGIN), face.outline.box())
        return Face(Outline(*framed[2:]), (Group(face.ops, translation(-framed.x, -framed.y)),))

    def _piece(self, component: str, name: str, side: str) -> Face:
        if component not in self._components:
            hint = suggest(component, self._components)
            raise PnpError(error("unknown-piece", f'there is no component "{component}"', hint=hint))
        owner = self._components[component]
        # Names may repeat, so the pieces that templates are given go by their keys.
        keyed = tuple(design for design in owner.designs if design.key == name)
        return replace(owner, designs=keyed).face("", side) if keyed else owner.face(name, side)

    def _seen(self, component: str, turn: float, tilt: float) -> tuple[str, Perspective]:
        name = f"showcase:{component}:{turn:g}:{tilt:g}"
        view = Perspective(self._solids[component], turn, tilt, self._request.options.dpi)
        self._art.made[name] = view
        return name, view

    def _perspective(self, component: object, turn: float = _TURN, tilt: float = _TILT) -> str:
        if str(component) not in self._solids:
            hint = suggest(str(component), self._solids)
            raise PnpError(error("unknown-piece", f'there is no box or die "{component}"', hint=hint))
        if not (0 <= float(tilt) <= _MOST_TILT and abs(float(turn)) <= 360):
            hint = f"turn is from -360 to 360 degrees, and tilt from 0 to {_MOST_TILT}"
            raise PnpError(error("bad-value", f"a box cannot have turn={turn}, tilt={tilt}", hint=hint))
        return self._seen(str(component), float(turn), float(tilt))[0]

    def _spread(self, x: float, y: float, width: float, height: float) -> Any:
        if not min(width, height) > 0:
            raise PnpError(error("bad-value", "the spread has no room", hint="give it a width and a height"))
        solids = {
            name: self._seen(name, _TURN, 2 * _TILT if self._components[name].traits.in_play else _TILT)
            for name in self._solids
        }
        return loosened(spread_of(self._components, solids, Rect(x, y, width, height)))


def _contents(components: list[Component]) -> list[dict[str, Any]]:
    """For each sort of thing, with playing pieces first: how many there are, and of which components."""
    sorts: dict[str, list[Component]] = {}
    for each in sorted(components, key=lambda each: (each.traits.holds, each.traits.paged)):
        sorts.setdefault(each.traits.noun, []).append(each)
    contents = []
    for noun, members in sorts.items():
        copies = sum(each.copies for each in members)
        parts = [{"name": each.name, "title": each.spec.title, "copies": each.copies} for each in members]
        words = noun if copies == 1 else members[0].traits.plural or f"{noun}s"
        contents.append({"noun": words, "copies": copies, "parts": parts})
    return contents
