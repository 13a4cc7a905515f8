"""What was understood of a spreadsheet, as plain data for a page that lets each part be corrected."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from pnp.core.diagnostics import Diagnostic, PnpError
from pnp.core.files import GameFiles
from pnp.data import Column, Reader
from pnp.data.grid import text_of
from pnp.data.reader import split_source
from pnp.game.bare import infer
from pnp.game.bare.choices import Choices, read_choices
from pnp.game.bare.columns import ROLES
from pnp.game.bare.decks import Deck, read_deck
from pnp.game.bare.hints import with_flag_hints
from pnp.game.bare.sheets import Reason, find_decks, judge_sheets, sheet_of
from pnp.game.bare_options import INFER_ALL, NO_COUNT, BareOptions
from pnp.game.recorded import as_printed

_FIRST_ROWS, _FIRST_COLUMNS, _SAMPLES = 12, 40, 3


def understood(
    source: str, files: GameFiles, reader: Reader, options: BareOptions = INFER_ALL
) -> dict[str, Any]:
    """Takes what `infer` takes. A fault that a correction may mend is in "diagnostics", with "ok"
    false; only a file that cannot be opened raises."""
    file, sheet = split_source(source)
    options = as_printed(options, files.folder / file, sheet)
    names = reader.sheet_names(source) or [""]
    record = read_choices(files.folder / file)
    kept, decks, ok = record.choices if record else Choices(), dict[str, Deck](), True
    try:
        inferred = infer(source, files, reader, options)
        kept, decks = inferred.choices, {deck.given.name: deck for deck in inferred.decks}
        found = [*(each for deck in inferred.decks for each in deck.table.diagnostics), *inferred.diagnostics]
        reasons = find_decks(source, files, reader, options, kept)[1]
    except PnpError as problem:
        ok, found, reasons = (
            False,
            list(problem.diagnostics),
            judge_sheets(source, reader, options, kept.plain),
        )
    by_name = {sheet_of(each, reader): reason for each, reason in reasons.items()}
    sheets = []
    for name in names:
        own = f"{file}#{name}" if len(names) > 1 else source
        deck = decks.get(name) or _any_reading(own, files, reader, options, name, kept)
        lines = sorted(reader.grid(own).lines.items())[:_FIRST_ROWS]
        rows = [{"row": row, "cells": [*map(text_of, line[:_FIRST_COLUMNS])]} for row, line in lines]
        sheets.append(_sheet(name, by_name.get(name, "it was not chosen"), deck) | {"first_rows": rows})
    diagnostics = [each.as_json() for each in with_flag_hints(found)]
    return {"file": file, "ok": ok, "sheets": sheets, "roles": list(ROLES), "diagnostics": diagnostics}


def _any_reading(
    source: str, files: GameFiles, reader: Reader, options: BareOptions, name: str, kept: Choices
) -> Deck | None:
    """Of a sheet that is left out or at fault, so that there are columns to choose from."""
    given = options.for_sheet(name)
    given = replace(given, column=tuple(pair for pair in given.column if pair[1] in ROLES))
    for attempt in (given, replace(given, count=NO_COUNT)):
        with suppress(PnpError):
            return read_deck(source, files, reader, attempt, kept)
    return None


def _sheet(name: str, reason: Reason, deck: Deck | None) -> dict[str, Any]:
    counted = deck.table.count_column if deck else None
    return {
        "name": name,
        "printed": not reason,
        "reason": reason.message if isinstance(reason, Diagnostic) else reason,
        "transpose": bool(deck and deck.reading.get("transpose")),
        "header_row": deck.table.header_row or 0 if deck else None,
        "count": counted.name if counted else NO_COUNT,
        "designs": sum(bool(row.copies) for row in deck.table.rows) if deck else 0,
        "cards": deck.table.total if deck else 0,
        "columns": [_column(column, deck) for column in deck.table.columns] if deck else [],
        "skipped": [each._asdict() for each in deck.table.skipped] if deck else [],
    }


def _column(column: Column, deck: Deck) -> dict[str, Any]:
    texts = dict.fromkeys(row.by_name[column.name].text for row in deck.table.rows)
    samples = [text[:120] for text in texts if text][:_SAMPLES]
    return {
        "name": column.name,
        "header": column.header,
        "role": "count" if column == deck.table.count_column else deck.placed.role(column),
        "reason": deck.placed.left_off.get(column) or (None if samples else "it is empty"),
        "samples": samples,
    }
