"""What the Game view shows that game.toml does not say outright."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from pnp.core.diagnostics import PnpError
from pnp.core.face import Group, Op, Text
from pnp.core.folders import TEMPLATES
from pnp.data import Table
from pnp.editor.actions import Json
from pnp.editor.folder import own_files
from pnp.editor.setup.checks import check_results
from pnp.editor.setup.draft import Draft, tables_in
from pnp.editor.setup.looks import look_of
from pnp.editor.setup.spreadsheets import MAX_LISTED
from pnp.game.kinds import KINDS
from pnp.game.translation import languages
from pnp.preview.snapshot import problem_json

MAX_VALUES = 40  # of a column, to choose from
MAX_ROWS = 300
_PAGES = {"style": "style", "icons": "words", "keywords": "words"} | dict.fromkeys(
    ("print", "showcase", "vars"), "about"
)


def overview(draft: Draft) -> Json:
    root = draft.files.folder
    templates = [
        *own_files(root / "templates", (".j2",), MAX_LISTED),
        *(path.name for path in TEMPLATES.glob("*.xml.j2")),
    ]
    offered: list[str] = []
    with suppress(PnpError):
        offered = [code for code in languages(draft.game) if code != draft.settings["language"]]
    return {
        "parts": [_part(draft, name) for name in draft.components | draft.tables],
        "checks": check_results(draft),
        "players": draft.settings.get("players"),
        "languages": offered,
        "templates": sorted(set(templates)),
        "markdown": own_files(root, (".md",), MAX_LISTED),
        "headings": sorted(_headings(draft), key=lambda each: each[0]),
    }


def rows_json(table: Table) -> Json:
    def row(index: int) -> Json:
        values = [table.rows[index].by_name[column.name] for column in table.columns]
        cells = [{"text": it.text, "cell": it.place.cell, "place": str(it.place)} for it in values]
        return {"number": table.rows[index].row_number, "copies": table.rows[index].copies, "cells": cells}

    return {
        "columns": [column.label for column in table.columns],
        "rows": [row(index) for index in range(min(len(table.rows), MAX_ROWS))],
        "count": len(table.rows),
        "copies": table.total,
        "notes": [problem_json(found) for found in table.diagnostics if found.severity != "note"],
    }


def _part(draft: Draft, name: str) -> Json:
    settings, path = draft.components.get(name), draft.path(name)
    text = _text_file(draft, settings["source"]) if settings and KINDS[settings["kind"]].paged else None
    has_rows = not settings or "source" in KINDS[settings["kind"]].sections
    changed = [
        {"variant": each, "keys": list(table)}
        for each in draft.active
        if (table := tables_in(draft.variants[each], str(path[-2])).get(name)) and path[1] != each
    ]
    return {
        "name": name,
        "title": draft.title(name),
        "kind": settings["kind"] if settings else "",
        "path": path,
        "columns": _columns(draft.unfiltered_rows(name)) if has_rows else [],
        "look": look_of(draft, name) if settings else None,
        "text": text,
        "lastLines": _last_lines(draft, name, text) if text else [],
        "changed": changed,
        "unused": name not in tables_in(draft.document, str(path[-2])),
    }


def _columns(table: Table) -> list[Json]:
    return [
        {
            "name": column.name,
            "label": column.label if _is_found(table, column.label, column.name) else column.name,
            "values": [*filter(None, dict.fromkeys(r.by_name[column.name].text for r in table))][:MAX_VALUES],
        }
        for column in table.columns
    ]


def _is_found(table: Table, label: str, name: str) -> bool:
    """Two columns can have the same header."""
    return table.has_column(label) and table.column(label).name == name


def _text_file(draft: Draft, source: str) -> str:
    """The one that is printed in the chosen language."""
    ending, lang = PurePosixPath(source).suffix, draft.open_game.choice.lang
    for name in [f"{source.removesuffix(ending)}.{lang}{ending}"] * bool(lang) + [source]:
        with suppress(PnpError):
            if path := draft.files.find(name):
                return draft.files.display(path)
    return source


def _last_lines(draft: Draft, name: str, file: str) -> list[int]:
    """For each page of a booklet, the line of its text that it ends with, or 0."""

    def lines(ops: Iterable[Op]) -> Iterator[int]:
        for op in ops:
            if isinstance(op, Group):
                yield from lines(op.ops)
            elif isinstance(op, Text) and op.origin.place.file == file and op.origin.place.line:
                yield op.origin.place.line

    drawn = draft.open_game.session.snapshot.components.get(name)
    return [max(lines(page.front.ops), default=0) for page in drawn.designs] if drawn else []


def _headings(draft: Draft) -> Iterator[tuple[int, str]]:
    """The line at which each page's settings start, so that a problem can lead to its page."""
    written = draft.written
    yield 0, "about"
    for key, page in _PAGES.items():
        if key in written:
            yield written.place(key).line or 0, page
    for group in ("component", "table"):
        yield from (
            (each.start.line or 0, f"part:{name}") for name, each in tables_in(written, group).items()
        )
    yield from ((each.start.line or 0, "variants") for each in draft.variants.values())
    for key, page in (("check", "checks"), ("question", "file")):
        listed = written.get(key)
        for each in listed if isinstance(listed, list) else ():
            yield getattr(each, "start", written.place(key)).line or 0, page
