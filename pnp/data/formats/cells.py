"""How text and formulas become cells, whichever file they come from."""

import re
import unicodedata
from collections.abc import Iterable

from pnp.data.grid import Cell, column_letters

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TERM = r"(?:(?:SUM|SUBTOTAL|SUMIFS?|AGGREGATE)\([^()]*\)|[A-Z]{1,3}\d+)"
_ONLY_ADDS = re.compile(rf"\+?{_TERM}(?:\+{_TERM})*")


def _unescape(match: re.Match[str]) -> str:
    code = int(match[1], 16)
    return match[0] if 0xD800 <= code < 0xE000 else chr(code)


def _regular(text: str) -> str:
    if "_x" in text:
        text = _ESCAPE.sub(_unescape, text)
    text = unicodedata.normalize("NFC", text)  # a Mac may save é as e and an accent
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\v", "\n")


def clean(text: str) -> str:
    """Without the space around it that nobody can see, and with one kind of line break."""
    return _regular(text).strip().strip("\u200b\ufeff").strip()


def styled(runs: Iterable[tuple[str, bool, bool]]) -> str | Cell:
    """A cell from runs of text, bold and italic."""
    parts = [(_regular(text), bold, italic) for text, bold, italic in runs]
    whole = "".join(part[0] for part in parts)
    text = whole.strip()
    if not text or not any(bold or italic for _, bold, italic in parts):
        return text
    markup, position = [], -whole.index(text)
    for part, bold, italic in parts:
        if kept := text[max(position, 0) : max(position + len(part), 0)]:
            markup.append((kept, bold, italic))
        position += len(part)
    return Cell(text, markup=tuple(markup))


def sums_own_column(formula: str, column: int) -> bool:
    """True of SUM(B2:B9) or B5+B9 in column B. A card's own quantity may well be SUM(C2:E2), B2 or
    60-SUM(B2:B9), so those are not totals."""
    formula = re.sub(r"[\s$]", "", formula.upper()).removeprefix("=")
    if len(formula) > 2000 or "!" in formula or not _ONLY_ADDS.fullmatch(formula):
        return False
    if "[" in formula:  # the total row of an Excel table
        return formula.startswith("SUBTOTAL") and "@" not in formula and "#THISROW" not in formula
    return len(re.findall(rf"(?<![A-Z]){column_letters(column)}(?:\d+|(?=:)|(?<=:[A-Z])\b)", formula)) > 1
