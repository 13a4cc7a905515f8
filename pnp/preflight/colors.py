"""Finds pieces that only their colours tell apart, when some players cannot."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from pnp.components.model import Component, Design
from pnp.core.color import Color
from pnp.core.diagnostics import Diagnostic, warning
from pnp.core.face import Gradient, Group, Op, Paint, Run, Shape, Symbol, Text, digest_of
from pnp.core.vision import difference

VISIONS = ("deuteranopia", "protanopia", "tritanopia")
MEANT_TO_DIFFER = 25.0  # with normal vision
TOO_ALIKE = 20.0
MAX_COMPARED = 40


def _wording(ops: tuple[Op, ...]) -> str:
    parts = [
        op.content if isinstance(op, Text) else _wording(op.ops) for op in ops if isinstance(op, Text | Group)
    ]
    return "\0".join(parts)


class _Bleacher:
    """Splits drawing into its forms and its colours."""

    def __init__(self) -> None:
        self._symbols: dict[str, tuple[str, list[Color]]] = {}

    def split(self, ops: tuple[Op, ...]) -> tuple[str, list[Color]]:
        colors: list[Color] = []
        return digest_of([self._form(op, colors) for op in ops]), colors

    def _form(self, op: Op, colors: list[Color]) -> object:
        if isinstance(op, Shape | Run):
            colors += _colors_of(op.fill) + _colors_of(op.stroke.color if op.stroke else None)
            return (op.path if isinstance(op, Shape) else op[:5]), len(colors)
        if isinstance(op, Symbol):
            if op.key not in self._symbols:
                form, found = self.split(op.ops)
                self._symbols[op.key] = form, found[:8] if op.role == "pattern" else found
            colors += self._symbols[op.key][1]
            return self._symbols[op.key][0]
        if isinstance(op, Text | Group):
            return op[1:], [self._form(inner, colors) for inner in op.ops]
        return op


def _colors_of(paint: Paint | None) -> list[Color]:
    return [color for _, color in paint.stops] if isinstance(paint, Gradient) else [paint] if paint else []


def alike_colors(component: Component) -> Iterator[Diagnostic]:
    """Fronts that differ in colour alone, in colours that some players cannot tell apart."""
    by_wording: dict[str, dict[str, Design]] = defaultdict(dict)
    for design in component.designs:
        by_wording[_wording(design.front.ops)].setdefault(design.front.digest, design)
    bleacher = _Bleacher()
    by_form: dict[str, list[tuple[Design, list[Color]]]] = defaultdict(list)
    for design in (design for group in by_wording.values() if len(group) > 1 for design in group.values()):
        form, colors = bleacher.split(design.front.ops)
        by_form[form].append((design, colors))
    for group in by_form.values():
        for (first, ours), (second, theirs) in combinations(group[:MAX_COMPARED], 2):
            if found := _confusion(component, first, second, set(zip(ours, theirs, strict=True))):
                yield found


def _confusion(
    component: Component, first: Design, second: Design, pairs: set[tuple[Color, Color]]
) -> Diagnostic | None:
    ours, theirs = max(sorted(pairs, key=repr), key=lambda pair: difference(*pair))
    if difference(ours, theirs) < MEANT_TO_DIFFER:
        return None
    for vision in VISIONS:
        if max(difference(*pair, vision) for pair in pairs) < TOO_ALIKE:
            message = (
                f'{component.name}: "{first.name}" and "{second.name}" differ only in colour, '
                f"and {ours.hex} looks like {theirs.hex} with {vision}"
            )
            hint = "give each its own icon or pattern, or make one much darker"
            place = second.row.place if second.row is not None else component.spec.settings.place()
            found = warning("color-blind", message, place, hint)
            return replace(found, cause=frozenset((ours, theirs)), pieces=((component.name, second.key),))
    return None
