"""Two versions of a text, with the words that differ marked."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

import regex

from pnp.core.color import parse_color
from pnp.core.diagnostics import PnpError
from pnp.impose.errata.icon_codes import ICON, ICON_CODE
from pnp.impose.guide.pen import INK
from pnp.text import Content, IconSource, Measure, TextStyle
from pnp.text.content import Icon, Inline, Paragraph, Span

RED, GREEN = parse_color("#a3261c"), parse_color("#14602e")
PLAIN = TextStyle(size=9.5, color=INK)
_OLD = PLAIN._replace(color=RED, pill=parse_color("#fbe0dc"))
_NEW = PLAIN._replace(color=GREEN, weight=700, pill=parse_color("#d5f0db"))
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
_TOKEN = regex.compile(rf"(?V1){ICON}[^{ICON}]*{ICON}|[[\w'’]--[{_UNSPACED}]]+|\X")
_SPOILT_BY_A_LINE = regex.compile(
    rf"[\d\p{{S}}\p{{Hangul}}{_UNSPACED}]|^\W+$"
)  # numbers, signs and icons too
_LONGEST_COMPARED = 1500  # tokens; comparing takes the square of this

Marked = list[tuple[str, TextStyle]]


def unmarked(text: str, style: TextStyle = PLAIN) -> Marked:
    return [(text, style)]


def marked(was: str, now: str) -> tuple[Marked, Marked]:
    old, new = ([token[0] for token in _TOKEN.finditer(text)] for text in (was, now))
    before: Marked = []
    after: Marked = []
    for is_same, gone, come in _stretches(old, new):
        struck = _OLD if _SPOILT_BY_A_LINE.search(gone) else _OLD._replace(decoration="line-through")
        before += _styled(gone, PLAIN if is_same else struck)
        after += _styled(come, PLAIN if is_same else _NEW)
    return before, after


def _stretches(old: Sequence[str], new: Sequence[str]) -> list[tuple[bool, str, str]]:
    """A space between two changed words is part of one change."""
    matcher = SequenceMatcher(" ".__eq__, old, new, autojunk=len(new) > _LONGEST_COMPARED)
    stretches: list[tuple[bool, str, str]] = []
    for tag, start, stop, first, last in matcher.get_opcodes():
        gone, come = "".join(old[start:stop]), "".join(new[first:last])
        is_same = tag == "equal" and gone != " "
        if stretches and not is_same and not stretches[-1][0]:
            _, earlier_gone, earlier_come = stretches.pop()
            gone, come = earlier_gone + gone, earlier_come + come
        stretches.append((is_same, gone, come))
    return stretches


def _styled(text: str, style: TextStyle) -> Marked:
    before, words, after = text.partition(text.strip()) if text.strip() else (text, "", "")
    return [(before, PLAIN), (words, style), (after, PLAIN)]


def as_content(parts: Marked, icons: IconSource) -> Content:
    inlines = tuple(inline for text, style in parts for inline in _inlines(text, style, icons))
    return Content((Paragraph(inlines, PLAIN),) if inlines else (), PLAIN)


def _inlines(text: str, style: TextStyle, icons: IconSource) -> Iterator[Inline]:
    done = 0
    for match in ICON_CODE.finditer(text):
        if match.start() > done:
            yield Span(text[done : match.start()], style)
        name, color = match.groups()
        try:
            tinted = style._replace(color=parse_color(color)) if color else style
            yield Icon(name, tinted, Measure(em=1.05), icons(name))
        except PnpError:  # the game no longer has it
            yield Span(f"[{name}]", style)
        done = match.end()
    if text[done:]:
        yield Span(text[done:], style)
