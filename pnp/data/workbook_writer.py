"""Writes a new workbook that is pleasant to edit. pnp never writes to a workbook that it reads."""

import io
import math
import re
import zipfile
from collections.abc import Mapping, Sequence
from datetime import datetime

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

Content = str | int | float | bool | None

_WIDEST = 56  # characters; longer text wraps
_LINE_HEIGHT = 15  # points
_SPARE_ROWS = 500  # drop-downs reach this far below the last row
_LONGEST_INLINE_LIST = 255  # Excel's limit
_LISTS = "Drop-down lists"
_EPOCH = datetime(1980, 1, 1)  # the earliest date in a zip file: the same rows give the same bytes
_HEADER_FONT = Font(name="Calibri", size=11, bold=True, color="FFFFFFFF")
_HEADER_FILL = PatternFill("solid", fgColor="FF2F4858")
_RULE = Border(bottom=Side("thin", color="FFD5DBE0"))


def write_workbook(
    sheets: Mapping[str, Sequence[Sequence[Content]]],
    choices: Mapping[str, Mapping[str, Sequence[Content]]] | None = None,
) -> bytes:
    """An .xlsx file. Each sheet's first row is its header; `choices` puts drop-downs under some headers."""
    book = Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        _fill(book.create_sheet(name), rows)
    for name, by_header in (choices or {}).items():
        for header, allowed in by_header.items():
            _add_drop_down(book, book[name], list(sheets[name][0]).index(header) + 1, allowed)
    return _saved(book)


def _put(sheet: Worksheet, row: int, column: int, content: Content) -> None:
    if isinstance(content, str) and content:
        cell = sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("", content))
        cell.data_type = "s"  # even "=1" or "#REF!"
        if content[0] in "=+-@":
            cell.quotePrefix = True  # and it stays text when edited
    elif content != "":
        sheet.cell(row, column, content)


def _lines(content: Content) -> list[str]:
    return ("" if content is None else str(content)).split("\n")


def _fill(sheet: Worksheet, rows: Sequence[Sequence[Content]]) -> None:
    heights = [1] * len(rows)
    for column in range(1, max(map(len, rows), default=0) + 1):
        contents = [row[column - 1] if column <= len(row) else None for row in rows]
        longest = max(len(line) for content in contents for line in _lines(content))
        width = min(_WIDEST, max(8, longest + 2, len(str(contents[0])) + 5))  # the filter button needs room
        sheet.column_dimensions[get_column_letter(column)].width = width
        is_short = all(not isinstance(content, str) or len(content) < 4 for content in contents[1:])
        alignment = Alignment("center" if is_short else "left", "center", wrap_text=True)
        for index, content in enumerate(contents):
            _put(sheet, index + 1, column, content)
            cell = sheet.cell(index + 1, column)
            cell.alignment, cell.border = alignment, _RULE
            needed = sum(math.ceil(len(line) / width) or 1 for line in _lines(content))
            heights[index] = max(heights[index], needed)
        sheet.cell(1, column).font, sheet.cell(1, column).fill = _HEADER_FONT, _HEADER_FILL
    for index, lines in enumerate(heights):
        if index == 0 or lines > 1:  # the other rows grow by themselves as people type
            sheet.row_dimensions[index + 1].height = lines * _LINE_HEIGHT + (9 if index == 0 else 3)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions
    sheet.print_title_rows = "1:1"


def _add_drop_down(book: Workbook, sheet: Worksheet, column: int, allowed: Sequence[Content]) -> None:
    words = [str(choice) for choice in allowed if choice not in (None, "")]
    formula = '"' + ",".join(words) + '"'
    if len(formula) > _LONGEST_INLINE_LIST or re.search(r'[,"\n]', "".join(words)):
        formula = _stored_list(book, allowed)
    # A warning, not a refusal: the designer may well invent another kind of card.
    rule = DataValidation(
        type="list", formula1=formula, allow_blank=True, showErrorMessage=True, errorStyle="warning"
    )
    rule.errorTitle, rule.error = "Not in the list", "This is not one of the usual values. Keep it anyway?"
    letter = get_column_letter(column)
    rule.add(f"{letter}2:{letter}{sheet.max_row + _SPARE_ROWS}")
    sheet.add_data_validation(rule)


def _stored_list(book: Workbook, allowed: Sequence[Content]) -> str:
    is_new = _LISTS not in book.sheetnames
    lists = book.create_sheet(_LISTS) if is_new else book[_LISTS]
    lists.sheet_state = "hidden"
    column = 1 if is_new else lists.max_column + 1
    for row, choice in enumerate(allowed, 1):
        _put(lists, row, column, choice)
    letter = get_column_letter(column)
    return f"'{_LISTS}'!${letter}$1:${letter}${len(allowed)}"


def _saved(book: Workbook) -> bytes:
    book.properties.creator = None
    book.properties.created = book.properties.modified = _EPOCH
    draft, final = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(draft, "w")).save()  # Workbook.save would stamp the time
    with zipfile.ZipFile(draft) as parts, zipfile.ZipFile(final, "w") as archive:
        for name in parts.namelist():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0
            archive.writestr(entry, parts.read(name), zipfile.ZIP_DEFLATED)
    return final.getvalue()
