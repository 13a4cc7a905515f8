"""Builds a game's print files."""

import json
from pathlib import Path

from pnp.components.model import Component
from pnp.core.diagnostics import PnpError, error
from pnp.core.progress import Progress, quiet
from pnp.game.model import Game
from pnp.impose.guide import GuideInfo, start_here
from pnp.impose.jobs import make_jobs
from pnp.impose.model import Job, PrintOptions
from pnp.pipeline.draft import mark_faults
from pnp.pipeline.manifest import MANIFEST, manifest_of
from pnp.pipeline.options import BuildOptions, print_options
from pnp.pipeline.output import publish
from pnp.pipeline.prepare import Prepared, prepare
from pnp.pipeline.results import BuildResult
from pnp.render.pdf import write_pdf


def build_game(game: Game, out: Path | None, asked: BuildOptions, progress: Progress = quiet) -> BuildResult:
    options = print_options(game, asked)
    prepared = prepare(game, progress)
    if not asked.draft:
        prepared.report.stop_on_errors()
    components = list(mark_faults(prepared.components, prepared.report, prepared.fonts).values())
    jobs = print_jobs(prepared, components, options)
    if not asked.draft or not jobs:
        prepared.report.stop_on_errors()
    if not jobs:
        found = error("no-rows", "there is nothing to print", game.settings.place(), "every quantity is 0")
        raise PnpError(*prepared.report, found)
    manifest = manifest_of(components, jobs)
    files = written(prepared, jobs, progress)
    files[MANIFEST] = (json.dumps(manifest, indent=2, ensure_ascii=False) + "\n").encode()
    folder = out or Path("output") / game.name
    publish(folder, files, MANIFEST)
    return BuildResult(folder, tuple(folder / name for name in files), manifest, tuple(prepared.report))


def print_jobs(prepared: Prepared, components: list[Component], options: PrintOptions) -> list[Job]:
    """One job for each PDF, with the guide first. What cannot be placed goes to the report."""
    jobs = make_jobs(components, options, prepared.report)
    settings = prepared.game.settings
    about = {key: settings[key] for key in ("subtitle", "description", "credit", "bring")}
    info = GuideInfo(**about, credits=prepared.credits)
    return [start_here(jobs, components, options, info, prepared.fonts), *jobs] if jobs else []


def written(prepared: Prepared, jobs: list[Job], progress: Progress = quiet) -> dict[str, bytes]:
    files = {}
    credit = " ".join(prepared.credits)
    for job in jobs:
        title = f"{prepared.game.title}: {job.title}"
        files[f"{job.name}.pdf"] = write_pdf(
            job.sheets, prepared.fonts, title=title, flip=job.flip, credit=credit, progress=progress
        )
        files.update({name: text.encode() for name, text in job.extras.items()})
    return files
