"""An amount that a check asks for: a number, or a range."""

import math
from collections.abc import Mapping
from typing import NamedTuple, TypeGuard

from pnp.core.diagnostics import PnpError, error
from pnp.data import Value


def bad_check(message: str, hint: str) -> PnpError:
    return PnpError(error("bad-check", message, hint=hint))


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


class Amount(NamedTuple):
    low: float = -math.inf
    high: float = math.inf
    why: str = ""  # how it was worked out

    @classmethod
    def of(cls, given: object) -> "Amount":
        """From 5, {"min": 1, "max": 9} or (1, 9)."""
        if isinstance(given, Amount):
            return given
        ends: list[object] = []
        if isinstance(given, Mapping):
            ends = [given.get("min"), given.get("max")] if set(given) <= {"min", "max"} else []
        elif isinstance(given, list | tuple):
            ends = list(given) if len(given) == 2 else []
        else:
            ends = [given, given]
        ends = [float(end) if isinstance(end, Value) else end for end in ends]
        stated = [end for end in ends if end is not None]
        if not stated or not all(map(is_number, stated)):
            raise bad_check(f"{_typed(given)} is not an amount", "write it like 20, or { min = 1, max = 9 }")
        low, high = ends
        amount = cls(low if is_number(low) else -math.inf, high if is_number(high) else math.inf)
        if amount.low > amount.high:
            raise bad_check(f"min {amount.low:g} is more than max {amount.high:g}", "swap them")
        return amount

    @classmethod
    def of_copies(cls, given: object) -> "Amount":
        amount = cls.of(given)
        if amount.low <= 0 and amount.high == math.inf:
            raise bad_check(f"{amount} is always true, so this checks nothing", "ask for at least 1")
        if any(end < 0 or end % 1 for end in (amount.low, amount.high) if math.isfinite(end)):
            raise bad_check(f"there cannot be {amount} copies", "use a whole number; for shares, use ratio")
        return amount

    def per_player(self, players: int) -> "Amount":
        return Amount(self.low * players, self.high * players, f" ({self} for each of {players} players)")

    def allows(self, number: float) -> bool:
        return self.low <= number <= self.high

    def shortfall(self, number: int) -> int:
        """How many to add; negative to remove."""
        return int(max(self.low, min(self.high, number))) - number

    def __str__(self) -> str:
        if self.low == self.high:
            return f"{self.low:.12g}"
        if self.high == math.inf:
            return f"at least {self.low:.12g}"
        return (
            f"at most {self.high:.12g}" if self.low == -math.inf else f"{self.low:.12g} to {self.high:.12g}"
        )


def _typed(given: object) -> str:
    if isinstance(given, Mapping):
        return "{ " + ", ".join(f"{key} = {_typed(value)}" for key, value in given.items()) + " }"
    return f'"{given}"' if isinstance(given, str) else str(given)
