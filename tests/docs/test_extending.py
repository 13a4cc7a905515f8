"""A kind added by the steps of docs/extending.md is right in every stage, with no other change."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pdfplumber
import pytest
from support.common import save

from pnp.exporters.targets import TARGETS
from pnp.game.kinds import KINDS

ROOT = Path(__file__).resolve().parents[2]
GAME = {
    "game.toml": 'title = "Toy"\n[component.cards]\ndata = "cards.csv"\nback = "back.xml.j2"\n'
    '[component.sleeve]\nkind = "wallet"\ntemplate = "panel.xml.j2"\n',
    "cards.csv": "Name,Copies\nOtter,2\nHeron,1\n",
    "templates/panel.xml.j2": '<face><text x="9" y="9" width="40">{{ panel }} panel</text></face>',
}
PREVIEW = """
import sys, urllib.request
from support.preview_kit import previewing
with previewing(".") as address:
    state = b""
    while b"sleeve" not in state:
        state = urllib.request.urlopen(address + "state").read()
sys.stdout.buffer.write(state)
"""


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """A copy of pnp with the manual's listings in it."""
    copy = tmp_path_factory.mktemp("extended")
    for name in ("pnp", "templates", "fonts"):
        shutil.copytree(ROOT / name, copy / name)
    manual = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
    for name, listing in re.findall(r"(?s)```\w+ (\S+)\n(.*?)```", manual):
        with (copy / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{listing}")
    return copy


@pytest.fixture
def python(extended, tmp_path):
    def run(*arguments):
        env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (extended, ROOT / "tests")))}
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=env, capture_output=True, timeout=300
        )
        assert done.returncode == 0, done.stderr.decode()
        return (done.stdout + done.stderr).decode()

    save(tmp_path, GAME)
    return run


def built(python, folder, *options):
    python("-m", "pnp", "build", ".", "--out", "out", *options)
    return json.loads((folder / "out/manifest.json").read_bytes())


def test_it_is_one_thing_in_the_manifest_and_on_paper(python, tmp_path):
    assert built(python, tmp_path)["components"]["sleeve"] == {
        "kind": "wallet",
        "designs": 1,
        "copies": 1,
        "size_mm": [65.5, 90.9],
        "inside_mm": [65.5, 90.9, 2],
    }
    with pdfplumber.open(tmp_path / "out/sleeve.pdf") as pdf:
        assert "back panel front panel" in pdf.pages[0].extract_text()
    with pdfplumber.open(tmp_path / "out/start-here.pdf") as pdf:
        assert "1 wallet, 65.5 × 90.9 mm" in pdf.pages[0].extract_text()
    assert "wallet" in json.loads(python("-m", "pnp", "schema"))["definitions"]


def test_it_is_reprinted_whole(python, tmp_path):
    built(python, tmp_path)
    python("-m", "pnp", "printed", ".")
    changed = GAME["templates/panel.xml.j2"].replace("{{ panel }}", '{{ panel | replace("front", "top") }}')
    save(tmp_path, {"templates/panel.xml.j2": changed})
    manifest = built(python, tmp_path, "--changed", "--ink", "low")
    assert [(each["component"], each["copies"]) for each in manifest["pull"]] == [("sleeve", 1)]
    with pdfplumber.open(tmp_path / "out/sleeve.pdf") as pdf:
        assert "back panel top panel" in pdf.pages[0].extract_text()


def test_the_preview_counts_its_panels(python):
    _, sleeve = json.loads(python("-c", PREVIEW))["components"]
    assert (sleeve["copies"], len(sleeve["pieces"])) == (1, 2)
    assert sleeve["traits"].items() >= {"whole": True, "part": "panel", "dealt": False}.items()


@pytest.mark.parametrize("target", TARGETS)
def test_an_export_has_it_or_names_it(python, tmp_path, target):
    small = ["--dpi", "20"] if "dpi" in TARGETS[target].options else []
    said = " ".join(python("-m", "pnp", "export", ".", "--to", target, "--out", "out", *small).split())
    files = [
        path.name for path in (tmp_path / "out").rglob("*") if "sleeve" in str(path.relative_to(tmp_path))
    ]
    if target == "png":
        listed = csv.DictReader((tmp_path / "out/faces.csv").read_text(encoding="utf-8-sig").splitlines())
        assert [row["name"] for row in listed if row["component"] == "sleeve"] == ["back", "front"]
        assert sorted(files) == ["back.png", "front.png", "sleeve"]
    elif target == "showcase":
        with pdfplumber.open(tmp_path / "out/sell-sheet.pdf") as sheet:
            assert "1 wallet" in sheet.pages[0].extract_text()
    else:
        assert re.search(r"sleeve is left out: (pnp knows|a virtual table needs) no wallet", said)
        assert not files


def test_no_stage_asks_a_kinds_name():
    names = "|".join(KINDS)
    asking = re.compile(rf"""kind(?:"\])? (?:[!=]==?|in|not in) [(\[{{]?"(?:{names})"|case "(?:{names})\"""")
    sources = [*ROOT.glob("pnp/**/*.py"), *ROOT.glob("pnp/**/*.js")]
    assert [path.name for path in sources if asking.search(path.read_text(encoding="utf-8"))] == []
