"""The heavy deck, beside Typst and the floor."""

import shutil
import subprocess
from pathlib import Path

from timing import PNP, PYTHON, Cost, Job, Verdict, cold, race

HERE = Path(__file__).resolve().parent
PAINTINGS = HERE.parent / ".venv" / "paintings"  # 1.4 GB, kept since they take minutes to make
CARDS = 120
TARGETS = (
    *("png", "thegamecrafter", "makeplayingcards", "drivethrucards", "showcase"),
    *("tts", "virtualtabletop", "playingcards-io", "screentop"),
)


def deck_of(count: int, scratch: Path) -> Path:
    """Written by another process, whose memory is not charged to those that are timed."""
    folder = scratch / f"heavy-{count}"
    subprocess.run([PYTHON, HERE / "heavy_workload.py", folder, str(count), PAINTINGS], check=True)
    return folder


def run(scratch: Path, rounds: int, quick: bool) -> tuple[dict[str, Cost], list[Verdict]]:
    deck = deck_of(CARDS, scratch)
    jobs = {
        "build": cold(deck, PNP, "build", "."),
        "build again": Job(deck, [PNP, "build", "."]),
        "floor": Job(deck, [PYTHON, "floor.py"]),
        "Typst": Job(deck, [PYTHON, "with_typst.py", "pdf"], rounds=1),
    }
    costs = race(jobs, rounds)
    build, megabytes = costs["build"], (deck / "output" / deck.name / "cards.pdf").stat().st_size / 1e6
    exports = race({f"--to {to}": Job(deck, [PNP, "export", ".", "--to", to]) for to in TARGETS}, 1)
    rows = [
        ("heavy deck, times the floor", build.seconds / costs["floor"].seconds, "at most", 1.5),
        ("heavy deck, times Typst's time", build.seconds / costs["Typst"].seconds, "at most", 1),
        ("heavy deck, MB of PDF a card", megabytes / CARDS, "at most", 0.5),
        ("heavy deck, MB of memory", build.megabytes, "at most", 300),
        ("its exports, MB of memory", max(cost.megabytes for cost in exports.values()), "at most", 500),
    ]
    if not quick:
        shutil.rmtree(deck)
        costs |= race({"1,200 cards": cold(deck_of(10 * CARDS, scratch), PNP, "build", ".")}, 1)
        rows += [
            ("1,200 heavy cards, times 120", costs["1,200 cards"].seconds / build.seconds, "at most", 11),
            ("1,200 heavy cards, MB of memory", costs["1,200 cards"].megabytes, "at most", 500),
        ]
    return {f"heavy deck, {name}": cost for name, cost in (costs | exports).items()}, rows
