"""pnp build --watch"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pnp.cli.common import GameChoice, show
from pnp.core.diagnostics import PnpError, first_few
from pnp.pipeline.results import BuildResult

if TYPE_CHECKING:
    from pnp.game.model import Game


def keep_building(choice: GameChoice, out: Path | None, build: Callable[["Game"], BuildResult]) -> None:
    """A build that fails leaves the last good files, and the next save is tried all the same."""
    from pnp.pipeline.watch import Watcher

    watcher = Watcher(choice.source, choice.load, choice.untrusted, out)
    with suppress(KeyboardInterrupt):
        while True:
            try:
                result = build(watcher.load())
                watcher.ignore([*result.files, *result.removed])
            except PnpError as problem:
                show(problem.diagnostics)
                click.echo("Nothing was written.", err=True)
            click.echo("Waiting for a save. Ctrl-C stops.", err=True)
            click.echo(f"\n{saved_line(watcher.wait())}", err=True)


def saved_line(changed: Sequence[Path]) -> str:
    """The time, and which files were saved."""
    return f"{time.strftime('%H:%M:%S')} {first_few([path.name for path in changed], 3)}".rstrip()
