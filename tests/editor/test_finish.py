"""The Print view's actions."""

import ast
import json
import os
import re
import shutil
import threading
import time
from dataclasses import fields
from pathlib import Path

import platformdirs
import pypdf
import pytest
from PIL import Image
from support.common import run, save
from support.editor_kit import editing, refused
from support.preview_kit import CARDS, small_game

from pnp.cli.group import pnp as cli
from pnp.core.folders import GAMES, PACKAGE, SPECS
from pnp.editor.finish import making
from pnp.editor.finish.controls import controls, form
from pnp.editor.finish.wording import reworded
from pnp.exporters.model import Options
from pnp.exporters.targets import TARGETS
from pnp.pipeline.printer.options import BuildOptions


@pytest.fixture
def game(tmp_path, launched):
    with editing(folder := small_game(tmp_path)) as running:
        running.folder, running.out = folder, folder / "output/river"
        yield running


def finished(running, target):
    while (status := running.ask("finish.status"))["running"]:
        time.sleep(0.02)
    return status["results"][target]


def made(running, target="home", overwrite=False, **options):
    assert not refused(running.ask("finish.start", target=target, options=options, overwrite=overwrite))
    return finished(running, target)


def codes(answer):
    return [problem["code"] for problem in answer["problems"] if problem["severity"] != "note"]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("command", "options"), [("build", BuildOptions), ("export", Options)])
def test_every_option_has_a_control(command, options):
    flags, of_the_game = (
        {each.name for each in cli.get_command(None, name).params} for name in (command, "preview")
    )
    assert set(controls()[command]) == flags - of_the_game >= {field.name for field in fields(options)}
    for parameter in cli.get_command(None, command).params:
        if choices := controls()[command].get(parameter.name, {}).get("choices"):
            assert set(choices) == set(parameter.type.choices)


def test_every_export_is_offered_with_its_options():
    for offered, (name, target) in zip(form()["targets"], TARGETS.items(), strict=True):
        assert offered["name"] == name and offered["about"]
        assert {control["name"] for control in offered["controls"]} == {*target.options, "out"}


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        (
            {"paper": "a4", "flip": "short", "bleed": "2,5", "margin": "8"},
            "--paper a4 --flip short --bleed 2.5 --margin 8",
        ),
        ({"cuts": "shared"}, "--cuts shared"),
        ({"cutter": "silhouette"}, "--cutter silhouette"),
        ({"split": True, "cut_lines": True, "bleed": "0"}, "--split --cut-lines --bleed 0"),
        (
            {"layout": "fold", "ink": "low", "only": ["Otter, Newt"]},
            "--layout fold --ink low --only Otter,Newt",
        ),
    ],
)
def test_the_files_are_those_of_the_command_and_as_planned(game, monkeypatch, options, flags):
    plan, result = game.ask("finish.plan", options=options), made(game, **options)
    planned = [(job["file"], job["sheets"], job["cuts"], len(job["pages"])) for job in plan["jobs"]]
    pdfs = [file for file in result["files"][1:] if "pages" in file]
    assert planned == [(file["path"], file["sheets"], file["cuts"], file["pages"]) for file in pdfs]
    assert plan["state"] == result["state"]
    ours = contents(game.out)
    shutil.rmtree(game.out)
    monkeypatch.chdir(game.folder)
    assert run("build", ".", *flags.split()).exit_code == 0
    assert contents(game.out) == ours


@pytest.mark.parametrize("target", TARGETS)
def test_each_export_is_that_of_the_command(game, monkeypatch, launched, target):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")  # a PDF/X must carry its date
    dpi = {"dpi": "20"} if target == "showcase" else {}  # its pictures are large
    result = made(game, target, **dpi)
    ours = contents(game.out / target)
    assert result["count"] == len(ours) - 2 and "--base-url" not in json.dumps(result["checklist"])
    game.ask("finish.open", number=result["open"])
    assert launched == [game.out / target]
    shutil.rmtree(game.out)
    monkeypatch.chdir(game.folder)
    assert run("export", ".", "--to", target, *(f"--dpi={each}" for each in dpi.values())).exit_code == 0
    assert contents(game.out / target) == ours


def test_the_options_of_exports(game):
    result = made(game, "png", dpi=" 100", bleed="2,54", jpeg=True, out="../../For Ann")
    assert Path(result["folder"]) == game.out / "for-ann"
    with Image.open(Path(result["folder"], result["files"][0]["path"])) as image:
        assert (image.format, image.size) == ("JPEG", (270, 370))
    for options in ({"dpi": "many"}, {"dpi": "5"}, {"jpeg": True, "transparent": True}, {"bleed": "x"}):
        (problem,) = game.ask("finish.start", target="png", options=options)["refused"]
        assert problem["code"].startswith("bad-") and "--" not in problem["message"] + problem["hint"]
    game.ask("finish.profile", b"no profile", name="../press.icc")
    (problem,) = [
        each
        for each in made(game, "drivethrucards", icc="press.icc")["problems"]
        if each["severity"] == "error"
    ]
    assert problem["hint"].startswith("choose a version 2 CMYK press profile")
    game.ask("finish.profile", next(SPECS.glob("profiles/*.icc")).read_bytes(), name="press.icc")
    assert made(game, "drivethrucards", icc="press.icc")["outcome"] == "made"


def test_only_what_the_editor_made_is_opened(game, launched, tmp_path):
    for number in (0, -1, True, str(game.folder / "cards.csv"), None):
        assert refused(game.ask("finish.open", number=number)) == ["missing-file"]
    guide, cards = made(game)["files"]
    game.ask("finish.open", number=cards["open"])
    (game.out / "cards.pdf").unlink()
    assert "moved or deleted" in game.ask("finish.open", number=cards["open"])["refused"][0]["message"]
    if os.name != "nt":
        (game.out / guide["path"]).unlink()
        (game.out / guide["path"]).symlink_to(game.folder / "cards.csv")
        assert refused(game.ask("finish.open", number=guide["open"])) == ["missing-file"]
    assert launched == [game.out / "cards.pdf"]


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_nothing_is_written_through_a_link_that_leads_out(game, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (game.folder / "output").symlink_to(tmp_path / "elsewhere")
    assert refused(game.ask("finish.start", target="home", options={})) == ["not-editable"]
    assert refused(game.ask("finish.testPage", paper="a4", flip="long")) == ["not-editable"]
    assert not contents(tmp_path / "elsewhere")


def test_a_bundled_game_s_output_goes_to_documents(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: tmp_path)
    before = contents(GAMES / "nine-lives")
    with editing(GAMES / "nine-lives") as running:
        assert Path(made(running)["folder"]) == tmp_path.resolve() / "pnp output/nine-lives"
    assert contents(GAMES / "nine-lives") == before


def test_a_file_that_is_not_ours_stays_until_the_user_agrees(game):
    save(game.out, {"cards.pdf": "mine"})
    result = made(game)
    assert (result["outcome"], result["problems"][0]["hint"]) == ("failed", "move it, or replace it")
    assert (game.out / "cards.pdf").read_text() == "mine"
    assert made(game, overwrite=True)["outcome"] == "made"


def test_the_record_holds_what_was_made_not_what_was_typed_since(game):
    assert codes(game.ask("finish.plan", options={"changed": True})) == ["no-record"]
    made(game)
    save(game.folder, {"cards.csv": CARDS.replace("Swims", "Dives")})
    game.drawn(lambda state: "Dives" in json.dumps(state))
    assert game.ask("finish.lastBuilt")["components"] == ["animals"]
    marked = game.ask("finish.markPrinted", what="shown")
    assert (marked["copies"], marked["unprinted"], codes(marked)) == (7, 2, ["not-built"])
    assert [each["name"] for each in game.ask("finish.plan", options={"changed": True})["pull"]] == ["Otter"]
    run("build", game.folder, "--out", game.out, "--only", "Newt")
    assert refused(game.ask("finish.markPrinted", what="shown")) == ["no-build"]
    assert game.ask("finish.markPrinted", what="current")["unprinted"] == 0


def test_a_second_reading_adds_to_the_first(game):
    reading = {"name": "Attic", "flip": "short", "right": "−1,5", "down": "0.5"}
    game.ask("finish.savePrinter", **reading)
    saved = game.ask("finish.savePrinter", **reading | {"printer": "Attic", "flip": "long"})
    assert saved["printers"] == [{"name": "Attic", "flip": "short", "moves": [-3, 1]}]
    assert refused(game.ask("finish.savePrinter", **reading | {"right": "40"})) == ["bad-value"]
    game.ask("finish.testPage", printer="Attic", paper="a4")
    words = "".join(page.extract_text() for page in pypdf.PdfReader(game.out.parent / "calibrate.pdf").pages)
    assert "short edge" in words and "Line up the backs" in words and "--" not in words


def test_damaged_printers_do_not_stop_printing(game, tmp_path):
    save(tmp_path, {"settings/printers.json": "{"})
    assert codes(game.ask("finish.form")) == ["bad-printers"]
    assert made(game)["outcome"] == "made"


@pytest.mark.parametrize("how", ["stop", "close"])
def test_a_run_shows_progress_and_can_be_stopped(game, monkeypatch, how):
    reached, go_on, real, threads = threading.Event(), threading.Event(), making.export_game, []

    def held(*arguments, progress, **options):
        def slow(task, done, total):
            progress(task, done, total)
            if task == "Drawing images" and done == 1:
                threads.append(threading.current_thread())
                reached.set()
                go_on.wait(60)

        return real(*arguments, progress=slow, **options)

    monkeypatch.setattr(making, "export_game", held)
    game.ask("finish.start", target="png", options={"dpi": "50"})
    assert reached.wait(60)
    assert game.ask("finish.status")["running"] == {
        "target": "png",
        "task": "Drawing images",
        "done": 1,
        "total": 5,
    }
    assert refused(game.ask("finish.start", target="home", options={})) == ["busy"]
    game.ask("finish.stop") if how == "stop" else game.editor.close()
    go_on.set()
    threads[0].join()
    assert how == "close" or finished(game, "png")["outcome"] == "stopped"
    assert not (game.out / "png").exists()


def test_no_message_of_printing_names_a_flag_or_a_command():
    def sentences(tree):
        docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in docstrings:
                yield node.value

    folders = ("impose", "exporters", "pipeline/printer", "pipeline/reprints", "pipeline/output")
    paths = [
        path for name in folders for path in (PACKAGE / name).rglob("*.py") if path.stem != "calibration"
    ]
    said = [text for path in paths for text in sentences(ast.parse(path.read_bytes()))]
    whole = [reworded(text) for text in said if re.search(r"--[a-z]", text) or "pnp " in text]
    assert len(whole) > 20
    # --directory is mpc-autofill's, and --wc begins VirtualTabletop's CSS variables.
    ours = r"--(?!directory|wc)[a-z]|pnp (build|printed|calibrate|export)"
    assert [text for text in whole if re.search(ours, text)] == []
    assert reworded("order it as Mini with --to thegamecrafter") == "order it as Mini from The Game Crafter"
    assert reworded('"--paper" is too long') == '"--paper" is too long'  # a cell's text
