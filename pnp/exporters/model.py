"""What every target is given, and what it hands back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from pnp.core.diagnostics import Report
from pnp.core.progress import Progress
from pnp.core.spool import Data

if TYPE_CHECKING:
    from pnp.components.model import Component
    from pnp.game.model import Game
    from pnp.layout import LayoutEngine


@dataclass(frozen=True)
class Options:
    """The choices of `pnp export`. Each target lists those that it takes."""

    dpi: int = 300
    bleed: float = 0.0
    transparent: bool = False
    jpeg: bool = False
    base_url: str | None = None
    icc: Path | None = None


@dataclass(frozen=True)
class Request:
    game: "Game"
    components: "Mapping[str, Component]"
    engine: "LayoutEngine"
    options: Options
    folder: Path  # where the files will be
    report: Report
    progress: Progress

    def credits(self) -> list[str]:
        """For all the art that has been used so far."""
        return sorted(self.engine.art.credits)


class Pending(Protocol):
    """A file that is slow to make. It is made by a worker, and only if `key` has changed."""

    @property
    def key(self) -> str: ...

    @property
    def pixels(self) -> tuple[int, int]: ...

    def make(self) -> bytes: ...


@dataclass(frozen=True)
class Item:
    """A line of an order, for `pnp upload`: a component, or one of its pieces or pages."""

    key: str  # unique among its neighbours, and the same from one export to the next
    name: str
    images: Mapping[str, str] = field(default_factory=dict)  # paths in the Bundle, by the vendor's side
    quantity: int = 1
    product: str = ""  # a component's, by its title
    members: "tuple[Item, ...]" = ()


class Archive(NamedTuple):
    """A zip file. `members` is given the images once they are made, and returns all that goes in, by path."""

    images: Mapping[str, Pending]
    members: Callable[[Mapping[str, bytes]], Mapping[str, bytes]]


@dataclass
class Bundle:
    """A target's files by relative path, and the Markdown blocks of its checklist."""

    files: dict[str, Data | Pending] = field(default_factory=dict)
    checklist: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    order: list[Item] = field(default_factory=list)
    archives: dict[str, Archive] = field(default_factory=dict)
