"""The filters, tests and functions that every template has, and how a value becomes text."""

import math
import random
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from jinja2 import Undefined
from jinja2.filters import do_float, do_int
from markupsafe import Markup, escape

from pnp.core.color import BLACK, WHITE, Color, contrast, parse_color
from pnp.core.diagnostics import PnpError, error
from pnp.core.geometry import HEX_RATIO
from pnp.data import Value
from pnp.data.translated import Translated, untranslated
from pnp.text.html_cells import from_html

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PLAIN = b"\t\n\r" + bytes(range(32, 128))
_SPECIAL = re.compile("[<>&'\"]")
_SELF_SPELLING = (str, Value, int, Undefined)
_LINE_BREAK = "\u2028"


def as_text(value: Any) -> str:
    """What {{ value }} prints."""
    if isinstance(value, _SELF_SPELLING):
        return str(value)
    if isinstance(value, float):
        return _decimal(value)
    if value is None:
        return ""
    if callable(value) or isinstance(value, Mapping | list | tuple) or " at 0x" in str(value):
        hint = 'add () to a function, or | join(", ") to a list; a column with a reserved name is row["Name"]'
        raise PnpError(error("template-error", "this is not text, so it cannot be printed", hint=hint))
    return str(value)


@lru_cache(maxsize=8192)
def _decimal(number: float) -> str:
    return f"{round(number, 6) + 0.0:f}".rstrip("0").rstrip(".")


def as_xml(value: Any) -> str:
    kind = type(value)
    if kind is float:
        return _decimal(value)
    if kind is int:
        return str(value)
    if isinstance(value, Markup):  # a filter such as join may have put a cell inside
        is_plain = value.isascii() and not value.encode().translate(None, _PLAIN)  # quicker than a search
        return value if is_plain else _UNPRINTABLE.sub("", value)
    text = value if kind is str else as_text(value)
    if not text.isprintable():
        text = _UNPRINTABLE.sub("", text).replace("\n", _LINE_BREAK)
    return escape(text) if _SPECIAL.search(text) else text


def _color(value: Any) -> Color:
    try:
        return parse_color(str(untranslated(value)))
    except PnpError as problem:
        raise (
            PnpError(problem.diagnostics[0].at(value.place)) if isinstance(value, Value) else problem
        ) from None


def _mix(color: Any, other: Any, share: float = 0.5) -> str:
    return _color(color).mix(_color(other), min(1.0, max(0.0, float(share)))).hex


def _readable(background: Any, dark: Any = BLACK.hex, light: Any = WHITE.hex) -> str:
    return str(max((light, dark), key=lambda ink: contrast(_color(ink), _color(background))))


def _is_filled(value: Any) -> bool:
    return not isinstance(value, Undefined) and value is not None and bool(str(value).strip())


def _numeric(convert: Callable[..., Any], zero: float) -> Callable[..., Any]:
    """Jinja's own filters turn any text into 0; from a cell, only a blank may."""

    def numeric(value: Any, default: float = zero) -> Any:
        if isinstance(value, Value):
            return default if value.blank else convert(float(value))
        return convert(value, default)

    return numeric


def in_both_languages(change: Callable[..., str]) -> Callable[..., Any]:
    """A text filter after which a translated cell still compares as the original."""

    def changed(value: Any, *arguments: Any) -> Any:
        if not isinstance(value, Translated):
            return change(value, *arguments)
        both = (value.original, value.printed)
        return Translated(*(Value.of(change(each, *arguments), each.place) for each in both))

    return changed


def _items(value: Any, separator: str = ",") -> list[Value]:
    if isinstance(value, Translated):
        originals, printed = _items(value.original, separator), _items(value.printed, separator)
        return list(map(Translated, originals, printed)) if len(originals) == len(printed) else printed
    place = value.place if isinstance(value, Value) else None
    parts = (part.strip() for part in as_text(value).split(separator))
    return [Value.of(part, place) if place else Value.of(part) for part in parts if part]


def _noise(*seeds: Any) -> float:
    return _seeded("|".join([as_text(untranslated(seed)) for seed in seeds]))


@lru_cache(maxsize=16384)
def _seeded(seed: str) -> float:
    return random.Random(seed).random()


def _hex_center(column: Any, row: Any, size: float, pointy: bool = False) -> tuple[float, float]:
    along, across = (int(row), int(column)) if pointy else (int(column), int(row))
    first = float(size) * HEX_RATIO * (0.5 + 0.75 * along)
    second = float(size) * (0.5 + across + along % 2 / 2)
    return (second, first) if pointy else (first, second)


FILTERS: dict[str, Callable[..., Any]] = {
    "lighten": lambda color, share=0.5: _mix(color, "#fff", share),
    "darken": lambda color, share=0.5: _mix(color, "#000", share),
    "mix": _mix,
    "alpha": lambda color, share: _color(color)._replace(alpha=min(1.0, max(0.0, float(share)))).hex,
    "readable": _readable,
    "parts": _items,
    "from_html": lambda value: from_html(as_text(value)),
    "otherwise": lambda value, fallback: value if _is_filled(value) else fallback,
    "int": _numeric(do_int, 0),
    "float": _numeric(do_float, 0.0),
}
TESTS: dict[str, Callable[..., bool]] = {
    "filled": _is_filled,
    "blank": lambda value: not _is_filled(value),
    "number": lambda value: isinstance(value.number if isinstance(value, Value) else value, int | float),
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sin": lambda degrees: math.sin(math.radians(float(degrees))),
    "cos": lambda degrees: math.cos(math.radians(float(degrees))),
    "sqrt": lambda number: math.sqrt(float(number)),
    "min": min,
    "max": max,
    "noise": _noise,
    "hex_center": _hex_center,
}
