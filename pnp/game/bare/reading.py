"""Infers the settings with which a sheet is read: its shape, its header and its placeholder rows."""

import itertools
from typing import Any

from pnp.core.files import PICTURE_ENDINGS
from pnp.data import Column
from pnp.data.columns import template_name
from pnp.data.grid import Cell, Grid, Line, column_letters, text_of
from pnp.data.header import find_header, is_number, is_usual_header
from pnp.data.quantity_words import is_quantity_header
from pnp.game.bare.columns import Placement
from pnp.game.bare.contents import SENTENCE, Contents
from pnp.game.bare.words import known_role, likely_role, listed

_SAMPLE = 200  # rows


def _role(cell: str | Cell) -> str | None:
    text = text_of(cell)
    if not text or len(text) > 40:
        return None
    if is_quantity_header(text):
        return "count"
    return known_role(Column(text, template_name(text))) or ("other" if is_usual_header(text) else None)


def _sample(grid: Grid) -> dict[int, Line]:
    return dict(itertools.islice(sorted(grid.lines.items()), _SAMPLE))


def _mostly_numbers(cells: Line) -> bool:
    filled = list(filter(None, cells))
    return sum(map(is_number, filled)) * 2 > len(filled)


def is_transposed(grid: Grid) -> bool:
    """Whether the headers run down the first column. Cards may be called Attack and Energy too, so the rows
    must also hold what such headers promise."""
    lines = [line for line in _sample(grid).values() if sum(map(bool, line)) > 1]
    if len(lines) < 2 or grid.header_row:
        return False
    left = min(next(i for i, cell in enumerate(line) if cell) for line in lines)
    top = [cell for cell in lines[0][left + 1 :] if cell]
    if sum(bool(_role(cell)) for cell in top) * 2 >= len(top):
        return False
    rows = [(_role(line[left]), line[left + 1 :]) for line in lines[1:]]
    roles = {role for role, _ in rows if role}
    if any(role == "count" and _mostly_numbers(cells) for role, cells in rows):
        return True
    # In a list, each column holds one kind of thing; here each row does.
    numeric = [all(map(is_number, filter(None, cells))) for _, cells in rows]
    wordy = [not any(map(is_number, filter(None, cells))) for _, cells in rows]
    is_banded = any(numeric) and any(wordy) and len(top) > 1
    known = sum(bool(role) for role, _ in rows)
    if known * 3 >= len(rows) and is_banded:
        return True
    return known == len(rows) == len(roles) and all(wordy) and "rules" in roles and len(top) > 1


def list_columns(grid: Grid, header_row: int | None) -> str | None:
    """The columns of the list, as in "A:D", if another table stands beside it, across an empty column."""
    used = sorted({i for line in grid.lines.values() for i, cell in enumerate(line) if cell})
    runs = itertools.groupby(enumerate(used), lambda pair: pair[1] - pair[0])
    blocks = [[column for _, column in run] for _, run in runs]
    if len(blocks) < 2 or grid.header_row:
        return None
    top = find_header(grid, None)[0] if header_row is None else header_row
    body = [row for row in grid.lines if row > top]

    def rows(block: list[int]) -> set[int]:
        return {row for row in body if any(grid.lines[row][block[0] : block[-1] + 1])}

    def roles(block: list[int]) -> set[str]:
        return {role for column in block if (role := _role(grid.get(top, column)))}

    main = max(
        blocks, key=lambda block: (len(roles(block) & {"name", "rules"}), len(block) * len(rows(block)))
    )
    listed_rows = rows(main)

    def belongs(block: list[int]) -> bool:
        """An empty column may also be a mere gap between the columns of one list."""
        own, headers = rows(block), [text_of(grid.get(top, column)) for column in block]
        is_tally = any(template_name(header).split("_")[0] in listed("tallies") for header in headers)
        if not own or (own == listed_rows and not is_tally):
            return True
        repeats = (roles(block) & roles(main)) - {"other"}
        if is_tally or repeats or len(own - listed_rows) > len(own) / 2:
            return False
        # A second table is a run of rows from the top that ends before the list does, or goes on after it.
        is_run = own == {row for row in body if row <= max(own)}
        is_labelled_count = len(block) == 2 and _mostly_numbers([grid.get(row, block[1]) for row in own])
        if "count" in roles(block) and is_labelled_count and is_run:
            return False
        return len(block) == 1 or all(headers) or (not is_run and any(headers))

    start = end = blocks.index(main)
    while start > 0 and belongs(blocks[start - 1]):
        start -= 1
    while end + 1 < len(blocks) and belongs(blocks[end + 1]):
        end += 1
    if (start, end) == (0, len(blocks) - 1):
        return None
    return f"{column_letters(blocks[start][0])}:{column_letters(blocks[end][-1])}"


def lacks_header(grid: Grid) -> bool:
    """Whether the first row is a piece like those under it."""
    sample = _sample(grid)
    if len(sample) < 2 or grid.header_row:
        return False
    first, *rest = sample.values()
    chosen = grid.lines[find_header(grid, None)[0]]
    if sum(map(bool, first)) < 2 or (chosen is not first and sum(bool(_role(cell)) for cell in chosen) > 1):
        return False
    alike = 0
    for column, cell in enumerate(first):
        below = [line[column] for line in rest if column < len(line) and line[column]]
        text = text_of(cell)
        if not text or not below:
            continue
        if is_number(cell) or below.count(cell) > 1:
            alike += is_number(cell) == _mostly_numbers(below)
        elif _role(cell) or _mostly_numbers(below):
            return False
        else:
            is_sentence = " " in text and text.endswith((".", "!")) and len(text) > 10
            alike += is_sentence or len(text) > 2 * SENTENCE or text.lower().endswith(PICTURE_ENDINGS)
    return alike > 0


def placeholder_setting(contents: Contents, placed: Placement) -> dict[str, Any]:
    """`needs`, if some rows hold only what is filled in ahead: a number, a rarity, a type or a cost."""
    slots, table = placed.slots, contents.table
    if not slots.keys() & {"name", "rules"}:
        return {}
    needs = [slots[slot] for slot in ("name", "rules", "flavor", "art", "icon") if slot in slots]
    if "name" not in slots and table.count_column:  # ten cards of Wood need nothing but their type
        needs += [slots[slot] for slot in ("type", "color") if slot in slots]
    needs += placed.more_rules
    empty = [row for row in table.rows if all(row.by_name[column.name].blank for column in needs)]
    for column in (*placed.stats, *placed.details) if empty else ():
        texts = {row[column.name].text for row in empty}
        is_preset = texts <= {"0", "-", "FALSE"} or (len(texts) == 1 and len(empty) > 1 and texts != {""})
        is_planned = column.name in listed("planning") or likely_role(column) in ("type", "footer", "color")
        if not (is_preset or is_planned or (contents.is_serial(column) and likely_role(column))):
            needs.append(column)
    if any(row.copies and all(row[column.name].blank for column in needs) for row in empty):
        return {"needs": tuple(column.name for column in needs)}
    return {}
