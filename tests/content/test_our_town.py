"""Our Town: each check notices a broken copy, and the printed roads meet."""

from fractions import Fraction
from math import comb

import pytest
from PIL import ImageChops, ImageColor
from support.bundled_games import (
    all_faults,
    copy_game,
    drawing_only,
    edit_rows,
    edit_text,
    laid_out,
    rule_faults,
    words_on,
)

import pnp
from pnp.core.diagnostics import Report
from pnp.render.png import face_image
from pnp.rules.runner import run_rules

BREAKS = [
    ("Goals", "The Baker", {"buildings": "Bakery, Wind Mill"}, "Wind Mill"),
    ("Events", "Chimney Fire", {"build": "Fire Hall"}, "Fire Hall"),
    ("Events", "Chimney Fire", {"only_without": "Fire Hall"}, "Fire Hall"),
    ("Events", "Bookworms", {"only_with": "Book Barn"}, "Book Barn"),
    ("Events", "Smoky Skies", {"only_with": "Foundry", "remove": "Foundry"}, 'remove "Foundry"'),
    ("Buildings", "Townhouse", {"built_over": "Hovel"}, "Hovel"),
    (
        "Buildings",
        "Cottage",
        {"built_over": "Manor"},
        "circle: Cottage over Manor over Townhouse over Cottage",
    ),
    ("Buildings", "Bank", {"built_over": "Bank"}, "circle: Bank over Bank"),
    ("Goals", "The Baker", {"buildings": "Circus"}, "The Baker names the Circus, which 2 players do not use"),
    ("Goals", "The Poet", {"faction": "Wealth"}, "2 players need 6 Culture goals; there are 5"),
    ("Goals", "The Botanist", {"faction": "Wealth"}, "6 players need 18 Culture goals; there are 17"),
    ("Goals", "The Miller", {"pools_start": "3H 0W 3C"}, "The Miller starts the Wealth pool at zero"),
    ("Goals", "The Miller", {"pools_start": "3H 3W"}, "The Miller starts the Culture pool at zero"),
    ("Goals", "The Banker", {"set": "500W"}, "The Banker needs 500 Wealth; at most"),
    ("Goals", "The Banker", {"buildings": "School"}, "The Banker cannot own the School"),
    ("Events", "Runaway Goats", {"pay": None}, "Runaway Goats has no sure way to be resolved"),
    ("Events", "Chimney Fire", {"pay": None}, "Chimney Fire has no sure way to be resolved"),
    ("Events", "Snowed In", {"pay": "500H"}, "Snowed In costs more Happiness than a player can earn"),
    ("Events", "Smoky Skies", {"only_with": None}, "removes the Factory, which may not be in town"),
    ("Heroes", "The Doctor", {"covers": "Weather, Dragons"}, "Dragons"),
    ("Roads", "High Street", {"exits": "N, E"}, 'High Street is a straight, but its exits are "N, E"'),
    ("Roads", "Mill Bend", {"exits": "N, S"}, 'Mill Bend is a bend, but its exits are "N, S"'),
    ("Roads", "Market Cross", {"exits": "N, E, S"}, "Market Cross is a four-way, but its exits"),
    ("Roads", "Mill Bend", {"type": "hairpin"}, "hairpin"),
    ("Buildings", "Bakery", {"cost": "2 gold"}, '"2 gold" is not an amount of tokens'),
]


@pytest.fixture
def folder(tmp_path):
    return copy_game("our-town", tmp_path)


@pytest.fixture(scope="module")
def drawn():
    return laid_out("our-town").components


def edit(folder, sheet, match, **changes):
    edit_rows(folder, f"our-town.xlsx#{sheet}", match, limit=None, **changes)


@pytest.mark.parametrize(("sheet", "name", "changes", "message"), BREAKS)
def test_a_broken_cell_is_reported(folder, sheet, name, changes, message):
    edit(folder, sheet, {"name": name}, **changes)
    faults = rule_faults(folder)
    assert message in faults
    assert f"sheet {sheet}" in faults


def test_a_road_may_be_written_turned_round(folder):
    edit(folder, "Roads", {"name": "Mill Bend"}, exits="n, e")
    assert rule_faults(folder) == ""


def test_the_smallest_game_needs_a_four_way(folder):
    edit(folder, "Roads", {"type": "four-way"}, min_players=3)
    assert "2 players have no four-way intersection" in rule_faults(folder)


def test_the_decks_must_be_large_enough(folder):
    edit(folder, "Buildings", {"owner": "builder"}, count=0)
    edit(folder, "Heroes", {"kind": "hero"}, count=0)
    faults = rule_faults(folder)
    assert "at least 60" in faults
    assert "at least 30" in faults


def test_each_value_must_be_earned(folder):
    for sheet in ("Buildings", "Roads"):
        edit(folder, sheet, {"owner": "builder"}, income="1H 1W")
    assert "no card gives its owner Culture" in rule_faults(folder)


def test_events_and_heroes_share_a_back(folder):
    edit_text(folder / "templates/deck-back.xml.j2", "{{ component.vars.label }}", "{{ kind }}")
    with drawing_only("events"):
        assert "back]: events" in all_faults(folder, players=2)


def test_opening_odds_count_the_cards_that_each_table_uses():
    figures = run_rules(pnp.load("our-town"), Report()).figures
    for players in range(2, 7):
        rows = pnp.load("our-town", players=players).components["town"].table.rows
        cards = sum(row.copies for row in rows)
        others = sum(row.copies for row in rows if row["type"] != "four-way")
        want = Fraction(comb(others, 5 * players), comb(cards, 5 * players))
        assert figures["no_four_way"][f"{players} players"] == want
        assert cards % players == 0  # so everyone has as many turns


def test_roads_meet_in_any_rotation(drawn):
    """Every edge is the same stretch of road, or all grass: so any two that may touch do match."""
    game = pnp.load("our-town")
    grass, road = (ImageColor.getrgb(game.settings["style"][name]) for name in ("grass", "road"))
    exits, verges = [], []
    for design in drawn["town"].designs:
        card = face_image(design.front, dpi=100).convert("RGB")
        for turns, side in enumerate("NESW"):
            edge = card.rotate(90 * turns).crop((15, 0, card.width - 15, 2))  # inside the round corners
            (exits if side in design.row["exits"].text else verges).append(
                (f"{design.row['name']} {side}", edge)
            )

    def apart(first, second):
        return max(high for _, high in ImageChops.difference(first, second).getextrema())

    model = exits[0][1]
    assert len(exits) > 60
    assert model.getpixel((model.width // 2, 0)) == road
    assert model.getpixel((0, 0)) == grass
    for name, edge in exits:
        assert apart(edge, model.rotate(180)) < 12, name  # a neighbour's edge runs the other way
    for name, edge in verges:
        assert {color for _, color in edge.getcolors()} == {grass}, name


def test_the_mat_and_the_rulebook_agree_on_who_draws_an_event(drawn):
    for name in ("mat", "rulebook"):
        assert "left. Whoever gets it draws an event" in words_on(drawn[name])


def test_the_rulebook_explains_the_events_that_change_an_owner(drawn):
    votes = [design.row["vote"].text for design in drawn["events"].designs]
    assert sum("building" in vote and "gives" in vote for vote in votes) == 2
    assert "To give a building" in words_on(drawn["rulebook"])
