import pytest
from bundled_games import all_faults, copy_game, edit_rows, edit_text, rule_faults
from standard_deck import edit_card


@pytest.fixture
def folder(tmp_path):
    return copy_game("horseshoe-poker", tmp_path)


def test_a_card_that_is_missing_from_the_deck_is_named(folder):
    assert rule_faults(folder) == ""
    edit_card(folder, "Queen of Hearts", count=0)
    faults = rule_faults(folder)
    assert "error[total]" in faults
    assert "lacks hearts / Q" in faults


def test_a_back_that_gives_a_card_away_is_caught(folder):
    mark = """{% if rank == "A" %}<rect size="9" fill="red"/>{% endif %}</face>"""
    edit_text(folder / "templates" / "card-back.xml.j2", "</face>", mark)
    assert "error[same-back]" in all_faults(folder)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"cost": ""}, ["error[required]", "costs.csv"]),
        ({"cost": 0}, ["error[range]", "costs.csv"]),
        ({"deck": ""}, ["error[required]", "costs.csv"]),
        ({"deck": "Rivr"}, ["Rivr", '"River"', "costs.csv"]),
        ({"cost": 9}, ["No suit should be a better buy", "spades"]),
        ({"deck": "River"}, ["No suit should be a better buy", "spades"]),
        ({"suit": "stars"}, ["error[", "costs.csv"]),
    ],
)
def test_each_card_needs_a_fair_cost_and_a_deck(folder, changes, expected):
    edit_rows(folder, "costs.csv", {"suit": "spades", "rank": "A"}, **changes)
    faults = rule_faults(folder)
    assert [words for words in expected if words not in faults] == [], faults


def test_a_card_that_is_there_twice_is_caught(folder):
    edit_card(folder, "Two of Clubs", rank=3)
    assert "lacks clubs / 2" in rule_faults(folder)
