"""Renews the pictures of boxes, dice and screens in docs/boxes.md."""

import re
import tempfile
from pathlib import Path

from contact_sheet import DOCS, pdf_page, save, side_by_side
from PIL import Image, ImageChops, ImageEnhance

import pnp
from pnp.pipeline.prepare import prepare_cached
from pnp.render.png import face_image

HEADLINERS = ("koi-pond", "dead-runners", "hotdog-cart", "our-town")
SCALE = 5.0  # pixels to a millimetre, before the picture is halved
ACROSS, DOWN, AWAY = (0.94, 0.1), (0.0, 1.0), (0.5, -0.2)  # where a millimetre goes on a box that stands up
GAME = """title = "Night Market"
subtitle = "Haggle until dawn"
description = "Buy cheap, sell dear, and be gone before the lanterns go out."
players = [2, 4]
style = { color = "#14504f", accent = "#f4b860", icon = "asian-lantern" }
[component.cards]
rows = [
  { Name = "Tea", Type = "Goods", Count = 30 },
  { Name = "Thief", Type = "People", Count = 12 },
  { Name = "Rain", Type = "Events", Count = 12 },
]
[component.coins]
kind = "token"
size = "20mm"
copies = 30
[component.small]
kind = "box"
holds = ["cards"]
"""
PLAYERS = 'Name,Icon,Text\nThe Tea House,teapot,"**On your turn,** buy one good. Then set a secret price."\n'


def step(start, way, length):
    return start[0] + way[0] * length * SCALE, start[1] + way[1] * length * SCALE


def paste(picture, face, corner, right, down, light):
    """Draws a face with its top left at `corner`, and its edges running `right` and `down`."""
    image = face_image(face, dpi=SCALE * 25.4).convert("RGB")
    image = ImageEnhance.Brightness(image).enhance(light).convert("RGBA")
    area = right[0] * down[1] - right[1] * down[0]
    a, b, d, e = down[1] / area, -down[0] / area, -right[1] / area, right[0] / area
    back = (a, b, -a * corner[0] - b * corner[1], d, e, -d * corner[0] - e * corner[1])
    picture.alpha_composite(image.transform(picture.size, Image.AFFINE, back, Image.BICUBIC))


def standing(box):
    """The closed box on its end, with its lid towards us."""
    width, height, _ = box.lid.size
    picture = Image.new("RGBA", (round(width * SCALE * 1.5), round(height * SCALE * 1.3)))
    left = (SCALE, 20 * SCALE)
    right, up = step(left, ACROSS, width), (0.0, -1.0)
    for part in ("base", "lid"):
        inset = 1.4 if part == "base" else 0.0
        top, side = step(step(right, ACROSS, -inset), DOWN, inset), step(step(right, DOWN, height), up, inset)
        paste(picture, box.face(f"{part}-top"), top, (-ACROSS[0], -ACROSS[1]), AWAY, 0.93)
        paste(picture, box.face(f"{part}-right"), step(side, ACROSS, -inset), up, AWAY, 0.78)
    paste(picture, box.face("front"), left, ACROSS, DOWN, 1.0)
    return picture.crop(picture.getbbox()).convert("RGBa").reduce(2).convert("RGBA")


def inked(page):
    """The page without its footer and margins."""
    page = page.convert("RGB").crop((0, 0, page.width, round(page.height * 0.96)))
    left, top, right, bottom = ImageChops.invert(page).getbbox()
    return page.crop((max(0, left - 12), max(0, top - 12), right + 12, bottom + 12))


def example(words):
    blocks = re.findall(r"(?s)```toml\n(.*?)```", (DOCS / "boxes.md").read_text(encoding="utf-8"))
    return next(block for block in blocks if words in block)


boxes = (prepare_cached(pnp.load(name)).components["game-box"] for name in HEADLINERS)
save(side_by_side([standing(box) for box in boxes]), "boxes.jpg")
with tempfile.TemporaryDirectory() as scratch:
    dice = example('kind = "die"')
    stickers = dice.replace("weather]", "stickers]\nstickers = true")
    Path(scratch, "game.toml").write_text(GAME + example("trays") + dice + stickers, encoding="utf-8")
    built = pnp.build(scratch, Path(scratch, "built")).folder
    for name, pdf in (("box-sheets.png", "small.pdf"), ("box-inserts.png", "game-box-inserts.pdf")):
        save(side_by_side([pdf_page(built / pdf, number, 120).reduce(2) for number in (0, 1)]), name)
    labels = pdf_page(built / "stickers.pdf", 0, 110)
    rows = [inked(pdf_page(built / "weather.pdf", 0, 110)), labels.crop((0, 0, labels.width, 160))]
    save(side_by_side(rows), "dice.png")
with tempfile.TemporaryDirectory() as scratch:
    Path(scratch, "players.csv").write_text(PLAYERS, encoding="utf-8")
    settings = GAME.split("[component.coins]")[0] + example('kind = "tuckbox"') + example('kind = "screen"')
    Path(scratch, "game.toml").write_text(settings, encoding="utf-8")
    built = pnp.build(scratch, Path(scratch, "built"), layout="fold").folder
    for name, pdf in (("tuckbox.png", "box.pdf"), ("screen.png", "screens.pdf")):
        save(inked(pdf_page(built / pdf, 0, 160)).rotate(-90, expand=True).reduce(2), name)
