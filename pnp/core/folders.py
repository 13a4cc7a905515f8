"""Where pnp's own files are: bundled games, templates, fonts, specifications, caches and settings."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries these inside the package; a checkout keeps them beside it.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
GAMES = BUNDLED / "content"
TEMPLATES = BUNDLED / "templates"
FONTS = BUNDLED / "fonts"
SPECS = PACKAGE / "specs"


@cache
def load_spec(name: str) -> dict[str, Any]:
    """The figures in specs/NAME.toml."""
    return tomllib.loads((SPECS / f"{name}.toml").read_text(encoding="utf-8"))


def cache_folder(purpose: str) -> Path:
    """Where files that can be made again are kept. It may not exist yet."""
    if chosen := os.environ.get("PNP_CACHE_DIR"):
        return Path(chosen) / purpose
    import platformdirs

    return platformdirs.user_cache_path("pnp", appauthor=False) / purpose


def settings_folder() -> Path:
    """Where the user's printers are kept. It may not exist yet."""
    if chosen := os.environ.get("PNP_CONFIG_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_config_path("pnp", appauthor=False)
