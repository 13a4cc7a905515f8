"""Reads game.toml into tables that remember the line of each key."""

import re
import tomllib
from pathlib import Path
from typing import Any

from pnp.core.diagnostics import Place, PnpError, error
from pnp.core.files import GameFiles

_KEY = r"""(?:[\w-]+|"[^"\n]*"|'[^'\n]*')"""
_DOTTED = rf"{_KEY}(?:\s*\.\s*{_KEY})*"
_STATEMENT = re.compile(rf"\s*(?:(\[\[?)\s*({_DOTTED})\s*\]\]?\s*(?:#.*)?$|({_DOTTED})\s*=)")
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"|' r"'''.*?'{3,5}|'[^']*'|#[^\n]*", re.DOTALL
)
MAX_DEPTH = 30
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])\s*(?:{_KEY}\s*\.\s*){{{MAX_DEPTH}}}")

KeyPath = tuple[str | int, ...]


class Located(dict[str, Any]):
    """A TOML table, with the place of its heading and of each key."""

    def __init__(self, start: Place) -> None:
        super().__init__()
        self.start = start
        self.places: dict[str, Place] = {}

    def place(self, key: str) -> Place:
        return self.places.get(key, self.start)

    def take(self, key: str, other: "Located") -> None:
        """Adopt `other`'s value for `key`, and its place."""
        self[key] = other[key]
        self.places[key] = other.place(key)


def read_document(path: Path, files: GameFiles) -> Located:
    return parse_document(files.read_text(path), files.display(path))


def parse_document(text: str, name: str, numbered: bool = True) -> Located:
    """Text that is in no file is not `numbered`: its places have no lines."""
    if any(line.count(".") > MAX_DEPTH and _LONG_KEY.search(line) for line in text.split("\n")):
        raise _too_much(Place(name))  # tomllib's memory grows with the square of a key's length
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as problem:
        raise _syntax_error(str(problem), text, name) from None
    except (RecursionError, ValueError):
        raise _too_much(Place(name)) from None
    document: Located = _located(values, (), _key_lines(text) if numbered else {}, Place(name))
    return document


def _too_much(place: Place) -> PnpError:
    message = f"a value is too large, or nested more than {MAX_DEPTH} deep"
    return PnpError(error("limit", message, place, "write it more simply"))


def _syntax_error(reason: str, text: str, name: str) -> PnpError:
    lines = text.split("\n")
    match = re.search(r"\(at line (\d+)", reason)
    number = int(match[1]) if match else len(lines)
    line = lines[number - 1]
    if re.search("[“”„‘’]", line):
        hint = 'use straight quotes (") instead of curly ones'
    elif "\\" in line:
        hint = "write paths with / instead of \\"
    elif "twice" in reason or "overwrite" in reason:
        hint = "this name is used twice; remove or rename one"
    elif line.lstrip().startswith("```"):
        hint = "remove this line: the ``` marks are not part of an example"
    elif re.match(r"\s*\[[\w.-]+ +\w", line):
        hint = "a name in [ ] cannot hold spaces: join its words with -, as in [component.gold-coins]"
    elif re.search(r"=\s*#", line):
        hint = 'put the colour in quotes, as in color = "#24425f"'
    elif span := re.match(r"\s*players\s*=\s*(\d+)\s*(?:-|\u2013|to|,)\s*(\d+)", line):
        hint = f"write players = [{span[1]}, {span[2]}]"
    else:
        hint = 'each line is name = value, and text needs quotes, as in title = "My Game"'
    message = "this line cannot be read: " + reason.split(" (at ")[0].lower()
    return PnpError(error("toml-syntax", message, Place(name, line=number), hint))


def _key_lines(text: str) -> dict[KeyPath, int]:
    """tomllib keeps no positions, so headings and keys are found again here."""
    lines: dict[KeyPath, int] = {}
    entries: dict[KeyPath, int] = {}
    table: KeyPath = ()
    # Long strings may hold what looks like a key, and comments what looks like a long string.
    bare = _STRING_OR_COMMENT.sub(lambda part: "\n" * part[0].count("\n") or part[0], text)
    for number, line in enumerate(bare.split("\n"), 1):
        match = _STATEMENT.match(line)
        if not match:
            continue
        path: KeyPath = () if match[1] else table
        for key in re.findall(_KEY, match[2] or match[3]):
            if path in entries:
                path += (entries[path],)
            path += (key.strip("\"'"),)
            lines.setdefault(path, number)
        if match[1] == "[[":
            entries[path] = entries.get(path, -1) + 1
            path += (entries[path],)
            lines[path] = number
        if match[1]:
            table = path
    return lines


def _located(value: Any, path: KeyPath, lines: dict[KeyPath, int], outer: Place) -> Any:
    place = outer._replace(line=lines.get(path, outer.line))
    if len(path) > MAX_DEPTH:
        raise _too_much(place)
    if isinstance(value, list):
        return [_located(item, (*path, index), lines, place) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    table = Located(place)
    for key, item in value.items():
        table[key] = _located(item, (*path, key), lines, place)
        table.places[key] = place._replace(line=lines.get((*path, key), place.line))
    return table
