"""The `rich` filter: a cell's light markup as inline XML. Whatever is not markup prints as typed."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

Attributes = Mapping[str, object]

_ESCAPES = {ord(char): f"&#{ord(char)};" for char in "\"'\n"} | {38: "&amp;", 60: "&lt;", 62: "&gt;"}
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_TAGS = {"b": "b", "strong": "b", "i": "i", "em": "i", "u": "u", "sup": "sup", "sub": "sub"}
_STARS = {1: ("i",), 2: ("b",), 3: ("b", "i")}
_BULLET = re.compile(r"\s*(?:•\s*|[-*][ \t]+(?=[^\d\s]))")
_SYNTAX = {
    "newline": r"\r\n|[\n\r\v\f\u2028\u2029]|(?i:<br\s*/?>)",
    "tag": rf"(?ai:</?(?:{'|'.join(_TAGS)})>)",
    "space": r"&nbsp;",
    "escaped": r"\\[*_:]",
    "stars": r"\*+",
    "blank": r"_{3,}",
    "icon": r":[A-Za-z0-9][A-Za-z0-9_-]{0,80}:",
}


class _Token(NamedTuple):
    kind: str  # a key of _SYNTAX, or text, code, keyword, xml
    text: str
    tags: tuple[str, ...] = ()


def _escape(text: str) -> str:
    return _UNPRINTABLE.sub("", text).replace("\v", " ").replace("\f", " ").translate(_ESCAPES)


def _attributes(attrs: Attributes) -> str:
    """Settings as XML. A name that XML cannot hold is bent into one, for the layout to report as unknown."""
    named = {
        re.sub(r"^(?![A-Za-z])|[^A-Za-z0-9-]", "x", key.replace("_", "-")): value
        for key, value in attrs.items()
    }
    return "".join(f' {name}="{_escape(str(value))}"' for name, value in named.items())


def _any_of(words: Sequence[str], whole_words: bool) -> str:
    """A pattern that prefers the longest. With `whole_words`, letters at either end may not run on."""
    patterns = []
    for word in sorted(filter(None, words), key=len, reverse=True):
        starts, ends = (whole_words and char.isalpha() and ord(char) < 0x2E80 for char in (word[0], word[-1]))
        patterns.append(r"(?<![^\W\d_])" * starts + re.escape(word) + r"(?![^\W\d_])" * ends)
    return "|".join(patterns) or "(?!)"


class RichText:
    def __init__(
        self,
        icons: Mapping[str, str | Attributes],
        keywords: Mapping[str, Attributes],
        breaks: Sequence[str],
        is_icon: Callable[[str], bool],
    ) -> None:
        self._is_icon = is_icon
        self._codes = {code: self._icon(icon) for code, icon in icons.items()}
        self._keywords = {
            word: f"<span{_attributes(attrs or {'weight': 'bold'})}>{_escape(word)}</span>"
            for word, attrs in keywords.items()
        }
        syntax = {"code": _any_of(list(icons), True), **_SYNTAX, "keyword": _any_of(list(keywords), True)}
        syntax["newline"] += "|" + _any_of(breaks, False)
        self._pattern = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in syntax.items()))

    def __call__(self, value: object) -> str:
        return self.rich(value)

    def rich(self, value: object) -> str:
        """`value` is text, or a cell, whose own bold and italic are kept."""
        text = str(value)
        markup = getattr(value, "markup", None)
        if not markup and not self._pattern.search(text) and not _BULLET.match(text):
            return _escape(text)
        styles = [("b",) * bold + ("i",) * italic for part, bold, italic in markup or () for _ in part]
        text = "".join(part for part, _, _ in markup) if markup else text
        return _paragraphs(_apply_tags(_pair_stars(list(self._tokens(text, styles)))))

    @staticmethod
    def _icon(icon: str | Attributes) -> str:
        attrs = {"icon": icon} if isinstance(icon, str) else icon
        return (
            f"<icon{_attributes({'name' if key == 'icon' else key: value for key, value in attrs.items()})}/>"
        )

    def _tokens(self, text: str, styles: list[tuple[str, ...]]) -> Iterator[_Token]:
        done = position = icon_end = 0
        while match := self._pattern.search(text, position):
            kind, start = match.lastgroup or "", match.start()
            if kind == "icon" and not self._means_icon(match, icon_end):
                position = start + 1
                continue
            yield from _styled(text, done, start, styles)
            tags = styles[start] if styles else ()
            if kind in ("stars", "tag", "newline"):
                yield _Token(kind, match[0], tags)
            else:
                yield _Token("xml", self._xml(kind, match[0]), tags)
            done = position = match.end()
            icon_end = done if kind in ("icon", "code") else icon_end
        yield from _styled(text, done, len(text), styles)

    def _means_icon(self, match: re.Match[str], icon_end: int) -> bool:
        """A name that no icon has still counts when it stands alone, so that a slip is reported."""
        name, text = match[0][1:-1], match.string
        if not any(map(str.isalpha, name)):
            return False
        before = text[match.start() - 1 : match.start()] if match.start() != icon_end else ""
        after = text[match.end() : match.end() + 1]
        if before.isalpha() and after.isalnum():  # Type:Fire:Rare
            return False
        return name in self._codes or (len(name) > 1 and not before.isalpha()) or self._is_icon(name)

    def _xml(self, kind: str, text: str) -> str:
        if kind == "code":
            return self._codes[text]
        if kind == "icon":
            return self._codes.get(text[1:-1]) or self._icon(text[1:-1])
        if kind == "keyword":
            return self._keywords[text]
        if kind == "blank":
            return f'<blank width="{max(3, len(text) / 2):g}em"/>'
        return "\u00a0" if kind == "space" else text[1:]


def _styled(text: str, start: int, end: int, styles: list[tuple[str, ...]]) -> Iterator[_Token]:
    if not styles and start < end:
        yield _Token("text", text[start:end])
    for tags, group in groupby(styles[start:end]):
        end = start + len(list(group))
        yield _Token("text", text[start:end], tags)
        start = end


def _edge(tokens: list[_Token], index: int, end: int) -> str:
    """The first (0) or last (-1) character of a token, as far as it decides what a star beside it means."""
    if not 0 <= index < len(tokens) or tokens[index].kind == "newline":
        return " "
    return tokens[index].text[end]


def _pair_stars(tokens: list[_Token]) -> list[_Token]:
    """Turn stars that hug a phrase into tags. Those inside a word or a sum, or unpaired, stay stars."""
    opened: list[tuple[int, int]] = []  # token, and how many of its stars are unused
    tags: dict[int, list[_Token]] = {}
    unused: dict[int, int] = {}
    for index, token in enumerate(tokens):
        if token.kind == "newline":
            opened = [(start, count) for start, count in opened if count > 1]  # a lone star marks a footnote
        if token.kind != "stars" or len(token.text) > 3:
            continue
        before, after = _edge(tokens, index - 1, -1), _edge(tokens, index + 1, 0)
        count = len(token.text)
        in_sum = (
            before.isdigit() and after.isdigit()
            if count > 1
            else _is_operand(before, ")") and _is_operand(after, "(")
        )
        while count and opened and not before.isspace() and not in_sum:
            start, waiting = opened[-1]
            if {count, waiting} == {1, 2} and (len(token.text), len(tokens[start].text)) in ((1, 2), (2, 1)):
                break
            used = min(count, waiting)
            tags[start] = [_Token("tag", f"<{name}>") for name in _STARS[used]] + tags.get(start, [])
            tags.setdefault(index, []).extend(_Token("tag", f"</{name}>") for name in _STARS[used])
            count, unused[start] = count - used, waiting - used
            opened[-1:] = [(start, waiting - used)] if waiting > used else []
        unused[index] = count
        starts_phrase = count > 1 or not (_is_operand(before, ")") or after in "/,.;)")
        if count and not after.isspace() and not in_sum and starts_phrase:
            opened.append((index, count))
    paired = []
    for index, token in enumerate(tokens):
        if token.kind == "stars":
            token = token._replace(kind="text", text="*" * unused.get(index, len(token.text)))
        paired += [token] * bool(token.text) + tags.get(index, [])
    return paired


def _is_operand(char: str, bracket: str) -> bool:
    return char == bracket or (char.isalnum() and ord(char) < 0x2E80)


def _apply_tags(tokens: list[_Token]) -> list[_Token]:
    """Give each token the tags around it, so that stray or crossed tags cannot spoil the XML."""
    active: list[str] = []
    tagged = []
    for token in tokens:
        if token.kind != "tag":
            tagged.append(
                token._replace(tags=tuple(dict.fromkeys([*token.tags, *active]))) if active else token
            )
        elif (name := _TAGS[token.text.strip("</>").lower()]) and token.text[1] != "/":
            active.append(name)
        elif name in active:
            active.remove(name)
    return tagged


def _paragraphs(tokens: list[_Token]) -> str:
    """The first paragraph is left bare, so that it runs on from whatever the layout puts before it."""
    lines: list[list[_Token]] = [[]]
    for token in tokens:
        if token.kind == "newline":
            lines.append([])
        else:
            lines[-1].append(token)
    blocks: list[tuple[str, list[str]]] = []
    after_gap = False
    for line in lines:
        if all(token.kind == "text" and not token.text.strip() for token in line):
            after_gap = True
            continue
        if item := _list_item(line):
            blocks.append(("li", [_inline(item)]))
        elif not blocks or after_gap or blocks[-1][0] == "li":
            blocks.append(("p" if blocks else "", [_inline(line)]))
        else:
            blocks[-1][1].append(_inline(line))
        after_gap = False
    return "".join(_wrapped("<br/>".join(parts), (tag,) if tag else ()) for tag, parts in blocks)


def _list_item(line: list[_Token]) -> list[_Token] | None:
    """The line without its bullet, if it has one. "- 1 Action" is a minus, and prints as typed."""
    first, *rest = line
    bullet = _BULLET.match(first.text + "x" * bool(rest)) if first.kind == "text" else None
    if bullet and (rest or first.text[bullet.end() :]):
        return [first._replace(text=first.text[bullet.end() :]), *rest]
    return None


def _inline(line: list[_Token]) -> str:
    return "".join(
        _wrapped("".join(token.text if token.kind == "xml" else _escape(token.text) for token in group), tags)
        for tags, group in groupby(line, lambda token: token.tags)
    )


def _wrapped(xml: str, tags: tuple[str, ...]) -> str:
    for tag in reversed(tags):
        xml = f"<{tag}>{xml}</{tag}>"
    return xml
