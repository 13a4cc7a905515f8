"""A tuckbox, drawn again to fit one of The Game Crafter's dies."""

import math
from dataclasses import replace
from typing import Any

from pnp.components.model import Component, Design
from pnp.components.tuckbox import draw_panels
from pnp.components.tuckbox_size import held_specs
from pnp.core.color import parse_color
from pnp.core.diagnostics import note, plural, warning
from pnp.core.face import Face, Op, Shape
from pnp.core.geometry import Outline, rect_path
from pnp.core.units import INCH
from pnp.exporters.checklist import section
from pnp.exporters.drawing import Drawing, compose, frame, placed
from pnp.exporters.model import Bundle, Request
from pnp.exporters.products import TOLERANCE, Printer, describe, leave_out
from pnp.exporters.vendor_preflight import check_components
from pnp.game.model import ComponentSpec, Settings
from pnp.impose.backdrop import backdrop

Die = dict[str, Any]
_LOOSE = 4.0  # how far, in millimetres, the largest thing in a box may be from the die's own size


def add_tuckbox(box: Component, stem: str, printer: Printer, request: Request, bundle: Bundle) -> None:
    held = [
        request.components[s.name] for s in held_specs(box.spec, request.game) if s.name in request.components
    ]
    die = _choose_die(box, held, printer, request, bundle)
    if die is None:
        return
    width, height, depth = (_mm(n, printer) for n in (*printer.figures["tuckbox"]["panel"], die["depth"]))
    spec = _with_safe_zone(box.spec, printer.safe)
    panels = draw_panels(spec, request.studio, width, height, depth)
    designs = tuple(Design(name, name, 1, face) for name, face in panels.items())
    check_components([Component(spec, Outline(width, height), designs, printer.safe)], printer, request)
    bundle.files[f"{stem}.png"] = _draw_die(panels, die, spec, printer)
    place = box.spec.settings.place
    request.report.add(note("near-size", f"{box.name} is laid out again to fit the {_title(die)}", place()))
    if box.spec.settings.get("sleeved") or "sleeve_size" in box.spec.settings:
        message = f"{box.name} is meant for sleeved cards, which will not fit the {_title(die)}"
        request.report.add(warning("box-too-small", message, place("sleeved"), "it holds them unsleeved"))
    bundle.checklist.append(
        section(
            box.spec.title,
            f"Add the product {_title(die)}, quantity {box.spec.copies}, and upload `{stem}.png`.",
            "Check in their preview that the lids are the right way up. Sleeved cards will not fit.",
        )
    )


def _title(die: Die) -> str:
    return f"Poker Tuck Box ({die['cards']} cards)"


def _mm(pixels: float, printer: Printer) -> float:
    return pixels * INCH / printer.dpi


def _choose_die(
    box: Component, held: list[Component], printer: Printer, request: Request, bundle: Bundle
) -> Die | None:
    figures = printer.figures["tuckbox"]
    room = Outline(_mm(figures["panel"][0], printer), _mm(figures["panel"][1], printer))
    sides = [sorted(item.outline[:2]) for item in held] or [sorted(box.outline[:2])]
    needed = Outline(max(short for short, _ in sides), max(long for _, long in sides))
    cards = sum(item.copies for item in held if item.kind == "card")
    extra = sum(_thickness(item, room, figures["thickness"]) for item in held if item.kind != "card")
    if not held and box.inside:
        extra = box.inside[2] * box.boxes / max(1, box.spec.copies)
    dies: list[Die] = figures["dies"]
    roomy = [die for die in dies if cards / die["cards"] + extra / _mm(die["depth"], printer) <= 1 + 1e-9]
    spare = room.width - needed.width, room.height - needed.height
    if min(spare) < (0 if held else -_LOOSE) or max(spare) > _LOOSE + TOLERANCE:
        what, hint = f"tuckbox for pieces of {describe(needed)}", "print it at home with pnp build"
    elif not roomy:
        contents = [plural(cards, "card")] * bool(cards) + [f"{extra:.0f} mm of other things"] * bool(extra)
        what = f"tuckbox that holds {' and '.join(contents)}"
        hint = "share what it holds among several tuckboxes, or print it at home with pnp build"
    else:
        return roomy[0]
    nearest = _title(roomy[0] if roomy else dies[-1])
    leave_out(
        box,
        f"pnp knows no {what} from {printer.title}; the nearest product is {nearest}",
        hint,
        request,
        bundle,
    )
    return None


def _thickness(item: Component, room: Outline, estimates: dict[str, float]) -> float:
    if item.kind == "booklet":
        return estimates["fold"] + estimates["page"] * len(item.designs)
    short, long = sorted(item.outline[:2])
    abreast = max(1, int(room.width // short) * int(room.height // long))
    return estimates["piece"] * math.ceil(item.copies / abreast)


def _with_safe_zone(spec: ComponentSpec, safe: float) -> ComponentSpec:
    """Box templates keep their text inside `safe`, so they make room for the printer's."""
    old = spec.settings
    safe = max(safe, old.length("safe")) if "safe" in old else safe
    return replace(
        spec, settings=Settings({**old, "safe": safe}, {key: old.place(key) for key in old}, old.place())
    )


def _draw_die(panels: dict[str, Face], die: Die, spec: ComponentSpec, printer: Printer) -> Drawing:
    width, height = panels["front"].outline[:2]
    depth = panels["left"].outline.width
    x, y = _mm(die["panel_at"][0], printer) + width / 2, _mm(die["panel_at"][1], printer) + height / 2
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
    flaps = (
        parse_color(spec.settings["flap_color"]) if "flap_color" in spec.settings else backdrop(panels["top"])
    )
    ops: list[Op] = [Shape(rect_path(frame(pixels, printer.dpi).grown(1)), flaps)]
    # All the bleed goes down first, so that none of it covers a neighbouring panel.
    for bleed in (printer.bleed, 0):
        ops += [
            placed(panels[name], at, clip=panels[name].outline.path(bleed)) for name, at in centers.items()
        ]
    return compose(ops, pixels, printer.dpi)
