"""Replaces several files in a folder so that old and new ones never stand side by side.

New files wait in a hidden folder. A journal is written, all the old files move out, and then all the new
ones move in. Removing the journal commits. While it is there, `roll_back` can go back from any point.
"""

import errno
import json
import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from pnp.core.files import write_whole
from pnp.core.spool import Data, chunks_of

STAGING = ".pnp-staging"
_JOURNAL = "journal.json"


def is_within(folder: Path, name: str) -> bool:
    """Whether `name` is an entry under `folder`, and not reached through `..` or a link that leads out."""
    path = folder / name
    return path.name != ".." and path.parent.resolve().is_relative_to(folder.resolve())


def replace_files(folder: Path, incoming: Mapping[str, Data], outgoing: Sequence[str]) -> None:
    """The last of `incoming` is the first to leave and the last to arrive."""
    staging, names = folder / STAGING, [*incoming, *outgoing]
    for name in names:
        if not is_within(folder, name):
            raise OSError(errno.EXDEV, "a link leads out of the folder", str(folder / name))
        if (folder / name).is_dir():
            raise OSError(errno.EISDIR, "a folder has this name", str(folder / name))
    staging.mkdir()
    try:
        for index, (name, data) in enumerate(incoming.items()):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (staging / f"new-{index}").open("wb") as file:
                file.writelines(chunks_of(data))
        write_whole(staging / _JOURNAL, json.dumps([list(incoming), outgoing]).encode())
        for index in (*reversed(range(len(incoming))), *range(len(incoming), len(names))):
            with suppress(FileNotFoundError):
                os.replace(folder / names[index], staging / f"old-{index}")
        for index, name in enumerate(incoming):
            os.replace(staging / f"new-{index}", folder / name)
        os.unlink(staging / _JOURNAL)
    finally:
        with suppress(OSError):  # the journal stays, and the next run tries again
            roll_back(folder)


def roll_back(folder: Path) -> None:
    """Puts back what an unfinished transaction moved. It can itself be stopped and run again."""
    staging = folder / STAGING
    if staging.is_symlink():
        staging.unlink()
    incoming, outgoing = _journal(folder)
    for index, name in reversed(list(enumerate(incoming))):
        if not os.path.lexists(waiting := staging / f"new-{index}"):
            if (folder / name).is_file():
                os.replace(folder / name, waiting)
            else:
                waiting.touch()  # so that a second roll-back leaves the old file alone
    names = [*incoming, *outgoing]
    for index in (*range(len(incoming), len(names)), *range(len(incoming))):
        if os.path.lexists(staging / f"old-{index}"):
            (folder / names[index]).parent.mkdir(parents=True, exist_ok=True)
            os.replace(staging / f"old-{index}", folder / names[index])
    (staging / _JOURNAL).unlink(missing_ok=True)
    shutil.rmtree(staging, ignore_errors=True)


def _journal(folder: Path) -> tuple[list[str], list[str]]:
    try:
        incoming, outgoing = json.loads((folder / STAGING / _JOURNAL).read_bytes())
        if all(is_within(folder, name) for name in incoming + outgoing):
            return incoming, outgoing
    except (FileNotFoundError, ValueError, TypeError):
        pass
    return [], []
