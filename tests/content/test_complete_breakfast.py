import re

import pytest
from support.bundled_games import all_faults, copy_game, edit_rows, edit_text, laid_out, rule_faults

from pnp.preflight.display_list import DisplayList


@pytest.fixture
def folder(tmp_path):
    return copy_game("complete-breakfast", tmp_path)


def test_each_panel_prints_its_own_row():
    designs = laid_out("complete-breakfast").components["cereals"].designs
    assert len(designs) == 54
    for design in designs:
        row, words = design.row, " ".join(item.text.content for item in DisplayList(design.front.ops).texts)
        grams = " ".join(f"{name} {row[name]} g" for name in ("Fat", "Carbs", "Protein"))
        assert f"{row['calories']} Calories a bowl {grams}" in words
        assert ", ".join(re.findall(r"Vitamin (\w)", words)) == row["vitamins"].text


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"calories": 345}, ["error[unique]", "345", "cell C3"]),
        ({"vitamins": "D, K"}, ["vitamin K is in 17 cereals; the others are in 16"]),
        ({"vitamins": "Z"}, ["error[reference", "cell D3", "vitamin D is in 15 cereals"]),
        ({"vitamins": ""}, ["error[required]", "cell D3"]),
        ({"fat": 9}, ["warning", "Sly Swirls make 349 calories", "cell C3"]),
    ],
)
def test_a_broken_cereal_is_reported(folder, changes, expected):
    edit_rows(folder, "cereals.csv", {"name": "Sly Swirls"}, **changes)
    found = rule_faults(folder)
    assert all(words in found for words in expected), found


def test_copies_of_a_cereal_would_tie(folder):
    edit_text(folder / "game.toml", "count = false", "copies = 2")
    assert "2 copies of Sly Swirls would tie on calories" in rule_faults(folder)


def test_a_back_that_gives_the_cereal_away_is_reported(folder):
    edit_text(folder / "templates" / "back.xml.j2", "bowls/loops.svg", "bowls/{{ shape }}.svg")
    assert "error[same-back]" in all_faults(folder)
