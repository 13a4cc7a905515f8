"""Fonts in a PDF: Type0 subsets whose codes are glyph ids, with a map back to the text."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from pnp.core.diagnostics import PnpError, error
from pnp.core.face import FontFile, Glyph, Word
from pnp.render.objects import Objects
from pnp.render.syntax import number, numbers, utf16

# Glyphs arrive shaped, so a viewer needs only their outlines.
_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"MATH", b"STAT", b"COLR", b"CPAL", b"CBDT", b"CBLC")
# Viewers reverse Arabic letter by letter, which spoils a ligature unless it is spelt as its one character.
_SEARCHABLE = {"\xa0": " "} | {
    unicodedata.normalize("NFKC", form): form for form in "\ufef5\ufef7\ufef9\ufefb"
}
_CMAP = """/CIDInit /ProcSet findresource begin
12 dict begin
begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def
/CMapType 2 def
1 begincodespacerange
<0000> <ffff>
endcodespacerange
{}
endcmap
CMapName currentdict /CMap defineresource pop
end
end"""


@lru_cache(maxsize=64)
def open_font(file: FontFile) -> Any:
    """A HarfBuzz font at the file's axes, in its own units."""
    try:
        data = Path(file.path).read_bytes()
    except OSError as problem:
        message = f'the font "{Path(file.path).name}" can no longer be read: {problem.strerror}'
        raise PnpError(error("unreadable-file", message, hint="put it back and try again")) from None
    font = hb.Font(hb.Face(hb.Blob(data), file.number))
    font.set_variations(dict(file.axes))
    return font


def _clusters(glyphs: Sequence[Glyph]) -> Iterator[list[Glyph]]:
    """Each glyph that stands for text, with the glyphs beside it that stand for none."""
    cluster: list[Glyph] = []
    for glyph in glyphs:
        if glyph.text and any(member.text for member in cluster):
            yield cluster
            cluster = []
        cluster.append(glyph)
    if cluster:
        yield cluster


class EmbeddedFont(dict[Word, str]):
    """Maps each Word to what shows it inside a TJ array, at a font size of 1."""

    def __init__(self, file: FontFile, objects: Objects) -> None:
        self.number = objects.reserve()
        self._file = file
        self._objects = objects
        self._font = open_font(file)
        self._scale: float = 1000 / self._font.face.upem
        self._widths: dict[int, float] = {}
        self._letters: dict[Glyph, str] = {}
        self._texts: dict[int, str] = {}
        self._partial_texts: dict[int, str] = {}  # for readers that ignore ActualText

    def __missing__(self, word: Word) -> str:
        if all(glyph.text for glyph in word.glyphs):
            shown = "".join([self._letters.get(glyph) or self._show_letter(glyph) for glyph in word.glyphs])
        else:
            shown = "".join(map(self._show_cluster, _clusters(word.glyphs)))
        if rest := round(sum(glyph.advance for glyph in word.glyphs) - word.width, 2):
            shown += f" {number(rest)} "
        self[word] = shown = shown.replace("><", "")
        return shown

    def _show_letter(self, glyph: Glyph) -> str:
        shown = self._letters[glyph] = self._show_cluster([glyph])
        return shown

    def _show_cluster(self, cluster: list[Glyph]) -> str:
        shown = "".join(map(self._show_glyph, cluster))
        text = "".join(glyph.text for glyph in cluster)
        text = _SEARCHABLE.get(text, text)
        if len(cluster) == 1 and text and self._texts.setdefault(cluster[0].id, text) == text:
            return shown
        for glyph in cluster:
            self._partial_texts.setdefault(glyph.id, glyph.text or "\u200b")
        return f"]TJ/Span<</ActualText <feff{utf16(text)}> >>BDC[{shown}]TJ EMC["

    def _show_glyph(self, glyph: Glyph) -> str:
        if glyph.id not in self._widths:
            # Whole numbers, because some viewers drop the fraction.
            self._widths[glyph.id] = round(self._font.get_glyph_h_advance(glyph.id) * self._scale)
        shown = f"<{glyph.id:04x}>"
        if glyph.dx:
            shown = f" {number(-glyph.dx)}{shown}"
        if back := round(self._widths[glyph.id] + glyph.dx - glyph.advance, 1):
            shown += f"{number(back)} "
        return f"]TJ {number(glyph.dy / 1000)} Ts[{shown}]TJ 0 Ts[" if glyph.dy else shown

    def write(self) -> None:
        """Embed the glyphs that were shown."""
        glyphs = sorted(self._widths)
        name = self._subset_name(glyphs)
        program, is_truetype = self._add_program(glyphs)
        descriptor = self._objects.add(f"<</Type/FontDescriptor/FontName/{name}{self._metrics()}{program}>>")
        widths = "".join(f"{glyph}[{self._widths[glyph]}]" for glyph in glyphs)
        kind = "CIDFontType2/CIDToGIDMap/Identity" if is_truetype else "CIDFontType0"
        descendant = self._objects.add(
            f"<</Type/Font/Subtype/{kind}/BaseFont/{name}/FontDescriptor {descriptor} 0 R/W[{widths}]"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>> >>"
        )
        self._objects.add(
            f"<</Type/Font/Subtype/Type0/BaseFont/{name}/Encoding/Identity-H"
            f"/DescendantFonts[{descendant} 0 R]/ToUnicode {self._add_text_map()} 0 R>>",
            self.number,
        )

    def _subset_name(self, glyphs: list[int]) -> str:
        digest = hashlib.sha256(f"{self._file.key}{glyphs}".encode()).digest()
        tag = "".join(chr(ord("A") + byte % 26) for byte in digest[:6])
        name = self._font.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or ""
        return f"{tag}+{re.sub('[^A-Za-z0-9-]', '', name)[:60] or 'Font'}"

    def _metrics(self) -> str:
        extents = self._font.get_font_extents("ltr")
        head = self._font.face.reference_table("head").data
        box = [int.from_bytes(head[at : at + 2], signed=True) * self._scale for at in (36, 38, 40, 42)]
        capitals = self._font.get_metric_position_with_fallback(hb.OTMetricsTag.CAP_HEIGHT)
        # Viewers select text by these two, so they are made to span one em, as a line of type does.
        span = (extents.ascender - extents.descender) or 1
        ascent = round(1000 * extents.ascender / span)
        return (
            f"/Flags 4/ItalicAngle 0/StemV 80/FontBBox[{numbers(box)}]/Ascent {ascent}"
            f"/Descent {ascent - 1000}/CapHeight {round(capitals * self._scale)}"
        )

    def _add_program(self, glyphs: list[int]) -> tuple[str, bool]:
        subset = _subset(self._file, tuple(glyphs))
        if "glyf" in subset.table_tags:
            data = subset.blob.data
            return f"/FontFile2 {self._objects.add_stream(f'/Length1 {len(data)}', data)} 0 R", True
        data = subset.reference_table("CFF ").data
        return f"/FontFile3 {self._objects.add_stream('/Subtype/CIDFontType0C', data)} 0 R", False

    def _add_text_map(self) -> int:
        texts = sorted((self._partial_texts | self._texts).items())
        pairs = [f"<{glyph:04x}> <{utf16(text[:64])}>" for glyph, text in texts]
        blocks = (pairs[start : start + 100] for start in range(0, len(pairs), 100))
        body = "\n".join("\n".join((f"{len(block)} beginbfchar", *block, "endbfchar")) for block in blocks)
        return self._objects.add_stream("", _CMAP.format(body).encode())


def _subset(file: FontFile, glyphs: tuple[int, ...]) -> Any:
    face = open_font(file).face
    request = hb.SubsetInput()
    flags = hb.SubsetFlags
    request.flags = (
        flags.RETAIN_GIDS
        | flags.NO_HINTING
        | flags.NOTDEF_OUTLINE
        | flags.NO_LAYOUT_CLOSURE
        | flags.DESUBROUTINIZE
        | flags.DOWNGRADE_CFF2
        | flags.CFF_IDENTITY_CHARSET
    )
    request.glyph_set.update(hb.Set({0, *glyphs}))
    request.drop_table_tag_set.update(hb.Set({int.from_bytes(tag) for tag in _UNUSED_TABLES}))
    if face.has_var_data:
        request.pin_all_axes_to_default(face)
        for tag, value in file.axes:
            request.pin_axis_location(face, tag, value)
    try:
        subset = hb.subset(face, request)
    except (RuntimeError, MemoryError):
        subset = None
    if subset is None or not {"glyf", "CFF "} & set(subset.table_tags):
        message = f'the font "{Path(file.path).name}" has no outlines that a PDF can hold'
        raise PnpError(error("bad-font", message, hint="use another TTF or OTF file"))
    return subset
