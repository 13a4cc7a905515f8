"""Components once they are drawn. Sheets, vendor files and the preview all read these."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from pnp.core.diagnostics import PnpError, error, suggest
from pnp.core.face import Face
from pnp.core.geometry import Outline
from pnp.data import Row
from pnp.game.model import ComponentSpec


@dataclass(frozen=True)
class Design:
    """One row's piece, one panel of a box, or one page of a booklet."""

    key: str  # unique in its component, and legal as a file name
    name: str
    copies: int
    front: Face
    back: Face | None = None
    row: Row | None = None

    @property
    def faces(self) -> Iterator[Face]:
        yield self.front
        if self.back:
            yield self.back


@dataclass(frozen=True)
class Component:
    spec: ComponentSpec
    outline: Outline
    designs: tuple[Design, ...]
    safe: float  # how far inside the trim text must stay
    inside: tuple[float, float, float] | None = None  # a tuckbox's width, height and depth
    boxes: int = 1  # how many tuckboxes it takes
    bookmarks: Mapping[str, tuple[tuple[int, str], ...]] = field(default_factory=dict)  # by design key

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def kind(self) -> str:
        return self.spec.kind

    @property
    def copies(self) -> int:
        if self.kind == "tuckbox":
            return self.boxes
        return 1 if self.kind == "booklet" else sum(design.copies for design in self.designs)

    def face(self, name: str, side: str = "front") -> Face:
        """One side of the design with this name, or else with this key; with no name, of the first."""
        wanted = " ".join(name.split()).casefold()
        named = [design for design in self.designs if wanted in ("", design.name.casefold())]
        if not (found := named or [design for design in self.designs if design.key == wanted]):
            hint = suggest(name, (design.name for design in self.designs))
            raise PnpError(error("unknown-piece", f'{self.name} has no piece called "{name}"', hint=hint))
        if face := found[0].back if side == "back" else found[0].front:
            return face
        raise PnpError(error("unknown-piece", f"{self.name} has no back", hint="show its front"))
