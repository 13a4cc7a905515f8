import numpy as np
import pytest
from support.bundled_games import copy_game, edit_rows, edit_text, laid_out, rule_faults

from pnp.render.png import face_image


@pytest.fixture
def folder(tmp_path):
    return copy_game("hex-race", tmp_path)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"b": "red"}, ["B2 is red, but H13 is blue", "map.csv"]),
        ({"a": "lake"}, ["A2 is lake, but I13 is meadow"]),
        ({"a": "medow"}, ['did you mean "meadow"?']),
        ({"a": ""}, ["error[required]"]),
        ({"row": 20}, ["an even number of rows, numbered from 1"]),
    ],
)
def test_the_map_is_the_same_from_both_sides(folder, changes, expected):
    edit_rows(folder, "map.csv", {"row": 2}, **changes)
    faults = rule_faults(folder)
    assert [words for words in expected if words not in faults] == [], faults


def test_a_change_made_at_both_ends_passes(folder):
    edit_rows(folder, "map.csv", {"row": 2}, b="red")
    edit_rows(folder, "map.csv", {"row": 13}, h="Red")
    assert rule_faults(folder) == ""


def test_an_odd_number_of_rows_is_caught(folder):
    edit_text(folder / "map.csv", "\n14,", "\n15" + ",camp" * 9 + "\n14,")
    assert "an even number of rows" in rule_faults(folder)


def test_each_player_needs_a_health_counter(folder):
    edit_text(folder / "game.toml", "count = 2", "count = 1")
    assert "error[total]: counters" in rule_faults(folder)


def test_the_printed_board_is_the_same_turned_round():
    board = laid_out("hex-race").components["board"].designs[0].front
    # The ends show different animals.
    image = np.asarray(face_image(board, dpi=50).convert("RGB"), dtype=int)[70:-70, 30:-30]
    assert (abs(image - image[::-1, ::-1]).max(axis=2) > 100).mean() < 0.01
