"""The headline games, beside the first release. That is taken from git, and both build its copies."""

import compileall
import subprocess
from pathlib import Path

from timing import PNP, PYTHON, Cost, Job, Verdict, cold, race

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "0cad7c5"
BUILDS = ("hotdog-cart", "koi-pond", "dead-runners", "our-town", "koi-pond --ink low")
COMPARED = BUILDS[2:]


def run(scratch: Path, rounds: int, quick: bool) -> tuple[dict[str, Cost], list[Verdict]]:
    release, here = scratch / "release", scratch / "here"
    for folder in (release, here):
        folder.mkdir()
    subprocess.run(["git", "archive", "--output", scratch / "release.tar", RELEASE], cwd=ROOT, check=True)
    subprocess.run(["tar", "-xf", scratch / "release.tar"], cwd=release, check=True)
    compileall.compile_dir(release / "pnp", quiet=1)
    jobs = {}
    for build in BUILDS:
        jobs[build] = cold(here, PNP, "build", *build.split())
        jobs[f"{build}, again"] = Job(here, [PNP, "build", *build.split()])
        if build in COMPARED:
            game, *flags = build.split()
            old = "build", f"{release}/content/{game}", *flags
            jobs[f"{build}, as it was"] = cold(here, PNP, *old)
            jobs[f"{build}, by {RELEASE}"] = cold(release, PYTHON, "-m", "pnp", *old)
    costs = race(jobs, rounds)
    faster = {
        build: costs[f"{build}, by {RELEASE}"].seconds / costs[f"{build}, as it was"].seconds
        for build in COMPARED
    }
    return costs, [(f"{build}, times faster", times, "at least", 2.5) for build, times in faster.items()]
