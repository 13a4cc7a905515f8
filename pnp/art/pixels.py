"""Reading JPEG, PNG, WebP and TIFF files as upright, 8-bit sRGB pixels."""

import io
import zlib
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps

from pnp.art.files import read_bytes, read_image
from pnp.core.cache import read_cached, write_cached
from pnp.core.face import ImageFile, digest_of
from pnp.core.image_files import is_on_its_side, open_image, orientation, upright_size
from pnp.core.stamps import content_key, file_key, program_key

__all__ = ["decode", "image_file", "is_plain", "load_image", "measure", "open_image", "png_chunks", "resized"]

_QUICK_TO_DECODE = 300_000  # bytes


def image_file(path: Path, name: str) -> ImageFile:
    key = file_key(str(path)) or content_key(read_bytes(path, name))
    image, stored = ImageFile(key, str(path), name, 0, 0), digest_of((key, program_key()))
    if not (size := read_cached("image-sizes", stored)):
        size = b"%d %d" % measure(read_image(image), name)
        write_cached("image-sizes", stored, size)
    width, height = map(int, size.split())
    return image._replace(width=width, height=height)


def measure(data: bytes, name: str) -> tuple[int, int]:
    """The upright size. Damage is found now, before anything is written."""
    with open_image(data, name) as source:
        size = upright_size(source)
        if source.format == "PNG" and len(data) > _QUICK_TO_DECODE and _is_whole_png(data):
            return size
        source.draft(None, (1, 1))
        source.load()
        _to_srgb(source.crop((0, 0, 1, 1)))  # fails if the kind of colour is one that we cannot convert
    return size


def _is_whole_png(data: bytes) -> bool:
    """By its checksums, which is far quicker than decoding."""
    for kind, body, checksum in png_chunks(data):
        if zlib.crc32(body, zlib.crc32(kind)) != checksum:
            return False
        if kind == b"IEND":
            return True
    return False


def png_chunks(png: bytes) -> Iterator[tuple[bytes, memoryview, int]]:
    """The kind, body and stated checksum of each."""
    at, view = 8, memoryview(png)
    while at < len(png):
        end = at + 8 + int.from_bytes(png[at : at + 4])
        yield png[at + 4 : at + 8], view[at + 8 : end], int.from_bytes(png[end : end + 4])
        at = end + 4


def _foreign_profile(source: Image.Image) -> bytes | None:
    profile: bytes | None = source.info.get("icc_profile")
    return None if not profile or b"sRGB IEC61966-2" in profile[:1000] else profile


def is_plain(source: Image.Image, modes: tuple[str, ...] = ("L", "RGB")) -> bool:
    """Whether the stored samples are already upright sRGB or grey, in one of `modes`."""
    return (
        source.mode in modes
        and "transparency" not in source.info
        and not _foreign_profile(source)
        and orientation(source) == 1
    )


def load_image(image: ImageFile, size: tuple[int, int] | None = None) -> Image.Image:
    """The picture's pixels, at `size` if given: L, RGB, or RGBA if any of it is see-through."""
    return decode(read_image(image), image.name, size or (image.width, image.height))


def decode(data: bytes, name: str, size: tuple[int, int]) -> Image.Image:
    with open_image(data, name) as source:
        source.draft(None, size[::-1] if is_on_its_side(source) else size)
        source.load()
        ImageOps.exif_transpose(source, in_place=True)
        pixels = resized(_to_srgb(source), size)
    pixels.info = {}
    return pixels


def resized(pixels: Image.Image, size: tuple[int, int]) -> Image.Image:
    return pixels if pixels.size == size else pixels.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)


def _to_srgb(source: Image.Image) -> Image.Image:
    profile = _foreign_profile(source)
    pixels, alpha = source, None
    if not profile and source.mode in ("RGB", "RGBA") and "transparency" not in source.info:
        is_opaque = source.mode == "RGBA" and source.getchannel("A").getextrema() == (255, 255)
        return source.convert("RGB") if is_opaque else source  # the usual case, without copies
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
