"""Every target. To add one, write a module with `export(request) -> Bundle` and list it here."""

from importlib import import_module
from typing import NamedTuple

from pnp.exporters.model import Bundle, Request

_PROOF = (
    "No real upload has confirmed these files. Compare the sizes with the vendor's current templates, look "
    "at every piece in their preview, and order one copy before you order many."
)
_UNTRIED = "No real upload has confirmed these files, so look at every piece once it is on the table."


class Target(NamedTuple):
    title: str
    module: str  # imported only when it is used
    caution: str = ""
    options: tuple[str, ...] = ()  # the fields of Options that it takes

    def export(self, request: Request) -> Bundle:
        bundle: Bundle = import_module(self.module).export(request)
        return bundle


TARGETS = {
    "drivethrucards": Target("DriveThruCards", "pnp.exporters.drivethrucards", _PROOF, ("icc",)),
    "thegamecrafter": Target("The Game Crafter", "pnp.exporters.thegamecrafter", _PROOF),
    "makeplayingcards": Target("MakePlayingCards", "pnp.exporters.makeplayingcards", _PROOF),
    "tts": Target("Tabletop Simulator", "pnp.exporters.tts", _UNTRIED, ("base_url",)),
    "screentop": Target("Screentop.gg", "pnp.exporters.screentop", _UNTRIED),
    "png": Target("images", "pnp.exporters.png", options=("dpi", "bleed", "transparent", "jpeg")),
}
