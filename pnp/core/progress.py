"""How long work tells its caller where it is."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

Progress = Callable[[str, int, int], None]  # task, done, total
T = TypeVar("T")


def quiet(task: str, done: int, total: int) -> None:
    """Show no progress."""


def tracked(items: Collection[T], task: str, progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(task, done, len(items))
        yield item
    progress(task, len(items), len(items))
