"""Turns pages into ones that hold only opaque CMYK colours and images."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pnp.art.copies import Copy, copy_for, pixels_of
from pnp.core.cache import read_cached, trim, write_cached
from pnp.core.color import Color
from pnp.core.face import Face, GlyphRun, ImageFile, Op, Picture, Symbol, digest_of
from pnp.core.progress import Progress
from pnp.core.spool import Spool, Spooled, checksum
from pnp.core.units import INCH, pixels_for
from pnp.core.version import __version__
from pnp.core.workers import spool_all
from pnp.exporters.pdfx.flatten import BACKDROP_DPI, Flattened, Plate, flatten, to_rasterize
from pnp.exporters.pdfx.inks import SMALL_TEXT, Inks, Press, separator
from pnp.exporters.pdfx.primitives import Primitive, primitives_of, rebuilt, recolored, unseen_text

MAX_PICTURE_DPI = 450
MAX_CACHED_BYTES = 300_000_000
_CACHE = "plates"
_EFFORT = 3  # separating a pixel takes about this many times as long as drawing one


class Separated(NamedTuple):
    pages: dict[str, Face]  # by the digest of the page that was given
    plates: dict[str, Plate]  # by the key of the ImageFile that stands for each
    pictured_text: set[str]  # the pages whose text could not all stay text


class _PictureJob(NamedTuple):
    copy: Copy
    press: Press

    @property
    def pixels(self) -> tuple[int, int]:
        return self.copy.size

    @property
    def key(self) -> str:
        return digest_of((__version__, self.copy, self.press.key, self.press.max_ink))

    def make(self) -> bytes:
        """Nothing, for a picture that is partly transparent."""
        image = pixels_of(self.copy, keep=False)
        if image.mode == "RGBA":
            return b""
        return _packed(
            Flattened(Plate.of(separator(self.press).separate(image.convert("RGB"))), [], [], False)
        )


class _PageJob(NamedTuple):
    page: Face
    rasterize: set[int]
    press: Press

    @property
    def key(self) -> str:
        return digest_of((__version__, self.page.digest, self.press.key, self.press.max_ink))

    @property
    def pixels(self) -> tuple[int, int]:
        return pixels_for(self.page.outline.width, self.page.outline.height, BACKDROP_DPI)

    def make(self) -> bytes:
        return _packed(flatten(*self))


def separate(pages: Sequence[Face], press: Press, progress: Progress) -> Separated:
    distinct = {page.digest: page for page in pages}
    primitives = {digest: list(primitives_of(page.ops)) for digest, page in distinct.items()}
    pictures = _run(_picture_jobs(primitives, press), "Converting pictures", progress)
    jobs = {
        digest: _PageJob(page, rasterize, press)
        for digest, page in distinct.items()
        if (rasterize := to_rasterize(primitives[digest], pictures))
    }
    flattened = _run(jobs, "Flattening", progress)
    inker = _Inker(press, {key: made.backdrop for key, made in pictures.items()})
    inked = {digest: inker.page(page, flattened.get(digest)) for digest, page in distinct.items()}
    return Separated(
        inked, inker.plates, {digest for digest, made in flattened.items() if made.pictured_text}
    )


def _picture_jobs(primitives: Mapping[str, list[Primitive]], press: Press) -> dict[str, _PictureJob]:
    """Each picture once, as sharp as its largest use needs."""
    jobs: dict[str, _PictureJob] = {}
    for op, _, scale in (primitive for page in primitives.values() for primitive in page):
        if isinstance(op, Picture):
            image = op.image
            own = max(op.box.width / image.width, op.box.height / image.height)
            copy = copy_for(image, own * scale * MAX_PICTURE_DPI / INCH, own, exact=True)
            if image.key not in jobs or copy.size > jobs[image.key].pixels:
                jobs[image.key] = _PictureJob(copy, press)
    return jobs


def _run(jobs: Mapping[str, _PictureJob | _PageJob], label: str, progress: Progress) -> dict[str, Flattened]:
    spool, found = Spool(), ((name, read_cached(_CACHE, job.key)) for name, job in jobs.items())
    stored = {name: spool.add(data) for name, data in found if data is not None}
    todo = {name: job for name, job in jobs.items() if name not in stored}
    pixels = sum(job.pixels[0] * job.pixels[1] for job in todo.values()) * _EFFORT
    stored.update(zip(todo, spool_all(_make, list(todo.values()), pixels, label, progress), strict=True))
    trim(_CACHE, MAX_CACHED_BYTES)
    return {name: _unpacked(data) for name, data in stored.items() if data}


def _make(job: _PictureJob | _PageJob) -> bytes:
    data = job.make()
    write_cached(_CACHE, job.key, data, MAX_CACHED_BYTES)
    return data


def _packed(made: Flattened) -> bytes:
    return json.dumps([*made.backdrop[:2], *made[1:]]).encode() + b"\n" + bytes(made.backdrop.data)


def _unpacked(data: Spooled) -> Flattened:
    header = bytes(data).partition(b"\n")[0]
    image = data.after(len(header) + 1)
    width, height, rasterize, blended, pictured_text = json.loads(header)
    return Flattened(Plate(width, height, image), rasterize, blended, pictured_text)


class _Inker:
    """Gives every colour that stays a vector its inks, and collects the plates that pages show."""

    def __init__(self, press: Press, pictures: dict[str, Plate]) -> None:
        self.plates = pictures
        self._inks = separator(press)
        self._symbols: dict[str, Op] = {}

    def page(self, page: Face, made: Flattened | None) -> Face:
        if made is None:
            return Face(page.outline, rebuilt(page.ops, lambda _, op: self._primitive(op)))
        rasterize = set(made.rasterize)
        blended = {number: Color(red, green, blue) for number, red, green, blue in made.blended}

        def replace(number: int, op: Op) -> Op | None:
            if number in blended and isinstance(op, GlyphRun):
                op = op._replace(fill=blended[number])
            shown = unseen_text(op) if number in rasterize else op
            return shown and self._primitive(shown)

        key = checksum(made.backdrop.data)[:24]
        self.plates[key] = made.backdrop
        backdrop = Picture(ImageFile(key, "", "backdrop", *made.backdrop[:2]), page.outline.box())
        return Face(page.outline, (backdrop, *rebuilt(page.ops, replace)))

    def _primitive(self, op: Op) -> Op:
        if isinstance(op, GlyphRun) and op.size <= SMALL_TEXT:
            return recolored(op, lambda color, _: _inked(color, self._inks.small_text_inks(color)), "inked")
        if not isinstance(op, Symbol):
            return recolored(op, self._color, "inked")
        if op.key not in self._symbols:
            self._symbols[op.key] = recolored(op, self._color, "inked")
        return self._symbols[op.key]

    def _color(self, color: Color, fine: bool) -> Color:
        return _inked(color, self._inks.text_inks(color) if fine else self._inks.inks(color))


def _inked(color: Color, inks: Inks) -> Color:
    cyan, magenta, yellow, black = (ink / 255 for ink in inks)
    return color._replace(cmyk=(cyan, magenta, yellow, black))
