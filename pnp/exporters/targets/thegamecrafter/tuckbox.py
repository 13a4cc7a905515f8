"""A tuckbox, drawn again to fit one of The Game Crafter's dies."""

import math
from dataclasses import replace
from typing import Any

from pnp.components.box.contents import Item as Content
from pnp.components.model import Box, Component, Design
from pnp.components.net import flap_color_of
from pnp.components.tuckbox.contents import SMALL_PIECE, held_specs
from pnp.components.tuckbox.panels import draw_panels
from pnp.components.tuckbox.size import MAX_BOXES
from pnp.core.diagnostics import Place, Report, note, warning
from pnp.core.face import Face, Group, Op, Shape
from pnp.core.file_names import FileNames
from pnp.core.geometry import Matrix, Outline, Rect, rect_path, translation
from pnp.core.sizes import piece_size
from pnp.exporters.checklist import section
from pnp.exporters.drawing import Drawing, compose, frame, placed
from pnp.exporters.matching import AT_HOME, leave_out
from pnp.exporters.model import Bundle, Item, Request
from pnp.exporters.products import TOLERANCE, Vendor, describe
from pnp.exporters.targets.thegamecrafter.creases import on_creases, with_findings
from pnp.exporters.targets.thegamecrafter.quantities import quantities
from pnp.exporters.targets.thegamecrafter.room import thickness
from pnp.exporters.vendor_preflight import check_components, with_safe_zone
from pnp.game.model import ComponentSpec
from pnp.impose.backdrop import backdrop
from pnp.preflight import preflight

Die = dict[str, Any]
_LOOSE = 4.0  # how far, in millimetres, the largest thing in a box may be from the die's own size
_SHRINKS = (2.0, 4.0, 6.0, 8.0)
_DROP = 10.0  # all the bleed that a face has, which then fills the strip above the crease
_WALLS = 1.5  # what a full box measures beyond its folds


def add_tuckbox(
    box: Box, names: FileNames, vendor: Vendor, request: Request, bundle: Bundle
) -> Content | None:
    """Returns what it adds to a two-piece box."""
    chosen = _choose_die(box, vendor, request, bundle)
    if chosen is None:
        return None
    die, count = chosen
    width, height, depth = map(vendor.mm, (*die["panel"], die["depth"]))
    spec = with_safe_zone(box.spec, vendor.safe)
    designs, steps = [], []
    for number in range(1, count + 1):
        panels = draw_panels(spec, request.engine, width, height, depth, number, count)
        panels["front"] = _clear_of_crease(panels["front"], spec, depth, number, count, vendor, request)
        designs += [Design(f"{name}-{number}", name, 1, face) for name, face in panels.items()]
        path = names.stem(f"{box.name}-{number}" if count > 1 else box.name) + ".png"
        bundle.files[path] = _draw_die(panels, die, spec, vendor)
        for part, copies in enumerate(quantities(spec.copies, vendor), 1):
            steps.append(f"Add the product {_title(die)}, quantity {copies}, and upload `{path}`.")
            key = f"{box.name}#{number}#{part}"
            bundle.order.append(Item(key, spec.title, {"outside": path}, copies, _title(die)))
    check_components([Component(spec, Outline(width, height), tuple(designs), vendor.safe)], vendor, request)
    _report_changes(box, die, count, request)
    bundle.checklist.append(
        section(
            box.spec.title,
            *steps,
            f"No one box is deep enough, so share the contents evenly among {count}." if count > 1 else "",
            "Check in their preview that the lids are the right way up. Sleeved cards will not fit.",
        )
    )
    return Content(
        box.name, spec.title, width + _WALLS, height + _WALLS, depth + _WALLS, count * spec.copies, "boxed"
    )


def _report_changes(box: Box, die: Die, count: int, request: Request) -> None:
    settings = box.spec.settings
    if count > 1:
        message = f"{box.name} holds too much for one box, so it becomes {count} of the {_title(die)}"
        request.report.add(note("several-boxes", message, settings.place()))
    else:
        message = f"{box.name} is laid out again to fit the {_title(die)}"
        request.report.add(note("near-size", message, settings.place()))
    if settings.get("sleeved") or "sleeve_size" in settings:
        message = f"{box.name} is meant for sleeved cards, which will not fit the {_title(die)}"
        request.report.add(
            warning("box-too-small", message, settings.place("sleeved"), "it holds them unsleeved")
        )


def _title(die: Die) -> str:
    return f"{die['shape']} Tuck Box ({die['cards']} cards)"


def _panel(shape: Die, vendor: Vendor) -> Outline:
    return Outline(vendor.mm(shape["panel"][0]), vendor.mm(shape["panel"][1]))


def _choose_die(box: Box, vendor: Vendor, request: Request, bundle: Bundle) -> tuple[Die, int] | None:
    """The fewest boxes that hold the contents, and the smallest die for that many."""
    held = [
        request.components[s.name] for s in held_specs(box.spec, request.game) if s.name in request.components
    ]
    sides = [sorted(item.outline[:2]) for item in held] or [sorted(box.outline[:2])]
    needed = Outline(max(short for short, _ in sides), max(long for _, long in sides))
    cards = sum(item.copies for item in held if item.traits.deck)
    loose = bool(held) and not cards and needed.height < SMALL_PIECE
    name, shape, suits = _choose_shape(needed, loose, 0 if held else _LOOSE, vendor)
    room = _panel(shape, vendor)
    dies = [{**die, "shape": name, "panel": shape["panel"]} for die in shape["dies"]]
    extra = sum(_depth(item, room, vendor) for item in held if not item.traits.deck)
    if not held:
        extra = box.inside[2] * box.boxes / max(1, box.spec.copies)
    choices = (
        (die, count)
        for count in range(1, MAX_BOXES + 1)
        for die in dies
        if math.ceil(cards / count) / die["cards"] + extra / count / vendor.mm(die["depth"]) <= 1 + 1e-9
    )
    chosen = next(choices, None)
    if not suits:
        what = f"tuckbox for pieces of {describe(needed)}"
    elif chosen is None:
        what = "tuckbox that holds so much"
    else:
        return chosen
    nearest = _title(chosen[0] if chosen and chosen[1] == 1 else dies[-1])
    reason = f"pnp knows no {what} from {vendor.title}; the nearest product is {nearest}, {describe(room)}"
    leave_out(box, reason, AT_HOME, request, bundle)
    return None


def _choose_shape(needed: Outline, loose: bool, squeeze: float, vendor: Vendor) -> tuple[str, Die, bool]:
    """The shape of box that suits things of this size and True, or else the nearest and False."""
    found = []
    for name, shape in vendor.figures["tuckbox"]["shape"].items():
        if loose:
            return name, shape, True
        room, card = _panel(shape, vendor), piece_size(shape["card"])
        goes_in = min(room.width - needed.width, room.height - needed.height) >= -squeeze
        snug = max(card[0] - needed.width, card[1] - needed.height) <= _LOOSE + TOLERANCE
        found.append((not (goes_in and snug), math.dist(card, needed[:2]), name))
    unsuited, _, name = min(found)
    return name, vendor.figures["tuckbox"]["shape"][name], not unsuited


def _depth(item: Component, room: Outline, vendor: Vendor) -> float:
    short, long = sorted(item.outline[:2])
    abreast: float = max(1, int(room.width // short) * int(room.height // long))
    if long < SMALL_PIECE:
        fill = vendor.figures["tuckbox"]["loose_fill"]
        abreast = min(abreast, fill * room.width * room.height / (short * long))
    return thickness(item, vendor) * math.ceil(item.copies / abreast)


def _clear_of_crease(
    front: Face, spec: ComponentSpec, depth: float, number: int, count: int, vendor: Vendor, request: Request
) -> Face:
    """A front with text on the crease is laid out again below it, unless that would spoil it."""
    (width, height), crease = front.outline[:2], vendor.mm(vendor.figures["tuckbox"]["crease"])
    line, where = [Rect(0, crease, width, 0)], f"the crease {crease:.0f} mm below the top of the box's front"
    if "crease" in spec.settings["allow"] or not (findings := on_creases(front, line, where)):
        return front
    lower = draw_panels(spec, request.engine, width, height - _DROP, depth, number, count)["front"]
    moved = replace(lower, outline=front.outline, ops=(Group(lower.ops, translation(0, _DROP)),))
    # A design with fixed places may not fit less height, but can be shrunk whole. Its bleed fills the gap.
    tries = [(lower, moved, _DROP), *((it := _shrunk(front, drop), it, drop) for drop in _SHRINKS)]
    known = _faults(front, spec, vendor, request)
    clear = (each for each in tries if not on_creases(each[1], line, where))
    if not (best := next((it for it in clear if _faults(it[0], spec, vendor, request) <= known), None)):
        return with_findings(front, findings)
    _, moved, drop = best
    message = f"the front of {spec.name} starts {drop:g} mm lower, to keep its text off a crease in the box"
    hint = 'to keep the design as it is, add allow = ["crease"]'
    request.report.add(note("crease", message, spec.settings.place(), hint))
    return moved


def _shrunk(face: Face, drop: float) -> Face:
    """Toward the middle of its foot, until its top is `drop` lower."""
    width, height = face.outline[:2]
    scale = 1 - drop / height
    return replace(face, ops=(Group(face.ops, Matrix(scale, 0, 0, scale, width * (1 - scale) / 2, drop)),))


def _faults(
    face: Face, spec: ComponentSpec, vendor: Vendor, request: Request
) -> set[tuple[str, Place | None]]:
    report, panel = Report(), Component(spec, face.outline, (Design("front", "front", 1, face),), vendor.safe)
    preflight({spec.name: panel}, replace(request.game, checks=()), report, min_dpi=vendor.dpi)
    return {(found.code, found.place) for found in report if found.severity != "note"}


def _draw_die(panels: dict[str, Face], die: Die, spec: ComponentSpec, vendor: Vendor) -> Drawing:
    width, height = panels["front"].outline[:2]
    depth = panels["left"].outline.width
    x, y = vendor.mm(die["panel_at"][0]) + width / 2, vendor.mm(die["panel_at"][1]) + height / 2
    across, down = (width + depth) / 2, (height + depth) / 2
    centers = {
        "left": (x - across, y),
        "right": (x + across, y),
        "back": (x + 2 * across, y),
        "top": (x, y - down),
        "bottom": (x, y + down),
        "front": (x, y),
    }
    pixels = die["pixels"][0], die["pixels"][1]
    flaps = flap_color_of(spec) or backdrop(panels["top"])
    ops: list[Op] = [Shape(rect_path(frame(pixels, vendor.dpi).grown(1)), flaps)]
    # All the bleed goes down first, so that none of it covers a neighbouring panel.
    for bleed in (vendor.bleed, 0):
        ops += [
            placed(panels[name], at, clip=panels[name].outline.path(bleed)) for name, at in centers.items()
        ]
    return compose(ops, pixels, vendor.dpi)
