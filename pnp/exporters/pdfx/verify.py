"""Checks the bytes of a finished PDF/X-1a:2003 file against what the standard and the vendor ask for."""

from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from PIL import Image, ImageMath
from pypdf import PdfReader
from pypdf.errors import PyPdfError
from pypdf.generic import ContentStream, IndirectObject, StreamObject

from pnp.exporters.pdfx.inks import Press, is_black, separator

VERSION = "PDF/X-1a:2003"
Box = tuple[float, float, float, float]

_OTHER_COLORS = ("/DeviceRGB", "/CalRGB", "/CalGray", "/Lab", "/ICCBased")
_FORBIDDEN_KEYS = ("/Annots", "/AA", "/OpenAction", "/JavaScript", "/TR", "/TR2", "/Shading", "/Pattern")
_UNCHECKED_OPERATORS = (b"rg", b"RG", b"sc", b"SC", b"scn", b"SCN", b"sh", b"INLINE IMAGE")


class Expected(NamedTuple):
    pages: int
    bleed_box: Box
    trim_box: Box
    press: Press


class Verdict(NamedTuple):
    faults: tuple[str, ...]
    most_ink: float  # per cent


def verify(file: IO[bytes], expected: Expected) -> Verdict:
    try:
        document = PdfReader(file, strict=True)
        coverage = [0.0]
        faults = [*_identity_faults(document, expected.press), *_page_faults(document, expected)]
        for value in _objects(document):
            faults += _entry_faults(value)
            if isinstance(value, StreamObject) and value.get("/Subtype") == "/Image":
                faults += _image_faults(value, coverage)
            elif isinstance(value, StreamObject) and value.get("/Subtype") == "/Form":
                faults += _content_faults(ContentStream(value, document), expected.press, coverage)
        for page in document.pages:
            faults += _content_faults(ContentStream(page["/Contents"], document), expected.press, coverage)
    except (PyPdfError, ValueError, LookupError, TypeError, AttributeError) as problem:
        return Verdict((f"it cannot be read back ({problem})",), 0.0)
    if max(coverage) > expected.press.max_ink + 1e-6:
        faults.append(f"total ink reaches {max(coverage):.1f}%, over the limit of {expected.press.max_ink}%")
    return Verdict(tuple(dict.fromkeys(faults)), max(coverage))


def _objects(document: PdfReader) -> Iterator[Any]:
    for generation, numbers in document.xref.items():
        for number in numbers:
            yield document.get_object(IndirectObject(number, generation, document))


def _entry(entries: Any, key: str, default: Any = None) -> Any:
    """Unlike `get`, this follows a reference."""
    return entries[key] if key in entries else default  # noqa: SIM401


def _identity_faults(document: PdfReader, press: Press) -> Iterator[str]:
    info = _entry(document.trailer, "/Info", {})
    if (version := document.pdf_header.removeprefix("%PDF-")) > "1.4":
        yield f"it is PDF {version}, not 1.4"
    if info.get("/GTS_PDFXVersion") != VERSION:
        yield f"it does not say that it is {VERSION}"
    yield from (
        f"it has no {key[1:]}" for key in ("/Title", "/CreationDate", "/ModDate") if not info.get(key)
    )
    if info.get("/Trapped") not in ("/True", "/False"):
        yield "it does not say whether it is trapped"
    if "/ID" not in document.trailer or "/Encrypt" in document.trailer:
        yield "it has no ID, or is encrypted"
    intents = [intent.get_object() for intent in _entry(document.root_object, "/OutputIntents", [])]
    if (
        len(intents) != 1
        or intents[0].get("/S") != "/GTS_PDFX"
        or "/OutputConditionIdentifier" not in intents[0]
    ):
        yield "it does not have exactly one output intent"
    elif intents[0]["/DestOutputProfile"].get_data() != press.profile():
        yield "its output intent is not the profile that was used"


def _page_faults(document: PdfReader, expected: Expected) -> Iterator[str]:
    pages: list[Any] = list(document.pages)
    if len(pages) != expected.pages:
        yield f"it has {len(pages)} pages, not {expected.pages}"
    boxes = {"/MediaBox": expected.bleed_box, "/BleedBox": expected.bleed_box, "/TrimBox": expected.trim_box}
    for page in pages:
        for key, box in boxes.items():
            if key not in page or any(abs(a - b) > 0.002 for a, b in zip(page[key], box, strict=True)):
                yield f"a page's {key[1:]} is wrong"
        if "/ArtBox" in page:
            yield "a page has an ArtBox beside its TrimBox"


def _entry_faults(entries: Any) -> Iterator[str]:
    if isinstance(entries, dict):
        yield from _dictionary_faults(entries)
        entries = list(entries.values())
    if isinstance(entries, list):
        for item in entries:
            yield from _entry_faults(item)
    elif entries in _OTHER_COLORS:
        yield f"it uses {entries[1:]} colour"


def _dictionary_faults(entries: dict[str, Any]) -> Iterator[str]:
    yield from (f"it has a {key[1:]} entry" for key in _FORBIDDEN_KEYS if _entry(entries, key))
    see_through = (
        entries.get("/ca", 1) < 1 or entries.get("/CA", 1) < 1 or entries.get("/S") == "/Transparency"
    )
    if see_through or entries.get("/SMask", "/None") != "/None" or entries.get("/BM", "/Normal") != "/Normal":
        yield "it has transparency"
    if entries.get("/Type") == "/Font" and entries["/Subtype"] not in ("/Type0", "/Type3"):
        descriptor = _entry(entries, "/FontDescriptor", {})
        if not any(key.startswith("/FontFile") for key in descriptor):
            yield f"the font {entries['/BaseFont'][1:]} is not embedded"


def _image_faults(image: Any, coverage: list[float]) -> Iterator[str]:
    if image.get("/ColorSpace") != "/DeviceCMYK" or image["/BitsPerComponent"] != 8 or "/Decode" in image:
        yield "an image is not plain CMYK"
        return
    pixels = Image.frombytes("CMYK", (image["/Width"], image["/Height"]), image.get_data())
    image.decoded_self, image._data = None, b""  # or pypdf keeps every picture
    cyan, magenta, yellow, black = pixels.split()
    total = ImageMath.lambda_eval(
        lambda v: v["c"] + v["m"] + v["y"] + v["k"], c=cyan, m=magenta, y=yellow, k=black
    )
    coverage.append(total.getextrema()[1] * 100 / 255)


def _content_faults(content: ContentStream, press: Press, coverage: list[float]) -> Iterator[str]:
    fills: list[tuple[float, ...]] = [(0, 0, 0, 1)]
    lettering = set()
    for numbers, operator in content.operations:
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
