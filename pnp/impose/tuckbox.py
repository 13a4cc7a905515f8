"""Lays a tuckbox's net on paper: whole if it fits, or else as two parts to glue together."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pnp.components.model import Box
from pnp.components.net import Part, Region, flap_color_of
from pnp.components.tuckbox.net import HALVES, PANELS, WHOLE, make_net, panel_matrix
from pnp.components.tuckbox.panels import standing
from pnp.core.color import WHITE, Color
from pnp.core.diagnostics import Report
from pnp.core.face import Face, Group, Op, Shape, Stroke
from pnp.core.geometry import Matrix, Rect, bounds, polygon_path, rect_path, rotation, translation
from pnp.core.sheet import Label, Placement, Sheet
from pnp.impose.backdrop import cut_stroke, fold_stroke
from pnp.impose.cutter.machines import cutter_of
from pnp.impose.cutter.nets import with_nets
from pnp.impose.frames import Frame, frames, label, too_big
from pnp.impose.model import Job, PrintOptions
from pnp.impose.nets.sheets import background, region_colors
from pnp.impose.sides import SheetPair, finish

_GAP = 1.0  # between the bleeds of two parts
_HATCH = Color(0.8, 0.8, 0.8)


class Plan(NamedTuple):
    parts: tuple[Part, ...]
    bleed: float
    frame: Frame
    cell: tuple[float, float]  # the room that any part needs, with its bleed and a gap
    columns: int
    rows: int


class Laid(NamedTuple):
    """A part of box number `box` (from 0), and where it lies on its sheet."""

    box: int
    part: Part
    matrix: Matrix


def tuckbox_jobs(component: Box, options: PrintOptions, report: Report) -> list[Job]:
    plan = plan_net(component, options)
    pairs = [_pair(component, laid, plan, options) for laid in lay_out(plan, component.boxes)]
    return finish(Job.of(component, "tuckbox", "cardstock, 250-300 g/m²"), pairs, options)


def plan_net(component: Box, options: PrintOptions) -> Plan:
    """One piece is better than two, and is worth giving up some of a generous bleed for."""
    for strips in (WHOLE, HALVES):
        parts = make_net(component.inside, strips, component.spec.settings["notch"])
        for bleed in (options.bleed, min(options.bleed, 1.5)):
            width = max(part.box.width for part in parts) + 2 * bleed
            height = max(part.box.height for part in parts) + 2 * bleed
            cell = (width + _GAP, height + _GAP)
            plans = [
                Plan(parts, bleed, frame, cell, _count(frame.width, cell[0]), _count(frame.height, cell[1]))
                for frame in frames(options)
                if frame.holds(width, height)
            ]
            if plans:
                return max(
                    plans, key=lambda plan: min(plan.columns * plan.rows, len(parts) * component.boxes)
                )
    raise too_big(component.spec, width, height, options, "make the box smaller, as with a lower max_depth")


def _count(room: float, cell: float) -> int:
    return max(1, int((room + _GAP) / cell))


def lay_out(plan: Plan, boxes: int) -> Iterator[list[Laid]]:
    """The parts on each sheet."""
    waiting = [(box, part) for box in range(boxes) for part in plan.parts]
    (width, height), per_sheet = plan.cell, plan.columns * plan.rows
    for start in range(0, len(waiting), per_sheet):
        batch = waiting[start : start + per_sheet]
        columns, rows = min(plan.columns, len(batch)), -(-len(batch) // plan.columns)
        block = plan.frame.centred(columns * width, rows * height)
        laid = []
        for index, (box, part) in enumerate(batch):
            (row, column), (x, y) = divmod(index, columns), part.box.center
            move = translation((column + 0.5) * width - x, (row + 0.5) * height - y)
            laid.append(Laid(box, part, move.then(block)))
        yield laid


def _pair(component: Box, laid: Sequence[Laid], plan: Plan, options: PrintOptions) -> SheetPair:
    settings, by_hand = component.spec.settings, not cutter_of(options)
    under: list[Op] = []
    marks: list[Op] = []
    placements: list[Placement] = []
    labels: list[Label] = []
    for box, part, matrix in laid:
        designs = component.designs[box * len(PANELS) :]
        faces = {panel: design.front for panel, design in zip(PANELS, designs, strict=False)}
        colors = region_colors(part, faces, flap_color_of(component.spec))
        under.append(Group(tuple(background(part, colors, plan.bleed)), matrix))
        for region in part.regions:
            if region.kind == "panel":
                face = faces[region.name]
                into_net = standing(component.spec, region.name, face).then(panel_matrix(region))
                clip = rect_path(_bled(face, into_net, region, part, plan.bleed))
                placements.append(Placement(face, into_net.then(matrix), clip))
        glue = part.regions[-1]
        lines = _lines(part, colors, settings["fold_lines"], by_hand)
        marks.append(Group((*_glue_patch(glue), *lines), matrix))
        words = f"GLUE inside the {glue.name.removeprefix('glue-')} panel"
        if component.boxes > 1:
            words += f" of box {box + 1}"
        along = rotation(90).then(translation(*glue.box.center)).then(matrix)
        labels.append(label(words if glue.box.height > 50 else "GLUE", along, min(7.0, glue.box.width * 2)))
    sheet = Sheet(*options.paper, tuple(placements), tuple(marks), tuple(labels), tuple(under))
    pair = SheetPair(sheet, caption=component.spec.title)
    return with_nets(pair, [(each.part, each.matrix) for each in laid], options)


def _bled(face: Face, into_net: Matrix, region: Region, part: Part, bleed: float) -> Rect:
    """A panel's clip: it bleeds over cuts and on to flaps, but never on to another panel."""
    others = [other.box for other in part.regions if other.kind == "panel" and other is not region]

    def reach(x: float, y: float) -> float:
        x, y = into_net.apply(x, y)
        return 0.0 if any(box.x < x < box.right and box.y < y < box.bottom for box in others) else bleed

    width, height = face.outline[:2]
    left, right = reach(-0.1, height / 2), reach(width + 0.1, height / 2)
    top, bottom = reach(width / 2, -0.1), reach(width / 2, height + 0.1)
    return bounds([(-left, -top), (width + right, height + bottom)])


def _glue_patch(flap: Region) -> Iterator[Op]:
    """Glue holds better on bare card. A strip of colour stays by the fold, where the seam may gape."""
    box = flap.box
    edge = min(2.0, box.width / 6)
    patch = Rect(box.x + edge, box.y + 3.5, box.width - edge * 1.4, box.height - 7)
    yield Shape(rect_path(patch, [0.8] * 4), WHITE)
    starts = [patch.y - patch.width + 2 * step for step in range(int((patch.height + patch.width) / 2) + 1)]
    hatch = tuple(s for y in starts for s in (("M", (patch.x, y + patch.width)), ("L", (patch.right, y))))
    yield Group((Shape(hatch, stroke=Stroke(_HATCH, 0.15)),), clip=rect_path(patch, [0.8] * 4))
    words = min(patch.height, 48.0)
    yield Shape(rect_path(Rect(patch.x, box.center[1] - words / 2, patch.width, words)), WHITE)


def _lines(part: Part, colors: Mapping[str, Color], fold_lines: bool, cut_lines: bool) -> Iterator[Shape]:
    for region in part.regions:
        color = colors[region.name]
        cuts = tuple(segment for run in part.cuts(region) for segment in polygon_path(run, closed=False))
        if cut_lines:  # a machine needs none, and would leave half of each on the box
            yield Shape(cuts, stroke=cut_stroke(color))
        shows = region.kind == "panel"
        if region.hinge and (fold_lines or not shows):
            # A flap's dashes sit just on the flap, so that they are out of sight once it is folded in.
            (x0, y0), (x1, y1) = region.hinge
            nudge = 0.0 if shows else 0.15 / (abs(x1 - x0) + abs(y1 - y0))
            dx, dy = (y1 - y0) * nudge, (x0 - x1) * nudge
            fold = polygon_path([(x0 + dx, y0 + dy), (x1 + dx, y1 + dy)], closed=False)
            yield Shape(fold, stroke=fold_stroke(color, shows))
