"""Renews docs/pictures/starting.png from the spreadsheet that docs/starting.md shows."""

import re
import tempfile
from pathlib import Path

from PIL import Image

import pnp

DOCS = Path(__file__).resolve().parent.parent
GAP = 12

with tempfile.TemporaryDirectory() as scratch:
    sheet = Path(scratch, "dungeon.csv")
    page = (DOCS / "starting.md").read_text(encoding="utf-8")
    sheet.write_text(re.findall(r"```csv\n(.*?)```", page, re.DOTALL)[0], encoding="utf-8")
    files = pnp.export(sheet, "png", Path(scratch, "png"), dpi=90, transparent=True).files
    paths = sorted((path for path in files if path.suffix == ".png"), key=lambda path: "back" in path.name)
    cards = [Image.open(path).convert("RGBA") for path in paths]

step = cards[0].width + GAP
picture = Image.new("RGB", (step * len(cards) + GAP, cards[0].height + 2 * GAP), "#d9dce1")
for index, card in enumerate(cards):
    picture.paste(card, (GAP + index * step, GAP), card)
picture.quantize(255, Image.Quantize.MAXCOVERAGE).save(DOCS / "pictures" / "starting.png", optimize=True)
