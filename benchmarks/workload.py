"""Writes the deck that every tool is timed on: N distinct poker cards, with twelve pictures."""

import csv
import random
import shutil
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

HERE = Path(__file__).resolve().parent
FONT = HERE.parent / "fonts" / "Source-Sans-3"
COLORS = ["#9b2d24", "#1f5f8b", "#2d6a3e", "#6b3f8f", "#8a5a12", "#37474f"]
WORDS = """
draw discard gain lose reveal search shuffle return choose destroy exhaust ready move attack defend heal a
an the your each every another target one two three card cards deck hand pile creature relic spell token
coin damage health energy turn round player opponent ally enemy then and or if when unless until from to
into with for may must cannot instead first last next top bottom face up down nearest strongest weakest
hidden ancient
"""
NAMES = ["Ember", "Frost", "Storm", "Shadow", "Iron", "Moss", "Tide", "Dusk", "Thorn", "Gilded"]
NOUNS = ["Warden", "Drake", "Scout", "Golem", "Oracle", "Hound", "Relic", "Sprite", "Knight", "Totem"]


def write_workload(folder: Path, count: int) -> Path:
    shutil.copytree(HERE / "deck", folder)
    shutil.copytree(FONT, folder / "peer-fonts")
    chance = random.Random(1)
    (folder / "art").mkdir()
    for number in range(12):
        _picture(chance).save(folder / "art" / f"{number}.jpg", quality=85)
    write_cards(folder, count, chance, lambda number: f"art/{number % 12}.jpg")
    return folder


def write_cards(folder: Path, count: int, chance: random.Random, art_of: Callable[[int], str]) -> None:
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["name", "cost", "color", "art", "rules", "footer"])
        for number in range(1, count + 1):
            rules = " ".join(chance.choices(WORDS.split(), k=chance.randint(25, 45))).capitalize() + "."
            name = f"{chance.choice(NAMES)} {chance.choice(NOUNS)} {number}"
            art = art_of(number)
            rows.writerow(
                [name, chance.randint(0, 9), chance.choice(COLORS), art, rules, f"Card {number} of {count}"]
            )


def edit_one_cell(folder: Path, edition: int) -> None:
    """Renames the second card."""
    lines = (folder / "cards.csv").read_bytes().split(b"\n")
    lines[2] = b"Edition %d," % edition + lines[2].partition(b",")[2]
    (folder / "cards.csv").write_bytes(b"\n".join(lines))


def _picture(chance: random.Random) -> Image.Image:
    """Soft shapes under grain, which compresses about as a painting does."""
    picture = Image.new("RGB", (750, 500), tuple(chance.randbytes(3)))
    pen = ImageDraw.Draw(picture)
    for _ in range(60):
        pen.circle(
            (chance.randrange(750), chance.randrange(500)), chance.randint(9, 90), tuple(chance.randbytes(3))
        )
    grain = Image.frombytes("L", picture.size, chance.randbytes(750 * 500)).convert("RGB")
    return Image.blend(picture.filter(ImageFilter.GaussianBlur(3)), grain, 0.06)
