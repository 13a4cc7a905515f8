"""The manual's examples work. Those of the tutorial, the gallery and rules.py have tests of their own."""

import json
import re
import runpy
import tomllib
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops, ImageStat
from support.reprint_games import river

import pnp
from pnp.cli.group import pnp as cli

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(language):
    for page in (page for page in PAGES if page.name != "templates.md"):
        blocks = re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))
        yield from (pytest.param(block, id=f"{page.stem}-{number}") for number, block in enumerate(blocks, 1))


@pytest.fixture(scope="module")
def schema():
    printed = json.loads(CliRunner().invoke(cli, ["schema"]).stdout) | {"required": []}
    validator = jsonschema.validators.validator_for(printed)
    validator.check_schema(printed)
    return validator(printed)


@pytest.mark.parametrize("example", list(examples("toml")))
def test_settings_are_valid(example, schema):
    schema.validate(tomllib.loads(example))


# These are parts of a card. The scripts that picture them give them their place, and so do their tests.
EFFECTS, TEXT = (runpy.run_path(str(ROOT / f"docs/renew/{name}.py")) for name in ("effects", "text"))
EFFECT_EXAMPLES = dict(EFFECTS["EXAMPLE"].findall((ROOT / "docs/effects.md").read_text(encoding="utf-8")))
PICTURED = {*EFFECT_EXAMPLES.values(), *(layout for _, layout in TEXT["examples"]().values())}


@pytest.mark.parametrize("name", EFFECT_EXAMPLES)
def test_an_effects_example_draws_its_picture(name):
    drawn = EFFECTS["picture_of"](EFFECT_EXAMPLES[name]).convert("RGB")
    with Image.open(ROOT / "docs/pictures" / name) as shown:
        difference = ImageChops.difference(drawn, shown.convert("RGB").resize(drawn.size))
    assert max(ImageStat.Stat(difference).mean) < 3


@pytest.mark.parametrize("example", [each for each in examples("xml") if each.values[0] not in PICTURED])
def test_layouts_draw(tmp_path, example):
    cards = "Name,Colour,Art,Rules,Icon\nAnt,red,ant.png,**Bite** twice,ant\n"
    game = river(tmp_path, cards, example if "<face" in example else f"<face>{example}</face>")
    for name in ["ant.png", *re.findall(r'src="([^{"]+)"', example)]:
        (game / name).parent.mkdir(exist_ok=True)
        Image.new("RGB", (900, 1200), "teal").save(game / name, "PNG")
    for name in re.findall(r'svg_shapes\("(.+?)"', example):
        (game / name).write_text('<svg viewBox="0 0 60 44"><rect width="9" height="9"/></svg>')
    assert [str(found) for found in pnp.check(game).diagnostics if found.severity != "note"] == []


def test_the_python_example_builds_and_exports(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(next(each for each in examples("python") if each.id == "python-1").values[0], {})
    assert (tmp_path / "print-me/cards.pdf").exists()
    assert list((tmp_path / "pictures").rglob("*.png"))


def test_the_python_examples_read_rows_and_statistics():
    names = {}
    for example in (each for each in examples("python") if each.id in ("python-2", "python-3")):
        exec(example.values[0], names)
    assert names["hit_points"] > sum(row.copies for row in names["zombies"]) > 0
    assert json.loads(json.dumps(names["records"])) == names["records"]
    assert 0 < names["chance"] < 1


def test_commands_in_the_manual_are_accepted():
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    for name, rest in re.findall(r"(?m)(?:^|`|\$ )(?:pnp|python run\.py) (\w+) ([^`\n]*--[^`\n]*)", text):
        if command := cli.get_command(None, name):
            accepted = {flag for parameter in command.params for flag in parameter.opts} | {"--help"}
            assert set(re.findall(r"--[a-z-]+", rest)) <= accepted, f"pnp {name} {rest}"
