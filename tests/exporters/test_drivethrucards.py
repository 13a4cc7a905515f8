import io
import random

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image, ImageCms
from support.common import said
from support.export_games import component, export, names, pdf_operations, picture, write_game

from pnp.core.diagnostics import PnpError
from pnp.core.folders import SPECS
from pnp.exporters.pdfx import separate
from pnp.exporters.pdfx.inks import limited, open_press, separator
from pnp.exporters.pdfx.verify import Expected, verify

PROFILE = SPECS / "profiles" / "ISOcoated_v2_300_bas.icc"
ONE = "name,ink,rear\nAnt,red,blue\n"
TEXT = '<text x="8" y="{}" width="45" size="9" {}>{}</text>'
MIXED = f"""<face fill="#0a0014">
  <image src="dark.png" x="5" y="5" width="20" height="20"/>
  <rect x="5" y="30" width="50" height="40" fill="#ffffffd0"/>
  <icon name="broadsword" x="20" y="40" width="4" height="4" color="black"/>
  <image src="frame.png" x="4" y="28" width="54" height="44"/>
  <rect x="5" y="75" width="9" height="9" fill="cmyk(100, 100, 100, 100)"/>
  <image src="dark.png" x="40" y="76" width="8" height="8"/>
  {TEXT.format(40, 'color="#111"', "Black words")}
</face>"""


def game_with(tmp_path, front):
    game = write_game(tmp_path, cards=ONE, front=front)
    Image.frombytes("RGB", (300, 300), random.Random(2).randbytes(270_000)).point(lambda v: v // 3).save(
        game / "dark.png"
    )
    frame = Image.new("RGBA", (810, 660), (120, 0, 0, 255))
    frame.paste((0, 0, 0, 0), (30, 30, 780, 630))
    frame.save(game / "frame.png")
    return game


def read(result, name="cards.pdf"):
    return pypdf.PdfReader(io.BytesIO((result.folder / name).read_bytes()), strict=True)


def inks_of(image):
    assert image["/ColorSpace"] == "/DeviceCMYK" and "/SMask" not in image
    return np.frombuffer(image.get_data(), np.uint8).reshape(image["/Height"], image["/Width"], 4).astype(int)


def text_inks(reader):
    fill, mode, used = None, 0, []
    for operator, operands in pdf_operations(reader.pages[1], reader):
        if operator == "k":
            fill = [float(ink) for ink in operands]
        elif operator == "Tr":
            mode = operands[0]
        elif operator == "TJ" and mode != 3:  # which is unseen, and only there to be searched
            used.append(fill)
    return used


def images(reader):
    return [
        inks_of(image) for operator, image in pdf_operations(reader.pages[1], reader) if operator == "image"
    ]


def test_back_then_face_for_every_copy_in_exact_boxes(tmp_path):
    rows = "name,count,ink,rear\nAnt,2,red,red\nBee,1,red,red\n"
    sides = {side: f"<face>{TEXT.format(9, '', side + ' {{ name }}')}</face>" for side in ("front", "back")}
    reader = read(export(write_game(tmp_path, cards=rows, **sides), "drivethrucards"))
    want = ["back Ant", "front Ant"] * 2 + ["back Bee", "front Bee"]
    assert [page.extract_text().strip() for page in reader.pages] == want
    for page in reader.pages:
        assert page["/MediaBox"] == page["/BleedBox"] == [0, 0, 198, 270] and page["/TrimBox"] == [
            9,
            9,
            189,
            261,
        ]
    assert (reader.pdf_header, reader.metadata["/GTS_PDFXVersion"]) == ("%PDF-1.4", "PDF/X-1a:2003")
    intent = reader.root_object["/OutputIntents"][0].get_object()
    assert intent["/OutputConditionIdentifier"] == "FOGRA39"
    assert intent["/DestOutputProfile"].get_data() == PROFILE.read_bytes()


def test_one_file_for_each_size(tmp_path):
    parts = component(), component("wide", size="3.5x2.5in"), component("big", size="tarot", back=None)
    result = export(write_game(tmp_path, *parts), "drivethrucards", ["no-back"])
    assert names(result, "*.pdf") == ["cards-poker.pdf", "cards-tarot.pdf"]
    assert [len(read(result, name).pages) for name in names(result, "*.pdf")] == [24, 12]
    assert read(result, "cards-tarot.pdf").pages[0]["/MediaBox"] == [0, 0, 216, 360]
    assert said(result, "no-back")


def test_all_is_opaque_cmyk_within_the_ink_limit_and_text_stays_text(tmp_path):
    result = export(game_with(tmp_path, MIXED), "drivethrucards")
    reader = read(result)
    operations = [step for page in reader.pages for step in pdf_operations(page, reader)]
    assert not {"rg", "RG", "gs", "sh", "scn"} & {operator for operator, _ in operations}
    assert 2.3 < max(sum(map(float, inks)) for operator, inks in operations if operator in ("k", "K")) <= 2.4
    assert [590 < image.sum(axis=2).max() <= 612 for image in images(reader)] == [True] * 3
    assert text_inks(reader) == [[0, 0, 0, 1]] and "Black words" in reader.pages[1].extract_text()
    assert not said(result, "flattened-text")
    backdrop = images(reader)[0]
    assert backdrop.shape == (1125, 825, 4)
    assert 20 < backdrop[750, 400].sum() < 150  # the pale panel, blended with the dark beneath it
    assert backdrop[500:580, 130:400].sum(axis=2).max() < 150  # and neither the text nor the icon


def test_small_text_that_is_nearly_black_takes_black_ink_alone(tmp_path):
    colors = ["#43302a", "#5a554b", "#b02020", "cmyk(40, 60, 60, 30)"]
    lines = "".join(TEXT.format(9 + 8 * n, f'color="{color}"', "Words") for n, color in enumerate(colors))
    title = '<text x="8" y="50" width="45" size="20" color="#43302a">Title</text>'
    brown, grey, *tinted = text_inks(
        read(export(game_with(tmp_path, f"<face>{lines}{title}</face>"), "drivethrucards"))
    )
    assert brown == [0, 0, 0, 1] and grey[:3] == [0, 0, 0] and 0.7 < grey[3] < 0.9
    assert [inks[1] > 0.4 for inks in tinted] == [True] * 3


def test_flattening_leaves_the_card_looking_the_same(tmp_path):
    game = game_with(tmp_path, MIXED)
    document = pypdfium2.PdfDocument((export(game, "drivethrucards").folder / "cards.pdf").read_bytes())
    printed = document[1].render(scale=2).to_pil()
    screen = picture(export(game, "png", bleed="0.125in").folder / "cards/ant.png")
    small = [
        np.asarray(image.convert("L").resize((55, 75), Image.Resampling.BOX), int)
        for image in (printed, screen)
    ]
    document.close()
    assert np.abs(small[0] - small[1]).max() < 40


def test_a_face_with_no_transparency_is_not_turned_into_pixels(tmp_path):
    front = f'<face fill="gold">{TEXT.format(9, "", "Plain")}</face>'
    assert not images(read(export(game_with(tmp_path, front), "drivethrucards")))


def test_faded_text_on_a_flat_colour_stays_text(tmp_path):
    front = f"""<face fill="white">{TEXT.format(9, 'color="#000000aa"', "Faded")}</face>"""
    (inks,) = text_inks(read(export(game_with(tmp_path, front), "drivethrucards")))
    assert inks[:3] == [0, 0, 0] and 0.6 < inks[3] < 0.9


def test_text_under_a_veil_is_reported_and_still_black_ink_alone(tmp_path):
    veil = '<rect x="5" y="5" width="50" height="20" fill="#ffffff30"/>'
    result = export(
        game_with(tmp_path, f"<face>{TEXT.format(9, '', 'Veiled')}{veil}</face>"), "drivethrucards"
    )
    (backdrop,) = images(read(result))
    assert said(result, "flattened-text") and not text_inks(read(result))
    assert backdrop[..., 3].max() > 200 and backdrop[..., :3].max() < 10


def test_the_same_bytes_again_without_flattening_again(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    game = game_with(tmp_path, MIXED)
    first = export(game, "drivethrucards")
    before = (first.folder / "cards.pdf").read_bytes()
    assert read(first).metadata["/CreationDate"] == "D:19700102000000Z"
    monkeypatch.delattr(separate, "flatten")
    assert (export(game, "drivethrucards").folder / "cards.pdf").read_bytes() == before


def test_the_soft_proof_shows_the_shift(tmp_path):
    proof = picture(export(write_game(tmp_path, cards=ONE), "drivethrucards").folder / "proof/cards-01.png")
    assert proof.mode == "RGB" and proof.getpixel((200, 300)) == (0, 0, 255)
    red, green, blue = proof.getpixel((500, 300))
    assert max(red, green) < blue < 190


def test_another_profile_is_named_as_itself(tmp_path):
    other = PROFILE.read_bytes().replace(b"ISO Coated", b"Own Coated")
    (tmp_path / "own.icc").write_bytes(other)
    result = export(write_game(tmp_path, cards=ONE), "drivethrucards", icc=tmp_path / "own.icc")
    intent = read(result).root_object["/OutputIntents"][0].get_object()
    assert intent["/OutputConditionIdentifier"].startswith("Own Coated") and "/RegistryName" not in intent
    assert intent["/DestOutputProfile"].get_data() == other


@pytest.mark.parametrize("kind", ["missing", "text", "screen", "cut short"])
def test_a_profile_that_cannot_be_used_is_refused(tmp_path, kind):
    screen = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    if data := {"text": b"hello", "screen": screen, "cut short": PROFILE.read_bytes()[:900]}.get(kind):
        (tmp_path / "own.icc").write_bytes(data)
    with pytest.raises(PnpError, match="bad-profile"):
        export(write_game(tmp_path), "drivethrucards", icc=tmp_path / "own.icc")


def test_no_colour_takes_too_much_ink():
    chance = random.Random(3)
    for inks in (tuple(chance.randbytes(4)) for _ in range(3000)):
        kept = limited(inks, 612)
        assert sum(kept) <= 612 and min(kept) >= 0 and (kept == inks or sum(inks) > 612)
    colors = Image.frombytes("RGB", (1000, 500), chance.randbytes(1_500_000))
    assert np.asarray(separator(open_press(PROFILE, 240)).separate(colors)).sum(axis=2).max() <= 612


def spoil_content(content):
    def spoil(writer):
        stream = pypdf.generic.DecodedStreamObject()
        stream.set_data(content)
        writer.pages[0].replace_contents(stream)

    return spoil


def spoil_page(key, value):
    parsed = pypdf.generic.read_object(io.BytesIO(value + b" "), None)
    return lambda writer: writer.pages[0].update({pypdf.generic.NameObject(key): parsed})


def spoil_form(writer):
    next(iter(writer.pages[0]["/Resources"]["/XObject"].values())).get_object().set_data(b"1 0 0 rg")


def spoil_profile(writer):
    writer.root_object["/OutputIntents"][0].get_object()["/DestOutputProfile"].set_data(b"other")


def first_image(writer):
    return next(image for operator, image in pdf_operations(writer.pages[1], writer) if operator == "image")


def spoil_image(writer):
    image = first_image(writer)
    image.set_data(b"\xff" * 4 + image.get_data()[4:])


@pytest.fixture(scope="module")
def good_file(tmp_path_factory):
    return export(game_with(tmp_path_factory.mktemp("good"), MIXED), "drivethrucards").folder / "cards.pdf"


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda writer: None, None),
        (spoil_content(b"1 0 0 rg"), "not CMYK"),
        (spoil_content(b"0.6 0.5 0.4 1 k"), "250.0%"),
        (spoil_content(b"0.5 0.4 0.4 1 k BT (x) Tj ET"), "black text"),
        (spoil_image, "400.0%"),
        (spoil_page("/TrimBox", b"[9 9 189 260]"), "TrimBox"),
        (spoil_page("/Resources", b"<</ExtGState<</G<</ca 0.5>>>>>>"), "transparency"),
        (spoil_page("/Resources", b"<</ColorSpace<</C/DeviceRGB>>>>"), "DeviceRGB"),
        (
            spoil_page("/Resources", b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>"),
            "Courier",
        ),
        (spoil_content(b"BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"), "not CMYK"),
        (spoil_content(b"Q Q (x) Tj"), "cannot be read back"),
        (spoil_form, "not CMYK"),
        (lambda writer: first_image(writer).set_data(b"short"), "cannot be read back"),
        (lambda writer: first_image(writer).pop("/ColorSpace"), "not plain CMYK"),
        (spoil_page("/ArtBox", b"[9 9 189 261]"), "ArtBox"),
        (spoil_page("/AA", b"<</O<</S/Named>>>>"), "AA entry"),
        (spoil_page("/Group", b"<</S/Transparency>>"), "transparency"),
        (lambda writer: setattr(writer, "pdf_header", "%PDF-1.7"), "PDF 1.7"),
        (lambda writer: writer.add_metadata({"/Title": ""}), "no Title"),
        (lambda writer: writer.add_metadata({"/Trapped": "Unknown"}), "trapped"),
        (spoil_profile, "not the profile"),
        (lambda writer: writer.remove_page(0), "1 pages"),
        (lambda writer: writer.root_object.pop("/OutputIntents"), "output intent"),
        (lambda writer: writer.add_metadata({"/GTS_PDFXVersion": "PDF/X-3"}), "PDF/X-1a:2003"),
    ],
)
def test_reading_back_finds_each_fault(good_file, spoil, fault):
    writer, file = pypdf.PdfWriter(clone_from=good_file), io.BytesIO()
    writer.pdf_header = "%PDF-1.4"
    spoil(writer)
    writer.write(file)
    faults = verify(file, Expected(2, (0, 0, 198, 270), (9, 9, 189, 261), open_press(PROFILE, 240))).faults
    assert [fault in text for text in faults] == ([True] if fault else []), faults


def test_a_file_that_is_cut_short_is_a_fault(good_file):
    expected = Expected(2, (0, 0, 198, 270), (9, 9, 189, 261), open_press(PROFILE, 240))
    assert "cannot be read back" in verify(io.BytesIO(good_file.read_bytes()[:-400]), expected).faults[0]


def test_a_file_with_no_id_is_a_fault(good_file):
    expected = Expected(2, (0, 0, 198, 270), (9, 9, 189, 261), open_press(PROFILE, 240))
    (fault,) = verify(io.BytesIO(b"/XX".join(good_file.read_bytes().rsplit(b"/ID", 1))), expected).faults
    assert "no ID" in fault
