"""Renews the picture of what the first example in docs/game-toml.md makes."""

import re
import tempfile
from pathlib import Path

from contact_sheet import DOCS, save, side_by_side

import pnp
from pnp.pipeline.prepare import prepare_cached
from pnp.render.png import face_image

CARDS = """Name,Count,Cost,Type,Icon,Text
Green Tea,20,1,Goods,teapot-leaves,Sell this for **2** coins.
Lantern,10,3,Goods,asian-lantern,Draw a card at the start of each turn.
"""

example = re.findall(r"(?s)```toml\n(.*?)```", (DOCS / "game-toml.md").read_text(encoding="utf-8"))[0]
with tempfile.TemporaryDirectory() as scratch:
    Path(scratch, "game.toml").write_text(example, encoding="utf-8")
    Path(scratch, "cards.csv").write_text(CARDS, encoding="utf-8")
    made = prepare_cached(pnp.load(scratch)).components
    cards = made["cards"].designs
    faces = [*(card.front for card in cards), cards[0].back, made["box"].designs[0].front]
    save(side_by_side([face_image(face, dpi=90, transparent=True) for face in faces]), "game-toml.png")
