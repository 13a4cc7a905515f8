"""The print sheets, PDFs and charts of one run. They are made only when the page asks for them."""

import io
import zipfile
from dataclasses import replace

from pnp.core.diagnostics import Report
from pnp.core.face import Group, digest_of
from pnp.core.folders import load_spec
from pnp.core.geometry import translation
from pnp.core.sheet import Sheet
from pnp.core.spool import Data
from pnp.impose.model import Job
from pnp.pipeline.build import print_jobs
from pnp.pipeline.draft import mark_faults
from pnp.pipeline.prepare import Prepared
from pnp.pipeline.print_files import written
from pnp.pipeline.printer.options import BuildOptions, print_options, size_options
from pnp.statistics.gather import gather
from pnp.statistics.pages import MARGIN, chart_sheets

SCREEN_MARGIN = 6.0  # round the charts; a printer's margin would only make them smaller in a narrow window


def paper_name(size: tuple[float, float]) -> str:
    names = {tuple(sides): str(name).title() for name, sides in load_spec("sizes")["paper"].items()}
    return names.get(size, f"{size[0]:g}x{size[1]:g}mm")


def sheet_digest(sheet: Sheet) -> str:
    placed = [(face.digest, matrix, clip) for face, matrix, clip in sheet.placements]
    return digest_of((sheet.width, sheet.height, sheet.under, placed, sheet.marks, sheet.labels))


class Printout:
    """What `pnp build --draft` would write, which for a sound game is what `pnp build` would."""

    def __init__(self, prepared: Prepared, asked: BuildOptions) -> None:
        self._prepared = prepared = replace(prepared, report=Report(prepared.report))
        components = mark_faults(prepared.components, prepared.report, prepared.fonts)
        options = print_options(prepared.game, asked)
        self._sizes = size_options(prepared.game, asked)
        self._paper = paper_name(options.paper).lower()
        self.jobs: list[Job] = print_jobs(prepared, list(components.values()), options)
        self.diagnostics = tuple(prepared.report)

    def pdf(self, name: str) -> tuple[str, bytes]:
        """The name to save it under, and its contents."""
        job = {f"{job.name}.pdf": job for job in self.jobs}[name]
        return f"{job.name}-{self._paper}.pdf", bytes(self._written([job])[name])

    def archive(self) -> tuple[str, bytes]:
        """The name and contents of a zip file of them all."""
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, data in self._written(self.jobs).items():
                archive.writestr(name, bytes(data))
        draft = "-draft" if self._prepared.report.has_errors else ""
        return f"{self._prepared.game.name}-{self._paper}{draft}.zip", file.getvalue()

    def _written(self, jobs: list[Job]) -> dict[str, Data]:
        return written(self._prepared, jobs, self._sizes).files


def charts(prepared: Prepared) -> list[Sheet]:
    cut = MARGIN - SCREEN_MARGIN
    shift = translation(-cut, -cut)
    return [
        Sheet(page.width - 2 * cut, page.height - 2 * cut, marks=(Group(page.marks, shift),))
        for page in chart_sheets(gather(prepared.game), prepared.fonts)
    ]
