"""The odds of The Prestige, for pnp stats, the magician cards and the rulebook."""

from fractions import Fraction

from pnp.rules import Game, figure, hypergeometric

WAGERS = (1, 2, 3)
RIVALS_WAGER = 2
REVEALED = 3

Table = list[dict[str, int | Fraction]]


def chance(game: Game, players: int, wager: int, rounds: int = 1) -> Fraction:
    """That your suit is revealed in the last of these rounds, if you wager alike in each."""
    suit = game["tricks"].where(seat=1).total
    yours = max(0, suit - wager * rounds)
    theirs = max(0, suit - RIVALS_WAGER * rounds) * (players - 1)
    return 1 - hypergeometric(yours + theirs, yours, min(REVEALED, yours + theirs))[0]


@figure
def opening_odds(game: Game) -> Table:
    """Chance that a first wager scores, when each rival wagers two"""
    return [
        {"Players": players} | {f"Wager {wager}": chance(game, players, wager) for wager in WAGERS}
        for players in game.player_counts
    ]


@figure
def later_odds(game: Game) -> Table:
    """Chance in each round if you keep to one size of wager, when each rival wagers two"""
    return [
        {"Round": rounds} | {f"Wager {wager}": chance(game, game.players, wager, rounds) for wager in WAGERS}
        for rounds in range(1, 5)
    ]
