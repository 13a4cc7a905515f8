"""PlayingCards.io: one .pcio file, which is a zip of the room's widgets and their images."""

import hashlib
import json
import uuid
from collections.abc import Mapping
from typing import Any

from pnp.components.model import Component
from pnp.core.diagnostics import note, warning
from pnp.core.file_names import FileNames
from pnp.core.folders import load_spec
from pnp.core.geometry import Rect
from pnp.core.stamps import content_key
from pnp.exporters.checklist import section
from pnp.exporters.model import Archive, Bundle, Request
from pnp.exporters.sprites import booklet_pdf, table_pieces
from pnp.exporters.tabletop.images import images_of
from pnp.exporters.tabletop.layout import RIM, Layout, Row, Spot
from pnp.exporters.tabletop.table import contents, not_included, set_table

Json = dict[str, Any]
_ROLLING = "is a pile of its six faces: shuffle it to roll"


def export(request: Request) -> Bundle:
    bundle, figures, names = Bundle(), load_spec("vendors/playingcards-io"), FileNames()
    everything = table_pieces(request, bundle)
    components = [each for each in everything if each.traits.tabletop != "book"]
    if not components:
        return bundle
    layout = set_table(components, request, figures)
    _report_limits(components, layout, request, figures)

    def members(images: Mapping[str, bytes]) -> dict[str, bytes]:
        paths = {digest: _asset_path(image) for digest, image in images.items()}
        addresses = {digest: f"package://{path}" for digest, path in paths.items()}
        widgets = json.dumps(_Widgets(figures, addresses).of(layout), ensure_ascii=False).encode()
        return {
            "widgets.json": widgets,
            "schemaVersion": str(figures["version"]).encode(),
            "variantId": content_key(widgets).encode(),
            "variantDate": str(figures["date"]).encode(),
            **{paths[digest]: image for digest, image in images.items()},
        }

    name = f"{names.stem(request.game.title)}.pcio"
    bundle.archives[name] = Archive(images_of((spot.stack for spot in layout.spots), figures), members)
    books = {
        f"{names.stem(each.name)}.pdf": booklet_pdf(each, request)
        for each in everything
        if each.traits.tabletop == "book"
    }
    bundle.files.update(books)
    bundle.checklist += [
        section(
            "Play it",
            f"Go to playingcards.io/import and choose `{name}`. Send the players the room's address.",
            "Press the button under each pile before you play, or every game starts in the same order.",
            f"Each die {_ROLLING}." if any(spot.stack.role == "die" for spot in layout.spots) else "",
            *(f"Send the players `{book}`, which is not in the room." for book in books),
            not_included(request),
        ),
        contents(components, layout),
    ]
    return bundle


def _report_limits(components: list[Component], layout: Layout, request: Request, figures: Json) -> None:
    for die in (each for each in components if each.traits.tabletop == "die"):
        request.report.add(note("die-as-pile", f"{die.name} {_ROLLING}", die.spec.settings.place()))
    if (count := sum(len(spot.stack.pieces) for spot in layout.spots)) > figures["max_widgets"]:
        message = f"the game has {count} pieces, and a room is said to take about {figures['max_widgets']}"
        hint = "if it does not open, export a variant with fewer pieces, or use --to virtualtabletop"
        request.report.add(warning("table-full", message, request.game.settings.place(), hint))


def _asset_path(image: bytes) -> str:
    name = uuid.UUID(bytes=hashlib.sha256(image).digest()[:16], version=4)
    return f"userassets/{name}.{'png' if image[1:4] == b'PNG' else 'jpg'}"


class _Widgets:
    """A widget that lies in another still has its place on the table, not in its parent."""

    def __init__(self, figures: Json, addresses: Mapping[str, str]) -> None:
        self._figures, self._addresses = figures, addresses
        self._made: list[Json] = []

    def of(self, layout: Layout) -> list[Json]:
        for spot in layout.mats:
            self._pieces(spot, None)
        self._add("hand", layout.hand, id="hand", width=layout.hand.width, height=layout.hand.height)
        for row in layout.rows:
            if all(spot.stack.is_small and spot.stack.role == "supply" for spot in row.spots):
                self._tray(row)
                continue
            for spot in row.spots:
                label = ": ".join(filter(None, [row.title if spot is row.spots[0] else "", spot.stack.name]))
                shuffles = spot.stack.role in self._figures["table"]["buttons_under"]
                self._pieces(spot, self._holder(spot.box.grown(RIM), label, hasShuffleButton=shuffles))
                if spot.discard:
                    self._holder(spot.discard.grown(RIM), self._figures["words"]["discard"])
        return self._made

    def _add(self, kind: str, box: Rect, **properties: Any) -> str:
        number = len(self._made) + 1
        made = {"id": f"{kind}{number}", "type": kind, "x": box.x, "y": box.y, "z": number, **properties}
        self._made.append(made)
        return str(made["id"])

    def _holder(self, box: Rect, label: str, **properties: Any) -> str:
        usual = {"width": box.width, "height": box.height, "allowedDecks": None, "hasShuffleButton": False}
        return self._add("holder", box, label=label, **usual | properties)

    def _tray(self, row: Row) -> None:
        first = row.spots[0].box.grown(RIM)
        box = Rect(row.box.x, first.y, row.box.width, first.height)
        tray = self._holder(box, row.title, layoutType="freeform", hideStackTab=True)
        for spot in row.spots:
            self._pieces(spot, tray)

    def _pieces(self, spot: Spot, holder: str | None) -> None:
        stack, box = spot.stack, spot.box
        # Only a collection of pieces has no white ground behind its images.
        is_card = not stack.is_small and stack.role != "mat" and stack.component.outline.form == "rect"

        def template(field: str) -> Json:
            image = {"type": "image", "x": 0, "y": 0, "w": box.width, "h": box.height, "color": "transparent"}
            return {
                "includeBorder": False,
                "includeRadius": bool(stack.component.outline.radius),
                "objects": [image | {"valueType": "dynamic", "value": field}],
            }

        types = {
            f"type-{design.key}": {
                "label": design.name,
                "image": self._addresses[design.front.digest],
                "back": self._addresses[stack.underside(design).digest],
            }
            for design in stack.pieces
        }
        deck = self._add(
            "cardDeck",
            box,
            parent=holder,
            collectionName=stack.component.spec.title,
            **({} if is_card else {"collectionType": "pieces"}),
            cardWidth=box.width,
            cardHeight=box.height,
            enlarge=stack.role != "mat",
            faceTemplate=template("image"),
            backTemplate=template("back"),
            cardTypes=types,
        )
        for design in reversed(stack.pieces):
            piece = {"deck": deck, "cardType": f"type-{design.key}", "parent": holder, "owner": None}
            self._add("card" if is_card else "piece", box, **piece, faceup=stack.role != "draw")
