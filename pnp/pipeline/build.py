"""Builds a game's print files."""

import json
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pnp.components.model import Component
from pnp.core.diagnostics import PnpError, error
from pnp.core.lists import as_list
from pnp.core.progress import Progress, quiet
from pnp.core.spool import checksum
from pnp.core.threads import meanwhile
from pnp.game.model import Game
from pnp.impose.guide import GuideInfo, start_here
from pnp.impose.jobs import check_names, make_jobs
from pnp.impose.model import Job, PrintOptions
from pnp.impose.savings import savings
from pnp.layout.cache.results import Cache
from pnp.pipeline.draft import mark_faults
from pnp.pipeline.output.folder import recover
from pnp.pipeline.output.game_output import publish_game
from pnp.pipeline.output.manifest import MANIFEST, manifest_of, state_of
from pnp.pipeline.prepare import Prepared, prepare_cached
from pnp.pipeline.print_files import written
from pnp.pipeline.printer.options import BuildOptions, print_options, read_option, size_options
from pnp.pipeline.reprints.built import build_facts, pieces_of, remember_build, worded_entries
from pnp.pipeline.reprints.record import read_record, record_path
from pnp.pipeline.reprints.selection import Picked, pick, restricted
from pnp.pipeline.results import BuildResult, Pull


def build_game(
    game: Game, out: Path | None, asked: BuildOptions, progress: Progress = quiet, cache: Cache | None = None
) -> BuildResult:
    folder = out or Path("output") / game.name
    recover(folder)
    options = print_options(game, asked)
    sizes = size_options(game, asked)
    low_ink = read_option("ink", asked.ink) == "low"
    prepared = prepare_cached(game, progress, cache)
    options, report = replace(options, title=prepared.game.title), prepared.report
    if not asked.draft:
        report.stop_on_errors()
    selectors = [] if asked.only is None else as_list(asked.only)
    picked = pick(prepared.components, selectors) if selectors else None
    wanted, pull = wanted_pieces(prepared, picked, asked.changed)
    pieces = pieces_of(prepared, wanted, picked)
    errata = errata_jobs(prepared, asked, options)
    if asked.changed and not wanted and not errata:
        report.stop_on_errors()
        remember_build(game, folder, pieces)
        return BuildResult(folder, (), manifest_of((), ()), tuple(report), pull)
    components = as_printed(prepared, wanted, asked)
    jobs = print_jobs(prepared, components, options, pull, wanted is not prepared.components, errata)
    if not asked.draft or not jobs:
        report.stop_on_errors()
    if not jobs:
        found = error("no-rows", "there is nothing to print", game.settings.place(), "every quantity is 0")
        raise PnpError(*report, found)
    measuring = partial(_ink_saved, wanted.values(), components, options)
    with meanwhile(measuring) if low_ink else nullcontext() as ink_saved:
        files, reduced = written(prepared, jobs, sizes, progress)
    extra: dict[str, Any] = {"state": state_of(prepared.components.values())}
    if asked.changed:
        extra["pull"] = [vars(each) for each in pull]
    if options.cuts == "shared" or options.cutter != "none":
        extra["cutting"] = {"cuts": options.cuts, "cutter": options.cutter}
    if asked.edition:
        extra["edition"] = asked.edition
    if ink_saved:
        extra["ink_saved"] = ink_saved()
    manifest = manifest_of(components, jobs) | extra | build_facts(game, pieces)
    for entry in (*manifest["files"], *manifest["extras"]):
        entry |= {"bytes": len(files[entry["path"]]), "sha256": checksum(files[entry["path"]])}
        if quality := reduced.get(entry["path"]):
            entry["reduced"] = {"dpi": quality.dpi, "jpeg_quality": quality.jpeg}
    files[MANIFEST] = (json.dumps(manifest, indent=2, ensure_ascii=False) + "\n").encode()
    published = publish_game(game, folder, files, MANIFEST, asked.overwrite)
    remember_build(game, folder, pieces)
    report.extend(published.diagnostics)
    paths = tuple(folder / name for name in files)
    return BuildResult(
        folder, paths, manifest, tuple(report), pull, extra.get("ink_saved"), published.removed
    )


def wanted_pieces(
    prepared: Prepared, picked: Picked | None, changed: bool
) -> tuple[dict[str, Component], tuple[Pull, ...]]:
    """What is left to print after --only and --changed, and what it replaces."""
    components = prepared.components
    pull: Sequence[Pull] = ()
    if changed:
        from pnp.pipeline.reprints.changes import changes

        components, pull = changes(components, read_record(record_path(prepared.game)), picked)
    return components if picked is None else restricted(components, picked), tuple(pull)


def as_printed(prepared: Prepared, wanted: dict[str, Component], asked: BuildOptions) -> list[Component]:
    """With low ink and marks. These come after the fingerprints, so neither causes a reprint."""
    whole, report = prepared.components, prepared.report
    if asked.ink == "low":
        from pnp.impose.low_ink import with_low_ink

        wanted = {name: with_low_ink(part, whole[name]) for name, part in wanted.items()}
    components = list(mark_faults(wanted, report, prepared.fonts).values())
    if not asked.edition:
        return components
    from pnp.impose.edition import set_mark, with_mark

    mark = set_mark(str(asked.edition), prepared.fonts)
    return [with_mark(each, whole[each.name], mark, report) for each in components]


def errata_jobs(prepared: Prepared, asked: BuildOptions, options: PrintOptions) -> list[Job]:
    """One, if it is asked for; but with --changed, only if there is something to tell."""
    if not asked.errata:
        return []
    from pnp.impose.errata.model import Errata
    from pnp.impose.errata.pages import errata_job
    from pnp.pipeline.reprints.errata import errata_of

    sections = errata_of(prepared, read_record(record_path(prepared.game)), worded_entries(prepared))
    if asked.changed and not sections:
        return []
    errata = Errata(sections, str(asked.edition or ""), prepared.report.has_errors)
    return [errata_job(errata, options, prepared.fonts, prepared.engine.icon)]


def _ink_saved(usual: Iterable[Component], low: Iterable[Component], options: PrintOptions) -> float:
    from pnp.render.coverage import ink_saved

    sides = 1 if options.layout == "fronts" else 2
    pairs = (
        pair
        for whole, redrawn in zip(usual, low, strict=True)
        for before, after in zip(whole.designs, redrawn.designs, strict=True)
        for pair in list(zip(before.faces, after.faces, strict=True))[:sides] * before.copies
    )
    return ink_saved(pairs)


def print_jobs(
    prepared: Prepared,
    components: list[Component],
    options: PrintOptions,
    pull: Sequence[Pull] = (),
    partial: bool = False,
    errata: Sequence[Job] = (),
) -> list[Job]:
    """One job for each PDF, with the guide first. What cannot be placed goes to the report."""
    jobs = make_jobs(components, options, prepared.report)
    if not partial:
        prepared.report.extend(savings(jobs, components, options))
    if errata:
        check_names([*errata, *jobs], components, prepared.report)
        jobs += errata
    settings = prepared.game.settings
    about = {key: settings[key] for key in ("subtitle", "description", "credit", "bring")}
    info = GuideInfo(**about, credits=prepared.credits, pull=list(map(str, pull)), partial=partial)
    return [start_here(jobs, components, options, info, prepared.fonts), *jobs] if jobs else []
