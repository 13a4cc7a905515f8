"""Thumbnails of a look, drawn with a component's own first rows. Nothing is written."""

from dataclasses import replace

from pnp.art.files import png_of
from pnp.core.files import GameFiles
from pnp.core.folders import TEMPLATES
from pnp.editor.thumbnails import data_address, small_face
from pnp.game.bare.columns import Placement
from pnp.game.looks import take_look
from pnp.game.model import ComponentSpec, Game
from pnp.layout import LayoutEngine

LONGEST_SIDE = 360  # pixels


def look_samples(
    look: str, game: Game, spec: ComponentSpec, kind: str, roles: Placement | None = None, count: int = 2
) -> list[str]:
    """Data addresses of the first `count` fronts. `kind` is as for `take_look`; `spec` needs an outline."""
    outline = spec.outline
    assert outline is not None
    files = GameFiles(game.files.folder, game.files.untrusted, game.files.encoding)
    taken = take_look(look, kind, (outline.width, outline.height), spec.table, roles, files=files)
    front = taken.settings.get("front") or taken.settings["cover"]
    held = f"looks/{look}/{front}"
    files.held[TEMPLATES / held] = taken.files[f"templates/{front}"].decode()
    style = taken.style | taken.settings.get("style", {})
    spec = replace(spec, settings=spec.settings.with_values(style=style))
    engine = LayoutEngine(replace(game, files=files, components={**game.components, spec.name: spec}))
    extra = {"side": "front", "booklet": {"title": game.title}}
    rows = [row for row in spec.table.rows if row.copies][:count]
    faces = engine.faces(held, outline, spec, rows, extra)
    return [data_address("png", png_of(small_face(face, LONGEST_SIDE), 1)) for face in faces]
