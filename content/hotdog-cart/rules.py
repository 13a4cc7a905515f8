"""What must be true of Hotdog Cart. The plain counts and ranges are in game.toml."""

from collections.abc import Iterator
from fractions import Fraction

from customers import Ticket, read_ticket, reader, underpaid, unfillable
from hands import chance
from orders import HAND, RANKS, SUITS, Order

from pnp.rules import Diagnostic, Game, Row, check, error, figure, helper


@helper
def ticket_of(game: Game, customer: Row) -> Ticket:
    """Cards draw their icons from the same reading that is checked."""
    return read_ticket(game, customer)


@helper
def order_of(game: Game, words: str) -> Order:
    return reader(game).order(words)


def tickets(game: Game) -> list[Ticket]:
    return [read_ticket(game, customer) for customer in game["customers"]]


@check
def each_player_has_a_set_of_toppings(game: Game) -> Iterator[list[Diagnostic]]:
    yield game["toppings"].expect_grid(suit=SUITS, rank=RANKS, copies=game.players)


@check
def there_are_specials_for_a_full_table(game: Game) -> Iterator[list[Diagnostic]]:
    yield game["customers", "upgrades"].expect_total(min=game.vars["specials_each"] * game.players)


@check
def orders_and_bonuses_can_be_read_and_filled(game: Game) -> Iterator[Diagnostic]:
    for ticket in tickets(game):
        for column, fault in ticket.faults:
            message = f"{ticket.customer.name}: {fault.message}"
            yield error(message, ticket.customer[column], fault.hint, code="bad-order")
        if ticket.order.parts:
            yield from unfillable(ticket)


@check
def big_orders_have_an_upgrade(game: Game) -> Iterator[Diagnostic]:
    largest = max([HAND, *(upgrade.hand.number or 0 for upgrade in game["upgrades"])])
    for customer in game["customers"]:
        if (customer.hand.number or HAND) > largest:
            message = (
                f"{customer.name} needs a hand of {customer.hand}, but no upgrade allows more than {largest}"
            )
            yield error(message, customer.hand, "add such an upgrade, or make the order smaller")


@check
def harder_orders_pay_more(game: Game) -> Iterator[Diagnostic]:
    yield from underpaid(tickets(game), game.vars["much_harder"])


@figure
def order_odds(game: Game) -> list[dict[str, str | int | Fraction]]:
    """Each order's chance in one hand dealt from one topping set"""
    return [
        {
            "Customer": ticket.customer.name.text,
            "Order": ticket.customer.order.text,
            "Pays": ticket.customer.value.text,
            "Hand": ticket.hand,
            "Chance": ticket.chance,
        }
        for ticket in sorted(tickets(game), key=lambda ticket: -ticket.chance)
    ]


@figure
def bonus_odds(game: Game) -> list[dict[str, str | int | Fraction]]:
    """Of the hands that fill an order, the share that also earn its bonus"""
    return [
        {
            "Customer": ticket.customer.name.text,
            "Bonus": bonus.words,
            "Pays": bonus.pay,
            "Chance": chance(ticket.order.plus(bonus.wish), ticket.hand) / ticket.chance,
        }
        for ticket in tickets(game)
        for bonus in ticket.bonuses
        if ticket.chance
    ]
