"""A fault that a shared template meets is mended in game.toml, so that is where it should point."""

import re
from dataclasses import replace

from pnp.core.diagnostics import Diagnostic
from pnp.game.document import Located
from pnp.game.model import ComponentSpec, Game


def at_its_style(found: Diagnostic, spec: ComponentSpec, game: Game) -> Diagnostic:
    """`found` at the style setting whose value it quotes, if it lies in a shared template and has one."""
    quoted = re.search(r'"([^"]+)"', found.message)
    if quoted and found.severity == "error" and str(found.place.file).startswith("(shared)"):
        for style in (spec.settings["style"], game.settings["style"]):
            for key, value in style.items():
                values = value.values() if isinstance(value, dict) else value
                holds = quoted[1] in values if isinstance(value, dict | list) else quoted[1] == value
                if holds and isinstance(style, Located):
                    return replace(found, place=style.place(key), cause=(style.place(key), quoted[1]))
    return found
