import pytest
from bundled_games import all_faults, copy_game, edit_rows, edit_text, rule_faults
from standard_deck import edit_card


@pytest.fixture
def folder(tmp_path):
    return copy_game("drafting-deduction", tmp_path)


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
    ("hand", "changes", "expected"),
    [
        ("Flush", {"points": 12}, "Flush scores 13, not 12"),
        ("Flush", {"points": "many"}, "Flush scores 13, not many"),
        ("Flush", {"name": "Blush"}, "lacks flush"),
        ("Flush", {"example": "A♥ K♥ Q♥ J♥ 10♥"}, "the example of Flush makes straight flush"),
        ("Straight", {"example": "Q♣ K♥ A♠ 2♦ 3♣"}, "the example of Straight makes high card"),
        ("Pair", {"example": "9♥ 9♥"}, "the example of Pair makes no hand"),
        ("Full house", {"example": "Q♠ Q♦ 3♥ 3♠"}, "the example of Full house makes two pair"),
    ],
)
def test_the_table_of_hands_is_checked(folder, hand, changes, expected):
    edit_rows(folder, "hands.csv", {"name": hand}, **changes)
    faults = rule_faults(folder)
    assert expected in faults
    assert "hands.csv" in faults
