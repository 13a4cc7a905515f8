"""Lengths and numbers. Inside pnp every length is in millimetres, and only font sizes are in points."""

import re
from functools import lru_cache

from pnp.core.diagnostics import PnpError, error

INCH = 25.4
POINT = INCH / 72
MAX_NUMBER = 100_000

_UNITS = {"mm": 1.0, "cm": 10.0, "in": INCH, '"': INCH, "pt": POINT}
_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,3})?"
_LENGTH = re.compile(rf'({_NUMBER})\s*(mm|cm|in|"|pt|%)?')
_SIZE = re.compile(rf'({_NUMBER})\s*(mm|cm|in|"|pt)?\s*[x×]\s*({_NUMBER})\s*(mm|cm|in|"|pt)?')


@lru_cache(maxsize=8192)
def _split(text: str) -> tuple[float, str] | None:
    match = _LENGTH.fullmatch(text.strip().lower()) if len(text) < 60 else None
    if not match or abs(float(match[1])) > MAX_NUMBER:
        return None
    return float(match[1]), match[2] or ""


def parse_length(text: str | float, whole: float | None = None, unit: str = "mm") -> float:
    """Millimetres. A bare number is in `unit`; a percentage is a share of `whole`."""
    parts = _split(str(text))
    if parts is None or (parts[1] == "%" and whole is None):
        examples = "3, 3mm, 0.125in or 9pt" if whole is None else "3, 3mm, 0.125in, 9pt or 50%"
        raise PnpError(error("bad-length", f'"{text}" is not a length', hint=f"write it like {examples}"))
    number, suffix = parts
    return number * (whole or 0) / 100 if suffix == "%" else number * _UNITS[suffix or unit]


def parse_number(text: str | float) -> float:
    """A plain number; 50% is 0.5."""
    parts = _split(str(text))
    if parts is None or parts[1] not in ("", "%"):
        raise PnpError(error("bad-value", f'"{text}" is not a number', hint="write it like 2, 0.5 or 50%"))
    return parts[0] / 100 if parts[1] else parts[0]


def parse_size(text: str) -> tuple[float, float] | None:
    """Width and height from "63x88mm" or "2.5 x 3.5in", or None if it is not written that way."""
    match = _SIZE.fullmatch(text.strip().lower()) if len(text) < 60 else None
    if not match:
        return None
    last_unit = match[4] or match[2] or "mm"
    return float(match[1]) * _UNITS[match[2] or last_unit], float(match[3]) * _UNITS[last_unit]


def pixels_for(width: float, height: float, dpi: float) -> tuple[int, int]:
    return max(1, round(width * dpi / INCH)), max(1, round(height * dpi / INCH))


def parse_file_size(value: object) -> int:
    """A file's size in bytes. A bare number is megabytes, and those are millions, as mail services count."""
    match = re.fullmatch(r"\s*(\d{1,6}(?:[.,]\d{1,2})?)\s*(?:([kmg])b?)?\s*", str(value).lower())
    if not match or not (number := float(match[1].replace(",", "."))):
        raise PnpError(
            error("bad-value", f'"{value}" is not the size of a file', hint="write one such as 20MB")
        )
    return round(number * {"k": 1e3, "m": 1e6, "g": 1e9}[match[2] or "m"])


def size_text(count: int) -> str:
    return f"{count / 1e6:,.1f} MB" if count >= 999_500 else f"{max(1, round(count / 1e3))} kB"
