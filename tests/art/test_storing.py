"""How pictures are kept in a PDF, and how often their files are decoded."""

import io
import math
import zlib

import pypdf
import pytest
from PIL import Image, ImageChops, ImageStat
from support.common import run
from support.face_kit import contents, deck_game
from support.paintings import cut_out, flat_art, lettered, painting, scanned_drawing
from support.render_helpers import pdf_objects

import pnp
from pnp.art import pixels
from pnp.core import spool, threads
from pnp.render import images

FRONT = '<image x="5" y="5" width="31.75" height="44.45" src="{{ art }}"/>'  # 500 x 700 pixels at 400 dpi
LARGE = 1000, 1400


@pytest.fixture(autouse=True)
def empty_cache(folder):
    images.for_drawing.cache_clear()


def game_of(tmp_path, *pictures, ending="png", top="", **settings):
    rows = "".join(f"Card {number},{number}.{ending}\n" for number in range(len(pictures)))
    game = deck_game(tmp_path, FRONT, f"Name,Art\n{rows}", top=top, **settings)
    for number, picture in enumerate(pictures):
        picture.save(game / f"{number}.{ending}", compress_level=1)
    return game


def stored(game, out, **options):
    """The pictures in cards.pdf, without their masks."""
    pnp.build(game, out, **options)
    found = pdf_objects((out / "cards.pdf").read_bytes(), "/Image")
    return [image for image in found if image["/ColorSpace"] == "/DeviceRGB"]


def decoded(image):
    if image["/Filter"] == "/DCTDecode":
        return Image.open(io.BytesIO(image._data))
    return image.decode_as_image()


def decibels(first, second, mask=None):
    error = ImageStat.Stat(ImageChops.difference(first.convert("RGB"), second.convert("RGB")), mask).rms
    return 20 * math.log10(255 / max(*error, 1e-9))


def test_a_painting_is_a_small_jpeg_that_looks_the_same(tmp_path):
    game = game_of(tmp_path, painting(LARGE))
    (image,) = stored(game, tmp_path / "out")
    assert (image["/Filter"], image["/Width"]) == ("/DCTDecode", 500)
    assert len(image._data) < 0.35 * 500 * 700
    at_300_dpi = (
        each.resize((375, 525), Image.Resampling.LANCZOS) for each in (decoded(image), painting(LARGE))
    )
    assert decibels(*at_300_dpi) > 40


def test_transparency_is_exact_and_leaves_no_dark_edge(tmp_path):
    (image,) = stored(game_of(tmp_path, cut_out()), tmp_path / "out")
    alpha = cut_out().getchannel("A")
    assert image["/Filter"] == "/DCTDecode"
    assert image["/SMask"].get_data() == alpha.tobytes()
    edge = ImageChops.subtract(alpha, ImageChops.offset(alpha, 2, 0))
    assert decibels(decoded(image), cut_out(), edge) > 32


@pytest.mark.parametrize(
    "picture",
    [
        flat_art,
        lettered,
        scanned_drawing,
        lambda: lettered(pixels=44),
        lambda: lettered((700, 560)).rotate(90, expand=True),
    ],
)
def test_flat_art_lines_and_lettering_keep_every_pixel(tmp_path, picture):
    (image,) = stored(game_of(tmp_path, picture()), tmp_path / "out")
    assert image.get_data() == picture().tobytes()


@pytest.mark.parametrize(
    ("top", "options"), [('[print]\npictures = "lossless"', {}), ("", {"pictures": "lossless"})]
)
def test_lossless_keeps_every_pixel_of_a_painting(tmp_path, top, options):
    (image,) = stored(game_of(tmp_path, painting(), top=top), tmp_path / "out", **options)
    assert image.get_data() == painting().tobytes()


@pytest.mark.parametrize(("dpi", "width"), [(150, 188), (300, 375), (640, 800), (2400, 1000)])
def test_dpi_is_kept_to_and_nothing_is_enlarged(tmp_path, dpi, width):
    (image,) = stored(game_of(tmp_path, painting(LARGE), top=f"[print]\ndpi = {dpi}"), tmp_path / "out")
    assert abs(image["/Width"] - width) <= 1


@pytest.mark.parametrize("to", ["png", "thegamecrafter", "makeplayingcards", "drivethrucards", "tts"])
def test_an_export_decodes_no_file_again_and_is_the_same_without_the_build(tmp_path, monkeypatch, to):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    game = game_of(tmp_path, painting(LARGE), cut_out(LARGE), size="poker")
    pnp.build(game, tmp_path / "out", max_size="150kB")
    with monkeypatch.context() as patch:
        patch.delattr(pixels, "decode")
        pnp.export(game, to, tmp_path / "after")
    monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path / "empty"))
    images.for_drawing.cache_clear()
    pnp.export(game, to, tmp_path / "alone")
    after, alone = (contents(tmp_path / name) for name in ("after", "alone"))
    pictures = [name for name in after if name.endswith((".png", ".pdf", ".jpg"))]
    assert pictures and [after[name] for name in pictures] == [alone[name] for name in pictures]


def test_an_export_is_not_made_from_the_jpeg(tmp_path):
    game = game_of(tmp_path, painting(), size="50.8x63.5mm")
    (game / "templates" / "front.xml.j2").write_text(f"<face>{FRONT.replace('5', '2.54', 2)}</face>")
    (image,) = stored(game, tmp_path / "out")
    assert image["/Filter"] == "/DCTDecode"
    (front,) = (
        path for path in pnp.export(game, "png", tmp_path / "png", dpi=400).files if path.suffix == ".png"
    )
    assert Image.open(front).crop((40, 40, 540, 740)).tobytes() == painting().tobytes()


def test_a_build_decodes_each_file_once(tmp_path, monkeypatch):
    game, decodes = game_of(tmp_path, painting(LARGE), cut_out(LARGE)), []
    load = Image.core.zip_decoder
    monkeypatch.setattr(Image.core, "zip_decoder", lambda *given: decodes.append(1) or load(*given))
    pnp.build(game, tmp_path / "out")
    assert len(decodes) == 2


def test_the_bytes_are_the_same_on_any_number_of_cores_and_from_the_disk(tmp_path, monkeypatch):
    game = game_of(tmp_path, *(painting(seed=seed) for seed in range(9)), cut_out(), flat_art())
    for cores, in_memory in ((1, 10**9), (3, 1000)):
        monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path / f"cache-{cores}"))
        monkeypatch.setattr(threads, "core_count", lambda cores=cores: cores)
        monkeypatch.setattr(spool, "_IN_MEMORY", in_memory)
        pnp.build(game, tmp_path / str(cores))
    assert contents(tmp_path / "1") == contents(tmp_path / "3")


@pytest.mark.parametrize("harm", [lambda png: png[:-9000], lambda png: png[:9000] + bytes(99) + png[9099:]])
def test_check_finds_damage_in_large_files_at_their_cells(tmp_path, harm):
    game = game_of(tmp_path, painting(), painting(seed=2), painting(seed=3))
    (game / "1.png").write_bytes(harm((game / "1.png").read_bytes()))
    (found,) = (each for each in pnp.check(game).diagnostics if each.severity == "error")
    assert (found.code, found.place.cell) == ("bad-image", "B3")


def test_a_large_file_that_was_written_wrongly_stops_the_build(tmp_path):
    game = game_of(tmp_path, painting(), painting(seed=2))
    body = b"IDAT" + zlib.compress(painting().tobytes()[:400_000], 0)
    chunk = (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)
    png = (game / "1.png").read_bytes()
    (game / "1.png").write_bytes(png[:33] + chunk + png[-12:])
    result = run("build", game, "--out", tmp_path / "out")
    assert result.exit_code == 1 and '"1.png" is damaged' in result.output
    assert not (tmp_path / "out" / "cards.pdf").exists()


@pytest.mark.parametrize("orientation", [1, 6])
def test_a_large_png_is_turned_upright(art, folder, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    painting().save(folder / "a.png", exif=exif)
    assert art.image("a").aspect == (5 / 7 if orientation == 1 else 7 / 5)


@pytest.mark.parametrize("ending", ["png", "jpg"])
@pytest.mark.parametrize(("most", "severity"), [(150, "note"), (45, "warning")])
def test_max_size_is_met_and_says_what_it_gave_up(tmp_path, ending, most, severity):
    game = game_of(tmp_path, *(painting(seed=seed) for seed in range(7)), lettered(), ending=ending)
    result = pnp.build(game, tmp_path / "out", max_size=f"{most} kB")
    path = tmp_path / "out" / "cards.pdf"
    (entry,) = (each for each in result.manifest["files"] if each["path"] == path.name)
    assert most * 500 < path.stat().st_size == entry["bytes"] <= most * 1000
    (said,) = (each for each in result.diagnostics if each.message.startswith(path.name))
    dpi = entry["reduced"]["dpi"]
    assert (said.code, said.severity) == ("reduced", severity) and f"{dpi} dots per inch" in said.message
    widths = [image["/Width"] for image in pdf_objects(path.read_bytes(), "/Image")]
    assert len(widths) == 8 and all(abs(width - 1.25 * dpi) <= 1 for width in widths)
    assert len(pypdf.PdfReader(path, strict=True).pages) == 1


def test_max_size_changes_nothing_that_fits_and_is_no_reason_to_reprint(tmp_path):
    game = game_of(tmp_path, painting(), painting(seed=2))
    usual, roomy, small = (pnp.build(game, tmp_path / str(n), max_size=n) for n in (None, 20, "60kB"))
    assert contents(usual.folder) == contents(roomy.folder) != contents(small.folder)
    assert usual.manifest["pieces"] == small.manifest["pieces"]


def test_a_size_that_cannot_be_met_is_an_error_that_names_the_least(tmp_path):
    result = run("build", game_of(tmp_path, painting()), "--out", tmp_path / "out", "--max-size", "2kB")
    assert result.exit_code == 1 and "cannot fit in 2 kB: at its smallest it is" in result.output
    assert not (tmp_path / "out").exists()


def test_the_summary_gives_each_size(tmp_path):
    result = run("build", game_of(tmp_path, painting()), "--out", tmp_path / "out")
    for name in ("start-here.pdf", "cards.pdf"):
        (line,) = (line for line in result.stdout.splitlines() if line.startswith(f"  {name}"))
        assert line.endswith(f"({round((tmp_path / 'out' / name).stat().st_size / 1000)} kB)")


@pytest.mark.parametrize("line", ['max_size = "big"', "max_size = 0", "dpi = 10", 'pictures = "jpeg"'])
def test_a_bad_setting_is_reported_at_its_line(tmp_path, line):
    game = game_of(tmp_path, flat_art(), top=f"[print]\n{line}")
    with pytest.raises(pnp.PnpError) as caught:
        pnp.build(game, tmp_path / "out")
    found = caught.value.diagnostics[0]
    assert (game / "game.toml").read_text().splitlines()[found.place.line - 1] == line and found.hint
