import csv
import json
import re
from pathlib import Path

from support.export_colors import BLUE, GREEN, RED, WHITE, YELLOW
from support.export_games import (
    checklist,
    component,
    export,
    many_cards,
    mark_box,
    middle,
    picture,
    write_game,
)


def objects(result):
    return json.loads((result.folder / "test-game.json").read_text(encoding="utf-8"))["ObjectStates"]


def local(address):
    assert address.startswith("file:///")
    return picture(Path("/", address.removeprefix("file:///")))


def cell(sheet, columns, rows, index):
    assert sheet.width % columns == sheet.height % rows == 0 and max(sheet.size) <= 4096
    width, height = sheet.width // columns, sheet.height // rows
    row, column = divmod(index, columns)
    return sheet.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


def dealt(deck):
    """Each card's name, front and back, found as the game would find them."""
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    images = {s[key]: local(s[key]) for s in deck["CustomDeck"].values() for key in ("FaceURL", "BackURL")}
    for card in deck["ContainedObjects"]:
        number, index = divmod(card["CardID"], 100)
        sheet = deck["CustomDeck"][str(number)]
        grid = sheet["NumWidth"], sheet["NumHeight"], index
        assert grid[0] <= 10 and grid[1] <= 7 and sheet["BackIsHidden"]
        back = images[sheet["BackURL"]]
        yield (
            card["Nickname"],
            cell(images[sheet["FaceURL"]], *grid),
            cell(back, *grid) if sheet["UniqueBack"] else back,
        )


def test_tts_cards_have_their_names_copies_and_backs(tmp_path):
    own, shared = objects(export(write_game(tmp_path, component(), component("more", back="same")), "tts"))
    want = [("Ant", RED, YELLOW)] * 3 + [("Bee", GREEN, YELLOW)] + [("Cat", BLUE, WHITE)] * 2
    assert [(name, middle(front), middle(back)) for name, front, back in dealt(own)] == want
    assert {middle(back) for _, _, back in dealt(shared)} == {YELLOW}
    assert not own["CustomDeck"].keys() & shared["CustomDeck"].keys()
    for _, front, _ in dealt(own):  # nothing of a neighbour's bleed
        assert {front.getpixel((x, y)) for x in (0, -1) for y in (0, -1)} == {middle(front)}


def test_tts_deck_of_more_than_seventy_designs(tmp_path):
    (deck,) = objects(export(write_game(tmp_path, component(size="micro"), cards=many_cards(72)), "tts"))
    assert len(deck["CustomDeck"]) == 2
    want = [(f"Card {n}", (n, 100, 0), (0, 100, n)) for n in range(72)]
    assert [(name, middle(front), middle(back)) for name, front, back in dealt(deck)] == want


def test_tts_landscape_cards_lie_sideways(tmp_path):
    (deck,) = objects(export(write_game(tmp_path, component(size="3.5x2.5in")), "tts"))
    _, front, _ = next(dealt(deck))
    assert deck["SidewaysCard"] and front.size == (750, 1050) and mark_box(front)[0] > 500


def test_tts_tiles_tokens_boards_and_a_lone_card(tmp_path):
    parts = [
        component("tiles", "tile", "44mm", more='shape = "hex"'),
        component("chips", "token", "20x20mm", back=None, more='shape = "circle"'),
        component("map", "board", "100x80mm", data="one.csv"),
        component("aid", data="one.csv"),
    ]
    game = write_game(tmp_path, *parts)
    (game / "one.csv").write_text(many_cards(1), encoding="utf-8")
    tiles, chips, board, card = everything = objects(export(game, "tts"))
    assert [tile["Nickname"] for tile in tiles["ContainedObjects"]] == ["Ant"] * 3 + ["Bee"] + ["Cat"] * 2
    tile = tiles["ContainedObjects"][0]["CustomImage"]
    assert tile["CustomTile"]["Type"] == 1 and middle(local(tile["ImageSecondaryURL"])) == YELLOW
    assert [chip["Name"] for chip in chips["ContainedObjects"]] == ["Custom_Token"] * 6
    chip = local(chips["ContainedObjects"][0]["CustomImage"]["ImageURL"])
    assert (chip.getpixel((0, 0))[3], chip.getpixel((200, 118))) == (0, (*RED, 255))
    assert (board["Name"], card["Name"]) == ("Custom_Tile", "Card")
    guids = re.findall(r'"GUID": "([0-9a-f]{6})"', json.dumps(everything))
    assert len(guids) == len(set(guids)) == 16


def test_tts_base_url_points_at_the_written_files(tmp_path):
    result = export(write_game(tmp_path), "tts", base_url="https://example.com/game")
    addresses = set(re.findall(r'URL": "([^"]+)"', json.dumps(objects(result))))
    assert (
        addresses
        == {f"https://example.com/game/{path.name}" for path in result.folder.glob("*.png")}
        != set()
    )


def test_screentop_lists_lead_to_the_right_cells(tmp_path):
    result = export(write_game(tmp_path, component(size="micro"), cards=many_cards(72)), "screentop")
    listed = re.findall(r"`(\S+\.png)` *\| (\d+) *\| (\d+)", checklist(result))
    sheets = {
        name: (picture(result.folder / name), int(columns), int(rows)) for name, rows, columns in listed
    }
    pieces = list(csv.DictReader((result.folder / "pieces.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert len(pieces) == 72
    for n, piece in enumerate(pieces):
        for side, color in (("front", (n, 100, 0)), ("back", (0, 100, n))):
            assert middle(cell(*sheets[piece[f"{side} sheet"]], int(piece[f"{side} index"]) - 1)) == color


def test_tts_tiles_get_a_bag_for_each_shared_back(tmp_path):
    rows = "name,count,ink,rear\nA,2,red,red\nB,1,blue,blue\nC,1,green,red\nD,1,gold,blue\n"
    bags = objects(export(write_game(tmp_path, component("tiles", "tile", "30x30mm"), cards=rows), "tts"))
    assert [[tile["Nickname"] for tile in bag["ContainedObjects"]] for bag in bags] == [
        ["A", "A", "C"],
        ["B", "D"],
    ]


def test_screentop_uses_more_sheets_rather_than_blur_large_pieces(tmp_path):
    game = write_game(tmp_path, component("mats", "board", "250x250mm", back=None), cards=many_cards(5))
    listed = re.findall(r"\| (\d+) +\| (\d+) x \d+ ", checklist(export(game, "screentop")))
    assert [int(faces) for faces, _ in listed] == [3, 2] and all(int(width) >= 1575 for _, width in listed)


def test_tts_tiles_and_boards_with_no_back_are_blank_beneath(tmp_path):
    parts = component("tiles", "tile", "44mm", back=None), component("map", "board", "100x80mm", back=None)
    result = export(write_game(tmp_path, *parts, cards=many_cards(1)), "tts")
    assert [middle(local(made["CustomImage"]["ImageSecondaryURL"])) for made in objects(result)] == [
        WHITE
    ] * 2
    assert [found.code for found in result.diagnostics].count("no-back") == 2


def test_tts_token_scale_follows_the_longer_side(tmp_path):
    sizes = {"wide": "40x20mm", "tall": "20x40mm", "small": "20x20mm"}
    parts = [component(name, "token", size, back=None) for name, size in sizes.items()]
    made = objects(export(write_game(tmp_path, *parts, cards=many_cards(1)), "tts"))
    wide, tall, small = (each["Transform"]["scaleX"] for each in made)
    assert wide == tall == 2 * small
