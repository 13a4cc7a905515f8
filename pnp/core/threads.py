"""Shares work on pictures among the cores. Pillow and PDFium let other threads run meanwhile."""

import os
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

MAX_PIXELS_AT_ONCE = 200_000_000


def core_count() -> int:
    if affinity := getattr(os, "sched_getaffinity", None):
        return len(affinity(0))
    return os.cpu_count() or 1


@contextmanager
def meanwhile(work: Callable[[], R]) -> Iterator[Callable[[], R]]:
    """Does `work` in another thread while the block runs. Gives a function that waits for its result."""
    from concurrent.futures import ThreadPoolExecutor

    with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor(1) as pool:
        yield pool.submit(work).result


def in_threads(work: Callable[[T], R], tasks: Sequence[T], pixels: int) -> Generator[R, None, None]:
    """`work` applied to each task, in order, with few results waiting. The largest task has `pixels`."""
    count = min(core_count(), len(tasks), MAX_PIXELS_AT_ONCE // max(1, pixels))
    if count < 2:
        yield from map(work, tasks)
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    # Each thread silences Pillow's warnings, and one may put back another's filters unless these hold.
    with warnings.catch_warnings(action="ignore"):
        pool, waiting = ThreadPoolExecutor(count), deque[Future[R]]()
        try:
            for task in tasks:
                waiting.append(pool.submit(work, task))
                if len(waiting) > 2 * count:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)
