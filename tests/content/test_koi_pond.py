"""Koi Pond: each check catches a broken copy, and what is printed follows the variants and the language."""

import pytest
from support.bundled_games import all_faults, copy_game, drawing_only, edit_rows, edit_text, rule_faults
from support.common import page_texts

import pnp
from pnp.core.face import texts_in
from pnp.pipeline.prepare import prepare

EVERYTHING = ["lake", "moon-village"]

BREAKAGES = [
    ("Koi", {"name": "First Ember"}, {"copies": 5}, "koi: want 60"),
    ("Koi", {"name": "First Ember"}, {"copies": 5}, "want 89"),
    (
        "Visitors",
        {"name": "Red Cat"},
        dict.fromkeys(["name", "name_(de)", "animal", "suit", "watches"]),
        "visitors: want 12",
    ),
    ("Ribbons", {"suit": "Red"}, {"copies": 2}, "ribbons: want 12"),
    (
        "Reference",
        {"topic": "Turn"},
        dict.fromkeys(["name", "name_(de)", "topic", "suit"]),
        "reference: want 4",
    ),
    ("Koi", {"name": "Still Water"}, {"rank": 2}, "error[alike]"),
    ("Koi", {"name": "Dusk"}, {"rank": 5}, "error[allowed]"),
    ("Koi", {"name": "Dusk"}, {"second_suit": "Red"}, "Dusk has the same suit twice"),
    ("Koi", {"name": "Dusk"}, {"second_suit": "White"}, "equally common; have blue-red 1"),
    ("Koi", {"name": "Dusk"}, {"second_suit": "Green"}, '"Green"'),
    ("Visitors", {"name": "Red Cat"}, {"suit": "Blue"}, "error[grid]"),
    ("Visitors", {"name": "Red Cat"}, {"watches": "River"}, "Red Cat must watch the house"),
    ("Ribbons", {"suit": "Red"}, {"suit": "Blue"}, "error[counts]"),
    ("Suits", {"suit": "Red"}, {"ornament": "iris"}, '"iris"'),
    ("Suits", {"suit": "Red"}, {"pattern": "waves"}, '"waves"'),
    ("Helpers", {"name": "Dog"}, {"copies": 3}, "error[counts]"),
    ("Helpers", {"name": "Dog"}, {"copies": 1}, "6 players need 78 cards to draw"),
    ("Villagers", {"name": "Wanderer"}, {"name": "Tea Master"}, '"Tea Master"'),
    ("Challenges", {"name": "Open Gate"}, {"name": "Moon Keeper"}, '"Moon Keeper"'),
]


@pytest.fixture
def folder(tmp_path):
    return copy_game("koi-pond", tmp_path)


def printed(path):
    return " ".join(page_texts(path))


def reference_cards(**options):
    with drawing_only("reference"):
        designs = prepare(pnp.load("koi-pond", **options)).components["reference"].designs
    return " ".join(text for design in designs for face in design.faces for text in texts_in(face.ops))


@pytest.mark.parametrize(("sheet", "match", "changes", "message"), BREAKAGES)
def test_a_broken_sheet_is_reported(folder, sheet, match, changes, message):
    edit_rows(folder, f"koi-pond.xlsx#{sheet}", match, **changes)
    faults = rule_faults(folder, variant=["lake"] if sheet == "Helpers" else ["moon-village"])
    assert message in faults
    assert f"sheet {sheet}" in faults


@pytest.mark.parametrize(("sheet", "count"), [("Start", 1), ("Villagers", 6), ("Challenges", 6)])
def test_a_doubled_deck_is_reported(folder, sheet, count):
    edit_text(folder / "game.toml", f'#{sheet}"', f'#{sheet}"\ncopies = 2')
    assert f"{sheet.lower()}: want {count}" in rule_faults(folder, variant=EVERYTHING)


def test_a_fifth_player_needs_more_cards_than_the_base_game_has(folder):
    edit_text(folder / "game.toml", "players = [2, 4]", "players = [2, 5]")
    assert "5 players need 75 cards to draw; there are 72" in rule_faults(folder)


def test_a_back_that_gives_visitors_away_is_reported(folder):
    edit_text(
        folder / "game.toml", '"visitor.xml.j2"\nback = "pond-back', '"visitor.xml.j2"\nback = "ribbon-back'
    )
    with drawing_only("koi", "visitors"):
        assert "error[same-back]" in all_faults(folder)


@pytest.mark.parametrize(("front", "variant"), [("helper", "lake"), ("villager", "villagers")])
def test_a_back_that_gives_a_variant_card_away_is_reported(folder, front, variant):
    edit_text(folder / "game.toml", f'"{front}.xml.j2"\nback = "pond', f'"{front}.xml.j2"\nback = "ribbon')
    with drawing_only("koi", f"{front}s"):
        assert "error[same-back]" in all_faults(folder, variant=[variant])


def test_reference_cards_follow_the_variants():
    base, everything = reference_cards(), reference_cards(variant=EVERYTHING)
    for phrase in ("Your river", "left neighbour"):
        assert phrase in base
        assert phrase not in everything
    for phrase in ("five days", "villager", "challenge"):
        assert phrase in everything
        assert phrase not in base


@pytest.mark.parametrize("variants", [[], ["moon-village"], ["lake"]])
def test_nothing_is_left_untranslated(variants):
    assert all_faults("koi-pond", lang="de", variant=variants) == ""


def test_the_german_rulebook_and_box_follow_the_variants(tmp_path):
    pnp.build("koi-pond", out=tmp_path, lang="de", variant=["lake", "challenges"], only=["rulebook", "box"])
    rules, box = printed(tmp_path / "rulebook.pdf"), printed(tmp_path / "box.pdf")
    for phrase in ("Ein Tag", "Prüfungen", "2 bis 6"):
        assert phrase in rules
    for phrase in ("Zu zweit", "Dorfleute"):
        assert phrase not in rules
    assert "40 Minuten" in rules
    assert "40 Minuten" in box
    assert "Helfer" in box
    assert "Prüfungen" in box
