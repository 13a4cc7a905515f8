import io
import random
import struct

import pytest
from PIL import Image, ImageCms
from support.render_helpers import WHOLE, near, painted, pdf_objects, pdf_of

from pnp.art import ArtLibrary, pixels
from pnp.core.diagnostics import PnpError
from pnp.core.face import Face, Group, Symbol
from pnp.core.files import GameFiles
from pnp.core.geometry import Outline, Rect, scaling
from pnp.render import images
from pnp.render.png import face_image

ORANGE = (230, 120, 20)
TURNS = {2: 0, 3: 3, 4: 1, 5: 5, 6: 2, 7: 6, 8: 4}  # each EXIF orientation, and the transposition it undoes


@pytest.fixture(autouse=True)
def forget_pictures():
    images.for_drawing.cache_clear()


def noise(size, seed=1):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(size[0] * size[1] * 3))


def shown(art, name):
    return painted(art.image(name).draw(WHOLE))


def failure(art, name):
    with pytest.raises(PnpError) as caught:
        art.image(name)
    return caught.value.diagnostics[0]


@pytest.mark.parametrize(
    ("name", "mode", "color", "expected"),
    [
        *((f"a.{ending}", "RGB", ORANGE, ORANGE) for ending in ("jpg", "png", "webp", "tif")),
        ("a.png", "P", ORANGE, ORANGE),
        ("a.png", "1", 0, (0, 0, 0)),
        ("a.jpg", "L", 90, (90, 90, 90)),
        ("a.png", "I;16", 0x8000, (128, 128, 128)),
        ("a.tif", "I;16B", 0x4040, (64, 64, 64)),
        ("a.tif", "F", 0.5, (128, 128, 128)),
        ("a.png", "RGBA", (0, 0, 255, 128), (127, 127, 255)),
        ("a.webp", "RGBA", (0, 0, 255, 128), (127, 127, 255)),
        ("a.png", "LA", (0, 64), (191, 191, 191)),
        ("a.jpg", "CMYK", (0, 255, 255, 0), (255, 0, 0)),
        ("a.tif", "CMYK", (255, 0, 0, 0), (0, 255, 255)),
    ],
)
def test_every_kind_of_pixel_comes_out_right(art, folder, name, mode, color, expected):
    Image.new(mode, (16, 16), color).save(folder / "art" / name)
    assert near(shown(art, name).getpixel((99, 99)), expected)


@pytest.mark.parametrize("mode", ["P", "RGB", "L"])
def test_a_colour_marked_as_transparent_is_clear(art, folder, mode):
    Image.new(mode, (4, 4)).save(folder / "a.png", transparency=(0, 0, 0) if mode == "RGB" else 0)
    assert shown(art, "a").getpixel((99, 99)) == (255, 255, 255)


@pytest.mark.parametrize("ending", ["jpg", "png", "webp", "tif"])
@pytest.mark.parametrize("orientation", TURNS)
def test_photos_are_turned_upright(art, folder, ending, orientation):
    upright = Image.new("RGB", (64, 32), "white")
    upright.paste("black", (0, 0, 32, 16))
    exif = Image.Exif()
    exif[0x0112] = orientation
    upright.transpose(TURNS[orientation]).save(folder / f"a.{ending}", exif=exif)
    assert art.image("a").aspect == 2
    image = shown(art, "a").convert("L")
    assert [image.getpixel((x, y)) < 128 for y in (50, 150) for x in (50, 150)] == [True, False, False, False]


@pytest.mark.parametrize("ending", ["jpg", "png"])
def test_a_colour_profile_is_obeyed_and_a_broken_one_ignored(art, folder, ending):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"####").replace(b"bXYZ", b"rXYZ").replace(b"####", b"bXYZ")
    Image.new("RGB", (16, 16), ORANGE).save(folder / f"swapped.{ending}", icc_profile=swapped)
    Image.new("RGB", (16, 16), ORANGE).save(folder / f"broken.{ending}", icc_profile=b"nonsense")
    assert near(shown(art, "swapped").getpixel((99, 99)), ORANGE[::-1])
    assert near(shown(art, "broken").getpixel((99, 99)), ORANGE)


def test_a_jpeg_is_embedded_once_and_untouched(art, folder):
    for name in ("a.jpg", "copy.jpg"):
        noise((200, 200)).save(folder / name)
    data = pdf_of([art.image("a.jpg").draw(WHOLE)], [art.image("copy.jpg").draw(Rect(0, 0, 9, 9))])
    assert data.count((folder / "a.jpg").read_bytes()) == len(pdf_objects(data, "/Image")) == 1


def test_a_png_keeps_every_pixel(art, folder):
    noise((30, 20)).save(folder / "a.png")
    (image,) = pdf_objects(pdf_of([art.image("a").draw(WHOLE)]), "/Image")
    assert image.get_data() == noise((30, 20)).tobytes()


def test_oversized_art_is_reduced_once_to_what_its_largest_use_needs(art, folder, monkeypatch):
    Image.linear_gradient("L").resize((3000, 1500)).save(folder / "a.jpg")
    small = art.image("a").draw(Rect(0, 0, 6.35, 3.175))
    enlarged = Group((Symbol("inner", (small,), WHOLE),), scaling(4, 4))  # one inch wide
    data = pdf_of([small], [enlarged], [small])
    (image,) = pdf_objects(data, "/Image")
    assert 400 <= image["/Width"] < 480
    with monkeypatch.context() as patch:
        patch.delattr(pixels, "decode")
        assert pdf_of([small], [enlarged], [small]) == data
    for stored in (folder.parent / "cache").glob("*/*"):
        stored.write_bytes(stored.read_bytes()[:99])
    assert pdf_of([small], [enlarged], [small]) == data


@pytest.mark.parametrize("ending", ["jpg", "png", "webp", "tif"])
@pytest.mark.parametrize("share", [0, 0.02, 0.9])
def test_a_file_cut_short_is_reported_when_it_is_first_named(art, folder, ending, share):
    path = folder / f"a.{ending}"
    noise((99, 99)).save(path)
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    assert failure(art, "a").code == "bad-image"


@pytest.mark.parametrize("size", [(12_000, 12_000), (60_000, 60_000), (40_000, 8)])
def test_a_huge_picture_is_refused_unread(art, folder, size):
    file = io.BytesIO()
    Image.new("L", (17, 19)).save(file, "JPEG")
    (folder / "a.jpg").write_bytes(
        file.getvalue().replace(struct.pack(">HH", 19, 17), struct.pack(">HH", *size))
    )
    assert failure(art, "a").code == "limit"


def test_a_missing_picture_suggests_the_nearest(art, folder):
    noise((4, 4)).save(folder / "art" / "dragon.png")
    found = failure(art, "dargon.png")
    assert (found.code, found.hint) == ("missing-image", 'did you mean "dragon.png"?')


def test_a_picture_that_changes_during_a_build_is_not_mistaken_for_the_old_one(art, folder):
    noise((4, 4)).save(folder / "a.png")
    picture = art.image("a").draw(WHOLE)
    noise((4, 4), seed=2).save(folder / "a.png")
    with pytest.raises(PnpError, match="changed while"):
        pdf_of([picture])


def test_untrusted_games_read_no_picture_outside_their_folder(folder):
    noise((4, 4)).save(folder.parent / "a.png")
    assert failure(ArtLibrary(GameFiles(folder, untrusted=True)), "../a.png").code == "untrusted"


def test_a_finished_card_exported_at_its_own_size_keeps_every_pixel(art, folder):
    noise((825, 1125)).save(folder / "a.png", compress_level=0)
    poker = Outline(63.5, 88.9)
    face = Face(poker, (art.image("a").draw(poker.box(3.175)),))
    assert face_image(face, bleed=3.175).tobytes() == noise((825, 1125)).tobytes()


@pytest.mark.parametrize("ending", ["jpg", "png", "webp", "tif"])
def test_a_damaged_picture_that_passes_the_check_can_also_be_written(folder, ending):
    chance, path, refused = random.Random(5), folder / f"a.{ending}", 0
    for _ in range(60):
        noise((12, 12)).save(path)
        data = bytearray(path.read_bytes())
        data[chance.randrange(min(200, len(data)))] = chance.randrange(256)
        path.write_bytes(data)
        try:
            picture = ArtLibrary(GameFiles(folder)).image(path.name).draw(WHOLE)
        except PnpError:
            refused += 1
        else:
            assert pdf_objects(pdf_of([picture]), "/Image")
    assert refused
