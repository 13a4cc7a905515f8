"""Works out how large elements want to be.

Sizes here include margins. `tight` asks for the height with all text shrunk to its min-size.
"""

import math
from itertools import groupby

from pnp.core.diagnostics import error
from pnp.layout.bleed import NO_SIDES
from pnp.layout.pictures import aspect_of
from pnp.layout.scene import Scene
from pnp.layout.spacing import grown, levelled, offsets, track_sizes
from pnp.layout.texts import text_block
from pnp.layout.tree import Node
from pnp.layout.values import Length, Sides
from pnp.layout.vocabulary import CHILDREN, TEXTS

TOLERANCE = 0.05
_EMBLEM_SIZE = 6.0  # for an icon in a row or column that was given no size
KEEP_ASPECT = frozenset({"icon", "qr", "piece", "ellipse"})
NO_GAP = (0.0, 0.0)
Cells = list[list[tuple[Node, float, float]]]  # for each row: child, left, width


def _edges(node: Node, name: str) -> tuple[float, float]:
    sides: Sides = node.values.get(name, NO_SIDES)
    return (0.0, 0.0) if sides is NO_SIDES else (sides.left + sides.right, sides.top + sides.bottom)


def given_length(node: Node, name: str, whole: float | None) -> float | None:
    value = node.values.get(name)
    if not isinstance(value, Length) or (value.share and whole is None):
        return None
    return value.of(whole or 0.0)


def fixed_size(
    node: Node, scene: Scene, room_x: float, room_y: float | None
) -> tuple[float | None, float | None]:
    """The width and height that the template gave, where it gave them."""
    width, height = given_length(node, "width", room_x), given_length(node, "height", room_y)
    if (width is None) != (height is None) and (node.tag in KEEP_ASPECT or "sides" in node.values):
        aspect = aspect_of(node, scene)
        width, height = (width, width / aspect) if width is not None else ((height or 0) * aspect, height)
    across, down = _edges(node, "margin")
    return None if width is None else width + across, None if height is None else height + down


def natural_width(node: Node, scene: Scene, room: float, room_y: float | None) -> float:
    width, height = fixed_size(node, scene, room, room_y)
    if width is not None:
        return width
    margin, padding = _edges(node, "margin")[0], _edges(node, "padding")[0]
    inner = max(0.0, room - margin - padding)
    if node.tag in TEXTS:
        width = min(inner, text_block(node, scene, inner, None).width)
    elif node.tag in ("row", "column", "box"):
        widths = [
            natural_width(child, scene, inner, height) + _offset(child, "x", "right")
            for child in node.children
        ]
        gaps = node.values.get("gap", NO_GAP)[1] * max(0, len(widths) - 1)
        width = sum(widths) + gaps if node.tag == "row" else max(widths, default=0.0)
        width = min(width, inner) if is_flexible(node) or node.values.get("wrap") else width
    elif node.tag in KEEP_ASPECT:
        width = _EMBLEM_SIZE * aspect_of(node, scene)
    elif node.tag == "image":
        width = min(inner, (height or room_y or inner) * aspect_of(node, scene))
    else:
        width = inner if node.tag in ("grid", "table") else 0.0
    return max(width + padding, float(node.values.get("min-width", 0.0))) + margin


def natural_height(node: Node, scene: Scene, width: float, room: float | None, tight: bool = False) -> float:
    height = fixed_size(node, scene, width, room)[1]
    if height is not None:
        return height
    (margin_x, margin), (padding_x, padding) = _edges(node, "margin"), _edges(node, "padding")
    inner = max(0.0, width - margin_x - padding_x)
    if node.tag in TEXTS:
        height = text_block(node, scene, inner, 0.0 if tight else None).height
    elif node.tag == "table":
        height, padding = sum(table_rows(node, scene, width - margin_x, None, tight)[1]), 0.0
    elif node.tag in CHILDREN and node.tag != "pattern":
        height = _content_height(node, scene, inner, tight)
    elif node.values.get("grow") or (node.tag not in KEEP_ASPECT and node.tag != "image"):
        height = 0.0
    else:
        height = inner / aspect_of(node, scene) if node.tag == "image" else _EMBLEM_SIZE
    return max(height + padding, float(node.values.get("min-height", 0.0))) + margin


def _offset(node: Node, *names: str) -> float:
    return sum(node.values[name].mm for name in names if name in node.values)


def is_flexible(node: Node) -> bool:
    """Whether it holds text, which can wrap or shrink."""
    return node.tag in TEXTS or any(is_flexible(child) for child in node.children)


def _content_height(node: Node, scene: Scene, width: float, tight: bool) -> float:
    gap = node.values.get("gap", NO_GAP)[0]
    if node.tag == "column":
        widths = [width_in_column(child, node, scene, width, None) for child in node.children]
        heights = [
            natural_height(c, scene, w, None, tight) for c, w in zip(node.children, widths, strict=True)
        ]
    elif node.tag == "row":
        heights = [tallest(line, scene, None, tight) for line in row_lines(node, scene, width, None)]
    elif node.tag == "grid":
        heights = grid_heights(node, grid_cells(node, node.children, width), scene, None, tight)
    else:
        spans = ((child, across_box(child, scene, width, None)[1]) for child in node.children)
        return max(
            (natural_height(c, scene, w, None, tight) + _offset(c, "y", "bottom") for c, w in spans),
            default=0.0,
        )
    return float(sum(heights) + gap * max(0, len(heights) - 1))


def tallest(line: list[tuple[Node, float]], scene: Scene, room: float | None, tight: bool = False) -> float:
    return max((natural_height(child, scene, width, room, tight) for child, width in line), default=0.0)


def span_in_box(
    node: Node, names: tuple[str, str, str], room: float
) -> tuple[float | None, float | None, float | None, float, bool]:
    start, end, middle = [value and value.of(room) for value in map(node.values.get, names)]
    free = room - (start or 0.0) - (end or 0.0) if middle is None else 2 * min(middle, room - middle)
    return start, end, middle, max(free, 0.0), middle is not None or (start is None and end is not None)


def start_in_box(
    start: float | None, end: float | None, middle: float | None, size: float, room: float
) -> float:
    if middle is not None:
        return middle - size / 2
    return room - end - size if start is None and end is not None else start or 0.0


def across_box(node: Node, scene: Scene, room: float, room_y: float | None) -> tuple[float, float]:
    start, end, middle, free, hugs = span_in_box(node, ("x", "right", "cx"), room)
    width = fixed_size(node, scene, room, room_y)[0]
    if width is None:
        hugs = hugs or node.values.get("width") == "auto"
        width = (natural_width(node, scene, free, room_y) or free) if hugs else free
    return start_in_box(start, end, middle, width, room), width


def alignment(child: Node, parent: Node, size: float | None) -> str:
    align: str = child.values.get("align-self") or parent.values.get("align", "stretch")
    return "center" if align == "stretch" and size is not None and child.tag in KEEP_ASPECT else align


def width_in_column(child: Node, column: Node, scene: Scene, room: float, room_y: float | None) -> float:
    width = fixed_size(child, scene, room, room_y)[0]
    if width is not None:
        return width
    fills = alignment(child, column, None) == "stretch" and child.values.get("width") != "auto"
    if fills or (child.tag in KEEP_ASPECT and child.values.get("grow")):
        return room
    return natural_width(child, scene, room, room_y) or room


def row_lines(node: Node, scene: Scene, room: float, room_y: float | None) -> list[list[tuple[Node, float]]]:
    gap, children = node.values.get("gap", NO_GAP)[1], node.children
    weights = [child.values.get("grow", 0.0) for child in children]
    flexible = [
        is_flexible(child) and not isinstance(child.values.get("width"), Length) for child in children
    ]
    # Measuring a growing child matters only if other text competes with it.
    contested = room_y is None or any(
        flag and not weight for flag, weight in zip(flexible, weights, strict=True)
    )
    contested = contested and sum(flexible) > 1
    least = [_least_width(child) for child in children]
    needs = [
        natural_width(child, scene, room, room_y) if not weight or (flag and contested) else low
        for child, weight, flag, low in zip(children, weights, flexible, least, strict=True)
    ]
    lines = []
    for _, group in groupby(range(len(children)), _line_numbers(node, needs, gap, room).__getitem__):
        members = list(group)
        left, wants = room - gap * (len(members) - 1), [needs[index] for index in members]
        if all(weights[index] for index in members):
            wants = [least[index] for index in members]
        if sum(wants) <= left:
            widths = grown(wants, [weights[index] for index in members], left)
        else:
            floors = [least[index] if flexible[index] else needs[index] for index in members]
            widths = levelled(wants, floors, left)
        lines.append([(children[index], width) for index, width in zip(members, widths, strict=True)])
    return lines


def _least_width(node: Node) -> float:
    return node.values["min-width"] + _edges(node, "margin")[0] if "min-width" in node.values else 0.0


def _line_numbers(node: Node, widths: list[float], gap: float, room: float) -> list[int]:
    numbers: list[int] = []
    line, used = 0, -gap
    limit = math.inf
    if node.values.get("wrap"):  # shapes may be a hair too wide, but text would be squeezed and not fit
        limit = room + (1e-6 if is_flexible(node) else TOLERANCE)
    for width in widths:
        used += gap + width
        if used > limit and numbers:
            line, used = line + 1, width
        numbers.append(line)
    return numbers


def grid_cells(node: Node, children: list[Node], width: float, count: int = 2) -> Cells:
    gap = node.values.get("gap", NO_GAP)[1]
    widths = track_sizes(node.values.get("columns", (1.0,) * count), gap, width)
    lefts, column = offsets(widths, gap, width), len(widths)
    rows: Cells = []
    for child in children:
        span = min(int(child.values.get("span", 1)), len(widths))
        if column + span > len(widths):
            rows.append([])
            column = 0
        rows[-1].append((child, lefts[column], sum(widths[column : column + span]) + gap * (span - 1)))
        column += span
    return rows


def grid_heights(
    node: Node, cells: Cells, scene: Scene, room: float | None, tight: bool = False
) -> list[float]:
    tracks = node.values.get("rows", ())
    tracks += (1.0,) * (len(cells) - len(tracks))
    if room is not None:
        return track_sizes(tracks, node.values.get("gap", NO_GAP)[0], room)
    needs = [tallest([(child, width) for child, _, width in row], scene, None, tight) for row in cells]
    return [track.mm if isinstance(track, Length) else max(needs, default=0.0) for track in tracks]


def table_rows(
    node: Node, scene: Scene, width: float, room: float | None, tight: bool = False
) -> tuple[Cells, list[float]]:
    count = max(
        (sum(int(cell.values.get("span", 1)) for cell in row.children) for row in node.children), default=1
    )
    cells: Cells = []
    for row in node.children:
        first, *extra = grid_cells(node, row.children, width, max(1, count)) or [[]]
        if extra:
            scene.report(
                error("overflow", "this <tr> has more cells than the table has columns", hint="add a column"),
                row,
            )
        cells.append(first)
    heights = [
        given_length(row, "height", room)
        or tallest([(cell, size) for cell, _, size in line], scene, None, tight)
        for row, line in zip(node.children, cells, strict=True)
    ]
    return cells, heights
