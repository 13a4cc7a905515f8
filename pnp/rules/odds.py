"""Exact chances when drawing without putting back."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb
from operator import index
from typing import Any, NamedTuple, TypeVar

from pnp.core.diagnostics import PnpError, error

T = TypeVar("T")
MAX_STEPS = 2_000_000


class Want(NamedTuple):
    """How many of the drawn cards must match."""

    low: int
    high: int | None
    tests: tuple[Any, ...]  # what Deck.where takes
    conditions: Mapping[str, Any]

    def is_met(self, hits: int) -> bool:
        return hits >= self.low and (self.high is None or hits <= self.high)


def at_least(count: int, /, *tests: Any, **conditions: Any) -> Want:
    """For Deck.chance: `at_least(1, tier="uber")`."""
    return Want(index(count), None, tests, conditions)


def at_most(count: int, /, *tests: Any, **conditions: Any) -> Want:
    return Want(0, index(count), tests, conditions)


def exactly(count: int, /, *tests: Any, **conditions: Any) -> Want:
    return Want(index(count), index(count), tests, conditions)


def percent(chance: float | Fraction) -> str:
    """A chance as people read it. Only the impossible is 0%, and only the certain is 100%."""
    if 0 < chance < 0.0001:
        return "<0.01%"
    if 0.9999 < chance < 1:
        return ">99.99%"
    digits = 2 if chance < 0.01 or chance > 0.99 else 1
    return f"{float(chance) * 100:.{digits}f}".rstrip("0").rstrip(".") + "%"


def hands_in(total: int, draws: int) -> int:
    if not 0 <= draws <= total:
        hint = f"draw 0 to {total}"
        raise PnpError(error("bad-question", f"{draws} cannot be drawn from a pile of {total}", hint=hint))
    return comb(total, draws)


def hypergeometric(total: int, matching: int, draws: int) -> dict[int, Fraction]:
    """The chance of drawing each number of the `matching` cards, from 0 to `draws`."""
    hands = hands_in(total, draws)
    if not 0 <= matching <= total:
        raise ValueError(f"a pile of {total} cannot hold {matching} matching cards")
    return {
        hits: Fraction(comb(matching, hits) * comb(total - matching, draws - hits), hands)
        for hits in range(draws + 1)
    }


def _too_much() -> PnpError:
    hint = "draw fewer cards, or ask about fewer kinds"
    return PnpError(error("limit", "there are too many different hands to count exactly", hint=hint))


def chance_of_wants(kinds: Mapping[tuple[bool, ...], int], draws: int, wants: Sequence[Want]) -> Fraction:
    """`kinds` counts the cards by which of the `wants` they match, so a card may serve several."""
    hands = hands_in(sum(kinds.values()), draws)
    caps = [want.low if want.high is None else want.high + 1 for want in wants]  # beyond, all is the same
    ways: Counter[tuple[int, tuple[int, ...]]] = Counter({(0, (0,) * len(wants)): 1})
    *first, (last_matches, last_size) = kinds.items() or [((False,) * len(wants), 0)]

    def add(hits: tuple[int, ...], matches: tuple[bool, ...], taken: int) -> tuple[int, ...]:
        return tuple(min(cap, had + taken * hit) for had, hit, cap in zip(hits, matches, caps, strict=True))

    steps = 0
    for matches, size in first:
        picks = [comb(size, taken) for taken in range(min(size, draws) + 1)]
        if (steps := steps + len(ways) * len(picks)) > MAX_STEPS:
            raise _too_much()
        before, ways = ways, Counter()
        for (drawn, hits), count in before.items():
            for taken, choices in enumerate(picks[: draws - drawn + 1]):
                ways[drawn + taken, add(hits, matches, taken)] += count * choices
    good = sum(
        count * comb(last_size, draws - drawn)
        for (drawn, hits), count in ways.items()
        if all(map(Want.is_met, wants, add(hits, last_matches, draws - drawn)))
    )
    return Fraction(good, hands)


def chance_of_hand(cards: Sequence[tuple[T, int]], draws: int, test: Callable[[list[T]], object]) -> Fraction:
    """Tries `test` once on every different hand of `cards`, which come with their copies."""
    hands = hands_in(sum(copies for _, copies in cards), draws)
    different = [1] + [0] * draws
    for _, copies in cards:
        different = [sum(different[max(0, size - copies) : size + 1]) for size in range(draws + 1)]
    if max(different) > MAX_STEPS or draws > 200:
        raise _too_much()

    def deal(start: int, hand: list[T], ways: int) -> Iterator[int]:
        if len(hand) == draws:
            yield ways if test(hand) else 0
            return
        for position in range(start, len(cards)):
            card, copies = cards[position]
            for taken in range(1, min(copies, draws - len(hand)) + 1):
                yield from deal(position + 1, hand + [card] * taken, ways * comb(copies, taken))

    return Fraction(sum(deal(0, [], 1)), hands)
