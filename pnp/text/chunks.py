"""Turns the words of one style into Chunks: shaped, measured stretches inside which no line may end.

Lengths here are millimetres at the size that the style asks for. Shrinking scales them all alike.
"""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from pnp.core.face import Word
from pnp.core.units import POINT
from pnp.text.characters import SOFT_HYPHEN, clusters, is_invisible, script_of, unbreakable_parts
from pnp.text.content import LINE_BREAK, Artwork, Blank, Icon
from pnp.text.fonts import FontBook, Match
from pnp.text.shaping import Font
from pnp.text.style import BOLD, TextStyle

_TOKENS = re.compile(f"[^ {LINE_BREAK}]+ ?| ?{LINE_BREAK} ?| ")
_SLANT = 0.2
_THICKENING = 0.035  # ems
_PILL_PADDING = 0.4  # ems
ICON_MARGIN = 0.05  # ems on either side


@dataclass(frozen=True, slots=True, eq=False)
class Pen:
    """What neighbouring Pieces share, if they are to be drawn as one Run."""

    font: Font
    style: TextStyle
    level: int  # of the bidirectional algorithm; odd runs right to left
    slant: float = 0.0
    thickening: float = 0.0  # the width of a stroke that stands in for a bold font


class Fragment(NamedTuple):
    """A Word, an icon (with `artwork`) or a blank (with neither). Ink is from its origin, y upwards."""

    pen: Pen
    word: Word | None
    width: float
    left: float
    right: float
    top: float
    bottom: float
    artwork: Artwork | None = None


@dataclass(slots=True)  # never changed, but there are too many to pay for freezing them
class Chunk:
    fragments: tuple[Fragment, ...]  # for the middle of a line: with any space that follows
    advance: float
    ending: tuple[Fragment, ...]  # for the end of a line: without that space, or with a hyphen
    width: float
    missing: str = ""
    ends_line: bool = False

    def then(self, other: "Chunk") -> "Chunk":
        ending, width = self.fragments + other.ending, self.advance + other.width
        if not other.ending:
            ending, width = self.ending, self.width
        missing = self.missing + other.missing
        return Chunk(
            self.fragments + other.fragments,
            self.advance + other.advance,
            ending,
            width,
            missing,
            other.ends_line,
        )


_BREAK = Chunk((), 0.0, (), 0.0, ends_line=True)


class Shaper:
    """Makes and remembers the Chunks of one style and direction."""

    def __init__(self, fonts: FontBook, style: TextStyle, level: int) -> None:
        self._fonts, self._style, self._level = fonts, style, level
        self._em = style.size * POINT
        self._pens: dict[Font, Pen] = {}
        self._cluster_pens: dict[str, Pen | None] = {}
        self._gaps: dict[Pen, Chunk] = {}
        self._tokens: dict[str, tuple[Chunk, ...]] = {}
        self.pen = self._pen(fonts.match(style.font, style.weight, style.italic))
        self.cap_height = self.pen.font.cap_height * self._em

    def chunks(self, text: str) -> list[Chunk]:
        found: list[Chunk] = []
        known = self._tokens
        for token in _TOKENS.findall(text):
            found += known.get(token) or known.setdefault(token, self._token(token))
        return found

    def icon(self, icon: Icon) -> Chunk:
        """Level with the capitals beside it, so that it stands on the baseline as round letters do."""
        height, margin = icon.height.at(self._style.size), ICON_MARGIN * self._em
        width = height * icon.artwork.aspect
        bottom = (self.cap_height - height) / 2 + self._style.rise * self._em
        return _solid(
            Fragment(
                self.pen,
                None,
                width + 2 * margin,
                margin,
                margin + width,
                bottom + height,
                bottom,
                icon.artwork,
            )
        )

    def blank(self, blank: Blank) -> Chunk:
        width, margin = blank.width.at(self._style.size), ICON_MARGIN * self._em
        top = (self._style.rise - 0.06) * self._em
        return _solid(
            Fragment(self.pen, None, width + 2 * margin, margin, margin + width, top, top - 0.06 * self._em)
        )

    def pill_end(self) -> Chunk:
        """The room between the end of a pill and its words. It has no ink."""
        return _solid(Fragment(self.pen, None, _PILL_PADDING * self._em, 1.0, 0.0, 0.0, 0.0))

    def _token(self, token: str) -> tuple[Chunk, ...]:
        if LINE_BREAK in token:
            return (_BREAK,)
        word = token.rstrip(" ")
        chunks = [self._chunk(part) for part in unbreakable_parts(word)] if word else []
        if word != token:
            # A space shares its word's font, which keeps a line of Arabic or Hindi in one Run.
            pen = (
                chunks[-1].fragments[-1].pen
                if chunks and chunks[-1].fragments and word[-1].isalpha()
                else self.pen
            )
            gap = self._gaps.get(pen) or self._gaps.setdefault(pen, self._gap(pen))
            chunks[-1:] = [chunks[-1].then(gap) if chunks else gap]
        return tuple(chunks)

    def _gap(self, pen: Pen) -> Chunk:
        space = word_fragment(" ", pen if pen.font.has(" ") else self._pen_for(" ") or pen)
        return Chunk((space,), space.width, (), 0.0)

    def _chunk(self, part: str) -> Chunk:
        text = part.replace(SOFT_HYPHEN, "")
        fragments, missing = self._fragments(text)
        if len(fragments) == 1 and text == part:  # nearly every word
            advance = fragments[0].width
            return Chunk(
                fragments, advance, fragments, advance - self._style.letter_spacing * self._em, missing
            )
        ending = fragments + self._fragments("-")[0] if part.endswith(SOFT_HYPHEN) else fragments
        trailing = self._style.letter_spacing * self._em if ending else 0.0
        width = sum(fragment.width for fragment in ending) - trailing
        return Chunk(fragments, sum(fragment.width for fragment in fragments), ending, width, missing)

    def _fragments(self, text: str) -> tuple[tuple[Fragment, ...], str]:
        if text and text.isascii() and self.pen.font.has(text):
            return (word_fragment(text, self.pen),), ""
        if all(map(is_invisible, text)):
            return (), ""
        fragments, missing = [], ""
        for (pen, _), group in groupby(clusters(text), lambda one: (self._pen_for(one), script_of(one))):
            part = "".join(group)
            fragments.append(word_fragment(part, pen or self.pen))
            if pen is None:
                missing += "".join(char for char in part if self._pen_for(char) is None) or part
        return tuple(fragments), missing

    def _pen_for(self, cluster: str) -> Pen | None:
        if cluster not in self._cluster_pens:
            style = self._style
            match = self._fonts.match_for(cluster, style.font, style.weight, style.italic)
            self._cluster_pens[cluster] = match and self._pen(match, is_sign=not cluster[0].isalnum())
        return self._cluster_pens[cluster]

    def _pen(self, match: Match, is_sign: bool = False) -> Pen:
        if match.font not in self._pens:
            style = self._style
            slant = _SLANT if style.italic and not match.italic else 0.0
            thicken = style.stressed and match.weight < BOLD <= style.weight
            self._pens[match.font] = Pen(
                match.font, style, self._level, slant, _THICKENING * self._em * thicken
            )
        pen = self._pens[match.font]
        if is_sign and (pen.slant or pen.thickening) and pen is not self.pen:
            return Pen(match.font, self._style, self._level)  # suits and emoji stay upright, like icons
        return pen


def word_fragment(text: str, pen: Pen) -> Fragment:
    style = pen.style
    em = style.size * POINT
    unit, rise = em / 1000, style.rise * em
    spacing = style.letter_spacing + (_THICKENING / 2 if pen.thickening else 0.0)
    word, left, right, top, bottom = pen.font.shape(text, style.features, spacing, pen.level % 2 == 1)
    if pen.slant and left < right:
        left, right = left + pen.slant * bottom, right + pen.slant * top
    return Fragment(
        pen, word, word.width * unit, left * unit, right * unit, top * unit + rise, bottom * unit + rise
    )


def _solid(fragment: Fragment) -> Chunk:
    return Chunk((fragment,), fragment.width, (fragment,), fragment.width)
