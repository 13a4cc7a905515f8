"""Times pnp beside Typst, protograf and bare ReportLab. Run it with: python run.py benchmark

Each figure is the median of several whole processes.
"""

import argparse
import compileall
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import tomllib
import venv
from importlib.metadata import version
from itertools import count
from pathlib import Path

import games
import heavy
from editor_delay import Drag, editor_drags
from preview_delay import preview_delays
from timing import PNP, PYTHON, Cost, Job, Verdict, cold, race
from workload import edit_one_cell, write_workload

ROOT = Path(__file__).resolve().parent.parent
PARTS = ("cards", "heavy", "games")


def protograf_python() -> str:
    folder = ROOT / ".venv" / "protograf"
    python = str(folder / "bin" / "python")
    if not (folder / "ready").exists():
        needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["dependency-groups"]["protograf"]
        venv.create(folder, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *needs], check=True)
        (folder / "ready").touch()
    return python


def all_jobs(scratch: Path, quick: bool) -> dict[str, Job]:
    small, usual = write_workload(scratch / "100", 100), write_workload(scratch / "1000", 1000)
    editions = count()

    jobs = {
        "pnp, 1,000 cards": cold(usual, PNP, "build", "."),
        "pnp, rebuilt": Job(usual, [PNP, "build", "."], lambda: edit_one_cell(usual, next(editions))),
        "Typst, 1,000 cards": Job(usual, [PYTHON, "with_typst.py", "pdf"]),
        "ReportLab, 1,000 cards": Job(usual, [PYTHON, "with_reportlab.py"]),
        "pnp, 100 PNGs": cold(small, PNP, "export", ".", "--to", "png", "--bleed", "0.125in"),
        "Typst, 100 PNGs": Job(small, [PYTHON, "with_typst.py", "png"]),
        "pnp --help": Job(small, [PNP, "--help"]),
        "python -c pass": Job(small, [PYTHON, "-c", "pass"]),
    }
    if not quick:
        jobs["pnp, 10,000 cards"] = cold(
            write_workload(scratch / "10000", 10_000), PNP, "build", ".", rounds=3
        )
        jobs["protograf, 1,000 cards"] = Job(usual, [protograf_python(), "with_protograf.py"], rounds=1)
    return jobs


def verdicts(costs: dict[str, Cost], pdf_megabytes: float, drag: Drag) -> list[Verdict]:
    def ratio(ours: str, theirs: str) -> float:
        return costs[ours].seconds / costs[theirs].seconds

    ours, typst, huge = "pnp, 1,000 cards", "Typst, 1,000 cards", "pnp, 10,000 cards"
    rows = [
        ("1,000 cards, times Typst's time", ratio(ours, typst), "at most", 2),
        ("1,000 cards, MB of memory", costs[ours].megabytes, "at most", 150),
        ("1,000 cards, MB of PDF", pdf_megabytes, "at most", 3),
        ("rebuilt, times Typst's time", ratio("pnp, rebuilt", typst), "at most", 1),
        ("preview, times Typst's time", ratio("pnp, preview", typst), "at most", 1),
        ("editor, frames a second in a drag", drag.frames_a_second, "at least", 58),
        ("editor, seconds from release to the true card", drag.seconds, "at most", 0.15),
        ("editor, that card is always first", drag.before_the_others, "at least", 1),
        ("100 PNGs, times faster than Typst", ratio("Typst, 100 PNGs", "pnp, 100 PNGs"), "at least", 1.5),
        ("--help, times Python's start", ratio("pnp --help", "python -c pass"), "at most", 5),
    ]
    if huge in costs:
        rows += [
            (
                "1,000 cards, times faster than protograf",
                ratio("protograf, 1,000 cards", ours),
                "at least",
                15,
            ),
            ("10,000 cards, times 1,000", ratio(huge, ours), "at most", 11),
            ("10,000 cards, MB of memory", costs[huge].megabytes, "at most", 500),
        ]
    return rows


def cards(scratch: Path, rounds: int, quick: bool) -> tuple[dict[str, Cost], list[Verdict]]:
    costs, deck = race(all_jobs(scratch, quick), rounds), scratch / "1000"
    pdf_megabytes = (deck / "output" / deck.name / "cards.pdf").stat().st_size / 2**20
    costs["pnp, preview"] = Cost(statistics.median(preview_delays(PNP, deck, rounds)), 0)
    return costs, verdicts(costs, pdf_megabytes, editor_drags(PNP, scratch, rounds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part; it may be repeated")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--quick", action="store_true", help="leave out protograf and the largest decks")
    asked = parser.parse_args()
    if not hasattr(os, "wait4"):
        sys.exit("The benchmark needs Linux or macOS, to read each process's memory.")
    compileall.compile_dir(ROOT / "pnp", quiet=1)  # as installing does
    print(platform.system(), platform.machine(), f"with {os.cpu_count()} cores")
    print(f"Python {platform.python_version()}, Typst {version('typst')}, ReportLab {version('reportlab')}")
    parts = dict(zip(PARTS, (cards, heavy.run, games.run), strict=True))
    for name in asked.only or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            show(*parts[name](Path(scratch), asked.rounds, asked.quick))


def show(costs: dict[str, Cost], rows: list[Verdict]) -> None:
    print("\n| job | seconds | MB |\n| --- | --- | --- |")
    for name, cost in costs.items():
        print(f"| {name} | {cost.seconds:.3g} | {round(cost.megabytes) or ''} |")
    print("\n| measure | is | target | |\n| --- | --- | --- | --- |")
    for name, figure, bound, target in rows:
        met = figure <= target if bound == "at most" else figure >= target
        print(f"| {name} | {figure:.3g} | {bound} {target} | {'met' if met else 'missed'} |", flush=True)


if __name__ == "__main__":
    main()
