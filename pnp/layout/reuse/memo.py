"""Results that are kept between runs, each with the trace of what it depended on."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from pnp.game.model import Game
from pnp.layout.reuse.inputs import Inputs, Trace, TracedFiles

T = TypeVar("T")
Shelf = dict[Hashable, tuple[Trace, Any]]
RUNS_KEPT = 3  # so that mending a broken save, or undoing an edit, is as quick as any other edit

in_use: ContextVar["Memo | None"] = ContextVar("memo", default=None)


class Memo:
    """Inside `with memo.used():`, a Studio reuses what earlier ones made."""

    def __init__(self) -> None:
        self._ground: Hashable = None
        self._by_name: Shelf = {}
        self._runs: list[Shelf] = []

    @contextmanager
    def used(self) -> Iterator[None]:
        token = in_use.set(self)
        try:
            yield
        finally:
            in_use.reset(token)

    def begin(self, game: Game) -> "Run":
        inputs = Inputs(game)
        if (ground := inputs.ground()) != self._ground:
            self._ground, self._by_name, self._runs = ground, {}, []
        self._runs = [{}, *self._runs[: RUNS_KEPT - 1]]
        return Run(inputs, TracedFiles(game.files, inputs), [self._by_name], self._runs)


class Run:
    """What is kept `by_name`, such as a picture, replaces its earlier self. What is kept `by_content`, such
    as a face, is dropped after some runs without use."""

    def __init__(
        self, inputs: Inputs, files: TracedFiles, by_name: list[Shelf], by_content: list[Shelf]
    ) -> None:
        self.inputs, self.files = inputs, files
        self.by_name, self.by_content = by_name, by_content
        self.credits: set[str] = set()

    def find(self, shelves: list[Shelf], key: Hashable) -> tuple[Trace, Any] | None:
        for shelf in shelves:
            if (kept := shelf.get(key)) and self.inputs.bear_out(kept[0]):
                shelves[0][key] = kept
                return kept
        return None

    def recall(self, shelves: list[Shelf], key: Hashable, make: Callable[[], T]) -> T:
        """The kept result, or else a new one. The work in hand comes to depend on whatever it did."""
        kept = self.find(shelves, key)
        trace = kept[0] if kept else Trace()
        try:
            if not kept:
                with self.inputs.tracing(trace):
                    kept = shelves[0][key] = trace, make()
            result: T = kept[1]
            return result
        finally:
            self.inputs.trace.add(trace)
            self.credits |= trace.credits
