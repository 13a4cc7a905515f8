"""Draws a tuckbox's six panels."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pnp.components.model import Box, Component, Design
from pnp.components.net import Size, flap_color_of
from pnp.components.tuckbox.contents import contents_list, held_specs, pages_allowed
from pnp.components.tuckbox.net import PANELS, notch_box, panel_size
from pnp.components.tuckbox.size import size_box
from pnp.core.diagnostics import Report, error
from pnp.core.face import Face, Finding, Group, Op, Symbol, Text
from pnp.core.geometry import IDENTITY, Matrix, Outline, Rect, rotation, translation
from pnp.core.progress import Progress
from pnp.data import Row
from pnp.game.model import ComponentSpec

if TYPE_CHECKING:
    from pnp.layout import LayoutEngine


def draw_tuckbox(
    spec: ComponentSpec,
    engine: "LayoutEngine",
    drawn: Mapping[str, Component],
    report: Report,
    progress: Progress,
) -> Box:
    """Six Designs for each box, in the order of PANELS. Each is laid out the way it is read."""
    flap_color_of(spec)  # so that a check finds a bad one, before any sheet is made
    size, count = size_box(spec, engine.game, drawn, report)
    boxes = [(row, n) for row in spec.table.rows for _ in range(row.copies) for n in range(1, count + 1)]
    designs = []
    for index, (row, number) in enumerate(boxes, 1):
        for panel, face in _faces(spec, engine, size, row, number, count).items():
            key = panel if index == 1 else f"{panel}-{index}"
            designs.append(Design(key, key.replace("-", " of box "), 1, face, row=row))
    pages = pages_allowed(held_specs(spec, engine.game), drawn)
    return Box(spec, Outline(*size[:2]), tuple(designs), _safe(spec, size), size, len(boxes), pages)


def draw_panels(
    spec: ComponentSpec,
    engine: "LayoutEngine",
    width: float,
    height: float,
    depth: float,
    number: int = 1,
    count: int = 1,
) -> dict[str, Face]:
    """The panels of box `number` of `count` at any size, such as a vendor's, upright as the box stands."""
    row = next(iter(spec.table.rows), None)
    faces = _faces(spec, engine, (width, height, depth), row, number, count)
    for panel, face in faces.items():
        if _is_spine(spec, panel):
            turned = Group(face.ops, standing(spec, panel, face))
            faces[panel] = Face(Outline(depth, height), (turned,), face.findings, face.overruns)
    return faces


def standing(spec: ComponentSpec, panel: str, face: Face) -> Matrix:
    """From a panel as it is read to the same panel as the box stands."""
    return rotation(90).then(translation(face.outline.height, 0)) if _is_spine(spec, panel) else IDENTITY


def _is_spine(spec: ComponentSpec, panel: str) -> bool:
    return panel in ("left", "right") and spec.settings["sides"] == "spine"


def _safe(spec: ComponentSpec, size: Size) -> float:
    if "safe" in spec.settings:
        return spec.settings.length("safe")
    return min(spec.traits.safe, size[2] / 5)


def _faces(
    spec: ComponentSpec, engine: "LayoutEngine", size: Size, row: Row | None, number: int, count: int
) -> dict[str, Face]:
    notch = notch_box(size) if spec.settings["notch"] else None
    held = held_specs(spec, engine.game)
    box = {
        **dict(zip(("width", "height", "depth"), size, strict=True)),
        "number": number,
        "count": count,
        "notch": notch.height if notch else 0.0,
        "safe": _safe(spec, size),
        "contents": contents_list(held, engine.further_copies),
    }
    faces = {}
    for panel in PANELS:
        width, height = panel_size(panel, size)
        if _is_spine(spec, panel):
            width, height = height, width
        template = spec.settings.get(panel) or spec.settings["template"]
        extra = {"panel": panel, "box": box | {"panel_width": width, "panel_height": height}}
        faces[panel] = engine.face(template, Outline(width, height), spec, row, extra)
    if notch:
        back = faces["back"]
        faces["back"] = replace(back, findings=(*back.findings, *_cut_text(back.ops, notch, IDENTITY)))
    return faces


def _cut_text(ops: Sequence[Op], notch: Rect, matrix: Matrix) -> Iterator[Finding]:
    """A Finding for each text that the thumb notch would cut."""
    for op in ops:
        if isinstance(op, Group):
            yield from _cut_text(op.ops, notch, op.matrix.then(matrix))
        elif isinstance(op, Symbol) and op.role == "face":
            yield from _cut_text(op.ops, notch, matrix)
        elif isinstance(op, Text):
            lines = (line.mapped(matrix) for line in op.lines)
            if any(line.x < notch.right and line.right > notch.x and line.y < notch.bottom for line in lines):
                hint = f"start it more than {notch.height:.1f} mm from the top, or set notch = false"
                message = f'the thumb notch cuts into "{op.content[:40]}"'
                yield Finding(error("notch", message, op.origin.place, hint), op.origin)
