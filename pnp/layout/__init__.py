"""Templates to Faces: sandboxed Jinja yields XML, whose elements are placed and drawn."""

from pnp.layout.studio import Studio

__all__ = ["Studio"]
