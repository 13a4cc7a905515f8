"""Renews the pictures of printed pages, from the bundled games."""

import tempfile
from pathlib import Path

from contact_sheet import pdf_page, save, side_by_side

import pnp
from pnp.cli.group import pnp as cli


def pages(path, *numbers, dpi=55):
    return side_by_side([pdf_page(path, number, dpi * 2).reduce(2) for number in numbers])


with tempfile.TemporaryDirectory() as scratch:
    koi = pnp.build("koi-pond", Path(scratch, "koi")).folder
    save(pages(koi / "start-here.pdf", 0, 1, dpi=70), "printing-start-here.png")
    save(pages(koi / "rulebook.pdf", 0, 1, 2, 3, dpi=70), "booklet.jpg")
    runners = pnp.build("dead-runners", Path(scratch, "runners"), only="survivors").folder
    save(pages(runners / "survivors.pdf", 0, dpi=100).crop((0, 0, 874, 400)), "standees.png")
    cli(
        ["stats", "dead-runners", "--component", "zombies", "--pdf", f"{scratch}/stats.pdf"],
        standalone_mode=False,
    )
    save(pages(f"{scratch}/stats.pdf", 0, dpi=90), "stats.png")
