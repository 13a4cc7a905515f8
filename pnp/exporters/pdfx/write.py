"""Writes separated pages as a PDF/X-1a:2003 file."""

import os
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from pnp.core.diagnostics import PnpError, error
from pnp.core.face import Face
from pnp.core.progress import Progress, tracked
from pnp.core.spool import Spool, Spooled
from pnp.core.version import __version__
from pnp.exporters.pdfx.flatten import Plate
from pnp.exporters.pdfx.inks import Press
from pnp.exporters.pdfx.verify import VERSION
from pnp.render.document import Document, OutputIntent
from pnp.render.images import ImageData


def output_intent(press: Press, registered: str | None) -> OutputIntent:
    """`registered` is the ICC's name for the printing condition, if the profile is known to be of it."""
    registry = "http://www.color.org" if registered else ""
    return OutputIntent(registered or press.description, press.description, press.profile(), registry)


def write_pdfx(
    pages: Sequence[Face],
    plates: Mapping[str, Plate],
    bleed: float,
    info: Mapping[str, str],
    intent: OutputIntent,
    progress: Progress,
) -> Spooled:
    """Each page's outline is the edge of its bleed."""
    document = Document(version=(1, 4))
    for page in tracked(pages, "Writing pages", progress):
        boxes = {"BleedBox": page.outline.box(), "TrimBox": page.outline.box(-bleed)}
        document.add_page(page.outline.width, page.outline.height, [page.as_symbol()], boxes=boxes)
    date = _now().strftime("D:%Y%m%d%H%M%SZ")
    maker = f"pnp {__version__}"
    facts = {"Creator": maker, "Producer": maker, "CreationDate": date, "ModDate": date, "Trapped": "False"}
    shown = (plates[use.copy.image.key] for use in document.pictures())
    images = (ImageData(*plate[:2], "CMYK", "/Filter/FlateDecode", bytes(plate.data)) for plate in shown)
    spool = Spool()
    document.write(spool.write, images, {**info, **facts, "GTS_PDFXVersion": VERSION}, intent=intent)
    return Spooled(spool)


def _now() -> datetime:
    if not (epoch := os.environ.get("SOURCE_DATE_EPOCH")):
        return datetime.now(UTC)
    try:
        return datetime.fromtimestamp(int(epoch), UTC)
    except (ValueError, OverflowError, OSError):
        hint = "it must be a whole number of seconds since 1970"
        raise PnpError(error("bad-value", f'SOURCE_DATE_EPOCH cannot be "{epoch}"', hint=hint)) from None
