"""Dice, odds and ratios against brute force."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from pnp.core.diagnostics import PnpError
from pnp.data import Table
from pnp.rules import Deck, Dice, at_least, at_most, exactly, hypergeometric, percent
from pnp.rules.ratio import changes, nearest_split


@pytest.mark.parametrize("seed", range(40))
def test_dice_match_every_roll(seed):
    chance = random.Random(seed)
    bonus = chance.randint(0, 9)
    text, dice = str(bonus), []
    for _ in range(chance.randint(0, 2)):
        sign, count, sides = chance.choice((1, -1)), chance.randint(1, 2), chance.randint(1, 8)
        text += chance.choice(("{}{}d{}", " {} {}D{}")).format("+" if sign > 0 else "-", count, sides)
        dice += [[sign * face for face in range(1, sides + 1)]] * count
    rolls = [bonus + sum(faces) for faces in product(*dice)]
    found = Dice(text)
    assert found.distribution == {roll: Fraction(n, len(rolls)) for roll, n in Counter(rolls).items()}
    assert (found.min, found.max, found.mean) == (min(rolls), max(rolls), sum(rolls) / len(rolls))
    assert found.at_least(5) == Fraction(sum(roll >= 5 for roll in rolls), len(rolls)) == 1 - found.at_most(4)


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "d0", "0d6", "1 2", "2d6+", "d6d6", "1.5", "101d6", "d1001", "99d999", "9" * 99]
)
def test_bad_dice(text):
    with pytest.raises(PnpError, match=r"error\[dice\]"):
        Dice(text)


@pytest.mark.parametrize("seed", range(60))
def test_odds_match_every_hand(seed):
    chance = random.Random(seed)
    rows = [
        {"suit": chance.choice("abc"), "rank": chance.randint(1, 3), "count": chance.randint(1, 3)}
        for _ in range(5)
    ]
    deck = Deck("deck", Table.from_records(rows))
    draws, few, some = chance.randint(0, 5), chance.randint(0, 2), chance.randint(0, 2)

    def good(hand):
        suits, ranks = Counter(card.suit.text for card in hand), Counter(card.rank.number for card in hand)
        return suits["a"] >= few and ranks[1] <= some and suits["b"] == 1

    hands = list(combinations(deck.cards, draws))
    expected = Fraction(sum(map(good, hands)), len(hands))
    assert (
        deck.chance(draws, at_least(few, suit="a"), at_most(some, rank=1), exactly(1, suit="b")) == expected
    )
    assert deck.chance(draws, good) == expected
    hits = Counter(sum(card.suit == "a" for card in hand) for hand in hands)
    assert hypergeometric(deck.total, deck.where(suit="a").total, draws) == {
        n: Fraction(hits[n], len(hands)) for n in range(draws + 1)
    }


def test_odds_are_bounded():
    deck = Deck("deck", Table.from_product({"n": range(200)}))
    with pytest.raises(PnpError, match="too many different hands"):
        deck.chance(7, any)
    with pytest.raises(PnpError, match="201 cannot be drawn"):
        deck.chance(201, at_least(1, n=1))


def test_percent_never_rounds_to_impossible_or_certain():
    chances = [0, 1e-9, 0.001, 0.1, Fraction(2, 3), 0.9996, 1 - 1e-9, 1]
    assert " ".join(map(percent, chances)) == "0% <0.01% 0.1% 10% 66.7% 99.96% >99.99% 100%"


def test_the_split_is_a_nearest_one_and_takes_the_fewest_changes():
    chance = random.Random(1)
    for _ in range(400):
        weights = [Fraction(chance.choice((0, 1, 1, 2, 5, 15, 80))) for _ in range(2)] + [Fraction(1)]
        chance.shuffle(weights)
        have = [chance.randint(0, 5) for _ in weights]
        total = sum(have)
        splits = [(a, b, total - a - b) for a in range(total + 1) for b in range(total + 1 - a)]
        gaps = {
            s: sum(abs(n - w * total / sum(weights)) for n, w in zip(s, weights, strict=True)) for s in splits
        }
        least = min(gaps.values())
        nearest = [split for split in splits if gaps[split] == least]
        fewest = min(sum(max(0, a - b) for a, b in zip(have, split, strict=True)) for split in nearest)
        want = nearest_split(weights, have)
        assert tuple(want) in nearest
        assert all(count == 0 for count, weight in zip(want, weights, strict=True) if not weight)
        moves = changes(have, want)
        assert sum(count for count, _, _ in moves) == fewest
        for count, source, goal in moves:
            have[source] -= count
            have[goal] += count
        assert have == want
