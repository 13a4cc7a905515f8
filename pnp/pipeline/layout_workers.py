"""Lays out and preflights a large deck on every core.

Workers only fill the cache. What they send is checked like any kept result, and what they fail to send is
made here, so neither their number nor their speed can change a card.
"""

import gc
import pickle
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from pnp.components.pieces import safe_zone
from pnp.core.geometry import Outline
from pnp.core.progress import Progress
from pnp.core.threads import core_count
from pnp.core.workers import MAX_WORKERS, started_pool
from pnp.game.model import ComponentSpec
from pnp.game.phrases import Phrases
from pnp.layout.cache import store
from pnp.layout.cache.results import Cache, CacheSession
from pnp.layout.engine import LayoutEngine, Sizes
from pnp.preflight.root_faults import is_sound
from pnp.preflight.runner import inspected

# Work is counted in characters of XML, of which a core lays out about 1,500,000 in a second.
WORTH_WORKERS = 1_000_000
_PER_FACE, _PER_BATCH = 1000, 30_000
_ROWS_PER_WORKER = 100
_BATCHES_PER_WORKER = 3  # sent ahead, so that it never waits for this process


class _Batch(NamedTuple):
    layouts: list[str]
    outline: Outline
    caps: Sizes
    safe: float


class LayoutWorkers(ExitStack):
    """Takes over `engine`'s decks until it is left. Workers start if enough seems not to be cached."""

    def __init__(self, engine: LayoutEngine, cache: CacheSession) -> None:
        super().__init__()
        self._engine, self._cache = engine, cache
        self._work, self._faces, self._game = 0, 0, b""
        self._pool: Any = None
        self._starting: Any = None  # done once a worker can lay out
        self._rows = sum(len(spec.table.rows) for spec in engine.game.components.values())
        self._count = min(core_count() - 1, 1 + self._rows // _ROWS_PER_WORKER, MAX_WORKERS)
        engine.lay_out_many = self.lay_out
        self.callback(setattr, engine, "lay_out_many", engine.lay_out_each)

    def lay_out(
        self, layouts: Iterable[str], outline: Outline, caps: Sizes, spec: ComponentSpec, progress: Progress
    ) -> None:
        """Workers take batches as the templates give them, and this process takes what is left."""
        waiting, sent = deque[_Batch](), dict[Any, _Batch]()
        earlier = self._faces
        for batch in self._batches(layouts, outline, caps, spec):
            waiting.append(batch)
            self._share(waiting, sent)
        if not (total := self._faces - earlier):
            return
        progress(spec.title, 0, total)
        while waiting or sent:
            if waiting:
                _make(self._engine, self._cache, waiting.pop())
            else:
                self._receive(future := next(iter(sent)), sent.pop(future))
            self._share(waiting, sent)
            if left := sum(len(each.layouts) for each in (*waiting, *sent.values())):
                progress(spec.title, total - left, total)
        progress(spec.title, total, total)

    def _share(self, waiting: deque[_Batch], sent: dict[Any, _Batch]) -> None:
        """Nothing is sent to a worker that is still starting, so that a short job never waits for one."""
        expected = self._work * max(1.0, self._rows / self._faces)
        if not self._game and self._count and expected >= WORTH_WORKERS:
            self._start()
        for future in [future for future in sent if future.done()]:
            self._receive(future, sent.pop(future))
        if self._starting and self._starting.done():
            with suppress(RuntimeError):  # a worker has ended, which only costs time
                while len(sent) < min(_BATCHES_PER_WORKER * self._count, len(waiting)):
                    sent[self._pool.submit(_results, self._game, waiting[0])] = waiting[0]
                    waiting.popleft()

    def _receive(self, future: Any, batch: _Batch) -> None:
        if future.exception():
            _make(self._engine, self._cache, batch)
        else:
            self._cache.by_content[0].update(store.unpacked(future.result()))

    def _batches(
        self, layouts: Iterable[str], outline: Outline, caps: Sizes, spec: ComponentSpec
    ) -> Iterator[_Batch]:
        """Of those that are new. A <piece> shows another component, which only this process has."""
        seen, waiting, start = set(), [], self._work
        for xml in layouts:
            self._faces += 1
            if "<piece" not in xml and xml not in seen and not self._engine.is_laid(xml, outline, caps):
                seen.add(xml)
                waiting.append(xml)
                self._work += len(xml) + _PER_FACE
            if self._work - start > _PER_BATCH:
                yield _Batch(waiting, outline, caps, safe_zone(spec))
                waiting, start = [], self._work
        if waiting:
            yield _Batch(waiting, outline, caps, safe_zone(spec))

    def _start(self) -> None:
        game = replace(self._engine.game, components={}, tables={}, phrases=Phrases(), diagnostics=())
        self._game, self._pool = pickle.dumps(game), started_pool(self, self._count)
        # The pool's threads carry the batches, and by default this busy one would hardly ever let them run.
        self.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(0.0002)
        with suppress(RuntimeError):
            self._starting = self._pool and self._pool.submit(_prepare, self._game)


def _make(engine: LayoutEngine, cache: CacheSession, batch: _Batch) -> None:
    for xml in batch.layouts:
        laid = engine.lay_out(xml, batch.outline, batch.caps)
        if is_sound(laid.face) and (batch.caps or not laid.sizes):  # or it will be laid out again
            inspected(laid.face, batch.safe, cache=cache)


@lru_cache(maxsize=1)
def _engine_for(pickled: bytes) -> tuple[LayoutEngine, CacheSession]:
    """It runs no template, so it needs neither the game's rows nor its rules.py."""
    gc.disable()  # Faces have no cycles
    game = pickle.loads(pickled)
    with Cache().session(game) as cache:
        return LayoutEngine(game, cache=cache), cache


def _prepare(game: bytes) -> None:
    _engine_for(game)


def _results(game: bytes, batch: _Batch) -> bytes:
    engine, cache = _engine_for(game)
    _make(engine, cache, batch)
    packed = store.packed(cache.by_content[0])
    cache.by_content[0].clear()
    engine.forget_layouts()
    return packed
