from pnp.rules import check, error


@check
def every_doll_has_one_top_and_one_bottom(game):
    ranks = range(1, game.vars["ranks"] + 1)
    yield game["dolls"].expect_grid("suit", rank=ranks, half=["top", "bottom"])


@check
def the_longest_run_can_be_scored(game):
    yield game["scoring"].expect_grid(number=range(1, game.vars["ranks"] + 1))


@check
def everyone_can_finish(game):
    players, deck = max(game.player_counts), game["dolls"]
    need = (
        players * game.vars["cards_to_finish"] + (players - 1) * game.vars["hand_limit"] + game.vars["market"]
    )
    if deck.total < need:
        yield error(f"{players} players may tie up {need} cards; there are {deck.total}", deck)
