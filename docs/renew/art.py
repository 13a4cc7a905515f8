"""Draws the pictures in docs/art.md from that page's own examples."""

import re
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

import pnp
from pnp.pipeline.prepare import prepare
from pnp.render.png import face_image

DOCS = Path(__file__).resolve().parents[1]
SAMPLES = [DOCS.parent / "tests" / area / "samples" for area in ("art", "layout")]
EXAMPLE = re.compile(r"pictures/(art-[a-z-]+\.png)\)\s+```xml\n(.*?)```", re.DOTALL)
SETTINGS = 'emoji = "color"\n[component.card]\nsize = "100x40mm"\nfront = "own.xml.j2"'


def picture_of(code: str, dpi: float = 170) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder)
        for samples in SAMPLES:
            shutil.copytree(samples, game, dirs_exist_ok=True)
        (game / "game.toml").write_text(SETTINGS, encoding="utf-8")
        layout = f'<face><column x="5" y="5" width="90">{code}</column></face>'
        (game / "own.xml.j2").write_text(layout, encoding="utf-8")
        face = prepare(pnp.load(game)).components["card"].designs[0].front
        if face.findings:
            raise SystemExit(str(face.findings[0].diagnostic))
        image = face_image(face, dpi=dpi)
    return ImageOps.expand(image.crop(ImageChops.invert(image).getbbox()), 12, "white")


def main() -> None:
    for name, code in EXAMPLE.findall((DOCS / "art.md").read_text(encoding="utf-8")):
        small = picture_of(code).quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)
        small.save(DOCS / "pictures" / name, optimize=True)


if __name__ == "__main__":
    main()
