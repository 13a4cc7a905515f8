"""Reads an SVG file into a tree that is bounded in size and refers to nothing outside itself."""

import base64
import io
import os
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, unquote_to_bytes
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from pnp.art.files import is_svg, read_bytes
from pnp.core.diagnostics import PnpError, error
from pnp.core.files import GameFiles
from pnp.core.geometry import Rect

MAX_BYTES = 50_000_000  # with the pictures that it links to
MAX_DEPTH = 100
MAX_ELEMENTS = 200_000  # counting each reuse
_NAMESPACE = "http://www.w3.org/2000/svg"
_KEPT_PREFIXES = {"": "", "http://www.w3.org/1999/xlink": "", "http://www.w3.org/XML/1998/namespace": "xml:"}
_FOREIGN = "foreign"
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_EXPORT = "save it again as plain SVG, or export it as PNG"


class SvgSource(NamedTuple):
    """Tags and attributes carry no namespace. `view` is the part of the drawing that shows."""

    name: str
    root: Element
    view: Rect
    aspect: float


def bad_svg(name: str, fault: str, hint: str = _EXPORT) -> PnpError:
    return PnpError(error("bad-image", f'"{name}" {fault}', hint=hint))


def _over_limit(name: str, fault: str) -> PnpError:
    return PnpError(error("limit", f'"{name}" {fault}', hint="simplify it, or export it as PNG"))


def read_svg(data: bytes, path: Path, name: str, files: GameFiles) -> SvgSource:
    root = _Reader(files, name, path.parent).read(data)
    return SvgSource(name, root, *_measure(root, name))


def svg_text(root: Element) -> str:
    root.set("xmlns", _NAMESPACE)
    return tostring(root, encoding="unicode")


def _measure(root: Element, name: str) -> tuple[Rect, float]:
    width, height = _length(root.get("width", "")), _length(root.get("height", ""))
    try:
        view = Rect(*map(float, root.attrib["viewBox"].replace(",", " ").split()))
    except (KeyError, TypeError, ValueError):
        view = Rect(0, 0, width, height)
    if not (all(abs(number) < 1e9 for number in view) and view.width > 1e-6 and view.height > 1e-6):
        raise bad_svg(name, "does not say how large it is", 'give its <svg> a viewBox, like "0 0 100 100"')
    is_stretched = root.get("preserveAspectRatio") == "none" and width and height
    return view, width / height if is_stretched else view.width / view.height


def _length(text: str) -> float:
    match = re.fullmatch(r"([0-9]{0,9}\.?[0-9]{1,20})\s*([a-z]*)", text.strip())
    return float(match[1]) * _PIXELS.get(match[2], 0) if match else 0.0


class _Parser:
    def __init__(self, data: bytes, name: str) -> None:
        self._data = data
        self._name = name
        self._builder = TreeBuilder()
        self._depth = self._count = 0

    def parse(self) -> Element:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._builder.data, self._entity
        try:
            parser.Parse(self._data.lstrip(), True)
        except (expat.ExpatError, LookupError, ValueError) as problem:
            raise bad_svg(self._name, f"is damaged or cut short ({problem})") from None
        root = self._builder.close()
        if root.tag != "svg":
            raise bad_svg(self._name, "is not an SVG picture")
        return root

    def _entity(self, name: str, is_parameter: bool, value: str | None, *details: object) -> None:
        """Illustrator declares short plain entities. Any other kind could read a file or fill the memory."""
        if is_parameter or value is None or "&" in value or len(value) * self._data.count(b"&") > MAX_BYTES:
            raise _over_limit(
                self._name, "declares XML entities that are nested, very long or in other files"
            )

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._count += 1
        if self._depth > MAX_DEPTH or self._count > MAX_ELEMENTS:
            raise _too_complex(self._name)
        kept = {}
        for key, value in attributes.items():
            namespace, _, local = key.rpartition(" ")
            if namespace in _KEPT_PREFIXES:
                kept[_KEPT_PREFIXES[namespace] + local] = value
        self._builder.start(_local(tag), kept)

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._builder.end(_local(tag))


def _local(tag: str) -> str:
    namespace, _, local = tag.rpartition(" ")
    return local if namespace in ("", _NAMESPACE) else _FOREIGN


def _too_complex(name: str) -> PnpError:
    return _over_limit(name, f"has more than {MAX_ELEMENTS:,} parts, or nests them over {MAX_DEPTH} deep")


def _count_parts(root: Element, name: str) -> None:
    """A few lines that reuse one another can stand for billions of shapes."""
    by_id = {element.get("id"): element for element in root.iter()}
    counts: dict[Element, int] = {}

    def count(element: Element, depth: int) -> int:
        if depth > MAX_DEPTH:
            raise _too_complex(name)
        if element not in counts:
            links = re.findall(r"url\(['\"]?#([^)'\"(]+)", " ".join(element.attrib.values()))
            links.append(element.get("href", "")[1:] if element.tag != "a" else "")
            parts = [*element, *(by_id[link] for link in links if link and link in by_id)]
            counts[element] = 1 + sum(count(part, depth + 1) for part in parts)
        return counts[element]

    if count(root, 0) > MAX_ELEMENTS:
        raise _too_complex(name)


class _Reader:
    """Replaces each link to a picture with the picture, so that the renderer opens no file."""

    def __init__(self, files: GameFiles, name: str, folder: Path) -> None:
        self._folder = folder
        self._files = files
        self._name = name
        self._room = MAX_BYTES

    def read(self, data: bytes, is_inner: bool = False) -> Element:
        self._spend(data)
        root = _Parser(data, self._name).parse()
        _count_parts(root, self._name)
        if is_inner and any(element.tag in ("text", "image", "feImage") for element in root.iter()):
            raise bad_svg(self._name, "holds another SVG file that has text or pictures, which would be lost")
        for element in root.iter():
            element[:] = [child for child in element if child.tag != _FOREIGN]
            self._refuse_undrawable(element)
            link = element.attrib.pop("href", "").strip()
            if not link or element.tag in ("a", "script", "color-profile", "font-face-uri"):
                continue
            if re.fullmatch(r"#[^/\\]+", link) and element.tag != "image":
                element.set("href", link)
            elif element.tag in ("image", "feImage"):
                element.set("href", self._embed(link))
            else:
                raise bad_svg(self._name, f'borrows a part of another file, "{link[:80]}"')
        return root

    def _refuse_undrawable(self, parent: Element) -> None:
        for child in parent:
            is_lost = child.tag in ("flowRoot", "foreignObject") and parent.tag != "switch"
            if is_lost and "".join(child.itertext()).strip():
                hint = "convert its text to paths, or export it as PNG"
                raise bad_svg(self._name, "has flowed text, which cannot be drawn", hint)

    def _spend(self, data: bytes) -> None:
        self._room -= len(data)
        if self._room < 0:
            raise _over_limit(self._name, f"is larger than {MAX_BYTES // 1_000_000} MB, with its pictures")

    def _embed(self, link: str) -> str:
        if link.startswith("data:"):
            data = self._decode(link)
        else:
            data = read_bytes(self._locate(link), link, MAX_BYTES)
            self._spend(data)
        if is_svg(data):
            kind, data = "svg+xml", svg_text(self.read(data, is_inner=True)).encode()
        else:
            kind, data = _plain_picture(data, f"a picture in {self._name}")
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"

    def _decode(self, link: str) -> bytes:
        head, _, body = link.partition(",")
        data = unquote_to_bytes(body)
        try:
            return base64.b64decode(data + b"==") if head.endswith(";base64") else data
        except ValueError:
            raise bad_svg(self._name, "holds a damaged picture") from None

    def _locate(self, link: str) -> Path:
        hint = "put the picture beside the SVG file, or embed it"
        target = re.sub(r"^file://(/(?=[A-Za-z]:))?(?=/|[A-Za-z]:)", "", unquote(link).replace("\\", "/"))
        if re.match(r"//|[A-Za-z][A-Za-z0-9+.-]+:", target):
            raise bad_svg(self._name, f'links to "{link[:80]}", but nothing is fetched from the web', hint)
        if "\0" not in target:
            path = self._files.permit(Path(os.path.normpath(self._folder / target)))
            if os.path.isfile(path):
                return path
        message = f'"{self._name}" links to "{link[:80]}", which is not there'
        raise PnpError(error("missing-image", message, hint=hint))


def _plain_picture(data: bytes, name: str) -> tuple[str, bytes]:
    """The SVG renderer knows no TIFF, rotation or profiles, and leaves a damaged picture out in silence."""
    from pnp.art import pixels

    size = pixels.measure(data, name)
    with pixels.open_image(data, name) as source:
        if source.format in ("PNG", "JPEG") and pixels.is_plain(source, ("L", "RGB", "RGBA", "P")):
            return source.format.lower(), data
    file = io.BytesIO()
    pixels.decode(data, name, size).save(file, "PNG", compress_level=1)
    return "png", file.getvalue()
