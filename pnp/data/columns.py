"""Columns, and the names that templates know them by."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pnp.core.diagnostics import Place, PnpError, error, suggest
from pnp.data.grid import column_letters


class Column(NamedTuple):
    header: str  # as typed
    name: str  # in templates

    @property
    def label(self) -> str:
        """What to call it in a message."""
        return " ".join(self.header.split()) or self.name


class UnknownColumn(PnpError, KeyError, AttributeError):
    """Also the errors that `getattr`, mappings and Jinja's `is defined` expect."""


@lru_cache(maxsize=4096)
def template_name(header: str) -> str:
    """ "Chance to Hit" is chance_to_hit, "Coût" is cout, "⚔" is crossed_swords and "2P" is column_2p."""
    text = re.sub(
        r"(?<=[a-z])[\u0300-\u036f]+|['’\ufe0f]", "", unicodedata.normalize("NFKD", header).casefold()
    )
    text = unicodedata.normalize("NFC", text)
    words = "".join(c if c != "_" and f"a{c}".isidentifier() else " " for c in text).split()
    if not words:
        words = re.findall(r"\w+", " ".join(unicodedata.name(c, "") for c in text[:3] if c > " ").lower())
    name = "_".join(words)
    return name if not name or name.isidentifier() else f"column_{name}"


def name_columns(headers: Iterable[tuple[int, str]]) -> list[Column]:
    """A different name for each header, given with its position in the sheet."""
    wanted = [
        (header, template_name(header) or f"column_{column_letters(i).lower()}") for i, header in headers
    ]
    reserved = {name for _, name in wanted}
    repeats: dict[str, int] = {}
    columns = []
    for header, base in wanted:
        name = base
        while base in repeats and name in reserved:
            repeats[base] += 1
            name = f"{base}_{repeats[base]}"
        repeats.setdefault(base, 1)
        reserved.add(name)
        columns.append(Column(header, name))
    return columns


class Columns:
    """Finds a table's columns by header or by name, however either is spelled."""

    def __init__(self, columns: Sequence[Column], place: Place) -> None:
        self.all, self.place = tuple(columns), place
        self._known = {column.header: column for column in reversed(columns) if column.header}
        self._known |= {column.name: column for column in columns}

    def find(self, name: object) -> Column | None:
        if isinstance(name, Column):
            name = name.name
        return self._known.get(str(name)) or self._known.get(template_name(str(name)))

    def require(self, name: object) -> Column:
        if column := self.find(name):
            return column
        where = f" in {self.place}" if self.place.file else ""
        hint = suggest(str(name), (column.name for column in self.all))
        raise UnknownColumn(error("unknown-column", f'there is no column "{name}"{where}', hint=hint))
