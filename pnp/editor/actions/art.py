"""The pictures, icons and fonts that the page offers, and those that are dropped on it."""

import os
import re
import tempfile
from html import escape
from pathlib import Path

from pnp.art.files import is_svg, read_bytes
from pnp.art.library import search_icons
from pnp.art.pixels import measure, open_image
from pnp.art.svg import svg_artwork
from pnp.art.svg_layers import layer_names
from pnp.art.svg_xml import Parser
from pnp.core import emoji_pack
from pnp.core.diagnostics import PnpError, error
from pnp.core.files import PICTURE_ENDINGS, GameFiles
from pnp.editor.actions import Action, Json
from pnp.editor.design.pictures import sample
from pnp.editor.editor import Editor
from pnp.editor.folder import own_files
from pnp.text import FontBook
from pnp.text.catalog import read_entries

MAX_LISTED = 2000
MAX_THUMBNAILS = 60
MAX_LAYERED = 12  # drawings that are read for their layers, at each search
_NUMBER = re.compile(r"[-+]?[0-9]{1,4}|#|X")
_FONT_STARTS = {b"\0\1\0\0": ".ttf", b"true": ".ttf", b"OTTO": ".otf", b"ttcf": ".ttc"}
_ENDINGS = {"JPEG": (".jpg", ".jpeg"), "MPO": (".jpg", ".jpeg"), "TIFF": (".tif", ".tiff")}
_UNSAFE = str.maketrans(dict.fromkeys('<>:"|?*#' + "".join(map(chr, range(32))), "-"))
_RESERVED = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}
_USUAL_ICONS = """broadsword shield hearts two-coins crystal-ball fire water-drop lightning-helix oak-leaf
crown castle skull-crossed-bones scroll-unfurled round-potion rolling-dices card-draw hourglass footprint
cog cut-diamond meeple key sun moon"""
_SAMPLES = {
    "picture": ('<image src="{}" fit="contain" bleed="false"/>', 30, 30),
    "icon": ('<icon name="{}"/>', 14, 14),
    "font": ('<text font="{0}" size="15" min-size="6" valign="middle" max-lines="1">{0}</text>', 70, 8),
}


def search(editor: Editor, given: Json) -> Json:
    """The names of one `kind` that hold every word of `words`: the game's own first."""
    words, root = given["words"].casefold().split(), editor.game.folder.root
    if given["kind"] == "font":
        fonts = FontBook(GameFiles(root))
        names = [*fonts.families(), *(fonts.families(system=True) if words else ())]
    elif given["kind"] == "icon":
        names = [name.rpartition(".")[0] for name in own_files(root / "icons", PICTURE_ENDINGS, MAX_LISTED)]
    else:
        names = [it for it in own_files(root, PICTURE_ENDINGS, MAX_LISTED) if not it.startswith("icons/")]
    names = [name for name in names if all(word in name.casefold() for word in words)]
    typed = given["words"].strip()
    if given["kind"] == "icon":
        names += [f"badge:{typed}"] if _NUMBER.fullmatch(typed) else []
        names += search_icons(given["words"]) if words else _USUAL_ICONS.split()
    elif given["kind"] == "picture":
        drawings = [name for name in names if name.lower().endswith(".svg")][:MAX_LAYERED]
        names += [f"{name}#{layer}" for name in drawings for layer in _layers(root, name)]
    names += [typed] if given["kind"] != "font" and emoji_pack.codes_of(typed) else []
    return {"names": list(dict.fromkeys(names))}


def _layers(root: Path, name: str) -> list[str]:
    """None unless there is a choice."""
    try:
        parser = Parser(read_bytes(GameFiles(root, untrusted=True).require(name), name), name)
        layers = layer_names(parser.parse(), parser.labels)
    except PnpError:  # the picture reports its own faults
        return []
    return layers[:MAX_THUMBNAILS] if len(layers) > 1 else []


def thumbnails(editor: Editor, given: Json) -> Json:
    (xml, width, height), engine = _SAMPLES[given["kind"]], editor.game.prepared.engine
    with editor.game.turn:
        names = given["names"][:MAX_THUMBNAILS]
        return {"pictures": [sample(xml.format(escape(name)), width, height, engine) for name in names]}


def add(editor: Editor, given: Json) -> Json:
    """Copies a dropped file into the game. What it is, and so its ending, is told from its content."""
    game, data = editor.game, given["data"]
    stem, typed = os.path.splitext(given["name"].replace("\\", "/").rpartition("/")[2])
    stem = (
        stem.translate(_UNSAFE).strip(". ").encode(errors="replace")[:150].decode(errors="ignore")
        or "untitled"
    )
    stem = f"_{stem}" if stem.partition(".")[0].strip().lower() in _RESERVED else stem
    if ending := _FONT_STARTS.get(data[:4]):
        folder = "fonts"
        result: Json = {"kind": "font", "family": _family(data, given["name"])}
    else:
        is_icon = given.get("kind") == "icon"
        folder = "icons" if is_icon else "art"
        endings, aspect = _picture(data, given["name"], game.folder.root / folder / "dropped.svg")
        ending = typed if typed.lower() in endings else endings[0]
        result = {"kind": "icon" if is_icon else "picture", "aspect": aspect}
    with game.changing(f"adding {stem}{ending}", {}) as change:
        name = change.add(f"{folder}/{stem}{ending}", data)
    return result | {"name": name.removeprefix("icons/").removesuffix(ending) if folder == "icons" else name}


def _family(data: bytes, name: str) -> str:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (path := Path(folder, "font")).write_bytes(data)
        if entries := read_entries(path):
            return entries[0].family
    hint = "use a .ttf or .otf file; colour fonts cannot be printed"
    raise PnpError(error("bad-font", f'"{name}" is not a font that pnp can print', hint=hint))


def _picture(data: bytes, name: str, path: Path) -> tuple[tuple[str, ...], float]:
    if is_svg(data):
        return (".svg",), svg_artwork(
            data, path, name, GameFiles(path.parent.parent, untrusted=True), "art"
        ).aspect
    width, height = measure(data, name)
    with open_image(data, name) as image:
        return _ENDINGS.get(str(image.format), (f".{image.format}".lower(),)), width / height


ACTIONS: dict[str, Action] = {"search": search, "thumbnails": thumbnails, "add": add}
