"""How much time and memory a template may use for one face."""

import re
import time
from collections.abc import Sized
from typing import Any, NoReturn

from pnp.core.diagnostics import PnpError, error
from pnp.data import Value

MAX_STEPS = 200_000  # loop turns, calls and includes
MAX_SECONDS = 20  # for steps that are few but slow
MAX_LENGTH = 5_000_000  # characters in one value, and in the XML
MAX_MADE = 50_000_000  # characters in all values together
MAX_BITS = 4096

_ITEM = 4  # what an item of a list counts for, in characters
_SEQUENCES, _COLLECTIONS = (list, tuple), (list, tuple, dict)
_PADDERS = frozenset({"center", "ljust", "rjust", "zfill", "expandtabs", "to_bytes"})
_SIZED = _PADDERS | {"indent", "batch", "slice", "round"}
_WIDE_FORMAT = re.compile(r"%[^a-zA-Z%]*(?:[0-9]{5}|\*)|\{[^{}]*:[^{}]*(?:[0-9]{5}|\{)")


def too_large() -> NoReturn:
    hint = "look for a value that is repeated or doubled in a loop"
    raise PnpError(error("limit", "the template makes values that are too large", hint=hint))


def _too_long(amount: str) -> NoReturn:
    hint = "look for a loop that is too long, or a macro that calls itself"
    raise PnpError(error("limit", f"the template takes more than {amount}", hint=hint))


def check_growth(name: str, subject: Any, arguments: tuple[Any, ...]) -> None:
    """Refuses the text operations that can make something huge from something small."""
    if name in _SIZED:
        lines = str(subject).count("\n") + 1 if name == "indent" else 1
        sizes = (len(n) if isinstance(n, str) else n for n in arguments)
        if any(isinstance(n, int | Value) and abs(int(n)) * lines > 10_000 for n in sizes):
            too_large()
    elif name in ("replace", "join", "translate"):
        longest = max((len(part) for part in arguments if isinstance(part, Sized)), default=0)
        if isinstance(subject, Sized) and len(subject) * longest > MAX_LENGTH:
            too_large()
    elif name in ("format", "format_map", "%") and _WIDE_FORMAT.search(str(subject)):
        too_large()


def full_length(value: Any) -> int:
    """Roughly its length when printed. A list that holds one long text many times is small until then."""
    length, waiting = 0, [value]
    while waiting and length <= MAX_LENGTH:
        item = waiting.pop()
        if isinstance(item, str):
            length += len(item)
        elif isinstance(item, _COLLECTIONS):
            length += _ITEM * len(item)
            waiting += dict.values(item) if isinstance(item, dict) else item
    return length


class Budget:
    def __init__(self) -> None:
        self.renew()

    def renew(self) -> None:
        self._steps = self._made = 0
        self._deadline = time.monotonic() + MAX_SECONDS

    def step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            _too_long(f"{MAX_STEPS:,} steps")
        if time.monotonic() > self._deadline:
            _too_long(f"{MAX_SECONDS} seconds")

    def spend(self, length: int) -> None:
        self._made += length
        if length > MAX_LENGTH or self._made > MAX_MADE:
            too_large()

    def made(self, value: Any) -> Any:
        """Counts a new value, but not what it holds."""
        if isinstance(value, int):
            if value.bit_length() > MAX_BITS:
                too_large()
        elif isinstance(value, str):
            self.spend(len(value))
        elif isinstance(value, _SEQUENCES):
            self.spend(_ITEM * len(value))
        return value

    def gathered(self, value: Any) -> Any:
        """Counts a new list or dictionary with all that it holds."""
        self.spend(full_length(value))
        return value
