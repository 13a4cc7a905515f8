"""Prints laid-out parts: their panels, the colour of their flaps, and where to cut, fold and glue."""

from collections.abc import Iterator, Mapping, Sequence

from pnp.components.net import Part, Region
from pnp.core.color import WHITE, Color
from pnp.core.face import Face, Group, Op, Shape, Stroke
from pnp.core.geometry import (
    Matrix,
    Point,
    Rect,
    bounds,
    inverse,
    polygon_path,
    rect_path,
    rotation,
    translation,
)
from pnp.core.sheet import Label, Placement, Sheet
from pnp.impose.backdrop import backdrop, cut_stroke, fold_stroke
from pnp.impose.boards import within
from pnp.impose.cutter.machines import cutter_of
from pnp.impose.cutter.nets import with_nets
from pnp.impose.frames import label
from pnp.impose.model import PrintOptions
from pnp.impose.nets.layout import CAPTION, Cutout, Laid
from pnp.impose.sides import SheetPair

_GLUE = Color(0.95, 0.95, 0.95)
_OVER_RIM = 4.0  # how far a picture runs on to the inner wall


def net_pair(
    laid: Sequence[Laid],
    title: str,
    options: PrintOptions,
    flap_color: Color | None = None,
    fold_lines: bool = True,
) -> SheetPair:
    under: list[Op] = []
    marks: list[Op] = []
    placements: list[Placement] = []
    labels: list[Label] = []
    for cutout, matrix in laid:
        part, faces = cutout.part, {name: face for name, (face, _) in cutout.faces.items()}
        colors = region_colors(cutout.whole or part, faces, flap_color)
        under.append(Group(tuple(background(part, colors, options.bleed)), matrix))
        for region in part.regions:
            if region.name in cutout.faces:
                face, into_net = cutout.faces[region.name]
                clip = _bled(face, into_net, cutout, options.bleed)
                placements.append(Placement(face, into_net.then(matrix), rect_path(clip)))
        patches = list(_glue_patches(cutout))
        bare = (Shape(polygon_path(points), _GLUE) for points, _ in patches)
        marks.append(Group((*bare, *_lines(part, colors, fold_lines, not cutter_of(options))), matrix))
        labels += (each for points, words in patches for each in _words(bounds(points), words, matrix))
        if cutout.caption:
            above = translation(part.box.center[0], part.box.y - options.bleed - CAPTION / 2)
            labels.append(label(cutout.caption, above.then(matrix), 7))
    sheet = Sheet(*options.paper, tuple(placements), tuple(marks), tuple(labels), tuple(under))
    return with_nets(SheetPair(sheet, caption=title), [(each.part, matrix) for each, matrix in laid], options)


def region_colors(part: Part, faces: Mapping[str, Face], flap_color: Color | None) -> dict[str, Color]:
    """A panel with no face, such as a tray's floor, is left bare."""
    colors: dict[str, Color] = {}
    for region in part.regions:
        if region.kind == "panel":
            colors[region.name] = backdrop(faces[region.name]) if region.name in faces else WHITE
        else:
            colors[region.name] = flap_color or colors[region.parent or ""]
    return colors


def background(part: Part, colors: Mapping[str, Color], bleed: float) -> Iterator[Shape]:
    """The flaps' colour with its bleed. Under the panels it only closes the hairlines where two meet."""
    for region in part.regions if bleed else ():
        if region.kind != "panel":
            yield Shape(
                polygon_path(region.points), stroke=Stroke(colors[region.name], 2 * bleed, join="round")
            )
    for region in part.regions:
        yield Shape(polygon_path(region.points), colors[region.name])


def _bled(face: Face, into_net: Matrix, cutout: Cutout, bleed: float) -> Rect:
    """A panel's clip: it bleeds over cuts and on to flaps, but never on to another panel."""
    regions = (cutout.whole or cutout.part).regions

    def reach(x: float, y: float) -> float:
        spot = Rect(*into_net.apply(x, y), 0.0, 0.0)
        kinds = {other.kind for other in regions if other.box.contains(spot)}
        return 0.0 if "panel" in kinds else max(bleed, _OVER_RIM) if "inner" in kinds else bleed

    width, height = face.outline[:2]
    left, right = reach(-0.1, height / 2), reach(width + 0.1, height / 2)
    top, bottom = reach(width / 2, -0.1), reach(width / 2, height + 0.1)
    room = cutout.part.box.grown(bleed).mapped(inverse(into_net))
    return bounds(within(list(bounds([(-left, -top), (width + right, height + bottom)]).corners), room))


def _glue_patches(cutout: Cutout) -> Iterator[tuple[list[Point], str]]:
    """Glue holds better on bare card. A strip of colour stays by the join, where the seam may gape."""
    for region in cutout.part.regions:
        if region.kind == "glue" and region.hinge:
            yield _shrunk(region), cutout.words.get(region.name, "GLUE")
    for strip, name in cutout.overlaps:
        if points := within(list(cutout.part.box.grown(-2.0).corners), strip.grown(-2.0)):
            yield points, f"GLUE section {name} on top, so that the pictures meet"


def _shrunk(flap: Region) -> list[Point]:
    box = flap.box
    edge, (x, y) = min(2.0, min(box[2:]) / 4), box.center
    across, down = 1 - 2 * edge / box.width, 1 - 2 * edge / box.height
    return [(x + (px - x) * across, y + (py - y) * down) for px, py in flap.points]


def _words(patch: Rect, words: str, matrix: Matrix) -> Iterator[Label]:
    short, long = sorted(patch[2:])
    if short > 2.5 and long > 9:
        along = rotation(-90 if patch.height > patch.width else 0).then(translation(*patch.center))
        yield label(
            words if long > len(words) * 1.2 + 12 else "GLUE", along.then(matrix), min(7.0, short * 1.5)
        )


def _lines(part: Part, colors: Mapping[str, Color], fold_lines: bool, cut_lines: bool) -> Iterator[Shape]:
    for region in part.regions:
        color, shows = colors[region.name], region.kind != "glue"
        cuts = tuple(segment for run in part.cuts(region) for segment in polygon_path(run, closed=False))
        if cuts and cut_lines:
            yield Shape(cuts, stroke=cut_stroke(color))
        if region.hinge and (fold_lines or not shows):
            yield Shape(polygon_path(region.hinge, closed=False), stroke=fold_stroke(color, shows))
