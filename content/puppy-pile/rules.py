from pnp.rules import check, error, figure


@check
def the_deck_deals_out_evenly(game):
    deck = game["puppies"]
    if uneven := [str(players) for players in game.player_counts if deck.total % players]:
        yield error(f"{deck.total} cards do not deal evenly to {', '.join(uneven)} players", deck)


@figure
def breed_totals(game):
    """Puppies and treats in each breed"""
    return [
        {
            "Breed": str(breed),
            "Cards": deck.total,
            "Puppies": deck.sum("puppies"),
            "Treats": deck.sum("treats"),
        }
        for breed, deck in game["puppies"].by("breed").items()
    ]
