"""Lays out and preflights a large deck on every core.

Workers only fill the cache. What they send is checked like any kept result, and what has not come when it is
needed is made here, so neither their number nor their speed can change a card.
"""

import gc
import pickle
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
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
WORTH_WORKERS = 250_000
_PER_FACE, _PER_BATCH = 1000, 60_000
_ROWS_PER_WORKER = 100


class _Batch(NamedTuple):
    layouts: list[str]
    outline: Outline
    caps: Sizes
    safe: float


class LayoutWorkers(ExitStack):
    """Takes over `engine`'s decks until it is left. Workers start once there is enough that is not cached."""

    def __init__(self, engine: LayoutEngine, cache: CacheSession) -> None:
        super().__init__()
        self._engine, self._cache = engine, cache
        self._work, self._game = 0, b""
        self._pool: Any = None
        rows = sum(len(spec.table.rows) for spec in engine.game.components.values())
        self._count = min(core_count() - 1, 1 + rows // _ROWS_PER_WORKER, MAX_WORKERS)
        engine.lay_out_many = self.lay_out
        self.callback(setattr, engine, "lay_out_many", engine.lay_out_each)

    def lay_out(
        self, layouts: Iterable[str], outline: Outline, caps: Sizes, spec: ComponentSpec, progress: Progress
    ) -> None:
        """Workers take batches from the first on, as the templates give them; this process, from the last."""
        batches: list[_Batch] = []
        futures: list[Any] = []
        for batch in self._batches(layouts, outline, caps, spec):
            batches.append(batch)
            if self._count and self._work >= WORTH_WORKERS:
                futures += map(self._submit, batches[len(futures) :])
        for done, (batch, future) in enumerate(reversed(list(zip_longest(batches, futures)))):
            progress(spec.title, done, len(batches))
            if future and not future.cancel() and future.done() and not future.exception():
                self._cache.by_content[0].update(store.unpacked(future.result()))
            else:
                _make(self._engine, self._cache, batch)
        if batches:
            progress(spec.title, len(batches), len(batches))

    def _batches(
        self, layouts: Iterable[str], outline: Outline, caps: Sizes, spec: ComponentSpec
    ) -> Iterator[_Batch]:
        """Of those that are new. A <piece> shows another component, which only this process has."""
        seen, waiting, start = set(), [], self._work
        for xml in layouts:
            if "<piece" not in xml and xml not in seen and not self._engine.is_laid(xml, outline, caps):
                seen.add(xml)
                waiting.append(xml)
                self._work += len(xml) + _PER_FACE
            if self._work - start > _PER_BATCH:
                yield _Batch(waiting, outline, caps, safe_zone(spec))
                waiting, start = [], self._work
        if waiting:
            yield _Batch(waiting, outline, caps, safe_zone(spec))

    def _submit(self, batch: _Batch) -> Any:
        if not self._game:
            game = replace(self._engine.game, components={}, tables={}, phrases=Phrases(), diagnostics=())
            self._game, self._pool = pickle.dumps(game), started_pool(self, self._count)
        with suppress(RuntimeError):  # a worker has ended, which only costs time
            return self._pool and self._pool.submit(_results, self._game, batch)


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


def _results(game: bytes, batch: _Batch) -> bytes:
    engine, cache = _engine_for(game)
    _make(engine, cache, batch)
    packed = store.packed(cache.by_content[0])
    cache.by_content[0].clear()
    engine.forget_layouts()
    return packed
