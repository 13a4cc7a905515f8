"""Opening a JPEG, PNG, WebP or TIFF file within limits, and what its header says."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, UnidentifiedImageError

from pnp.core.diagnostics import PnpError, error

MAX_PIXELS = 120_000_000
MAX_SIDE = 30_000
_ORIENTATION = 0x0112
_TURNING = re.compile(rb"eXIf|Xt(?:XML:com.adobe.xmp|Raw profile type exif|exif)")
_RESAVE = "open it in a picture editor and save it again as PNG or JPEG"


def _too_large(name: str) -> PnpError:
    message = f'"{name}" has more than {MAX_PIXELS // 1_000_000} million pixels, or {MAX_SIDE:,} on a side'
    return PnpError(error("limit", message, hint="save a smaller copy; 300 pixels to the inch is enough"))


def _format_of(data: bytes) -> str:
    """Naming the format keeps Pillow from trying those that we do not offer."""
    return {b"\xff\xd8": "JPEG", b"RI": "WEBP", b"II": "TIFF", b"MM": "TIFF"}.get(data[:2], "PNG")


@contextmanager
def open_image(data: bytes, name: str) -> Iterator[Image.Image]:
    """The picture, not yet decoded. Whatever goes wrong with it inside the block becomes a diagnostic."""
    try:
        # Pillow warns of odd metadata, and of sizes that we limit ourselves.
        with warnings.catch_warnings(action="ignore"):
            source = Image.open(io.BytesIO(data), formats=[_format_of(data)])
            if source.width * source.height > MAX_PIXELS or max(source.size) > MAX_SIDE:
                raise _too_large(name)
            yield source
    except PnpError:
        raise
    except (Image.DecompressionBombError, MemoryError):
        raise _too_large(name) from None
    except UnidentifiedImageError:
        message = f'"{name}" is not a JPEG, PNG, WebP, TIFF or SVG picture, or is damaged'
        raise PnpError(error("bad-image", message, hint=_RESAVE)) from None
    except Exception as problem:  # decoders raise all kinds of errors on damaged files
        message = f'"{name}" is damaged or cut short ({problem})'
        raise PnpError(error("bad-image", message, hint=f"copy it again, or {_RESAVE}")) from None


def orientation(source: Image.Image) -> object:
    """As in EXIF. Pillow decodes a whole PNG to see what follows its pixels, which is seldom anything."""
    file = getattr(source, "fp", None)
    data = file.getvalue() if isinstance(file, io.BytesIO) and source.format == "PNG" else b""
    is_told_first = data and not _TURNING.search(data, data.rfind(b"IDAT"))
    return (Image.Image.getexif(source) if is_told_first else source.getexif()).get(_ORIENTATION, 1)


def is_on_its_side(source: Image.Image) -> bool:
    # Pillow turns a TIFF by itself.
    return source.format != "TIFF" and orientation(source) in (5, 6, 7, 8)


def upright_size(source: Image.Image) -> tuple[int, int]:
    return (source.height, source.width) if is_on_its_side(source) else source.size


def stated_dpi(source: Image.Image) -> float | None:
    across, down = map(float, source.info.get("dpi", (0, 0)))
    return round(across, 1) if across > 0 and abs(across - down) < 1 else None
