"""The showcase's pictures, measured by the colours of small games, and its sell sheet, read back."""

import random
from itertools import combinations

import pypdf
import pytest
from PIL import ImageChops
from support.export_colors import BLUE, GREEN, RED, YELLOW
from support.export_games import checklist, component, export, many_cards, names, picture, write_game

import pnp
from pnp.exporters.showcase.perspective import to_unit_square
from pnp.exporters.showcase.spread import pack

PINK, PURPLE = (255, 0, 255), (110, 0, 200)
# A box's front is pink, with a black mark at its top left. Its left is cyan, and the base's walls orange.
PANEL = """{% set fills = {"front": "#f0f", "left": "#00dcdc", "top": "#6e00c8"} %}
<face fill="{{ '#ff8200' if part | default('') == 'base' else fills.get(panel, 'grey') }}">
{% if panel == "front" %}<rect x="5" y="5" size="12" fill="black"/>{% endif %}</face>"""
BOX = '[component.box]\nkind = "{}"\ntemplate = "panel.xml.j2"\nholds = ["cards"]\nextra_depth = 25\n'
FACTS = """subtitle = "Small & <mighty>"
description = "Herd the ants."
players = [2, 5]
bring = ["a pencil"]
[print]
paper = "a4"
[showcase]
time = "15 minutes"
ages = "7+"
features = ["Quick to **teach**"]
contact = "you@example.com"
"""


def showcase(tmp_path, *parts, **templates):
    folder = write_game(tmp_path, *parts, panel=PANEL, **templates)
    return export(folder, "showcase", dpi=40)


def where(image, color, within=45):
    """The box round the solid pixels of about this colour."""
    found = image.getchannel("A").point(lambda alpha: 255 * (alpha == 255))
    for band, level in zip(image.split(), color, strict=False):
        found = ImageChops.darker(found, band.point([255 * (abs(n - level) <= within) for n in range(256)]))
    return found.getbbox()


def sheet_text(result):
    (page,) = pypdf.PdfReader(result.folder / "sell-sheet.pdf").pages
    return " ".join(page.extract_text().split())


def own_template(folder, name, text):
    (folder / "templates/showcase").mkdir(exist_ok=True)
    (folder / f"templates/showcase/{name}.xml.j2").write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def boxed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("boxed")
    tokens = component("chips", "token", "25mm", back="", front="chip", more='shape = "hex"')
    box = BOX.format("box").replace('holds = ["cards"]\n', "")
    return showcase(folder, FACTS, component(), tokens, box, chip='<face fill="#064"/>')


@pytest.mark.parametrize("name", ["fan", "spread", "box"])
def test_the_ground_is_clear_and_the_shadow_is_soft_and_whole(boxed, name):
    image = picture(boxed.folder / f"{name}.png")
    alpha, (width, height) = image.getchannel("A"), image.size
    edges = [
        (0, 0, width, 1),
        (0, 0, 1, height),
        (width - 1, 0, width, height),
        (0, height - 1, width, height),
    ]
    assert alpha.getpixel((0, 0)) == 0
    assert max(alpha.crop(edge).getextrema()[1] for edge in edges) <= 3
    counts = alpha.histogram()
    assert counts[255] > width * height / 4 and all(counts[1:40])
    solid, faint = (alpha.point([255 * (n >= least) for n in range(256)]).getbbox() for least in (255, 8))
    assert faint[3] >= solid[3] + 3


def test_the_fan_has_a_back_and_then_each_card(boxed):
    fan = picture(boxed.folder / "fan.png")
    assert where(fan, BLUE, 3)[0] < where(fan, GREEN, 3)[0] < where(fan, RED, 3)[0]
    assert where(fan, (255, 255, 255), 3)[0] < where(fan, BLUE, 3)[0]  # the blue card's back


def test_the_spread_has_every_component(boxed):
    spread = picture(boxed.folder / "spread.png")
    assert all(where(spread, color) for color in (RED, GREEN, BLUE, YELLOW, PINK))
    assert where(spread, (0, 102, 68), 3)


def test_the_banner_is_wide_and_solid_and_shows_the_box_and_the_fan(boxed):
    banner = picture(boxed.folder / "banner.png")
    assert banner.size == (400, 133) and banner.getchannel("A").getextrema()[0] >= 250
    assert 133 < where(banner, PINK)[0] < where(banner, RED, 3)[0]


def test_a_two_piece_box_shows_its_base_behind_its_lid(boxed):
    box = picture(boxed.folder / "box.png")
    assert where(box, (184, 94, 0), 25)[0] < where(box, (0, 160, 160), 25)[0] < where(box, PINK)[0]


def test_a_tuckbox_is_upright_and_in_perspective(tmp_path):
    box = picture(showcase(tmp_path, component(), BOX.format("tuckbox")).folder / "box.png")
    left, top, right, bottom = where(box, PINK)
    mark = where(box.crop((left, top, right, bottom)), (0, 0, 0), 30)
    assert mark[2] < (right - left) / 2 and mark[3] < (bottom - top) / 3
    near, far = (where(box.crop((x, 0, x + 1, box.height)), PINK) for x in (left + 2, right - 3))
    assert 0.8 < (far[3] - far[1]) / (near[3] - near[1]) < 0.96
    assert where(box, (0, 160, 160), 25)[2] <= left + 2 and where(box, PURPLE)[1] < top


def test_the_sell_sheet_has_the_games_words_and_counts(boxed):
    text = sheet_text(boxed)
    words = "Test Game|Small & <mighty>|Herd the ants.|2–5 players|15 minutes|Ages 7+|Quick to teach"
    for each in f"{words}|6 cards|6 tokens|1 box|a pencil|you@example.com".split("|"):
        assert each in text
    page = pypdf.PdfReader(boxed.folder / "sell-sheet.pdf").pages[0]
    assert [round(side * 25.4 / 72) for side in page.mediabox[2:]] == [210, 297]
    assert "reach you" not in checklist(boxed)


def test_a_game_with_no_box_says_so(tmp_path):
    result = showcase(tmp_path)
    assert names(result) == ["banner.png", "fan.png", "spread.png"]
    assert "box.png: this game has no box" in checklist(result) and "reach you" in checklist(result)
    assert export(tmp_path / "game", "showcase", dpi=40).drawn == 0


@pytest.mark.parametrize(
    ("kind", "size", "more", "filled"),
    [("tile", "50mm", "", 1.0), ("token", "25mm", 'shape = "hex"', 0.75), ("board", "300x200mm", "", 1.0)],
)
def test_a_game_with_no_cards_keeps_its_pieces_shapes(tmp_path, kind, size, more, filled):
    part = component(kind=kind, size=size, back="", front="same", more=more)
    fan = picture(showcase(tmp_path, part, cards="name\nOne\n").folder / "fan.png")
    fan = fan.crop(where(fan, YELLOW, 3))
    solid = {color: count for count, color in fan.getcolors(1 << 20)}[(*YELLOW, 255)]
    assert solid / (fan.width * fan.height) == pytest.approx(filled, abs=0.03)


def test_a_bare_spreadsheet_with_a_look(tmp_path):
    (tmp_path / "pond-life.csv").write_text(
        "Name,Rules,Count\nNewt,Swim.,3\nNewt,Hide.,4\n", encoding="utf-8"
    )
    result = pnp.export(
        pnp.load(tmp_path / "pond-life.csv", look="sci-fi"), "showcase", tmp_path / "o", dpi=20
    )
    assert all(words in sheet_text(result) for words in ("Pond Life", "7 cards", "Swim.", "Hide."))


def test_a_translated_sell_sheet_says_which_words_it_lacks(tmp_path):
    folder = write_game(tmp_path, 'translations = "words.csv"\n', component())
    (folder / "words.csv").write_text("text,de\nTest Game,Probe\ncards,Karten\n", encoding="utf-8")
    result = pnp.export(pnp.load(folder, lang="de"), "showcase", tmp_path / "out", dpi=20)
    assert "6 Karten" in sheet_text(result)
    warnings = [each.message for each in result.diagnostics if each.severity == "warning"]
    assert warnings == ['"Contents" has no de translation']


def test_long_words_and_many_components_still_fit(tmp_path):
    long = "Uncommonly stubborn neighbours keep bees. "
    settings = f'subtitle = "{long * 3}"\ndescription = "{long * 30}"\ncredit = "{long * 4}"\n'
    settings += f"[showcase]\nfeatures = {[long * 2] * 6}\n"
    parts = [component(f"part-{n}", "tile", back="", front="same") for n in range(31)]
    assert "186 tiles" in sheet_text(showcase(tmp_path, settings, *parts))


def test_the_game_can_choose_the_fan(tmp_path):
    settings = '[showcase]\ncards = ["card 200", "Card 3"]\n'
    fan = picture(showcase(tmp_path, settings, component(), cards=many_cards(201)).folder / "fan.png")
    assert where(fan, (200, 100, 0), 0)[0] < where(fan, (3, 100, 0), 0)[0]
    with pytest.raises(pnp.PnpError) as raised:
        showcase(tmp_path, '[showcase]\ncards = ["Bea"]\n', component())
    (found,) = [each for each in raised.value.diagnostics if each.severity == "error"]
    assert (found.code, found.place.file) == ("unknown-piece", "game.toml") and "Bee" in found.hint


def test_a_replaced_fan_is_cropped_and_goes_into_the_banner(tmp_path):
    folder = write_game(tmp_path, '[style]\nglow = "#f0f"\n', component())
    own_template(
        folder, "fan", '<face><rect x="9" y="9" width="127" height="63.5" fill="{{ style.glow }}"/></face>'
    )
    result = export(folder, "showcase", dpi=40)
    assert picture(result.folder / "fan.png").size == (208, 108)  # with a narrow margin
    banner = picture(result.folder / "banner.png")
    assert where(banner, PINK, 3) and not where(banner, RED, 3)


@pytest.mark.parametrize(
    ("inside", "code"),
    [
        ('<piece component="crads"/>', "unknown-piece"),
        ("<image src=\"{{ perspective('cards') }}\"/>", "unknown-piece"),
        ("<image src=\"{{ perspective('box', tilt=90) }}\"/>", "bad-value"),
        ("{{ spread(0, 0, 0, 9) }}", "bad-value"),
        ('<text width="5" height="3">{{ game.title }}</text>', "text-overflow"),
    ],
)
def test_a_fault_in_a_template_is_placed_and_nothing_is_written(tmp_path, inside, code):
    folder = write_game(tmp_path, component(), BOX.format("tuckbox"), panel=PANEL)
    own_template(folder, "fan", f"<face>\n{inside}</face>")
    with pytest.raises(pnp.PnpError) as raised:
        export(folder, "showcase", dpi=20)
    (found,) = [each for each in raised.value.diagnostics if each.severity == "error"]
    assert (found.code, found.place.file, found.place.line) == (code, "templates/showcase/fan.xml.j2", 2)
    assert not (tmp_path / "out").exists()


def test_the_showcase_is_no_part_of_the_game(tmp_path):
    def built():
        result = pnp.build(folder, tmp_path / "print")
        pdfs = {path.name: path.read_bytes() for path in result.folder.glob("*.pdf")}
        return result.manifest["components"], result.manifest["state"], pdfs

    folder = write_game(tmp_path, component(), BOX.format("tuckbox"), panel=PANEL)
    before = built()
    write_game(tmp_path, component(), BOX.format("tuckbox"), '[showcase]\nages = "7+"\n', panel=PANEL)
    own_template(folder, "banner", '<face fill="navy"/>')
    own = set(folder.rglob("*"))
    export(folder, "showcase", dpi=20)
    assert set(folder.rglob("*")) == own and built() == before


@pytest.mark.parametrize("seed", range(10))
def test_packed_groups_keep_their_sizes_and_never_overlap(seed):
    chance = random.Random(seed)
    sizes = [(chance.uniform(10, 200), chance.uniform(10, 200)) for _ in range(chance.randint(1, 12))]
    places = pack(sizes, 1.6)
    assert [place[2:] for place in places] == sizes
    assert not any(one.grown(-0.01).touches(other) for one, other in combinations(places, 2))


@pytest.mark.parametrize("seed", range(10))
def test_a_wall_is_projected_corner_to_corner(seed):
    chance, square = random.Random(seed), [(0, 0), (1, 0), (1, 1), (0, 1)]
    quad = [(100 * x + chance.uniform(0, 30), 100 * y + chance.uniform(0, 30)) for x, y in square]
    a, b, c, d, e, f, g, h = to_unit_square(quad)
    for (x, y), corner in zip(quad, square, strict=True):
        below = g * x + h * y + 1
        assert ((a * x + b * y + c) / below, (d * x + e * y + f) / below) == pytest.approx(corner, abs=1e-9)
