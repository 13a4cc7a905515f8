"""The two sides of the paper: putting a back behind its front, and making files of printed leaves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pnp.core.face import Face, Group
from pnp.core.geometry import Matrix, Outline, Path, rotation, translation
from pnp.core.sheet import Sheet
from pnp.impose.cutfile import cut_file
from pnp.impose.model import Job, PrintOptions
from pnp.impose.paper import Axis, Edge, flip_axis, footer, mirror, mirrored_edge


class Leaf(NamedTuple):
    """One piece of paper, before it has a number and a footer."""

    front: Sheet
    back: Sheet | None = None
    caption: str = ""
    footer: Edge | None = "bottom"  # on the front; None where the paper is itself the finished piece
    folded: bool = False  # it has fronts and backs side by side
    cuts: tuple[Path, ...] = ()  # outlines for a cutting machine, if a file of them is wanted
    backs_only: bool = False  # its one printed side is the back of something

    @property
    def side(self) -> str:
        return "front and back" if self.folded else "back" if self.backs_only else "front"


def seated(face: Face, outline: Outline, slot: Matrix) -> Matrix:
    """Where `face` goes in a slot made for `outline`, which may be the same shape lying the other way."""
    own = face.outline
    if abs(own.width - outline.width) < 0.01:
        return slot
    return rotation(-90).then(translation(0, own.width)).then(slot)


def behind(front: Matrix, outline: Outline, paper: tuple[float, float], axis: Axis) -> Matrix:
    """Where the back goes, to be upright when the finished piece is turned over like a page."""
    return mirror(outline.width, outline.height, "x").then(front).then(mirror(*paper, axis))


def shifted(sheet: Sheet, right: float, down: float) -> Sheet:
    if not right and not down:
        return sheet
    move = translation(right, down)
    return replace(
        sheet,
        placements=tuple(placed._replace(matrix=placed.matrix.then(move)) for placed in sheet.placements),
        marks=(Group(sheet.marks, move),) if sheet.marks else (),
        under=(Group(sheet.under, move),) if sheet.under else (),
        labels=tuple(label._replace(x=label.x + right, y=label.y + down) for label in sheet.labels),
    )


def with_footer(sheet: Sheet, text: str, edge: Edge | None, options: PrintOptions) -> Sheet:
    if edge is None:
        return sheet
    marks, labels = footer(sheet.width, sheet.height, text, options, edge)
    return replace(sheet, marks=sheet.marks + marks, labels=sheet.labels + labels)


def finish(job: Job, leaves: Sequence[Leaf], options: PrintOptions) -> list[Job]:
    """Fill `job` with the leaves' pages: as one file, or as a file of fronts and a file of backs."""
    # Two-sided leaves go first, so that a file of backs matches the top of the pile of fronts.
    leaves = sorted(leaves, key=lambda leaf: leaf.back is None)
    two_sided = sum(leaf.back is not None for leaf in leaves)
    names = [f"{leaf.caption} · sheet {n} of {len(leaves)}" for n, leaf in enumerate(leaves, 1)]
    fronts = tuple(
        with_footer(leaf.front, f"{name} · {leaf.side}", leaf.footer, options)
        for leaf, name in zip(leaves, names, strict=True)
    )
    extras = {
        f"cut-files/{job.name}-{n}.svg": cut_file(leaf.cuts, options.paper)
        for n, leaf in enumerate(leaves, 1)
        if leaf.cuts
    }
    job = replace(job, extras=extras)
    if not two_sided:
        return [replace(job, sheets=fronts)]
    # In one file, a leaf with no back still needs a page there, or the next front would land on it.
    needed = two_sided if options.split else max(two_sided, len(leaves) - 1)
    backs = tuple(_back(leaf, name, options) for leaf, name in zip(leaves[:needed], names, strict=False))
    if options.split:
        return in_two_files(job, fronts, backs)
    pages = [page for pair in zip(fronts, backs, strict=False) for page in pair]
    return [replace(job, sheets=(*pages, *fronts[needed:]), flip=options.flip)]


def in_two_files(job: Job, fronts: tuple[Sheet, ...], backs: tuple[Sheet, ...]) -> list[Job]:
    job = replace(job, flip=None)
    return [
        replace(job, name=f"{job.name}-fronts", sheets=fronts, side="fronts"),
        replace(job, name=f"{job.name}-backs", sheets=backs, side="backs", extras={}),
    ]


def _back(leaf: Leaf, name: str, options: PrintOptions) -> Sheet:
    edge = leaf.footer and mirrored_edge(leaf.footer, flip_axis(options))
    side = "back" if leaf.back else "back (left empty)"
    page = with_footer(leaf.back or Sheet(*options.paper), f"{name} · {side}", edge, options)
    return shifted(page, *options.back_offset)
