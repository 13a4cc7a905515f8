"""Checks the bytes of a finished PDF/X-1a:2003 file against what the standard and the vendor ask for."""

import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from PIL import Image, ImageMath

from pnp.exporters.pdfx.inks import Press, is_black, separator
from pnp.exporters.pdfx.reader import Document, Stream, operations

VERSION = "PDF/X-1a:2003"
Box = tuple[float, float, float, float]

_OTHER_COLORS = ("/DeviceRGB", "/CalRGB", "/CalGray", "/Lab", "/ICCBased")
_FORBIDDEN_KEYS = ("/Annots", "/AA", "/OpenAction", "/JavaScript", "/TR", "/TR2", "/Shading", "/Pattern")
_UNCHECKED_OPERATORS = (b"rg", b"RG", b"sc", b"SC", b"scn", b"SCN", b"sh", b"BI")


class Expected(NamedTuple):
    pages: int
    bleed_box: Box
    trim_box: Box
    press: Press


class Verdict(NamedTuple):
    faults: tuple[str, ...]
    most_ink: float  # per cent


def verify(data: bytes, expected: Expected) -> Verdict:
    try:
        document = Document(data)
        coverage = [0.0]
        faults = [*_identity_faults(document, expected.press), *_page_faults(document, expected)]
        for value in document.objects.values():
            faults += _entry_faults(document, value)
            if isinstance(value, Stream) and value.entries.get("/Subtype") == "/Image":
                faults += _image_faults(value, coverage)
        for content in _contents(document):
            faults += _content_faults(content, expected.press, coverage)
    except (ValueError, LookupError, TypeError, zlib.error) as problem:
        return Verdict((f"it cannot be read back ({problem})",), 0.0)
    if max(coverage) > expected.press.max_ink + 1e-6:
        faults.append(f"total ink reaches {max(coverage):.1f}%, over the limit of {expected.press.max_ink}%")
    return Verdict(tuple(dict.fromkeys(faults)), max(coverage))


def _identity_faults(document: Document, press: Press) -> Iterator[str]:
    info = document.get(document.trailer["/Info"])
    if document.version > "1.4":
        yield f"it is PDF {document.version}, not 1.4"
    if info.get("/GTS_PDFXVersion") != VERSION.encode():
        yield f"it does not say that it is {VERSION}"
    yield from (
        f"it has no {key[1:]}" for key in ("/Title", "/CreationDate", "/ModDate") if not info.get(key)
    )
    if info.get("/Trapped") not in ("/True", "/False"):
        yield "it does not say whether it is trapped"
    if "/ID" not in document.trailer or "/Encrypt" in document.trailer:
        yield "it has no ID, or is encrypted"
    intents = [
        *map(document.get, document.get(document.get(document.trailer["/Root"]).get("/OutputIntents", [])))
    ]
    if (
        len(intents) != 1
        or intents[0].get("/S") != "/GTS_PDFX"
        or "/OutputConditionIdentifier" not in intents[0]
    ):
        yield "it does not have exactly one output intent"
    elif document.get(intents[0]["/DestOutputProfile"]).data() != press.profile():
        yield "its output intent is not the profile that was used"


def _page_faults(document: Document, expected: Expected) -> Iterator[str]:
    pages = list(document.pages())
    if len(pages) != expected.pages:
        yield f"it has {len(pages)} pages, not {expected.pages}"
    boxes = {"/MediaBox": expected.bleed_box, "/BleedBox": expected.bleed_box, "/TrimBox": expected.trim_box}
    for page in pages:
        for key, box in boxes.items():
            if key not in page or any(abs(a - b) > 0.002 for a, b in zip(page[key], box, strict=True)):
                yield f"a page's {key[1:]} is wrong"
        if "/ArtBox" in page:
            yield "a page has an ArtBox beside its TrimBox"


def _entry_faults(document: Document, value: Any) -> Iterator[str]:
    entries = value.entries if isinstance(value, Stream) else value
    if isinstance(entries, dict):
        yield from _dictionary_faults(document, entries)
        entries = list(entries.values())
    if isinstance(entries, list):
        for item in entries:
            yield from _entry_faults(document, item)
    elif entries in _OTHER_COLORS:
        yield f"it uses {entries[1:]} colour"


def _dictionary_faults(document: Document, entries: dict[str, Any]) -> Iterator[str]:
    yield from (f"it has a {key[1:]} entry" for key in _FORBIDDEN_KEYS if document.get(entries.get(key)))
    see_through = (
        entries.get("/ca", 1) < 1 or entries.get("/CA", 1) < 1 or entries.get("/S") == "/Transparency"
    )
    if see_through or entries.get("/SMask", "/None") != "/None" or entries.get("/BM", "/Normal") != "/Normal":
        yield "it has transparency"
    if entries.get("/Type") == "/Font" and entries["/Subtype"] not in ("/Type0", "/Type3"):
        descriptor = document.get(entries.get("/FontDescriptor", {}))
        if not any(key.startswith("/FontFile") for key in descriptor):
            yield f"the font {entries['/BaseFont'][1:]} is not embedded"


def _image_faults(image: Stream, coverage: list[float]) -> Iterator[str]:
    entries = image.entries
    if (
        entries.get("/ColorSpace") != "/DeviceCMYK"
        or entries["/BitsPerComponent"] != 8
        or "/Decode" in entries
    ):
        yield "an image is not plain CMYK"
        return
    pixels = Image.frombytes("CMYK", (int(entries["/Width"]), int(entries["/Height"])), image.data())
    cyan, magenta, yellow, black = pixels.split()
    total = ImageMath.lambda_eval(
        lambda v: v["c"] + v["m"] + v["y"] + v["k"], c=cyan, m=magenta, y=yellow, k=black
    )
    coverage.append(total.getextrema()[1] * 100 / 255)


def _contents(document: Document) -> Iterator[bytes]:
    for value in document.objects.values():
        if isinstance(value, Stream) and value.entries.get("/Subtype") == "/Form":
            yield value.data()
    for page in document.pages():
        parts = document.get(page["/Contents"])
        yield b"\n".join(
            document.get(part).data() for part in (parts if isinstance(parts, list) else [parts])
        )


def _content_faults(content: bytes, press: Press, coverage: list[float]) -> Iterator[str]:
    fills: list[tuple[float, ...]] = [(0, 0, 0, 1)]
    lettering = set()
    for operator, numbers in operations(content):
        if operator in (b"k", b"K"):
            inks = tuple(map(float, numbers))
            coverage.append(sum(inks) * 100)
            if operator == b"k":
                fills[-1] = inks
        elif operator == b"q":
            fills.append(fills[-1])
        elif operator == b"Q":
            fills.pop()
        elif operator in (b"Tj", b"TJ"):
            lettering.add(fills[-1])
        elif operator in _UNCHECKED_OPERATORS:
            yield "it has colour that is not CMYK"
    for inks in lettering:
        cyan, magenta, yellow, black = (round(ink * 255) for ink in inks)
        if any(inks[:3]) and is_black(separator(press).look((cyan, magenta, yellow, black))):
            yield "it has black text in more than one ink"
