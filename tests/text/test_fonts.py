from contextlib import suppress
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from PIL import ImageOps
from support.common import faults, said, saved
from support.new_game_kit import printed

import pnp
from pnp.core.color import WHITE
from pnp.core.diagnostics import PnpError
from pnp.core.face import Face, GlyphRun, Shape
from pnp.core.files import GameFiles
from pnp.core.folders import FONTS
from pnp.core.geometry import Outline
from pnp.core.units import POINT
from pnp.render.png import face_image
from pnp.text import FontBook, catalog

SIZE = 10 / POINT  # an em of 10 mm


def bar_font(family, bar=100, weight=400, cff=False, variable=False):
    """A font in which "I" and "中" are a bar, `bar` thousandths of an em wide, and "é" is empty."""
    names = [".notdef", "space", "bar"]
    builder = FontBuilder(1000, isTTF=not cff)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({32: "space", ord("é"): "space", ord("I"): "bar", ord("中"): "bar"})
    pens = {name: T2CharStringPen(800, None) if cff else TTGlyphPen(None) for name in names}
    pens["bar"].moveTo((0, 0))
    for point in ((0, 700), (bar, 700), (bar, 0)):
        pens["bar"].lineTo(point)
    pens["bar"].closePath()
    if cff:
        builder.setupCFF("Bar", {}, {name: pen.getCharString() for name, pen in pens.items()}, {})
    else:
        builder.setupGlyf({name: pen.glyph() for name, pen in pens.items()})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (800, 0)))
    builder.setupHorizontalHeader(ascent=1500, descent=-100)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": "Bar"})
    builder.setupOS2(usWeightClass=weight)
    builder.setupPost()
    if variable:
        builder.setupFvar([("wght", 400, 400, 900, "Weight")], [])
        deltas = [(0, 0), (0, 0), (500, 0), (500, 0), *[(0, 0)] * 4]
        builder.setupGvar({"bar": [TupleVariation({"wght": (0, 1, 1)}, deltas)]})
    return builder.font


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game/fonts/more").mkdir(parents=True)
    return tmp_path / "game/fonts"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    (tmp_path / "system").mkdir()
    bar_font("Installed").save(tmp_path / "system/installed.ttf")
    monkeypatch.setattr(catalog, "system_folders", lambda: [tmp_path / "system"])
    monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "system"


def book_of(folder, untrusted=False):
    return FontBook(GameFiles(folder.parent, untrusted))


def families_used(block):
    return [Path(op.font.path).stem for op in block.draw(0, 0).ops if isinstance(op, GlyphRun)]


def printed_bar(block):
    outline = Outline(20, 20)
    image = face_image(Face(outline, (Shape(outline.path(1), WHITE), block.draw(2, 2))), dpi=508)
    left, _, right, _ = ImageOps.invert(image.convert("L")).point(lambda dark: dark > 127).getbbox()
    return round((right - left) / 20)


def refusal(book, family):
    with pytest.raises(PnpError) as caught:
        book.match(family)
    return caught.value.diagnostics[0]


def test_every_kind_of_font_file_prints(folder, typeset):
    bar_font("Plain", 100).save(folder / "a.TTF")
    bar_font("Curvy", 200, cff=True).save(folder / "more/żółw.otf")
    bar_font("Fluid", 100, variable=True).save(folder / "fluid.ttf")
    collection = TTCollection()
    collection.fonts = [bar_font("Pair", 300), bar_font("Pair", 500, weight=700)]
    collection.save(folder / "pair.ttc")
    book = book_of(folder)
    cases = {("plain", 400): 1, ("Curvy", 400): 2, ("żółw.otf", 400): 2, ("Pair", 400): 3, ("Pair", 600): 5}
    cases |= {("Fluid", 100): 1, ("Fluid", 700): 4, ("Fluid", 900): 6}
    for (font, weight), bar in cases.items():
        assert printed_bar(typeset("I", book=book, font=font, weight=weight, size=SIZE)) == bar, font


def test_the_nearest_weight_and_slope(fonts):
    found = [fonts.match("source sans 3", weight).weight for weight in (100, 500, 600, 800)]
    assert found == [400, 400, 600, 900]
    assert fonts.match("Source Sans 3", 900, True)[1:] == (700, True)
    assert fonts.match("serif") == fonts.match("Alegreya")


def test_bold_and_italic_are_imitated_only_where_they_are_lacking(typeset):
    [real], [made], [heading] = (
        typeset(xml, **attrs).draw(0, 0).ops
        for xml, attrs in (
            ("<b><i>a</i></b>", {}),
            ("<b><i>a</i></b>", {"font": "Bangers"}),
            ("a", {"font": "Bangers", "weight": 700}),
        )
    )
    assert (real.slant, real.stroke, heading.stroke) == (0, None, None)
    assert made.slant > 0 < made.stroke.width


def test_bundled_fonts_cover_europe_suits_and_emoji(typeset, fonts):
    text = "Zażółć gęślą jaźń ěřůťď Ωμέγα Щука їє e\u0301 ♠♥♦♣ ★→≤ ⚀ ❤️ 🎲 👨‍👩‍👧 1️⃣ 🇵🇱 a\u2011b\u202fc"
    for family in fonts.families():
        assert typeset(text, font=family).missing == "", family


@pytest.mark.parametrize("emoji", ["⚔️", "👨‍👩‍👧", "👍🏽", "1️⃣", "🇵🇱", "😀"])
def test_an_emoji_sequence_is_one_picture(typeset, emoji):
    block = typeset(emoji)
    assert families_used(block) == ["NotoEmoji-400"]
    assert len([glyph for glyph in block.draw(0, 0).ops[0].words[0].glyphs if glyph.advance]) == 1


def test_fallback_is_by_letter_and_skips_empty_glyphs(folder, typeset):
    bar_font("Bars").save(folder / "bars.ttf")
    book = book_of(folder)
    assert families_used(typeset("IéI", book=book, font="Bars")) == ["bars", "SourceSans3-400", "bars"]
    assert families_used(typeset("I中", book=book)) == ["SourceSans3-400", "bars"]


def test_installed_fonts_stand_in_only_for_scripts_that_are_not_bundled(installed, typeset):
    book = FontBook(None)
    assert typeset("中", book=book, font="Nowhere, Installed").missing == ""
    assert typeset("a中文中", book=book).missing == "文"
    assert families_used(typeset("I中", book=book)) == ["SourceSans3-400", "installed"]


@pytest.mark.parametrize(("language", "file"), [("en", "yahei"), ("ja", "meiryo")])
def test_the_language_chooses_among_installed_fonts(installed, typeset, language, file):
    bar_font("Meiryo").save(installed / "meiryo.ttf")
    bar_font("Microsoft YaHei").save(installed / "yahei.ttf")
    assert families_used(typeset("中", book=FontBook(None, language))) == [file]


def test_a_build_names_the_installed_font_that_it_embeds(installed, tmp_path):
    result = pnp.build(saved(tmp_path, "Name,Qty,Text\n中,3,中中\n"), tmp_path / "out")
    assert (faults(result.diagnostics), "中中" in printed(tmp_path / "out/cards.pdf")) == ([], True)
    assert "Installed" in said(result, "installed-font")[0].message


@pytest.mark.parametrize(("text", "untrusted"), [("水獭,向前游\n苍鹭,抓鱼", False), ("中,中", True)])
def test_a_script_with_no_font_is_one_error(installed, tmp_path, text, untrusted):
    result = pnp.check(pnp.load(saved(tmp_path, f"Name,Text\n{text}\n"), untrusted=untrusted))
    (found,) = faults(result.diagnostics)
    assert (found.code, "Noto Sans SC" in found.hint) == ("missing-glyph", True)
    assert ("--untrusted" in found.hint) == untrusted


def test_installed_fonts_are_read_once_and_only_when_needed(installed, monkeypatch):
    opened, read = [], catalog.read_entries
    monkeypatch.setattr(catalog, "read_entries", lambda path: opened.append(path.name) or read(path))
    FontBook(None).match("Cinzel")
    assert opened == []
    assert FontBook(None).match("Installed") == FontBook(None).match("Installed")
    assert opened == ["installed.ttf"]
    bar_font("Newer").save(installed / "newer.ttf")
    assert "Newer" in FontBook(None).families(system=True)


def test_an_untrusted_game_stays_in_its_folder(folder, installed):
    assert refusal(book_of(folder, untrusted=True), "Installed").code == "missing-font"
    with suppress(OSError):
        (folder / "link.ttf").symlink_to(installed / "installed.ttf")
    if not (folder / "link.ttf").is_symlink():  # Wine makes none, and says nothing
        pytest.skip("links cannot be made here")
    assert refusal(book_of(folder, untrusted=True), "Installed").code == "untrusted"


def test_missing_and_damaged_fonts(folder, installed):
    (folder / "Broken-Regular.ttf").write_bytes(b"not a font")
    (folder / "empty.otf").write_bytes(b"")
    book = book_of(folder)
    assert 'did you mean "Alegreya"?' in refusal(book, "Allegreya").hint
    damaged = refusal(book, "Broken")
    assert (damaged.code, damaged.place.file) == ("bad-font", "fonts/Broken-Regular.ttf")


def test_a_games_font_comes_first_and_is_read_again_when_replaced(folder, typeset):
    for bar in (100, 3000):
        bar_font("Cinzel", bar).save(folder / "mine.ttf")
        (folder / "mine.ttf").write_bytes((folder / "mine.ttf").read_bytes() + bytes(bar))
        [ink] = typeset("I", book=book_of(folder), font="Cinzel", size=SIZE).draw(0, 0).lines
        assert ink.width == pytest.approx(bar / 100, abs=0.01)


def test_bundled_files_are_what_their_names_say_and_are_credited():
    readme = (FONTS / "README.md").read_text(encoding="utf-8")
    for entry in catalog.bundled_entries():
        [real] = catalog.read_entries(Path(entry.path))
        assert (real.family, real.lightest, real.italic) == (entry.family, entry.lightest, entry.italic)
        assert Path(entry.path).with_name("LICENSE.txt").is_file()
        assert f"| {entry.family} |" in readme
