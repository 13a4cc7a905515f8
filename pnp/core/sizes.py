"""Named piece sizes, papers and stocks, from the files in specs/."""

from pnp.core.diagnostics import PnpError, error, suggest
from pnp.core.folders import load_spec
from pnp.core.units import parse_size

MIN_SIDE, MAX_SIDE = 5.0, 3000.0


def _lookup(text: str, presets: dict[str, list[float]], what: str) -> tuple[float, float]:
    name = "-".join(text.lower().replace("_", " ").split())
    size = (presets[name][0], presets[name][1]) if name in presets else parse_size(text)
    if size is None:
        hint = suggest(name, presets)
        hint += ("" if hint.endswith("?") else ".") + ' Or give the width and height, like "63x88mm"'
        raise PnpError(error("bad-size", f'"{text}" is not a {what}', hint=hint))
    return checked_size(*size)


def checked_size(width: float, height: float) -> tuple[float, float]:
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in (width, height)):
        hint = f'each side must be {MIN_SIDE:g} to {MAX_SIDE:g} mm; for inches write it like "2.5x3.5in"'
        raise PnpError(error("bad-size", f"{width:g} x {height:g} mm is out of range", hint=hint))
    return width, height


def piece_size(text: str) -> tuple[float, float]:
    """A card preset, a paper's name, or a size such as "63x88mm"."""
    sizes = load_spec("sizes")
    return _lookup(text, sizes["card"] | sizes["page"] | sizes["paper"], "size")


def paper_size(text: str) -> tuple[float, float]:
    return _lookup(text, load_spec("sizes")["paper"], "paper size")
