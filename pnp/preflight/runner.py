"""Runs every preflight check over a game's components."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace

from pnp.components.causes import at_its_setting, misses_failed_component
from pnp.components.model import Component
from pnp.core.diagnostics import Diagnostic, PnpError, Report
from pnp.core.face import Face, Finding, Group, Op, Picture, Symbol, Text
from pnp.game.model import Game
from pnp.layout.cache.results import CacheSession
from pnp.preflight.backs import differing_backs
from pnp.preflight.colors import alike_colors
from pnp.preflight.faces import inspect_face
from pnp.preflight.off_face import off_face
from pnp.preflight.root_faults import has_its_colors, is_sound, root_faults
from pnp.preflight.source_cells import at_source_cell
from pnp.preflight.untranslated import untranslated_text

MIN_DPI = 200
# In a bare spreadsheet these mark the card instead of stopping the build.
UNFINISHED = ("text-overflow", "overflow", "missing-image")


def preflight(
    components: Mapping[str, Component],
    game: Game,
    report: Report,
    min_dpi: float = MIN_DPI,
    cache: CacheSession | None = None,
) -> None:
    if game.lang:  # first, since looking for a fault's cell reads every cell
        report.extend(untranslated_text(components, game))
    failed = game.components.keys() - components.keys()
    for component in components.values():
        allowed = component.spec.settings["allow"]
        for found in _component_faults(component, min_dpi, cache):
            if misses_failed_component(found, failed):
                continue
            if game.bare and found.code in UNFINISHED:
                found = replace(found, severity="warning")
            if found.severity == "error" or found.code not in allowed:
                report.add(at_its_setting(found, component.spec, game))
    for check in game.checks:
        if check.get("same_back"):
            report.extend(differing_backs(check, game, components))


def _component_faults(
    component: Component, min_dpi: float, cache: CacheSession | None
) -> Iterator[Diagnostic]:
    faces = dict.fromkeys(face for design in component.designs for face in design.faces)  # many share a back
    sound = {face for face in faces if is_sound(face)}
    with_strays = set()
    for face, origin, found in off_face(component, sound):
        if found.code not in {*origin.allow, *component.spec.settings["allow"]}:
            with_strays.add(face)
            yield found
    faults = {}
    for face in faces:
        findings = inspected(face, component.safe, min_dpi, cache) if face in sound else []
        faults[face] = root_faults(face, findings, face in with_strays)
    for design in component.designs:
        for face in design.faces:
            for finding in faults[face]:
                yield at_source_cell(finding, component, design)
    if component.traits.in_play:
        yield from alike_colors(
            replace(
                component, designs=tuple(each for each in component.designs if has_its_colors(each.front))
            )
        )


def inspected(
    face: Face, safe: float, min_dpi: float = MIN_DPI, cache: CacheSession | None = None
) -> list[Finding]:
    def inspect() -> list[Finding]:
        return list(inspect_face(face, safe, min_dpi))

    key = cache and ("preflight", face.digest, tuple(_sources(face.ops)), safe, min_dpi)
    try:
        return cache.get_or_make(cache.by_content, key, inspect) if cache else inspect()
    except PnpError as problem:  # a picture was saved again since it was laid out
        return [Finding(found) for found in problem.diagnostics]


def _sources(ops: tuple[Op, ...]) -> Iterator[Hashable]:
    """What findings tell of, and a digest leaves out: template lines, `allow`, and pictures' names."""
    for op in ops:
        if type(op) is Text:
            yield op.origin
        elif type(op) is Picture:
            yield op.origin, op.image.name, op.image.path
        elif type(op) is Group:
            yield from _sources(op.ops)
        elif type(op) is Symbol and op.role == "face":
            yield op.origin
