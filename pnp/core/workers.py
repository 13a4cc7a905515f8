"""Shares slow work among the cores.

Unlike multiprocessing's workers, loky's never import the caller's script, so that needs no __main__ guard.
A frozen app cannot start loky's, so it gets multiprocessing's, and must call `freeze_support` first thing.
"""

import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any, TypeVar

from pnp.core.diagnostics import PnpError, error
from pnp.core.progress import Progress, tracked
from pnp.core.spool import Spool, Spooled
from pnp.core.threads import core_count

T = TypeVar("T")

# Starting a worker takes about as long as drawing this many pixels.
PIXELS_PER_WORKER = 12_000_000
MAX_WORKERS = 32


def spool_all(
    work: Callable[[T], bytes], tasks: Sequence[T], pixels: float, label: str, progress: Progress
) -> list[Spooled]:
    """`work` applied to each task, in order. Both must pickle. `pixels` is how much is drawn in all."""
    if not tasks:
        return []
    keep = Spool().add  # the results are too large to hold together
    count = min(core_count(), len(tasks), int(pixels // PIXELS_PER_WORKER), MAX_WORKERS)
    with ExitStack() as stack:
        if count > 1 and (pool := started_pool(stack, count)):
            from concurrent.futures import BrokenExecutor

            try:
                futures = [pool.submit(work, task) for task in tasks]
                return [keep(futures.pop(0).result()) for _ in tracked(tasks, label, progress)]
            except BrokenExecutor:
                message = f"{label.lower()} stopped, because one of pnp's processes ended unexpectedly"
                hint = "memory may have run out: close other programs, and try again"
                raise PnpError(error("worker-stopped", message, hint=hint)) from None
    return [keep(work(task)) for task in tracked(tasks, label, progress)]


def started_pool(stack: ExitStack, count: int) -> Any:
    """An executor whose workers end with `stack`. None if the system allows no more processes."""
    with suppress(OSError, NotImplementedError), _isolated_children():
        if sys.executable:
            pool = stack.enter_context(_pool(count))
            pool.submit(int)  # this starts them all
            return pool
    return None


@contextmanager
def _pool(count: int) -> Iterator[Any]:
    from loky import ProcessPoolExecutor
    from loky.backend import get_context

    context = get_context("spawn" if getattr(sys, "frozen", False) else "loky")
    reader, writer = context.Pipe(duplex=False)
    with closing(reader), closing(writer):
        pool = ProcessPoolExecutor(count, context=context, initializer=_start_worker, initargs=(reader,))
        try:
            yield pool
        finally:
            with warnings.catch_warnings(action="ignore"):  # loky asks for psutil where there is no pgrep
                pool.shutdown(kill_workers=True)


@contextmanager
def _isolated_children() -> Iterator[None]:
    """Processes started here import nothing from the current folder, and print no traceback on Ctrl-C."""
    with ExitStack() as stack:
        if not os.environ.get("PYTHONSAFEPATH"):
            os.environ["PYTHONSAFEPATH"] = "1"
            stack.callback(os.environ.pop, "PYTHONSAFEPATH", None)
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # a windowed app has no stderr
            stack.callback(os.close, stderr := os.dup(2))
            stack.callback(os.dup2, stderr, 2)
            os.dup2(nowhere.fileno(), 2)
        yield


def _start_worker(parent: Any) -> None:
    def exit_with_parent() -> None:
        with suppress(EOFError, OSError):
            parent.recv_bytes()  # nothing is sent: the pipe closes when the parent ends, even if killed
        os._exit(1)

    if sys.stderr is None:  # as under pythonw; loky's workers cannot start without one
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
