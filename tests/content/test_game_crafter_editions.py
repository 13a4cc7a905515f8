"""The Game Crafter can make the whole of each headline game's variant for it, which also prints at home."""

import pytest
from support.bundled_games import assert_fit_to_print, exporting
from support.export_readers import planned

import pnp
from pnp.pipeline.prepare import prepare

BOXES = {
    "dead-runners": "Medium Stout Box",
    "koi-pond": "Medium Stout Box",
    "hotdog-cart": "Large Stout Box",
    "our-town": "Large Stout Box",
}


@pytest.mark.parametrize("name", BOXES)
def test_every_piece_is_made(name):
    game = pnp.load(name, variant=["game-crafter"])
    prepared = prepare(game)
    assert_fit_to_print(prepared, in_one_box=True)
    with exporting(prepared):
        result = planned(game)
    assert [str(found) for found in result.diagnostics if found.severity != "note"] == []
    assert {item.key.split("#")[0] for item in result.order} == set(game.components)
    for item in result.order:
        if item.members and not (spec := game.components[item.key]).traits.whole:
            assert sum(member.quantity for member in item.members) == spec.copies
    assert result.order[-1].product == BOXES[name]
