"""The Jinja side of layout: the sandbox, what templates can see, and their errors."""
