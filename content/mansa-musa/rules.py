"""What must be true of the money. That the money sides match is checked in game.toml."""

from collections.abc import Iterator

from pnp.rules import Diagnostic, Game, check, figure

POINTS = {
    1: {1: 4, 2: 3, 3: 2},
    3: {4: 3, 5: 3, 6: 3},
    6: {8: 2, 9: 3, 10: 4},
}


@check
def each_denomination_hides_its_points(game: Game) -> Iterator[list[Diagnostic]]:
    yield game["notes"].expect_total(27)
    for dollars, counts in POINTS.items():
        yield game["notes"].where(dollars=dollars).expect_counts("points", counts)


@figure
def worth(game: Game) -> list[dict[str, str]]:
    """What a note hides, on average"""
    return [
        {
            "Note": f"${dollars}",
            "Points": ", ".join(note.points.text for note in notes.cards),
            "Average": f"{notes.sum('points') / notes.total:.1f}",
            "For each $": f"{notes.sum('points') / notes.sum('dollars'):.2f}",
        }
        for dollars, notes in game["notes"].by("dollars").items()
    ]
