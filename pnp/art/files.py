"""Picture files: the user's, and those that pnp draws and keeps in its cache."""

import atexit
import contextlib
import io
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.core.cache import read_cached, write_cached
from pnp.core.diagnostics import PnpError, error
from pnp.core.face import ImageFile, digest_of
from pnp.core.files import write_whole
from pnp.core.folders import cache_folder
from pnp.core.stamps import content_key, file_key, program_key

if TYPE_CHECKING:
    from PIL import Image

MAX_BYTES = 300_000_000


def is_svg(data: bytes) -> bool:
    """By content, since endings are often wrong. The stripped bytes are spaces and byte order marks."""
    return data[:1000].lstrip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe").startswith(b"<")


def read_bytes(path: Path, name: str, limit: int = MAX_BYTES, count: int = -1) -> bytes:
    try:
        if path.stat().st_size <= limit:
            with path.open("rb") as file:
                return file.read(count)
    except OSError as problem:
        message = f'"{name}" cannot be read: {problem.strerror}'
        raise PnpError(error("unreadable-file", message, hint="check that you may read the file")) from None
    message = f'"{name}" is larger than {limit // 1_000_000} MB'
    raise PnpError(error("limit", message, hint="save a smaller copy"))


def start_of(path: Path | str, name: str) -> bytes:
    """Enough of a file to tell its kind."""
    return read_bytes(Path(path), name, count=1000)


def is_jpeg(image: ImageFile) -> bool:
    return start_of(image.path, image.name).startswith(b"\xff\xd8")


def read_image(image: ImageFile) -> bytes:
    """The file's bytes, which must still be those that were laid out: caches trust the key."""
    data = read_bytes(Path(image.path), image.name)
    if file_key(image.path, data) != image.key:
        message = f'"{image.name}" changed while it was being used'
        raise PnpError(error("changed-file", message, hint="run the command again"))
    return data


def drawn_image(recipe: object, name: str, draw_png: Callable[[], bytes]) -> ImageFile:
    """The PNG that `draw_png` gives, as a file. `recipe` is all that it depends on."""
    recipe_key = digest_of((recipe, program_key()))
    path = cache_folder("drawn") / f"{recipe_key}.png"
    png = b""
    with contextlib.suppress(OSError):
        png = path.read_bytes()
    if read_cached("drawn", recipe_key) != content_key(png).encode():
        png = draw_png()
        path = _keep(path, png, name)
        write_cached("drawn", recipe_key, content_key(png).encode())
    return ImageFile(
        content_key(png), str(path), name, int.from_bytes(png[16:20]), int.from_bytes(png[20:24])
    )


def png_of(pixels: "Image.Image", compression: int = 3) -> bytes:
    file = io.BytesIO()
    pixels.save(file, "PNG", compress_level=compression)
    return file.getvalue()


def unpacked(data: bytes, name: str) -> Path:
    """A picture from inside another file, as a file of its own."""
    path = cache_folder("drawn") / content_key(data)
    with contextlib.suppress(OSError):
        if path.read_bytes() == data:
            return path
    return _keep(path, data, name)


def _keep(path: Path, data: bytes, name: str) -> Path:
    with contextlib.suppress(OSError):
        write_whole(path, data)
        return path
    try:
        path = _scratch_folder() / path.name
        write_whole(path, data)
    except OSError as problem:
        message = f'"{name}" cannot be prepared for printing: {problem.strerror}'
        raise PnpError(error("cannot-write", message, hint="check that the disk is not full")) from None
    return path


@cache
def _scratch_folder() -> Path:
    import shutil
    import tempfile

    folder = tempfile.mkdtemp(prefix="pnp-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
