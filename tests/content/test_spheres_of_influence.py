import pytest
from support.bundled_games import all_faults, copy_game, edit_rows, edit_text, laid_out, rule_faults

from pnp.render.png import face_image


@pytest.fixture
def folder(tmp_path):
    return copy_game("spheres-of-influence", tmp_path)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"top": 3}, ["differ in influence: Eagle 96, Owl 95, Dolphin 95, Wolf 95"]),
        ({"top": 5}, ["error[range]", "cell C9"]),
        ({"left": ""}, ["error[required]", "cell F9"]),
        ({"caucus": "Owl"}, ["error[equal]", "Eagle 87, Owl 103"]),
        ({"caucus": "Egale"}, ["cell B9", 'did you mean "Eagle"?']),
        ({"interests": "science, cultur"}, ["cell G9", 'did you mean "culture"?']),
        ({"name": "Quartermaster"}, ["error[unique]"]),
    ],
)
def test_a_wrong_senator_is_caught(folder, changes, expected):
    edit_rows(folder, "senators.csv", {"name": "Mapmaker"}, **changes)
    faults = rule_faults(folder)
    assert all(words in faults for words in expected), faults


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"needs": "science, magic"}, "Grain Dole cannot be met: too few senators for magic"),
        ({"needs": "Owl, science", "without": "Owl"}, "too few senators for owl"),
        ({"without": "everyone"}, "too few senators for logistics"),
        ({"needs": ", ".join(["Owl"] * 9)}, "needs 9 senators; the smallest senate has 8"),
        ({"needs": ""}, "Grain Dole asks for nothing"),
        ({"without": "Badger"}, '"Badger" is no caucus'),
        ({"points": 0}, "error[range]"),
    ],
)
def test_a_wrong_bill_is_caught(folder, changes, expected):
    edit_rows(folder, "bills.csv", {"name": "Grain Dole"}, **changes)
    assert expected in rule_faults(folder)


def test_one_senator_cannot_meet_two_needs(folder):
    edit_rows(folder, "senators.csv", {"name": "Mapmaker"}, interests="law, trade")
    edit_rows(folder, "bills.csv", {"name": "Grain Dole"}, needs="law, trade")
    assert "too few senators for law, trade" in rule_faults(folder)


def test_backs_that_give_pieces_away_are_caught(folder):
    edit_text(folder / "templates/back.xml.j2", 'size="46"', 'size="{{ 46 + noise(name) }}"')
    faults = all_faults(folder)
    assert "error[same-back]: senators" in faults
    assert "error[same-back]: bills" in faults


def test_each_edge_prints_its_own_dots():
    designs = laid_out("spheres-of-influence").components["senators"].designs
    for design in designs[::7]:
        picture = face_image(design.front, dpi=101.6).convert("RGB")  # 4 pixels to a millimetre
        for turns, edge in enumerate(("top", "right", "bottom", "left")):
            turned = picture.rotate(90 * turns)
            gold = "".join(" o"[turned.getpixel((x, 20)) == (255, 217, 104)] for x in range(turned.width))
            assert len(gold.split()) == design.row[edge].number, (design.name, edge)
