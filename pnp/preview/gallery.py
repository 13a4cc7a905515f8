"""Draws faces and sheets as the page asks for them, by their digests."""

import threading
from collections import ChainMap, OrderedDict, deque
from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from PIL import Image

from pnp.art.files import png_of
from pnp.core.face import Face
from pnp.core.sheet import Sheet
from pnp.core.units import INCH
from pnp.preview.paper import sheet_digest
from pnp.preview.snapshot import BLEED
from pnp.render.png import face_image, sheet_image
from pnp.render.vision import simulate
from pnp.text import FontBook

LONGEST_SIDE = 3200  # pixels
MOST_BYTES = 100_000_000
SAVES_KEPT = 3  # a page goes on asking for the pictures of one save until it hears of the next
CHOICES_KEPT = 32  # more than the papers and layouts that the page offers
_Sheets = dict[str, tuple[Sheet, FontBook]]


class View(NamedTuple):
    digest: str
    width: int  # in pixels
    bleed: bool = False
    vision: str = ""


class Gallery:
    def __init__(self) -> None:
        self._faces: deque[dict[str, Face]] = deque(maxlen=SAVES_KEPT)
        self._sheets: OrderedDict[Hashable, deque[_Sheets]] = OrderedDict()
        self._drawn: OrderedDict[View, bytes] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def show(self, faces: Mapping[str, Face]) -> None:
        with self._lock:
            self._faces.appendleft(dict(faces))

    def show_sheets(
        self, choice: Hashable, files: Iterable[Iterable[Sheet]], fonts: FontBook
    ) -> list[list[dict[str, str | float]]]:
        """Lists the pages of each file. They replace only earlier pages of the same `choice` of options."""
        listed = [[(sheet_digest(sheet), sheet) for sheet in sheets] for sheets in files]
        with self._lock:
            saves = self._sheets.pop(choice, deque[_Sheets](maxlen=SAVES_KEPT))
            saves.appendleft({digest: (sheet, fonts) for pages in listed for digest, sheet in pages})
            self._sheets[choice] = saves
            if len(self._sheets) > CHOICES_KEPT:
                self._sheets.popitem(last=False)
        return [
            [{"digest": digest, "width": sheet.width, "height": sheet.height} for digest, sheet in pages]
            for pages in listed
        ]

    def png(self, view: View) -> bytes:
        """Raises KeyError for a digest that is not on show."""
        with self._lock:
            if view in self._drawn:
                self._drawn.move_to_end(view)
                return self._drawn[view]
        image = self._draw(view)
        data = png_of(simulate(image, view.vision) if view.vision else image, 1)
        with self._lock:
            self._bytes += len(data) - len(self._drawn.get(view, b""))
            self._drawn[view] = data
            while self._bytes > MOST_BYTES:
                self._bytes -= len(self._drawn.popitem(last=False)[1])
        return data

    def _draw(self, view: View) -> Image.Image:
        with self._lock:
            faces = ChainMap(*self._faces)
            sheets = ChainMap(*(each for saves in reversed(self._sheets.values()) for each in saves))
        if face := faces.get(view.digest):
            bleed = BLEED if view.bleed else 0.0
            box = face.outline.box(bleed)
            return face_image(face, dpi=_dpi(view, box.width, box.height), bleed=bleed, transparent=True)
        sheet, fonts = sheets[view.digest]
        return sheet_image(sheet, fonts, _dpi(view, sheet.width, sheet.height))


def _dpi(view: View, width: float, height: float) -> float:
    return INCH * min(max(view.width, 16) / width, LONGEST_SIDE / max(width, height))
