"""Renews the pictures of a reprint, the errata, the edition mark and low ink, from a copy of Dead Runners."""

import shutil
import tempfile
from pathlib import Path

import openpyxl
from contact_sheet import DOCS, pdf_page, save, side_by_side

import pnp
from pnp.pipeline.build import as_printed
from pnp.pipeline.prepare import prepare_cached
from pnp.pipeline.printer.options import BuildOptions
from pnp.pipeline.reprints.printed import record_printed
from pnp.render.png import face_image

EDITS = {
    "Bike Courier": {"Text": "The first wreck in each turn costs you no extra Movement."},
    "Firefighter": {"Movement": 4, "Hit Points": 13},
    "Jogger": {"Movement": 5, "Chance to Hit": 40},
}


def edit(path):
    book = openpyxl.load_workbook(path)
    for sheet in book:
        headers = [cell.value for cell in sheet[1]]
        for row in sheet.iter_rows(min_row=2) if "Name" in headers else ():
            for header, value in EDITS.get(row[headers.index("Name")].value, {}).items():
                row[headers.index(header)].value = value
    book.save(path)


with tempfile.TemporaryDirectory() as scratch:
    game = shutil.copytree(DOCS.parent / "content/dead-runners", Path(scratch, "dead-runners"))
    record_printed(pnp.load(game), current=True)
    edit(game / "dead-runners.xlsx")
    built = pnp.build(game, Path(scratch, "out"), changed=True, errata=True, edition="v2")
    sheets = [pdf_page(built.folder / name, 0, 130).reduce(2) for name in ("start-here.pdf", "cards.pdf")]
    save(side_by_side(sheets), "reprint.png")
    page = pdf_page(built.folder / "errata.pdf", 0, 200).reduce(2)
    save(side_by_side([page.crop((0, 0, page.width, 785))]), "errata.png")
    prepared = prepare_cached(pnp.load(game))
    wanted = {name: prepared.components[name] for name in ("zombies", "search")}
    faces = [each.designs[0].front for each in as_printed(prepared, wanted, BuildOptions(edition="v2"))]
    save(side_by_side([face_image(face, dpi=150, transparent=True) for face in faces]), "edition-mark.png")
    sheets = []
    for ink in ("full", "low"):
        built = pnp.build(game, Path(scratch, ink), only="Commuter, Jogger", ink=ink, layout="fronts")
        sheet = pdf_page(built.folder / "cards.pdf", 0, 130).reduce(2)
        sheets.append(sheet.rotate(-90, expand=True).crop((190, 25, sheet.height, sheet.width // 2)))
    save(side_by_side(sheets), "low-ink.png")
