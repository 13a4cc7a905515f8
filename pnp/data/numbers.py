"""The number that a piece of text spells, if it spells exactly one."""

import re
from collections.abc import Iterable
from functools import lru_cache

Number = int | float

_MONEY = r"(?:(?:US|R|A|C)?[$€£¥₹₩₽]|USD|EUR|GBP|CHF|kr\.?|zł)"
_SPELLING = re.compile(
    rf"([-+−–]?)\s?{_MONEY}?\s?([-−]?)([.,]?\d(?:[\d.,'’\s]{{0,40}}\d)?)([eE][-+]\d\d?)?\s?(%|{_MONEY})?"
)
_TOO_LONG = 64  # for that pattern
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,'’ \xa0\u202f])(?:\d\d\1)*\d{3}(?:\1\d{3})*")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，＋－％", "0123456789.,+-%")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


@lru_cache(maxsize=4096)
def parse_number(text: str, decimal: str | None = ".") -> Number | None:
    """`decimal` only decides spellings such as 1,500, which are no number when it is None."""
    text = text.strip()
    match = _SPELLING.fullmatch(text.translate(_FULL_WIDTH)) if len(text) < _TOO_LONG else None
    if not match:
        return None
    sign, inner_sign, digits, exponent, unit = match.groups()
    plain = _without_groups(digits, decimal)
    if plain is None or (sign and inner_sign):
        return None
    number = float(plain + (exponent or "")) if exponent or "." in plain else int(plain)
    if unit == "%":
        number = number / 100
    return tidy(-number if (sign or inner_sign) not in ("", "+") else number)


def _without_groups(digits: str, decimal: str | None) -> str | None:
    if digits.isdecimal():
        return digits
    if _EITHER.fullmatch(digits):
        if decimal is None:
            return None
        return digits.replace(",", ".") if decimal in digits else re.sub(r"\D", "", digits)
    if _GROUPED.fullmatch(digits):
        return re.sub(r"\D", "", digits)
    match = re.fullmatch(r"(.*)([.,])(\d+)", digits)
    if not match:
        return None
    whole, mark, fraction = match.groups()
    if mark not in whole and (not whole or whole.isdecimal() or _GROUPED.fullmatch(whole)):
        return re.sub(r"\D", "", whole) + "." + fraction
    return None


def is_ambiguous(text: str) -> bool:
    """Whether `text` is one number in England and another in Germany."""
    return parse_number(text, None) is None and parse_number(text, ".") is not None


def decimal_mark(texts: Iterable[str], usual: str | None) -> str | None:
    """The decimal mark that `texts` use, or `usual` if none of them shows it."""
    marks = set()
    for text in texts:
        if ("," in text or "." in text) and parse_number(text, None) is not None:
            last = max(",", ".", key=text.rfind)
            marks.add(last if text.count(last) == 1 else ",.".replace(last, ""))
    if len(marks) == 1:
        return marks.pop()
    return None if marks else usual


def tidy(number: Number) -> Number:
    """Rounded to a spreadsheet's 15 digits, so that 0.1 + 0.2 is 0.3, and an int if it is whole."""
    if isinstance(number, int):
        return number
    number = float(f"{number:.15g}")
    return int(number) if number.is_integer() and abs(number) < 1e15 else number
