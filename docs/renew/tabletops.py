"""Renews the picture of a virtual table. It is drawn from the exported file, so it needs no site."""

import sys
import tempfile
from pathlib import Path

from contact_sheet import DOCS, save
from PIL import Image, ImageDraw, ImageFont

import pnp
from pnp.core.folders import load_spec

sys.path.insert(0, str(DOCS.parent / "tests"))

from support.table_readers import HEIGHT, WIDTH, read_vtt

COLORS = load_spec("vendors/virtualtabletop")["colors"]


def corners(x, y, width, height):
    return x, y, x + width, y + height


def lay(picture, image, x, y, width, height):
    image = image.convert("RGBA").resize((round(width), round(height)), Image.Resampling.LANCZOS)
    picture.paste(image, (round(x), round(y)), image)


with tempfile.TemporaryDirectory() as scratch:
    table = read_vtt(pnp.export("hotdog-cart", "virtualtabletop", Path(scratch, "table")).folder)

picture = Image.new("RGB", (WIDTH, HEIGHT), COLORS["cloth"])
draw = ImageDraw.Draw(picture, "RGBA")
for box in (table.hand, *table.holders.values()):
    draw.rounded_rectangle(corners(*box), 6, COLORS["holder"], COLORS["line"])
for widget in table.widgets.values():
    if "text" in widget:
        left, top, right, bottom = box = corners(*(widget[key] for key in ("x", "y", "width", "height")))
        if widget.get("type") == "button":
            draw.rounded_rectangle(box, 5, COLORS["button"], COLORS["line"])
        middle = (left + right) / 2, (top + bottom) / 2
        draw.text(middle, widget["text"], COLORS["words"], ImageFont.load_default(14), "mm")
    elif widget.get("type") == "card" and "x" in widget and "parent" not in widget:
        deck = table.widgets[widget["deck"]]
        if "value" in deck["faceTemplates"][0]["objects"][0]:  # the rulebook, whose faces are its pages
            size = deck["cardDefaults"]
            lay(picture, table.books[0][0], widget["x"], widget["y"], size["width"], size["height"])
for top_piece, *_ in table.stacks:
    lay(picture, top_piece.front if top_piece.is_face_up else top_piece.back, *top_piece.box)
save(picture.resize((1120, 700), Image.Resampling.LANCZOS), "tabletop.jpg")
