"""The map is fair: both players see the same one."""

from collections.abc import Iterator

from pnp.rules import Diagnostic, Game, Row, check, error, helper

COLUMNS = "ABCDEFGHI"


@helper
def strength(card: Row) -> int:
    return 11 if card.rank == "A" else int(card.value.number)


@check
def the_map_is_made_of_known_spaces(game: Game) -> Iterator[list[Diagnostic]]:
    yield game["map"].expect_required(*COLUMNS)
    for column in COLUMNS:
        yield game["map"].expect_references(column, game["spaces"], "name")


@check
def the_board_is_the_same_from_both_sides(game: Game) -> Iterator[Diagnostic]:
    rows = sorted(game["map"], key=lambda row: row["Row"].number or 0)
    if len(rows) % 2 or [row["Row"].number for row in rows] != list(range(1, len(rows) + 1)):
        hint = "every other row of hexes is shifted, so only an even number looks the same from both ends"
        yield error("the map needs an even number of rows, numbered from 1", game["map"], hint)
        return
    for near, far in zip(rows[: len(rows) // 2], reversed(rows), strict=False):
        for column, opposite in zip(COLUMNS, reversed(COLUMNS), strict=True):
            if near[column].key != far[opposite].key:
                message = (
                    f"{column}{near['Row']} is {near[column]}, but {opposite}{far['Row']} is {far[opposite]}"
                )
                yield error(message, near[column], "make them alike, so that both players see the same map")
