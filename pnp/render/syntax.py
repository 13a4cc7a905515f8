"""Numbers, strings, colours and paths, as PDF spells them."""

from collections.abc import Iterable
from functools import lru_cache

from pnp.art.subpaths import fillable, without_dots
from pnp.core.color import Color
from pnp.core.face import Stroke
from pnp.core.geometry import Matrix, Path, Rect

_SEGMENTS = {"M": "%.3f|%.3f|m", "L": "%.3f|%.3f|l", "C": "%.3f|" * 6 + "c", "Z": "h"}
_CAPS = {"round": " 1 J", "square": " 2 J"}
_JOINS = {"round": " 1 j", "bevel": " 2 j"}


@lru_cache(maxsize=16384)
def number(value: float, places: int = 3) -> str:
    text = f"{value:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def numbers(values: Iterable[float]) -> str:
    return " ".join(map(number, values))


def utf16(text: str) -> str:
    return text.encode("utf-16-be", "replace").hex()


def string(text: str) -> str:
    if text.isascii() and text.isprintable():
        return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"
    return f"<feff{utf16(text)}>"


@lru_cache(maxsize=256)
def rectangle(box: Rect) -> str:
    return f"[{numbers((box.x, box.y, box.right, box.bottom))}]"


@lru_cache(maxsize=4096)
def transform(matrix: Matrix) -> str:
    return " ".join(number(value, 7) for value in matrix[:4]) + f" {numbers(matrix[4:])} cm"


@lru_cache(maxsize=8192)
def outline(path: Path) -> str:
    """All its numbers in one go. Each is followed by a bar until it has lost its trailing zeros."""
    pattern = " ".join([_SEGMENTS[verb] for verb, _ in path])
    text = pattern % tuple([value for _, points in path for value in points])
    return text.replace(".000|", " ").replace("00|", " ").replace("0|", " ").replace("|", " ")


@lru_cache(maxsize=8192)
def filled_outline(path: Path) -> str:
    return outline(fillable(path))


@lru_cache(maxsize=8192)
def stroked_outline(path: Path, cap: str) -> str:
    return outline(without_dots(path) if cap == "butt" else path)


def channels(values: Iterable[float]) -> str:
    return " ".join(number(value, 4) for value in values)


@lru_cache(maxsize=4096)
def fill_color(color: Color) -> str:
    return f"{channels(color.cmyk)} k" if color.cmyk else f"{channels(color[:3])} rg"


@lru_cache(maxsize=1024)
def pen(stroke: Stroke) -> str:
    """Sets a stroke's colour and style. Sharp corners are cut off where SVG cuts them."""
    style = _CAPS.get(stroke.cap, "") + _JOINS.get(stroke.join, " 4 M")
    if stroke.dash and min(stroke.dash) >= 0 and max(stroke.dash) >= 0.001:
        style += f" [{numbers(stroke.dash)}] 0 d"
    return f"{fill_color(stroke.color).upper()} {number(stroke.width, 4)} w{style}"
