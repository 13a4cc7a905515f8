"""What a build is asked for, and the print options that follow from that and the game's [print] table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pnp.core.diagnostics import NOWHERE, PnpError, error, placed_at, suggest
from pnp.core.face import MAX_BLEED
from pnp.core.sizes import paper_size
from pnp.core.units import parse_file_size, parse_length
from pnp.game.model import Game
from pnp.impose.cutter.machines import CUTTERS, check_options
from pnp.impose.model import PrintOptions
from pnp.render.quality import USUAL, Quality

MAX_MARGIN = 30.0
MIN_DPI, MAX_DPI = 72, 2400
_DEFAULTS = {
    "paper": "letter",
    "bleed": 1.5,
    "margin": 5.0,
    "layout": "duplex",
    "flip": "long",
    "cuts": "separate",
    "cutter": "none",
}
_CHOICES: dict[str, Sequence[str]] = {
    "cuts": ("separate", "shared"),
    "cutter": ("none", *CUTTERS),
    "layout": ("duplex", "fronts", "fold"),
    "flip": ("long", "short"),
    "ink": ("full", "low"),
    "pictures": ("auto", "lossless"),
}


@dataclass(frozen=True)
class BuildOptions:
    """None leaves the choice to the game's [print] table, and then to the default."""

    paper: str | None = None
    layout: str | None = None
    flip: str | None = None
    bleed: str | float | None = None
    margin: str | float | None = None
    split: bool = False
    cut_lines: bool = False
    printer: str | None = None
    draft: bool = False
    only: str | Sequence[str] = ()
    changed: bool = False
    ink: str = "full"
    overwrite: bool = False
    cuts: str | None = None
    cutter: str | None = None
    errata: bool = False
    edition: str | None = None
    pictures: str | None = None
    dpi: int | str | None = None
    max_size: str | float | None = None


class SizeOptions(NamedTuple):
    quality: Quality = USUAL
    max_bytes: int = 0  # of each PDF; 0 for any size


def read_option(name: str, value: Any) -> Any:
    if name == "paper":
        return paper_size(value)
    if name == "max_size":
        return parse_file_size(value)
    if name == "dpi":
        if not (str(value).strip().isdecimal() and MIN_DPI <= int(str(value)[:9]) <= MAX_DPI):
            hint = f"use a whole number from {MIN_DPI} to {MAX_DPI:,}; 300 is enough for print"
            raise PnpError(error("bad-value", f'dpi cannot be "{value}"', hint=hint))
        return int(value)
    if name in _CHOICES:
        if value not in _CHOICES[name]:
            raise PnpError(
                error("bad-value", f'{name} cannot be "{value}"', hint=suggest(value, _CHOICES[name]))
            )
        return value
    most = MAX_BLEED if name == "bleed" else MAX_MARGIN
    if not 0 <= (length := parse_length(value)) <= most:
        raise PnpError(
            error("bad-length", f"a {name} of {length:g} mm is out of range", hint=f"use 0 to {most:g} mm")
        )
    return length


def _chosen(game: Game, asked: BuildOptions, name: str) -> Any:
    """As it was asked for, or else as the game has it. A mistake in the game is reported either way."""
    table, found = game.settings["print"], None
    if name in table:
        with placed_at(table.place(name)):
            found = read_option(name, table[name])
    return found if getattr(asked, name) is None else read_option(name, getattr(asked, name))


def size_options(game: Game, asked: BuildOptions) -> SizeOptions:
    pictures, dpi, most = (_chosen(game, asked, name) for name in ("pictures", "dpi", "max_size"))
    return SizeOptions(Quality(pictures == "lossless", dpi), most or 0)


def print_options(game: Game, asked: BuildOptions) -> PrintOptions:
    chosen = {name: _chosen(game, asked, name) for name in _DEFAULTS}
    chosen |= {name: read_option(name, value) for name, value in _DEFAULTS.items() if chosen[name] is None}
    if asked.printer:
        from pnp.pipeline.printer.saved import load_printer

        printer = load_printer(asked.printer)
        if asked.flip not in (None, printer.flip):
            message = f'the printer "{printer.name}" was measured with a {printer.flip}-edge flip'
            raise PnpError(error("bad-value", message, hint="leave out --flip, or run pnp calibrate with it"))
        chosen.update(flip=printer.flip, back_offset=printer.back_offset)
    options = PrintOptions(title=game.title, split=asked.split, cut_lines=asked.cut_lines, **chosen)
    is_games_choice = asked.cutter is None and "cutter" in game.settings["print"]
    with placed_at(game.settings["print"].place("cutter") if is_games_choice else NOWHERE):
        check_options(options)
    return options
