"""--max-size: the best pictures with which a PDF is small enough, and words for what that costs."""

from contextlib import closing

from pnp.core.diagnostics import Diagnostic, PnpError, error, note, warning
from pnp.core.progress import Progress
from pnp.core.units import size_text
from pnp.impose.model import Job
from pnp.pipeline.prepare import Prepared
from pnp.pipeline.printer.options import SizeOptions
from pnp.render.pdf import document_of, stored_pictures
from pnp.render.quality import Quality, lesser_qualities

SHARP_DPI = 200
_ENTRIES = 200  # bytes; the most by which a picture's entries in the file grow when it is stored another way


def fitting_quality(
    job: Job, size: int, sizes: SizeOptions, prepared: Prepared, progress: Progress
) -> Quality:
    """`size` is that of the file with the pictures that were asked for."""
    document, most = document_of(job.sheets, prepared.fonts), sizes.max_bytes
    rest = size - sum(image.byte_count - _ENTRIES for image in stored_pictures(document, sizes.quality))
    qualities = lesser_qualities(sizes.quality)
    for quality in qualities:
        total = rest
        with closing(stored_pictures(document, quality, progress)) as images:
            for image in images:
                if (total := total + image.byte_count) > most and quality != qualities[-1]:
                    break
        if total <= most:
            return quality
    message = f"{job.name}.pdf cannot fit in {size_text(most)}: at its smallest it is {size_text(total)}"
    hint = "allow a larger size, or make a file of some of the pieces with --only"
    if sizes.quality.lossless:
        hint = "allow a larger size, or do not ask for lossless pictures"
    raise PnpError(*prepared.report, error("too-large", message, hint=hint))


def given_up(name: str, before: int, after: int, quality: Quality) -> Diagnostic:
    how = f"its pictures have at most {quality.dpi} dots per inch"
    if quality.jpeg:
        how += f", and are compressed as JPEG of quality {quality.jpeg} where that is smaller"
    message = f"{name} is {size_text(after)} instead of {size_text(before)}: {how}"
    if (quality.dpi or 0) >= SHARP_DPI:
        return note("reduced", message, hint="text and shapes from the template are as sharp as ever")
    return warning("reduced", message, hint="they will look soft on paper: allow a larger size for printing")
