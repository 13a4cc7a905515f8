"""Other tools' codes in the cells: line breaks, HTML's entities, and codes that stand for symbols."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from pnp.core.diagnostics import Diagnostic, first_few, warning
from pnp.data import Column, Value
from pnp.game.bare.columns import Placement
from pnp.game.bare.contents import Contents

# "50%next" is no break, but "gain 2%nDraw" is.
_BREAK = re.compile(r"\\n|\\13\\|(?<!\d)%n|%n(?![a-z])|(?i:</br>)")
_HTML_BREAK = re.compile(r"(?i:<br\s*/?>)")
_ENTITY = re.compile(r"&(?!nbsp;)(?:[A-Za-z]{2,8}|#\d{2,6}|#x[0-9A-Fa-f]{2,5});")
_LETTERS = "[0-9A-Za-zÀ-žА-я]"
_CODE = re.compile(
    rf"(?<!\{{)\{{{_LETTERS}{{1,10}}(?:/{_LETTERS})?\}}(?!\}})|\([A-Z]{{2,5}}\)|@?\[{_LETTERS}{{1,10}}\](?!\()"
    r"|(?<![^\W\d])(?<!\\):[A-Za-z][\w-]{1,40}:|(?<!\\):[a-z][a-z0-9_-]{1,40}:(?![^\W\d])"
)
_FOREIGN = re.compile(
    # A tag that closes, has an attribute or is HTML's. "<fierce>" and "<= 2" are text.
    r"(?i:</(?!(?:b|strong|i|em|u|sup|sub)>)\w+>|<[a-z]\w*(?: +[\w-]+)? ?=[^<>]{1,80}>"
    r"|<(?:p|div|span|ul|ol|li|hr|center|small|big|h\d) ?/?>)"
    r"|\[/\w+\]|\[\w+=[^\]]{1,40}\]|\{\{[^{}]{1,40}\}\}|\\\d{2,3}\\"
)
_MOST_SHOWN = 6


@dataclass
class Markup:
    line_breaks: list[str] = field(default_factory=list)
    badges: list[str] = field(default_factory=list)  # codes, with their brackets
    replace: dict[str, dict[str, str]] = field(default_factory=dict)  # by column
    unknown: dict[str, Value] = field(default_factory=dict)  # each with the first cell that has it


def find_markup(contents: Contents, placed: Placement) -> Markup:
    slots = placed.slots
    plain = [slots[slot] for slot in ("name", "type") if slot in slots]  # printed with no markup
    rich = [slots[slot] for slot in ("cost", "rules", "flavor", "footer") if slot in slots]
    rich += [*placed.more_rules, *placed.stats, *placed.details]

    joined = {column: "\n".join(set(contents.texts[column])) for column in plain + rich}

    def matches(pattern: re.Pattern[str], columns: list[Column]) -> Iterator[tuple[str, Column, Value]]:
        columns = [column for column in columns if pattern.search(joined[column])]
        for row in contents.table.rows if columns else ():
            for column in columns if row.copies else ():
                value = row.by_name[column.name]
                yield from ((match[0], column, value) for match in pattern.finditer(value.text))

    found = Markup(line_breaks=sorted({text for text, _, _ in matches(_BREAK, rich)}))
    for text, column, _ in matches(_ENTITY, plain + rich):
        if (letter := html.unescape(text)) != text and letter.isprintable():
            found.replace.setdefault(column.name, {})[text] = letter
    for text, column, _ in (*matches(_BREAK, plain), *matches(_HTML_BREAK, plain)):
        found.replace.setdefault(column.name, {})[text] = " "
    codes = [
        each for each in matches(_CODE, rich) if each[0][0] != ":" or not contents.is_icon(each[0][1:-1])
    ]
    uses = Counter(text for text, _, _ in codes)
    # Where one (ATK) is repeated, a single (DEF) is a code too. Braces are hardly ever anything else.
    kinds = {text[0] for text, count in uses.items() if count > 1}
    kinds |= {"{"} if sum(text[0] == "{" for text in uses) > 1 else set()
    found.badges = sorted(text for text in uses if text[0] in kinds or text[0] == ":")
    closed = {text[2:-1] for text, _, _ in matches(_FOREIGN, rich) if text.startswith("[/")}
    found.badges = [text for text in found.badges if text[1:-1] not in closed]  # [b]bold[/b]
    for text, _, value in codes:
        # One word in brackets is ordinary text. One between colons may be a misspelt icon.
        if (text[0] in "{@" and text not in found.badges) or (text[0] == ":" and uses[text] == 1):
            found.unknown.setdefault(text, value)
    for text, _, value in matches(_FOREIGN, plain + rich):
        if not _BREAK.fullmatch(text):
            found.unknown.setdefault(text, value)
    return found


def badge_text(code: str) -> str:
    return code.lstrip("@")[1:-1]


def on_unknown(markups: list[Markup]) -> list[Diagnostic]:
    """One warning for the whole file."""
    unknown = {text: value for markup in markups for text, value in markup.unknown.items()}
    if not unknown:
        return []
    shown = [f"{text} ({value.place.cell})" for text, value in unknown.items()]
    message = f"pnp does not know these codes, and prints their letters: {first_few(shown, _MOST_SHOWN)}"
    hint = "pnp knows **bold**, *italic*, <br> and icons such as :two-coins: (see pnp list icons WORD)"
    return [warning("unknown-markup", message, next(iter(unknown.values())).place, hint)]
