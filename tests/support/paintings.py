"""Made-up pictures of the kinds that a PDF stores differently."""

import random

from PIL import Image, ImageDraw, ImageFilter, ImageFont


def painting(size=(500, 700), seed=1):
    """Soft colour under grain."""
    chance = random.Random(seed)
    wash = Image.frombytes("RGB", (6, 8), chance.randbytes(144)).resize(size, Image.Resampling.BICUBIC)
    grain = Image.frombytes("L", size, chance.randbytes(size[0] * size[1])).convert("RGB")
    return Image.blend(wash, grain, 0.06)


def cut_out(size=(500, 700), seed=1):
    """An oval of a painting, on clear black."""
    oval = Image.new("L", size)
    ImageDraw.Draw(oval).ellipse((size[0] // 9, size[1] // 9, size[0] * 8 // 9, size[1] * 8 // 9), 255)
    picture = Image.new("RGBA", size)
    picture.paste(painting(size, seed), mask=oval)
    return picture


def flat_art(size=(500, 700)):
    chance, picture = random.Random(1), Image.new("RGB", size, "tan")
    for _ in range(30):
        middle = chance.randrange(size[0]), chance.randrange(size[1])
        ImageDraw.Draw(picture).circle(middle, chance.randint(9, 90), tuple(chance.randbytes(3)))
    return picture


def lettered(size=(500, 700), pixels=28):
    """A painting with one line of small print."""
    picture = Image.blend(painting(size), Image.new("RGB", size), 0.4)
    ImageDraw.Draw(picture).text(
        (40, 503), "Draw until your hand is full.", font=ImageFont.load_default(pixels)
    )
    return picture


def scanned_drawing(size=(500, 700)):
    chance = random.Random(1)
    picture = Image.blend(Image.new("RGB", size, "ivory"), painting(size).convert("L").convert("RGB"), 0.1)
    picture = Image.blend(
        picture, Image.frombytes("L", size, chance.randbytes(size[0] * size[1])).convert("RGB"), 0.05
    )
    for _ in range(25):
        middle = chance.randrange(size[0]), chance.randrange(size[1])
        ImageDraw.Draw(picture).circle(middle, chance.randint(60, 160), outline="#222", width=3)
    return picture.filter(ImageFilter.GaussianBlur(0.4))
