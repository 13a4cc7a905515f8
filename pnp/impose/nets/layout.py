"""Where the parts of nets go on sheets. One that is too big is split into sections, never scaled."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from pnp.components.net import Part, Region
from pnp.core.diagnostics import PnpError, error
from pnp.core.face import Face
from pnp.core.geometry import Matrix, Rect, bounds, enclosing, rotation, translation
from pnp.core.rectangles import LIES, pack_rectangles
from pnp.impose.boards import OVERLAP, within
from pnp.impose.boards import Part as Cell
from pnp.impose.frames import Frame, frames
from pnp.impose.model import PrintOptions

_GAP = 1.0  # between the bleeds of two parts
CAPTION = 3.5  # room above a part, for its name


class Cutout(NamedTuple):
    """One piece of card, and what is printed on it."""

    part: Part
    faces: Mapping[str, tuple[Face, Matrix]]  # by region, each with its map into the net
    caption: str = ""
    words: Mapping[str, str] = {}  # for each flap that is glued, by region
    whole: Part | None = None  # what it is a section of
    overlaps: tuple[tuple[Rect, str], ...] = ()  # strips that other sections cover, with their names


class Laid(NamedTuple):
    """`matrix` maps the net to the sheet."""

    cutout: Cutout
    matrix: Matrix


def room_for(cutout: Cutout, bleed: float) -> Rect:
    x, y, width, height = cutout.part.box.grown(bleed)
    above = CAPTION * bool(cutout.caption)
    return Rect(x, y - above, width, height + above)


def fits(cutout: Cutout, options: PrintOptions) -> bool:
    return any(frame.holds(*room_for(cutout, options.bleed)[2:]) for frame in frames(options))


def lay_out(cutouts: Sequence[Cutout], options: PrintOptions) -> list[list[Laid]]:
    """The parts on each sheet."""
    cutouts = [section for each in cutouts for section in sections(each, options)]
    rooms = [room_for(each, options.bleed) for each in cutouts]
    waiting = {index: (room.width + _GAP, room.height + _GAP) for index, room in enumerate(rooms)}
    sheets = []
    while waiting:
        ways = (
            (frame, pack_rectangles(waiting, frame.width + _GAP, frame.height + _GAP, lie))
            for frame in frames(options)
            for lie in LIES
        )
        frame, cells = max(ways, key=lambda way: round(sum(c.width * c.height for c in way[1].values())))
        block = frame.centred(*enclosing(cells.values())[2:])
        laid = []
        for index, cell in sorted(cells.items()):
            x, y = rooms[index].center
            turn = rotation(0 if abs(cell.width - waiting.pop(index)[0]) < 1e-6 else -90)
            matrix = translation(-x, -y).then(turn).then(translation(*cell.center)).then(block)
            laid.append(Laid(cutouts[index], matrix))
        sheets.append((min(cells), laid))
    return [laid for _, laid in sorted(sheets, key=lambda sheet: sheet[0])]


def sections(cutout: Cutout, options: PrintOptions) -> Iterator[Cutout]:
    """Each runs on under the sections to its right and below, as a board's parts do."""
    if fits(cutout, options):
        yield cutout
        return
    box = cutout.part.box
    columns, rows = min((_counts(box, frame, options.bleed) for frame in frames(options)), key=math.prod)
    width, height = ((side - OVERLAP) / count for side, count in ((box.width, columns), (box.height, rows)))
    for row in range(rows):
        for column in range(columns):
            window = Rect(box.x + column * width, box.y + row * height, width + OVERLAP, height + OVERLAP)
            right = Rect(window.right - OVERLAP, window.y, OVERLAP, window.height), Cell(column + 1, row)
            below = Rect(window.x, window.bottom - OVERLAP, window.width, OVERLAP), Cell(column, row + 1)
            if not (part := _clipped(cutout.part, window)).regions:
                continue
            yield cutout._replace(
                part=part,
                caption=f"{cutout.caption}, section {Cell(column, row).name}",
                whole=cutout.part,
                overlaps=tuple(
                    (strip, cell.name)
                    for strip, cell in (right, below)
                    if cell.column < columns and cell.row < rows
                ),
            )


def _counts(box: Rect, frame: Frame, bleed: float) -> tuple[int, int]:
    across, down = frame.width - 2 * bleed - OVERLAP, frame.height - 2 * bleed - CAPTION - OVERLAP
    if min(across, down) < 3 * OVERLAP:
        hint = "choose a larger --paper"
        raise PnpError(error("too-big", "the paper is too small to split a box across", hint=hint))
    return max(1, math.ceil((box.width - OVERLAP) / across)), max(1, math.ceil((box.height - OVERLAP) / down))


def _clipped(part: Part, window: Rect) -> Part:
    regions: dict[str, Region] = {}
    for region in part.regions:
        inside = within(list(region.points), window)
        points = tuple(a for a, b in pairwise((*inside, *inside[:1])) if math.dist(a, b) > 1e-6)
        if len(points) < 3 or min(bounds(points)[2:]) < 1e-6:
            continue
        kept = Region(region.name, region.kind, points)
        if region.hinge and region.parent in regions and (ends := within(list(region.hinge), window)):
            kept = kept._replace(parent=region.parent, hinge=(min(ends), max(ends)))
        regions[region.name] = kept
    return Part(tuple(regions.values()))
