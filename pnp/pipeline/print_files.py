"""The files of a build's print jobs, each within the size that was asked for."""

from functools import lru_cache, partial
from typing import NamedTuple

from pnp.core.progress import Progress, quiet, tracked
from pnp.core.spool import Data
from pnp.impose.model import CutPicture, Job
from pnp.pipeline.prepare import Prepared
from pnp.pipeline.printer.options import SizeOptions
from pnp.render.pdf import spool_pdf
from pnp.render.quality import Quality


class Written(NamedTuple):
    files: dict[str, Data]
    reduced: dict[str, Quality]  # of the PDFs that had to give something up


def written(prepared: Prepared, jobs: list[Job], sizes: SizeOptions, progress: Progress = quiet) -> Written:
    files: dict[str, Data] = {}
    reduced, credit = {}, " ".join(prepared.credits)
    for job in jobs:
        name, title = f"{job.name}.pdf", f"{prepared.game.title}: {job.title}"
        write = partial(
            spool_pdf,
            job.sheets,
            prepared.fonts,
            title=title,
            flip=job.flip,
            credit=credit,
            progress=progress,
        )
        files[name] = write(quality=sizes.quality)
        if sizes.max_bytes and len(files[name]) > sizes.max_bytes:
            from pnp.pipeline.max_size import fitting_quality, given_up

            before = len(files[name])
            reduced[name] = fitting_quality(job, before, sizes, prepared, progress)
            files[name] = write(quality=reduced[name])
            prepared.report.add(given_up(name, before, len(files[name]), reduced[name]))
        files.update({name: text.encode() for name, text in job.extras.items() if isinstance(text, str)})
    return Written(files | _pictures(prepared, jobs, progress), reduced)


def _pictures(prepared: Prepared, jobs: list[Job], progress: Progress) -> dict[str, bytes]:
    wanted = [
        (name, each) for job in jobs for name, each in job.extras.items() if isinstance(each, CutPicture)
    ]
    if not wanted:
        return {}
    from pnp.impose.cutter.pictures import picture_bytes

    drawn = lru_cache(
        lambda picture: picture_bytes(picture, prepared.fonts)
    )  # sheets of backs are often alike
    return {name: drawn(picture) for name, picture in tracked(wanted, "Drawing pictures", progress)}
