"""Sheets as a PDF to print."""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from pnp.core.face import Group, Op
from pnp.core.geometry import Rect
from pnp.core.progress import Progress, quiet, tracked
from pnp.core.sheet import Flip, Sheet
from pnp.core.spool import Spool, Spooled
from pnp.core.threads import in_threads
from pnp.core.version import __version__
from pnp.render.document import Document
from pnp.render.images import ImageData, for_keeping
from pnp.render.quality import USUAL, Quality

if TYPE_CHECKING:
    from pnp.text import FontBook


def sheet_ops(sheet: Sheet, fonts: "FontBook") -> list[Op]:
    """All that is on a sheet, in the order it is drawn."""
    faces = [Group((face.as_symbol(),), matrix, clip) for face, matrix, clip in sheet.placements]
    ops = [*sheet.under, *faces, *sheet.marks]
    if sheet.labels:
        from pnp.text import label_ops

        ops += [label_ops(label, fonts) for label in sheet.labels]
    return ops


def write_pdf(
    sheets: Sequence[Sheet], fonts: "FontBook", *, title: str, flip: Flip | None = None, credit: str = ""
) -> bytes:
    return bytes(spool_pdf(sheets, fonts, title=title, flip=flip, credit=credit))


def spool_pdf(
    sheets: Sequence[Sheet],
    fonts: "FontBook",
    *,
    title: str,
    flip: Flip | None = None,
    credit: str = "",
    quality: Quality = USUAL,
    progress: Progress = quiet,
) -> Spooled:
    """One page for each sheet. `flip` tells the print dialogue which edge a two-sided job turns on."""
    document, spool = document_of(sheets, fonts, progress), Spool()
    info = {"Title": title, "Subject": credit, "Creator": f"pnp {__version__}"}
    document.write(spool.write, stored_pictures(document, quality, progress), info, flip=flip)
    return Spooled(spool)


def document_of(sheets: Sequence[Sheet], fonts: "FontBook", progress: Progress = quiet) -> Document:
    document = Document()
    for sheet in tracked(sheets, "Writing pages", progress):
        boxes = sheet.trim and {"TrimBox": sheet.trim, "BleedBox": Rect(0, 0, sheet.width, sheet.height)}
        ops = sheet_ops(sheet, fonts)
        document.add_page(sheet.width, sheet.height, ops, boxes=boxes, bookmarks=sheet.bookmarks)
    return document


def stored_pictures(
    document: Document, quality: Quality, progress: Progress = quiet
) -> Generator[ImageData, None, None]:
    uses = document.pictures(quality.dpi, exact=True) if quality.dpi else document.pictures()
    if uses:
        largest = max(use.copy.image.width * use.copy.image.height for use in uses)
        with closing(in_threads(lambda use: for_keeping(use.copy, quality, use.dpi), uses, largest)) as made:
            for _ in tracked(uses, "Adding pictures", progress):
                yield next(made)
