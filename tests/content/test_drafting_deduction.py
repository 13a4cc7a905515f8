import re

import pytest
from support.bundled_games import copy_game, edit_rows, laid_out, rule_faults, words_on


@pytest.fixture
def folder(tmp_path):
    return copy_game("drafting-deduction", tmp_path)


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


def test_the_reference_card_pays_for_a_guess_as_the_rulebook_does():
    drawn = laid_out("drafting-deduction").components
    for name in ("aids", "rulebook"):
        paid = re.findall(
            r"(Suit and rank|Suit or rank|Neither) right (you\b)?\D+(\d)", words_on(drawn[name])
        )
        assert set(paid) == {
            ("Suit and rank", "you", "3"),
            ("Suit or rank", "you", "2"),
            ("Neither", "", "1"),
        }
