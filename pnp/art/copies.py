"""A picture at the size that an output needs. Its file is decoded once, for the size at which it prints.

That copy is kept whole in the cache, and smaller ones are made from it, whether or not it was there before.
So exports and thumbnails need not open the file, and what the cache holds cannot change a result.
"""

import math
from typing import NamedTuple

from PIL import Image

from pnp.art.files import is_jpeg
from pnp.art.pixels import load_image, resized
from pnp.core.cache import read_cached, write_cached
from pnp.core.face import ImageFile, digest_of
from pnp.core.stamps import program_key
from pnp.core.units import INCH

PRINT_DPI = 400.0
MAX_CACHED_BYTES = 2_000_000_000
MAX_SMALLER_BYTES = 200_000_000
_SLACK = 1.5  # resampling costs sharpness, so art that is only a little too large is left alone
_NEAR_ENOUGH = 0.85  # the print copy serves for a size this near to its own
Size = tuple[int, int]


class Copy(NamedTuple):
    """`image` at `size`, made by way of the size `base`."""

    image: ImageFile
    size: Size
    base: Size

    @property
    def key(self) -> str:
        return digest_of((*self, program_key()))

    @property
    def is_full_size(self) -> bool:
        return self.size == (self.image.width, self.image.height)


def copy_for(image: ImageFile, share: float, own_scale: float, exact: bool = False) -> Copy:
    """When `share` of its width in pixels would do, and on its face a pixel is `own_scale` millimetres."""
    printed = _useful_size(image, own_scale / INCH * PRINT_DPI)
    size = _scaled(image, min(1.0, share)) if exact else _useful_size(image, share)
    if printed[0] < _NEAR_ENOUGH * min(1.0, share) * image.width:
        return Copy(image, size, size)
    is_like_printed = not exact and printed[0] < _SLACK * share * image.width
    return Copy(image, printed if is_like_printed else min(size, printed), printed)


def _useful_size(image: ImageFile, share: float) -> Size:
    if share * _SLACK >= 1:
        return image.width, image.height
    # Sizes go in steps, so that nudging a picture in a template finds it in the cache.
    return _scaled(image, 2 ** (math.ceil(8 * math.log2(max(share, 1e-6))) / 8))


def _scaled(image: ImageFile, share: float) -> Size:
    return math.ceil(image.width * share), math.ceil(image.height * share)


def pixels_of(copy: Copy, keep: bool = True) -> Image.Image:
    """L, RGB, or RGBA if any of it is see-through. The base is always kept; without `keep`, only that."""
    image, size, base = copy
    if base == (image.width, image.height) and is_jpeg(image):  # which is quick to decode at any size
        return load_image(image, size)
    # Smaller copies are soon made again, and must not crowd out their bases.
    purpose, limit = ("pixels", MAX_CACHED_BYTES) if size == base else ("smaller-pixels", MAX_SMALLER_BYTES)
    if samples := read_cached(purpose, copy.key):
        mode = {1: "L", 3: "RGB", 4: "RGBA"}[len(samples) // (size[0] * size[1])]
        return Image.frombytes(mode, size, samples)
    pixels = load_image(image, size) if size == base else resized(pixels_of(Copy(image, base, base)), size)
    if keep or size == base:  # not compressed, since that takes longer than decoding the file again
        write_cached(purpose, copy.key, pixels.tobytes(), limit)
    return pixels
