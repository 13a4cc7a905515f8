"""The calls that one face's template makes to the game's rules.py.

Python can read anything and remember anything, so such calls are never skipped. Before a face is reused they
are made again, and must give what they gave. Each is made once and in its turn, as in a first run.
"""

from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from pnp.core.diagnostics import PnpError
from pnp.data import Row, Value
from pnp.layout.reuse.inputs import Opaque, content_key


class _Own(NamedTuple):
    """Stands for a cell of the face's own row, or with no column, for that row."""

    column: str | None = None


class Call(NamedTuple):
    helper: str
    arguments: tuple[Any, ...]
    named: tuple[tuple[str, Any], ...]


Answered = tuple[Call, Hashable]  # with the content key of the result


class Calls:
    def __init__(self, helpers: Mapping[str, Callable[..., Any]], row: object) -> None:
        self._helpers = helpers
        self._row = row if isinstance(row, Row) else None
        self._results: list[Any] = []
        self._ready: deque[Any] = deque()
        self.made: list[Answered] = []
        self.repeatable = True

    def agree_with(self, earlier: Sequence[Answered]) -> bool:
        for call, answer in earlier:
            named = {name: self._real(value) for name, value in call.named}
            try:
                self.call(call.helper, *map(self._real, call.arguments), **named)
            except PnpError:
                return False
            if not self.repeatable or self.made[-1][1] != answer:
                return False
        return True

    def rewind(self) -> None:
        """A template that now runs will begin with the calls already made, and is given their results."""
        self._ready = deque(self._results)

    def call(self, helper: str, /, *arguments: Any, **named: Any) -> Any:
        if self._ready:
            return self._ready.popleft()
        result = self._helpers[helper](*arguments, **named)
        self._results.append(result)
        try:
            kept = tuple((name, self._kept(value)) for name, value in named.items())
            self.made.append((Call(helper, tuple(map(self._kept, arguments)), kept), content_key(result)))
        except Opaque:
            self.repeatable = False
        return result

    def _kept(self, argument: Any) -> Any:
        if self._row is not None:
            if argument is self._row:
                return _Own()
            for column, cell in self._row.by_name.items():
                if argument is cell:
                    return _Own(column)
        if argument is None or isinstance(argument, str | int | float | Value):
            return argument
        raise Opaque

    def _real(self, kept: Any) -> Any:
        if not isinstance(kept, _Own) or self._row is None:
            return kept
        return self._row if kept.column is None else self._row.by_name[kept.column]
