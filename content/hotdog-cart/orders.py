"""What a customer can ask for."""

from typing import Literal, NamedTuple

SUITS = ("red", "yellow", "green")
RANKS = range(2, 10)
HAND = 5
LARGEST_HAND = 8  # of any upgrade; beyond it there are too many hands to count quickly


class Part(NamedTuple):
    """A set, a run, a handful of one suit, or a single topping. Without a suit or a rank, any will do."""

    kind: Literal["set", "run", "handful", "single"]
    size: int
    suit: str | None = None
    rank: int | None = None


class Order(NamedTuple):
    parts: tuple[Part, ...] = ()
    barred: tuple[str, ...] = ()

    def plus(self, other: "Order") -> "Order":
        barred = tuple(suit for suit in SUITS if suit in self.barred + other.barred)
        return Order(self.parts + other.parts, barred)


class Bonus(NamedTuple):
    pay: int
    wish: Order
    words: str
