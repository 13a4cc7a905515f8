import random

import pytest
from click.testing import CliRunner
from PIL import Image
from support.export_colors import BLUE, RED
from support.export_games import CARDS, component, export, middle, names, picture, write_game

from pnp.cli.export import command
from pnp.core.diagnostics import PnpError
from pnp.exporters.drawing import encode_png


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_the_png_encoder_is_lossless(tmp_path, mode):
    chance = random.Random(1)
    for size in [(1, 1), (7, 1), (1, 9), (33, 20)]:
        image = Image.frombytes(mode, size, chance.randbytes(size[0] * size[1] * len(mode)))
        (tmp_path / "a.png").write_bytes(encode_png(image, 300))
        assert picture(tmp_path / "a.png").tobytes() == image.tobytes()


def test_each_distinct_face_is_written_once(tmp_path):
    result = export(write_game(tmp_path), "png")
    assert names(result) == [f"cards/{name}.png" for name in ("ant-back", "ant", "bee", "cat-back", "cat")]
    assert picture(result.folder / "cards/ant.png").size == (750, 1050)
    assert "cards,Bee,1,cards/bee.png,cards/ant-back.png" in (result.folder / "faces.csv").read_text(
        "utf-8-sig"
    )


def test_dpi_bleed_transparency_and_jpeg(tmp_path):
    game = write_game(tmp_path)
    image = picture(export(game, "png", dpi=100, bleed="0.25in").folder / "cards/ant.png")
    assert (image.size, image.getpixel((0, 0))) == ((300, 400), RED)
    image = picture(export(game, "png", transparent=True).folder / "cards/ant.png")
    assert (image.getpixel((0, 0))[3], image.getpixel((0, 500))) == (0, (*RED, 255))
    result = export(game, "png", jpeg=True, dpi=100)
    assert middle(picture(result.folder / "cards/cat.jpg")) == pytest.approx(BLUE, abs=3)
    assert not names(result)


def test_only_changed_damaged_and_missing_images_are_drawn_again(tmp_path):
    game = write_game(tmp_path)
    first = export(game, "png", dpi=50)
    before = {path: path.read_bytes() for path in first.files}
    assert (first.drawn, export(game, "png", dpi=50).drawn) == (5, 0)
    (first.folder / "cards/ant.png").write_bytes(b"spoilt")
    (first.folder / "cards/cat.png").unlink()
    assert export(game, "png", dpi=50).drawn == 2
    assert {path: path.read_bytes() for path in first.files} == before
    write_game(tmp_path, cards=CARDS.replace("#1ea03c", "#000001"))
    assert export(game, "png", dpi=50).drawn == 1
    assert middle(picture(first.folder / "cards/bee.png")) == (0, 0, 1)
    (first.folder / "export.json").write_text("[", encoding="utf-8")
    assert export(game, "png", dpi=50).drawn == export(game, "png", dpi=60).drawn == 5


def test_an_error_in_the_game_leaves_the_last_export_alone(tmp_path):
    game = write_game(tmp_path)
    before = {path: path.read_bytes() for path in export(game, "png", dpi=50).files}
    write_game(tmp_path, cards=CARDS.replace("#1ea03c", "no-such-colour"))
    with pytest.raises(PnpError, match="no-such-colour"):
        export(game, "png", dpi=60)
    assert {path: path.read_bytes() for path in (tmp_path / "out").rglob("*.*")} == before


def test_awkward_names_stay_text(tmp_path):
    cards = 'name,ink,rear\n"../[a],b",#010000,red\nCON,#020000,red\n"@SUM(1)",#030000,red\ncon,#040000,red\n'
    result = export(write_game(tmp_path, cards=cards), "png", dpi=20)
    assert len({name.lower() for name in names(result, "cards/*.png")}) == 5
    assert "'@SUM(1)" in (result.folder / "faces.csv").read_text("utf-8-sig")


@pytest.mark.parametrize(
    "words",
    [
        "--to moon",
        "--to tts --dpi 100",
        "--to png --dpi 0",
        "--to png --bleed 11",
        "--to png --bleed wide",
        "--to png --jpeg --transparent",
        "--to tts --base-url example.com",
    ],
)
def test_wrong_options_are_wrong_usage(tmp_path, words):
    run = CliRunner().invoke(
        command, [str(write_game(tmp_path)), "--out", str(tmp_path / "out"), *words.split()]
    )
    assert run.exit_code == 2 and not (tmp_path / "out").exists()


def test_the_command_succeeds_when_only_some_pieces_are_made(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = write_game(tmp_path, component(), component("odd", size="100x100mm"))
    run = CliRunner().invoke(command, [str(game), "--to", "makeplayingcards"])
    assert run.exit_code == 0 and "odd is left out" in run.stderr
    assert (tmp_path / "output/game/makeplayingcards/poker/fronts/001-ant.png").is_file()


def test_progress_counts_every_image_drawn(tmp_path):
    steps = []
    result = export(write_game(tmp_path), "png", dpi=20, progress=lambda *step: steps.append(step))
    assert [step[1:] for step in steps if step[0] == "Drawing images"] == [(n, 5) for n in range(6)]
    assert len(list(result.folder.glob("cards/*.png"))) == 5
