"""Dictionaries that a cell can look things up in, whatever its capitals and stray spaces."""

from collections.abc import Callable
from typing import Any

from pnp.core.diagnostics import PnpError, error, suggest
from pnp.data import Value

_ABSENT = object()


class Lookup(dict[Any, Any]):
    def _find(self, key: Any) -> Any:
        if isinstance(key, Value):
            loose = (value for name, value in dict.items(self) if key == name)
            return dict.get(self, key.text) if dict.__contains__(self, key.text) else next(loose, _ABSENT)
        return dict.get(self, key, _ABSENT)

    def __getitem__(self, key: Any) -> Any:
        found = self._find(key)
        if found is not _ABSENT:
            return found
        if isinstance(key, Value):
            message = f'the template has no entry for "{key.text}"'
            raise PnpError(error("unknown-value", message, key.place, suggest(key.text, map(str, self))))
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return self._find(key) is not _ABSENT

    def get(self, key: Any, default: Any = None) -> Any:
        found = self._find(key)
        return default if found is _ABSENT else found


class Style(Lookup):
    """Notes the names that templates ask for, so that a misspelt setting can be pointed out."""

    def __init__(self, values: dict[str, Any], on_ask: Callable[[str], None]) -> None:
        super().__init__(values)
        self._on_ask = on_ask

    def _find(self, key: Any) -> Any:
        self._on_ask(str(key))
        return super()._find(key)


def loosened(value: Any) -> Any:
    """A copy of a value from game.toml, with every table a Lookup."""
    if isinstance(value, dict):
        return Lookup({key: loosened(item) for key, item in value.items()})
    return [loosened(item) for item in value] if isinstance(value, list) else value
