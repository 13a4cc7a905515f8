"""Draws each kind of component as Designs with Faces."""
