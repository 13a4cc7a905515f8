"""Cut outlines as SVG, for cutting machines."""

from collections.abc import Iterable

from pnp.core.geometry import Path, svg_data


def cut_file(outlines: Iterable[Path], paper: tuple[float, float]) -> str:
    """A path for each piece, where it lies on the front of the sheet, in a drawing of the paper's size."""
    width, height = paper
    size = f'width="{width:g}mm" height="{height:g}mm" viewBox="0 0 {width:g} {height:g}"'
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}>',
        '<g fill="none" stroke="#ff0000" stroke-width="0.1">',
        *(f'<path d="{svg_data(outline, 3)}"/>' for outline in outlines),
        "</g>",
        "</svg>",
    ]
    return "\n".join(lines) + "\n"
