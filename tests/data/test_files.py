import pytest

from pnp.core.diagnostics import PnpError
from pnp.core.file_names import FileNames
from pnp.core.files import GameFiles
from pnp.data import Reader


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game/art/Foes").mkdir(parents=True)
    (tmp_path / "game/art/Foes/Big Orc.PNG").write_bytes(b"orc")
    return tmp_path / "game"


@pytest.mark.parametrize(
    "name", ["Foes\\Big Orc.PNG", "foes/big orc.png", "art\\foes\\BIG ORC", " Foes/Big Orc "]
)
def test_art_is_found_however_it_is_spelled(game, name):
    assert GameFiles(game).find(name, ("", "art"), (".png", ".jpg")).read_bytes() == b"orc"


def test_art_must_match_only_one_file(game):
    (game / "art/Foes/Big Orc.jpg").write_bytes(b"")
    with pytest.raises(PnpError, match="ambiguous-file"):
        GameFiles(game).find("foes/big orc", ("art",), (".png", ".jpg"))


def test_a_missing_file_names_the_nearest(game):
    assert GameFiles(game).hint_for("Foes/Big Ork.png", ("art",)) == 'did you mean "Foes/Big Orc.PNG"?'


def test_an_untrusted_game_reads_only_its_own_folder(game):
    outside = game.parent / "other.csv"
    outside.write_text("Name\nOrc\n", encoding="utf-8")
    for name in ("../other.csv", str(outside)):
        assert Reader(GameFiles(game)).read(name).total == 1
        with pytest.raises(PnpError, match="untrusted"):
            Reader(GameFiles(game, untrusted=True)).read(name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_text_saved_by_notepad(game, encoding):
    (game / "game.toml").write_bytes('title = "Café"\r\nformat = 1\r\n'.encode(encoding))
    assert GameFiles(game).read_text(game / "game.toml") == 'title = "Café"\nformat = 1\n'


def test_file_names_are_unique_and_legal_everywhere():
    names = FileNames()
    cards = ["Orc", "ORC", "Orc 2", 'Go: "now"/later', "CON", "com1", "???", "..", "Épée", "x" * 300]
    expected = [
        "orc",
        "orc-2",
        "orc-2-2",
        "go-now-later",
        "con-piece",
        "com1-piece",
        "piece",
        "piece-2",
        "épée",
    ]
    assert [names.stem(card) for card in cards] == [*expected, "x" * 48]
