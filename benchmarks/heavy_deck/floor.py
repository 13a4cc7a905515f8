"""The least that any tool must do: decode, shrink and encode each picture, here on two threads."""

import io
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image

SIZE = 825, 1238  # 300 dpi over a poker card and its bleed


def converted(path: Path) -> bytes:
    file = io.BytesIO()
    with Image.open(path) as source:
        pixels = source.resize(SIZE, Image.Resampling.LANCZOS)
    pixels.convert("RGB").save(file, "JPEG", quality=90, subsampling=0)
    if pixels.mode == "RGBA":
        pixels.getchannel("A").save(file, "PNG", compress_level=3)
    return file.getvalue()


with ThreadPoolExecutor(2) as pool, open("floor.bin", "wb") as out:
    out.writelines(pool.map(converted, sorted(Path("art").glob("*.png"))))
