"""One font, and what HarfBuzz makes of text in it."""

import hashlib
import os
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from pnp.core.face import FontFile, Glyph, Word
from pnp.text.characters import is_blank, joins_letters

_MAX_WORDS = 100_000


class Shaped(NamedTuple):
    """A Word and its ink, in thousandths of an em from the start of its baseline, with y upwards."""

    word: Word
    left: float
    right: float
    top: float
    bottom: float


class Font:
    def __init__(self, path: str, number: int, axes: tuple[tuple[str, float], ...]) -> None:
        import uharfbuzz as hb

        data = Path(path).read_bytes()
        digest = hashlib.sha256(data)
        digest.update(repr((number, axes)).encode())
        self.file = FontFile(digest.hexdigest()[:16], path, number, axes)
        face = hb.Face(hb.Blob(data), number)
        self._hb = hb
        self._font = hb.Font(face)
        self._font.set_variations(dict(axes))
        self._unit: float = 1000 / face.upem
        self._words: dict[tuple[str, tuple[str, ...], float, bool], Shaped] = {}
        self._extents: dict[int, Any] = {}
        self.cap_height = self._measure_capitals()  # ems

    def _measure_capitals(self) -> float:
        # Measured rather than read from the font's tables, which are often wrong in display faces.
        tops = [self.shape(letter).top for letter in "HEIT" if self.has(letter)]
        return min(tops) / 1000 if tops and min(tops) > 300 else 0.7

    def has(self, text: str) -> bool:
        """Whether the font draws a plain word, a letter with its accents, or an emoji with its modifiers.

        Many free fonts list characters for which their glyph is empty. Those do not count.
        """
        shaped = self.shape(text)
        glyphs = shaped.word.glyphs
        if not all(glyph.id for glyph in glyphs):
            return False
        if text.isascii():
            return all(
                glyph.text.isspace() or self._extents[glyph.id].width for glyph in glyphs if glyph.text
            )
        return shaped.left < shaped.right or all(map(is_blank, text))

    def shape(
        self, text: str, features: tuple[str, ...] = (), spacing: float = 0.0, rtl: bool = False
    ) -> Shaped:
        """`spacing` is in ems, and follows each letter."""
        key = text, features, spacing, rtl
        if (shaped := self._words.get(key)) is None:
            if len(self._words) > _MAX_WORDS:
                self._words.clear()
            glyphs = self._glyphs(text, features, 0.0 if joins_letters(text) else spacing, rtl)
            name = repr(key if features or spacing or rtl else text)
            word = Word(name, text, glyphs, sum(glyph.advance for glyph in glyphs))
            shaped = self._words[key] = Shaped(word, *self._ink(glyphs))
        return shaped

    def _glyphs(self, text: str, features: tuple[str, ...], spacing: float, rtl: bool) -> tuple[Glyph, ...]:
        hb, unit = self._hb, self._unit
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, text)))
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.language = "und"  # or else the computer's own language would choose letter forms
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        # Old-style figures look lost in a badge, so they are only used when asked for.
        switches = {"lnum": "onum" not in features}
        switches |= {"liga": False, "clig": False} if abs(spacing) > 0.02 else {}
        switches |= {tag.lstrip("-"): not tag.startswith("-") for tag in features}
        hb.shape(self._font, buffer, switches)
        infos = buffer.glyph_infos
        clusters = [info.cluster for info in infos]
        if not spacing and clusters == list(range(len(text))):  # a glyph for each letter, as is usual
            return tuple(
                [
                    Glyph(info.codepoint, at.x_advance * unit, at.x_offset * unit, at.y_offset * unit, letter)
                    for info, at, letter in zip(infos, buffer.glyph_positions or (), text, strict=True)
                ]
            )
        starts = [0, *sorted(set(clusters))[1:]]
        unclaimed = {
            cluster: text[start:end]
            for cluster, start, end in zip(sorted(set(clusters)), starts, [*starts[1:], None], strict=False)
        }
        glyphs = []
        for index, (info, position) in enumerate(zip(infos, buffer.glyph_positions or (), strict=True)):
            advance = position.x_advance * unit
            if spacing and clusters[index + 1 : index + 2] != [info.cluster]:
                advance += spacing * 1000
            # The text goes to a cluster's letter rather than to an accent, which takes no room.
            is_accent = not position.x_advance and info.cluster in clusters[index + 1 : index + 2]
            meaning = "" if is_accent else unclaimed.pop(info.cluster, "")
            glyphs.append(
                Glyph(info.codepoint, advance, position.x_offset * unit, position.y_offset * unit, meaning)
            )
        return tuple(glyphs)

    def _ink(self, glyphs: tuple[Glyph, ...]) -> tuple[float, float, float, float]:
        """Left, right, top and bottom. With no ink at all, left is beyond right."""
        left, right, top, bottom = 1e9, -1e9, -1e9, 1e9
        pen, unit = 0.0, self._unit
        for glyph_id, advance, dx, dy, _ in glyphs:
            if (box := self._extents.get(glyph_id)) is None:
                box = self._font.get_glyph_extents(glyph_id) or self._hb.GlyphExtents(0, 0, 0, 0)
                self._extents[glyph_id] = box
            if box.width:
                x, y = pen + dx + box.x_bearing * unit, dy + box.y_bearing * unit
                left, right = min(left, x), max(right, x + box.width * unit)
                top, bottom = max(top, y), min(bottom, y + box.height * unit)
            pen += advance
        return left, right, top, bottom


def load_font(path: str, number: int, axes: tuple[tuple[str, float], ...]) -> Font:
    """The same Font, with its shaped words, for as long as the file stays the same."""
    stat = os.stat(path)
    return _load_font(path, number, axes, (stat.st_size, stat.st_mtime_ns))


@lru_cache(maxsize=128)
def _load_font(path: str, number: int, axes: tuple[tuple[str, float], ...], stamp: tuple[int, int]) -> Font:
    return Font(path, number, axes)
