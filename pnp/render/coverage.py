"""How much ink one way of drawing a game's pieces saves over another."""

from collections import Counter
from collections.abc import Iterable, Iterator

from PIL import ImageChops, ImageStat

from pnp.core.face import Face
from pnp.core.units import INCH
from pnp.render.png import face_image

_SAMPLES = 12
_DPI = 200  # any coarser, and thin lines are drawn too thick
_MOST_INCHES = 60  # square ones, which are drawn at that resolution
_SUMMED = 4  # pixels each way that count as one


def ink_saved(pairs: Iterable[tuple[Face, Face]]) -> float:
    """From 0 to 1, over every printed side before and after. It is judged by an even sample of their area."""
    before = after = 0.0
    for (usual, low), weight in Counter(_sample(pairs)).items():
        before += weight * _coverage(usual)
        after += weight * _coverage(low)
    return round(max(0.0, 1 - after / before), 3) if before else 0.0


def _sample(pairs: Iterable[tuple[Face, Face]]) -> Iterator[tuple[Face, Face]]:
    areas = {pair: count * _area(pair[0]) for pair, count in Counter(pairs).items()}
    step = sum(areas.values()) / _SAMPLES
    passed = step / 2
    for pair, area in areas.items():
        taken, passed = divmod(passed + area, step)
        yield from [pair] * int(taken)


def _area(face: Face) -> float:
    return face.outline.width * face.outline.height / INCH**2


def _coverage(face: Face) -> float:
    """In solid ink, supposing that black replaces equal parts of the three colours."""
    image = face_image(face, dpi=_DPI * min(1.0, _MOST_INCHES / _area(face)) ** 0.5).reduce(_SUMMED)
    red, green, blue = image.split()
    (brightest,) = ImageStat.Stat(ImageChops.lighter(ImageChops.lighter(red, green), blue)).mean
    return (255 + 2 * brightest - sum(ImageStat.Stat(image).mean)) / 255
