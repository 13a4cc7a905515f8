"""A store for results that can be made again. A damaged or unwritable store only costs time.

Each purpose has a folder and a limit. Past the limit, what was used longest ago is removed.
"""

import contextlib
import os
import re
import time
import zlib
from collections import defaultdict
from pathlib import Path

from pnp.core.files import write_whole
from pnp.core.folders import cache_folder

MAX_BYTES = 32_000_000  # of a purpose that has no limit of its own
MAX_PICTURE_BYTES = 500_000_000
MAX_LOCKS = 1_000
IN_USE_SECONDS = 3600
_CHECKSUM_SIZE = 4
_BLOCK = 4096  # the least room that a file takes on a disk
_SLACK = 0.05  # the share of a limit that a process writes before it looks at what others have written
# Nothing else is ever removed, since the folder may be of the user's choosing.
_ENTRY = r"([0-9a-f]{20,64})"
_PICTURE = r"([0-9a-f]{20}|[0-9a-f]{24})(?:\.\w{0,5})?"
# These files are opened by their paths, perhaps much later, so those that may still be in use are spared.
_BY_PATH = {
    "drawn": (_PICTURE, MAX_PICTURE_BYTES),
    "cell-pictures": (_PICTURE, MAX_PICTURE_BYTES),
    "locks": (r"([0-9]+-[0-9]+)", MAX_LOCKS * _BLOCK),
}
_room: dict[tuple[Path, int], float] = {}  # what may be written to a folder before it is measured again
_measured: dict[Path, float] = {}  # when, for the folders of _BY_PATH


def _checksum(key: str, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(key.encode())).to_bytes(_CHECKSUM_SIZE)


def read_cached(purpose: str, key: str) -> bytes | None:
    """What `write_cached` stored under `key`, which is a hash of all that the result depends on."""
    path = cache_folder(purpose) / key
    try:
        with path.open("rb", buffering=0) as file:
            checksum, data = file.read(_CHECKSUM_SIZE), file.readall()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    return data if checksum == _checksum(key, data) else None


def write_cached(purpose: str, key: str, data: bytes, limit: int = MAX_BYTES) -> None:
    """All the entries of this purpose are kept within `limit` bytes."""
    path = cache_folder(purpose) / key
    with contextlib.suppress(OSError):
        if len(data) < limit:
            write_whole(path, _checksum(key, data) + data)
    if purpose in _BY_PATH:
        mark_used(path)
        return
    which = path.parent, limit
    _room[which] = _room.get(which, 0) - max(len(data) + _CHECKSUM_SIZE, _BLOCK)
    if _room[which] < 0:
        trim(purpose, limit)


def trim(purpose: str, limit: int) -> None:
    """Brings a purpose within its limit, as is needed after several processes have written at once."""
    folder = cache_folder(purpose)
    _room[folder, limit] = min(_evict(folder, _ENTRY, limit, 0), limit * _SLACK)


def mark_used(path: Path) -> None:
    """Says that a picture or lock in the cache is in use, and makes room for it. Other paths are ignored.

    The time of use is kept in a file with no ending, since touching a picture would look like an edit.
    """
    folder = path.parent
    if folder.name not in _BY_PATH or folder != cache_folder(folder.name):
        return
    with contextlib.suppress(OSError):
        (folder / path.name.partition(".")[0]).touch()
    if time.time() - _measured.get(folder, 0) > 60:
        _measured[folder] = time.time()
        _evict(folder, *_BY_PATH[folder.name], IN_USE_SECONDS)


def evict(folder: Path, limit: int) -> None:
    """For a folder outside the cache whose files are named as entries are."""
    _evict(folder, _ENTRY, limit, 0)


def _evict(folder: Path, name: str, limit: float, spared_seconds: float) -> float:
    """Returns the room that is left. Files of one key go together."""
    ours = re.compile(rf"{name}|\.{name}\.[0-9a-f]{{8}}\.tmp")
    keys: dict[str, dict[str, os.stat_result]] = defaultdict(dict)
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if match := ours.fullmatch(entry.name):
                with contextlib.suppress(OSError):  # another process may have removed it
                    keys[match[1] or entry.name][entry.path] = entry.stat()
    used = {key: max(stat.st_mtime for stat in files.values()) for key, files in keys.items()}
    sizes = {key: sum(max(stat.st_size, _BLOCK) for stat in files.values()) for key, files in keys.items()}
    room = limit - sum(sizes.values())
    wanted = limit * _SLACK if room < 0 else 0  # so that a full folder is not measured at every write
    for key in sorted(keys, key=used.__getitem__):
        is_spared = spared_seconds and time.time() - used[key] < spared_seconds
        if room >= wanted or is_spared:
            break
        with contextlib.suppress(OSError):  # on Windows, another process may have it open
            for path in keys[key]:
                Path(path).unlink(missing_ok=True)
            room += sizes[key]
    return room
