"""The images of an upload. Each is known by its bytes, so it is sent once however many pieces show it."""

from collections.abc import Iterable, Mapping

from pnp.core.progress import Progress
from pnp.core.spool import Data
from pnp.core.stamps import content_key
from pnp.exporters.files import draw_all
from pnp.exporters.model import Pending
from pnp.uploader.record import Upload


class Images:
    def __init__(self, files: Mapping[str, Data | Pending], paths: Iterable[str], upload: Upload) -> None:
        self._files = {path: files[path] for path in paths}
        self._keys = {
            path: content_key(bytes(file)) if isinstance(file, Data) else file.key
            for path, file in self._files.items()
        }
        self._upload = upload
        self._bytes: dict[str, Data] = {}

    def key(self, path: str) -> str:
        """Its key in the record. Until it has been drawn once, that is a key which no record has."""
        drawing = self._keys[path]
        return f"file/{self._upload.images.get(drawing, drawing)}"

    def unsent(self) -> dict[str, str]:
        """A path for each file that the record lacks, by key."""
        found = {self.key(path): path for path in reversed(self._files)}
        return {key: path for key, path in reversed(found.items()) if key not in self._upload.created}

    def file_ids(self) -> dict[str, str]:
        """By path. It is empty for an image that is not sent yet."""
        found = {path: self._upload.created.get(self.key(path)) for path in self._files}
        return {path: file.id if file else "" for path, file in found.items()}

    def draw_unsent(self, progress: Progress) -> None:
        """A new release draws everything again, but what comes out the same is not sent again."""
        unsent = self.unsent()
        todo = {self._keys[path]: file for path, file in self._files.items() if self.key(path) in unsent}
        self._bytes = {key: file for key, file in todo.items() if isinstance(file, Data)}
        slow = {key: file for key, file in todo.items() if not isinstance(file, Data)}
        self._bytes |= draw_all(slow, progress)
        hashes = self._upload.images | {key: content_key(bytes(data)) for key, data in self._bytes.items()}
        self._upload.images = {key: hashes[key] for key in self._keys.values()}
        self._bytes = {f"file/{hashes[key]}": data for key, data in self._bytes.items()}

    def content(self, key: str) -> bytes:
        return bytes(self._bytes[key])
