"""Writes an output folder: every file or none, and never a part of one."""

import errno
import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pnp.core.diagnostics import Place, PnpError, error
from pnp.pipeline.locking import writing_to

STAGING = ".pnp-staging"


def publish(folder: Path, files: Mapping[str, bytes], record: str = "manifest.json") -> None:
    """`files` includes `record`, which lists the others. Only what the last record listed is removed."""
    staging = folder / STAGING
    with writing_to(folder):
        try:
            stale = [name for name in _recorded(folder, record) if name not in files]
            changed = [name for name in files if not _holds(folder / name, files[name])]
            changed.sort(key=lambda name: name == record)
            shutil.rmtree(staging, ignore_errors=True)  # left by a build that was killed
            staging.mkdir(parents=True)
            for index, name in enumerate(changed):
                (staging / str(index)).write_bytes(files[name])
            _swap(folder, staging, changed, stale)
        except OSError as problem:
            raise _cannot_write(problem, folder) from None
        finally:
            shutil.rmtree(staging, ignore_errors=True)
        for parent in {parent for name in stale for parent in Path(name).parents[:-1]}:
            with suppress(OSError):
                (folder / parent).rmdir()


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def _recorded(folder: Path, record: str) -> list[str]:
    try:
        listed = json.loads((folder / record).read_bytes())
        paths = [folder / entry["path"] for key in ("files", "extras") for entry in listed.get(key, ())]
        inside = (
            path for path in paths if path.resolve().is_relative_to(folder.resolve()) and path.is_file()
        )
        return [path.resolve().relative_to(folder.resolve()).as_posix() for path in inside]
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return []


def _swap(folder: Path, staging: Path, changed: list[str], stale: list[str]) -> None:
    """Moves the staged files into place. Any failure, or Ctrl-C, puts the old ones back."""
    backups = {name: staging / f"old-{index}" for index, name in enumerate([*stale, *changed])}
    for name in changed:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if (folder / name).exists():
            _keep_copy(folder / name, backups[name])
    touched = []
    try:
        for name in stale:
            touched.append(name)
            (folder / name).replace(backups[name])
        for index, name in enumerate(changed):
            touched.append(name)
            (staging / str(index)).replace(folder / name)
    except BaseException:
        for name in reversed(touched):
            with suppress(OSError):
                if backups[name].exists():
                    backups[name].replace(folder / name)
                elif name not in stale:
                    (folder / name).unlink()
        raise


def _keep_copy(path: Path, backup: Path) -> None:
    try:
        os.link(path, backup)
    except OSError:  # not every disk has hard links
        shutil.copy2(path, backup)


def _cannot_write(problem: OSError, folder: Path) -> PnpError:
    named = [
        Path(name) for name in (problem.filename2, problem.filename) if name and STAGING not in str(name)
    ]
    path = named[0] if named else folder
    if problem.errno in (errno.ENOSPC, errno.EFBIG):
        hint = "the disk is full: free some room, or choose another folder with --out"
    elif isinstance(problem, PermissionError) and path.is_file():
        hint = f"close {path.name} if it is open in another program, and try again"
    else:
        hint = "choose a folder that you may write in, with --out"
    message = f"the output could not be written ({problem.strerror}); what was there is unchanged"
    return PnpError(error("cannot-write", message, Place(str(path)), hint))
