from collections import Counter
from itertools import combinations

from pnp.rules import check, error, figure


@check
def the_largest_table_can_be_dealt(game):
    players = max(game.player_counts)
    for name, each in (("dogs", 1), ("cats", game.vars["cats_dealt"])):
        deck = game[name]
        if deck.total < each * players:
            yield error(f"{players} players need {each * players} {name}; there are {deck.total}", deck)


@check
def each_rank_shows_that_many_cats(game):
    for row in game["ranks"]:
        shown = row.shelves.text.split().count("cat")
        if row.rank != shown:
            yield error(f"rank {row.rank} shows {shown} cats", row.shelves)


@figure
def pair_sums(game):
    """Pairs of ranks that make each sum"""
    ranks = sorted(int(card.rank.number) for card in game["cats", "dogs"].cards)
    ways = Counter(map(sum, set(combinations(ranks, 2))))
    return [{"Sum": total, "Pairs": ways[total], "Scores": total % 10} for total in sorted(ways)]
