"""Writes an output folder: every file or none, and never a part of one."""

import errno
import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pnp.core.diagnostics import Diagnostic, Place, PnpError, error, note
from pnp.core.file_names import folded, readable, storable
from pnp.core.spool import Data, checksum, chunks_of
from pnp.pipeline.output.lock import writing_to
from pnp.pipeline.output.ownership import (
    Inputs,
    foreign_error,
    identity,
    input_error,
    recorded_files,
)
from pnp.pipeline.output.transaction import STAGING, is_within, replace_files, roll_back


class Published(NamedTuple):
    removed: tuple[Path, ...]  # what the last record listed and this one does not
    diagnostics: tuple[Diagnostic, ...]


def publish(
    folder: Path,
    files: Mapping[str, Data],
    record: str = "manifest.json",
    *,
    inputs: Iterable[Path] = (),
    other_inputs: Callable[[], Iterable[Path]] = tuple,
    overwrite: bool = False,
) -> Published:
    """`files` includes `record`, which lists the others. Only what the last record listed is removed, or
    without `overwrite`, replaced. `inputs` are never touched; nor are `other_inputs`, which are slow to
    find, and so are asked for only when a file that the record does not list is in the way."""
    files = {storable(name): data for name, data in files.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with writing_to(folder):
            roll_back(folder)
            listed, read = recorded_files(folder, record), Inputs(inputs)
            stale, notes = _stale(folder, listed or {}, files, read)
            recased = set(map(folded, stale))  # some disks take these for the same file
            changed = {
                name: data
                for name, data in files.items()
                if folded(name) in recased or not _holds(folder / name, data)
            }
            if changed or stale:
                ours = [*listed, record] if listed is not None else []
                if list(changed) == [record] and len(files) > 1 and _is_damaged(folder / record):
                    ours = [record]  # all the rest is as we would write it
                changed.pop(record, None)
                changed[record] = files[record]
                foreign = _foreign(folder, changed, ours)
                _refuse(folder, changed, read, Inputs(other_inputs() if foreign else ()))
                if foreign and not overwrite:
                    raise PnpError(*(foreign_error(path, "from pnp's last run here") for path in foreign))
                replace_files(folder, changed, stale)
            for parent in sorted({up for name in stale for up in Path(name).parents[:-1]}, reverse=True):
                with suppress(OSError):
                    (folder / parent).rmdir()
    except OSError as problem:
        raise _cannot_write(problem, folder) from None
    renamed = set(map(folded, files))
    return Published(tuple(folder / name for name in stale if folded(name) not in renamed), tuple(notes))


def recover(folder: Path) -> None:
    """Puts back the previous output, if a run was killed while replacing it."""
    with suppress(OSError):
        if (folder / STAGING).exists():
            with writing_to(folder):
                roll_back(folder)


def _holds(path: Path, data: Data) -> bool:
    try:
        if path.stat().st_size != len(data):
            return False
        with path.open("rb") as file:
            return all(file.read(len(chunk)) == chunk for chunk in chunks_of(data))
    except OSError:
        return False


def _stale(
    folder: Path, listed: Mapping[str, str | None], files: Mapping[str, Data], read: Inputs
) -> tuple[list[str], list[Diagnostic]]:
    """The earlier files to remove, and a note for each that has since become the user's."""
    stale, notes, renamed = [], [], set(map(folded, files))
    for name in (name for name in listed if name not in files):
        path = folder / name
        if path in read:
            reason = "the game reads it"
        elif folded(name) not in renamed and listed[name] and checksum(path.read_bytes()) != listed[name]:
            reason = "it has been edited"
        else:
            stale.append(name)
            continue
        message = f"{readable(name)} is not part of this output, but is left in place because {reason}"
        notes.append(note("file-kept", message, Place(readable(str(path)))))
    return stale, notes


def _is_damaged(record: Path) -> bool:
    try:
        json.loads(record.read_bytes())
    except (OSError, ValueError, RecursionError):
        return True
    return False


def _foreign(folder: Path, names: Iterable[str], ours: Iterable[str]) -> list[Path]:
    """A folder in the way, or a link that leads out, is left for the transaction to refuse."""
    known = {identity(folder / name) for name in ours}
    paths = (folder / name for name in names if os.path.lexists(folder / name) and is_within(folder, name))
    return [path for path in paths if not path.is_dir() and identity(path) not in known]


def _refuse(folder: Path, names: Iterable[str], *inputs: Inputs) -> None:
    if read := [folder / name for name in names if any(folder / name in each for each in inputs)]:
        raise PnpError(*map(input_error, read))


def _cannot_write(problem: OSError, folder: Path) -> PnpError:
    named = [
        Path(name) for name in (problem.filename2, problem.filename) if name and STAGING not in str(name)
    ]
    path = named[0] if named else folder
    if problem.errno in (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC)):
        hint = "the disk is full: free some room, or choose another folder with --out"
    elif isinstance(problem, PermissionError) and path.is_file():
        hint = f"close {path.name} if it is open in another program, and try again"
    elif problem.errno in (errno.EISDIR, errno.EEXIST, errno.ENOTDIR, errno.EXDEV):
        hint = "move it out of the way, or choose another folder with --out"
    else:
        hint = "choose a folder that you may write in, with --out"
    message = f"the output could not be written ({problem.strerror}); what was there is unchanged"
    return PnpError(error("cannot-write", message, Place(str(path)), hint))
