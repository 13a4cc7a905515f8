"""Works out how large elements want to be, and where each container puts its children.

Sizes here include margins. `tight` asks for the height with all text shrunk to its min-size.
"""

import math
from collections.abc import Iterator
from itertools import groupby

from pnp.core.diagnostics import error
from pnp.core.geometry import Rect
from pnp.layout.bleed import NO_SIDES
from pnp.layout.pictures import aspect_of
from pnp.layout.scene import Scene
from pnp.layout.spacing import grown, levelled, offsets, squeezed, track_sizes
from pnp.layout.texts import text_block
from pnp.layout.tree import Node
from pnp.layout.values import Length, Sides
from pnp.layout.vocabulary import CHILDREN, TEXTS

Placed = list[tuple[Node, Rect]]
TOLERANCE = 0.05
_EMBLEM_SIZE = 6.0  # for an icon in a row or column that was given no size
_KEEP_ASPECT = frozenset({"icon", "qr", "piece", "ellipse"})
_SHARE_BEFORE = {"start": 0.0, "stretch": 0.0, "center": 0.5, "end": 1.0}
_NO_GAP = (0.0, 0.0)


def _edges(node: Node, name: str) -> tuple[float, float]:
    sides: Sides = node.values.get(name, NO_SIDES)
    return (0.0, 0.0) if sides is NO_SIDES else (sides.left + sides.right, sides.top + sides.bottom)


def _given(node: Node, name: str, whole: float | None) -> float | None:
    value = node.values.get(name)
    if not isinstance(value, Length) or (value.share and whole is None):
        return None
    return value.of(whole or 0.0)


def fixed_size(
    node: Node, scene: Scene, room_x: float, room_y: float | None
) -> tuple[float | None, float | None]:
    """The width and height that the template gave, where it gave them."""
    width, height = _given(node, "width", room_x), _given(node, "height", room_y)
    if (width is None) != (height is None) and (node.tag in _KEEP_ASPECT or "sides" in node.values):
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
        gaps = node.values.get("gap", _NO_GAP)[1] * max(0, len(widths) - 1)
        width = sum(widths) + gaps if node.tag == "row" else max(widths, default=0.0)
        width = min(width, inner) if _is_flexible(node) or node.values.get("wrap") else width
    elif node.tag in _KEEP_ASPECT:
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
        height, padding = sum(_table_rows(node, scene, width - margin_x, None, tight)[1]), 0.0
    elif node.tag in CHILDREN and node.tag != "pattern":
        height = _content_height(node, scene, inner, tight)
    elif node.values.get("grow") or (node.tag not in _KEEP_ASPECT and node.tag != "image"):
        height = 0.0
    else:
        height = inner / aspect_of(node, scene) if node.tag == "image" else _EMBLEM_SIZE
    return max(height + padding, float(node.values.get("min-height", 0.0))) + margin


def _offset(node: Node, *names: str) -> float:
    return sum(node.values[name].mm for name in names if name in node.values)


def _is_flexible(node: Node) -> bool:
    """Whether it holds text, which can wrap or shrink."""
    return node.tag in TEXTS or any(_is_flexible(child) for child in node.children)


def _content_height(node: Node, scene: Scene, width: float, tight: bool) -> float:
    gap = node.values.get("gap", _NO_GAP)[0]
    if node.tag == "column":
        widths = [_width_in_column(child, node, scene, width, None) for child in node.children]
        heights = [
            natural_height(c, scene, w, None, tight) for c, w in zip(node.children, widths, strict=True)
        ]
    elif node.tag == "row":
        heights = [_tallest(line, scene, None, tight) for line in _row_lines(node, scene, width, None)]
    elif node.tag == "grid":
        heights = _grid_heights(node, _grid_cells(node, node.children, width), scene, None, tight)
    else:
        spans = ((child, _across_box(child, scene, width, None)[1]) for child in node.children)
        return max(
            (natural_height(c, scene, w, None, tight) + _offset(c, "y", "bottom") for c, w in spans),
            default=0.0,
        )
    return float(sum(heights) + gap * max(0, len(heights) - 1))


def _tallest(line: list[tuple[Node, float]], scene: Scene, room: float | None, tight: bool = False) -> float:
    return max((natural_height(child, scene, width, room, tight) for child, width in line), default=0.0)


def arrange(node: Node, scene: Scene, area: Rect) -> Placed:
    """Each child of a container, with its place in the container's `area`."""
    if node.tag == "column":
        return _column(node, scene, area)
    if node.tag == "row":
        return list(_row(node, scene, area))
    if node.tag == "grid":
        return list(_grid(node, scene, area))
    return [(child, _in_box(child, scene, area)) for child in node.children]


def _span(
    node: Node, names: tuple[str, str, str], room: float
) -> tuple[float | None, float | None, float | None, float, bool]:
    start, end, middle = (_given(node, name, room) for name in names)
    free = room - (start or 0.0) - (end or 0.0) if middle is None else 2 * min(middle, room - middle)
    return start, end, middle, max(free, 0.0), middle is not None or (start is None and end is not None)


def _start(start: float | None, end: float | None, middle: float | None, size: float, room: float) -> float:
    if middle is not None:
        return middle - size / 2
    return room - end - size if start is None and end is not None else start or 0.0


def _across_box(node: Node, scene: Scene, room: float, room_y: float | None) -> tuple[float, float]:
    start, end, middle, free, hugs = _span(node, ("x", "right", "cx"), room)
    width = fixed_size(node, scene, room, room_y)[0]
    if width is None:
        hugs = hugs or node.values.get("width") == "auto"
        width = (natural_width(node, scene, free, room_y) or free) if hugs else free
    return _start(start, end, middle, width, room), width


def _in_box(node: Node, scene: Scene, area: Rect) -> Rect:
    """Without a size, a child fills what is left; placed by its centre or far side, it hugs its content."""
    x, width = _across_box(node, scene, area.width, area.height)
    start, end, middle, free, hugs = _span(node, ("y", "bottom", "cy"), area.height)
    height = fixed_size(node, scene, area.width, area.height)[1]
    if height is None:
        hugs = hugs or node.values.get("height") == "auto"
        height = min(free, natural_height(node, scene, width, area.height) or free) if hugs else free
    return Rect(area.x + x, area.y + _start(start, end, middle, height, area.height), width, height)


def _alignment(child: Node, parent: Node, size: float | None) -> str:
    align: str = child.values.get("align-self") or parent.values.get("align", "stretch")
    return "center" if align == "stretch" and size is not None and child.tag in _KEEP_ASPECT else align


def _width_in_column(child: Node, column: Node, scene: Scene, room: float, room_y: float | None) -> float:
    width = fixed_size(child, scene, room, room_y)[0]
    if width is not None:
        return width
    fills = _alignment(child, column, None) == "stretch" and child.values.get("width") != "auto"
    if fills or (child.tag in _KEEP_ASPECT and child.values.get("grow")):
        return room
    return natural_width(child, scene, room, room_y) or room


def _column(node: Node, scene: Scene, area: Rect) -> Placed:
    children, gap = node.children, node.values.get("gap", _NO_GAP)[0]
    widths = [_width_in_column(child, node, scene, area.width, area.height) for child in children]
    sized = list(zip(children, widths, strict=True))
    needs = [natural_height(child, scene, width, area.height) for child, width in sized]
    room = area.height - gap * (len(children) - 1)
    if sum(needs) <= room + 1e-6:
        heights = grown(needs, [child.values.get("grow", 0.0) for child in children], room)
    else:
        heights = squeezed(needs, [natural_height(c, scene, w, area.height, True) for c, w in sized], room)
        _charge_excess(node, scene, heights, room)
    tops = offsets(heights, gap, area.height, node.values.get("justify", "start"))
    placed = []
    for (child, width), top, height in zip(sized, tops, heights, strict=True):
        left = (area.width - width) * _SHARE_BEFORE[_alignment(child, node, width)]
        placed.append((child, Rect(area.x + left, area.y + top, width, height)))
    return placed


def _charge_excess(node: Node, scene: Scene, heights: list[float], room: float) -> None:
    """Takes what is too much from the longest text, so that the error names the cell to shorten."""
    excess = sum(heights) - room
    if excess <= TOLERANCE:
        return
    lengths = {
        index: len(child.text())
        for index, child in enumerate(node.children)
        if heights[index] >= excess
        and _is_flexible(child)
        and not isinstance(child.values.get("height"), Length)
    }
    if lengths:
        heights[max(lengths, key=lengths.__getitem__)] -= excess
    else:
        report_excess(node, scene, excess, "tall")


def report_excess(node: Node, scene: Scene, excess: float, way: str) -> None:
    if excess > TOLERANCE and (_is_flexible(node) or not node.values.get("clip")):
        message = f"what this <{node.tag}> holds is {excess:.1f} mm too {way} for it"
        hint = f"make the <{node.tag}> larger, or what it holds smaller"
        scene.report(error("overflow", message, hint=hint), node, node.text())


def _row_lines(node: Node, scene: Scene, room: float, room_y: float | None) -> list[list[tuple[Node, float]]]:
    gap, children = node.values.get("gap", _NO_GAP)[1], node.children
    weights = [child.values.get("grow", 0.0) for child in children]
    flexible = [
        _is_flexible(child) and not isinstance(child.values.get("width"), Length) for child in children
    ]
    # Measuring a growing child matters only if other text competes with it.
    contested = room_y is None or any(
        flag and not weight for flag, weight in zip(flexible, weights, strict=True)
    )
    needs = [
        natural_width(child, scene, room, room_y)
        if not weight or (flag and contested and sum(flexible) > 1)
        else 0.0
        for child, weight, flag in zip(children, weights, flexible, strict=True)
    ]
    lines = []
    for _, group in groupby(range(len(children)), _line_numbers(node, needs, gap, room).__getitem__):
        members = list(group)
        left, wants = room - gap * (len(members) - 1), [needs[index] for index in members]
        if all(weights[index] for index in members):
            wants = [0.0] * len(members)
        if sum(wants) <= left:
            widths = grown(wants, [weights[index] for index in members], left)
        else:
            widths = levelled(wants, [flexible[index] for index in members], left)
        lines.append([(children[index], width) for index, width in zip(members, widths, strict=True)])
    return lines


def _line_numbers(node: Node, widths: list[float], gap: float, room: float) -> list[int]:
    numbers, line, used = [], 0, -gap
    limit = room + TOLERANCE if node.values.get("wrap") else math.inf
    for width in widths:
        used += gap + width
        if used > limit and numbers:
            line, used = line + 1, width
        numbers.append(line)
    return numbers


def _row(node: Node, scene: Scene, area: Rect) -> Iterator[tuple[Node, Rect]]:
    (gap_y, gap), lines = node.values.get("gap", _NO_GAP), _row_lines(node, scene, area.width, area.height)
    heights = [area.height] if len(lines) == 1 else [_tallest(line, scene, area.height) for line in lines]
    report_excess(node, scene, sum(heights) + gap_y * (len(lines) - 1) - area.height, "tall")
    tops = offsets(heights, gap_y, area.height, node.values.get("align", "start").replace("stretch", "start"))
    for line, top, room in zip(lines, tops, heights, strict=True):
        widths = [width for _, width in line]
        report_excess(node, scene, sum(widths) + gap * (len(line) - 1) - area.width, "wide")
        lefts = offsets(widths, gap, area.width, node.values.get("justify", "start"))
        for (child, width), left in zip(line, lefts, strict=True):
            height = fixed_size(child, scene, area.width, area.height)[1]
            align = _alignment(child, node, height)
            if height is None:
                height = (
                    room
                    if align == "stretch"
                    else min(room, natural_height(child, scene, width, room) or room)
                )
            yield (
                child,
                Rect(area.x + left, area.y + top + (room - height) * _SHARE_BEFORE[align], width, height),
            )


Cells = list[list[tuple[Node, float, float]]]  # for each row: child, left, width


def _grid_cells(node: Node, children: list[Node], width: float, count: int = 2) -> Cells:
    gap = node.values.get("gap", _NO_GAP)[1]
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


def _grid_heights(
    node: Node, cells: Cells, scene: Scene, room: float | None, tight: bool = False
) -> list[float]:
    tracks = node.values.get("rows", ())
    tracks += (1.0,) * (len(cells) - len(tracks))
    if room is not None:
        return track_sizes(tracks, node.values.get("gap", _NO_GAP)[0], room)
    needs = [_tallest([(child, width) for child, _, width in row], scene, None, tight) for row in cells]
    return [track.mm if isinstance(track, Length) else max(needs, default=0.0) for track in tracks]


def _grid(node: Node, scene: Scene, area: Rect) -> Iterator[tuple[Node, Rect]]:
    gap, cells = node.values.get("gap", _NO_GAP)[0], _grid_cells(node, node.children, area.width)
    heights = _grid_heights(node, cells, scene, area.height)
    report_excess(node, scene, sum(heights) + gap * (len(heights) - 1) - area.height, "tall")
    for row, top, height in zip(cells, offsets(heights, gap, area.height), heights, strict=False):
        for child, left, width in row:
            cell = Rect(area.x + left, area.y + top, width, height)
            box = _in_box(child, scene, cell)
            if child.tag in _KEEP_ASPECT and not child.values.keys() & {
                "x",
                "y",
                "right",
                "bottom",
                "cx",
                "cy",
            }:
                box = box._replace(x=cell.center[0] - box.width / 2, y=cell.center[1] - box.height / 2)
            yield child, box


def _table_rows(
    node: Node, scene: Scene, width: float, room: float | None, tight: bool = False
) -> tuple[Cells, list[float]]:
    count = max(
        (sum(int(cell.values.get("span", 1)) for cell in row.children) for row in node.children), default=1
    )
    cells: Cells = []
    for row in node.children:
        first, *extra = _grid_cells(node, row.children, width, max(1, count)) or [[]]
        if extra:
            scene.report(
                error("overflow", "this <tr> has more cells than the table has columns", hint="add a column"),
                row,
            )
        cells.append(first)
    heights = [
        _given(row, "height", room) or _tallest([(cell, size) for cell, _, size in line], scene, None, tight)
        for row, line in zip(node.children, cells, strict=True)
    ]
    return cells, heights


def arrange_table(node: Node, scene: Scene, area: Rect) -> Iterator[tuple[Node, Rect, Placed]]:
    """Each row with its cells. A table with a height of its own stretches its rows to it."""
    cells, needs = _table_rows(node, scene, area.width, area.height)
    weights = [row.values.get("grow", 0.0) for row in node.children]
    if not any(weights) and (isinstance(node.values.get("height"), Length) or node.values.get("grow")):
        weights = [float("height" not in row.values) for row in node.children]
    if sum(needs) <= area.height:
        heights = grown(needs, weights, area.height)
    else:
        heights = squeezed(needs, _table_rows(node, scene, area.width, area.height, True)[1], area.height)
        _charge_excess(node, scene, heights, area.height)
    for row, line, top, height in zip(node.children, cells, offsets(heights, 0, 0), heights, strict=True):
        placed = [(cell, Rect(area.x + left, area.y + top, width, height)) for cell, left, width in line]
        yield row, Rect(area.x, area.y + top, area.width, height), placed
