"""Finds the spreadsheets that rows can come from, and copies in one that is dropped."""

import os
from contextlib import suppress
from pathlib import Path

from pnp.core.diagnostics import Place, PnpError, error
from pnp.core.file_names import FileNames, readable
from pnp.core.lists import as_list
from pnp.data import google_sheets, limits
from pnp.data.formats.detect import ENDINGS, open_book
from pnp.data.reader import split_source
from pnp.editor.actions import Json
from pnp.editor.folder import own_files
from pnp.editor.open_game import OpenGame
from pnp.editor.setup.draft import Draft, sections_of, sound, tables_in

MAX_LISTED = 500
_LISTED = tuple(ENDINGS.keys() - {".txt"})


def game_sheets(draft: Draft) -> list[Json]:
    """Each sheet of each spreadsheet that is in the game's folder, or that the game already uses."""
    added = (table for each in draft.variants.values() for table in tables_in(each, "component").values())
    users = [
        *draft.components.values(),
        *draft.tables.values(),
        *(sound(it, sections_of(it)) for it in added),
    ]
    named = [source for each in users for source in as_list(each.get("data", []))]
    named += as_list(draft.settings.get("translations", []))
    used: dict[str, bool] = {}
    for source in [*named, *own_files(draft.files.folder, _LISTED, MAX_LISTED)]:
        with suppress(PnpError):
            sheets = sheets_of(draft, source)
            used |= {each: each in named or (each == sheets[0] and _book(source) in named) for each in sheets}
    return [{"source": source, "used": is_used} for source, is_used in used.items()]


def sheets_of(draft: Draft, source: str) -> list[str]:
    """As values for `data`."""
    book, root = _book(source.strip()), draft.files.folder.resolve()
    if Path(book).is_absolute():  # one in the game's folder is named from there, so that both can be moved
        path = Path(book)
        book = readable((path.relative_to(root) if path.is_relative_to(root) else path).as_posix())
    names = draft.reader.sheet_names(book, hidden=False)
    return [f"{book}#{name}" for name in names] or [book]


def copy_in(game: OpenGame, name: str, data: bytes) -> str:
    stem, ending = os.path.splitext(name.replace("\\", "/").rpartition("/")[2])
    limits.enforce(len(data), limits.MAX_FILE_BYTES, "the file is larger than {} MB", Place(name))
    open_book(data, ending := ending.lower(), Place(name))
    if ending not in ENDINGS:
        hint = "save it from your spreadsheet program as .xlsx or .csv"
        raise PnpError(error("not-a-spreadsheet", f'"{name}" is not named as a spreadsheet', hint=hint))
    with game.changing(f"copying {name}", {}) as change:
        return change.add(FileNames().stem(stem) + (ending if ending in _LISTED else ".csv"), data)


def _book(source: str) -> str:
    if not google_sheets.is_link(source):
        return split_source(source)[0]
    return source.partition("#")[0] if google_sheets.parse_link(source).sheet else source
