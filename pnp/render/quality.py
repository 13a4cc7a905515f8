"""How a PDF stores its pictures."""

from typing import NamedTuple


class Quality(NamedTuple):
    lossless: bool = False  # photographs too
    dpi: int | None = None  # the most that is kept; None keeps a little more than a printer can show
    jpeg: int | None = None  # a lower JPEG quality, for any picture that it makes smaller


USUAL = Quality()
# What --max-size tries in turn.
_STEPS = ((300, 85), (300, 75), (250, 75), (200, 75), (175, 70), (150, 65), (125, 60), (100, 55), (72, 45))


def lesser_qualities(quality: Quality) -> list[Quality]:
    most = quality.dpi or _STEPS[0][0]
    steps = (
        Quality(quality.lossless, min(dpi, most), None if quality.lossless else jpeg) for dpi, jpeg in _STEPS
    )
    return list(dict.fromkeys(steps))
