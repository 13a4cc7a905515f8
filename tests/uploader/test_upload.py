"""What reaches the site, and what a second upload does."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from support.export_colors import BLUE, GREEN, RED, WHITE, YELLOW
from support.export_games import CARDS, component, write_game
from support.upload_kit import TO, failure, upload, warnings_of

import pnp
from pnp.exporters import drawing
from pnp.exporters.model import Item
from pnp.exporters.products import load_vendor
from pnp.exporters.targets import thegamecrafter
from pnp.exporters.targets.thegamecrafter.tuckbox import _title
from pnp.uploader.service import identity_of, load_service

DECK = [("Ant", 3, RED, YELLOW), ("Bee", 1, GREEN, YELLOW), ("Cat", 2, BLUE, WHITE)]
COINS = [("Ant", 3, RED, YELLOW), ("Bee", 1, GREEN, YELLOW), ("Cat", 2, BLUE, YELLOW)]


def printed(site):
    def colour(id):
        image = site.image(id)
        return image.getpixel((image.width * 2 // 3, image.height * 2 // 3))

    [game] = [each for each in site.all("game") if each["id"] not in site.by_hand]
    return site.printed(game, colour)


def edit(game, old, new, file="cards.csv"):
    text = (game / file).read_text(encoding="utf-8")
    assert old in text
    (game / file).write_text(text.replace(old, new), encoding="utf-8")


def test_pieces_arrive_with_their_images_and_quantities(site, game):
    edit(game, '"Test Game"', '"Test Game"\nplayers = [2, 4]\ndescription = "Ants & bees"', "game.toml")
    result = upload(game)
    assert printed(site) == [("Cards", "MicroDeck", 1, DECK), ("Coins", "SmallCircleChit", 1, COINS)]
    [made] = site.all("game")
    wanted = {
        "name": "Test Game",
        "description": "Ants & bees",
        "min_players": 2,
        "max_players": 4,
        "public": 0,
    }
    assert wanted.items() <= made.items()
    assert result.address == f"https://www.thegamecrafter.com/make/games/{made['id']}"
    assert (result.price, result.images, len(site.all("file"))) == (12.34, 9, 9)
    assert not warnings_of(result) and not site.sessions


def test_boards_booklets_and_boxes(site, tmp_path):
    others = '[component.rules]\nkind = "booklet"\nsize = "poker"\nsource = "rules.md"\n'
    others += '[component.box]\nkind = "tuckbox"\nholds = ["cards"]\n'
    board = component("map", "board", "4x4in", data="map.csv")
    folding = component("world", "board", "9x18in", back=None, front="same", data="map.csv")
    game = write_game(tmp_path, component(back="same"), board, folding, others)
    (game / "map.csv").write_text("name,count,ink,rear\nIsle,2,#c81e1e,#2846be\n")
    (game / "rules.md").write_text("# Rules\n\nPlay a card.\n")
    result = upload(game)
    box, cards, isle, rules, world = site.printed(site.all("game")[0], lambda id: site.image(id).size)
    assert box[1:] == ("PokerTuckBox36", 1, [(2100, 1800)])
    assert [card[1] for card in cards[3]] == [3, 1, 2]
    assert isle[1:] == ("SmallSquareBoard", 1, [("Isle", 2, (1275, 1275), (1275, 1275))])
    assert rules[1:] == ("SmallBooklet", 1, [(f"Page {n}", n, (825, 1125)) for n in (1, 2, 3, 4)])
    assert world[1:] == ("BiFoldBoard", 2, [(2775, 5475)])
    assert set(site.content.values()) == {
        path.read_bytes() for path in pnp.export(game, TO, tmp_path / "out").files if path.suffix == ".png"
    }
    assert "not-uploaded" not in warnings_of(result)


def test_standees_screens_dice_and_a_box_with_a_lid(site, tmp_path):
    others = (
        '[component.heroes]\nkind = "standee"\nsize = "19x42.5mm"\nrows = [{ name = "Orc", count = 3 }]\n'
    )
    others += '[component.hide]\nkind = "screen"\nsize = "10x3.5in"\nrows = [{ name = "Red" }]\n'
    others += '[component.die]\nkind = "die"\ndice = 2\n[component.outer]\nkind = "box"\nholds = ["cards"]\n'
    result = upload(write_game(tmp_path, component(), others))
    parts = {part[1]: part[2:] for part in site.printed(site.all("game")[0], lambda id: site.image(id).size)}
    assert parts["MediumStandee"] == (1, [("Orc", 3, (300, 750), (300, 750))])
    assert parts["SmallScreen"] == (1, [("Red", 1, (3075, 1200), (3075, 1200))])
    assert parts["CustomColorD6"] == (2, [(180, 180)] * 6)
    assert parts["SmallProBox"] == (1, [(3450, 2700)] * 2)
    assert not warnings_of(result).keys() & {"not-made", "not-uploaded"}


def test_large_counts_many_cards_and_namesakes(site, tmp_path):
    rows = "".join(f"Ant{' é' * 40},1,#c81e1e,{n}\n" for n in range(130))
    cards = f"name,count,ink,number\nBee,120,#1ea03c,0\n{rows}"
    game = write_game(tmp_path, component(size="1.25x1.75in", back="same"), cards=cards)
    upload(game)
    [(_, _, _, deck)] = printed(site)
    assert sorted(card[1:] for card in deck) == [(1, RED, YELLOW)] * 130 + [
        (n, GREEN, YELLOW) for n in (21, 99)
    ]
    assert len(site.all("file")) == 3
    since = len(site.calls)
    upload(game)
    assert site.changes(since) == []


def test_a_second_upload_sends_only_what_changed(site, game):
    upload(game)
    for card in site.all("card"):
        card["has_proofed_face"] = 1
    site.all("game")[0]["description"] = "Written on the site"
    since = len(site.calls)
    assert {step.action for step in upload(game).steps} == {"keep"}
    assert site.changes(since) == []

    edit(game, "Ant,3,#c81e1e", "Ant,3,#ffffff")
    edit(game, "Bee,1", "Bee,5")
    edit(game, "Cat", "Dog")
    planned = pnp.upload(game, TO, dry_run=True)
    result = upload(game)
    assert (planned.steps, planned.images, planned.address) == (result.steps, result.images, result.address)
    assert result.steps[0].details == "add Dog; change Ant, Bee; remove Cat"
    assert printed(site)[0][3] == [
        ("Ant", 3, WHITE, YELLOW),
        ("Bee", 5, GREEN, YELLOW),
        ("Dog", 2, BLUE, WHITE),
    ]
    assert [card.get("has_proofed_face") for card in site.all("card")] == [0, 1, None]
    assert len(site.changes(since)) == result.images + 2 * 4 <= 10
    assert site.all("game")[0]["description"] == "Written on the site"


def test_backs_go_from_own_to_shared_and_back(site, game):
    upload(game)
    edit(game, '"back.xml.j2"', '"same.xml.j2"', "game.toml")
    upload(game)
    assert printed(site)[0][3] == COINS
    edit(game, '"same.xml.j2"', '"back.xml.j2"', "game.toml")
    edit(game, '"0.5in"', '"1in"', "game.toml")
    assert [step.action for step in upload(game).steps] == ["update", "create", "remove"]
    assert printed(site) == [("Cards", "MicroDeck", 1, DECK), ("Coins", "LargeCircleChit", 1, DECK)]


def test_a_site_that_does_not_say_how_to_give_a_token_its_own_back(site, game):
    edit(game, '"same.xml.j2"', '"back.xml.j2"', "game.toml")
    site.back_options["twosidedslugged"] = [0, 1]
    assert "several backs" in warnings_of(upload(game))["site-warning"].message


def test_a_new_release_sends_nothing(site, game, monkeypatch):
    upload(game)
    monkeypatch.setattr(drawing, "__version__", "999")
    since = len(site.calls)
    assert pnp.upload(game, TO, dry_run=True).images == upload(game).images == 0
    assert site.changes(since) == []


@pytest.mark.parametrize("kind", ["game", "deck", "card", "twosidedslugged", "file", "folder"])
def test_what_was_deleted_or_changed_on_the_site_is_put_back(site, game, kind):
    upload(game)
    before = printed(site)
    site.all("card")[0]["quantity"] = 50
    site.remove(site.all(kind)[-1])
    upload(game)
    assert printed(site) == before


def test_what_was_made_by_hand_is_left_alone(site, game):
    upload(game)
    [made], [coins] = site.all("game"), site.all("twosidedsluggedset")
    site.add("deck", name="Cards", identity="PokerDeck", quantity=1, game_id=made["id"])
    site.add("twosidedslugged", name="Ant", quantity=1, set_id=coins["id"])
    write_game(game.parent, component(size="1.25x1.75in"))
    result = upload(game)
    assert site.by_hand <= site.objects.keys()
    assert len(site.children(coins)) == 1
    assert [found.code for found in result.diagnostics].count("not-from-pnp") == 2


def test_a_game_of_the_same_name_is_neither_changed_nor_repeated(site, game):
    site.add("game", name="test game", designer_id=site.designer["id"])
    assert "name-taken" in failure(game)
    assert site.changes() == []
    first = upload(game, name="Second Try")
    assert (upload(game).name, upload(game).address) == ("Second Try", first.address)


def test_a_name_that_someone_else_has(site, game):
    site.add("game", name="Test Game", designer_id="another")
    assert "--name" in failure(game)["name-taken"].hint
    first = upload(game, name="Mine")
    assert upload(game).address == first.address


def test_a_renamed_game_is_the_same_game_but_a_copy_is_not(site, game, tmp_path):
    first = upload(game)
    edit(game, "Test Game", "Better Title", "game.toml")
    assert upload(game).address == first.address
    copy = shutil.copytree(game, tmp_path / "sequel")
    edit(copy, "Better Title", "Sequel", "game.toml")
    assert "copy" in failure(copy)["upload-record"].hint
    assert [each["name"] for each in site.all("game")] == ["Better Title"]


def test_a_published_game_is_not_changed(site, game):
    upload(game)
    site.all("game")[0]["public"] = 1
    since = len(site.calls)
    upload(game)
    edit(game, "Bee,1", "Bee,5")
    assert "game-published" in failure(game)
    assert site.changes(since) == []


def test_designers(site, game):
    other = site.add("designer", name="Side Project", user_id=site.user["id"])
    assert "Tabletop Works, Side Project" in failure(game)["which-designer"].hint
    upload(game, designer="side project")
    assert len(site.all("game", other)) == 1
    other["user_id"] = "another"
    assert "another account" in failure(game)["upload-record"].message


@pytest.mark.parametrize(
    "old, new", [("{", "["), ('"format": 1', '"format": 2'), ('"id": "', '"id": "../'), ('"card"', '"cart"')]
)
def test_a_damaged_record_stops_the_upload(site, game, old, new):
    upload(game)
    since = len(site.calls)
    edit(game, old, new, "uploaded.json")
    assert failure(game)["upload-record"].place.file == "uploaded.json"
    assert site.calls[since:] == []


def test_a_game_with_errors_and_a_dry_run_make_no_call(site, game):
    before = sorted(game.rglob("*"))
    result = pnp.upload(game, TO, dry_run=True)
    assert [(step.action, step.product, step.contents) for step in result.steps] == [
        ("create", "Micro Deck", "6 pieces"),
        ("create", "Small Circle Chit", "6 pieces"),
    ]
    assert (result.address, result.images, sorted(game.rglob("*"))) == (None, 9, before)
    (game / "cards.csv").write_text(CARDS.replace("#c81e1e", "no colour"))
    assert failure(game)
    assert site.calls == []


@pytest.mark.parametrize("prices", [{}, {"cost": None}, {"cost": "soon"}, {"cost": 0}])
def test_no_price_is_made_up(site, game, prices):
    site.prices = prices
    assert upload(game).price is None


def test_every_product_of_the_export_has_a_row():
    vendor, service = load_vendor(TO), load_service(TO)
    titles = [each.title for each in vendor.products]
    titles += [each["title"] for each in (*vendor.figures["box"], vendor.figures["die"])]
    for name, shape in vendor.figures["tuckbox"]["shape"].items():
        titles += [_title({**die, "shape": name}) for die in shape["dies"]]
    assert [title for title in titles if not service.type_of(identity_of(title))] == []


def test_further_products_need_no_code_and_none_is_dropped_in_silence(site, game, monkeypatch):
    export = thegamecrafter.export

    def with_more(request):
        bundle = export(request)
        bundle.files["lid.png"] = drawing.compose([], (3450, 2700), 300)
        bundle.order.append(Item("box", "Box", {"top": "lid.png", "bottom": "lid.png"}, 1, "Small Pro Box"))
        bundle.order[1] = replace(bundle.order[1], product="Unheard-of Chit")
        return bundle

    monkeypatch.setattr(thegamecrafter, "export", with_more)
    assert "coins" in warnings_of(upload(game))["not-uploaded"].message
    assert printed(site) == [("Box", "SmallProBox", 1, [WHITE, WHITE]), ("Cards", "MicroDeck", 1, DECK)]


def test_each_language_is_a_game_of_its_own(site, game):
    (game / "cards.csv").write_text("name,name (de),ink,rear\nAnt,Ameise,#c81e1e,#f0dc28\n")
    for lang in (None, "de", None, "de"):
        upload(game, lang=lang)
    assert [each["name"] for each in site.all("game")] == ["Test Game", "Test Game (de)"]


def test_a_record_of_the_first_format_still_opens(game):
    shutil.copy(Path(__file__).parents[1] / "formats/1/uploaded.json", game)
    result = pnp.upload(game, TO, dry_run=True)
    assert result.address.endswith("/ID-0005")
    assert [(step.added, step.removed) for step in result.steps] == [((), ())] * 2
    assert "create" not in {step.action for step in result.steps}
