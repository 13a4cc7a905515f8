"""The click group behind `pnp`, and the handling of errors that every command shares."""

import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from pnp.cli import COMMANDS, HELP
from pnp.cli.common import show
from pnp.core.diagnostics import PnpError
from pnp.core.version import __version__


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"pnp.cli.{COMMANDS[cmd_name][0]}").command
        return command

    def get_help(self, ctx: click.Context) -> str:
        return HELP

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PnpError as problem:
            show(problem.diagnostics)
            ctx.exit(1)
        except click.UsageError as problem:
            if advice := _advice(problem):
                raise click.UsageError(f"{problem.format_message()}\n{advice}", problem.ctx) from None
            raise


def _advice(problem: click.UsageError) -> str | None:
    message = problem.format_message()
    if isinstance(problem, click.MissingParameter) and "GAME" in message:
        return "Name a game's folder or a spreadsheet. For the folder that you are in, type a dot."
    if "extra argument" in message:
        if "\u2013" in message or "\u2014" in message:  # from a word processor
            return "An option starts with two plain hyphens, as in --help."
        return 'Put quotes round a name that has spaces, as in "My Game".'
    return None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="pnp", message="%(prog)s %(version)s")
def pnp() -> None:
    pass


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a legacy console cannot show every card's name
            stream.reconfigure(errors="backslashreplace")
    gc.set_threshold(1_000_000, 50, 100)  # Faces are many small tuples with no cycles
    try:
        pnp(prog_name="pnp")
    finally:
        gc.freeze()  # or Python looks through them all once more as it leaves
