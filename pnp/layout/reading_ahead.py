"""Reads a deck's large pictures on every core, so that layout, which meets them one by one, finds it done."""

import re
from collections.abc import Iterable
from contextlib import suppress
from html import unescape
from pathlib import Path

from pnp.art.library import IMAGE_FOLDERS
from pnp.core.diagnostics import PnpError
from pnp.core.files import PICTURE_ENDINGS, GameFiles
from pnp.core.threads import in_threads

_IMAGE = re.compile("<image [^<>]*>")
_SOURCE = re.compile('src="([^"]+)"')
_FINISHED = re.compile('finished="(?:front|back)"')
_LARGE = 300_000  # bytes
_USUAL_PIXELS = 12_000_000  # of a large picture, whose size is not known until it is read


def read_ahead(files: GameFiles, layouts: Iterable[str]) -> None:
    """Faults are left for layout to report."""
    large: dict[Path, bool] = {}  # whether each is a finished card
    for tag in dict.fromkeys(tag for xml in layouts for tag in _IMAGE.findall(xml)):
        with suppress(PnpError, OSError):
            name = _SOURCE.search(tag)
            path = name and files.find(unescape(name[1]), IMAGE_FOLDERS, PICTURE_ENDINGS)
            if path and path.suffix.lower() != ".svg" and path.stat().st_size > _LARGE:
                large[path] = bool(_FINISHED.search(tag))
    if len(large) > 1:
        list(in_threads(_read, list(large.items()), _USUAL_PIXELS))


def _read(picture: tuple[Path, bool]) -> None:
    from pnp.art import photo, pixels, whole

    path, is_finished = picture
    with suppress(PnpError):
        image = pixels.image_file(path, path.name)
        if is_finished:
            whole.with_corners(photo.Photo(image), white=True)
