"""The table of hands: what each is worth, and that its example shows it. The deck is checked in game.toml."""

from collections import Counter
from collections.abc import Iterator

from pnp.rules import Diagnostic, Game, check, error

POINTS = {
    "high card": 1,
    "pair": 2,
    "two pair": 3,
    "three of a kind": 5,
    "straight": 8,
    "flush": 13,
    "full house": 21,
    "four of a kind": 34,
    "straight flush": 55,
}
SETS = {
    (2,): "pair",
    (2, 2): "two pair",
    (3,): "three of a kind",
    (2, 3): "full house",
    (4,): "four of a kind",
}
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
DECK = {rank + suit for rank in RANKS for suit in "♠♥♣♦"}


def hand_made_by(cards: list[str]) -> str:
    if not cards or len(cards) > 5 or len(DECK.intersection(cards)) < len(cards):
        return "no hand"
    ranks = Counter(card[:-1] for card in cards)
    flush = len(cards) == 5 and len({card[-1] for card in cards}) == 1
    if any(set(ranks) == set(RANKS[low : low + 5]) for low in range(10)):
        return "straight flush" if flush else "straight"
    sets = tuple(sorted(count for count in ranks.values() if count > 1))
    return "flush" if flush else SETS.get(sets, "high card")


@check
def each_hand_has_its_points(game: Game) -> Iterator[list[Diagnostic] | Diagnostic]:
    yield game["hands"].expect_grid(name=list(POINTS))
    for hand in game["hands"]:
        want = POINTS.get(hand.name.key)
        if want and hand.points != want:
            yield error(f"{hand.name} scores {want}, not {hand.points}", hand.points)


@check
def each_example_shows_its_hand(game: Game) -> Iterator[Diagnostic]:
    for hand in game["hands"]:
        made = hand_made_by(hand.example.text.split())
        if hand.name != made:
            hint = "list up to five different cards, like 10♥ J♠"
            yield error(f"the example of {hand.name} makes {made}", hand.example, hint)
