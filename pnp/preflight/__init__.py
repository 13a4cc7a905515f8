"""Finds what would print badly, and says in which cell or template line."""

from pnp.preflight.run import preflight

__all__ = ["preflight"]
