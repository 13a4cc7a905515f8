"""Ties diagnostics to the pieces and cells that they are about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from pnp.components.model import Component
from pnp.core.diagnostics import Diagnostic, Place


def with_pieces(
    diagnostics: Iterable[Diagnostic], components: Mapping[str, Component]
) -> Iterator[Diagnostic]:
    """A finding of a rule or of the reader names only its cell or row. This adds the piece made from it."""
    by_row: dict[Place, list[tuple[str, str]]] = defaultdict(list)
    for found in diagnostics:
        if not found.pieces and (row := found.place.whole_row):
            if not by_row:
                _index(components, by_row)
            found = replace(found, pieces=tuple(by_row[row]))
        yield found


def _index(components: Mapping[str, Component], by_row: dict[Place, list[tuple[str, str]]]) -> None:
    for name, component in components.items():
        for design in component.designs:
            if design.row is not None and (row := design.row.place.whole_row):
                by_row[row].append((name, design.key))
