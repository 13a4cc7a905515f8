"""A cell in another language."""

from pnp.data.grid import Markup
from pnp.data.value import Value


class Translated(Value):
    """Prints as its translation, but counts, compares and looks up as the original."""

    __slots__ = ("_original", "_translation")

    def __init__(self, original: Value, translation: Value) -> None:
        super().__init__(original._cell, original._origin, original._row, original._column)
        self._original, self._translation = original, translation

    @property
    def original(self) -> Value:
        return self._original

    @property
    def printed(self) -> Value:
        return self._translation

    @property
    def markup(self) -> Markup | None:
        return self._translation.markup

    def __str__(self) -> str:
        return str(self.printed)

    def __repr__(self) -> str:
        return f"Translated({self.text!r}, {self._translation.text!r})"


def untranslated(value: object) -> object:
    return value.original if isinstance(value, Translated) else value
