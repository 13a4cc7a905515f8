"""What every stage reports through: a severity, a stable code, a message, a place and a hint."""

import difflib
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]


class Place(NamedTuple):
    """A cell, some rows of a sheet, or a line of a text file. `file` is the name to show the user."""

    file: str | None = None
    sheet: str | None = None
    cell: str | None = None
    line: int | None = None
    rows: str | None = None

    @property
    def whole_row(self) -> "Place | None":
        """The one row of a sheet that this place lies in, if there is one."""
        number = "".join(filter(str.isdigit, self.cell)) if self.cell else self.rows or ""
        return Place(self.file, self.sheet, rows=number) if number.isdigit() else None

    def __str__(self) -> str:
        parts = [self.file, self.sheet and f"sheet {self.sheet}", self.cell and f"cell {self.cell}"]
        if self.rows:
            parts.append(f"row {self.rows}" if self.rows.isdigit() else f"rows {self.rows}")
        if self.line:
            parts.append(f"line {self.line}")
        return ", ".join(part for part in parts if part)


NOWHERE = Place()


@dataclass(frozen=True)
class Diagnostic:
    """One finding. Those with the same code and `cause` are reported once, with their `pieces` pooled."""

    severity: Severity
    code: str
    message: str
    place: Place = NOWHERE
    hint: str | None = None
    cause: Hashable = field(default=None, compare=False, repr=False)
    # Each is a component's name and a design's key.
    pieces: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)
    drawn_by: Place = field(default=NOWHERE, compare=False, repr=False)  # a template's line

    def at(self, place: Place) -> "Diagnostic":
        """This finding at `place`, unless it already knows where it is."""
        return replace(self, place=place) if self.place == NOWHERE else self

    @property
    def full_message(self) -> str:
        others = len(self.pieces) - 1
        return f"{self.message} (and on {others} more)" if others > 0 else self.message

    def as_json(self) -> dict[str, str | int | None]:
        return {
            "severity": self.severity,
            "code": self.code,
            "message": self.full_message,
            "file": self.place.file,
            "sheet": self.place.sheet,
            "cell": self.place.cell,
            "line": self.place.line,
            "rows": self.place.rows,
            "hint": self.hint,
        }

    def __str__(self) -> str:
        lines = [f"{self.severity}[{self.code}]: {self.full_message}"]
        if self.place != NOWHERE:
            lines.append(f"  --> {self.place}")
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(lines)


def error(code: str, message: str, place: Place = NOWHERE, hint: str | None = None) -> Diagnostic:
    """Something that would print wrong. It stops a build."""
    return Diagnostic("error", code, message, place, hint)


def warning(code: str, message: str, place: Place = NOWHERE, hint: str | None = None) -> Diagnostic:
    """Something that is probably a mistake. It fails `check --strict`."""
    return Diagnostic("warning", code, message, place, hint)


def note(code: str, message: str, place: Place = NOWHERE, hint: str | None = None) -> Diagnostic:
    """Something that was decided for the user. It never fails a run."""
    return Diagnostic("note", code, message, place, hint)


class PnpError(Exception):
    """The work cannot go on; `diagnostics` say why."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


@contextmanager
def placed_at(place: Place, always: bool = False) -> Iterator[None]:
    """Gives `place` to errors that have none; with `always`, to all but those at a cell."""
    try:
        yield
    except PnpError as problem:
        found = (replace(d, place=NOWHERE) if always and not d.place.cell else d for d in problem.diagnostics)
        raise PnpError(*(diagnostic.at(place) for diagnostic in found)) from None


class Report:
    """Collects a run's diagnostics, in order and once for each cause."""

    def __init__(self, diagnostics: Iterable[Diagnostic] = ()) -> None:
        self._found: dict[Hashable, tuple[Diagnostic, dict[tuple[str, str], None]]] = {}
        self.extend(diagnostics)

    def add(self, diagnostic: Diagnostic) -> None:
        key = diagnostic if diagnostic.cause is None else (diagnostic.code, diagnostic.cause)
        _, pieces = self._found.setdefault(key, (diagnostic, {}))
        pieces.update(dict.fromkeys(diagnostic.pieces))

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self.add(diagnostic)

    @contextmanager
    def catching(self, place: Place = NOWHERE) -> Iterator[None]:
        """Reports an error raised in the block, at `place` if it has none, and goes on after the block."""
        try:
            yield
        except PnpError as problem:
            self.extend(found.at(place) for found in problem.diagnostics)

    def __iter__(self) -> Iterator[Diagnostic]:
        return (replace(first, pieces=tuple(pieces)) for first, pieces in self._found.values())

    @property
    def has_errors(self) -> bool:
        return any(first.severity == "error" for first, _ in self._found.values())

    def stop_on_errors(self) -> None:
        if self.has_errors:
            raise PnpError(*self)


def nearest(name: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `name` is most likely a misspelling of."""
    by_fold = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(name[:100].casefold(), by_fold, n=1, cutoff=cutoff)
    return by_fold[matches[0]] if matches else None


def suggest(name: str, choices: Iterable[str]) -> str:
    """A hint for an unknown name: the nearest choice, or else what there is to choose from."""
    names = list(choices)
    if match := nearest(name, names):
        return f'did you mean "{match}"?'
    if not names:
        return "there is nothing to choose from here"
    return "use one of: " + ", ".join(names[:24]) + (", ..." if len(names) > 24 else "")


def row_ranges(numbers: Iterable[int]) -> str:
    """Row numbers as people write them: 2-5, 9."""
    spans: list[list[int]] = []
    for number in sorted(set(numbers)):
        if spans and spans[-1][1] == number - 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    return ", ".join(str(low) if low == high else f"{low}-{high}" for low, high in spans)


def plural(count: int, noun: str, many: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def first_few(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def excerpt(text: str) -> str:
    """The start of `text` in quotes, for a message."""
    words = " ".join(text.split())
    return f'"{words}"' if len(words) <= 40 else f'"{words[:37].rstrip()}..."'
