"""Makes a target's slow files, and keeps those that the last export left and that are still right."""

import io
import json
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from pnp.core.progress import Progress
from pnp.core.spool import Data, Spool, Spooled, checksum
from pnp.core.workers import spool_all
from pnp.exporters.model import Archive, Pending

RECORD = "export.json"


def make_files(
    wanted: Mapping[str, Data | Pending | Archive], folder: Path, target: str, progress: Progress
) -> tuple[dict[str, Data], int]:
    """Every file's bytes, with a record of them for next time, and how many images had to be drawn."""
    images = {image.key: image for file in wanted.values() for image in _images_in(file)}
    made = _still_right(folder, set(images))
    todo = {key: image for key, image in images.items() if key not in made}
    made |= draw_all(todo, progress)
    files: dict[str, Data] = {}
    entries = []
    for path, file in wanted.items():
        known: dict[str, object] = {"key": None}
        if isinstance(file, Data):
            files[path] = file
        elif isinstance(file, Archive):
            files[path], known["members"] = _zipped(file, made)
        else:
            files[path], known["key"] = made[file.key], file.key
        entries.append({"path": path, "sha256": checksum(files[path]), **known})
    record = json.dumps({"format": 1, "target": target, "files": entries}, indent=1, ensure_ascii=False)
    return files | {RECORD: f"{record}\n".encode()}, len(todo)


def _images_in(file: Data | Pending | Archive) -> Iterable[Pending]:
    if isinstance(file, Archive):
        return file.images.values()
    return () if isinstance(file, Data) else (file,)


def _zipped(archive: Archive, made: Mapping[str, Spooled]) -> tuple[Spooled, dict[str, str]]:
    """The file, which is not compressed and has no dates, and the path in it of each image by its key."""
    keys = {name: image.key for name, image in archive.images.items()}
    images = {key: bytes(made[key]) for key in set(keys.values())}
    members = archive.members({name: images[key] for name, key in keys.items()})
    spool = Spool()
    with zipfile.ZipFile(spool.file, "w") as zipped:
        for path, data in members.items():
            entry = zipfile.ZipInfo(path)
            entry.create_system = 3  # as on every system but Windows
            zipped.writestr(entry, data)
    paths = {data: path for path, data in members.items()}
    return Spooled(spool), {key: paths[images[key]] for key in keys.values()}


def draw_all(todo: Mapping[str, Pending], progress: Progress) -> dict[str, Spooled]:
    # The largest go first, so that no core is left with one at the end.
    order = sorted(todo, key=lambda key: -_area(todo[key]))
    tasks = [todo[key] for key in order]
    drawn = spool_all(_make, tasks, sum(map(_area, tasks)), "Drawing images", progress)
    return dict(zip(order, drawn, strict=True))


def _make(file: Pending) -> bytes:
    return file.make()


def _area(file: Pending) -> int:
    return file.pixels[0] * file.pixels[1]


def _still_right(folder: Path, keys: set[str]) -> dict[str, Spooled]:
    try:
        entries = list(json.loads((folder / RECORD).read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}
    found: dict[str, Spooled] = {}
    spool = Spool()
    for entry in entries:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, zipfile.BadZipFile):
            path, members = folder / entry["path"], entry.get("members", {})
            is_needed = members or (entry["key"] in keys and entry["key"] not in found)
            if not is_needed or not path.is_file() or checksum(data := path.read_bytes()) != entry["sha256"]:
                continue
            if members:
                with zipfile.ZipFile(io.BytesIO(data)) as zipped:
                    found |= {key: spool.add(zipped.read(members[key])) for key in keys.intersection(members)}
            else:
                found[entry["key"]] = spool.add(data)
    return found
