"""Draws and measures the faces of a one-deck game. An unexpected warning or error fails the test."""

import os
import subprocess
import sys

import pypdf
from PIL import Image

import pnp
from pnp.core.color import parse_color
from pnp.pipeline.prepare import prepare
from pnp.preflight.display_list import DisplayList
from pnp.render.png import face_image
from support.common import faults
from support.export_games import component, write_game

ONE_CARD = "name\nAnt\n"
PIXELS_PER_MM = 4


def deck_game(tmp_path, front, cards=ONE_CARD, *, back="", top="", more="", size="60x80mm", **templates):
    """`top` goes before the deck in game.toml and `more` after it. `front` may leave out its <face>."""
    front = front if "<face" in front or "extends" in front else f"<face>{front}</face>"
    more = more if more.startswith("allow") else f"allow = []\n{more}"
    deck = component(size=size, back="back" if back else "", more=more)
    return write_game(tmp_path, top + "\n", deck, cards=cards, front=front, back=back, **templates)


def faces(folder, **options):
    prepared = prepare(pnp.load(folder, **options))
    assert not faults(prepared.report), "\n".join(map(str, prepared.report))
    return [design.front for design in prepared.components["cards"].designs]


def drawn(tmp_path, *game, **settings):
    return faces(deck_game(tmp_path, *game, **settings))[0]


def only_fault(folder, **options):
    found = faults(pnp.check(folder, **options).diagnostics)
    assert len(found) == 1, "\n".join(map(str, found)) or "nothing was found"
    assert found[0].hint
    return found[0]


def where(found):
    """Like "cards.csv:B2" or "front.xml.j2:3"."""
    place = found.place
    return f"{place.file.rpartition('/')[2]}:{place.cell or place.line or place.rows}"


def boxes(face, color="red"):
    """The x, y, width and height of each area of one colour, bleed included."""
    layers = (layer for layer in DisplayList(face.ops).layers if layer.color == parse_color(color))
    return [tuple(round(number, 2) for number in layer.region.box) for layer in layers]


def lettering(face):
    """Each text, with the bounds of its ink."""
    return {item.text.content: item.box() for item in DisplayList(face.ops).texts}


def printed(face, bleed=3):
    """A function that gives the face's colour at a point, as its PDF is drawn."""
    image = face_image(face, dpi=PIXELS_PER_MM * 25.4, bleed=bleed)
    left = (image.width - face.outline.width * PIXELS_PER_MM) / 2
    top = (image.height - face.outline.height * PIXELS_PER_MM) / 2
    return lambda x, y: image.getpixel((int(left + x * PIXELS_PER_MM), int(top + y * PIXELS_PER_MM)))


def save_stripes(path, *colors, size=(600, 600)):
    """A picture of equal upright stripes."""
    image = Image.new("RGB", size)
    for index, color in enumerate(colors):
        image.paste(color, (size[0] * index // len(colors), 0, *size))
    image.save(path)


def pages(path):
    """The text of each page of a PDF."""
    return [page.extract_text() for page in pypdf.PdfReader(path, strict=True).pages]


def contents(folder):
    """Every file under a folder, hidden ones too."""
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def run_pnp(*arguments, cwd=None, before="", **environment):
    """The command in a process of its own. `before` is Python to run first."""
    script = f"{before}\nfrom pnp.cli import main\nmain()"
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, timeout=120)
