"""What content streams refer to: the fonts, forms and pictures that a file holds once."""

from functools import lru_cache
from typing import NamedTuple

from pnp.core.face import FontFile, ImageFile
from pnp.render.fonts import EmbeddedFont
from pnp.render.objects import Objects

# A resource's name is one of these letters and its object's number.
_RESOURCE_KINDS = {"F": "Font", "G": "ExtGState", "S": "Shading", "X": "XObject"}


class Form(NamedTuple):
    """A drawing that is in the file already."""

    number: int
    image_scales: dict[ImageFile, float]
    is_transparent: bool


class Shared:
    """What the pages of one file have in common."""

    def __init__(self, objects: Objects) -> None:
        self.objects = objects
        self.fonts: dict[FontFile, EmbeddedFont] = {}
        self.symbols: dict[str, Form] = {}
        self.images: dict[str, int] = {}
        self.own_scales: dict[str, float] = {}  # millimetres to a picture's pixel, in its largest box


@lru_cache(maxsize=256)
def resource_dictionary(names: frozenset[str]) -> str:
    text = ""
    for letter, kind in _RESOURCE_KINDS.items():
        if entries := "".join([f"/{name} {name[1:]} 0 R" for name in sorted(names) if name[0] == letter]):
            text += f"/{kind}<<{entries}>>"
    return f"<<{text}>>"
