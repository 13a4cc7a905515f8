"""A run that reuses faces must give just what a first run gives."""

import io

import pytest
from PIL import Image
from preview_kit import CARDS, FRONT, GAME, save, small_game

from pnp.core.folders import FONTS
from pnp.game.loader import load_game
from pnp.layout.jinja.engine import Templates
from pnp.layout.reuse.memo import Memo
from pnp.pipeline.prepare import prepare
from pnp.preflight import run as preflight_run

TEMPLATE = "templates/front.xml.j2"
SUITS = GAME + '[table.suits]\ndata = "suits.csv"\n'
EDITED = {"cards.csv": CARDS.replace("Wades", "Flies")}
FEWER = {"cards.csv": CARDS.replace("Newt,1,navy,Hides\n", "")}


def png(color):
    file = io.BytesIO()
    Image.new("RGB", (200, 200), color).save(file, "PNG")
    return file.getvalue()


def font(family):
    return min((FONTS / family).glob("*.ttf")).read_bytes()


def drawing(element, top=""):
    return {TEMPLATE: top + FRONT.replace("</face>", f"{element}</face>")}


def showing(text, top=""):
    return drawing(f'<text x="6" y="50" width="50" color="white">{text}</text>', top)


def rules(body, more=""):
    return {"rules.py": f"from pnp.rules import figure, helper\n{more}\n{body}\n"}


def helper(result, parameters="cell", more=""):
    return rules(f"@helper\ndef ours({parameters}):\n    return {result}", more)


PICTURE = drawing('<image x="6" y="40" width="20" height="20" src="pond"/>')
ICON = drawing('<icon x="6" y="40" width="20" height="20" name="anchor"/>')
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="5" height="5"/></svg>'
LINKING = SQUARE.replace("<rect", '<image href="inner.png"')
SAME_SIZE = (
    '<text x="6" y="50" width="30" height="6" size="12" min-size="6" same-size="true">{{ rules }}</text>'
)
PARTS = '{% import "parts.j2" as parts %}'
NOTE = "import pathlib\nNOTE = pathlib.Path(__file__).with_name('note.txt')"
SHOWN = GAME + '[component.aid]\nfront = "aid.xml.j2"\n'
PIECE = '<face><piece x="5" y="5" width="30" height="40" component="animals" name="Heron"/></face>'

# The files to start with, and those then saved.
EDITS = {
    "cell": ({}, EDITED),
    "row removed": ({}, FEWER),
    "header": (showing("{{ component.columns[3].header }}"), {"cards.csv": CARDS.replace("Rules", "RULES")}),
    "row number": (showing("{{ row.row_number }}"), {"cards.csv": CARDS.replace("\nHeron", "\n,,,\nHeron")}),
    "fault that moves": (
        {"cards.csv": CARDS.replace("Digs", "Digs " * 60)},
        {"cards.csv": CARDS.replace("Digs", "Digs " * 60).replace("Otter,2,red,Swims\n", "")},
    ),
    "template": ({}, {TEMPLATE: FRONT.replace("14", "15")}),
    "include": (showing('{% include "bit.j2" %}') | {"templates/bit.j2": "a"}, {"templates/bit.j2": "b"}),
    "include that appears": (showing('{% include "bit.j2" ignore missing %}'), {"templates/bit.j2": "b"}),
    "template hidden by ours": (
        {"game.toml": GAME.replace("front.xml", "classic.xml")},
        {"templates/classic.xml.j2": FRONT},
    ),
    "setting": (showing("{{ game.title }}"), {"game.toml": GAME.replace("River", "Brook")}),
    "size": ({}, {"game.toml": GAME + 'size = "tarot"'}),
    "safe zone": ({}, {"game.toml": GAME + "safe = 9"}),
    "misspelt style": (
        showing('{{ style.get("accent", "") }}') | {"game.toml": GAME + '[style]\nacent = "red"'},
        EDITED,
    ),
    "picture": (PICTURE | {"art/pond.png": png("red")}, {"art/pond.png": png("blue")}),
    "picture that appears": (PICTURE, {"art/Pond.PNG": png("blue")}),
    "picture removed": (PICTURE | {"art/pond.png": png("red")}, {"art/pond.png": None}),
    "picture hidden by another": (PICTURE | {"art/pond.png": png("red")}, {"pond.png": png("blue")}),
    "picture that is nearly right": (
        drawing('<image height="9" src="pond.png"/>'),
        {"art/ponds.png": png("red")},
    ),
    "picture in an SVG": (
        PICTURE | {"art/pond.svg": LINKING, "art/inner.png": png("red")},
        {"art/inner.png": png("blue")},
    ),
    "icon hidden by ours": (ICON, {"icons/anchor.svg": SQUARE}),
    "icon named in a cell": (showing('{{ ":zzz:" | rich }}'), {"icons/zzz.svg": SQUARE}),
    "credit": (ICON, EDITED),
    "font": (
        showing('<span font="mine.ttf">Abc</span>') | {"fonts/mine.ttf": font("Arvo")},
        {"fonts/mine.ttf": font("Oswald")},
    ),
    "font that appears": (showing('<span font="mine.ttf">Abc</span>'), {"fonts/mine.ttf": font("Arvo")}),
    "same-size text": (drawing(SAME_SIZE), {"cards.csv": CARDS.replace("Wades", "Wades in deep water")}),
    "looked-up row": (
        showing('{{ lookup("suits", suit).word }}')
        | {"game.toml": SUITS, "suits.csv": "Suit,Word\nred,a\nnavy,b"},
        {"suits.csv": "Suit,Word\nred,c\nnavy,b"},
    ),
    "count made on import": (
        showing("{{ parts.total }}", PARTS) | {"templates/parts.j2": '{% set total = count_of("animals") %}'},
        FEWER,
    ),
    "component.rows": (showing("{{ component.rows[1].rules }}"), EDITED),
    "game.components": (showing("{{ game.components.animals.copies }}"), FEWER),
    "component.items()": (showing('{{ dict(component.items())["designs"] }}'), FEWER),
    "running count": (
        showing("{% do parts.seen.append(1) %}{{ parts.seen | length }}", PARTS)
        | {"templates/parts.j2": "{% set seen = [] %}"},
        EDITED,
    ),
    "shown piece": ({"game.toml": SHOWN, "templates/aid.xml.j2": PIECE}, EDITED),
    "helper": (showing("{{ ours(name) }}") | helper("cell.text[:2]"), helper("cell.text[:3]")),
    "helper that appears": (showing("{{ ours is defined }}"), helper("1")),
    "helper on import": (
        showing("{{ parts.word }}", PARTS) | {"templates/parts.j2": "{% set word = ours(1) %}"} | helper("1"),
        helper("2"),
    ),
    "helper that reads the game": (
        showing("{{ ours(row) }}") | helper("game['animals'].rows[-1] is row", "game, row"),
        FEWER,
    ),
    "helper that reads a file": (
        showing("{{ ours(1) }}") | helper("NOTE.read_text()", more=NOTE) | {"note.txt": "a"},
        {"note.txt": "b"},
    ),
    "helper that counts": (
        showing("{{ ours(name) }}") | helper("next(COUNT)", more="COUNT = iter(range(99))"),
        {"cards.csv": CARDS.replace("Heron,1", "Heron,0")},
    ),
    "helper that gives an object": (
        showing("{{ ours(1).word }}") | helper("Thing()", more="class Thing:\n    word = 'a'"),
        helper("Thing()", more="class Thing:\n    word = 'b'"),
    ),
    "figure": (
        showing("{{ figures.size }}")
        | rules("@figure\ndef size(game):\n    return len(game['animals'].rows)"),
        FEWER,
    ),
}


def drawn(folder, memo=None, **choices):
    if memo is None:
        return prepare(load_game(folder, **choices))
    with memo.used():
        return drawn(folder, **choices)


def faces(prepared):
    return [face for each in prepared.components.values() for design in each.designs for face in design.faces]


def outcome(prepared):
    return [face.digest for face in faces(prepared)], list(map(str, prepared.report)), prepared.credits


@pytest.mark.parametrize("edit", EDITS)
def test_no_face_is_stale(tmp_path, edit):
    start, saved = EDITS[edit]
    folder, memo = small_game(tmp_path, start), Memo()
    before = outcome(drawn(folder))
    assert outcome(drawn(folder, memo)) == before
    assert outcome(drawn(folder, memo)) == before
    save(folder, saved)
    after = outcome(drawn(folder))
    assert after != before
    assert outcome(drawn(folder, memo)) == after


def test_a_translation_is_followed_and_still_checked(tmp_path):
    cards = "Name,Name (de),Suit,Rules\nOtter,Fischotter,red,Swims\n"
    folder, memo = small_game(tmp_path, {"cards.csv": cards}), Memo()
    before = outcome(drawn(folder, memo, lang="de"))
    save(folder, {"cards.csv": cards.replace("Fischotter", "Wassermarder")})
    after = outcome(drawn(folder, memo, lang="de"))
    assert before != after == outcome(drawn(folder, lang="de"))
    assert "untranslated" in after[1][-1]


def counted(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(arguments) or real(*arguments))
    return calls


@pytest.mark.parametrize("start", [{}, showing("{{ ours(name) }}") | helper("cell.text[:2]"), ICON])
def test_one_edited_cell_redoes_one_row(tmp_path, monkeypatch, start):
    folder, memo = small_game(tmp_path, start), Memo()
    before = faces(drawn(folder, memo))
    rendered, inspected = (
        counted(monkeypatch, Templates, "xml"),
        counted(monkeypatch, preflight_run, "inspect_face"),
    )
    save(folder, EDITED)
    after = drawn(folder, memo)
    assert [str(variables["name"]) for *_, variables in rendered] == ["Heron", "Heron"]
    heron = after.components["animals"].face("Heron")
    assert [face for face in faces(after) if face not in before] == [heron] == [call[0] for call in inspected]


def test_one_repainted_picture_redoes_only_its_cards(tmp_path):
    files = drawing('<image x="6" y="40" width="20" height="20" src="{{ suit }}"/>')
    folder, memo = (
        small_game(tmp_path, files | {"art/red.png": png("red"), "art/navy.png": png("navy")}),
        Memo(),
    )
    before = faces(drawn(folder, memo))
    save(folder, {"art/navy.png": png("blue")})
    after = drawn(folder, memo)
    designs = after.components["animals"].designs
    assert [design.name for design in designs if design.front not in before] == ["Heron", "Newt"]
    assert folder / "art/red.png" in after.game.files.used
