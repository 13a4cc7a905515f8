"""What must be true of Spheres of Influence. The plain ranges and references are in game.toml."""

from collections.abc import Iterator
from itertools import combinations

from pnp.rules import Diagnostic, Game, Row, Value, check, error, figure

EDGES = ("top", "right", "bottom", "left")


def listed(cell: Value) -> list[str]:
    return [word.strip() for word in cell.key.split(",") if word.strip()]


def marks(senator: Row) -> set[str]:
    return {senator.caucus.key, *listed(senator.interests)}


@figure
def influence(game: Game) -> dict[str, float]:
    """Dots in each caucus"""
    caucuses = game["senators"].by("caucus")
    return {str(name): sum(senators.sum(edge) for edge in EDGES) for name, senators in caucuses.items()}


@check
def caucuses_are_equal_in_influence(game: Game) -> Iterator[Diagnostic]:
    dots = influence(game)
    if len(set(dots.values())) > 1:
        have = ", ".join(f"{name} {total:g}" for name, total in dots.items())
        yield error(f"the caucuses differ in influence: {have}", game["senators"], "add or remove dots")


@check
def every_bill_can_be_met(game: Game) -> Iterator[Diagnostic]:
    seats = game.vars["turns"] * min(game.player_counts)
    caucuses = game["caucuses"].values("caucus")
    for bill in game["bills"]:
        needs = listed(bill.needs)
        if not needs and bill.without.blank:
            yield error(f"{bill.name} asks for nothing", bill.needs, "fill in Needs or Without")
        elif not bill.without.blank and bill.without not in [*caucuses, "everyone"]:
            yield error(
                f'{bill.name}: "{bill.without}" is no caucus', bill.without, 'name one, or "everyone"'
            )
        elif len(needs) > seats:
            yield error(
                f"{bill.name} needs {len(needs)} senators; the smallest senate has {seats}", bill.needs
            )
        elif wanting := shortage(game, bill):
            yield error(f"{bill.name} cannot be met: too few senators for {wanting}", bill.needs)


def shortage(game: Game, bill: Row) -> str:
    """Each need takes a senator of its own, so any n of the needs must suit at least n senators."""
    needs = listed(bill.needs)
    allowed = [
        marks(each) for each in game["senators"].cards if bill.without not in (each.caucus, "everyone")
    ]
    for size in range(1, len(needs) + 1):
        for some in combinations(needs, size):
            if sum(not senator.isdisjoint(some) for senator in allowed) < size:
                return ", ".join(some)
    return ""
