import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from support.common import said
from support.export_colors import BLUE, GREEN, RED, WHITE, YELLOW
from support.export_games import checklist, component, export, mark_box, middle, names, picture, write_game

from pnp.core.diagnostics import PnpError
from pnp.exporters.products import load_vendor

PX = 300 / 25.4
BOX = '[component.box]\nkind = "tuckbox"\nholds = ["cards"]\n'


def one_design(copies):
    return f"name,count,ink,rear\nAnt,{copies},#c81e1e,#f0dc28\n"


@pytest.mark.parametrize("vendor", ["thegamecrafter", "makeplayingcards"])
def test_every_product_image_is_its_trim_and_about_its_bleed(vendor):
    printer = load_vendor(vendor)
    for product in printer.products:
        for side, pixels in zip(product.outline[:2], product.pixels, strict=True):
            assert product.shaped or 2.4 < (pixels / PX - side) / 2 < 6, product


def test_game_crafter_names_carry_quantities_and_pair_backs(tmp_path):
    result = export(write_game(tmp_path), "thegamecrafter")
    colors = {name: middle(picture(result.folder / name)) for name in names(result)}
    assert colors == {
        "cards/ant[face,3].png": RED,
        "cards/ant[back].png": YELLOW,
        "cards/bee[face,1].png": GREEN,
        "cards/bee[back].png": YELLOW,
        "cards/cat[face,2].png": BLUE,
        "cards/cat[back].png": WHITE,
    }
    assert "6 cards" in checklist(result) and "No real upload" in checklist(result)


@pytest.mark.parametrize(
    ("to", "settings", "trim", "pixels"),
    [
        ("thegamecrafter", {}, (63.5, 88.9), (825, 1125)),
        ("thegamecrafter", {"size": "63x88mm"}, (63, 88), (825, 1125)),
        ("thegamecrafter", {"size": "2x2in", "kind": "tile"}, (50.8, 50.8), (675, 675)),
        (
            "thegamecrafter",
            {"size": "1x1in", "kind": "token", "more": 'shape = "circle"'},
            (25.4, 25.4),
            (375, 375),
        ),
        ("thegamecrafter", {"size": "4x4in", "kind": "board"}, (101.6, 101.6), (1275, 1275)),
        ("makeplayingcards", {}, (63.5, 88.9), (822, 1122)),
        ("makeplayingcards", {"size": "63x88mm"}, (63, 88), (816, 1110)),
    ],
)
def test_the_trim_is_centred_at_true_size_and_the_bleed_is_filled(tmp_path, to, settings, trim, pixels):
    result = export(write_game(tmp_path, component(back="same", **settings), cards=one_design(1)), to)
    image = picture(result.folder / next(name for name in names(result) if "ant" in name))
    assert (image.size, image.mode) == (pixels, "RGB")
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    left, top = ((pixels[i] - trim[i] * PX) / 2 + 5 * PX for i in (0, 1))
    assert mark_box(image) == pytest.approx((left, top, left + 10 * PX, top + 10 * PX), abs=1.1)
    assert {image.getpixel((x, y)) for x in (0, pixels[0] - 1) for y in (0, pixels[1] - 1)} == {RED}


def test_a_landscape_card_is_turned_with_both_tops_at_one_edge(tmp_path):
    result = export(write_game(tmp_path, component(size="3.5x2.5in")), "thegamecrafter")
    front, back = (picture(result.folder / f"cards/ant[{side}].png") for side in ("face,3", "back"))
    assert front.size == back.size == (825, 1125)
    assert mark_box(front)[0] > 500 and mark_box(front)[1] < 200
    assert mark_box(back)[0] < 200 and mark_box(back)[1] > 800


def test_a_pointy_hex_is_turned_onto_the_flat_template(tmp_path):
    tiles = component("tiles", "tile", "44mm", more='shape = "hex"\norientation = "pointy"')
    result = export(write_game(tmp_path, tiles), "thegamecrafter")
    assert picture(result.folder / "tiles/ant[face,3].png").size == (675, 600)
    assert "Small Hex Tile" in checklist(result)


def test_a_piece_that_is_not_made_is_named_with_the_nearest_product(tmp_path):
    result = export(
        write_game(tmp_path, component(), component("odd", size="72x125mm")), "thegamecrafter", ["not-made"]
    )
    (left_out,) = said(result, "not-made")
    assert "odd" in left_out.message and "Tarot Deck" in left_out.message and left_out.place.line
    assert "Tarot Deck" in checklist(result)
    assert not any("odd" in name for name in names(result))


def test_nothing_is_written_if_nothing_is_made(tmp_path):
    with pytest.raises(PnpError, match=r"(?s)Tarot.*nothing-to-export"):
        export(write_game(tmp_path, component(size="72x125mm")), "makeplayingcards")
    assert not (tmp_path / "out").exists()


def test_a_size_that_is_nearly_right_is_reported(tmp_path):
    result = export(write_game(tmp_path, component(size="70x120mm"), cards=one_design(1)), "thegamecrafter")
    assert "not scaled" in said(result, "near-size")[0].message


def test_a_missing_back_is_blank_and_reported(tmp_path):
    result = export(write_game(tmp_path, component(back=None)), "thegamecrafter", ["no-back"])
    assert picture(result.folder / "cards[back].png").getcolors() == [(825 * 1125, WHITE)]
    assert said(result, "no-back") and "blank white back" in checklist(result)


def test_preflight_uses_the_vendors_resolution(tmp_path):
    front = '<face><image src="art.png" x="9" y="9" width="1in" height="1in"/></face>'
    game = write_game(tmp_path, cards=one_design(1), front=front)
    Image.new("RGB", (250, 250), RED).save(game / "art.png")
    assert not said(export(game, "png"), "low-resolution")
    assert len(said(export(game, "makeplayingcards", ["low-resolution"]), "low-resolution")) == 1
    Image.new("RGB", (100, 100), RED).save(game / "art.png")
    assert len(said(export(game, "makeplayingcards", ["low-resolution"]), "low-resolution")) == 1


def test_preflight_uses_the_vendors_safe_zone(tmp_path):
    front = '<face><text x="2.2" y="20" width="40" size="10">Near the edge</text></face>'
    game = write_game(tmp_path, component(more="safe = 2"), cards=one_design(1), front=front)
    assert not said(export(game, "png"), "safe-zone")
    assert said(export(game, "thegamecrafter", ["safe-zone"]), "safe-zone")


@pytest.mark.parametrize(("copies", "pixels"), [(36, (2100, 1800)), (37, (2325, 1950)), (108, (3075, 2250))])
def test_the_tuckbox_goes_on_the_smallest_die_that_holds_the_deck(tmp_path, copies, pixels):
    result = export(write_game(tmp_path, component(), BOX, cards=one_design(copies)), "thegamecrafter")
    assert picture(result.folder / "box.png").size == pixels
    assert not said(result, "safe-zone")


def test_tuckbox_panels_meet_at_the_dies_folds(tmp_path):
    fills = {"front": "#c81e1e", "back": "#1ea03c", "left": "#2846be", "right": "#f0dc28"}
    panel = f'<face fill="{{{{ {fills}.get(panel, "#000000") }}}}"/>'
    game = write_game(tmp_path, component(), BOX + 'template = "panel.xml.j2"\n', panel=panel)
    image = picture(export(game, "thegamecrafter").folder / "box.png")
    across = {1: BLUE, 200: BLUE, 205: RED, 958: RED, 963: YELLOW, 1123: YELLOW, 1128: GREEN, 1915: GREEN}
    assert {x: image.getpixel((x, 900)) for x in across} == across
    assert [image.getpixel((500, y)) for y in (349, 354, 1407, 1412)] == [(0, 0, 0), RED, RED, (0, 0, 0)]


@pytest.mark.parametrize(("size", "copies"), [("2.5x2.5in", 20), ("mini", 20)])
def test_a_deck_that_no_die_fits_has_its_box_named(tmp_path, size, copies):
    result = export(
        write_game(tmp_path, component(size=size), BOX, cards=one_design(copies)),
        "thegamecrafter",
        ["not-made"],
    )
    assert "Tuck Box" in said(result, "not-made")[0].message
    assert "box.png" not in names(result)


@pytest.mark.parametrize(("copies", "boxes", "pixels"), [(109, 2, (2550, 1950)), (217, 3, (2775, 2100))])
def test_a_deck_too_deep_for_one_die_is_shared_among_numbered_boxes(tmp_path, copies, boxes, pixels):
    panel = '<face fill="#0{{ box.number }}0{{ box.count }}00"/>'
    game = write_game(
        tmp_path, component(), BOX + 'template = "panel.xml.j2"\n', cards=one_design(copies), panel=panel
    )
    result = export(game, "thegamecrafter")
    images = [picture(result.folder / name) for name in names(result, "box*")]
    assert [(image.size, middle(image)) for image in images] == [
        (pixels, (n, boxes, 0)) for n in range(1, boxes + 1)
    ]
    assert said(result, "several-boxes") and f"evenly among {boxes}" in checklist(result)


def test_loose_tokens_go_in_a_poker_box(tmp_path):
    game = write_game(tmp_path, component(kind="token", size="1x1in"), BOX, cards=one_design(48))
    assert picture(export(game, "thegamecrafter").folder / "box.png").size == (2325, 1950)


def test_the_checklist_totals_each_product(tmp_path):
    result = export(
        write_game(tmp_path, component(), component("more"), cards=one_design(10)), "thegamecrafter"
    )
    assert re.search(r"Poker Deck .*\| 20 +\| 2 sheets of 18, with 16 to spare", checklist(result))


@pytest.mark.parametrize(
    ("to", "piece", "advice", "unsaid"),
    [
        (
            "makeplayingcards",
            component("odd", "token", "0.5x0.5in"),
            "Small Square Chit (0.5x0.5in) with --to thegamecrafter",
            "set size",
        ),
        (
            "thegamecrafter",
            component("odd", "standee", "22x30mm"),
            'set size = "12.7x28.6mm"',
            "--to",
        ),
        ("makeplayingcards", component("odd", "standee", "60x85mm"), 'flat piece with kind = "card"', "--to"),
        ("drivethrucards", BOX, "the nearest product is their poker tuck box", "US Poker"),
        ("makeplayingcards", BOX, "--to thegamecrafter", "set size"),
        ("makeplayingcards", BOX + "inside = [120, 120, 20]\n", "print it at home", "--to"),
    ],
)
def test_the_advice_for_a_piece_that_is_left_out_can_be_followed(tmp_path, to, piece, advice, unsaid):
    result = export(write_game(tmp_path, component(), piece, cards=one_design(1)), to, ["not-made"])
    (left_out,) = map(str, said(result, "not-made"))
    assert advice in left_out and unsaid not in left_out


def test_booklet_pages_are_in_reading_order_and_carry_the_icon_credit(tmp_path):
    booklet = '[component.rules]\nkind = "booklet"\nsource = "rules.md"\nsize = "poker"\n'
    front = '<face><icon name="shambling-zombie" x="9" y="9" width="20" height="20"/></face>'
    game = write_game(tmp_path, component(), booklet, cards=one_design(1), front=front)
    (game / "rules.md").write_text("# Rules\n\nTake turns.\n", encoding="utf-8")
    result = export(game, "thegamecrafter")
    assert names(result, "rules/*") == [f"rules/page-0{n}.png" for n in (1, 2, 3, 4)]
    assert picture(result.folder / "rules/page-01.png").size == (825, 1125)
    assert "Small Booklet" in checklist(result) and "game-icons.net" in checklist(result)


def test_mpc_fronts_and_backs_pair_up_and_the_order_file_agrees(tmp_path):
    result = export(write_game(tmp_path, component(size="63x88mm")), "makeplayingcards")
    deck = result.folder / "game"
    want = {"fronts": [RED] * 3 + [GREEN] + [BLUE] * 2, "backs": [YELLOW] * 4 + [WHITE] * 2}
    order = ElementTree.parse(deck / "order.xml").getroot()
    assert (order.findtext("details/quantity"), order.findtext("details/bracket")) == ("6", "18")
    for side, colors in want.items():
        assert [middle(picture(path)) for path in sorted((deck / side).iterdir())] == colors
        slots = [order.findtext("cardback") if side == "backs" else None] * 6
        for card in order.findall(f"{side}/card"):
            assert card.findtext("sourceType") == "Local File"
            for slot in card.findtext("slots").split(","):
                slots[int(slot)] = card.findtext("id")
        assert [middle(picture(deck / path)) for path in slots] == colors
    assert "up to 18 cards" in checklist(result)


def test_mpc_splits_a_deck_that_one_order_cannot_hold(tmp_path):
    result = export(write_game(tmp_path, component(size="tarot"), cards=one_design(161)), "makeplayingcards")
    assert [len(names(result, f"tarot-{n}/fronts/*")) for n in (1, 2)] == [160, 1]
    assert said(result, "split-order") and not names(result, "**/*.xml")


def test_mpc_checklist_says_where_autofill_looks(tmp_path):
    steps = checklist(export(write_game(tmp_path, component(size="63x88mm")), "makeplayingcards"))
    assert "beside itself" in steps and "`--directory`" in steps


def test_game_crafter_quantities_are_split_at_99(tmp_path):
    cards = one_design(200) + "Ant part 2,99,#1ea03c,#ffffff\nCat,0,#2846be,#ffffff\n"
    result = export(write_game(tmp_path, cards=cards), "thegamecrafter")
    entries = []
    for name in names(result, "cards/*face*"):
        stem, copies = re.fullmatch(r"(.*)\[face,(\d+)\].png", name).groups()
        sides = (middle(picture(result.folder / file)) for file in (name, f"{stem}[back].png"))
        entries.append((*sides, int(copies)))
    assert sorted(entries) == [(GREEN, WHITE, 99), (RED, YELLOW, 2), (RED, YELLOW, 99), (RED, YELLOW, 99)]
    assert said(result, "split-order") and "299 cards" in checklist(result)


@pytest.mark.parametrize(("pages", "warns"), [(20, []), (24, ["long-booklet"])])
def test_game_crafter_warns_of_a_booklet_over_20_pages(tmp_path, pages, warns):
    booklet = '[component.rules]\nkind = "booklet"\nsize = "poker"\ncover = false\nback_cover = false\n'
    game = write_game(tmp_path, booklet)
    (game / "rulebook.md").write_text("Go.{{ page_break() }}" * pages, encoding="utf-8")
    assert len(names(export(game, "thegamecrafter", warns))) == pages
