"""Builds and exports run in the background, one at a time, and the page asks how far they are."""

import threading
from collections.abc import Callable

from pnp.core.diagnostics import PnpError, error
from pnp.core.progress import Progress
from pnp.editor.actions import Json
from pnp.editor.finish.wording import problems_json
from pnp.preview.session import internal_error


class _Stopped(BaseException):
    """Ends the work as Ctrl-C would, so the last output stays whole."""


class Runs:
    def __init__(self) -> None:
        self._running: Json | None = None
        self._results: dict[str, Json] = {}  # the last for each target
        self._count = 0
        self._stopping = False
        self._lock = threading.Lock()

    def start(self, target: str, work: Callable[[Progress], Json], is_wanted: Callable[[], bool]) -> None:
        """The work is stopped as soon as `is_wanted` is false."""
        with self._lock:
            if self._running:
                raise PnpError(error("busy", "pnp is still making other files", hint="wait, or press Stop"))
            self._running = {"target": target, "task": "Reading the game", "done": 0, "total": 0}
            self._stopping = False
        # Not a daemon: Python would crash if it ended while this was in PDFium.
        threading.Thread(target=self._run, args=[target, work, is_wanted], daemon=False).start()

    def stop(self) -> None:
        self._stopping = True

    def status(self) -> tuple[Json | None, dict[str, Json]]:
        with self._lock:
            return self._running, dict(self._results)

    def _run(self, target: str, work: Callable[[Progress], Json], is_wanted: Callable[[], bool]) -> None:
        def progress(task: str, done: int, total: int) -> None:
            if self._stopping or not is_wanted():
                raise _Stopped
            self._running = {"target": target, "task": task, "done": done, "total": total}

        try:
            result = work(progress)
        except _Stopped:
            result = {"outcome": "stopped", "problems": []}
        except PnpError as problem:
            result = {"outcome": "failed", "problems": problems_json(problem.diagnostics)}
        except Exception as problem:
            result = {"outcome": "failed", "problems": problems_json([internal_error(problem)])}
        with self._lock:
            self._count += 1
            self._results[target] = {"outcome": "made", "number": self._count} | result
            self._running = None
