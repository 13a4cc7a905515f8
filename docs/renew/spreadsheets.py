"""Renews docs/pictures/spreadsheets.png from the first table that docs/spreadsheets.md shows."""

import csv
import re
import tempfile
from pathlib import Path

from contact_sheet import DOCS, save, side_by_side

import pnp
from pnp.pipeline.prepare import prepare
from pnp.render.png import face_image

table = re.search(r"(?m)(^\|.*\n)+", (DOCS / "spreadsheets.md").read_text(encoding="utf-8"))[0]
header, _, *rows = (line.strip("| ").split(" | ") for line in table.splitlines())
with tempfile.TemporaryDirectory() as scratch:
    sheet = Path(scratch, "monsters.csv")
    with sheet.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    designs = prepare(pnp.load(sheet)).components["cards"].designs
    faces = [design.front for design in designs for _ in range(design.copies)]
    save(side_by_side([face_image(face, dpi=80, transparent=True) for face in faces]), "spreadsheets.png")
