"""Renews the picture of the files that a printing service gets."""

import tempfile
from pathlib import Path

from contact_sheet import save, side_by_side
from PIL import Image

import pnp

SHOWN = ("visitors/red-crane[face,1]", "visitors[back]", "box")

with tempfile.TemporaryDirectory() as scratch:
    folder = pnp.export("koi-pond", "thegamecrafter", Path(scratch, "order"), variant="game-crafter").folder
    images = [Image.open(folder / f"{name}.png").convert("RGB") for name in SHOWN]
    for image in images:
        image.thumbnail((image.width, 340), Image.Resampling.LANCZOS)
    save(side_by_side(images), "vendors.jpg")
