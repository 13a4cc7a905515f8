"""How much ink a PDF's pages take."""

from PIL import ImageChops, ImageStat

from pnp.render.png import page_images

_DPI = 200  # any coarser, and thin lines are drawn too thick
_SUMMED_DPI = 50


def ink_used(pdf: bytes) -> float:
    """In square inches of solid ink, supposing that black replaces equal parts of the three colours."""
    total = 0.0
    for page in page_images(pdf, _DPI):
        page = page.reduce(_DPI // _SUMMED_DPI)
        red, green, blue = page.split()
        brightest = sum(ImageStat.Stat(ImageChops.lighter(ImageChops.lighter(red, green), blue)).sum)
        black = 255 * page.width * page.height - brightest
        total += black + 3 * brightest - sum(ImageStat.Stat(page).sum)
    return total / 255 / _SUMMED_DPI**2
