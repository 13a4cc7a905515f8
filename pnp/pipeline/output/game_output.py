"""Writes a game's output: guards the files that the game reads, and tells whose output it replaced."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from pnp.core.diagnostics import Place, PnpError, warning
from pnp.core.spool import Data, checksum
from pnp.game.loader import load_game
from pnp.game.model import Game
from pnp.game.translation import in_language, languages
from pnp.pipeline.output.folder import Published, publish
from pnp.pipeline.output.history import real_name, recall, remember, source_of
from pnp.pipeline.prepare import prepare


def publish_game(
    game: Game,
    folder: Path,
    files: Mapping[str, Data],
    record: str,
    overwrite: bool,
    also_read: Iterable[Path] = (),
) -> Published:
    """Call it once the game is drawn, since only then is it known what the game reads."""
    other = other_game(game, folder / record)
    published = publish(
        folder,
        files,
        record,
        inputs=[*game.files.used, *also_read],
        other_inputs=lambda: every_input(game),
        overwrite=overwrite,
    )
    facts = {"game": real_name(source_of(game)), "sheets": _sheets(game), "sha256": checksum(files[record])}
    remember("output", folder / record, facts)
    if not other or overwrite:
        return published
    message = f"this folder held the output of {other}, which is now replaced"
    hint = "to keep both, give each a folder of its own with --out, and make the other one again"
    found = warning("other-game", message, Place(str(folder)), hint)
    return published._replace(diagnostics=(*published.diagnostics, found))


def other_game(game: Game, record: Path) -> str | None:
    """Words for the game that wrote `record`, if there is reason to think that it is not this one."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        data, last = record.read_bytes(), recall("output", record)
        if last.get("sha256") == checksum(data):
            if Path(last["game"]) != Path(real_name(source_of(game))):
                return f"another game ({last['game']})"
            if last["sheets"] and set(last["sheets"]).isdisjoint(_sheets(game)):
                return f"another sheet ({', '.join(last['sheets'])})"
        elif (names := json.loads(data)["components"].keys()) and names.isdisjoint(game.components):
            return f"another game (with {', '.join(names)})"  # written elsewhere, or by an earlier release
    return None


def _sheets(game: Game) -> list[str]:
    """Each sheet of a bare workbook can be built as a game of its own."""
    return [table.place.sheet for table in game.all_tables if game.bare and table.place.sheet]


def every_input(game: Game) -> set[Path]:
    """What the game reads as it is, with no variant, in each variant, and in each language."""
    files, editions = game.files, [game]
    if not game.bare:
        for variants in ([], *([name] for name in game.settings.get("variant", ()))):
            with suppress(PnpError):  # an edition that cannot be loaded draws nothing
                editions.append(
                    load_game(source_of(game), variants, None, None, files.untrusted, files.encoding)
                )
    with suppress(PnpError):
        editions += [in_language(game, code) for code in languages(game)]
    for edition in editions:
        with suppress(PnpError):
            prepare(edition)
    return {path for edition in editions for path in edition.files.used}
