"""Pictures as PDF image streams: untouched where a viewer would show them right, else converted once."""

import io
import marshal
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from pnp.art.copies import Copy, pixels_of
from pnp.art.files import is_jpeg, png_of, read_image
from pnp.art.photographs import is_photograph
from pnp.art.pixels import is_plain, open_image, png_chunks
from pnp.core.cache import read_cached, write_cached
from pnp.core.face import digest_of
from pnp.render.quality import Quality

MAX_CACHED_BYTES = 1_000_000_000
_SPACES = {"L": "DeviceGray", "RGB": "DeviceRGB", "CMYK": "DeviceCMYK"}
_JPEG = "/Filter/DCTDecode"
_FINE_DPI = 360  # from here up, colour at half the resolution is still finer than the eye sees on a card


class ImageData(NamedTuple):
    """Eight-bit samples, encoded. `encoding` is the PDF entries that say how; `alpha` is a grey image."""

    width: int
    height: int
    mode: str  # L, RGB or CMYK
    encoding: str
    data: bytes
    alpha: "ImageData | None" = None

    @property
    def entries(self) -> str:
        return (
            f"/Type/XObject/Subtype/Image/Width {self.width}/Height {self.height}"
            f"/ColorSpace/{_SPACES[self.mode]}/BitsPerComponent 8{self.encoding}"
        )

    @property
    def byte_count(self) -> int:
        return len(self.data) + (len(self.alpha.data) if self.alpha else 0)


@lru_cache(maxsize=6)
def for_drawing(copy: Copy) -> ImageData:
    """Every sample, for a PDF that is only made to be turned into pixels."""
    if untouched := _untouched(copy):
        return untouched
    colors, alpha = _parted(pixels_of(copy))
    mask = ImageData(*copy.size, "L", "", alpha.tobytes()) if alpha else None
    return ImageData(*copy.size, colors.mode, "", colors.tobytes(), mask)


def for_keeping(copy: Copy, quality: Quality, dpi: float) -> ImageData:
    """For a file. The copy prints at `dpi`."""
    is_fine = dpi >= _FINE_DPI
    key = digest_of((copy.key, quality.lossless, quality.jpeg, is_fine))
    untouched = _untouched(copy)
    if untouched and (quality.lossless or (untouched.encoding == _JPEG and not quality.jpeg)):
        return untouched
    if stored := read_cached("images", key):
        color, alpha = marshal.loads(stored)
        return ImageData(*color)._replace(alpha=alpha and ImageData(*alpha))
    made = _encoded(copy, quality, is_fine, untouched)
    write_cached("images", key, marshal.dumps((made[:5], made.alpha and made.alpha[:5])), MAX_CACHED_BYTES)
    return made


def _untouched(copy: Copy) -> ImageData | None:
    """The file's own bytes, if a PDF can hold them as they are."""
    if not copy.is_full_size:
        return None
    data = read_image(copy.image)
    with open_image(data, copy.image.name) as source:
        if source.size != copy.size or not is_plain(source):
            return None
        if source.format in ("JPEG", "MPO"):
            is_usual = source.mode == "L" or source.info.get("adobe_transform", 1) == 1
            return ImageData(*copy.size, source.mode, _JPEG, data) if is_usual else None
        if source.format == "PNG" and data[24] == 8 and not source.info.get("interlace"):
            return _from_png(data, copy.size, source.mode)
    return None


def _encoded(copy: Copy, quality: Quality, is_fine: bool, untouched: ImageData | None) -> ImageData:
    pixels = pixels_of(copy, keep=False)
    colors, alpha = _parted(pixels)
    mask = _lossless(alpha) if alpha else None
    if quality.lossless:
        return _lossless(colors)._replace(alpha=mask)
    if is_photograph(colors, alpha):
        made = _jpeg(_filled(pixels), quality.jpeg or 90, half_color=is_fine or bool(quality.jpeg))
        choices = [untouched, made]
    elif quality.jpeg:  # lettering loses less by its colour than by its outline, so it keeps more quality
        choices = [untouched or _lossless(colors), _jpeg(_filled(pixels), quality.jpeg + 10, half_color=True)]
    elif is_jpeg(copy.image):
        choices = [_jpeg(colors, 93, half_color=False)]
    else:
        choices = [untouched or _lossless(colors)]
    return min(filter(None, choices), key=lambda each: len(each.data))._replace(alpha=mask)


def _parted(pixels: Image.Image) -> tuple[Image.Image, Image.Image | None]:
    return (pixels.convert("RGB"), pixels.getchannel("A")) if pixels.mode == "RGBA" else (pixels, None)


def _filled(pixels: Image.Image) -> Image.Image:
    """Clear pixels take the colours near them, since JPEG would smear their own into the edge."""
    if pixels.mode != "RGBA":
        return pixels
    # Each step spreads the colours by a block, and weighs them by their alpha.
    blocks = pixels.reduce(8)
    near = blocks.convert("RGBa").reduce(2).resize(blocks.size, Image.Resampling.BILINEAR).convert("RGBA")
    filled = near.convert("RGB").resize(pixels.size, Image.Resampling.NEAREST)
    filled.paste(pixels, mask=pixels.getchannel("A").point([0] + [255] * 255))
    return filled


def _jpeg(pixels: Image.Image, quality: int, half_color: bool) -> ImageData:
    file = io.BytesIO()
    pixels.save(file, "JPEG", quality=quality, subsampling=2 if half_color else 0)
    return ImageData(*pixels.size, pixels.mode, _JPEG, file.getvalue())


def _lossless(pixels: Image.Image) -> ImageData:
    return _from_png(png_of(pixels), pixels.size, pixels.mode)


def _from_png(png: bytes, size: tuple[int, int], mode: str) -> ImageData:
    """PDF reads PNG's compression as it is."""
    encoding = f"/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors {len(mode)}/Columns {size[0]}>>"
    data = b"".join(body for kind, body, _ in png_chunks(png) if kind == b"IDAT")
    return ImageData(*size, mode, encoding, data)
