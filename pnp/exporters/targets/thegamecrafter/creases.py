"""Text that a crease or a shaped cut would spoil."""

from collections.abc import Iterator
from dataclasses import replace

from pnp.core.diagnostics import Diagnostic, excerpt, warning
from pnp.core.face import Face, Finding, Text
from pnp.core.geometry import IDENTITY, Path, Rect, bounds
from pnp.preflight.display_list import DisplayList
from pnp.preflight.faces import SAFE_TOLERANCE
from pnp.preflight.regions import region_of

_CLEAR = 1.0  # millimetres between a crease and text


def on_creases(face: Face, creases: list[Rect], where: str) -> list[Finding]:
    hint = f'keep text {_CLEAR:g} mm clear of it, or add allow = ["crease"]'
    return [
        _finding(text, warning("crease", f"{excerpt(text.content)} lies on {where}", hint=hint))
        for text, lines in _texts(face)
        if "crease" not in text.origin.allow
        and any(line.grown(_CLEAR).touches(crease) for line in lines for crease in creases)
    ]


def near_cut(face: Face, cut: Path, safe: float, what: str, hint: str) -> list[Finding]:
    region, fault = region_of(cut, IDENTITY), f"is within {safe:.1f} mm of the cut of {what}, or beyond it"
    return [
        _finding(text, warning("safe-zone", f"{excerpt(text.content)} {fault}", hint=hint))
        for text, lines in _texts(face)
        if any(
            region.edge_meets(each.grown(safe - SAFE_TOLERANCE)) or not region.holds(*each.center)
            for each in lines
        )
    ]


def with_findings(face: Face, findings: list[Finding]) -> Face:
    return replace(face, findings=(*face.findings, *findings))


def _texts(face: Face) -> Iterator[tuple[Text, list[Rect]]]:
    for item in DisplayList(face.ops).texts:
        yield item.text, list(map(bounds, item.quads()))


def _finding(text: Text, found: Diagnostic) -> Finding:
    return Finding(found, text.origin, text.content)
