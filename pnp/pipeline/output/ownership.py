"""Tells pnp's own files from the user's: what a folder's record lists, and what the game reads."""

import json
import os
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from pnp.core.diagnostics import Diagnostic, Place, error
from pnp.core.file_names import folded, readable, storable
from pnp.pipeline.output.transaction import is_within


class Inputs:
    """Some files, each known by any of its names: through a link, or in other capitals."""

    def __init__(self, paths: Iterable[Path] = ()) -> None:
        self._paths = paths

    @cached_property
    def _keys(self) -> set[Hashable]:
        return {key for path in self._paths for key in _keys(path)}

    def __contains__(self, path: Path) -> bool:
        return bool(self._keys) and not self._keys.isdisjoint(_keys(path))


def _keys(path: Path) -> Iterator[Hashable]:
    # Folded on every disk, since a game finds its files in any capitals, and might find the new one instead.
    yield folded(os.path.realpath(path))
    if os.path.exists(path):
        yield identity(Path(os.path.realpath(path)))


def identity(path: Path) -> Hashable:
    """Equal for two spellings of one entry in a folder. None if there is no such entry."""
    try:
        if number := _file_number(path):
            return number
    except (OSError, ValueError):
        return None
    return os.path.normcase(os.path.abspath(path))


def _file_number(path: Path) -> tuple[int, int] | None:
    found = os.lstat(path)
    return (found.st_dev, found.st_ino) if found.st_ino else None  # some network drives number no files


def recorded_files(folder: Path, record: str) -> dict[str, str | None] | None:
    """The files that `record` lists and that are there, with their checksums. None if it is not ours."""
    try:
        stored = json.loads((folder / record).read_bytes())
        if not isinstance(stored["format"], int) or not {"components", "target"} & stored.keys():
            return None
        listed = {}
        for entry in (*stored["files"], *stored.get("extras", ())):
            path = folder / (name := storable(entry["path"]))
            if is_within(folder, name) and path.is_file():
                inside = (path.parent.resolve() / path.name).relative_to(folder.resolve())
                listed[inside.as_posix()] = entry.get("sha256")
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None
    return listed


def input_error(path: Path, flag: str = "--out") -> Diagnostic:
    message = f"the output would replace {readable(path.name)}, which the game reads"
    hint = f"choose another place with {flag}; not even --overwrite replaces a game's own file"
    return error("output-is-input", message, Place(readable(str(path))), hint)


def foreign_error(path: Path, ours: str, flag: str = "--out") -> Diagnostic:
    """`ours` says what the file would have to be for pnp to replace it."""
    message = f"{readable(path.name)} is already there, and is not {ours}"
    hint = f"move it, choose another place with {flag}, or give --overwrite to replace it"
    return error("exists", message, Place(readable(str(path))), hint)
