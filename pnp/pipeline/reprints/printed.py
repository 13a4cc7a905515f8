"""pnp printed: notes that a build has been printed."""

from collections import Counter
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from pnp.core.diagnostics import Diagnostic, Place, PnpError, error, first_few, warning
from pnp.core.progress import Progress, quiet
from pnp.game.model import Game
from pnp.pipeline.output.ownership import Inputs
from pnp.pipeline.prepare import prepare_cached
from pnp.pipeline.reprints.built import Build, Piece, build_in, last_build, made_with, pieces_of
from pnp.pipeline.reprints.changes import covered
from pnp.pipeline.reprints.record import DRAFT, Entry, read_record, record_path, write_record
from pnp.pipeline.reprints.selection import Picked, pick


class Recorded(NamedTuple):
    path: Path
    copies: int
    diagnostics: tuple[Diagnostic, ...]
    folder: Path | None  # of the build that was recorded; None for the game as it is now
    unprinted: int  # copies that the game now has and the record lacks


def record_printed(
    game: Game,
    only: Sequence[str] = (),
    progress: Progress = quiet,
    *,
    out: Path | None = None,
    current: bool = False,
    overwrite: bool = False,
) -> Recorded:
    """Records the game's last build, or the one in `out`, or if `current`, the game as it is now."""
    build = None if current else build_in(out, game) if out else last_build(game)
    prepared = prepare_cached(game, progress)
    if build is None:
        prepared.report.stop_on_errors()
    now, path = pieces_of(prepared), record_path(game)
    picked = pick(prepared.components, only) if only else None
    if path in Inputs(game.files.used):
        message = f"the print record would replace {path.name}, which the game reads"
        raise PnpError(error("output-is-input", message, Place(path.name), "give that file another name"))
    before = _old_record(path, overwrite)
    pieces = _narrowed(build.pieces if build else now, now, picked)
    if build and picked and not any(piece.picked and piece.built for piece in pieces):
        named = _narrowed(now, now, picked)
        if _tally(_picked(named)) != _tally(_picked(pieces)):  # named outright, so printed in some other way
            prepared.report.stop_on_errors()
            build, pieces = None, named
    added = _on_the_table(pieces, before)
    partial = not all(piece.picked for piece in pieces)
    after = [*_left_as_they_are(before, pieces, added), *added] if partial or only else added
    write_record(path, _worded(after, now), build.made_with if build else made_with(game))
    doubts = _moved_on(build, now) if build else () if current else (_never_built(bool(only)),)
    unprinted = _tally([piece.entry for piece in now]) - _tally(after)
    return Recorded(path, _tally(added).total(), doubts, build.folder if build else None, unprinted.total())


def _worded(entries: list[Entry], now: list[Piece]) -> list[Entry]:
    """What an earlier release recorded or built has no wording, but a piece that looks the same reads so."""
    known = {piece.entry.fingerprint: piece.entry.wording for piece in now}
    return [entry._replace(wording=entry.wording or known.get(entry.fingerprint)) for entry in entries]


def _old_record(path: Path, overwrite: bool) -> list[Entry]:
    """A file that cannot be read as a record may be something else of the user's."""
    try:
        return read_record(path) if path.exists() else []
    except PnpError:
        if overwrite:
            return []
        raise


def _tally(entries: Sequence[Entry]) -> Counter[str]:
    copies: Counter[str] = Counter()
    for entry in entries:
        copies[entry.fingerprint] += entry.copies
    return copies


def _picked(pieces: list[Piece]) -> list[Entry]:
    return [piece.entry for piece in pieces if piece.picked]


def _narrowed(pieces: list[Piece], now: list[Piece], picked: Picked | None) -> list[Piece]:
    """--only picks from the game as it is now, whose rows may have been edited or sorted since the build."""
    if picked is None:
        return pieces
    rows = [(piece.entry, (piece.entry.component, piece.key) in picked) for piece in now]
    is_covered = covered(rows)
    unchanged = {_identity(entry): chosen for entry, chosen in rows}

    def chosen(piece: Piece) -> bool:
        entry = piece.entry
        edited = is_covered(entry) or (entry.component, piece.key) in picked
        return unchanged.get(_identity(entry), edited)

    return [piece._replace(picked=piece.picked and chosen(piece)) for piece in pieces]


def _on_the_table(pieces: list[Piece], before: list[Entry]) -> list[Entry]:
    """The copies that were built, and those that --changed left out because the record has them."""
    spare, entries = _tally(before), []
    for entry, _, picked, built, draft in pieces:
        if not picked:
            continue
        had = max(0, min(entry.copies - built, spare[entry.fingerprint]))
        spare[entry.fingerprint] -= had
        if draft:  # no finished piece matches this, so it is printed again once it is mended
            entries.append(entry._replace(copies=built, fingerprint=DRAFT + entry.fingerprint))
        entries.append(entry._replace(copies=had if draft else built + had))
    return [entry for entry in entries if entry.copies]


def _left_as_they_are(before: list[Entry], pieces: list[Piece], added: list[Entry]) -> list[Entry]:
    """What the record says of the pieces that --only left out, with no copy counted twice."""
    is_covered = covered([(piece.entry, piece.picked) for piece in pieces])
    looks, unpicked, renewed = (
        {entry.fingerprint for entry in added},
        Counter[Hashable](),
        Counter[Hashable](),
    )
    for piece in pieces:
        (renewed if piece.picked else unpicked)[_identity(piece.entry)] += piece.entry.copies
    kept = []
    for entry in before:
        if entry.fingerprint in looks:  # it stays only as an unpicked piece that looks like a picked one
            same = _identity(entry)
            replaced = min(entry.copies, renewed[same])
            copies = min(entry.copies - replaced, unpicked[same])
            renewed[same] -= replaced
            unpicked[same] -= copies
            kept += [entry._replace(copies=copies)] if copies else []
        elif not is_covered(entry):
            kept.append(entry)
    return kept


def _identity(entry: Entry) -> Hashable:
    return entry.component, entry.name, entry.fingerprint


def _moved_on(build: Build, now: list[Piece]) -> tuple[Diagnostic, ...]:
    then, later = ([piece.entry for piece in pieces] for pieces in (build.pieces, now))
    was, is_now = _tally(then), _tally(later)
    differing = [entry for entry in (*later, *then) if was[entry.fingerprint] != is_now[entry.fingerprint]]
    if not (names := list(dict.fromkeys(entry.name for entry in differing))):
        return ()
    some = first_few(names, 3)
    message = f"the record holds this build, but the game has since changed, or has other options: {some}"
    hint = "pnp build --changed prints the difference; if that is on the table already, add --current"
    return (warning("not-built", message, Place(str(build.folder)), hint),)


def _never_built(partial: bool) -> Diagnostic:
    message = "no build of this game was found, so it is recorded as it is now"
    if partial:
        message = "no build of these pieces was found, so they are recorded as they are now"
    hint = "name the build's folder with --out, or add --current if this is what you printed"
    return warning("not-built", message, hint=hint)
