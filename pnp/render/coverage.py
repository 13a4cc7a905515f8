"""How much ink pages take."""

from collections.abc import Sequence

from PIL import ImageChops, ImageStat

from pnp.core.sheet import Sheet
from pnp.render.png import sheet_image
from pnp.text import FontBook

_DPI = 200  # any coarser, and thin lines are drawn too thick
_SUMMED_DPI = 50
_SAMPLED_PAIRS = 2


def ink_used(pages: Sequence[Sheet], fonts: FontBook) -> float:
    """In square inches of solid ink. A long run is judged by a few pairs of pages, each a front and back."""
    sample = list(pages)
    if (pairs := len(pages) // 2) > _SAMPLED_PAIRS:
        starts = (2 * int((index + 0.5) * pairs / _SAMPLED_PAIRS) for index in range(_SAMPLED_PAIRS))
        sample = [page for start in starts for page in pages[start : start + 2]]
    return sum(_ink_on(page, fonts) for page in sample) * len(pages) / len(sample)


def _ink_on(sheet: Sheet, fonts: FontBook) -> float:
    """Supposing that black replaces equal parts of the three colours."""
    page = sheet_image(sheet, fonts, _DPI).reduce(_DPI // _SUMMED_DPI)
    red, green, blue = page.split()
    brightest = sum(ImageStat.Stat(ImageChops.lighter(ImageChops.lighter(red, green), blue)).sum)
    black = 255 * page.width * page.height - brightest
    return (black + 3 * brightest - sum(ImageStat.Stat(page).sum)) / 255 / _SUMMED_DPI**2
