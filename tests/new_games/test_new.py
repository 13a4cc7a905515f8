"""pnp new"""

import pytest
from support.common import run, saved
from support.new_game_kit import UNTIDY, fronts, picture, printed

import pnp
from pnp.data.workbook_writer import write_workbook
from pnp.game.catalog import bundled_games


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_starter_game_builds(tmp_path):
    game = tmp_path / "hill farm"
    assert run("new", game).exit_code == 0
    assert set(contents(game)) == {"game.toml", "cards.xlsx", "templates/card.xml.j2"}
    assert run("check", game, "--strict").exit_code == 0
    pnp.build(game, tmp_path / "out")
    assert printed(tmp_path / "out/cards.pdf").count("Better by the field.") == 5
    assert "Hill Farm" in printed(tmp_path / "out/box.pdf")


def test_the_starter_s_remarked_settings_work(tmp_path):
    run("new", tmp_path)
    text = (tmp_path / "game.toml").read_text(encoding="utf-8")
    for start in ("total", "[print]", "paper"):
        text = text.replace(f"# {start}", start)
    (tmp_path / "game.toml").write_text(text, encoding="utf-8")
    game = pnp.load(tmp_path)
    assert (game.checks[0]["total"], game.settings["print"]["paper"]) == (24, "a4")
    assert pnp.check(game, strict=True).ok


SHEETS = {
    'Héros "A"': [["Nom", 'Force "brute"', "Force \\"], ['L\'"Ours"\nbrun', 3, 4], ["[x] = 1", 1, 2]],
    "Prompts": [["Text"], ["Name a smell."]],
}


@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", UNTIDY), ("b #2.xlsx", write_workbook(SHEETS))], ids=["csv", "xlsx"]
)
def test_from_a_spreadsheet_gives_the_same_cards(tmp_path, name, content):
    source = saved(tmp_path, content, name)
    game = tmp_path / source.stem.upper()
    assert run("new", game, "--from", source).exit_code == 0
    bare = fronts(source)
    source.unlink()
    assert fronts(game) == bare
    assert run("check", game, "--strict").exit_code == 0


def test_the_written_layout_and_settings_are_the_ones_in_use(tmp_path):
    game = tmp_path / "game"
    run("new", game, "--from", saved(tmp_path, "Name,Text,Flavor\nOrc,Hit,\n"))
    layout = game / "templates/card.xml.j2"
    text = layout.read_text(encoding="utf-8")
    layout.write_text(text.replace("</face>", '<text x="9" y="20">Mine</text></face>'), encoding="utf-8")
    saved(game, "Name,Text,Flavor\nOrc,Hit,Added later\n")
    pnp.build(game, tmp_path / "out")
    assert all(words in printed(tmp_path / "out/cards.pdf") for words in ("Mine", "Added later"))


def test_pictures_come_along_or_are_named(tmp_path):
    for name in ("mine/art/fox.png", "mine/owl.png", "mine/holiday.png", "elk.png"):
        picture(tmp_path / name)
    source = saved(tmp_path / "mine", "Name,Qty,Art\nFox,1,FOX\nOwl,0,owl.png\nElk,1,../elk.png\n")
    result = run("new", tmp_path / "games/new", "--from", source)
    assert {name for name in contents(tmp_path / "games") if "png" in name} == {
        "new/art/fox.png",
        "new/owl.png",
    }
    assert "not-copied" in result.stderr and "elk.png" in result.stderr


def test_a_game_can_start_in_the_spreadsheet_s_own_folder(tmp_path):
    source = saved(tmp_path, UNTIDY)
    assert run("new", tmp_path, "--from", source).exit_code == 0
    assert (source.stat().st_mtime, pnp.load(tmp_path).components["cards"].copies) == (1e9, 6)


@pytest.mark.parametrize("name", bundled_games())
def test_like_copies_a_bundled_game(tmp_path, name):
    assert run("new", tmp_path / "mine", "--like", name).exit_code == 0
    assert contents(tmp_path / "mine") == contents(bundled_games()[name])
    assert pnp.load(tmp_path / "mine").components.keys() == pnp.load(name).components.keys()


@pytest.mark.parametrize("mine", ["game.toml", "cards.xlsx", "templates"])
def test_nothing_is_overwritten_or_left_half_made(tmp_path, mine):
    saved(tmp_path, "mine", mine)
    assert run("new", tmp_path).exit_code == 1
    assert contents(tmp_path) == {mine: b"mine"}


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["--like", "nothing"], 1),
        (["--from", "no.csv"], 1),
        (["--from", "bad.csv"], 1),
        (["--from", "a", "--like", "b"], 2),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, monkeypatch, options, status):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, "Name,Qty\nOrc,many\n", "bad.csv")
    assert (run("new", "game", *options).exit_code, (tmp_path / "game").exists()) == (status, False)


def test_a_column_of_pictures_that_is_added_later_is_printed(tmp_path):
    run("new", tmp_path / "game", "--from", saved(tmp_path, "Name,Rules\nOrc,Attack twice.\n"))
    saved(tmp_path / "game", "Name,Rules,Art\nOrc,Attack twice.,orc.png\n")
    assert "missing-image" in {found.code for found in pnp.check(tmp_path / "game").diagnostics}
