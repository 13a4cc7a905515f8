"""Names what a piece looks like, for the print record.

Records outlive releases and move between machines, so this is frozen: it spells out what is drawn, to a
fiftieth of a millimetre, where Face.digest follows the code.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from pnp.core.color import Color
from pnp.core.face import (
    Blend,
    Effect,
    Face,
    GlyphRun,
    Group,
    Lettering,
    Mask,
    Op,
    Paint,
    Picture,
    Shape,
    Stroke,
    Text,
    Word,
)
from pnp.core.geometry import IDENTITY, Path

_SEGMENTS = {"M": "M%d,%d", "L": "L%d,%d", "C": "C%d,%d,%d,%d,%d,%d", "Z": "Z"}


def _hash(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode("utf-8", "surrogatepass")).hexdigest()[:20]


def _numbers(numbers: Iterable[float], steps: int = 50) -> str:
    # The nudge keeps round figures such as 0.25 away from the point where rounding could go either way.
    return ",".join([str(round(number * steps + 0.0137)) for number in numbers])


def _path(path: Path | None) -> str:
    """Each verb and its `_numbers`, spelt in one go, since paths are most of the work."""
    pattern = "".join([_SEGMENTS[verb] for verb, _ in path or ()])
    return pattern % tuple([round(number * 50 + 0.0137) for _, numbers in path or () for number in numbers])


def _paint(paint: Paint | None) -> str:
    if paint is None or isinstance(paint, Color):
        return paint.hex if paint else ""
    stops = (f"{_numbers([offset])}{color.hex}" for offset, color in paint.stops)
    return " ".join([paint.kind, _numbers(paint.coords), *stops])


@lru_cache(maxsize=1024)
def _stroke(line: Stroke | None) -> str:
    return f"{line.color.hex} {_numbers([line.width, *line.dash])} {line.cap} {line.join}" if line else ""


@lru_cache(maxsize=4096)  # lines start at the same places on most cards
def _run(place: tuple[float, ...], font: str, fill: Color, stroke: Stroke | None) -> str:
    return f"run {_numbers(place)} {font} {fill.hex} {_stroke(stroke)} "


@lru_cache(maxsize=8192)
def _word(word: Word) -> str:
    return f"{word.text}:{word.width:.0f}"


class Fingerprints:
    def __init__(self, known: Mapping[str, str] | None = None) -> None:
        """`known` is the `by_digest` of an earlier run of this release."""
        self._known = known or {}
        self._symbols: dict[str, str] = {}
        self._shapes: dict[int, tuple[Shape, str]] = {}  # by id: faces share them, and hashing one is slow
        self.by_digest: dict[str, str] = {}

    def of(self, faces: Iterable[Face]) -> str:
        return _hash(map(self._face, faces))

    def _face(self, face: Face) -> str:
        if face.digest not in self.by_digest:
            self.by_digest[face.digest] = self._known.get(face.digest) or _hash(
                [_numbers(face.outline[:2]), face.outline.form, *self._spelled(face.ops)]
            )
        return self.by_digest[face.digest]

    def _spelled(self, ops: Iterable[Op]) -> Iterator[str]:
        for op in ops:
            if isinstance(op, Shape):
                if id(op) not in self._shapes:
                    look = f"{_paint(op.fill)} {_stroke(op.stroke)} {op.even_odd:d}"
                    self._shapes[id(op)] = op, f"shape {_path(op.path)} {look}"
                yield self._shapes[id(op)][1]
            elif isinstance(op, GlyphRun):
                x, y, font, size, words, fill, gap, slant, stroke, _ = op
                yield _run((x, y, size, gap, slant), font.key, fill, stroke) + "|".join(map(_word, words))
            elif isinstance(op, Picture):
                yield f"picture {op.image.made_from or op.image.key} {_numbers(op.box)}"
            elif isinstance(op, Text) or (isinstance(op, Group) and op[1:] == (IDENTITY, None, 1.0, None)):
                yield from self._spelled(op.ops)
            elif isinstance(op, Group):
                turn, shift = _numbers(op.matrix[:4], 10_000), _numbers([*op.matrix[4:], op.opacity])
                effect = self._effect(op.effect) if op.effect else ()
                yield from (f"group {turn} {shift} {_path(op.clip)}", *effect, *self._spelled(op.ops), "end")
            else:
                if op.key not in self._symbols:
                    self._symbols[op.key] = _hash(self._spelled(op.ops))
                yield self._symbols[op.key]

    def _effect(self, effect: Effect) -> tuple[str, ...]:
        if isinstance(effect, Blend):
            return (f"blend {effect.mode}",)
        if isinstance(effect, Lettering):
            return (f"lettering {_paint(effect.gradient)}",)
        if isinstance(effect, Mask):
            return f"mask {effect.by_lightness:d}", *self._spelled(effect.ops), "end"
        look = f"{effect.color.hex} {_numbers([effect.blur])} {effect.is_glow:d}"
        return f"shadow {look}", *self._spelled(effect.ops), "end"
