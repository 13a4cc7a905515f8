"""Matching values as a designer means them: 2 is "2.0", and "Base " is "base"."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from pnp.data import Value

T = TypeVar("T")
Columns = str | Iterable[str]
BLANK = "(blank)"


def key_of(value: object) -> Hashable:
    if isinstance(value, tuple):
        return tuple(map(key_of, value))
    cell = value if isinstance(value, Value) else Value.of(value)
    str(cell)  # an error cell such as #REF! raises here, at its own place
    return cell.key if cell.number is None else cell.number


def shown(value: object) -> str:
    if isinstance(value, tuple):
        return " / ".join(map(shown, value))
    return " ".join(str(value).split()) or BLANK


class Groups(Mapping[Any, T]):
    """A mapping by cell value, in the sheet's order. A value that is not there gives `nothing`."""

    def __init__(self, pairs: Iterable[tuple[Any, T]], nothing: T) -> None:
        self._pairs = {key_of(pair[0]): pair for pair in pairs}
        self._nothing = nothing

    def __getitem__(self, value: object) -> T:
        pair = self._pairs.get(key_of(value))
        return pair[1] if pair else self._nothing

    def get(self, value: object, default: Any = None) -> Any:
        return self._pairs.get(key_of(value), (value, default))[1]

    def __contains__(self, value: object) -> bool:
        return key_of(value) in self._pairs

    def __iter__(self) -> Iterator[Any]:
        return (value for value, _ in self._pairs.values())

    def __len__(self) -> int:
        return len(self._pairs)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        mine = {key: item for key, (_, item) in self._pairs.items()}
        return mine == {key_of(value): item for value, item in other.items()}

    def __repr__(self) -> str:
        return ", ".join(f"{shown(value)} {item}" for value, item in self._pairs.values())
