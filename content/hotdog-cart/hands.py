"""Exact odds over every hand of one topping set.

A group of hands is one long integer with a bit for each hand, so that `&` and `|` try them all at once.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb

from orders import HAND, RANKS, SUITS, Order, Part

Topping = tuple[str, int]
TOPPINGS = [(suit, rank) for suit in SUITS for rank in RANKS]


def chance(order: Order, hand: int = HAND) -> Fraction:
    """The share of all hands of this size that hold what the order asks for."""
    total = comb(len(TOPPINGS), hand)
    hands = (1 << total) - 1
    # A topping may serve once in each kind of part, so the kinds do not compete for toppings.
    for kind in {part.kind for part in order.parts}:
        parts = tuple(part for part in order.parts if part.kind == kind)
        if sum(part.size for part in parts) > hand:
            return Fraction(0)
        # Nor do handfuls of different suits, and trying those together would be slow.
        groups = (
            [tuple(p for p in parts if p.suit == suit) for suit in SUITS] if kind == "handful" else [parts]
        )
        for group in filter(None, groups):
            hands &= _hands_with(group, order.barred, hand)
    return Fraction(hands.bit_count(), total)


@cache
def _hands_with(parts: tuple[Part, ...], barred: tuple[str, ...], hand: int) -> int:
    """The hands that hold all of these parts, with no topping in two of them."""
    fillings: set[frozenset[Topping]] = {frozenset()}
    for part in parts:
        ways = list(_ways(part, barred))
        fillings = {used.union(way) for used in fillings for way in ways if used.isdisjoint(way)}
    holding = dict(zip(TOPPINGS, _holding(len(TOPPINGS), hand), strict=True))
    found = 0
    for first, *others in fillings:
        hands = holding[first]
        for topping in others:
            hands &= holding[topping]
        found |= hands
    return found


def _ways(part: Part, barred: tuple[str, ...]) -> Iterator[tuple[Topping, ...]]:
    suits = [suit for suit in SUITS if suit not in barred and part.suit in (None, suit)]
    ranks = [rank for rank in RANKS if part.rank in (None, rank)]
    if part.kind == "set":
        for rank in ranks:
            yield from combinations([(suit, rank) for suit in suits], part.size)
    elif part.kind == "run":
        for suit in suits:
            for start in range(len(ranks) - part.size + 1):
                yield tuple((suit, rank) for rank in ranks[start : start + part.size])
    else:
        yield from combinations([(suit, rank) for suit in suits for rank in ranks], part.size)


@cache
def _holding(cards: int, hand: int) -> tuple[int, ...]:
    """For each card, the hands that hold it. Hands without the last card take the low bits."""
    if hand == 0 or hand > cards:
        return (0,) * cards
    shift = comb(cards - 1, hand)
    halves = zip(_holding(cards - 1, hand), _holding(cards - 1, hand - 1), strict=True)
    last = ((1 << comb(cards - 1, hand - 1)) - 1) << shift
    return (*(low | high << shift for low, high in halves), last)
