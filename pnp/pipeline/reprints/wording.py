"""What a piece says to a player. It goes into manifests and errata, so it holds nothing that is not printed.

A cell counts as printed if its words are on the piece, and changing its column changes what the template
writes. So a private rating of 3 is not taken for the cost of 3 beside it.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from html import unescape
from typing import Any, NamedTuple

from pnp.components.model import Component, Design
from pnp.components.pieces import front_of
from pnp.core.diagnostics import PnpError
from pnp.core.face import digest_of, texts_in
from pnp.data import Column, Row, Value
from pnp.impose.errata.icon_codes import ICON, icon_code, without_icons
from pnp.layout import LayoutEngine
from pnp.layout.jinja.templates import Templates

_TRIALS = 3  # rows on which a column is tried
_LOOKED_AT = 40  # rows
_OFTEN, _NEARLY_ALWAYS = 0.5, 0.9  # shares of a column's cells whose words are on their pieces
_WORD = re.compile(r"\d+|[^\W\d_]+")
_AMOUNT = re.compile(r"\b\d+[A-Za-z]\b")  # such as 2W, which templates draw as symbols
_TAG = re.compile(r"<[^<>]*>")
_EMPHASIS = re.compile(r"</?(?:b|i|u|sup|sub|span)\b")


class Wording(NamedTuple):
    cells: Mapping[str, str]  # by heading
    texts: tuple[str, ...]  # all that is written on both sides, from cells or not


def wording_from(stored: Any) -> Wording:
    cells, texts = stored["cells"], stored["texts"]
    if not isinstance(cells, dict) or not isinstance(texts, list):
        raise ValueError
    if not all(isinstance(text, str) for text in (*cells.values(), *texts)):
        raise ValueError
    return Wording(cells, tuple(texts))


def words(*texts: str) -> Counter[str]:
    return Counter(_WORD.findall(_folded(*texts)))


def _folded(*texts: str) -> str:
    return without_icons(" ".join(texts)).replace("\xad", "").casefold()


class _Shown(NamedTuple):
    """A piece that has every word of its cell in some column."""

    design: Design
    row: Row
    text: str  # the cell as it reads


class Wordings:
    def __init__(self, engine: LayoutEngine, known: Mapping[str, str]) -> None:
        """`known` is the `by_digest` of an earlier run of this release: templates can be slow to run."""
        self._engine, self._known = engine, known
        self._templates = Templates(engine.game, engine.helpers, engine.rich)
        self._usual: dict[tuple[str, Row, str], str | None] = {}
        self.by_digest: dict[str, str] = {}

    def of(self, component: Component) -> dict[str, Wording]:
        """By each design's key."""
        if component.traits.whole:
            return {}
        texts = {design.key: _texts(design) for design in component.designs}
        joined = {key: _folded(*each) for key, each in texts.items()}
        shown = cache(lambda key: set(_WORD.findall(joined[key])))
        rows = [(design, design.row) for design in component.designs if design.row is not None]
        cells: dict[str, dict[str, str]] = {key: {} for key in texts}
        labels = Counter(column.label for column in component.spec.table.columns)
        for column in component.spec.table.columns:
            found, blank, missed = [], [], 0
            for design, row in rows:
                if (cell := row.by_name[column.name].printed).blank:
                    blank.append(_Shown(design, row, ""))
                    continue
                text = self._as_read(cell, texts[design.key])
                if text in texts[design.key] or all(
                    word in joined[design.key] and word in shown(design.key) for word in _spelt(text)
                ):
                    found.append(_Shown(design, row, text))
                elif (missed := missed + 1) > len(rows) * (1 - _OFTEN):
                    break
            if found and self._is_printed(component, column, found, len(found) / (len(found) + missed)):
                for design, _, text in (*found, *blank):
                    cells[design.key][column.label if labels[column.label] == 1 else column.name] = text
        return {key: Wording(cells[key], texts[key]) for key in texts}

    def _as_read(self, cell: Value, texts: Sequence[str]) -> str:
        typed = cell.text.replace(ICON, "")
        text = " ".join(typed.split())
        if any(text in each for each in texts):  # any markup in it was printed as typed
            return text
        return " ".join(unescape(_TAG.sub(_in_place_of, self._engine.rich(typed))).split())

    def _is_printed(
        self, component: Component, column: Column, found: Sequence[_Shown], share: float
    ) -> bool:
        """A column that only steers the template, as by naming a picture, may match its words by chance."""
        if share >= _NEARLY_ALWAYS and _is_only_source(column, found):  # a trial runs the template again
            return True
        for design, row, _ in found[:_TRIALS] if share >= _OFTEN else ():
            cells = [(name, cell.text) for name, cell in row.by_name.items()]
            key = digest_of((column.name, cells, [face.digest for face in design.faces]))
            effect = self.by_digest[key] = self._known.get(key) or self._effect(component, column, row)
            if effect == "written" or (effect == "used" and share >= _NEARLY_ALWAYS):
                return True
        return False

    def _effect(self, component: Component, column: Column, row: Row) -> str:
        """What altering one cell does to the words that the templates write."""
        spec, text = component.spec, _altered(row.by_name[column.name])
        for side, template in (("front", front_of(spec)), ("back", spec.settings.get("back"))):
            if template and (key := (spec.name, row, side)) not in self._usual:
                self._usual[key] = self._written(component, template, side, row)
            if not template or (usual := self._usual[spec.name, row, side]) is None:
                continue
            other = self._written(component, template, side, row.with_values({column.name: text}))
            if other != usual:
                return "written" if other and (words(other) - words(usual)) & words(text) else "used"
        return "none"

    def _written(self, component: Component, template: str, side: str, row: Row) -> str | None:
        variables = self._engine.variables(component.outline, row, {"side": side, "continued": False})
        with suppress(PnpError):
            return " ".join(
                _TAG.sub(_in_place_of, self._templates.xml(template, component.spec, variables)).split()
            )
        return None


def _texts(design: Design) -> tuple[str, ...]:
    found = (" ".join(without_icons(text).split()) for face in design.faces for text in texts_in(face.ops))
    return tuple(dict.fromkeys(filter(None, found)))


def _spelt(text: str) -> list[str]:
    return _WORD.findall(_folded(_AMOUNT.sub(" ", text)))


def _is_only_source(column: Column, found: Sequence[_Shown]) -> bool:
    """Whether several different cells have words that nothing else in their rows could have put there."""
    own = set()
    for _, row, text in found[:_LOOKED_AT]:
        others = words(*(cell.printed.text for name, cell in row.by_name.items() if name != column.name))
        if any(word.isalpha() and word not in others for word in _spelt(text)):
            own.add(text)
    return len(own) > _TRIALS


def _in_place_of(tag: re.Match[str]) -> str:
    if tag[0].startswith("<icon"):
        attributes = dict(re.findall(r'([\w-]+)="([^"]*)"', tag[0]))
        return icon_code(attributes.get("name", ""), attributes.get("color", ""))
    return "____" if tag[0].startswith("<blank") else "" if _EMPHASIS.match(tag[0]) else " "


def _altered(cell: Value) -> str:
    """A number stays a number."""
    text = re.sub(r"[0-9]", lambda digit: str(int(digit[0]) % 9 + 1), cell.text, count=1)
    return text if text != cell.text else f"{text}x"
