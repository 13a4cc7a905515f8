"""Faces and sheets as pixels. They go through the PDF writer, so they show just what would be printed."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

import pypdfium2 as pdfium
from PIL import Image

from pnp.core.color import WHITE
from pnp.core.diagnostics import PnpError, error
from pnp.core.face import Face, Group, Op, Shape
from pnp.core.geometry import Matrix, Rect, scaling, translation
from pnp.core.pdf_pages import PDFIUM
from pnp.core.sheet import Sheet
from pnp.core.units import INCH, POINT, pixels_for
from pnp.render.document import Document
from pnp.render.images import for_drawing
from pnp.render.pdf import sheet_ops

if TYPE_CHECKING:
    from pnp.text import FontBook

MAX_PIXELS = 150_000_000
_ALMOST = 1 - 5e-5
_OVERSAMPLING = 1.5  # a picture's pixels to one of the image, each way


def face_image(
    face: Face,
    *,
    dpi: float | None = None,
    pixels: tuple[int, int] | None = None,
    bleed: float = 0.0,
    transparent: bool = False,
) -> Image.Image:
    """The face with its trim centred, in RGB.

    `dpi` alone (300 if nothing is given) gives the trim and `bleed` at that resolution. `pixels` alone gives
    exactly that size, with the trim and `bleed` as large as fit. Both together give exactly that size at that
    resolution. Bleed fills whatever is left; nothing is stretched. With `transparent` the image is RGBA, and
    clear outside the outline (with its rounded corners) grown by `bleed`.
    """
    outline = face.outline
    box = outline.box(bleed)
    if pixels is None:
        pixels = pixels_for(box.width, box.height, dpi or 300)
        scale = max(pixels[0] / box.width, pixels[1] / box.height)  # rounding must not leave an empty edge
    else:
        scale = dpi / INCH if dpi else min(pixels[0] / box.width, pixels[1] / box.height)
    left, top = (pixels[0] - outline.width * scale) / 2, (pixels[1] - outline.height * scale) / 2
    matrix = Matrix(scale, 0.0, 0.0, scale, left, top)
    image = _paint(face.ops, matrix, pixels)
    if transparent:
        cut = Shape(outline.path(bleed, rounded=True), WHITE)
        image.putalpha(_paint([cut], matrix, pixels, background=0).getchannel(0))
    return image


def cut_out_image(ops: Iterable[Op], box: Rect, pixels: tuple[int, int]) -> Image.Image:
    """What `ops` draw inside `box`, in RGBA, and clear where they draw nothing."""
    matrix = translation(-box.x, -box.y).then(scaling(pixels[0] / box.width, pixels[1] / box.height))
    return _paint(ops, matrix, pixels, background=None)


def sheet_image(sheet: Sheet, fonts: "FontBook", dpi: float = 150) -> Image.Image:
    pixels = pixels_for(sheet.width, sheet.height, dpi)
    return _paint(sheet_ops(sheet, fonts), scaling(pixels[0] / sheet.width, pixels[1] / sheet.height), pixels)


def alpha_image(ops: Iterable[Op], area: Rect, scale: float) -> Image.Image:
    """How opaque `ops` are at each point of `area`, with `scale` pixels to a millimetre."""
    pixels = math.ceil(area.width * scale), math.ceil(area.height * scale)
    matrix = Matrix(scale, 0.0, 0.0, scale, -area.x * scale, -area.y * scale)
    return _paint(ops, matrix, pixels, None).getchannel("A")


def _paint(
    ops: Iterable[Op],
    matrix: Matrix,
    pixels: tuple[int, int],
    background: int | None = 255,
) -> Image.Image:
    """`matrix` maps millimetres to pixels. With no `background` the image is RGBA."""
    width, height = pixels
    if min(pixels) < 1 or width * height > MAX_PIXELS:
        message = f"a picture of {width:,} x {height:,} pixels cannot be made"
        hint = f"choose a resolution that gives at most {MAX_PIXELS // 1_000_000} million pixels"
        raise PnpError(error("limit", message, hint=hint))
    # On this page a point is a pixel, so no rounding can add a row.
    document = Document(compressed=False)
    # PDFium rounds pictures and rectangles outwards; a hair less keeps 200.0001 pixels from becoming 201.
    hair = scaling(_ALMOST, _ALMOST, (width / 2, height / 2))
    page = Group(tuple(ops), matrix.then(hair).then(scaling(POINT, POINT)))
    document.add_page(width * POINT, height * POINT, [page])
    data = document.finish(for_drawing(use.copy) for use in document.pictures(72 * _OVERSAMPLING))
    with PDFIUM:
        pdf = pdfium.PdfDocument(data)
        try:
            fill = (0, 0, 0, 0) if background is None else (background, background, background, 255)
            # In reversed byte order, PDFium does not add up the alpha of rectangles.
            bitmap = pdf[0].render(fill_color=fill, rev_byteorder=background is not None)
            image: Image.Image = bitmap.to_pil()  # in RGB this is a copy already
            image = image if image.mode == "RGB" else image.convert("RGBA" if background is None else "RGB")
            bitmap.close()
        finally:
            pdf.close()
    return image
