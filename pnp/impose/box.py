"""Lays a two-piece box on paper. Walls that do not fit beside their floor come as parts to glue on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from pnp.components.box.net import WALLS, Tray, make_net, wall_matrix
from pnp.components.box.panels import TwoPieceBox
from pnp.components.net import Part, Region, flap_color_of
from pnp.core.diagnostics import Report
from pnp.core.face import Face
from pnp.core.geometry import IDENTITY
from pnp.impose.cutter.machines import cutter_of
from pnp.impose.frames import too_big
from pnp.impose.model import Job, PrintOptions
from pnp.impose.nets.layout import Cutout, Laid, fits, lay_out
from pnp.impose.nets.sheets import net_pair
from pnp.impose.sides import finish
from pnp.impose.stock import stock_words

_JOINED = (WALLS, ("left", "right"), ("top", "bottom"), ("left",), ("top",))
_BLEED = 1.5  # more would only cost sheets
_PARTS_PER_SHEET = 4  # saving a sheet is worth gluing on up to this many walls


def box_jobs(box: TwoPieceBox, options: PrintOptions, report: Report) -> list[Job]:
    options = replace(options, bleed=min(options.bleed, _BLEED))
    if box.base.material.wrapped:
        job = Job.of(box, "wrapped-box", "paper or full-sheet labels, to wrap round board")
    else:
        job = Job.of(box, "folded-box", stock_words([box]))
    plan = plan_box(box, options)
    if split := [cutout.whole for laid in plan for cutout, _ in laid if cutout.whole]:
        if cutter_of(options):  # it is then cut by hand, which can use more of the paper
            raise too_big(box.spec, *split[0].box[2:], options, "cut it by hand")
        job = replace(job, also=("sections",))
    jobs = _printed(job, box, plan, options)
    if inserts := plan_inserts(box, options):
        first, *others = (key for key, used in (("tray", box.trays), ("divider", box.dividers)) if used)
        job = Job.of(box, first, "cardstock, 250-300 g/m²")
        job = replace(job, name=f"{box.name}-inserts", title=f"{job.title}: inserts", also=tuple(others))
        jobs += _printed(job, box, inserts, options)
    return jobs


def plan_box(box: TwoPieceBox, options: PrintOptions) -> list[list[Laid]]:
    """The parts of the lid and the base on each sheet."""
    faces = {design.key: design.front for design in box.designs}
    ways = product(*(list(_ways(tray, faces, options)) for tray in (box.lid, box.base)))
    plans = (lay_out([*lid, *base], options) for lid, base in ways)
    return min(plans, key=lambda plan: len(plan) * _PARTS_PER_SHEET + sum(map(len, plan)))


def plan_inserts(box: TwoPieceBox, options: PrintOptions) -> list[list[Laid]]:
    """The trays and dividers on each sheet."""
    faces = {design.key: design.front for design in box.designs}
    cutouts = [cutout for tray in box.trays for cutout in next(_ways(tray, faces, options))]
    for key in box.dividers:
        part = Part((Region(key, "panel", faces[key].outline.box().corners),))
        cutouts.append(Cutout(part, {key: (faces[key], IDENTITY)}, "Divider"))
    return lay_out(cutouts, options)


def _ways(tray: Tray, faces: Mapping[str, Face], options: PrintOptions) -> Iterator[list[Cutout]]:
    """The ways to part the walls from the floor that fit the paper, the least gluing first."""
    placed = {wall: (faces[f"{tray.name}-{wall}"], wall_matrix(tray, wall)) for wall in tray.walls}
    placed |= {"floor": (faces[tray.floor], IDENTITY)} if tray.floor else {}
    name = tray.name.replace("-", " ")
    words = {f"glue-{wall}": f"GLUE behind the {wall} edge of the {name}" for wall in WALLS}
    for joined in (*_JOINED, ()):
        main, *walls = make_net(tray, joined)
        floor = Cutout(main, placed, name.capitalize(), words)
        if not joined or fits(floor, options):
            captions = (f"{name.capitalize()}: {wall.regions[0].name} wall" for wall in walls)
            yield [
                floor,
                *(Cutout(wall, placed, said, words) for wall, said in zip(walls, captions, strict=True)),
            ]
            if not walls:
                return


def _printed(job: Job, box: TwoPieceBox, plan: Sequence[Sequence[Laid]], options: PrintOptions) -> list[Job]:
    flap_color, fold_lines = flap_color_of(box.spec), box.spec.settings["fold_lines"]
    pairs = [net_pair(laid, job.title, options, flap_color, fold_lines) for laid in plan]
    return finish(job, pairs, options)
