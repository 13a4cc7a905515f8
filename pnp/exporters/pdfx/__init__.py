"""PDF/X-1a: separating colours into inks, flattening transparency, writing, and checking what was written."""
