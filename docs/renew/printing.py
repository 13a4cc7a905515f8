"""Renews the picture of tokens on their sheets. That of start-here.pdf is renewed by pages.py."""

import tempfile
from pathlib import Path

from contact_sheet import pdf_page, save, side_by_side

import pnp

GAME = """title = "Tokens"
[component.tokens]
kind = "token"
size = "30mm"
rows = [
  { icon = "campfire", color = "#b4532a", count = 9 },
  { icon = "pine-tree", color = "#2e6b45", count = 9 },
  { icon = "drop", color = "#27638f", count = 9 },
  { icon = "two-coins", color = "#97731a", count = 24 },
]
"""
HEX = 'shape = "hex"\norientation = "pointy"\n'

with tempfile.TemporaryDirectory() as scratch:
    sheets = []
    for shape in (HEX, HEX + 'packing = "honeycomb"', 'shape = "circle"'):
        Path(scratch, "game.toml").write_text(GAME + shape, encoding="utf-8")
        built = pnp.build(scratch, Path(scratch, "built")).folder
        sheets.append(pdf_page(built / "tokens.pdf", 0, 120).reduce(3))
    save(side_by_side(sheets), "printing-tokens.png")
