"""Pictures as they look with colour blindness, or printed in grey."""

from functools import cache

from PIL import Image, ImageMath

from pnp.core.color import Color
from pnp.core.diagnostics import PnpError, error, suggest
from pnp.core.vision import MATRICES

_WHITE = 65535  # light is mixed in 16 bits: 8 would band the shadows
_TO_LIGHT = [Color(level / 255, 0, 0).linear[0] * _WHITE for level in range(256)]


@cache
def _to_levels() -> list[int]:
    shares = (light / _WHITE for light in range(_WHITE + 1))
    return [round(255 * (12.92 * x if x <= 0.0031308 else 1.055 * x ** (1 / 2.4) - 0.055)) for x in shares]


def simulate(image: Image.Image, kind: str) -> Image.Image:
    """`kind` is protanopia, deuteranopia, tritanopia or greyscale. Transparency is kept."""
    if kind not in MATRICES:
        raise PnpError(error("bad-value", f'"{kind}" is not a kind of vision', hint=suggest(kind, MATRICES)))
    light = [band.point(_TO_LIGHT, "F") for band in image.convert("RGB").split()]
    rows = [MATRICES[kind][start : start + 3] for start in (0, 3, 6)]
    seen = Image.merge("RGB", [_mix(light, row) for row in rows])
    if image.has_transparency_data:
        seen.putalpha(image.convert("RGBA").getchannel("A"))
    return seen


def _mix(light: list[Image.Image], weights: tuple[float, ...]) -> Image.Image:
    red, green, blue = weights
    mixed: Image.Image = ImageMath.lambda_eval(
        lambda bands: bands["r"] * red + bands["g"] * green + bands["b"] * blue,
        r=light[0],
        g=light[1],
        b=light[2],
    )
    return mixed.convert("I").point(_to_levels(), "L")  # the look-up clamps what is out of range
