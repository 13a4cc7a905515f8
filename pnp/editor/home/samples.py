"""Small pictures of a source's cards and pages, as they would be in the new game."""

from collections.abc import Sequence
from dataclasses import replace

from pnp.components.pieces import front_of, name_of
from pnp.core.pdf_pages import open_pdf
from pnp.data import Row
from pnp.editor.actions import Json
from pnp.editor.home.cover_pictures import webp_bytes
from pnp.editor.home.state import Source
from pnp.editor.thumbnails import data_address, small_face
from pnp.game.bare_options import BareOptions
from pnp.game.loader import load_game
from pnp.game.model import ComponentSpec, Game
from pnp.layout import LayoutEngine

CARD_PIXELS, PAGE_PIXELS = 480, 560  # along the longer side
MOST_AT_ONCE = 12


def sample_cards(
    source: Source, options: BareOptions, sheet: str | None, title: str, count: int
) -> list[Json]:
    """Cards from all through one sheet: the one named, if it is printed, or else the longest."""
    game = replace(_game(source, options), title=title)
    specs = game.components.values()
    spec = max(specs, key=lambda spec: (spec.table.place.sheet == sheet, len(spec.table.rows)))
    rows = [row for row in spec.table.rows if row.copies]
    picked = sorted({len(rows) * index // count for index in range(count)}) if rows else []
    return _drawn(game, spec, [rows[index] for index in picked], CARD_PIXELS)


def finished_cards(source: Source, options: BareOptions, deck: int, numbers: Sequence[int]) -> list[Json]:
    game = _game(source, options)
    spec = list(game.components.values())[deck]
    return _drawn(
        game, spec, [spec.table.rows[number] for number in numbers[:MOST_AT_ONCE]], CARD_PIXELS // 2
    )


def pdf_page(source: Source, number: int) -> str:
    with open_pdf(source.path, source.name) as pdf:
        page = pdf.page(number)
        return data_address("webp", webp_bytes(page.render(page.box, PAGE_PIXELS / max(page.box[2:]))))


def _game(source: Source, options: BareOptions) -> Game:
    if not source.loaded or source.loaded[0] != options:
        source.loaded = options, load_game(source.path, untrusted=source.untrusted, bare=options)
    return source.loaded[1]


def _drawn(game: Game, spec: ComponentSpec, rows: Sequence[Row], pixels: int) -> list[Json]:
    assert spec.outline is not None
    engine, pictures = LayoutEngine(game, {}), dict[str, str]()
    cards: list[Json] = [{"name": name_of(row, spec), "back": None} for row in rows]
    for side, template in (("front", front_of(spec)), ("back", spec.settings.get("back"))):
        faces = engine.faces(template, spec.outline, spec, rows, {"side": side}) if template else []
        for card, face in zip(cards, faces, strict=False):
            if face.digest not in pictures:
                pictures[face.digest] = data_address("webp", webp_bytes(small_face(face, pixels)))
            card[side] = pictures[face.digest]
    return cards
