"""An SVG file as Artwork: vectors if it is flat art, else pixels."""

from pathlib import Path

from pnp.art.artwork import Artwork, Drawing, Role
from pnp.art.svg_source import read_svg
from pnp.art.svg_vectors import FlatSvg, NotFlat
from pnp.core.color import BLACK
from pnp.core.files import GameFiles


def svg_artwork(data: bytes, path: Path, name: str, files: GameFiles, role: Role) -> Artwork:
    source = read_svg(data, path, name, files)
    flat = FlatSvg(source)
    try:
        in_black = flat.shapes(BLACK)
    except NotFlat:
        from pnp.art.svg_raster import RasterSvg

        return RasterSvg(source, files, role)
    is_stencil = role == "icon" and flat.is_black
    drawing = Drawing(
        *flat.size, lambda color: in_black if color == BLACK else flat.shapes(color, is_stencil), role
    )
    drawing.aspect = source.aspect
    drawing.takes_color = is_stencil or flat.has_current_color  # if not, it is never read again
    return drawing
