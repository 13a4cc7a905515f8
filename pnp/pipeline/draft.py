"""Marks faulty pieces, so that a draft cannot be mistaken for the real thing."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from pnp.components.model import Component, Design
from pnp.core.color import WHITE, Color
from pnp.core.diagnostics import Report
from pnp.core.face import Face, Shape, Stroke
from pnp.core.geometry import Rect, rect_path
from pnp.core.sheet import Label
from pnp.preflight.run import UNFINISHED
from pnp.text import FontBook, label_ops

_RED = Color(0.8, 0.05, 0.1)


def mark_faults(components: Mapping[str, Component], report: Report, fonts: FontBook) -> dict[str, Component]:
    codes: dict[tuple[str, str], list[str]] = defaultdict(list)
    for found in report:
        if found.severity == "error" or found.code in UNFINISHED:
            for piece in found.pieces:
                codes[piece].append(found.code)

    def marked(name: str, design: Design) -> Design:
        if not (found := codes.get((name, design.key))):
            return design
        back = design.back and (
            _stamped(design.back, found[0], fonts) if design.back.findings else design.back
        )
        only_back = back is not design.back and not design.front.findings
        return replace(
            design, front=design.front if only_back else _stamped(design.front, found[0], fonts), back=back
        )

    faulty = {name for name, _ in codes}
    return {
        name: replace(each, designs=tuple(marked(name, design) for design in each.designs))
        if name in faulty
        else each
        for name, each in components.items()
    }


def _stamped(face: Face, code: str, fonts: FontBook) -> Face:
    outline = face.outline
    width = min(36.0, outline.width * 0.6)
    tag = Rect((outline.width - width) / 2, outline.height - 1 - width / 9, width, width / 9)
    label = Label(
        f"FIX: {code}", tag.center[0], tag.y + tag.height * 0.72, width / 5, "center", color=WHITE, bold=True
    )
    border = Shape(outline.path(-1.0), None, Stroke(_RED, 0.9, (2.5, 1.5)))
    return Face(
        outline, (*face.ops, border, Shape(rect_path(tag), _RED), label_ops(label, fonts)), face.findings
    )
