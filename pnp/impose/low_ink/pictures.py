"""Turns a picture into a pale sketch of itself."""

import io
from functools import lru_cache

from PIL import Image, ImageChops, ImageFilter

from pnp.art.files import drawn_image
from pnp.art.pixels import load_image
from pnp.core.face import ImageFile

_LONGEST_SIDE = 1400
_WASH = 0.1


@lru_cache(maxsize=256)
def sketched(image: ImageFile) -> ImageFile:
    return drawn_image(("sketch", image.key), image.name, lambda: _sketch(image))


def _sketch(image: ImageFile) -> bytes:
    """Edges stay dark, so that lettering in a picture can still be read."""
    share = min(1.0, _LONGEST_SIDE / max(image.width, image.height))
    source = load_image(image, (max(1, round(image.width * share)), max(1, round(image.height * share))))
    colors = Image.new("RGB", source.size, "white")
    colors.paste(source, mask=source if source.mode == "RGBA" else None)
    around = colors.filter(ImageFilter.GaussianBlur(max(1.5, max(source.size) / 250)))
    edges = ImageChops.subtract(around, colors).point(lambda level: min(255, max(0, level - 8) * 3))
    wash = ImageChops.invert(colors).point(lambda level: round(level * _WASH))
    sketch = ImageChops.invert(ImageChops.add(wash, edges))
    if source.mode == "RGBA":
        sketch.putalpha(source.getchannel("A"))
    file = io.BytesIO()
    sketch.save(file, "PNG", compress_level=3)
    return file.getvalue()
