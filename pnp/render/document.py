"""A PDF document, built page by page from drawing operations."""

import io
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pnp.art.copies import PRINT_DPI, Copy, copy_for
from pnp.core.face import Group, ImageFile, Op
from pnp.core.geometry import Matrix, Rect
from pnp.core.sheet import Flip
from pnp.core.units import INCH, POINT
from pnp.render.bookmarks import add_bookmarks
from pnp.render.content import Content
from pnp.render.images import ImageData
from pnp.render.objects import Objects, Write
from pnp.render.resources import Shared
from pnp.render.syntax import rectangle, string

_DUPLEX = {"long": "/Duplex/DuplexFlipLongEdge", "short": "/Duplex/DuplexFlipShortEdge", None: ""}


class OutputIntent(NamedTuple):
    """The press that a PDF/X file's inks are meant for. `profile` is a CMYK ICC profile."""

    identifier: str
    description: str
    profile: bytes
    registry: str = ""


class Use(NamedTuple):
    """A picture as a file needs it, and the resolution that it then has where it is largest."""

    copy: Copy
    dpi: float


class Document:
    """Lengths are millimetres from a page's top left."""

    def __init__(self, version: tuple[int, int] = (1, 7), compressed: bool = True) -> None:
        self._version = version
        self._objects = Objects(version, compressed)
        self._shared = Shared(self._objects)
        self._tree = self._objects.reserve()
        self._pages: list[int] = []
        self._bookmarks: list[tuple[int, str, int]] = []
        self._image_scales: dict[str, tuple[float, ImageFile]] = {}

    def add_page(
        self,
        width: float,
        height: float,
        ops: Iterable[Op],
        *,
        boxes: Mapping[str, Rect] | None = None,
        bookmarks: Iterable[tuple[int, str]] = (),
    ) -> None:
        """`boxes` may give the page a TrimBox and a BleedBox."""
        content = Content(self._shared)
        content.draw([Group(tuple(ops), Matrix(1 / POINT, 0.0, 0.0, -1 / POINT, 0.0, height / POINT))])
        entries = f"/Resources {content.resources()} 0 R"
        entries += f"/Contents {self._objects.add_stream('', content.data())} 0 R"
        for name, box in {"MediaBox": Rect(0, 0, width, height), **(boxes or {})}.items():
            upright = (box.x, height - box.bottom, box.width, box.height)
            entries += f"/{name}{rectangle(Rect(*(length / POINT for length in upright)))}"
        if content.is_transparent:  # or Acrobat blends in CMYK, and such pages come out duller than the rest
            entries += "/Group<</S/Transparency/CS/DeviceRGB>>"
        page = self._objects.add(f"<</Type/Page/Parent {self._tree} 0 R{entries}>>")
        self._pages.append(page)
        self._bookmarks += [(level, title, page) for level, title in bookmarks]
        for image, scale in content.image_scales.items():
            if scale >= self._image_scales.get(image.key, (0.0,))[0]:
                self._image_scales[image.key] = scale, image

    def pictures(self, dpi: float = PRINT_DPI, exact: bool = False) -> list[Use]:
        """Those on the pages, reduced where they are finer than `dpi`: to just that, or else to about it."""
        uses = []
        for key in sorted(self._image_scales, key=self._shared.images.__getitem__):
            scale, image = self._image_scales[key]
            inches = scale * POINT / INCH  # to a pixel
            copy = copy_for(image, inches * dpi, self._shared.own_scales[key], exact)
            uses.append(Use(copy, copy.size[0] / image.width / (inches or 1)))
        return uses

    def finish(self, images: Iterable[ImageData] = (), info: Mapping[str, str] | None = None) -> bytes:
        file = io.BytesIO()
        self.write(file.write, images, info)
        return file.getvalue()

    def write(
        self,
        write: Write,
        images: Iterable[ImageData],
        info: Mapping[str, str] | None = None,
        *,
        flip: Flip | None = None,
        intent: OutputIntent | None = None,
    ) -> None:
        """`images` has the data for each of `pictures`, and is read as the file is written.

        `info` is all of the file's Info dictionary, such as Title and CreationDate.
        """
        for font in self._shared.fonts.values():
            font.write()
        coming = iter(images)
        for key in self._image_scales:
            self._objects.add_later(lambda: self._image(next(coming)), self._shared.images[key])
        kids = " ".join(f"{page} 0 R" for page in self._pages)
        self._objects.add(f"<</Type/Pages/Count {len(self._pages)}/Kids[{kids}]>>", self._tree)
        catalog = f"/Type/Catalog/Pages {self._tree} 0 R"
        if self._version >= (1, 7):
            catalog += f"/ViewerPreferences<</PrintScaling/None{_DUPLEX[flip]}>>"
        if self._bookmarks:
            catalog += f"/Outlines {add_bookmarks(self._objects, self._bookmarks)} 0 R"
        if intent:
            catalog += f"/OutputIntents[{self._add_intent(intent)} 0 R]"
        facts = "".join(
            f"/{key}/{value}" if key == "Trapped" else f"/{key} {string(value)}"
            for key, value in (info or {}).items()
            if value
        )
        self._objects.finish(f"<<{catalog}>>", f"<<{facts} >>", write)
        next(coming, None)  # lets a generator end

    def _image(self, image: ImageData) -> tuple[str, bytes]:
        mask = image.alpha and self._objects.add_encoded(image.alpha.entries, image.alpha.data)
        return image.entries + (f"/SMask {mask} 0 R" if mask else ""), image.data

    def _add_intent(self, intent: OutputIntent) -> int:
        profile = self._objects.add_stream("/N 4", intent.profile)
        registry = f"/RegistryName {string(intent.registry)}" if intent.registry else ""
        return self._objects.add(
            f"<</Type/OutputIntent/S/GTS_PDFX/OutputConditionIdentifier {string(intent.identifier)}{registry}"
            f"/OutputCondition {string(intent.description)}/Info {string(intent.description)}"
            f"/DestOutputProfile {profile} 0 R>>"
        )
