"""How a check speaks. What it finds is heard even if its author forgets to yield it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from pnp.core.diagnostics import NOWHERE, Diagnostic, Place, Severity
from pnp.rules.ratio import Target


@dataclass
class Heard:
    diagnostics: list[Diagnostic] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)


_heard: ContextVar[Heard | None] = ContextVar("heard", default=None)


@contextmanager
def listening() -> Iterator[Heard]:
    heard = Heard()
    token = _heard.set(heard)
    try:
        yield heard
    finally:
        _heard.reset(token)


def tell(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    found = list(diagnostics)
    if heard := _heard.get():
        heard.diagnostics += found
    return found


def tell_target(target: Target) -> None:
    if heard := _heard.get():
        heard.targets.append(target)


def _found(severity: Severity, code: str, message: object, at: object, hint: object) -> Diagnostic:
    place = NOWHERE if at is None else at if isinstance(at, Place) else getattr(at, "place", None)
    if not isinstance(place, Place):
        raise TypeError(f"after the message comes a cell, a row or a deck, not {at!r}")
    return tell([Diagnostic(severity, str(code), str(message), place, str(hint) if hint else None)])[0]


def error(message: str, at: object = None, hint: str | None = None, *, code: str = "rule") -> Diagnostic:
    """Stop the build. `at` is the cell, row or deck at fault."""
    return _found("error", code, message, at, hint)


def warning(message: str, at: object = None, hint: str | None = None, *, code: str = "rule") -> Diagnostic:
    """Point to a likely mistake. It fails only `check --strict`."""
    return _found("warning", code, message, at, hint)


def note(message: str, at: object = None, hint: str | None = None, *, code: str = "rule") -> Diagnostic:
    """Say something that never fails a run."""
    return _found("note", code, message, at, hint)
