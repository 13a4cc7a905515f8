"""Every bonus of Poison Cup must be within a player's reach."""

from collections import Counter
from collections.abc import Iterator

from pnp.rules import Diagnostic, Game, Value, check, error, figure


def listed(cell: Value) -> Counter[str]:
    return Counter(name.strip() for name in cell.key.split(",") if name.strip())


def supply(game: Game, symbol: str) -> list[int]:
    """How many of the symbol are on each card that has it, most first."""
    counts = (listed(card.symbols)[symbol] for card in game["cards"].cards)
    return sorted(filter(None, counts), reverse=True)


def reach(game: Game, symbol: str) -> int:
    """The most that one player can gather, at one card a round, in the shortest game."""
    rounds = game["cards"].total // (max(game.player_counts) + 1)
    return sum(supply(game, symbol)[:rounds])


@check
def everyone_hosts_equally_often(game: Game) -> Iterator[Diagnostic]:
    cards = game["cards"]
    for players in game.player_counts:
        if cards.total % (lap := players * (players + 1)):
            yield error(f"{players} players need a multiple of {lap} cards; there are {cards.total}", cards)


@check
def every_symbol_bonus_can_be_reached(game: Game) -> Iterator[Diagnostic]:
    for symbol in game["symbols"]:
        if (most := reach(game, symbol.name.key)) < symbol.needs:
            message = f"the {symbol.name} bonus needs {symbol.needs}, but a player can gather only {most}"
            yield error(message, symbol.needs, "put the symbol on more cards, or ask for fewer")


@check
def every_contest_has_enough_cards(game: Game) -> Iterator[Diagnostic]:
    contests = {"mask": ("everyone to have one", max(game.player_counts)), "poison": ("a second place", 2)}
    for symbol, (purpose, need) in contests.items():
        if (have := len(supply(game, symbol))) < need:
            yield error(f"it takes {need} {symbol} cards for {purpose}; the deck has {have}", game["cards"])


@check
def every_character_is_unique_and_can_score(game: Game) -> Iterator[Diagnostic]:
    for card in game["cards"].where(wants={"blank": False}):
        if card.copies > 1:
            yield error(f"{card.name} is a character, so there must be only one", card)
        for symbol, need in listed(card.wants).items():
            if (most := reach(game, symbol)) < need:
                yield error(
                    f"{card.name} wants {need} × {symbol}, but a player can gather only {most}", card.wants
                )


@figure
def symbols_in_the_deck(game: Game) -> dict[str, int]:
    """How many of each symbol the deck holds"""
    return {symbol.name.text: sum(supply(game, symbol.name.key)) for symbol in game["symbols"]}
