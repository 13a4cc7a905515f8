"""Pictures and icons: finding them, reading them, and turning them into drawing operations."""

from pnp.art.artwork import Artwork
from pnp.art.library import ArtLibrary, search_icons
from pnp.art.paths import parse_path

__all__ = ["ArtLibrary", "Artwork", "parse_path", "search_icons"]
