import io
import json
import random
from collections import Counter

import pypdf
import pytest
from PIL import Image
from support.export_colors import BLUE, GREEN, RED, WHITE, YELLOW
from support.export_games import checklist, component, export, many_cards, mark_box, middle, write_game
from support.table_readers import check_apart, members, read_pcio, read_vtt

from pnp.core.diagnostics import PnpError
from pnp.core.folders import load_spec

READERS = {"virtualtabletop": read_vtt, "playingcards-io": read_pcio}
both = pytest.mark.parametrize("target", READERS)
ACTS = "name,count,ink,rear,Act\nA,2,red,red,10\nB,1,blue,red,2\nC,1,green,red,10\nD,3,gold,red,2\n"
ACTS += "E,1,red,red,\n"
DIE = '[component.dice]\nkind = "die"\ndice = 2\ndata = "six.csv"\nfront = "flat.xml.j2"\n'
DIE += 'allow = ["color-blind"]\n'
FLAT = '<face fill="{{ ink }}"/>'


@pytest.fixture(autouse=True)
def small_images(monkeypatch):
    for target in READERS:
        monkeypatch.setitem(load_spec(f"vendors/{target}"), "dpi", 50)


def table_of(game, target, **options):
    return READERS[target](export(game, target, **options).folder)


def near(image, color):
    return all(abs(got - wanted) <= 3 for got, wanted in zip(middle(image), color, strict=True))


def names_in(table):
    return ["".join(sorted(piece.name for piece in stack)) for stack in table.stacks]


def routine_of(table, words):
    (button,) = (each for each in table.widgets.values() if each.get("text") == words)
    return button["clickRoutine"]


@both
def test_a_deck_is_a_face_down_pile_beside_an_empty_discard(tmp_path, target):
    table = table_of(write_game(tmp_path), target)
    (pile,) = table.stacks
    assert Counter(piece.name for piece in pile) == {"Ant": 3, "Bee": 1, "Cat": 2}
    sides = {"Ant": (RED, YELLOW), "Bee": (GREEN, YELLOW), "Cat": (BLUE, WHITE)}
    for piece in pile:
        assert near(piece.front, sides[piece.name][0]) and near(piece.back, sides[piece.name][1])
        assert not piece.is_face_up
        assert mark_box(piece.front) == pytest.approx((10, 10, 30, 30), abs=1.5)  # upright, with no bleed
    (discard,) = (box for key, box in table.holders.items() if key != pile[0].holder)
    assert discard[1:] == table.holders[pile[0].holder][1:] and {"Cards", "Discard"} <= set(table.words)
    assert table.hand[3] > pile[0].box[3]


@both
def test_the_pile_is_shuffled_and_the_file_is_the_same_every_time(tmp_path, target):
    game = write_game(tmp_path, component(size="micro", back="same"), cards=many_cards(30))
    first = export(game, target)
    order = [int(piece.name.split()[1]) for piece in READERS[target](first.folder).pieces]
    assert sorted(order) == list(range(30)) and order not in (sorted(order), sorted(order, reverse=True))
    before = [path.read_bytes() for path in first.files]
    (first.folder / "export.json").unlink()
    again = export(game, target, overwrite=True)
    assert (first.drawn, again.drawn) == (31, 31) and before == [path.read_bytes() for path in again.files]


@both
def test_a_second_export_draws_only_what_changed(tmp_path, target):
    game = write_game(tmp_path)
    export(game, target)
    cards = game / "cards.csv"
    cards.write_text(cards.read_text().replace("#1ea03c", "#808080"))
    result = export(game, target)
    fronts = {piece.name: piece.front for piece in READERS[target](result.folder).pieces}
    assert result.drawn == 1 and near(fronts["Bee"], (128, 128, 128)) and near(fronts["Ant"], RED)
    (archive,) = result.folder.glob("test-game.*")
    archive.write_bytes(archive.read_bytes()[:-99])
    assert export(game, target, overwrite=True).drawn == 5


@both
@pytest.mark.parametrize(("kind", "holders"), [("card", 4), ("tile", 2), ("token", 2)])
def test_a_column_splits_the_pieces_into_piles(tmp_path, target, kind, holders):
    table = table_of(write_game(tmp_path, component(kind=kind, more='piles = "act"'), cards=ACTS), target)
    assert names_in(table) == ["BDDD", "AAC", "E"]
    assert [stack[0].is_face_up for stack in table.stacks] == [False, False, True]
    assert [word.removeprefix("Cards: ") for word in table.words if "Act" in word] == [
        "Act 2",
        "Act 10",
        "no Act",
    ]
    assert len(table.holders.keys() - {table.stacks[2][0].holder}) == holders


@both
def test_tokens_figures_and_boards_lie_face_up_at_one_scale(tmp_path, target):
    game = write_game(
        tmp_path,
        component("coins", "token", "35mm", back=None, more='shape = "circle"'),
        component("heroes", "standee", "25x40mm", back=None, data="one.csv"),
        component("map", "board", "400x300mm", back=None, data="one.csv"),
        '[component.box]\nkind = "tuckbox"\nholds = ["coins"]\n',
    )
    (game / "one.csv").write_text(many_cards(1))
    result = export(game, target)
    table = READERS[target](result.folder)
    assert sorted(names_in(table)) == ["AntAntAnt", "Bee", "Card 0", "Card 0", "CatCat"]
    assert all(piece.is_face_up for piece in table.pieces)
    coin = next(piece for piece in table.pieces if piece.name == "Ant")
    assert coin.front.getpixel((0, 0))[3] == 0 and near(coin.front, RED) and near(coin.back, RED)
    assert max(piece.box[2] for piece in table.pieces) / coin.box[2] == pytest.approx(400 / 35, rel=0.03)
    assert "- box: a virtual table needs no box." in checklist(result)


@both
def test_tokens_that_differ_under_one_back_are_drawn_unseen(tmp_path, target):
    game = write_game(tmp_path, component("loot", "token", "25mm", back="same"), cards=many_cards(5))
    (pile,) = table_of(game, target).stacks
    assert len(pile) == 5 and not any(piece.is_face_up for piece in pile)


@both
def test_text_from_cells_stays_text(tmp_path, target):
    odd = '<img src=x> ${PROPERTY id} "é" \\ 龍'
    cell = '"' + odd.replace('"', '""') + '"'
    cards = f"name,count,ink,rear,set\n{cell},1,red,red,{cell}\n../_meta,1,blue,red,{cell}\n"
    game = write_game(tmp_path, 'credit = "<b>Us</b> & co"\n', component(more='piles = "set"'), cards=cards)
    table = table_of(game, target)
    assert {piece.name for piece in table.pieces} == {odd, "../_meta"}
    assert any(word.endswith(odd) for word in table.words)
    for widget in table.widgets.values():
        rest = {key: value for key, value in widget.items() if key not in ("text", "label", "cardTypes")}
        assert "<img" not in json.dumps(rest)
    if target == "virtualtabletop":
        assert table.about["attribution"] == "&lt;b&gt;Us&lt;/b&gt; &amp; co"


def test_vtt_hand_is_private_and_the_buttons_work_on_their_own_pile(tmp_path):
    table = table_of(write_game(tmp_path), "virtualtabletop")
    (hand,) = (each for each in table.widgets.values() if each.get("childrenPerOwner"))
    assert (hand["onEnter"]["activeFace"], hand["onLeave"]["activeFace"]) == (1, 0)
    pile = table.pieces[0].holder
    (discard,) = table.holders.keys() - {pile}
    shuffle = {"func": "SHUFFLE", "holder": pile}
    assert table.widgets[pile]["gameStartRoutine"] == [shuffle] == routine_of(table, "Shuffle")[-1:]
    gather, *_, last = routine_of(table, "Reshuffle")
    assert (gather["from"], gather["to"], gather["count"], last) == (discard, pile, "all", shuffle)
    assert table.widgets[discard]["onEnter"]["activeFace"] == 1


@pytest.mark.parametrize(("shape", "step"), [("square", 90), ("hex", 60)])
def test_vtt_clicks_turn_a_tile_all_the_way_round_and_then_over(tmp_path, shape, step):
    game = write_game(tmp_path, component("tiles", "tile", "50mm", back="same", more=f'shape = "{shape}"'))
    (deck,) = (each for each in table_of(game, "virtualtabletop").widgets.values() if "cardDefaults" in each)
    tile, seen = {"activeFace": 0, "rotation": 0}, []

    def run(routine):
        for each in routine:
            if each["func"] == "IF":
                is_so = tile[each["operand1"].removeprefix("${PROPERTY ")[:-1]] == each["operand2"]
                run(each["thenRoutine" if is_so else "elseRoutine"])
            else:
                tile[each["property"]] = each["value"] + tile[each["property"]] * (each["relation"] == "+")

    for _ in range(360 // step + 1):
        run(deck["cardDefaults"]["clickRoutine"])
        seen.append(tuple(tile.values()))
    assert seen == [*((1, angle) for angle in range(0, 360, step)), (0, 0)]


def dice_game(tmp_path):
    game = write_game(tmp_path, DIE, flat=FLAT)
    (game / "six.csv").write_text("ink\n" + "".join(f"#{n * 40:02x}6400\n" for n in range(1, 7)))
    return game


def pips(image):
    return round(middle(image)[0] / 40)


def test_dice_are_dice_in_vtt(tmp_path):
    table = table_of(dice_game(tmp_path), "virtualtabletop")
    assert [list(map(pips, die)) for die in table.dice] == [[1, 2, 3, 4, 5, 6]] * 2 and not table.pieces


def test_dice_are_piles_to_shuffle_in_pcio(tmp_path):
    result = export(dice_game(tmp_path), "playingcards-io")
    table = read_pcio(result.folder)
    sides = [[(pips(piece.front), pips(piece.back)) for piece in die] for die in table.stacks]
    assert sides == [[(n, n) for n in range(1, 7)]] * 2
    assert all(table.widgets[holder]["hasShuffleButton"] for holder in table.holders)
    assert "die-as-pile" in {found.code for found in result.diagnostics}


def test_dice_are_dice_in_tts(tmp_path):
    result = export(dice_game(tmp_path), "tts")
    dice = json.loads((result.folder / "test-game.json").read_bytes())["ObjectStates"]
    assert [(die["Name"], die["CustomImage"]["CustomDice"]) for die in dice] == [
        ("Custom_Dice", {"Type": 1})
    ] * 2
    (path,) = result.folder.glob("*.png")
    with Image.open(path) as image:
        side = image.width // 3
        cells = [
            image.crop((x * side, y * side, (x + 1) * side, (y + 1) * side)) for y in (1, 2) for x in range(3)
        ]
        assert image.height == image.width and list(map(pips, cells)) == [2, 4, 5, 1, 3, 6]


def test_the_rulebook_is_on_the_vtt_table_and_beside_the_pcio_file(tmp_path):
    game = write_game(
        tmp_path, 'bring = ["a pencil"]\n', component(), '[component.rules]\nkind = "booklet"\n'
    )
    (game / "rulebook.md").write_text("# Rules\n\nDraw a card.\n")
    (pages,) = table_of(game, "virtualtabletop").books
    result = export(game, "playingcards-io", overwrite=True)
    assert len(pypdf.PdfReader(result.folder / "rules.pdf").pages) == len(pages) > 0
    assert "rules.pdf" in checklist(result) and "a pencil" in checklist(result)


def test_an_image_over_the_limit_is_drawn_smaller(tmp_path, monkeypatch):
    monkeypatch.setitem(load_spec("vendors/playingcards-io"), "max_bytes", 1000)
    files = members(export(write_game(tmp_path), "playingcards-io").folder, "pcio")
    images = [data for name, data in files.items() if name.startswith("userassets")]
    assert len(images) == 5 and all(len(data) < 1000 for data in images)
    assert all(10 < Image.open(io.BytesIO(data)).width < 125 for data in images)


@both
def test_a_game_too_large_for_the_table_is_refused(tmp_path, target):
    cards = "name,count,ink,rear\n" + "".join(f"Card {n},1,red,red\n" for n in range(400))
    with pytest.raises(PnpError) as raised:
        export(write_game(tmp_path, component(more='piles = "name"'), cards=cards), target)
    (found,) = (each for each in raised.value.diagnostics if each.severity == "error")
    assert found.code == "table-full" and "fewer different values" in found.hint and found.place.line
    assert not (tmp_path / "out").exists()


def test_pcio_warns_of_more_pieces_than_a_room_takes(tmp_path):
    game = write_game(tmp_path, cards="name,count,ink,rear\nA,700,red,red\nB,600,blue,red\n")
    assert len(table_of(game, "playingcards-io", warns=["table-full"]).pieces) == 1300


@both
@pytest.mark.parametrize("seed", range(5))
def test_any_mix_of_components_lies_apart_and_on_the_table(tmp_path, monkeypatch, target, seed):
    """The readers check the places."""
    monkeypatch.setitem(load_spec(f"vendors/{target}"), "dpi", 15)
    chance, parts = random.Random(seed), []
    sides = {
        "card": (40, 130),
        "tile": (25, 100),
        "token": (12, 40),
        "standee": (20, 50),
        "board": (100, 260),
    }
    for number in range(chance.randint(2, 8)):
        kind = chance.choice(list(sides))
        size = "{}x{}mm".format(*(chance.randint(*sides[kind]) for _ in "xy"))
        more = f'title = "{"Wide " * chance.randint(1, 9)}"\n' + chance.choice(["", 'piles = "act"'])
        parts.append(component(f"part{number}", kind, size, more=more))
    game = write_game(tmp_path, *parts, cards=ACTS, front=FLAT, back=FLAT)
    assert len(table_of(game, target).pieces) == 8 * len(parts)


@pytest.mark.parametrize("boxes", [[(0, 0, 10, 10), (9, 9, 10, 10)], [(1595, 0, 10, 10)], [(0, -1, 10, 10)]])
def test_the_readers_see_a_piece_out_of_place(boxes):
    with pytest.raises(AssertionError):
        check_apart(boxes)
