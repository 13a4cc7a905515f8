"""Shows a number as a spreadsheet does under a format code such as 0.0%, "$"#,##0 or 000."""

import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from pnp.data.formats.date_format import is_date, show_date
from pnp.data.grid import Cell
from pnp.data.numbers import Number, tidy

# The formats that files name only by number. Excel shows 14 and 22 in the reader's own regional order,
# which a file does not record; year first is the order that nobody misreads.
BUILT_IN = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 48: "##0.0E+0",
    5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)", 7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)",
    12: "# ?/?", 13: "# ??/??", 14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
    18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm",
    37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
    41: "#,##0;(#,##0);-", 42: "$#,##0;$(#,##0);$-", 43: "#,##0.00;(#,##0.00);-",
    44: "$#,##0.00;$(#,##0.00);$-", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 49: "@",
    **dict.fromkeys([*range(27, 32), 36, *range(50, 59)], "yyyy-mm-dd"),
}  # fmt: skip
_TOKEN = re.compile(
    r'"[^"]*"?|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARE |= {"=": operator.eq, "<>": operator.ne}
_PADDING = {"0": "0", "#": "", "?": ""}  # for each digit placeholder, what shows when it has no digit
_ROUNDING = Context(prec=700, rounding=ROUND_HALF_UP)
Tokens = list[str]


def number_cell(number: Number, code: str, from_1904: bool = False, decimal: str | None = None) -> str | Cell:
    number = tidy(number)
    if code == "General" and isinstance(number, int):
        return str(number)
    return Cell(show_number(number, code, from_1904, decimal or ".").strip(), number)


@lru_cache(maxsize=256)
def _sections(code: str) -> list[Tokens]:
    sections: list[Tokens] = [[]]
    for token in _TOKEN.findall(code[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token.startswith("["):  # [$€-407] is a currency; colours and conditions show nothing
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if token.startswith('"'):
        return token.strip('"')
    return token[1:] if token.startswith("\\") else "" if token.startswith(("_", "*")) else token


def show_text(text: str, code: str) -> str:
    """Text under a format such as "Level "@."""
    tokens = _sections(code)[-1]
    return "".join(text if t == "@" else _literal(t) for t in tokens).strip() if "@" in tokens else text


@lru_cache(maxsize=4096)
def show_number(number: Number, code: str, from_1904: bool = False, decimal: str = ".") -> str:
    tokens, signed = _section_for(number, code)
    if is_date(tokens):
        return show_date(number, tokens, _literal, from_1904) or _general(number)
    marks = str.maketrans(".,", ",." if decimal == "," else ".,")
    size = Decimal(str(abs(number))) * 100 ** tokens.count("%")
    if any(token.lower() == "general" for token in tokens):
        shown = _general(abs(number)).translate(marks)
        text = "".join(shown if token.lower() == "general" else _literal(token) for token in tokens)
    elif "/" in tokens[1:] and tokens[tokens.index("/") - 1] in _PADDING:
        text = _fraction(size, tokens)
    elif any(token.upper() in ("E+", "E-") for token in tokens):
        text = _scientific(size, tokens, marks)
    else:
        text = _fixed(size, tokens, marks)
    return "-" + text.lstrip() if signed and number < 0 and re.search("[1-9]", text) else text


def _section_for(number: Number, code: str) -> tuple[Tokens, bool]:
    """The part of the code that applies, and whether a minus sign is still to be added."""
    sections = [tokens for tokens in _sections(code)[:3] if "@" not in tokens]
    if not code or not sections:
        return ["General"], True
    conditions = [next(filter(None, map(_CONDITION.fullmatch, tokens)), None) for tokens in sections]
    if any(conditions):
        for tokens, test in zip(sections, conditions, strict=True):
            if not test or _COMPARE[test[1]](number, float(test[2])):
                return tokens, not (test and test[1] in ("<", "<=") and float(test[2]) <= 0)
        return ["General"], True
    if number < 0 and len(sections) > 1:
        return sections[1], False
    return sections[2 if number == 0 and len(sections) > 2 else 0], True


def _general(number: Number) -> str:
    """A cell of ordinary width shows about ten digits."""
    if isinstance(number, int):
        return str(number)
    if not 1e-9 <= abs(number) < 1e15:
        return f"{number:.6G}"
    return f"{number:.{max(1, 10 - len(str(int(abs(number)))))}f}".rstrip("0").rstrip(".")


def _rounded(size: Decimal, places: int) -> Decimal:
    return size.quantize(Decimal(1).scaleb(-places), context=_ROUNDING)


def _fixed(size: Decimal, tokens: Tokens, marks: dict[int, int]) -> str:
    slots = [i for i, token in enumerate(tokens) if token in _PADDING]
    if not slots:
        return "".join(map(_literal, tokens))
    point = tokens.index(".") if "." in tokens else len(tokens)
    whole_slots, part_slots = [i for i in slots if i < point], [i for i in slots if i > point]
    shown, grouped = list(map(_literal, tokens)), False
    for i, token in enumerate(tokens):
        if token == "," and i > slots[0] and (tokens[i - 1] in _PADDING or tokens[i - 1] == ","):
            shown[i] = ""
            if whole_slots and i < whole_slots[-1]:
                grouped = True
            else:
                size /= 1000  # a comma after the digits counts in thousands
    whole, _, part = f"{_rounded(size, len(part_slots)):f}".partition(".")
    whole, part = whole.lstrip("0"), part.rstrip("0")
    for index, slot in enumerate(part_slots):
        shown[slot] = part[index] if index < len(part) else _PADDING[tokens[slot]]
    if point < len(tokens):
        shown[point] = ("" if whole_slots else whole) + ".".translate(marks)
    for slot in reversed(whole_slots):
        digits = whole if slot == whole_slots[0] else whole[-1:]
        shown[slot], whole = digits or _PADDING[tokens[slot]], whole[:-1]
    if grouped:
        digits = "".join(shown[slot] for slot in whole_slots)
        for slot in whole_slots:
            shown[slot] = ""
        shown[whole_slots[-1]] = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", digits).translate(marks)
    return "".join(shown)


def _scientific(size: Decimal, tokens: Tokens, marks: dict[int, int]) -> str:
    at = next(i for i, token in enumerate(tokens) if token.upper() in ("E+", "E-"))
    whole, _, part = "".join(t for t in tokens[:at] if t in _PADDING or t == ".").partition(".")
    step = max(1, len(whole))
    exponent = size.adjusted() // step * step if size else 0
    if _rounded(size.scaleb(-exponent), len(part)) >= 10**step:
        exponent += step
    sign = "-" if exponent < 0 else "+" if tokens[at][1] == "+" else ""
    power = _fixed(Decimal(abs(exponent)), tokens[at + 1 :], marks)
    return _fixed(size.scaleb(-exponent), tokens[:at], marks) + tokens[at][0] + sign + power


def _fraction(size: Decimal, tokens: Tokens) -> str:
    start = slash = tokens.index("/")
    while start and tokens[start - 1] in _PADDING:
        start -= 1
    end = slash + 1
    while end < len(tokens) and (tokens[end] in _PADDING or tokens[end].isdecimal()):
        end += 1
    below = "".join(tokens[slash + 1 : end])
    if below.isdecimal() and int(below):
        top, bottom = int(_rounded(size * int(below), 0)), int(below)
    else:
        top, bottom = Fraction(size).limit_denominator(max(9, 10 ** len(below) - 1)).as_integer_ratio()
    before, after = "".join(map(_literal, tokens[:start])), "".join(map(_literal, tokens[end:]))
    if any(token in _PADDING for token in tokens[:start]):
        whole, top = divmod(top, bottom)
        before = _fixed(Decimal(whole), tokens[:start], {})
        if not top:
            return (before.rstrip() + ("" if re.search(r"\d", before) else "0")) + after
    return f"{before}{top}/{bottom}{after}"
