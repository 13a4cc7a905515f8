"""Shares slow work among the cores.

The workers are fresh interpreters that run this module. Unlike multiprocessing's, they never import the
caller's script, so that needs no __main__ guard; and they end when their input closes, so none outlives it.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from pnp.core.progress import Progress

T = TypeVar("T")
R = TypeVar("R")

# Starting a worker takes about as long as drawing this many pixels.
PIXELS_PER_WORKER = 12_000_000
MAX_WORKERS = 31


def core_count() -> int:
    if affinity := getattr(os, "sched_getaffinity", None):
        return len(affinity(0))
    return os.cpu_count() or 1


def worker_count(tasks: int, pixels: float) -> int:
    """How many processes to start beside this one."""
    if not sys.executable or getattr(sys, "frozen", False):
        return 0
    return max(0, min(core_count() - 1, tasks - 1, int(pixels // PIXELS_PER_WORKER), MAX_WORKERS))


def run_all(
    work: Callable[[T], R], tasks: Sequence[T], pixels: float, label: str, progress: Progress
) -> list[R]:
    """`work` applied to each task, in order. Both must pickle. `pixels` is how much is drawn in all."""
    if not tasks:
        return []
    crew = _Crew(work, tasks)
    try:
        for _ in range(worker_count(len(tasks), pixels)):
            crew.hire()
        while len(crew.results) < len(tasks):
            progress(label, len(crew.results), len(tasks))
            crew.lend_a_hand()
    finally:
        crew.dismiss()
    progress(label, len(tasks), len(tasks))
    return [crew.results[index] for index in range(len(tasks))]


class _Crew(Generic[T, R]):
    """This process works too. It also redoes whatever a worker fails at, so errors are raised here."""

    def __init__(self, work: Callable[[T], R], tasks: Sequence[T]) -> None:
        self.results: dict[int, R] = {}
        self._work, self._tasks = work, tasks
        self._waiting = deque(range(len(tasks)))
        self._news = threading.Event()
        self._workers: list[tuple[subprocess.Popen[bytes], threading.Thread]] = []

    def hire(self) -> None:
        with contextlib.suppress(OSError):
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            )
            thread = threading.Thread(target=self._feed, args=(process,), daemon=True)
            self._workers.append((process, thread))
            thread.start()

    def lend_a_hand(self) -> None:
        index = self._next()
        if index is None:
            self._news.wait(0.1)
            self._news.clear()
        else:
            self.results[index] = self._work(self._tasks[index])

    def dismiss(self) -> None:
        self._waiting.clear()
        for process, _ in self._workers:
            process.kill()
        for process, thread in self._workers:
            if thread.is_alive():
                thread.join()
            with contextlib.suppress(OSError), process:  # closes its pipes and waits for it
                pass
            process.wait()

    def _next(self) -> int | None:
        try:
            return self._waiting.popleft()
        except IndexError:
            return None

    def _feed(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        index = None
        try:
            pickle.load(process.stdout)  # it has started
            while (index := self._next()) is not None:
                process.stdin.write(pickle.dumps((self._work, self._tasks[index])))
                process.stdin.flush()
                self.results[index] = pickle.load(process.stdout)
                self._news.set()
        except Exception:
            if index is not None:
                self._waiting.append(index)
                self._news.set()


def _serve() -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    reply: Any = None
    while True:
        replies.write(pickle.dumps(reply))
        replies.flush()
        try:
            work, task = pickle.load(requests)
        except EOFError:
            return
        reply = work(task)


if __name__ == "__main__":
    _serve()
