"""Works out which parts of a cell its **stars** and <b>tags</b> apply to."""

from typing import NamedTuple

TAGS = {"b": "b", "strong": "b", "i": "i", "em": "i", "u": "u", "sup": "sup", "sub": "sub"}
_STARS = {1: ("i",), 2: ("b",), 3: ("b", "i")}


class Token(NamedTuple):
    kind: str  # text, xml, newline, stars or tag
    text: str
    tags: tuple[str, ...] = ()


def is_spelt(char: str) -> bool:
    """False for Chinese, Japanese and Korean, where markup has no spaces around it."""
    return char < "\u2e80"


def apply_emphasis(tokens: list[Token]) -> list[Token]:
    """Give each token the tags around it, so that stray or crossed tags cannot spoil the XML."""
    active: list[str] = []
    tagged = []
    for token in _stars_as_tags(tokens):
        if token.kind != "tag":
            tags = tuple(dict.fromkeys([*token.tags, *active]))
            tagged.append(Token(token.kind, token.text, tags))
            continue
        name = TAGS[token.text.strip("</>").lower()]
        if not token.text.startswith("</"):
            active.append(name)
        elif name in active:
            active.remove(name)
    return tagged


def _stars_as_tags(tokens: list[Token]) -> list[Token]:
    """Stars that hug a phrase become tags. Those in a sum, or with no partner, stay stars."""
    unused = {index: len(token.text) for index, token in enumerate(tokens) if token.kind == "stars"}
    tags: dict[int, list[Token]] = {index: [] for index in unused}
    opened: list[int] = []
    for index in unused:
        may_open, may_close = _roles(tokens, index)
        while may_close and unused[index] and opened:
            start = opened[-1]
            if {len(tokens[start].text), len(tokens[index].text)} == {1, 2}:
                break
            used = min(unused[start], unused[index])
            tags[start] += [Token("tag", f"<{name}>") for name in _STARS[used]]
            tags[index] += [Token("tag", f"</{name}>") for name in _STARS[used]]
            unused[start] -= used
            unused[index] -= used
            if not unused[start]:
                opened.pop()
        if may_open and unused[index]:
            opened.append(index)
    result = []
    for index, token in enumerate(tokens):
        if index not in unused:
            result.append(token)
            continue
        if unused[index]:
            result.append(Token("text", "*" * unused[index], token.tags))
        result += tags[index]
    return result


def _roles(tokens: list[Token], index: int) -> tuple[bool, bool]:
    """Whether these stars may start a phrase, and whether they may end one."""
    count = len(tokens[index].text)
    before, after = _text_at(tokens, index - 1)[-1], _text_at(tokens, index + 1)[0]
    if count == 1:
        follows_value = _is_operand(before, ")")
        if follows_value and _is_operand(after, "("):  # 2*3, X*(Y+1)
            return False, False
        if follows_value or after in "/,;)":  # a footnote's mark, or */*
            return False, not before.isspace()
    elif count > 3 or (before.isdigit() and after.isdigit()):
        return False, False
    return not after.isspace(), not before.isspace()


def _text_at(tokens: list[Token], index: int) -> str:
    return tokens[index].text if 0 <= index < len(tokens) and tokens[index].kind != "newline" else " "


def _is_operand(char: str, bracket: str) -> bool:
    return char == bracket or (char.isalnum() and is_spelt(char))
