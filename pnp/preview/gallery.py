"""Draws faces and sheets as the page asks for them, by their digests."""

import threading
from collections import ChainMap, OrderedDict, deque
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from PIL import Image

from pnp.core.face import Face
from pnp.core.sheet import Sheet
from pnp.core.units import INCH
from pnp.preview.paper import sheet_digest
from pnp.preview.snapshot import BLEED
from pnp.render.png import face_image, png_bytes, sheet_image
from pnp.render.vision import simulate
from pnp.text import FontBook

LONGEST_SIDE = 3200  # pixels
MOST_BYTES = 100_000_000
SETS_KEPT = 4  # of sheets or charts


class View(NamedTuple):
    digest: str
    width: int  # in pixels
    bleed: bool = False
    vision: str = ""


class Gallery:
    def __init__(self) -> None:
        self._faces: Mapping[str, Face] = {}
        self._sheets: deque[dict[str, tuple[Sheet, FontBook]]] = deque(maxlen=SETS_KEPT)
        self._drawn: OrderedDict[View, bytes] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def show(self, faces: Mapping[str, Face]) -> None:
        self._faces = faces

    def add_sheets(self, sheets: Iterable[Sheet], fonts: FontBook) -> list[dict[str, str | float]]:
        listed = [(sheet_digest(sheet), sheet) for sheet in sheets]
        self._sheets.append({digest: (sheet, fonts) for digest, sheet in listed})
        return [{"digest": digest, "width": sheet.width, "height": sheet.height} for digest, sheet in listed]

    def png(self, view: View) -> bytes:
        """Raises KeyError for a digest that is not on show."""
        with self._lock:
            if view in self._drawn:
                self._drawn.move_to_end(view)
                return self._drawn[view]
        image = self._draw(view)
        data = png_bytes(simulate(image, view.vision) if view.vision else image)
        with self._lock:
            self._bytes += len(data) - len(self._drawn.get(view, b""))
            self._drawn[view] = data
            while self._bytes > MOST_BYTES:
                self._bytes -= len(self._drawn.popitem(last=False)[1])
        return data

    def _draw(self, view: View) -> Image.Image:
        if face := self._faces.get(view.digest):
            bleed = BLEED if view.bleed else 0.0
            box = face.outline.box(bleed)
            return face_image(face, dpi=_dpi(view, box.width, box.height), bleed=bleed, transparent=True)
        sheet, fonts = ChainMap(*self._sheets)[view.digest]
        return sheet_image(sheet, fonts, _dpi(view, sheet.width, sheet.height))


def _dpi(view: View, width: float, height: float) -> float:
    return INCH * min(max(view.width, 16) / width, LONGEST_SIDE / max(width, height))
