"""As many pieces as a machine can reach on one sheet."""

import math

from pnp.core.geometry import HEX_RATIO, Outline, enclosing
from pnp.impose.arrangement import Arrangement
from pnp.impose.cutter.machines import Cutter, cutting_areas
from pnp.impose.model import PrintOptions
from pnp.impose.packing import pack
from pnp.impose.paper import printable

_LESSER_BLEEDS = (1.2, 0.9, 0.7)
_WORTHWHILE = 1.25  # bleed hides a drifting back, and is given up only for this many times the pieces


def machine_arrangement(outline: Outline, count: int, cutter: Cutter, options: PrintOptions) -> Arrangement:
    """It has no slots if the piece is too big. More bleed than usual was asked for, and is never given up."""
    best = _arrange(outline, options.bleed, cutter, options)
    for bleed in _LESSER_BLEEDS if options.bleed <= PrintOptions.bleed else ():
        if bleed < options.bleed:
            tighter = _arrange(outline, bleed, cutter, options)
            before, after = len(best.slots), len(tighter.slots)
            saves = after and (not before or math.ceil(count / after) < math.ceil(count / before))
            if saves and after >= before * _WORTHWHILE:
                best = tighter
    return best


def _arrange(outline: Outline, bleed: float, cutter: Cutter, options: PrintOptions) -> Arrangement:
    half_gap = max(bleed, cutter.gap / 2)
    areas = cutting_areas(cutter, options, bleed * (HEX_RATIO if outline.form.startswith("hex") else 1))
    whole = enclosing(areas)
    reach = [area.grown(1e-3) for area in areas]
    # A blade follows any line, so round pieces and hexes may be staggered.
    choices = (
        tuple(
            slot
            for slot in pack(outline, space.grown(half_gap), half_gap, staggered)
            for box in [outline.box().mapped(slot)]
            if any(area.contains(box) for area in reach)
        )
        for space in (*areas, whole)
        for staggered in {"rect": [False], "circle": [False, True]}.get(outline.form, [True])
    )
    return Arrangement(
        outline, bleed, max(choices, key=len), printable(options), "bottom", None, machine=True
    )
