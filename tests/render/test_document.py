import io
import re

import pdfplumber
import pypdf
import pytest
from PIL import Image
from support.render_helpers import SQUARE, WHOLE, bar_font, pdf_objects, pdf_of, words

from pnp.art import ArtLibrary
from pnp.core.color import BLACK, parse_color
from pnp.core.face import Face, GlyphRun, Gradient, ImageFile, Picture, Shape, Symbol
from pnp.core.files import GameFiles
from pnp.core.geometry import Rect, rect_path, translation
from pnp.core.sheet import Label, Placement, Sheet
from pnp.core.units import POINT
from pnp.render.document import Document, OutputIntent
from pnp.render.images import ImageData
from pnp.render.pdf import write_pdf
from pnp.text import FontBook

BLOCK = Shape(rect_path(Rect(2, 3, 4, 5)), BLACK)


def read(data):
    return pypdf.PdfReader(io.BytesIO(data), strict=True)


def test_faces_and_labels_land_where_the_sheet_says():
    placement = Placement(Face(SQUARE, (BLOCK,)), translation(30, 40), SQUARE.path())
    data = write_pdf(
        [Sheet(210, 297, (placement,), labels=(Label("Żółw", 50, 280),))], FontBook(None), title=""
    )
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        (page,) = pdf.pages
        (rect,) = page.rects
        found = [page.width, page.height, rect["x0"], rect["top"], rect["width"], page.chars[0]["x0"]]
        assert [length * POINT for length in found] == pytest.approx([210, 297, 32, 43, 4, 50], abs=0.002)
        assert page.extract_text() == "Żółw"


def test_equal_faces_and_symbols_are_held_once():
    icon = Symbol("icon", (BLOCK,), WHOLE)
    data = pdf_of(*[[icon], [icon, icon]] * 5)
    assert len(read(data).pages) == 10
    assert len(pdf_objects(data, "/Form")) == 3


@pytest.mark.parametrize(
    ("flip", "duplex"), [("long", "/DuplexFlipLongEdge"), ("short", "/DuplexFlipShortEdge"), (None, None)]
)
def test_the_print_dialogue_is_told_how_to_print(flip, duplex):
    preferences = read(pdf_of([BLOCK], flip=flip)).root_object["/ViewerPreferences"]
    assert (preferences["/PrintScaling"], preferences.get("/Duplex")) == ("/None", duplex)


def test_titles_and_bookmarks_keep_any_text():
    marks = [((0, "Set (up\\"), (2, "Żółw")), ((1, "Turns"), (0, "End"))]
    reader = read(write_pdf([Sheet(9, 9, bookmarks=each) for each in marks], None, title="a) é", credit="b)"))
    first, (second, third), last = reader.outline
    found = [(mark.title, reader.get_destination_page_number(mark)) for mark in (first, second, third, last)]
    assert found == [("Set (up\\", 0), ("Żółw", 0), ("Turns", 1), ("End", 1)]
    assert (reader.metadata.title, reader.metadata.subject) == ("a) é", "b)")


def test_the_bytes_depend_on_the_content_alone(tmp_path, monkeypatch):
    font, made = bar_font(tmp_path), []
    for name, moment in (("first-place", "1000000"), ("second-place", "2000000")):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", moment)
        monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path / name / "cache"))
        (tmp_path / name).mkdir()
        Image.new("RGBA", (9, 9), "#f008").save(tmp_path / name / "a.png")
        picture = ArtLibrary(GameFiles(tmp_path / name)).image("a").draw(WHOLE)
        made.append(pdf_of([picture, GlyphRun(1, 9, font, 9, words(font, "abc"), BLACK)]))
    assert made[0] == made[1]
    assert not re.search(rb"-place|a\.png|Date", made[0])
    assert read(made[0]).trailer["/ID"] != read(pdf_of([BLOCK])).trailer["/ID"]


def test_a_document_for_a_press_holds_only_ink():
    cyan, black = parse_color("cmyk(1, 0, 0, 0)"), parse_color("cmyk(0, 0, 0, 1)")
    inks = Image.new("CMYK", (3, 2), (1, 2, 3, 4))
    document = Document(version=(1, 4))
    blend = Gradient("linear", (0, 0, 9, 0), ((0, cyan), (1, black)))
    ops = [
        BLOCK._replace(fill=cyan),
        BLOCK._replace(fill=blend),
        Picture(ImageFile("k", "", "a", 3, 2), WHOLE),
    ]
    document.add_page(25.4, 50.8, ops, boxes={"TrimBox": Rect(6.35, 0, 12.7, 25.4)})
    file, images = io.BytesIO(), [ImageData(3, 2, "CMYK", "", inks.tobytes())]
    document.write(
        file.write, images, {"Trapped": "False"}, intent=OutputIntent("Custom", "A press", b"profile")
    )
    data = file.getvalue()
    reader = read(data)
    assert data.startswith(b"%PDF-1.4") and not re.search(rb"RGB|Transparency|SMask|ExtGState", data)
    assert list(reader.pages[0].trimbox) == [18, 72, 54, 144]
    assert b"1 0 0 0 k" in reader.pages[0].get_contents().get_data()
    assert pdf_objects(data, "/Image")[0].get_data() == inks.tobytes()
    assert reader.root_object["/OutputIntents"][0]["/DestOutputProfile"].get_data() == b"profile"
    assert reader.metadata["/Trapped"] == "/False"
