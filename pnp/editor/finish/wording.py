"""Puts what is said for the command line in the words of the page's controls."""

import re
from collections.abc import Iterable
from dataclasses import replace

from pnp.core.diagnostics import Diagnostic
from pnp.editor.actions import Json
from pnp.editor.finish.controls import controls
from pnp.exporters.targets import TARGETS
from pnp.preview.snapshot import problem_json

_OTHER_FOLDER = "type another folder name under More options"
_CHANGED = f"“{controls()['build']['changed']['label']}”"
_ERRATA = f"“{controls()['build']['errata']['label']}”"
# Each is a pattern and what replaces it, in order.
_PHRASES = (
    (
        r"move it, choose another place with --out, or give --overwrite to replace it",
        "move it, or replace it",
    ),
    (r"; not even --overwrite replaces", "; pnp never replaces"),
    (r"choose another (?:place|folder) with --out", _OTHER_FOLDER),
    (r"choose a folder that you may write in, with --out", "keep the game in a folder that you may write in"),
    (r"a folder of its own with --out", "its own folder name, under More options"),
    (r"give the folder that this game was built in, or leave out --out", "make the print files again"),
    (r"name the build's folder with --out, or add --current if .*", "check that this is what you printed"),
    (r"pnp build --changed prints the difference; .*", f"{_CHANGED} prints the difference"),
    (
        r"after you print, run pnp printed; .*",
        f"mark the game as printed first, or switch off {_CHANGED} and {_ERRATA}",
    ),
    (r"run pnp printed --overwrite", "mark the game as printed, and replace it,"),
    (r"leave out --flip, or run pnp calibrate with it", "choose that edge, or measure the printer again"),
    (r"run `pnp calibrate` again", "measure your printer again"),
    (r"run `pnp calibrate` to measure", "press “Line up the backs” to measure"),
    (r"try --save home", "type one, such as Home"),
    (r"set PNP_CONFIG_DIR to a folder that you can write in", "check that the disk has room"),
    (r"at home with pnp build", "at home"),
    (r"make a file of some of the pieces with --only", "choose only some of the pieces"),
    (r"--only( \"|: | names)", r"the choice of pieces\1"),
    (r"name a component, a piece, COMPONENT:PIECE, or", "type a piece’s name, or"),
    (r"--layout fold needs room for its", "folding needs room for the"),
    (r"try --layout duplex", "put the backs on the other side"),
    (r"use --cuts separate", "leave a gap between pieces"),
    (r"use --layout duplex or fronts, or --cutter none", "put the backs on the other side, or cut by hand"),
    (r"with --margin ([\d.]+)", r"with a margin of \1 mm"),
    (r"use a --margin of", "use a margin of"),
    (r"use one of these as --paper", "choose one of these papers"),
    (r"use --paper letter or --paper a4", "use Letter or A4"),
    (r"choose a larger --paper", "choose larger paper"),
    (r"build with --paper (\w+)", lambda match: f"choose {match[1].title()} paper"),
    (r"--to png gives", "Images gives"),
    (
        rf"(?:with )?--to ({'|'.join(TARGETS)})",
        lambda match: "from " * (match[0][0] == "w") + TARGETS[match[1]].title,
    ),
    (r"use a lower --dpi", "use fewer dots per inch"),
    (r"leave out --jpeg or --transparent", "switch off one of the two"),
    (r"give --icc (.*), or leave it out", r"choose \1, or remove this one"),
    (r"export again with `?--base-url`?", "export again with a web folder"),
    (r"with --name", "under More options"),
    (r"with --designer:", "under More options:"),
    (r"run pnp upload in a terminal, .*", "fill in all three"),
    (r"(use|make the files with) pnp export", "press Export"),
    (r"or pass --players", "or choose the players under Game"),
    (r"leave out --untrusted", "open the game again from the home page, and allow its rules,"),
    (r"; pnp data (?:shows it as it was read|lists them)", ""),
)


def reworded(text: str) -> str:
    for pattern, words in _PHRASES:
        text = re.sub(pattern, words, text)
    labelled = controls()["export"] | controls()["build"]

    def label(flag: re.Match[str]) -> str:
        control = labelled.get(flag[1].replace("-", "_"))
        return f"“{control['label']}”" if control else flag[0]

    return re.sub(r"(?<![\w\"-])--([a-z][a-z-]*)", label, text)


def in_page_words(found: Diagnostic) -> Diagnostic:
    return replace(found, message=reworded(found.message), hint=found.hint and reworded(found.hint))


def problems_json(diagnostics: Iterable[Diagnostic]) -> list[Json]:
    """The gravest first."""
    ordered = sorted(diagnostics, key=lambda found: ("error", "warning", "note").index(found.severity))
    return [problem_json(in_page_words(found)) for found in ordered]
