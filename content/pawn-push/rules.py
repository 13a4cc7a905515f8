"""The board is eight squares wide, and chequered. The rest is checked in game.toml."""

from collections.abc import Iterator

from pnp.rules import Diagnostic, Game, check, error

COLUMNS = list("ABCDEFGH")


@check
def the_board_is_chequered(game: Game) -> Iterator[Diagnostic]:
    squares = game["squares"]
    if [name.upper() for name in squares.columns] != ["ROW", *COLUMNS]:
        yield error("the board must be eight squares wide", squares, "its columns are Row, then A to H")
        return
    for row in squares:
        for number, column in enumerate(COLUMNS, 1):
            want = "black" if (number + (row["Row"].number or 0)) % 2 else "white"
            if row[column] != want:
                yield error(f"square {column}{row['Row']} must be {want}", row[column])
