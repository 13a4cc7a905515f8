"""--ink low: redraws any Face as line art on white."""

from dataclasses import replace

from pnp.components.model import Component
from pnp.core.face import Face
from pnp.game.model import WHOLE_KINDS
from pnp.impose.low_ink.redraw import Redrawer, ground_of


def with_low_ink(component: Component) -> Component:
    redrawer = Redrawer()
    fronts = {design.front for design in component.designs}
    backs = {design.back for design in component.designs if design.back}
    redrawn: dict[Face, Face] = {}
    for faces in (fronts, backs):
        # Where the background tells pieces apart, its colour lives on as a frame.
        framed = component.kind not in WHOLE_KINDS and len(set(map(ground_of, faces))) > 1
        redrawn.update({face: redrawer.face(face, framed) for face in faces})
    designs = (
        replace(design, front=redrawn[design.front], back=design.back and redrawn[design.back])
        for design in component.designs
    )
    return replace(component, designs=tuple(designs))
