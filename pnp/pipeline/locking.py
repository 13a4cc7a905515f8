"""Lets one process at a time write to an output folder. The system frees the lock if its holder dies."""

import hashlib
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pnp.core.diagnostics import Place, PnpError, error
from pnp.core.folders import cache_folder

PATIENCE = 60.0  # seconds


def _try_lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    lock = cache_folder("locks") / hashlib.sha256(bytes(folder.resolve())).hexdigest()[:32]
    deadline = time.monotonic() + PATIENCE
    with ExitStack() as stack:
        with suppress(OSError):  # with nowhere to keep a lock, go on without one
            lock.parent.mkdir(parents=True, exist_ok=True)
            file = stack.enter_context(lock.open("ab"))
            while not _try_lock(file):
                if time.monotonic() > deadline:
                    hint = "wait for it to end, or choose another folder with --out"
                    raise PnpError(
                        error("cannot-write", "another pnp is writing here", Place(str(folder)), hint)
                    )
                time.sleep(0.05)
        yield
