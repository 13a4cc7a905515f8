"""Many settings and arguments take one name, or a list of them."""

from collections.abc import Iterable


def as_list(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)
