"""Shows a spreadsheet's day number as a date or time. Names of days and months are English."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

_PART = re.compile(r"y+|m+|d+|h+|s+|\[(h+|m+|s+)\]", re.IGNORECASE)
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_DAY_ZERO = datetime(1899, 12, 30)


def day_number(moment: datetime) -> float:
    return (moment.replace(tzinfo=None) - _DAY_ZERO) / timedelta(days=1)


def is_date(tokens: Sequence[str]) -> bool:
    return any(map(_PART.fullmatch, tokens)) and not {"#", "?", "General"} & set(tokens) and tokens[0] != "0"


def show_date(
    days: float, tokens: Sequence[str], literal: Callable[[str], str], from_1904: bool
) -> str | None:
    """None if `days` is no date."""
    if not 0 <= days < 2_950_000:
        return None
    codes = [token.lower() for token in tokens]
    seconds = round(days * 86400, min(codes.count("0"), 3))
    # Spreadsheets count a 29 February 1900 that never was.
    moment = _DAY_ZERO + timedelta(days=1462 if from_1904 else days < 60, seconds=seconds)
    twelve_hours = "am/pm" in codes or "a/p" in codes
    decimals = iter(f"{moment.microsecond:06}")
    shown = []
    for index, code in enumerate(codes):
        if code in ("am/pm", "a/p"):
            shown.append(tokens[index].split("/")[moment.hour >= 12])
        elif code == "0":
            shown.append(next(decimals, "0"))
        elif not _PART.fullmatch(code):
            shown.append(literal(tokens[index]))
        elif code[0] == "[":
            shown.append(str(int(seconds // _SECONDS[code[1]])).zfill(len(code) - 2))
        elif code in ("m", "mm") and _is_minutes(codes, index):
            shown.append(str(moment.minute).zfill(len(code)))
        else:
            shown.append(_part(moment, code, twelve_hours))
    return "".join(shown)


def _is_minutes(codes: Sequence[str], index: int) -> bool:
    """m is the month, unless it follows hours or comes before seconds."""
    before = [code.strip("[")[0] for code in codes[:index] if _PART.fullmatch(code)]
    after = [code.strip("[")[0] for code in codes[index + 1 :] if _PART.fullmatch(code)]
    return before[-1:] == ["h"] or after[:1] == ["s"]


def _part(moment: datetime, code: str, twelve_hours: bool) -> str:
    letter, length = code[0], len(code)
    if letter == "y":
        return str(moment.year)[-2 if length < 3 else 0 :]
    if length > 2 and letter in "md":
        name = _MONTHS.split()[moment.month - 1] if letter == "m" else _DAYS.split()[moment.weekday()]
        return name[:3] if length == 3 else name[0] if code == "mmmmm" else name
    hour = (moment.hour % 12 or 12) if twelve_hours else moment.hour
    return str({"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}[letter]).zfill(
        min(length, 2)
    )
