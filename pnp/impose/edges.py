"""Where pieces that share a cut differ at their edges, so that a slip leaves a sliver of one on the other."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from pnp.core.diagnostics import excerpt, row_ranges
from pnp.core.face import Face, Group, Op, Symbol, Text
from pnp.core.geometry import Outline, Point, inverse
from pnp.core.sheet import Placement
from pnp.core.units import INCH
from pnp.impose.paper import Line
from pnp.impose.sides import SheetPair

_PIXELS_PER_MM = 2
_DEPTH = 0.6  # from the cut to where colours are compared: the middle of a usual slip
_STEP = 1.5
_CONTRAST = 48  # out of 255, in any channel
_SHARE = 0.1  # of the edge's length


def edges_differ(first: Placement | None, second: Placement | None, line: Line) -> bool:
    """`line` is the cut between them, on the paper. None is bare paper, as behind a piece with no back."""
    if first is None and second is None:
        return False
    (x0, y0), (x1, y1) = line
    count = max(3, int(math.dist(*line) / _STEP))
    points = [
        (x0 + (x1 - x0) * (n + 1) / (count + 1), y0 + (y1 - y0) * (n + 1) / (count + 1)) for n in range(count)
    ]
    pairs = zip(_colors(first, points), _colors(second, points), strict=True)
    differing = sum(max(abs(a - b) for a, b in zip(*pair, strict=True)) > _CONTRAST for pair in pairs)
    return differing > count * _SHARE


def describe_differences(file: str, pairs: Sequence[SheetPair]) -> str:
    """In a sentence, or empty if a slip would show nowhere. `pairs` are in the order they are printed."""
    places = []
    for side in ("front", "back"):
        found = [(n, each) for n, pair in enumerate(pairs, 1) for each in pair.differing if each.side == side]
        if found:
            numbers = {number for number, _ in found}
            _, first, second = found[0][1]
            example = (
                f"two of {excerpt(first)}" if first == second else f"{excerpt(first)} and {excerpt(second)}"
            )
            sheets = f"{side}s of sheets" if len(numbers) > 1 else f"{side} of sheet"
            places.append(f"the {sheets} {row_ranges(numbers)} (as between {example})")
    return f"in {file}, neighbours' edges differ on {' and on '.join(places)}" if places else ""


def _colors(placed: Placement | None, points: Sequence[Point]) -> list[bytes]:
    """Just inside the piece, from points along one of its edges."""
    if placed is None:
        return [b"\xff\xff\xff"] * len(points)
    outline, into_face = placed.face.outline, inverse(placed.matrix)
    width, height, pixels = _pixels(placed.face.as_symbol(), outline)
    on_face = [into_face.apply(*point) for point in points]
    middle = (on_face[0][0] + on_face[-1][0]) / 2, (on_face[0][1] + on_face[-1][1]) / 2
    share = _DEPTH / math.dist(middle, centre := outline.box().center)
    dx, dy = (centre[0] - middle[0]) * share, (centre[1] - middle[1]) * share
    starts = (
        3 * (int((y + dy) / outline.height * height) * width + int((x + dx) / outline.width * width))
        for x, y in on_face
    )
    return [pixels[start : start + 3] for start in starts]


@lru_cache(maxsize=512)
def _pixels(face: Symbol, outline: Outline) -> tuple[int, int, bytes]:
    from pnp.render.png import face_image

    image = face_image(Face(outline, _without_text(face.ops)), dpi=_PIXELS_PER_MM * INCH)
    return image.width, image.height, image.tobytes()


def _without_text(ops: Iterable[Op]) -> tuple[Op, ...]:
    """Text is kept away from the edges, and is the slowest thing to draw."""
    kept = (op for op in ops if not isinstance(op, Text))
    return tuple(op._replace(ops=_without_text(op.ops)) if isinstance(op, Group) else op for op in kept)
