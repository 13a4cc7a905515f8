"""A customer's row, read into an order and bonuses, with whatever is wrong with them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from hands import chance
from orders import HAND, LARGEST_HAND, RANKS, SUITS, Bonus, Order, Part
from phrases import NotUnderstood, Reader

from pnp.rules import Diagnostic, Game, Row, error, percent, warning


class Ticket(NamedTuple):
    """What could not be read is left out, and is among the `faults` with the name of its column."""

    customer: Row
    order: Order
    bonuses: tuple[Bonus, ...]
    hand: int
    faults: tuple[tuple[str, NotUnderstood], ...]

    @property
    def chance(self) -> Fraction:
        return chance(self.order, self.hand) if self.order.parts else Fraction(0)


def read_ticket(game: Game, customer: Row) -> Ticket:
    order, bonuses, faults = Order(), (), []
    try:
        order = reader(game).order(str(customer["order"]))
    except NotUnderstood as fault:
        faults.append(("order", fault))
    try:
        bonuses = reader(game).bonuses(str(customer["bonus"]))
    except NotUnderstood as fault:
        faults.append(("bonus", fault))
    hand = min(max(int(customer["hand"].number or HAND), HAND), LARGEST_HAND)
    return Ticket(customer, order, bonuses, hand, tuple(faults))


@cache
def reader(game: Game) -> Reader:
    toppings = {
        row.name.text: Part("single", 1, row.suit.key, int(row.rank))
        for row in game["toppings"]
        if row.suit.key in SUITS and row.rank.number in RANKS
    }
    return Reader(toppings, game.vars["shortest_run"])


def unfillable(ticket: Ticket) -> Iterator[Diagnostic]:
    row, order, hand = ticket.customer, ticket.order, ticket.hand
    if not ticket.chance:
        yield error(
            f'{row.name}: no hand of {hand} can fill "{row.order}"',
            row.order,
            _mend(order),
            code="unfillable",
        )
        return
    if hand > HAND and chance(order, hand - 1):
        message = f"{row.name} is marked as needing a hand of {hand}, but a smaller one can fill the order"
        yield warning(message, row.hand, _mend(order))
    for bonus in ticket.bonuses:
        both = order.plus(bonus.wish)
        if not chance(both, hand):
            message = f'{row.name}: no hand of {hand} can fill the order and earn the bonus "{bonus.words}"'
            hint = "a bonus adds to the order: its sets and runs are extra ones, and barred suits stay barred"
            yield error(message, row.bonus, hint, code="unfillable")
        elif chance(both, hand) == ticket.chance:
            message = f'{row.name}: every hand that fills the order earns the bonus "{bonus.words}"'
            yield warning(message, row.bonus, "ask for something more, or add it to the value")


def _mend(order: Order) -> str:
    for hand in range(HAND, LARGEST_HAND + 1):
        if chance(order, hand):
            mark = f"put {hand} in" if hand > HAND else "clear"
            return f"it needs a hand of {hand}: {mark} the Hand column, or change the order"
    return "ask for less: one topping set has three of each rank, one in each suit, and eight of each suit"


def underpaid(tickets: list[Ticket], much_harder: float) -> Iterator[Diagnostic]:
    """One wrong value upsets many comparisons, so blame whoever is in the most of them."""
    odds = {ticket.customer.name.text: ticket.chance for ticket in tickets}
    priced = [ticket for ticket in tickets if ticket.chance and ticket.customer.value.number is not None]
    pays = {ticket.customer.name.text: ticket.customer.value for ticket in priced}
    hands = {ticket.customer.name.text: ticket.hand for ticket in priced}
    clashes = [
        (hard, easy)
        for hard in pays
        for easy in pays
        if pays[hard].number < pays[easy].number
        and hands[hard] >= hands[easy]
        and odds[hard] * much_harder <= odds[easy]
    ]
    while clashes:
        names = [hard for hard, _ in clashes] + [easy for _, easy in clashes]
        blamed = max(names, key=names.count)
        hard, easy = max(
            (pair for pair in clashes if blamed in pair), key=lambda pair: pays[pair[1]] - pays[pair[0]]
        )
        message = (
            f"{hard} pays ${pays[hard]} for an order that {percent(odds[hard])} of hands fill, "
            f"but {easy} pays ${pays[easy]} for a much easier one ({percent(odds[easy])})"
        )
        hint = f"raise {hard} to ${pays[easy]}" if blamed == hard else f"lower {easy} to ${pays[hard]}"
        yield warning(message, pays[blamed], hint, code="underpaid")
        clashes = [pair for pair in clashes if blamed not in pair]
