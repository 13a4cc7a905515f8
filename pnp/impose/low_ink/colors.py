"""The colours that stand in for others when ink is saved."""

import colorsys
from functools import lru_cache

from pnp.core.color import WHITE, Color, contrast
from pnp.core.face import Paint

_TINT = 0.12


def plain(paint: Paint) -> Color:
    """A gradient's average."""
    if isinstance(paint, Color):
        return paint
    colors = [color for _, color in paint.stops]
    weight = sum(color.alpha for color in colors) or 1.0
    red, green, blue = (
        sum(color[:3][index] * color.alpha for color in colors) / weight for index in range(3)
    )
    return Color(red, green, blue, sum(color.alpha for color in colors) / len(colors))


def ink_of(color: Color) -> float:
    return 1 - min(color[:3])


def is_colorful(color: Color) -> bool:
    return max(color[:3]) - min(color[:3]) > 0.3


@lru_cache(maxsize=4096)
def tint(color: Color) -> Color:
    """Just enough to tell the hue, and a dark square from a light one."""
    return (
        WHITE
        if ink_of(color) < 0.25
        else WHITE.mix(color._replace(alpha=1.0), _TINT)._replace(alpha=color.alpha)
    )


@lru_cache(maxsize=4096)
def deepened(color: Color, ratio: float) -> Color:
    """The same hue, dark enough to have this contrast on white."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*color[:3])
    if max(color[:3]) - min(color[:3]) < 0.04:
        saturation = 0.0
    deep = color._replace(alpha=1.0)
    while contrast(deep, WHITE) < ratio:
        lightness *= 0.93
        deep = Color(*colorsys.hls_to_rgb(hue, lightness, saturation))
    return deep
