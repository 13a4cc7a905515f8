"""Writes the heavy deck: on each card a different 2048 x 3072 painting, under a transparent frame."""

import random
import shutil
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter
from workload import FONT, HERE, write_cards

SIZE = 2048, 3072
PAINTED = 120  # painting is slow, so further files repeat these pixels under another checksum


def write_heavy_workload(folder: Path, count: int, paintings: Path) -> Path:
    """`paintings` is a folder in which the pictures are kept for the next deck."""
    shutil.copytree(HERE / "heavy_deck", folder)
    shutil.copytree(FONT, folder / "peer-fonts")
    shutil.copy(HERE / "deck" / "with_typst.py", folder)
    (folder / "art").mkdir()
    paintings.mkdir(exist_ok=True)

    def place(number: int) -> None:
        if not (painted := paintings / f"{number % PAINTED}.png").exists():
            _painting(random.Random(number), with_alpha=number % 5 == 0).save(painted, compress_level=3)
        png, note = painted.read_bytes(), b"tEXtTitle\0%d" % number
        chunk = (len(note) - 4).to_bytes(4) + note + zlib.crc32(note).to_bytes(4)
        (folder / "art" / f"{number}.png").write_bytes(png[:33] + chunk + png[33:])

    with ThreadPoolExecutor() as pool:
        for numbers in (range(min(count, PAINTED)), range(PAINTED, count)):
            list(pool.map(place, numbers))
    _frame().save(folder / "frame.png")
    write_cards(folder, count, random.Random(1), lambda number: f"art/{number - 1}.png")
    return folder


def _painting(chance: random.Random, with_alpha: bool) -> Image.Image:
    """A wash, brush strokes in colours near the wash's, and grain."""
    half = SIZE[0] // 2, SIZE[1] // 2
    wash = Image.frombytes("RGB", (4, 6), chance.randbytes(72)).resize(half, Image.Resampling.BICUBIC)
    picture = wash.copy()
    pen = ImageDraw.Draw(picture, "RGBA")
    for stroke in range(4000):
        x, y, reach = chance.randrange(half[0]), chance.randrange(half[1]), 160 if stroke < 400 else 45
        color = [min(255, max(0, level + chance.randint(-55, 55))) for level in wash.getpixel((x, y))]
        end = x + chance.randint(-reach, reach), y + chance.randint(-reach, reach)
        pen.line((x, y, *end), (*color, 170), chance.randint(2, reach // 4))
    picture = picture.filter(ImageFilter.BoxBlur(0.7)).resize(SIZE, Image.Resampling.BILINEAR)
    grain = Image.frombytes("RGB", SIZE, chance.randbytes(3 * SIZE[0] * SIZE[1]))
    picture = Image.blend(picture, grain, 0.04)
    if with_alpha:
        vignette = ImageChops.invert(Image.radial_gradient("L")).resize(SIZE, Image.Resampling.BILINEAR)
        picture.putalpha(vignette.point(lambda level: min(255, max(0, level - 50) * 4)))
    return picture


def _frame() -> Image.Image:
    """A border, with see-through panels for the title and the rules."""
    frame = Image.new("RGBA", (1500, 2100), "#2b2118")
    pen = ImageDraw.Draw(frame)
    pen.rounded_rectangle((70, 70, 1430, 2030), 60, (0, 0, 0, 0), "#c9a45c", 12)
    for top, bottom in ((130, 340), (1380, 1985)):
        pen.rounded_rectangle((120, top, 1380, bottom), 40, (250, 244, 228, 235), "#c9a45c", 8)
    return frame


if __name__ == "__main__":
    write_heavy_workload(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
