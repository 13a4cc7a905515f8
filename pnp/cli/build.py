"""pnp build"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pnp.cli.common import (
    GameChoice,
    game_options,
    only_option,
    overwrite_option,
    progress_bar,
    removed_lines,
    show,
    verbose_option,
)
from pnp.cli.watch import keep_building
from pnp.core.diagnostics import PnpError, plural
from pnp.core.units import size_text
from pnp.pipeline.results import BuildResult

if TYPE_CHECKING:
    from pnp.game.model import Game


def _readable(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    """A bad flag is wrong usage, not a fault of the game."""
    if value is not None:
        from pnp.pipeline.printer.options import read_option

        try:
            read_option(str(param.name), value)
        except PnpError as problem:
            raise click.BadParameter(
                f"{problem.diagnostics[0].message}; {problem.diagnostics[0].hint}"
            ) from None
    return value


@click.command("build", epilog="\b\nExample:\n  pnp build koi-pond --paper a4 --flip short")
@game_options
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="Where to write. [default: output/GAME]"
)
@click.option(
    "--paper",
    callback=_readable,
    metavar="SIZE",
    help="letter (default), a4, legal, a3, tabloid, or like 200x300mm.",
)
@click.option(
    "--layout",
    type=click.Choice(["duplex", "fronts", "fold"]),
    help="Two-sided (default), no backs, or backs to fold over.",
)
@click.option(
    "--flip",
    type=click.Choice(["long", "short"]),
    help="The edge on which the paper is turned. [default: long]",
)
@click.option(
    "--bleed",
    callback=_readable,
    metavar="LENGTH",
    help="Colour beyond each cut. [default: 1.5mm]",
)
@click.option(
    "--margin",
    callback=_readable,
    metavar="LENGTH",
    help="The edge that the printer cannot reach. [default: 5mm]",
)
@click.option("--split", is_flag=True, help="Put fronts and backs in separate files, for feeding by hand.")
@click.option("--cut-lines", is_flag=True, help="Add full-length cut lines to the marks.")
@click.option(
    "--cuts",
    type=click.Choice(["separate", "shared"]),
    help="With shared, neighbours touch: fewer cuts and sheets.",
)
@click.option(
    "--cutter",
    type=click.Choice(["none", "silhouette", "cricut"]),
    help="Make sheets and outlines for a cutting machine.",
)
@click.option("--printer", metavar="NAME", help="Move the backs for a printer saved by pnp calibrate.")
@only_option
@click.option("--changed", is_flag=True, help="Print only what differs from the last pnp printed.")
@click.option("--errata", is_flag=True, help="Add a page for players on what changed since pnp printed.")
@click.option("--edition", metavar="MARK", help="Print a small mark, such as v2, on each piece.")
@click.option(
    "--ink", type=click.Choice(["full", "low"]), default="full", help="With low, draw line art on white."
)
@click.option(
    "--pictures", type=click.Choice(["auto", "lossless"]), help="With lossless, no picture becomes a JPEG."
)
@click.option("--dpi", callback=_readable, metavar="N", help="Reduce pictures to this many dots per inch.")
@click.option(
    "--max-size", callback=_readable, metavar="SIZE", help="Keep each PDF within a size, such as 20MB."
)
@click.option("--draft", is_flag=True, help="Build despite errors, and mark the faulty pieces.")
@click.option("--watch", is_flag=True, help="Build again whenever one of the game's files is saved.")
@overwrite_option
@verbose_option
def command(choice: GameChoice, out: Path | None, watch: bool, **options: Any) -> None:
    """Check a game, then write its print files.

    GAME is a folder with a game.toml, a bundled game's name, or a spreadsheet.
    """
    from pnp.layout.cache.results import Cache
    from pnp.pipeline.build import build_game
    from pnp.pipeline.printer.options import BuildOptions

    cache = Cache() if watch else None

    def build(game: "Game") -> BuildResult:
        with progress_bar() as progress:
            result = build_game(game, out, BuildOptions(**options), progress, cache)
        show(result.diagnostics)
        click.echo(summary(result))
        return result

    if watch:
        keep_building(choice, out, build)
    else:
        build(choice.load())


def summary(result: BuildResult) -> str:
    lines = _files(result) if result.files else ["Nothing needs printing, so no sheets were written."]
    if not result.files and not result.pull:
        lines.insert(0, "Nothing has changed since pnp printed.")
    lines += removed_lines(result.folder, result.removed, "build")
    if result.ink_saved is not None:
        lines.append(f"Ink saved: {result.ink_saved:.0%}, as measured on a sample of the pieces.")
    if result.pull:
        lines += ["Take these out of the game:", *(f"  {each}" for each in result.pull)]
    if result.pull or "pull" in result.manifest:
        lines.append("When the game on the table is up to date, run pnp printed again.")
    return "\n".join(lines)


def _files(result: BuildResult) -> list[str]:
    guide, *files = result.manifest["files"]
    width = max(len(entry["path"]) for entry in (guide, *files))

    def line(entry: dict[str, Any], what: str) -> str:
        return f"  {entry['path']:<{width}}  {what} ({size_text(entry['bytes'])})"

    lines = [f"Wrote {result.folder}", line(guide, "read this first")]
    for entry in files:
        sides = f"two-sided, {entry['flip']}-edge flip" if entry["flip"] else "one-sided"
        what = f"{plural(entry['sheets'], 'sheet')}, {sides}"
        if not entry["sheets"]:
            what = f"{plural(entry['pages'], 'page')}, on the other side of the fronts"
        if "cutting" in result.manifest:
            what += "".join(f", {words}" for words in _cutting(entry, result.manifest["extras"]))
        lines.append(line(entry, "for reading on screen" if entry["optional"] else what))
    return lines


def _cutting(entry: dict[str, Any], extras: list[dict[str, Any]]) -> list[str]:
    words = [plural(entry["cuts"], "cut")] if entry["cuts"] else []
    if entry["machine_sheets"]:
        pictures = any(extra["path"].endswith(".png") for extra in extras)
        words.append("print and cut its PNGs in cut-files" if pictures else "outlines in cut-files")
    return words
