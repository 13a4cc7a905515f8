"""Keeps a game drawn while its files change, and holds what the page may ask for."""

import json
import secrets
import threading
import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from pnp.core.diagnostics import Diagnostic, PnpError, Report, error
from pnp.core.progress import Progress, quiet
from pnp.impose.jobs import make_jobs
from pnp.layout.cache.results import Cache
from pnp.pipeline.prepare import Prepared, prepare
from pnp.pipeline.printer.options import BuildOptions, print_options
from pnp.pipeline.watch import Watcher
from pnp.preview.gallery import Gallery
from pnp.preview.paper import Printout, charts
from pnp.preview.snapshot import Json, Snapshot, problem_json

PAPER_DELAY = 0.5  # seconds; fitting the pieces to paper waits until the page has its pictures


class Session:
    def __init__(self, watcher: Watcher, title: str, progress: Progress = quiet) -> None:
        self.gallery = Gallery()
        self.snapshot = Snapshot(title)
        self._watcher, self._progress = watcher, progress
        self._cache = Cache()
        self._news = threading.Condition()
        self._state = "", b""  # its version, and its JSON
        self._stopping = False
        self._paper_check: threading.Timer | None = None

    def follow(self, announce: Callable[[Sequence[Path], Snapshot], None]) -> None:
        """Draws the game after each save, until `stop`."""
        changed: Sequence[Path] = ()
        while not self._stopping:
            self._refresh()
            announce(changed, self.snapshot)
            changed = () if self._stopping else self._watcher.wait()

    def reload(self) -> None:
        """Reads everything afresh, for what cannot be watched, such as a Google Sheet."""
        self._cache = Cache()
        self._watcher.wake()

    def stop(self) -> None:
        with self._news:
            self._stopping = True
            self._news.notify_all()
        self._watcher.wake()
        if self._paper_check:
            self._paper_check.cancel()

    def state(self, seen: str, patience: float) -> bytes | None:
        """The JSON of the pieces, as soon as its version is not `seen`."""
        with self._news:
            self._news.wait_for(lambda: self._stopping or self._state[0] not in ("", seen), patience)
            version, data = self._state
        return None if version in ("", seen) else data

    def printout(self, paper: str | None, layout: str | None) -> Printout:
        return Printout(self._prepared(), BuildOptions(paper=paper, layout=layout))

    def sheets(self, paper: str | None, layout: str | None) -> Json:
        fonts, printout = self._prepared().fonts, self.printout(paper, layout)
        files = self.gallery.show_sheets((paper, layout), (job.sheets for job in printout.jobs), fonts)
        jobs = [
            {"file": f"{job.name}.pdf", "title": job.title, "stock": job.stock, "flip": job.flip}
            | {"paper": job.paper_count, "pages": pages}
            for job, pages in zip(printout.jobs, files, strict=True)
        ]
        errors = (found for found in printout.diagnostics if found.severity == "error")
        return {"jobs": jobs, "problems": [problem_json(found) for found in errors]}

    def stats(self) -> Json:
        prepared = self._prepared()
        [pages] = self.gallery.show_sheets("stats", [charts(prepared)], prepared.fonts)
        return {"jobs": [{"pages": pages}], "problems": []}

    def _prepared(self) -> Prepared:
        snapshot = self.snapshot
        if snapshot.prepared is None:
            raise PnpError(*snapshot.diagnostics)
        return snapshot.prepared

    def _refresh(self) -> None:
        if self._paper_check:
            self._paper_check.cancel()
        try:
            snapshot = self.snapshot.after(prepare(self._watcher.load(), self._progress, self._cache))
        except PnpError as problem:
            snapshot = self.snapshot.after_failure(problem.diagnostics)
        except Exception as problem:  # the next save may well work, so the page stays up
            found = internal_error(problem, "please report what the terminal shows")
            snapshot = self.snapshot.after_failure([found])
        with self._news:
            self.gallery.show(snapshot.faces())
            self._publish(snapshot)
        self._paper_check = threading.Timer(PAPER_DELAY, self._check_paper, [snapshot])
        self._paper_check.daemon = True
        self._paper_check.start()

    def _check_paper(self, snapshot: Snapshot) -> None:
        if not (prepared := snapshot.prepared):
            return
        report = Report(snapshot.diagnostics)
        with report.catching():
            make_jobs(
                list(prepared.components.values()), print_options(prepared.game, BuildOptions()), report
            )
        with self._news:
            if self.snapshot is snapshot and tuple(report) != snapshot.diagnostics:
                self._publish(replace(snapshot, diagnostics=tuple(report)))

    def _publish(self, snapshot: Snapshot) -> None:
        version = secrets.token_hex(6)  # not a count, since a page may outlive the server
        self.snapshot = snapshot
        self._state = version, json.dumps({"version": version, **snapshot.as_json()}).encode()
        self._news.notify_all()


def internal_error(problem: Exception, hint: str = "please report what you were doing") -> Diagnostic:
    """For the page. The traceback goes to the terminal."""
    traceback.print_exception(problem)
    return error("internal-error", f"pnp itself failed, with {type(problem).__name__}: {problem}", hint=hint)
