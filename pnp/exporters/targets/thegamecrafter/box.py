"""A two-piece box, drawn again to fit the smallest of The Game Crafter's that holds the game."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pnp.components.box.contents import Item as Content
from pnp.components.box.contents import items_of
from pnp.components.box.net import WALLS, Tray, wall_matrix
from pnp.components.box.packing import packing_within
from pnp.components.box.panels import TwoPieceBox, draw_outside
from pnp.components.model import Component
from pnp.components.net import Size, flap_color_of
from pnp.components.tuckbox.contents import length_of
from pnp.core.diagnostics import note, warning
from pnp.core.face import Face, Group, Op, Shape
from pnp.core.file_names import FileNames
from pnp.core.geometry import IDENTITY, Outline, Rect, rect_path, rotation, translation
from pnp.core.sizes import piece_size
from pnp.core.units import parse_length
from pnp.exporters.checklist import section
from pnp.exporters.drawing import Drawing, compose, frame
from pnp.exporters.matching import AT_HOME, leave_out
from pnp.exporters.model import Bundle, Item, Request
from pnp.exporters.products import Vendor
from pnp.exporters.vendor_preflight import check_components, with_safe_zone
from pnp.impose.backdrop import backdrop

Die = dict[str, Any]
_TURN_IN = 10.0  # of a wall's design, in millimetres: all the bleed that a face has


def add_box(
    box: TwoPieceBox,
    made: Mapping[str, Content],
    names: FileNames,
    vendor: Vendor,
    request: Request,
    bundle: Bundle,
) -> None:
    """`made` is the rest of the order, by component."""
    dies = sorted(vendor.figures["box"], key=lambda die: math.prod(_room(die, vendor)))
    contents = _contents(box, made, request)
    die = next((each for each in dies if _holds(box, contents, _room(each, vendor))), None)
    if die is None:
        reason = f"pnp knows no two-piece box that holds so much from {vendor.title}; the largest is"
        reason += f" the {dies[-1]['title']}, with {_words(_room(dies[-1], vendor))} inside"
        hint = (
            f"use one of their folding boards, or share the pieces between two boxes with holds, or {AT_HOME}"
        )
        leave_out(box, reason, hint, request, bundle)
        return
    spec, title, stem = with_safe_zone(box.spec, vendor.safe), die["title"], names.stem(box.name)
    floor = _floor(die["top"], vendor)
    turned = abs(floor.width - floor.height) > 1 and (floor.width > floor.height) != (
        box.inside[0] > box.inside[1]
    )
    halves = {
        "top": _resized(box.lid, die["top"], turned, vendor),
        "bottom": _resized(box.base, die["bottom"], turned, vendor),
    }
    designs = draw_outside(spec, request.engine, *halves.values())
    check_components(
        [Component(spec, Outline(*halves["top"].size[:2]), designs, vendor.safe)], vendor, request
    )
    panels, images = {design.key: design.front for design in designs}, {}
    for side, tray in halves.items():
        path = images[side] = f"{stem}/{side}.png"
        bundle.files[path] = _draw_half(box, tray, panels, die, side, turned, vendor)
    bundle.order.append(Item(box.name, spec.title, images, product=title))
    room = _words(_room(die, vendor))
    message = f"{box.name} is laid out again to fit the {title}, with about {room} inside"
    request.report.add(note("near-size", message, spec.settings.place()))
    if box.trays or box.dividers:
        reason = f"pnp knows no trays or dividers from {vendor.title}"
        message = f"the inserts of {box.name} are left out: {reason}"
        request.report.add(
            warning("not-made", message, spec.settings.place(), "print them at home with pnp build")
        )
    bundle.checklist.append(
        section(
            spec.title,
            f"Add the product {title}, and upload `{images['top']}` and `{images['bottom']}`.",
            f"pnp estimates {room} inside. Check that the site agrees that the game fits.",
            "Check in their preview that the walls are the right way up.",
        )
    )


def _contents(box: TwoPieceBox, made: Mapping[str, Content], request: Request) -> list[Content]:
    """What the vendor does not make is still given room, as it is made at home."""
    plain = replace(box.spec, settings=box.spec.settings.with_values(trays=False, dividers=False))
    at_home = items_of(plain, request.game, request.components)
    sleeved = box.spec.settings["sleeved"] or "sleeve_size" in box.spec.settings
    kept = {name for name, each in request.components.items() if sleeved and each.traits.deck}
    return [each if each.name in kept else made.get(each.name, each) for each in at_home]


def _holds(box: TwoPieceBox, contents: list[Content], room: Size) -> bool:
    settings, (short, long, depth) = box.spec.settings, room
    if "inside" in settings or "min_size" in settings:
        least = (
            (*sorted(box.inside[:2]), box.inside[2])
            if "inside" in settings
            else sorted(piece_size(settings["min_size"]))
        )
        if any(wanted > round(side) for wanted, side in zip(least, room, strict=False)):
            return False
    spare = length_of(settings, "clearance")
    free = short - spare, long - spare, depth - spare - length_of(settings, "extra_depth")
    return packing_within(contents, free) is not None


def _floor(half: Die, vendor: Vendor) -> Rect:
    left, top, right, bottom = map(vendor.mm, half["floor"])
    return Rect(left, top, right - left, bottom - top)


def _room(die: Die, vendor: Vendor) -> Size:
    board = parse_length(die["board"])
    short, long = sorted(_floor(die["bottom"], vendor)[2:])
    return short - 2 * board, long - 2 * board, vendor.mm(die["bottom"]["wall"]) - board


def _words(size: Size) -> str:
    return " x ".join(f"{side:.0f}" for side in size) + " mm"


def _resized(tray: Tray, half: Die, turned: bool, vendor: Vendor) -> Tray:
    width, height = _floor(half, vendor)[2:]
    if turned:
        width, height = height, width
    return tray._replace(size=(width, height, vendor.mm(half["wall"])))


def _draw_half(
    box: TwoPieceBox,
    tray: Tray,
    panels: Mapping[str, Face],
    die: Die,
    side: str,
    turned: bool,
    vendor: Vendor,
) -> Drawing:
    faces = [(panels[f"{tray.name}-{wall}"], wall_matrix(tray, wall)) for wall in WALLS]
    faces.append((panels[tray.floor], IDENTITY))
    middle = translation(-tray.size[0] / 2, -tray.size[1] / 2)
    onto = middle.then(rotation(90 * turned)).then(translation(*_floor(die[side], vendor).center))
    flaps, pixels = flap_color_of(box.spec) or backdrop(faces[0][0]), tuple(die["pixels"])
    ops: list[Op] = [Shape(rect_path(frame(pixels, vendor.dpi).grown(1)), flaps)]
    # The wider bleed goes down first, so that none of it covers a neighbouring panel.
    for bleed, layer in ((_TURN_IN, faces[:-1]), (vendor.bleed, faces[:-1]), (0, faces)):
        ops += [Group((face.as_symbol(),), at.then(onto), face.outline.path(bleed)) for face, at in layer]
    return compose(ops, pixels, vendor.dpi)
