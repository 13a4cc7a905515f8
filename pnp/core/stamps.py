"""Tells whether a file, or pnp itself, has changed."""

import hashlib
import os
import sys
import time
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from pnp.core import STARTED, emoji_pack
from pnp.core.folders import FONTS, PACKAGE
from pnp.core.icon_pack import PACK
from pnp.core.version import __version__

Stamp = tuple[int, ...] | None
_LIBRARIES = ("jinja2", "markupsafe", "uharfbuzz", "bidi", "PIL", "svgelements", "resvg_py", "segno", "regex")
_COARSEST_CLOCK = 3_000_000_000  # nanoseconds; two saves this close together may be given the same time
_LARGEST_READ = 300_000_000  # no larger file can be used
_keys: dict[str, tuple[Stamp, str]] = {}  # by path


def stamp(path: str | Path) -> Stamp:
    """Changes when the file is written, replaced or removed."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino


def content_key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def file_key(path: str, data: bytes | None = None) -> str | None:
    """The content key of a file, whose `data` may just have been read. One process works it out again only
    if the file may have changed."""
    found = stamp(path)
    if (known := _keys.get(path)) and known[0] == found:
        return known[1]
    if data is not None:
        return content_key(data)
    if found is None or found[0] > _LARGEST_READ or not os.path.isfile(path):
        return None
    is_settled = time.time_ns() - found[1] > _COARSEST_CLOCK
    try:
        key = content_key(Path(path).read_bytes())
    except OSError:
        return None
    if is_settled:
        _keys[path] = found, key
    return key


@cache
def program_key() -> str:
    """Differs for each release, Python and library, and after any edit in a checkout of pnp."""
    libraries = [spec.origin for name in _LIBRARIES if (spec := find_spec(name)) and spec.origin]
    own = {path: stamp(path) for folder in (PACKAGE, FONTS) for path in _files_in(str(folder))}
    others = [stamp(path) for path in (*libraries, str(PACK), str(emoji_pack.PACK))]
    # After an edit while we run, there is no telling which text was imported, so nothing may match.
    unsure = any(found and STARTED < found[1] <= time.time_ns() for found in own.values())
    return content_key(ascii((__version__, sys.version, own, others, unsure and os.urandom(8))).encode())


def _files_in(folder: str) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(set(folders) - {"__pycache__", "bundled"})
        yield from (os.path.join(parent, name) for name in sorted(names))
