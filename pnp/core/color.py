"""Colours: CSS syntax plus cmyk(), and the measures that preflight needs."""

import colorsys
import re
from functools import lru_cache
from typing import NamedTuple

from pnp.core.diagnostics import PnpError, error, nearest


class Color(NamedTuple):
    """sRGB and alpha, each 0-1. `cmyk` keeps the inks of a colour that was given as such."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0
    cmyk: tuple[float, float, float, float] | None = None

    @property
    def hex(self) -> str:
        return _hex(self[:3] if self.alpha == 1 else self[:4])

    @property
    def linear(self) -> tuple[float, float, float]:
        return _linear(self.red), _linear(self.green), _linear(self.blue)

    @property
    def luminance(self) -> float:
        red, green, blue = self.linear
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    def mix(self, other: "Color", share: float) -> "Color":
        """This colour with `share` (0-1) of `other` stirred in."""
        red, green, blue, alpha = (a + (b - a) * share for a, b in zip(self[:4], other[:4], strict=True))
        return Color(red, green, blue, alpha)


BLACK = Color(0.0, 0.0, 0.0)
WHITE = Color(1.0, 1.0, 1.0)
CLEAR = Color(0.0, 0.0, 0.0, 0.0)

_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_FUNCTION = re.compile(r"(rgba?|hsla?|cmyk)\(([^()]{1,200})\)")
_ARGUMENT = re.compile(r"(-?(?:[0-9]{1,6}(?:\.[0-9]*)?|\.[0-9]+))(%|deg)?")


@lru_cache(maxsize=4096)
def _hex(channels: tuple[float, ...]) -> str:
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in channels)


def _linear(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else float(((channel + 0.055) / 1.055) ** 2.4)


@lru_cache(maxsize=4096)
def seen_on(background: Color, color: Color, opacity: float = 1.0) -> Color:
    """How `color`, which may be see-through, looks over `background`."""
    return background.mix(color._replace(alpha=1.0), color.alpha * opacity)


@lru_cache(maxsize=4096)
def contrast(first: Color, second: Color) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    dark, light = sorted((first.luminance, second.luminance))
    return (light + 0.05) / (dark + 0.05)


@lru_cache(maxsize=4096)
def parse_color(text: str) -> Color:
    """A CSS colour or cmyk(c, m, y, k). `none` and `transparent` give CLEAR."""
    spec = text.strip().lower()
    if spec in ("none", "transparent"):
        return CLEAR
    if match := _HEX.fullmatch(spec):
        digits = match[1] if len(match[1]) > 4 else "".join(digit * 2 for digit in match[1])
        red, green, blue, alpha = (byte / 255 for byte in bytes.fromhex(digits.ljust(8, "f")))
        return Color(red, green, blue, alpha)
    if (match := _FUNCTION.fullmatch(spec)) and (color := _from_function(match[1], match[2])):
        return color
    from PIL import ImageColor

    if spec in ImageColor.colormap:
        red, green, blue = (byte / 255 for byte in ImageColor.getrgb(spec)[:3])
        return Color(red, green, blue)
    name = nearest(spec, ImageColor.colormap)
    hint = f'did you mean "{name}"?' if name else "write it like #c0392b, navy or rgb(192, 57, 43)"
    raise PnpError(error("bad-color", f'"{text}" is not a colour', hint=hint))


def _from_function(name: str, arguments: str) -> Color | None:
    words = re.split(r"[\s,/]+", arguments.strip())
    parts = [(float(match[1]), match[2]) for word in words if (match := _ARGUMENT.fullmatch(word))]
    if len(parts) != len(words) or len(parts) not in ((4,) if name == "cmyk" else (3, 4)):
        return None
    if name == "cmyk":
        ink_scale = 100 if any(number > 1 for number, _ in parts) else 1
        scales = [ink_scale] * 4
    else:
        scales = [255, 255, 255, 1] if name.startswith("rgb") else [360, 100, 100, 1]
    shares = [n / (100 if unit == "%" else scale) for (n, unit), scale in zip(parts, scales, strict=False)]
    if name.startswith("hsl"):
        shares[0] %= 1  # hues go round
    if min(shares) < 0 or max(shares) > 1:
        return None
    first, second, third, last = [*shares, 1.0][:4]
    if name == "cmyk":
        red, green, blue = ((1 - ink) * (1 - last) for ink in (first, second, third))
        return Color(red, green, blue, 1.0, (first, second, third, last))
    if name.startswith("hsl"):
        return Color(*colorsys.hls_to_rgb(first, third, second), last)
    return Color(first, second, third, last)
