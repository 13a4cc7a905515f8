"""Reading JPEG, PNG, WebP and TIFF files as upright, 8-bit sRGB pixels."""

import hashlib
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from pnp.core.cache import recall, remember
from pnp.core.diagnostics import PnpError, error
from pnp.core.face import ImageFile, digest_of
from pnp.core.version import __version__

MAX_PIXELS = 120_000_000
MAX_SIDE = 30_000
MAX_BYTES = 300_000_000
_ORIENTATION = 0x0112
_RESAVE = "open it in a picture editor and save it again as PNG or JPEG"


def content_key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def read_bytes(path: Path, name: str, limit: int = MAX_BYTES) -> bytes:
    try:
        if path.stat().st_size <= limit:
            return path.read_bytes()
    except OSError as problem:
        message = f'"{name}" cannot be read: {problem.strerror}'
        raise PnpError(error("unreadable-file", message, hint="check that you may read the file")) from None
    message = f'"{name}" is larger than {limit // 1_000_000} MB'
    raise PnpError(error("limit", message, hint="save a smaller copy"))


def read_image(image: ImageFile) -> bytes:
    """The file's bytes, which must still be those that were laid out: caches trust the key."""
    data = read_bytes(Path(image.path), image.name)
    if content_key(data) != image.key:
        message = f'"{image.name}" changed while it was being used'
        raise PnpError(error("changed-file", message, hint="run the command again"))
    return data


def _too_large(name: str) -> PnpError:
    message = f'"{name}" has more than {MAX_PIXELS // 1_000_000} million pixels, or {MAX_SIDE:,} on a side'
    return PnpError(error("limit", message, hint="save a smaller copy; 300 pixels to the inch is enough"))


def _format_of(data: bytes) -> str:
    """Naming the format keeps Pillow from loading every plugin, and from trying those that we do not offer."""
    return {b"\xff\xd8": "JPEG", b"RI": "WEBP", b"II": "TIFF", b"MM": "TIFF"}.get(data[:2], "PNG")


@contextmanager
def open_image(data: bytes, name: str) -> Iterator[Image.Image]:
    """The picture, not yet decoded. Whatever goes wrong with it inside the block becomes a diagnostic."""
    try:
        with warnings.catch_warnings(
            action="ignore"
        ):  # about odd metadata, and sizes that we limit ourselves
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


def examine(path: Path, name: str, data: bytes) -> ImageFile:
    """Measure a picture and decode it once, so that a damaged one is found before anything is written."""
    key = content_key(data)
    cache_key = digest_of((key, __version__))
    if not (size := recall("image-sizes", cache_key)):
        with open_image(data, name) as source:
            size = b"%d %d" % _upright_size(source)
            source.draft(None, (1, 1))
            _to_srgb(source) if source.mode not in ("L", "RGB", "RGBA", "P") else source.load()
        remember("image-sizes", cache_key, size)
    width, height = map(int, size.split())
    return ImageFile(key, str(path), name, width, height)


def _is_on_its_side(source: Image.Image) -> bool:
    # Pillow turns a TIFF by itself.
    return source.format != "TIFF" and source.getexif().get(_ORIENTATION) in (5, 6, 7, 8)


def _upright_size(source: Image.Image) -> tuple[int, int]:
    return (source.height, source.width) if _is_on_its_side(source) else source.size


def _foreign_profile(source: Image.Image) -> bytes | None:
    profile: bytes | None = source.info.get("icc_profile")
    return None if not profile or b"sRGB IEC61966-2" in profile[:1000] else profile


def is_plain(source: Image.Image) -> bool:
    """Whether the stored samples are already upright, opaque sRGB or grey."""
    return (
        source.mode in ("L", "RGB")
        and not source.has_transparency_data
        and not _foreign_profile(source)
        and source.getexif().get(_ORIENTATION, 1) == 1
    )


def load_image(image: ImageFile, size: tuple[int, int] | None = None) -> Image.Image:
    """The picture's pixels, at `size` if given: L, RGB, or RGBA if any of it is see-through."""
    size = size or (image.width, image.height)
    with open_image(read_image(image), image.name) as source:
        source.draft(None, size[::-1] if _is_on_its_side(source) else size)
        source.load()
        ImageOps.exif_transpose(source, in_place=True)
        pixels = _to_srgb(source)
        if pixels.size != size:
            pixels = pixels.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    pixels.info = {}
    return pixels


def _to_srgb(source: Image.Image) -> Image.Image:
    profile = _foreign_profile(source)
    pixels, alpha = source, None
    if source.mode.startswith("I"):
        pixels = source.convert("I").point(lambda value: value / 257 + 0.5).convert("L")
    elif source.mode == "F":
        pixels = source.point(lambda value: value * 255).convert("L")
    elif source.has_transparency_data:
        pixels = source.convert("RGBA")
        alpha = pixels.getchannel("A")
    if pixels.mode != "CMYK":
        pixels = pixels.convert(
            "L" if Image.getmodebase(source.mode) == "L" and source.mode != "P" else "RGB"
        )
    pixels = (profile and _convert_profile(pixels, profile)) or pixels
    if pixels.mode == "CMYK":
        pixels = pixels.convert("RGB")
    if alpha and alpha.getextrema() != (255, 255):
        pixels = pixels.convert("RGB")
        pixels.putalpha(alpha)
    return pixels


def _convert_profile(pixels: Image.Image, profile: bytes) -> Image.Image | None:
    """None if the profile is damaged or is for other channels; picture viewers ignore those too."""
    from PIL import ImageCms

    try:
        return ImageCms.profileToProfile(
            pixels,
            ImageCms.ImageCmsProfile(io.BytesIO(profile)),
            ImageCms.createProfile("sRGB"),
            ImageCms.Intent.RELATIVE_COLORIMETRIC,
            "RGB",
            flags=ImageCms.Flags.BLACKPOINTCOMPENSATION,
        )
    except (OSError, ImageCms.PyCMSError):
        return None
