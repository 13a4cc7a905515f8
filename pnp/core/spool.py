"""Files on their way to the output. Large ones wait on the disk, so that memory does not grow with them."""

import hashlib
import os
import tempfile
import weakref
from collections.abc import Iterator
from copy import copy

from pnp.core.diagnostics import PnpError, error

_IN_MEMORY = 16_000_000
_CHUNK = 1_000_000


class Spool:
    """One temporary file, which is written to its end and read by the piece."""

    def __init__(self) -> None:
        self.file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self.file.close)

    def write(self, data: bytes) -> None:
        try:
            self.file.write(data)
        except OSError as problem:
            message = f"the output could not be prepared in {tempfile.gettempdir()} ({problem.strerror})"
            raise PnpError(error("cannot-write", message, hint="check that the disk is not full")) from None

    def end(self) -> int:
        return self.file.seek(0, os.SEEK_END)

    def add(self, data: bytes) -> "Spooled":
        start = self.end()
        self.write(data)
        return Spooled(self, start)


class Spooled:
    """What has been written to `spool` since `start`."""

    def __init__(self, spool: Spool, start: int = 0) -> None:
        self.spool, self._start, self._end = spool, start, spool.end()

    def __len__(self) -> int:
        return self._end - self._start

    def __bytes__(self) -> bytes:
        self.spool.file.seek(self._start)
        return self.spool.file.read(len(self))

    def after(self, count: int) -> "Spooled":
        """Without its first bytes."""
        rest = copy(self)
        rest._start += count
        return rest

    def chunks(self) -> Iterator[bytes]:
        for start in range(self._start, self._end, _CHUNK):
            self.spool.file.seek(start)
            yield self.spool.file.read(min(_CHUNK, self._end - start))


Data = bytes | Spooled


def chunks_of(data: Data) -> Iterator[bytes]:
    return data.chunks() if isinstance(data, Spooled) else iter((data,))


def checksum(data: Data) -> str:
    found = hashlib.sha256()
    for chunk in chunks_of(data):
        found.update(chunk)
    return found.hexdigest()
