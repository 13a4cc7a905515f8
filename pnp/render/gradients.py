"""Gradients as PDF shadings."""

from itertools import pairwise

from pnp.core.face import Gradient
from pnp.render.syntax import channels, number, numbers

_Span = tuple[float, tuple[float, ...], tuple[float, ...]]  # where it ends, first colour, last colour


def color_shading(gradient: Gradient) -> str:
    in_ink = all(color.cmyk for _, color in gradient.stops)
    spans: list[_Span] = []
    for (_, first), (end, last) in pairwise(_padded(gradient).stops):
        # As in CSS, a fade to nothing keeps its hue instead of passing through grey.
        first, last = first if first.alpha else last, last if last.alpha else first
        start, stop = (color.cmyk if in_ink and color.cmyk else color[:3] for color in (first, last))
        spans.append((end, start, stop))
    return _shading(gradient, "DeviceCMYK" if in_ink else "DeviceRGB", spans)


def alpha_shading(gradient: Gradient) -> str:
    """White where the gradient is opaque, black where it is clear."""
    pairs = pairwise(_padded(gradient).stops)
    spans: list[_Span] = [(end, (first.alpha,), (last.alpha,)) for (_, first), (end, last) in pairs]
    return _shading(gradient, "DeviceGray", spans)


def _padded(gradient: Gradient) -> Gradient:
    """With stops at 0 and 1, and strictly rising offsets, as PDF demands."""
    stops = list(gradient.stops)
    if stops[0][0] > 0:
        stops.insert(0, (0.0, stops[0][1]))
    if stops[-1][0] < 1:
        stops.append((1.0, stops[-1][1]))
    step, last = 1e-5, -1.0
    for index, (offset, color) in enumerate(stops):
        last = min(max(offset, last + step, 0.0), 1 - step * (len(stops) - 1 - index))
        stops[index] = (last, color)
    return gradient._replace(stops=tuple(stops))


def _shading(gradient: Gradient, space: str, spans: list[_Span]) -> str:
    blends = [
        f"<</FunctionType 2/Domain[0 1]/N 1/C0[{channels(first)}]/C1[{channels(last)}]>>"
        for _, first, last in spans
    ]
    function = blends[0]
    if len(blends) > 1:
        ends = " ".join(number(end, 6) for end, _, _ in spans[:-1])
        function = (
            f"<</FunctionType 3/Domain[0 1]/Functions[{' '.join(blends)}]"
            f"/Bounds[{ends}]/Encode[{'0 1 ' * len(blends)}]>>"
        )
    kind, coords = 2, gradient.coords
    if gradient.kind == "radial":
        x, y, radius = coords
        kind, coords = 3, (x, y, 0, x, y, radius)
    return (
        f"<</ShadingType {kind}/ColorSpace/{space}/Coords[{numbers(coords)}]"
        f"/Function {function}/Extend[true true]>>"
    )
