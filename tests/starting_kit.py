"""Runs pnp on spreadsheets made for the tests of bare spreadsheets and pnp new."""

import os

from click.testing import CliRunner
from PIL import Image
from pypdf import PdfReader

import pnp
from pnp.cli.group import pnp as commands
from pnp.pipeline.prepare import prepare

UNTIDY = """Brawl (draft 3),,,,,,,,
Card Name,Qty,Mana Cost,Type,ATK,Card Text,Flavor,Rarity,Notes
MONSTERS,,,,,,,,
Goblin Archer,3,2,Creature - Goblin,17,Deal 1 damage.\\nThen hide.,Aim is optional.,Common,too strong?
Fire Dragon,1,7,Creature - Dragon,19,**Flying** & <fierce>,,Mythic,
Potion of Haste,2,1,Item,,Take an extra turn.,,Common,
Total,6,,,,,,,
"""


def saved(folder, content, name="cards.csv"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    os.utime(path, (1e9, 1e9))  # long saved, so that the reader does not wait for it
    return path


def picture(path, color="teal"):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (750, 1050), color).save(path)


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False, prog_name="pnp")


def printed(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def fronts(game):
    components = prepare(pnp.load(game)).components.values()
    return {design.name: design.front.digest for each in components for design in each.designs}


def said(result, code):
    return [found for found in result.diagnostics if found.code == code]
