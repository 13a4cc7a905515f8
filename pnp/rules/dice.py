"""Dice expressions such as 2d6+1, with exact odds."""

import re
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from pnp.core.diagnostics import NOWHERE, PnpError, error

MAX_DICE, MAX_SIDES, MAX_SPREAD = 100, 1000, 10_000
_TERM = re.compile(r" ?([+-]) ?(?:([0-9]{0,9})d([0-9]{1,9}|%)|([0-9]{1,9}))")


class Dice:
    """Dice and whole numbers, added or taken away: 2d6+1, d%, d8 - d4, 3. A bad cell is an error there."""

    def __init__(self, text: object) -> None:
        self.text = " ".join(str(text).split())
        self._place = getattr(text, "place", NOWHERE)
        self._dice: list[int] = []  # the sides of each die
        self.min = 0
        self._read(self.text.lower().replace("−", "-").replace("–", "-"))
        self.max = self.min + sum(sides - 1 for sides in self._dice)
        self.mean = (self.min + self.max) / 2
        if self.max - self.min > MAX_SPREAD:
            raise self._fault(f"has more than {MAX_SPREAD:,} results")

    def _read(self, text: str) -> None:
        text = text if text.startswith(("+", "-")) else "+" + text
        position = 0
        while position < len(text):
            if not (term := _TERM.match(text, position)):
                raise self._fault("is not a dice roll")
            position = term.end()
            if term[4]:
                self.min += int(term[1] + term[4])
                continue
            count, sides = int(term[2] or 1), int(term[3].replace("%", "100"))
            if not 1 <= count <= MAX_DICE - len(self._dice):
                raise self._fault(f"must roll 1 to {MAX_DICE} dice")
            if not 1 <= sides <= MAX_SIDES:
                raise self._fault(f"must use dice of 1 to {MAX_SIDES:,} sides")
            self._dice += [sides] * count
            self.min += count if term[1] == "+" else -count * sides

    def _fault(self, what: str) -> PnpError:
        hint = "write it like d6, 2d6+1 or 3"
        return PnpError(error("dice", f'"{self.text[:60]}" {what}', self._place, hint))

    @cached_property
    def distribution(self) -> dict[int, Fraction]:
        """The chance of each result, from the lowest."""
        ways = [1]
        for sides in self._dice:
            running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
            ways = [upto - before for before, upto in zip(running, running[sides:], strict=False)]
        rolls = sum(ways)
        return {self.min + step: Fraction(count, rolls) for step, count in enumerate(ways)}

    def at_least(self, result: float) -> Fraction:
        return sum((chance for roll, chance in self.distribution.items() if roll >= result), Fraction(0))

    def at_most(self, result: float) -> Fraction:
        return sum((chance for roll, chance in self.distribution.items() if roll <= result), Fraction(0))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Dice({self.text!r})"
