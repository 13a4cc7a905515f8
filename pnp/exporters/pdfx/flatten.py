"""Removes transparency from a page.

Whatever is not flat and opaque sinks into one backdrop image, and takes with it all that lies beneath it.
The rest stays as vectors on top. Text that sank is lifted out again wherever that changes nothing.
"""

import math
import zlib
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from PIL import Image, ImageChops, ImageStat

from pnp.core.color import BLACK, Color
from pnp.core.face import Face, GlyphRun, Op, Picture, Symbol
from pnp.core.geometry import Rect
from pnp.core.spool import Data
from pnp.core.units import INCH
from pnp.exporters.drawing import rasterized
from pnp.exporters.pdfx.inks import Press, Separator, is_black, separator
from pnp.exporters.pdfx.primitives import (
    Primitive,
    descendants,
    is_solid,
    overlap,
    primitives_of,
    rebuilt,
    recolored,
)

BACKDROP_DPI = 300
LETTERED_DPI = 600  # for a backdrop with text in it
_TRIAL_DPI = 200
_UNSEEN = 6  # a difference, out of 255, that does not show in print
_NEUTRAL = 24  # the most that a grey's channels differ by


class Plate(NamedTuple):
    """A CMYK image, deflated."""

    width: int
    height: int
    data: Data

    @classmethod
    def of(cls, image: Image.Image) -> "Plate":
        return cls(*image.size, zlib.compress(image.tobytes(), 2))


class Flattened(NamedTuple):
    """Primitives are known by their number in `primitives_of`."""

    backdrop: Plate
    rasterize: list[int]
    blended: list[tuple[int, float, float, float]]  # faded text, and the opaque colour that looks the same
    pictured_text: bool


def to_rasterize(primitives: list[Primitive], opaque_pictures: Collection[str]) -> set[int]:
    rasterize: dict[int, Rect] = {}
    for number in reversed(range(len(primitives))):
        op, box, _ = primitives[number]
        stands = op.image.key in opaque_pictures if isinstance(op, Picture) else is_solid(op)
        if not stands or any(overlap(box, above) for above in rasterize.values()):
            rasterize[number] = box
    return set(rasterize)


def as_printed(op: Op, inks: Separator) -> Op:
    """With each colour that was given as inks replaced by how those inks look."""

    def look(color: Color, _: bool) -> Color:
        return inks.look(inks.inks(color))._replace(alpha=color.alpha) if color.cmyk else color

    return recolored(op, look, "seen")


def flatten(page: Face, rasterize: set[int], press: Press) -> Flattened:
    inks, primitives = separator(press), list(primitives_of(page.ops))
    below = {number: as_printed(primitives[number].op, inks) for number in rasterize}
    kept = _kept_as_vectors(page, primitives, below)
    below = {number: op for number, op in below.items() if number not in kept}
    pictured = any(
        isinstance(part, GlyphRun) and not part.decoration
        for op in below.values()
        for part in descendants(op)
    )
    dpi = LETTERED_DPI if pictured else BACKDROP_DPI
    image = _draw(page, dpi, below)
    backdrop = inks.separate(image)
    if pictured:
        backdrop = _with_plain_black_text(backdrop, image, page, below, inks)
    blended = [
        (number, *op.fill[:3])
        for number, op in kept.items()
        if isinstance(op, GlyphRun) and not is_solid(primitives[number].op)
    ]
    return Flattened(Plate.of(backdrop), sorted(below), blended, pictured)


def _draw(page: Face, dpi: float, *layers: Mapping[int, Op]) -> Image.Image:
    """Only the given primitives, one layer over another."""

    def only(layer: Mapping[int, Op]) -> tuple[Op, ...]:
        return rebuilt(page.ops, lambda number, _: layer.get(number))

    width, height = (math.ceil(side * dpi / INCH - 1e-6) for side in page.outline[:2])
    return rasterized(Face(page.outline, sum(map(only, layers), ())), (width, height))


def _kept_as_vectors(page: Face, primitives: list[Primitive], below: dict[int, Op]) -> dict[int, Op]:
    """The sunken text and icons that look no different on top of the rest."""
    text: dict[int, Op] = {
        number: op
        for number, op in below.items()
        if isinstance(op, GlyphRun) and (is_solid(op) or not (op.decoration or op.stroke))
    }
    icons: dict[int, Op] = {
        n: op
        for n, op in below.items()
        if isinstance(op, Symbol) and op.role in ("icon", "emoji") and is_solid(op)
    }
    kept = _try_on_top(page, primitives, below, text | icons)
    # An icon that cannot be lifted spoils the trial of text near it.
    if icons and text.keys() - kept.keys():
        return _try_on_top(page, primitives, below, text)
    return kept


def _try_on_top(
    page: Face, primitives: list[Primitive], below: dict[int, Op], tried: dict[int, Op]
) -> dict[int, Op]:
    if not tried:
        return {}
    rest = {number: op for number, op in below.items() if number not in tried}
    truth = _draw(page, _TRIAL_DPI, below)
    areas = {number: _area(primitives[number].box, truth) for number in sorted(tried)}
    if faded := {number: op for number, op in tried.items() if isinstance(op, GlyphRun) and not is_solid(op)}:
        background = _draw(page, _TRIAL_DPI, rest)
        tried = tried | {
            number: _blended(run, background.crop(areas[number])) for number, run in faded.items()
        }
    change = _brightest(ImageChops.difference(truth, _draw(page, _TRIAL_DPI, rest, tried)))
    return {n: tried[n] for n, area in areas.items() if not any(change.crop(area).histogram()[_UNSEEN:])}


def _blended(run: GlyphRun, background: Image.Image) -> GlyphRun:
    red, green, blue = (level / 255 for level in ImageStat.Stat(background).median)
    return run._replace(fill=Color(red, green, blue).mix(Color(*run.fill[:3]), run.fill.alpha))


def _area(box: Rect, image: Image.Image) -> tuple[int, int, int, int]:
    left, top, right, bottom = (
        int(edge * _TRIAL_DPI / INCH) for edge in (box.x, box.y, box.right, box.bottom)
    )
    left, top = min(max(left, 0), image.width - 1), min(max(top, 0), image.height - 1)
    return left, top, max(left + 1, min(right + 1, image.width)), max(top + 1, min(bottom + 1, image.height))


def _brightest(image: Image.Image) -> Image.Image:
    red, green, blue = image.split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue)


def _where(levels: Image.Image, test: Callable[[int], bool]) -> Image.Image:
    return levels.point([255 * test(level) for level in range(256)])


def _with_plain_black_text(
    backdrop: Image.Image, image: Image.Image, page: Face, below: dict[int, Op], inks: Separator
) -> Image.Image:
    """Black ink alone wherever black text shows in the backdrop and is still grey or black."""

    def hidden(color: Color, _: bool) -> Color:
        return BLACK._replace(alpha=0) if is_black(color) else color

    lettered = {
        n: op for n, op in below.items() if any(isinstance(part, GlyphRun) for part in descendants(op))
    }
    without = _draw(
        page, LETTERED_DPI, below | {n: recolored(op, hidden, "hidden") for n, op in lettered.items()}
    )
    shows = _where(_brightest(ImageChops.difference(image, without)), lambda change: change > _UNSEEN)
    darkest = ImageChops.invert(_brightest(ImageChops.invert(image)))
    grey = _where(ImageChops.subtract(_brightest(image), darkest), lambda tint: tint <= _NEUTRAL)
    none = Image.new("L", image.size)
    black = Image.merge("CMYK", (none, none, none, image.convert("L").point(inks.black_for_grey)))
    return Image.composite(black, backdrop, ImageChops.darker(shows, grey))
