"""The tests that `where` puts to a cell."""

from collections.abc import Mapping
from typing import Any

from pnp.core.diagnostics import PnpError, error, suggest
from pnp.data.value import Value

Conditions = Mapping[str, Any]
_TESTS = ("min", "max", "not", "contains", "blank")


def holds(value: Value, condition: Any) -> bool:
    """`condition` is a value, a list of which any will do, or a table of tests that must all hold."""
    if isinstance(condition, list | tuple | set | frozenset):
        return any(holds(value, choice) for choice in condition)
    if isinstance(condition, Mapping):
        return all([_passes(value, test, wanted) for test, wanted in condition.items()])  # noqa: C419
    return bool(value == Value.of(condition) if condition is None else value == condition)


def _passes(value: Value, test: str, wanted: Any) -> bool:
    if test in ("min", "max"):
        limit = Value.of(wanted).number
        if limit is None:
            raise PnpError(error("bad-condition", f'{test} needs a number, not "{wanted}"'))
        return not value.blank and (float(value) >= limit if test == "min" else float(value) <= limit)
    if test == "not":
        return not holds(value, wanted)
    if test == "contains":
        return any(part in value for part in (wanted if isinstance(wanted, list | tuple) else [wanted]))
    if test == "blank":
        return (not str(value).strip()) == bool(wanted)
    raise PnpError(error("bad-condition", f'"{test}" is not a test for a column', hint=suggest(test, _TESTS)))
