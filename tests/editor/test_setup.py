"""The actions of the Game view, without a browser."""

import shutil
import tomllib
from types import SimpleNamespace

import pytest
from support.common import faults, save
from support.editor_kit import editing, refused
from support.game_page import GAME, files_of, printed, settings_of, workbook

import pnp
from pnp.core.diagnostics import PnpError
from pnp.core.folders import GAMES
from pnp.editor.folder import GameFolder
from pnp.editor.history import Change
from pnp.editor.open_game import Choice
from pnp.editor.setup import edits, forms
from pnp.editor.setup.draft import Draft
from pnp.game.kinds import KINDS
from pnp.game.loader import load_game
from pnp.game.settings import section
from pnp.rules.declared import KINDS as CHECKS


@pytest.fixture
def folder(tmp_path):
    save(tmp_path / "outbreak", {"game.toml": GAME, "book.xlsx": workbook()})
    return tmp_path / "outbreak"


@pytest.fixture
def running(folder):
    with editing(folder) as running:
        yield running


def write(running, action, **given):
    hash = running.ask("files.status")["settings"]["hash"]
    return running.ask(f"setup.{action}", **{"label": action, "hash": hash, **given})


def test_every_setting_and_kind_of_check_has_a_field_even_without_a_label(monkeypatch):
    sections = forms.forms()["sections"]
    for name in sections.keys() - {"style"}:
        assert {field["key"] for field in sections[name]} == set(section(name))
    assert {field["key"] for field in sections["check"] if "asks" in field} == {*CHECKS, "same_back"}
    monkeypatch.setitem(section("screen"), "has_roof", {"type": "boolean", "description": "Keeps rain off."})
    new = forms.forms.__wrapped__()["sections"]["screen"][-1]
    assert (new["label"], new["control"], new["help"]) == ("Has roof", "flag", "Keeps rain off.")


def test_every_kind_is_added_in_the_games_look_and_prints_without_a_fault(running, folder):
    assert write(running, "giveLook", name="zombies", look="western", all=True) == {}
    for kind, about in forms.forms()["kinds"].items():
        settings = {"kind": kind, "title": about["title"], **about.get("start", {})}
        settings |= (
            {"rows": about["rows"]} if "rows" in about else {"holds": ["zombies"]} if about["holds"] else {}
        )
        assert "name" in write(running, "add", settings=settings)
    looks = {part["kind"]: part["look"] for part in running.ask("setup.describe")["parts"]}
    assert looks == dict.fromkeys(KINDS, "western") | dict.fromkeys(("sheet", "screen", "box", "die"))
    places = {found.place.cell for found in faults(pnp.check(folder).diagnostics)}
    assert places == {"A5", "E3"}  # the markup in the sheet's own cells
    assert {"cards", "tokens", "tiles", "board", "box", "rulebook", "figures"} <= printed(folder).keys()


def test_a_new_size_asks_first_and_no_template_is_written_over(running, folder):
    write(running, "giveLook", name="zombies", look="modern", all=True)
    write(running, "add", settings={"kind": "tuckbox", "title": "Box", "holds": ["zombies"]})
    mine = folder / "templates/zombies-modern.xml.j2"
    mine.write_bytes(mine.read_bytes() + b"{# mine #}")
    before, changes = files_of(folder), [[["component", "zombies", "size"], "tarot"]]
    assert [each["title"] for each in write(running, "set", changes=changes)["resized"]] == ["Zombies", "Box"]
    assert files_of(folder) == before
    write(running, "set", changes=changes, refit=True)
    assert {name for name, data in before.items() if files_of(folder)[name] != data} == {"game.toml"}
    components = settings_of(folder)["component"]
    assert (components["zombies"]["front"], components["box"]["front"]) == (
        "zombies-modern-2.xml.j2",
        "box-modern-front-2.xml.j2",
    )
    running.ask("files.undo")
    write(running, "set", changes=changes, refit=False)
    assert files_of(folder).keys() == before.keys()

    style = settings_of(folder)["style"]
    write(running, "giveLook", name="box", look="comic")
    assert settings_of(folder)["style"] == style != settings_of(folder)["component"]["box"]["style"]
    write(running, "giveLook", name="box", look="modern")
    assert not settings_of(folder)["component"]["box"].get("style")


@pytest.mark.parametrize(
    "check, state, words",
    [
        ({"total": 26}, "met", ""),
        ({"counts": {"uber": {"min": 2}}, "by": "Tier"}, "error", "want at least 2; have 1"),
        ({"equal": True, "by": "Act", "severity": "warning"}, "warning", "as many cards for each act"),
        ({"unique": "Tier"}, "error", "also in row 2"),
        ({"same_back": "own", "by": "Act"}, "error", "has the same back"),
        ({"required": "Colour"}, "faulty", 'no column "Colour"'),
        ({"total": "many"}, "faulty", "whole number"),
        ({"total": 3, "where": {"Act": 9}}, "faulty", "no such rows"),
    ],
)
def test_a_check_is_tried_before_it_is_saved(running, check, state, words):
    result = running.ask("setup.tryCheck", check=check)
    assert result["state"] == state
    assert words in " ".join(problem["message"] for problem in result["problems"])


def test_what_would_not_load_or_is_out_of_date_is_refused(running, folder):
    before = files_of(folder)
    assert refused(write(running, "add", settings={"kind": "card", "data": "gone.csv"})) == ["missing-file"]
    assert refused(write(running, "add", settings={"kind": "token", "size": "2mm"})) == ["bad-size"]
    assert refused(write(running, "set", changes=[[["players"], [5, 2]]])) == ["bad-players"]
    assert refused(write(running, "remove", name="ghosts")) == ["unknown-piece"]
    assert refused(write(running, "remove", name="zombies", hash="old")) == ["changed-elsewhere"]
    assert refused(running.ask("setup.copyIn", b"Name\nx\n", name="rules.py")) == ["not-a-spreadsheet"]
    assert files_of(folder) == before


def test_a_dropped_spreadsheet_is_never_put_over_another_nor_lost_to_undo(running, folder):
    other = workbook([["Name"], ["Ghoul"]])
    assert running.ask("setup.copyIn", other, name="../Book.xlsx") == {"name": "book-2.xlsx"}
    save(folder, {"book-2.xlsx": (edited := workbook([["Name"], ["Ghast"]]))})
    assert refused(running.ask("files.undo")) == ["changed-elsewhere"]
    with pytest.raises(PnpError, match="not changed by the editor"):
        GameFolder(folder).replace({"book-2.xlsx": edited}, {"book-2.xlsx": other})
    assert (folder / "book-2.xlsx").read_bytes() == edited


def test_a_second_deck_leaves_the_first_ones_checks_working(running, folder):
    write(running, "set", changes=[[["check", 0], {"total": 26}]])
    write(running, "add", settings={"kind": "card", "title": "Zombies", "data": "book.xlsx#Gear"})
    assert list(settings_of(folder)["component"]) == ["zombies", "zombies-2"]
    assert pnp.check(folder).ok


@pytest.mark.parametrize(
    "text",
    [
        "component = 3\ncheck = 4\nvariant = 5\nstyle = 6\nplayers = [9]\n",
        '[component.a]\nkind = "dice"\nsize = true\nstyle = 1\nfront = 2\ndata = [1]\n[table.t]\ncount = 5\n',
        '[component.a]\ndata = "book.xlsx"\nwhere = { Act = 7 }\n'
        "[[check]]\ncomponent = 4\n[variant.v]\nremove = 1\n",
        '[component.a]\nkind = "booklet"\nsize = "b"\nsource = "../x"\n'
        '[component.b]\nkind = "tuckbox"\ninside = [1]\n',
    ],
)
def test_a_game_that_does_not_load_is_still_described_and_changed(folder, text):
    save(folder, {"game.toml": text})
    with editing(folder, variants=("v",)) as running:
        for part in running.ask("setup.describe")["parts"]:
            assert "rows" in running.ask("setup.rows", name=part["name"])
        assert "sheets" in running.ask("setup.gameSheets")
        assert write(running, "set", changes=[[["title"], "Mended"]]) == {}
    assert settings_of(folder)["title"] == "Mended"


@pytest.mark.parametrize("name", ["koi-pond", "dead-runners"])
def test_any_component_of_a_full_game_is_removed_with_all_that_names_it(tmp_path, name):
    root = shutil.copytree(GAMES / name, tmp_path / name)
    game = SimpleNamespace(file=root / "game.toml", folder=GameFolder(root), choice=Choice())
    first = game.file.read_text(encoding="utf-8")
    for component in list(tomllib.loads(first)["component"])[1::4]:
        change = Change(game.folder, {})
        edits.apply_edits(game, change, edits.without_component(Draft(game), component))
        save(root, {"game.toml": change.text("game.toml")})
        loaded = load_game(root)
        lists = [it.settings.get("holds", []) for it in loaded.components.values()]
        lists += [it.get("component", []) for it in (*loaded.checks, *loaded.settings["question"])]
        assert all(component not in (names if isinstance(names, list) else [names]) for names in lists)
        assert loaded.components.keys() == tomllib.loads(first)["component"].keys() - {component}
        save(root, {"game.toml": first})


def test_hidden_files_are_not_offered_as_pictures(running, folder):
    save(folder, dict.fromkeys(("art/orc.png", "art/._orc.png", "art/$5.png", "icons/._sun.png"), b""))
    assert running.ask("art.search", kind="picture", words="")["names"] == ["art/$5.png", "art/orc.png"]
    assert "._sun" not in running.ask("art.search", kind="icon", words="")["names"]


def test_a_choice_made_while_the_game_is_described_is_kept(running, monkeypatch):
    def while_choosing(game):
        draft = Draft(game)
        game.choose(Choice(players=3))
        return draft

    running.ask("setup.choose", variants=["gone"], players=None, lang=None)
    monkeypatch.setattr("pnp.editor.actions.setup.Draft", while_choosing)
    running.ask("setup.describe")
    assert running.ask("files.status")["game"]["choice"]["players"] == 3
