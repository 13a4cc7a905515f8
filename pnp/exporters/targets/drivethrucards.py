"""DriveThruCards: one PDF/X-1a file for each card size, with the back and then the face of every copy."""

from collections.abc import Iterator
from typing import NamedTuple

from pnp.components.model import Design
from pnp.core.diagnostics import PnpError, error, note, plural
from pnp.core.face import Face
from pnp.core.folders import SPECS
from pnp.core.geometry import Outline
from pnp.core.spool import Spooled
from pnp.core.units import POINT
from pnp.exporters.backs import back_of, report_blank_backs
from pnp.exporters.checklist import plain, section, table
from pnp.exporters.drawing import placed, turn_of
from pnp.exporters.matching import match_products
from pnp.exporters.model import Bundle, Request
from pnp.exporters.pdfx.inks import Press, open_press
from pnp.exporters.pdfx.proof import proofs
from pnp.exporters.pdfx.separate import Separated, separate
from pnp.exporters.pdfx.verify import VERSION, Expected, verify
from pnp.exporters.pdfx.write import output_intent, write_pdfx
from pnp.exporters.products import Match, Product, Vendor, by_product, load_vendor
from pnp.exporters.vendor_preflight import check_matches


class Card(NamedTuple):
    match: Match
    design: Design
    back: Face  # whole pages, with their bleed
    front: Face


def export(request: Request) -> Bundle:
    vendor, bundle = load_vendor("drivethrucards"), Bundle()
    profile = request.options.icc or SPECS / "profiles" / vendor.figures["profile"]["file"]
    press = open_press(profile, vendor.figures["max_ink"])
    matches = match_products(list(request.components.values()), vendor, request, bundle)
    check_matches(matches, vendor, request)
    groups = by_product(matches)
    for product, group in groups.items():
        stem = "cards" if len(groups) == 1 else f"cards-{product.name}"
        _add_deck(stem, product, group, vendor, press, request, bundle)
    return bundle


def _add_deck(
    stem: str,
    product: Product,
    group: list[Match],
    vendor: Vendor,
    press: Press,
    request: Request,
    bundle: Bundle,
) -> None:
    cards = [card for match in group for card in _cards(match, vendor)]
    pages = [page for card in cards for page in (card.back, card.front) * card.design.copies]
    separated = separate(pages, press, request.progress)
    _report_pictured_text(cards, separated, request)
    registered = None if request.options.icc else vendor.figures["profile"]["condition"]
    info = {"Title": request.game.title or stem, "Subject": " ".join(request.credits())}
    inked = [separated.pages[page.digest] for page in pages]
    data = write_pdfx(
        inked, separated.plates, vendor.bleed, info, output_intent(press, registered), request.progress
    )
    request.progress("Checking the file", 0, 1)
    most_ink = _verified(data, f"{stem}.pdf", len(pages), product, vendor, press)
    request.progress("Checking the file", 1, 1)
    bundle.files[f"{stem}.pdf"] = data
    bundle.files |= {f"proof/{stem}-{n:02}.png": proof for n, proof in enumerate(proofs(pages, press), 1)}
    bundle.checklist += [
        section(
            f"{product}: {plural(len(pages) // 2, 'card')}",
            f"Look at `proof/{stem}-01.png` and any after it, to see how the colours will shift.",
            *(report_blank_backs(match.component, request) for match in group),
            f"Set up a title of this size on drivethrucards.com, and upload `{stem}.pdf` as its print file.",
        ),
        table(("Component", "Cards", "Pages"), _contents(group)),
        f"pnp read `{stem}.pdf` back and found: marked as {VERSION}, {len(pages)} pages of the right size, "
        f"CMYK only ({plain(press.description)}), at most {most_ink:.0f}% ink, no transparency, "
        "and all fonts embedded.",
    ]


def _cards(match: Match, vendor: Vendor) -> Iterator[Card]:
    page = Outline(*match.product.outline.box(vendor.bleed)[2:])
    for design in match.component.designs:
        back = placed(back_of(design), page.box().center, turn_of(match.turned, back=True))
        front = placed(design.front, page.box().center, turn_of(match.turned))
        yield Card(match, design, Face(page, (back,)), Face(page, (front,)))


def _verified(data: Spooled, name: str, pages: int, product: Product, vendor: Vendor, press: Press) -> float:
    """Returns the most ink anywhere in the file."""
    bleed, width, height = (length / POINT for length in (vendor.bleed, *product.outline[:2]))
    whole, trim = (0, 0, width + 2 * bleed, height + 2 * bleed), (bleed, bleed, width + bleed, height + bleed)
    verdict = verify(data.spool.file, Expected(pages, whole, trim, press))
    if verdict.faults:
        hint = "this is a fault in pnp, not in your game; please report it"
        raise PnpError(
            *(error("pdfx", f"{name} was not written: {fault}", hint=hint) for fault in verdict.faults)
        )
    return verdict.most_ink


def _report_pictured_text(cards: list[Card], separated: Separated, request: Request) -> None:
    affected: dict[str, list[Design]] = {}
    for card in cards:
        if {card.front.digest, card.back.digest} & separated.pictured_text:
            affected.setdefault(card.match.component.name, []).append(card.design)
    for name, designs in affected.items():
        where = f'{plural(len(designs), "design")}, such as "{designs[0].name}"'
        message = f"{name}: some text became pixels on {where}"
        hint = "it is see-through, or lies under something that is; opaque text on top stays sharper"
        request.report.add(
            note("flattened-text", message, request.components[name].spec.settings.place(), hint)
        )


def _contents(group: list[Match]) -> Iterator[tuple[str, int, str]]:
    first = 1
    for component, _, _ in group:
        yield plain(component.spec.title), component.copies, f"{first} to {first + 2 * component.copies - 1}"
        first += 2 * component.copies
