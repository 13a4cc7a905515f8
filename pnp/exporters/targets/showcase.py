"""Pictures for a shop page, and a sell sheet for a publisher."""

from typing import NamedTuple

from pnp.core.diagnostics import note, placed_at
from pnp.core.face import Face, digest_of
from pnp.core.geometry import IDENTITY
from pnp.core.sheet import Placement, Sheet
from pnp.core.sizes import paper_size
from pnp.core.units import pixels_for
from pnp.core.version import __version__
from pnp.exporters.checklist import table
from pnp.exporters.drawing import encode_png
from pnp.exporters.model import Bundle, Request
from pnp.exporters.showcase.layouts import Layouts
from pnp.render.pdf import write_pdf
from pnp.render.png import cut_out_image

# Each template's face, in millimetres.
SIZES = {"fan": (200.0, 150.0), "box": (170.0, 170.0), "spread": (254.0, 160.0), "banner": (254.0, 254 / 3)}
_SHOWS = {
    "fan": "A fan of pieces, on a transparent ground",
    "box": "The box, on a transparent ground",
    "spread": "Some of every component, on a transparent ground",
    "banner": "A banner for the top of a page",
}


class CutOut(NamedTuple):
    """A picture that is transparent wherever `face` draws nothing."""

    face: Face
    dpi: float

    @property
    def pixels(self) -> tuple[int, int]:
        return pixels_for(self.face.outline.width, self.face.outline.height, self.dpi)

    @property
    def key(self) -> str:
        return digest_of((__version__, "cut out", self.face.digest, self.dpi))

    def make(self) -> bytes:
        return encode_png(cut_out_image(self.face.ops, self.face.outline.box(), self.pixels), self.dpi)


def export(request: Request) -> Bundle:
    bundle, game = Bundle(), request.game
    if not request.components:
        return bundle
    layouts, listing = Layouts(request), []
    for name, size in SIZES.items():
        if name == "box" and not layouts.box:
            hint = 'add a component with kind = "box" or kind = "tuckbox"'
            request.report.add(note("not-made", "box.png is left out: this game has no box", hint=hint))
            bundle.left_out.append("box.png: this game has no box")
            continue
        face = layouts.page(name, size) if name == "banner" else layouts.cut_out(name, size)
        bundle.files[f"{name}.png"] = picture = CutOut(face, request.options.dpi)
        listing.append((f"`{name}.png`", _SHOWS[name], " x ".join(map(str, picture.pixels))))
    with placed_at(game.settings.place("print")):
        paper = paper_size(game.settings["print"].get("paper", "letter"))
    page = layouts.page("sell-sheet", (min(paper), max(paper)))
    sheet = Sheet(*page.outline[:2], (Placement(page, IDENTITY, page.outline.path()),))
    bundle.files["sell-sheet.pdf"] = write_pdf(
        [sheet], request.engine.fonts, title=game.title, credit=" ".join(request.credits())
    )
    listing.append(("`sell-sheet.pdf`", "One page about the game, for a publisher or a shop", ""))
    bundle.checklist.append(table(("File", "Shows", "Pixels"), listing))
    if not game.settings["showcase"].get("contact"):
        bundle.checklist.append(
            "The sell sheet does not yet say how to reach you. Add a contact to the game's Showcase settings."
        )
    return bundle
