"""Tells photographs and paintings, which JPEG keeps well, from flat art, line art and lettering."""

from PIL import Image, ImageChops

_FEWEST_PIXELS = 20_000  # there is nothing to save on an icon
_FLAT_BITS = 1.5  # the most that it takes, on average, to say how a pixel of flat art differs from the last
_CONTRAST = 45  # of a stroke with what is on both sides of it, out of 255
_STEM, _WORD = 5, 100  # pixels: the least height of a letter's upright stroke, and the width of a short word
_STEM_SHARE = 0.25  # of a line of letters, more than above and below it
_PAPER_SHARE, _INK_SHARE = 0.6, 0.01  # of a drawing


def is_photograph(pixels: Image.Image, shown: Image.Image | None = None) -> bool:
    """`pixels` is L or RGB, and `shown` is its alpha. A mistake towards False only costs room."""
    if pixels.width * pixels.height < _FEWEST_PIXELS or min(pixels.size) < 2 * _STEM:
        return False
    grey = pixels.convert("L")
    rows, columns = grey.reduce((1, _STEM)), grey.reduce((_STEM, 1)).transpose(Image.Transpose.TRANSPOSE)
    if _bits(grey, shown) < _FLAT_BITS:
        return False
    stems = _stems(rows)
    return not (
        _is_drawing(rows, stems)
        or _lettering(stems) > _STEM_SHARE
        or _lettering(_stems(columns)) > _STEM_SHARE
    )


def _bits(grey: Image.Image, shown: Image.Image | None) -> float:
    size = grey.width, grey.height // _STEM
    rows = grey.resize(size, Image.Resampling.NEAREST)
    steps = ImageChops.subtract_modulo(rows, ImageChops.offset(rows, 1, 0))
    return steps.entropy(shown and shown.resize(size, Image.Resampling.NEAREST))


def _peaks(grey: Image.Image, dx: int, dy: int) -> Image.Image:
    """How much lighter each pixel is than those so far away on both sides."""
    around = ImageChops.lighter(ImageChops.offset(grey, dx, dy), ImageChops.offset(grey, -dx, -dy))
    return ImageChops.subtract(grey, around)


def _stems(rows: Image.Image) -> Image.Image:
    """White on thin upright strokes, whether light or dark."""
    strokes = ImageChops.lighter(_peaks(rows, 4, 0), _peaks(ImageChops.invert(rows), 4, 0))
    return strokes.point([255 * (level > _CONTRAST) for level in range(256)])


def _lettering(stems: Image.Image) -> float:
    """Letters stand in lines, where grass and fur do not."""
    shares = stems.reduce((_WORD // 2, 1))
    shares = Image.blend(shares, ImageChops.offset(shares, 1, 0), 0.5)
    shares = Image.blend(shares, ImageChops.offset(shares, 0, 1), 0.5)
    return max(max(_peaks(shares, 0, reach).tobytes()) for reach in (3, 5, 7)) / 255


def _is_drawing(rows: Image.Image, stems: Image.Image) -> bool:
    """Lines on paper, which a scanner never sees as flat."""
    levels, count = rows.histogram(), rows.width * rows.height
    paper = max(sum(levels[level : level + 32]) for level in range(160, 256, 8))
    return paper > _PAPER_SHARE * count and stems.histogram()[255] > _INK_SHARE * count
