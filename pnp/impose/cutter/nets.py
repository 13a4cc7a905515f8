"""The cuts and folds of anything that is described as a net: regions of card, joined by hinges."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pnp.components.net import Part
from pnp.core.geometry import Matrix, Point, polygon_path, transformed
from pnp.impose.cutter.machines import cutter_of
from pnp.impose.model import PrintOptions
from pnp.impose.sides import SheetPair

_CORNER = math.radians(20)  # a gentler bend is part of a curve
_NICK = 2.0  # a shorter edge is no separate stroke of the knife


def with_nets(pair: SheetPair, laid: Sequence[tuple[Part, Matrix]], options: PrintOptions) -> SheetPair:
    """`pair`, knowing how the parts on its front are cut: by the machine if there is one, or else by hand."""
    chains = [(chain, matrix) for part, matrix in laid for chain in _chains(part)]
    if not cutter_of(options):
        caption = f"{pair.caption} · cut solid lines, fold dashed"
        return pair._replace(caption=caption, hand_cuts=sum(_strokes(chain) for chain, _ in chains))
    cuts = tuple(
        transformed(polygon_path(chain[:-1] if closed else chain, closed), matrix)
        for chain, matrix in chains
        for closed in [_same(chain[0], chain[-1])]
    )
    folds = tuple(
        transformed(polygon_path(region.hinge, closed=False), matrix)
        for part, matrix in laid
        for region in part.regions
        if region.hinge
    )
    return pair._replace(cuts=cuts, folds=folds, machine=True)


def _same(first: Point, second: Point) -> bool:
    return math.dist(first, second) < 1e-3


def _chains(part: Part) -> Iterator[list[Point]]:
    """The regions' cut edges, joined end to end. A part's outline comes back to its start."""
    runs = [list(run) for region in part.regions for run in part.cuts(region)]
    while runs:
        chain = runs.pop(0)
        while following := _take_next(runs, chain[-1]):
            chain += following[1:]
        yield chain


def _take_next(runs: list[list[Point]], end: Point) -> list[Point] | None:
    """Takes out a run that goes on from `end`, facing that way if one does."""
    for step in (1, -1):
        for index, run in enumerate(runs):
            if _same(run[::step][0], end):
                return runs.pop(index)[::step]
    return None


def _strokes(chain: Sequence[Point]) -> int:
    """One for each stretch from corner to corner."""
    lengths, heading = [0.0], None
    for start, end in pairwise(chain):
        if _same(start, end):
            continue
        now = math.atan2(end[1] - start[1], end[0] - start[0])
        if heading is not None and abs(math.remainder(now - heading, math.tau)) > _CORNER:
            lengths.append(0.0)
        lengths[-1] += math.dist(start, end)
        heading = now
    return sum(length > _NICK for length in lengths)
