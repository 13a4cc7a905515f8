"""Times whole processes. Tools take turns, so a busy moment falls on all alike."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

PYTHON = sys.executable
PNP = str(Path(PYTHON).with_name("pnp"))
Verdict = tuple[
    str, float, str, float
]  # what is measured, its figure, "at most" or "at least", and the target


class Job(NamedTuple):
    folder: Path
    command: list[str]
    before: Callable[[], None] = lambda: None
    rounds: int | None = None


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(job: Job) -> Cost:
    import resource

    job.before()
    environment = os.environ | {"PNP_CACHE_DIR": str(job.folder / "cache")}
    with tempfile.TemporaryFile() as log:
        started = time.perf_counter()
        process = subprocess.Popen(job.command, cwd=job.folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = status
        if status:
            log.seek(0)
            sys.exit(f"{' '.join(job.command)} failed:\n{log.read().decode()}")
    # A process is charged with at least its parent's memory, so a figure near that says nothing.
    is_own = usage.ru_maxrss > 1.02 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Cost(seconds, is_own * usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def race(jobs: dict[str, Job], rounds: int) -> dict[str, Cost]:
    costs: dict[str, list[Cost]] = {name: [] for name in jobs}
    for turn in range(rounds):
        print(f"round {turn + 1} of {rounds}", file=sys.stderr)
        for name, job in jobs.items():
            if turn < (job.rounds or rounds):
                costs[name].append(measure(job))
    return {name: Cost(*map(statistics.median, zip(*each, strict=True))) for name, each in costs.items()}


def cold(folder: Path, *command: str, rounds: int | None = None) -> Job:
    def forget() -> None:
        for name in ("cache", "output"):
            shutil.rmtree(folder / name, ignore_errors=True)

    return Job(folder, list(command), forget, rounds)
