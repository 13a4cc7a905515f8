"""What a face depends on, as questions about the game and their answers.

A result is good for as long as every question asked while making it has the same answer. Questions and
answers are plain values, and mean the same in any process.
"""

import os
import unicodedata
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from markupsafe import Markup

from pnp.art.library import ENDINGS
from pnp.core.face import digest_of
from pnp.core.files import GameFiles
from pnp.core.folders import TEMPLATES
from pnp.core.version import __version__
from pnp.data import Row, Value
from pnp.game.model import Game
from pnp.layout.jinja.lookup import Lookup
from pnp.text.catalog import font_paths

Question = tuple[Any, ...]  # the name of a method of Inputs, and its arguments
Stamp = tuple[int, ...] | None


def stamp(path: str | Path) -> Stamp:
    """Changes whenever the file is written, replaced or removed."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino


def row_key(row: Row) -> Hashable:
    cells = tuple([(cell.text, cell.number, cell.error, cell.markup) for cell in row.by_name.values()])
    return row.place, row.row_number, row.copies, cells


class Opaque(Exception):
    """A value may hold more than can be compared."""


def content_key(value: Any) -> Hashable:
    """Equal for two values only if no template could tell them apart."""
    kind = type(value)
    if value is None or kind in (str, Markup, bool, int, float, Fraction):
        return kind.__name__, value
    if kind is Value:
        return value.text, value.number, value.error, value.markup
    if kind is Row:
        return tuple(value), row_key(value)
    if kind in (list, tuple, dict, Lookup):
        return kind.__name__, *map(content_key, value.items() if isinstance(value, dict) else value)
    raise Opaque


@dataclass(eq=False)
class Trace:
    answers: dict[Question, Hashable] = field(default_factory=dict)
    credits: set[str] = field(default_factory=set)  # owed for the art that was used
    style_names: set[str] = field(default_factory=set)  # that templates asked for
    complete: bool = True  # False once the work has depended on something that no question covers

    def add(self, other: "Trace") -> None:
        self.answers.update(other.answers)
        self.credits |= other.credits
        self.style_names |= other.style_names
        self.complete &= other.complete


class Inputs:
    """One run's answers. Each is taken before the file is read, so a save in between is seen next time."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._answers: dict[Question, Hashable] = {}
        self._verdicts: dict[Trace, bool] = {}
        self._listings: dict[str, dict[str, list[str]]] = {}
        self.trace = Trace()  # of the work in hand

    @contextmanager
    def tracing(self, trace: Trace) -> Iterator[None]:
        outer, self.trace = self.trace, trace
        try:
            yield
        finally:
            self.trace = outer

    def ask(self, *question: Any) -> None:
        self.trace.answers[question] = self.answer(question)

    def answer(self, question: Question) -> Hashable:
        if question not in self._answers:
            self._answers[question] = getattr(self, question[0])(*question[1:])
        return self._answers[question]

    def bear_out(self, trace: Trace) -> bool:
        if trace not in self._verdicts:
            self._verdicts[trace] = all(self.answer(asked) == was for asked, was in trace.answers.items())
        return trace.complete and self._verdicts[trace]

    def ground(self) -> Hashable:
        """What everything depends on: our version, where the game is, and its own fonts."""
        files = self._game.files
        folders = [Path(path) for path in self._entries(str(files.folder), "fonts")]
        fonts = tuple((str(path), stamp(path)) for path in font_paths(folders))
        return __version__, str(files.folder), files.untrusted, fonts

    def settings(self) -> Hashable:
        game = self._game
        specs = [(s.name, s.title, s.settings, s.outline, s.table.columns) for s in game.components.values()]
        chosen = (game.name, game.title, game.variants, game.players, game.player_range, game.lang)
        return digest_of(_plain((chosen, game.settings, specs)))

    def table(self, name: str) -> Hashable:
        """All the rows of the component and of the [table] with this name."""
        spec = self._game.components.get(name)
        tables = (spec and spec.table, self._game.tables.get(name))
        return digest_of([table and (table.columns, *map(row_key, table.rows)) for table in tables])

    def tables(self) -> Hashable:
        return tuple(self.answer(("table", name)) for name in (*self._game.components, *self._game.tables))

    def file(self, path: str) -> Hashable:
        self._game.files.used.add(Path(path))  # a watcher cares as much about a file whose result is reused
        return stamp(path)

    def search(self, name: str, folders: tuple[str, ...]) -> Hashable:
        """Every file that a search for `name` might find, whatever its capitals and ending."""
        last = name.strip().replace("\\", "/").rpartition("/")[2]
        return tuple(path for parent in self._parents(name, folders) for path in self._entries(parent, last))

    def pictures_near(self, name: str) -> Hashable:
        """What the hint for a missing picture or icon chooses from."""
        listings = (self._listing(parent) for parent in self._parents(name, ("", "art", "icons")))
        paths = (path for listing in listings for alike in listing.values() for path in alike)
        return digest_of([path for path in paths if path.lower().endswith(ENDINGS)])

    def _parents(self, name: str, folders: Sequence[str]) -> list[str]:
        parent = name.strip().replace("\\", "/").rpartition("/")[0]
        if os.path.isabs(parent):
            return [] if self._game.files.untrusted else [parent]
        homes = (str(self._game.files.folder), str(TEMPLATES))
        found = [*(os.path.join(home, folder) for home in homes for folder in folders), str(TEMPLATES)]
        for part in filter(None, parent.split("/")):
            found = [path for folder in found for path in self._entries(folder, part)]
        return found

    def _entries(self, folder: str, name: str) -> list[str]:
        if name in (".", ".."):
            return [os.path.join(folder, name)]
        return self._listing(folder).get(_stem(name), [])

    def _listing(self, folder: str) -> dict[str, list[str]]:
        if folder not in self._listings:
            try:
                names = sorted(os.listdir(folder))
            except (OSError, ValueError):
                names = []
            listing = self._listings[folder] = {}
            for name in names:
                listing.setdefault(_stem(name), []).append(os.path.join(folder, name))
        return self._listings[folder]


class TracedFiles(GameFiles):
    """A game's files, noting each search and each file that is read."""

    def __init__(self, files: GameFiles, inputs: Inputs) -> None:
        vars(self).update(vars(files))
        self._inputs = inputs

    def find(self, name: str, folders: Sequence[str] = ("",), endings: Sequence[str] = ()) -> Path | None:
        self._inputs.ask("search", name, tuple(folders))
        if found := super().find(name, folders, endings):
            self._inputs.ask("file", str(found))
        return found

    def permit(self, path: Path) -> Path:
        self._inputs.ask("file", str(super().permit(path)))
        return path


def _stem(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().partition(".")[0]


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value
