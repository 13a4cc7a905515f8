"""How colours look with each kind of colour blindness."""

import math
from functools import lru_cache

from pnp.core.color import Color

# Machado, Oliveira and Fernandes (2009) at full severity; rows act on linear-light RGB.
MATRICES: dict[str, tuple[float, ...]] = {
    "protanopia": (
        0.152286, 1.052583, -0.204868,
        0.114503, 0.786281, 0.099216,
        -0.003882, -0.048116, 1.051998,
    ),
    "deuteranopia": (
        0.367322, 0.860646, -0.227968,
        0.280085, 0.672501, 0.047413,
        -0.01182, 0.04294, 0.968881,
    ),
    "tritanopia": (
        1.255528, -0.076749, -0.178779,
        -0.078411, 0.930809, 0.147602,
        0.004733, 0.691367, 0.3039,
    ),
    "greyscale": (0.2126, 0.7152, 0.0722) * 3,
}  # fmt: skip
_TO_XYZ = (0.4339, 0.3762, 0.1899, 0.2126, 0.7152, 0.0722, 0.0177, 0.1095, 0.8728)  # relative to D65 white


def _mapped(matrix: tuple[float, ...], channels: tuple[float, ...]) -> tuple[float, ...]:
    rows = (matrix[start : start + 3] for start in (0, 3, 6))
    return tuple(min(1.0, max(0.0, sum(a * b for a, b in zip(row, channels, strict=True)))) for row in rows)


@lru_cache(maxsize=4096)
def _lab(color: Color, vision: str | None) -> tuple[float, float, float]:
    seen = _mapped(MATRICES[vision], color.linear) if vision else color.linear
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in _mapped(_TO_XYZ, seen))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def difference(first: Color, second: Color, vision: str | None = None) -> float:
    """The CIE 1976 distance between two colours, as seen with `vision`. About 2 is just noticeable."""
    return math.dist(_lab(first, vision), _lab(second, vision))
