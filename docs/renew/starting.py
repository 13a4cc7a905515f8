"""Renews docs/pictures/starting.png from the spreadsheet that docs/starting.md shows."""

import re
import tempfile
from pathlib import Path

from contact_sheet import DOCS, save, side_by_side
from PIL import Image

import pnp

with tempfile.TemporaryDirectory() as scratch:
    sheet = Path(scratch, "dungeon.csv")
    page = (DOCS / "starting.md").read_text(encoding="utf-8")
    sheet.write_text(re.findall(r"```csv\n(.*?)```", page, re.DOTALL)[0], encoding="utf-8")
    files = pnp.export(sheet, "png", Path(scratch, "png"), dpi=90, transparent=True).files
    paths = sorted((path for path in files if path.suffix == ".png"), key=lambda path: "back" in path.name)
    cards = [Image.open(path).convert("RGBA") for path in paths]

save(side_by_side(cards), "starting.png")
