"""Decides where on a card each column goes, from its header and from what it holds."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from pnp.core import icon_pack
from pnp.core.color import parse_color
from pnp.core.diagnostics import PnpError
from pnp.core.files import CELL_PICTURE, PICTURE_ENDINGS, GameFiles
from pnp.data import Column, Table
from pnp.data.columns import template_name
from pnp.game.bare.words import meanings, plain_header, role_of
from pnp.game.translation import translation_columns

SLOTS = ("name", "cost", "type", "rules", "flavor", "art", "icon", "color", "footer", "back_art")
MOST_STATS = 6
_LONGEST_NAME = 60
_LONGEST_STAT = 7
_SENTENCE = 32  # characters, on average


@dataclass
class Placement:
    slots: dict[str, Column] = field(default_factory=dict)
    stats: list[Column] = field(default_factory=list)
    details: list[Column] = field(default_factory=list)
    left_off: dict[Column, str] = field(default_factory=dict)  # with the reason


def place_columns(table: Table, files: GameFiles) -> Placement:
    """Every filled column but the quantity gets a place, or a reason for having none."""
    return _Placer(table, files).place()


class _Placer:
    def __init__(self, table: Table, files: GameFiles) -> None:
        self._table, self._files, self._placed = table, files, Placement()
        self._texts = {
            column: [text for row in table.rows if (text := row.by_name[column.name].text)]
            for column in table.columns
        }
        self._free = [c for c in table.columns if self._texts[c] and c != table.count_column]

    def place(self) -> Placement:
        placed = self._placed
        self._set_aside()
        self._place_pictures()
        self._by_header("color", lambda column: all(map(is_color, self._texts[column])))
        self._by_header("name", lambda column: self._length(column) <= _LONGEST_NAME)
        self._by_header("cost", lambda column: self._length(column) <= 20)
        self._by_header("type", lambda column: self._length(column) <= 45)
        self._by_header("rules", lambda column: not self._is_figures(column))
        self._by_header("flavor", lambda column: not self._is_figures(column))
        self._by_header("footer", lambda column: self._length(column) <= 20)
        self._by_content()
        for column in self._free:
            is_stat = self._is_figures(column) and len(placed.stats) < MOST_STATS
            (placed.stats if is_stat else placed.details).append(column)
        return placed

    def _take(self, slot: str, column: Column | None) -> None:
        if column and slot not in self._placed.slots:
            self._placed.slots[slot] = column
            self._free.remove(column)

    def _leave_off(self, column: Column, reason: str) -> None:
        if column in self._free and len(self._free) + len(self._placed.slots) > 1:
            self._placed.left_off[column] = reason
            self._free.remove(column)

    def _by_header(self, slot: str, suits: Callable[[Column], bool]) -> None:
        order = list(meanings("english", "others"))
        named = [column for column in self._free if role_of(column) == slot and suits(column)]
        named.sort(key=lambda c: order.index(c.name if c.name in order else plain_header(c.name)))
        self._take(slot, next(iter(named), None))

    def _set_aside(self) -> None:
        for column, _, code in translation_columns(self._table):
            self._leave_off(column, f"a translation, for --lang {code}")
        for column in list(self._free):
            texts = self._texts[column]
            if role_of(column) == "private" and not self._is_figures(column):
                self._leave_off(column, "taken as your own notes")
            elif all(re.match(r"https?://\S+$", text) for text in texts):
                self._leave_off(column, "links, which are not fetched")
            elif self._table.header_row and not column.header and len(texts) * 2 < len(self._table.rows):
                self._leave_off(column, "it has no header and is mostly empty")

    def _place_pictures(self) -> None:
        for column in list(self._free):
            role, texts = role_of(column), self._texts[column]
            names_files = any(text.lower().endswith(PICTURE_ENDINGS) for text in texts)
            is_full = len(texts) == len(self._table.rows)
            if role == "back_art" and is_full and all(map(self._is_picture, set(texts))):
                self._take("back_art", column)
                continue
            if role not in ("art", "icon") and not names_files and not texts[0].startswith(CELL_PICTURE):
                continue
            found = [text for text in dict.fromkeys(texts) if self._is_picture(text)]
            if found and role == "back_art":
                self._leave_off(column, "some of its pictures are missing")
            elif found and "art" not in self._placed.slots:
                self._take("art", column)
            elif found:
                self._leave_off(column, "a card has room for one picture")
            elif role and all(icon_pack.icon_name(text) in icon_pack.index() for text in texts):
                self._take("icon", column)
            elif names_files or (role == "art" and column.name not in ("art", "front")):
                self._leave_off(column, "none of its pictures is beside the spreadsheet or in an art folder")
            elif column.name == "art" and not self._is_category(column):  # in German, Art is the type
                self._leave_off(column, "it names no picture files")

    def _is_picture(self, text: str) -> bool:
        try:
            path = self._files.find(text, ("", "art"), PICTURE_ENDINGS)
        except PnpError:
            return True  # so that drawing it tells the user what is wrong
        return bool(path and (text.startswith(CELL_PICTURE) or path.suffix.lower() in PICTURE_ENDINGS))

    def _by_content(self) -> None:
        def words() -> list[Column]:
            return [column for column in self._free if not self._is_figures(column)]

        slots = self._placed.slots
        prose = [column for column in words() if self._length(column) >= _SENTENCE]
        self._take("rules", max(prose, key=self._length, default=None))
        # Beside a question, a short column is its answer, not the card's name.
        if "rules" not in slots or self._table.columns.index(slots["rules"]) > self._first(words()):
            self._take("name", next(filter(self._is_names, words()), None))
        kinds = sorted(filter(self._is_category, words()), key=lambda column: column.name != "art")
        self._take("type", next(iter(kinds), None))
        if not slots.keys() & {"name", "rules", "art"}:
            self._take("name", next(iter(words() or self._free), None))
        color = slots.get("color")
        if color and all(map(str.isalpha, self._texts[color])):  # so that it is not told by hue alone
            self._free.append(color)
            self._take("type", color)

    def _first(self, columns: list[Column]) -> int:
        return self._table.columns.index(columns[0]) if columns else 0

    def _length(self, column: Column) -> float:
        return sum(map(len, self._texts[column])) / len(self._texts[column])

    def _is_figures(self, column: Column) -> bool:
        """Numbers, and the likes of +2, 1d6, X and 3/4."""
        texts = self._texts[column]
        figures = sum(any(map(str.isdigit, text)) and sum(map(str.isalpha, text)) < 4 for text in texts)
        return max(map(len, texts)) <= _LONGEST_STAT and figures * 2 >= len(texts)

    def _is_names(self, column: Column) -> bool:
        texts = self._texts[column]
        return len(set(texts)) >= 0.7 * len(self._table.rows) and self._length(column) < _SENTENCE

    def _is_category(self, column: Column) -> bool:
        texts = self._texts[column]
        kinds = {template_name(text) for text in texts}
        is_flag = not all(row.by_name[column.name].flag for row in self._table.rows)
        return 1 < len(kinds) <= min(12, 0.7 * len(texts)) and self._length(column) <= 20 and not is_flag


def is_color(text: str) -> bool:
    if template_name(text) in meanings("colors"):
        return True
    try:
        return parse_color(text).alpha == 1
    except PnpError:
        return False
