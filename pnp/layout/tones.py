"""A picture made grey, or tinted. Vectors stay vectors, and pixels get a copy in the cache."""

import io
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from pnp.art.files import drawn_image, is_jpeg, png_of
from pnp.art.pixels import load_image
from pnp.core.color import WHITE, Color, seen_on
from pnp.core.face import Gradient, Group, ImageFile, Op, Picture, Shape, Symbol, digest_of

_LIGHTNESS = (0.299, 0.587, 0.114)


class Tone(NamedTuple):
    """The share `grey` of the colour is taken out. Then white becomes `tint`, and black stays black."""

    grey: float
    tint: Color | None

    @property
    def rows(self) -> list[list[float]]:
        """For red, green and blue, how much of each it is made of."""
        tint = seen_on(WHITE, self.tint or WHITE)[:3]
        return [
            [
                tint[row] * (self.grey * share + (1 - self.grey) * (row == column))
                for column, share in enumerate(_LIGHTNESS)
            ]
            for row in range(3)
        ]

    def of(self, color: Color) -> Color:
        red, green, blue = (
            min(1.0, a * color.red + b * color.green + c * color.blue) for a, b, c in self.rows
        )
        return Color(red, green, blue, color.alpha)


def toned(op: Op, tone: Tone) -> Op:
    if isinstance(op, Picture):
        return op._replace(image=_toned_image(op.image, tone))
    if isinstance(op, Symbol):
        return _toned_symbol(op, tone)
    if isinstance(op, Group):
        return op._replace(ops=tuple(toned(inner, tone) for inner in op.ops))
    if not isinstance(op, Shape):
        return op
    fill = op.fill
    if isinstance(fill, Gradient):
        fill = fill._replace(stops=tuple((offset, tone.of(color)) for offset, color in fill.stops))
    elif fill:
        fill = tone.of(fill)
    return op._replace(fill=fill, stroke=op.stroke and op.stroke._replace(color=tone.of(op.stroke.color)))


@lru_cache(maxsize=256)
def _toned_symbol(symbol: Symbol, tone: Tone) -> Symbol:
    return symbol._replace(key=digest_of((symbol.key, tone)), ops=tuple(toned(op, tone) for op in symbol.ops))


@lru_cache(maxsize=256)
def _toned_image(image: ImageFile, tone: Tone) -> ImageFile:
    made = drawn_image(("tone", image.key, tone), image.name, lambda: _toned_file(image, tone))
    recipe = f"{image.made_from or image.key} grey {tone.grey:.3f} tint {(tone.tint or WHITE).hex}"
    return made._replace(width=image.width, height=image.height, made_from=recipe)


def _toned_file(image: ImageFile, tone: Tone) -> bytes:
    source = load_image(image)
    pixels: Image.Image = source.convert("RGB").convert(
        "RGB", tuple(n for row in tone.rows for n in (*row, 0))
    )
    if source.mode == "RGBA":
        pixels.putalpha(source.getchannel("A"))
    if not is_jpeg(image):
        return png_of(pixels)
    file = io.BytesIO()  # as a PNG, a photograph would swell the PDF several times over
    pixels.save(file, "JPEG", quality=95, subsampling=0)
    return file.getvalue()
