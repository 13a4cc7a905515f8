"""The Game Crafter's shaped pieces, boxes and dice. Pixel figures are from their templates."""

import io

import pytest
from PIL import Image
from support.common import said
from support.export_colors import BLUE, GREEN, RED, YELLOW
from support.export_games import component, mark_box, write_game
from support.export_readers import planned

import pnp

BLACK = (0, 0, 0)
COLORS = {"front": "#c81e1e", "back": "#1ea03c", "left": "#2846be", "right": "#f0dc28"}
PANEL = f'<face fill="{{{{ {COLORS}.get(panel, "#000000") }}}}"/>'
TUCKBOX = '[component.box]\nkind = "tuckbox"\nholds = ["cards"]\n'
BOX = '[component.outer]\nkind = "box"\n'
OWN = 'template = "panel.xml.j2"\n'


def plan(tmp_path, *components, copies=1, warns=(), **templates):
    cards = f"name,count,ink,rear\nAnt,{copies},#c81e1e,#f0dc28\n"
    result = planned(pnp.load(write_game(tmp_path, *components, cards=cards, **templates)))
    warnings = [each for each in result.diagnostics if each.severity == "warning"]
    assert {each.code for each in warnings} == set(warns), "\n".join(map(str, warnings))
    return result


def drawn(result, path):
    return Image.open(io.BytesIO(result.files[path].make()))


def products(result):
    return [item.product for item in result.order]


def words(where, size=8):
    return f'<face fill="white"><text {where} size="{size}" align="center">Ant</text></face>'


@pytest.mark.parametrize(
    ("kind", "size", "title", "pixels", "corner"),
    [
        ("standee", "0.5x1.125in", "Small Standee", (225, 525), (37.5, 37.3)),
        ("standee", "0.75x1.675in", "Medium Standee", (300, 750), (37.5, 29.8)),
        ("standee", "25.3x56.8mm", "Large Standee", (375, 975), (37.2, 40.1)),
        ("screen", "10x3.5in", "Small Screen", (3075, 1200), (37, 76)),
        ("screen", "16x4.5in", "Medium Screen", (4875, 1425), (37.5, 37.5)),
        ("screen", "16x10in", "Large Screen", (4875, 3075), (37.5, 38.7)),
    ],
)
def test_a_shaped_piece_lies_on_its_cut_at_true_size(tmp_path, kind, size, title, pixels, corner):
    front = '<face fill="#c81e1e"><rect x="2.54" y="2.54" width="5.08" height="5.08" fill="black"/></face>'
    result = plan(tmp_path, component(kind=kind, size=size, back="same"), front=front)
    image, (x, y) = drawn(result, "cards/ant[face,1].png"), corner
    assert (products(result), image.size) == ([title], pixels)
    assert mark_box(image) == pytest.approx((x + 30, y + 30, x + 90, y + 90), abs=1.5)
    assert image.getpixel((0, 0)) == image.getpixel((pixels[0] - 1, pixels[1] - 1)) == RED


def test_a_standee_with_no_back_shows_its_front_twice_and_its_base_matches_its_foot(tmp_path):
    front = '<face fill="#c81e1e"><rect y="30" bottom="0" fill="#2846be"/></face>'
    result = plan(tmp_path, component(kind="standee", size="19x42.5mm", back=None), front=front)
    back = drawn(result, "cards[back].png")
    assert [back.getpixel((100, y)) for y in (100, 500, 700)] == [RED, BLUE, BLUE]


@pytest.mark.parametrize(
    ("kind", "size", "where", "code"),
    [
        ("standee", "19x42.5mm", 'y="20"', None),
        ("standee", "19x42.5mm", 'y="34"', "safe-zone"),  # by the slot
        ("standee", "19x42.5mm", 'x="3" y="3.2" width="6"', "safe-zone"),  # by the round top
        ("screen", "10x3.5in", 'x="5" y="40" width="10"', None),
        ("screen", "10x3.5in", 'x="5" y="5" width="10"', "safe-zone"),  # above the arch
        ("screen", "10x3.5in", 'y="40"', "crease"),
    ],
)
def test_text_is_checked_against_the_shape(tmp_path, kind, size, where, code):
    piece = component(kind=kind, size=size, back="same")
    result = plan(tmp_path, piece, front=words(where), warns=[code] if code else [])
    assert not code or '"Ant"' in said(result, code)[0].message


def test_the_usual_templates_suit_every_shape(tmp_path):
    sizes = {
        "standee": ("12.7x28.6mm", "19x42.5mm", "25.3x56.8mm"),
        "screen": ("10x3.5in", "16x4.5in", "16x10in"),
    }
    pieces = [
        f'[component.{kind}{n}]\nkind = "{kind}"\nsize = "{size}"\nrows = [{{ Name = "Ant" }}]\n'
        for kind in sizes
        for n, size in enumerate(sizes[kind])
    ]
    assert len(plan(tmp_path, *pieces).order) == 6


@pytest.mark.parametrize(
    ("kind", "size", "advice"),
    [
        ("standee", "25x40mm", "19x42.5mm"),
        ("standee", "42.5x19mm", "12.7x28.6mm"),
        ("screen", "250x90mm", "10x3.5in"),
    ],
)
def test_another_size_is_left_out_with_the_size_to_set(tmp_path, kind, size, advice):
    result = plan(tmp_path, component(), component("odd", kind, size), warns=["not-made"])
    assert f'set size = "{advice}"' in said(result, "not-made")[0].hint


def test_a_token_is_never_made_as_a_standee(tmp_path):
    result = plan(tmp_path, component(), component("odd", "token", "19x42.5mm"), warns=["not-made"])
    assert "Standee" not in said(result, "not-made")[0].message


@pytest.mark.parametrize(
    ("size", "cards", "name", "pixels", "across", "down"),
    [
        ("2.25x3.5in", 54, "Bridge", (2175, 1800), (298, 981, 1224), (448, 1506)),
        ("56x87mm", 108, "Bridge", (2925, 2250), (551, 1235, 1720), (671, 1729)),
        ("2.75x4.75in", 40, "Tarot", (2325, 2025), (254, 1088, 1268), (373, 1806)),
        ("2.75x4.75in", 90, "Tarot", (3000, 2475), (479, 1312, 1718), (596, 2029)),
        ("3.5x3.5in", 48, "Square", (2850, 1800), (274, 1332, 1548), (409, 1542)),
        ("3.5x3.5in", 96, "Square", (3525, 2250), (503, 1562, 1994), (634, 1767)),
        ("3.5x5.5in", 90, "Jumbo", (3450, 2700), (479, 1537, 1942), (598, 2257)),
    ],
)
def test_tuckbox_panels_meet_at_the_folds(tmp_path, size, cards, name, pixels, across, down):
    result = plan(tmp_path, component(size=size), TUCKBOX + OWN, copies=cards, panel=PANEL)
    image = drawn(result, "box.png")
    assert (products(result)[1:], image.size) == ([f"{name} Tuck Box ({cards} cards)"], pixels)
    beside = [image.getpixel((x + step, 1000)) for x in across for step in (-2, 2)]
    assert beside == [BLUE, RED, RED, YELLOW, YELLOW, GREEN]
    assert [image.getpixel((800, y + step)) for y in down for step in (-2, 2)] == [BLACK, RED, RED, BLACK]


@pytest.mark.parametrize(
    ("y", "more", "moved"), [(6, "", True), (20, "", False), (6, 'allow = ["crease"]\n', False)]
)
def test_text_on_the_tuckboxs_crease_is_moved_below_it(tmp_path, y, more, moved):
    box = TUCKBOX + 'template = "same.xml.j2"\nfront = "title.xml.j2"\n' + more
    result = plan(tmp_path, component(), box, title=words(f'y="{y}"', 24))
    front = drawn(result, "box.png").crop((203, 352, 960, 1409))
    _, top, _, bottom = mark_box(front)
    assert (top < 120 < bottom, bool(said(result, "crease"))) == (bool(more), moved)
    assert front.getpixel((300, 1)) == (255, 255, 255)  # the background still reaches the top


def test_a_front_with_text_at_its_foot_too_is_shrunk(tmp_path):
    title = words('y="6"', 24).replace("</face>", '<text x="9" y="80" size="8">Low</text></face>')
    box = TUCKBOX + 'template = "same.xml.j2"\nfront = "title.xml.j2"\n'
    front = drawn(plan(tmp_path, component(), box, title=title), "box.png").crop((203, 352, 960, 1409))
    _, top, _, bottom = mark_box(front)
    assert top > 120 and 940 < bottom < 1020


def test_a_front_that_cannot_move_is_kept_with_a_warning(tmp_path):
    others = '<text x="9" y="81" size="6">Too small to shrink</text></face>'
    title = words('y="6"', 24).replace("</face>", others)
    box = TUCKBOX + 'template = "same.xml.j2"\nfront = "title.xml.j2"\n'
    (found,) = said(plan(tmp_path, component(), box, title=title, warns=["crease"]), "crease")
    assert '"Ant" lies on the crease' in found.message and "title.xml.j2" in str(found)


@pytest.mark.parametrize(
    ("inside", "title", "pixels", "side", "floor"),
    [
        ([140, 90, 20], "Small Pro Box", (3450, 2700), "top", (857, 821, 2593, 1967)),
        ([140, 90, 20], "Small Pro Box", (3450, 2700), "bottom", (875, 768, 2575, 1879)),
        ([110, 200, 30], "Medium Pro Box", (3300, 4350), "top", (907, 909, 2393, 3445)),
        ([140, 88, 45], "Small Stout Box", (3600, 3000), "bottom", (937, 940, 2663, 2060)),
        ([135, 210, 45], "Medium Stout Box", (3675, 4575), "top", (941, 938, 2734, 3638)),
        ([90, 190, 70], "Deck Box", (3675, 4950), "bottom", (1258, 1258, 2417, 3692)),
        ([260, 260, 70], "Large Stout Box", (5925, 5925), "top", (1294, 1296, 4630, 4629)),
    ],
)
def test_two_piece_panels_meet_at_the_folds(tmp_path, inside, title, pixels, side, floor):
    result = plan(tmp_path, component(), f"{BOX}{OWN}inside = {inside}\n", panel=PANEL)
    image, (left, top, right, bottom) = drawn(result, result.order[1].images[side]), floor
    assert (products(result)[1], image.size) == (title, pixels)
    own = RED if side == "top" else GREEN
    assert [image.getpixel((x + step, 1500)) for x in (left, right) for step in (-2, 2)] == [
        BLUE,
        own,
        own,
        YELLOW,
    ]
    assert [image.getpixel((1800, y + step)) for y in (top, bottom) for step in (-2, 2)] == [
        BLACK,
        own,
        own,
        BLACK,
    ]


def test_an_upright_box_is_turned_onto_a_wide_template_with_its_walls_upright(tmp_path):
    panel = '<face fill="#c81e1e"><rect height="5" fill="#2846be"/></face>'  # a band along each top
    result = plan(tmp_path, component(), f"{BOX}{OWN}inside = [90, 140, 20]\n", panel=panel)
    lid, base = (drawn(result, f"outer/{side}.png") for side in ("top", "bottom"))
    assert [lid.getpixel((x, 1400)) for x in (880, 2570)] == [RED, BLUE]
    # A lid's wall hangs from its floor, and a base's stands on it. Each runs on past the rim.
    assert [lid.getpixel((1700, y)) for y in (450, 530, 800)] == [RED, RED, BLUE]
    assert [base.getpixel((1700, y)) for y in (400, 480, 750)] == [BLUE, BLUE, RED]


@pytest.mark.parametrize(
    ("more", "title"),
    [
        ("", "Small Pro Box"),
        ("extra_depth = 40\n", "Small Stout Box"),
        (TUCKBOX, "Small Pro Box"),
        (component("mat", "board", "4x8in"), "Medium Pro Box"),
        (component("mat", "board", "10x5in", more='fold = "half"'), "Large Stout Box"),  # theirs is stiff
        (component("mat", "board", "18x18in", back=None), "Large Stout Box"),  # and this one folds
    ],
)
def test_the_smallest_box_that_holds_their_pieces_is_chosen(tmp_path, more, title):
    assert products(plan(tmp_path, component(), BOX + more))[-1] == title


@pytest.mark.parametrize(
    ("more", "message", "made"),
    [("inside = [300, 300, 50]", "the largest is", 1), ("trays = true", "trays", 2)],
)
def test_what_no_box_of_theirs_gives_is_named(tmp_path, more, message, made):
    result = plan(tmp_path, component(), BOX + more, warns=["not-made"])
    assert message in said(result, "not-made")[0].message and len(result.order) == made


def test_a_die_has_six_sides_that_fill_their_images(tmp_path):
    face = '<face fill="#c8000{{ die.face }}">'
    face += '<rect right="0" bottom="0" width="2.54" height="2.54" fill="black"/></face>'
    die = '[component.die]\nkind = "die"\ndice = 2\nfront = "pips.xml.j2"\nallow = ["color-blind"]\n'
    result = plan(tmp_path, die, pips=face)
    (item,) = result.order
    assert (item.product, item.quantity) == ("Custom Color D6", 2)
    for number in range(1, 7):
        image = drawn(result, item.images[f"side{number}"])
        assert (image.size, image.getpixel((0, 0))) == ((180, 180), (200, 0, number))
        assert mark_box(image) == pytest.approx((150, 150, 180, 180), abs=1)


def test_a_large_die_is_not_made_small(tmp_path):
    result = plan(tmp_path, component(), '[component.die]\nkind = "die"\nsize = 40\n', warns=["not-made"])
    assert 'set size = "16mm"' in said(result, "not-made")[0].hint
