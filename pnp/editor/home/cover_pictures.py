"""A game's picture on the home page: three of its pieces, fanned out."""

import hashlib
import io
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL import Image, ImageFilter

from pnp.components.model import Component
from pnp.core.cache import read_cached, write_cached
from pnp.core.face import Face
from pnp.editor.open_game import OpenGame
from pnp.editor.thumbnails import data_address, small_face

BUNDLED_COVERS = Path(__file__).with_name("covers")  # docs/renew/editor_home_covers.py draws them
SIZE = (480, 300)
_LONGEST_SIDE = 232
_FAN = ((-118, 12, 9), (118, 12, -9), (0, -4, 0))  # across, down and degrees; the last lies on top
_CACHE = "game-covers"


def webp_bytes(image: Image.Image, quality: int = 85, effort: int = 1) -> bytes:
    image.save(file := io.BytesIO(), "WEBP", quality=quality, method=effort)
    return file.getvalue()


def cover_faces(components: Iterable[Component]) -> list[Face]:
    """From the two decks with the most designs; the one to lie on top comes first."""
    pieces = [each for each in components if each.designs and not (each.traits.whole or each.traits.paged)]
    pieces.sort(key=lambda each: (-min(round(min(each.outline.box()[2:])), 40), -len(each.designs)))
    decks = pieces[:1] + [each for each in pieces[1:2] if len(each.designs) > 5]  # not a card of reminders
    faces = [each.designs[len(each.designs) // 2].front for each in decks]
    faces += [face for each in pieces[:1] if (face := each.designs[0].back)]
    faces += [each.designs[index].front for each in pieces[:1] for index in (0, -1)]
    return list({face.digest: face for face in faces if face.ops}.values())[: len(_FAN)]


def fanned(faces: Sequence[Face]) -> Image.Image:
    cover = Image.new("RGBA", SIZE)
    for face, (across, down, degrees) in reversed(list(zip(faces, reversed(_FAN), strict=False))):
        piece, layer = small_face(face, _LONGEST_SIDE * 2), Image.new("RGBA", SIZE)
        piece = piece.rotate(degrees, Image.Resampling.BICUBIC, expand=True).reduce(2)
        room = max(0, (SIZE[0] - piece.width) // 2 - 16)
        across = max(-room, min(across, room))
        layer.paste(piece, ((SIZE[0] - piece.width) // 2 + across, (SIZE[1] - piece.height) // 2 + down))
        shadow = Image.new("RGBA", SIZE)
        shadow.putalpha(layer.getchannel("A").filter(ImageFilter.GaussianBlur(4)).point(lambda a: a // 3))
        cover.alpha_composite(shadow, (0, 3))
        cover.alpha_composite(layer)
    return cover


def keep_cover(game: OpenGame | None) -> None:
    """Of the game as it was last drawn, if it has been."""
    prepared = game.session.snapshot.prepared if game else None
    if game and prepared and (faces := cover_faces(prepared.components.values())):
        write_cached(_CACHE, _key(game.file), webp_bytes(fanned(faces)))


def kept_cover(file: Path) -> str | None:
    return data_address("webp", kept) if (kept := read_cached(_CACHE, _key(file))) else None


def bundled_cover(name: str) -> str | None:
    path = BUNDLED_COVERS / f"{name}.webp"
    return data_address("webp", path.read_bytes()) if path.is_file() else None


def _key(file: Path) -> str:
    return hashlib.sha256(os.fsencode(file)).hexdigest()
