"""Faces arranged on an image of an exact size, and that image as a file."""

import io
import struct
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageChops

from pnp.core.color import BLACK
from pnp.core.face import Face, Group, Op, Shape, digest_of
from pnp.core.geometry import Outline, Path, Point, Rect, rotation, scaling, translation
from pnp.core.units import INCH
from pnp.core.version import __version__

JPEG_QUALITY = 92
_STRIP = 24_000  # pixels; copies of a whole image would each need fresh memory, which is slow to get


def turn_of(turned: bool, back: bool = False) -> float:
    """Backs turn the other way, so that both sides of a piece have their top at the same edge."""
    return (-90 if back else 90) if turned else 0


def placed(face: Face, center: Point, turn: float = 0, clip: Path | None = None) -> Op:
    """`face` at its true size with its middle on `center`. Unclipped, it brings all of its bleed."""
    middle = translation(-face.outline.width / 2, -face.outline.height / 2)
    return Group((face.as_symbol(),), middle.then(rotation(turn)).then(translation(*center)), clip)


def stencil(outline: Outline, dpi: float, bleed: float = 0) -> Face:
    """The shape of a finished piece, in black. It is half a pixel large, so that straight edges are solid."""
    return Face(outline, (Shape(outline.path(bleed + INCH / dpi / 2, rounded=True), BLACK),))


def blank(outline: Outline) -> Face:
    return Face(outline, ())


class Drawing(NamedTuple):
    """`canvas` fills the image exactly. With a `mask`, the image is opaque only where that is black."""

    canvas: Face
    pixels: tuple[int, int]
    dpi: float
    mask: Face | None = None
    jpeg: bool = False
    rows: tuple[int, int] = (1, 0)  # of a sprite sheet: how many, and the operations in each

    @property
    def key(self) -> str:
        mask = self.mask and self.mask.digest
        return digest_of((__version__, self.canvas.digest, self.pixels, self.dpi, mask, self.jpeg))

    def make(self) -> bytes:
        image = self._by_rows() if self.rows[0] > 1 else rasterized(self.canvas, self.pixels)
        if self.mask:
            image.putalpha(ImageChops.invert(rasterized(self.mask, self.pixels).getchannel(0)))
        if not self.jpeg:
            return encode_png(image, self.dpi)
        file = io.BytesIO()
        image.save(file, "JPEG", quality=JPEG_QUALITY, subsampling=0, dpi=(self.dpi, self.dpi))
        return file.getvalue()

    def _by_rows(self) -> Image.Image:
        """So that memory holds only one row's pictures."""
        (rows, each), (width, height), image = (
            self.rows,
            self.canvas.outline[:2],
            Image.new("RGB", self.pixels),
        )
        pixels = self.pixels[0], self.pixels[1] // rows
        for row in range(rows):
            ops = Group(self.canvas.ops[row * each : (row + 1) * each], translation(0, -row * height / rows))
            image.paste(rasterized(Face(Outline(width, height / rows), (ops,)), pixels), (0, row * pixels[1]))
        return image


def frame(pixels: tuple[int, int], dpi: float) -> Rect:
    """What an image covers, in millimetres."""
    return Rect(0, 0, pixels[0] * INCH / dpi, pixels[1] * INCH / dpi)


def compose(ops: Iterable[Op], pixels: tuple[int, int], dpi: float, mask: Sequence[Op] = ()) -> Drawing:
    whole = Outline(*frame(pixels, dpi)[2:])
    return Drawing(Face(whole, tuple(ops)), pixels, dpi, Face(whole, tuple(mask)) if mask else None)


def centered(face: Face, pixels: tuple[int, int], dpi: float, turn: float = 0) -> Drawing:
    """The trim in the middle of the image, and bleed in all the rest."""
    return compose([placed(face, frame(pixels, dpi).center, turn)], pixels, dpi)


def rasterized(canvas: Face, pixels: tuple[int, int]) -> Image.Image:
    """In RGB, with the corners of `canvas` on the corners of the image."""
    from pnp.render.png import face_image

    fit = scaling(pixels[0] / canvas.outline.width, pixels[1] / canvas.outline.height)
    return face_image(Face(Outline(*pixels), (Group(canvas.ops, fit),)), pixels=pixels)


def _filtered(image: Image.Image) -> Iterator[bytes]:
    """PNG's rows, a strip at a time: each is a 2, and then its difference from the row above."""
    width, height = image.size
    row_size, step = width * len(image.mode), max(1, _STRIP // width)
    for top in range(0, height, step):
        bottom = min(top + step, height)
        strip, above = image.crop((0, top, width, bottom)), image.crop((0, top - 1, width, bottom - 1))
        rows = ImageChops.subtract_modulo(strip, above).tobytes()
        yield b"\2" + b"\2".join([rows[start : start + row_size] for start in range(0, len(rows), row_size)])


def encode_png(image: Image.Image, dpi: float) -> bytes:
    """Faster than Pillow's encoder, which tries five filters on every row. This always uses "up"."""
    width, height = image.size
    packer = zlib.compressobj(1)
    packed = b"".join(map(packer.compress, _filtered(image))) + packer.flush()
    per_metre = round(dpi * 1000 / INCH)
    chunks = [
        (b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6 if image.mode == "RGBA" else 2, 0, 0, 0)),
        (b"sRGB", b"\0"),
        (b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)),
        (b"IDAT", packed),
        (b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks
    )
