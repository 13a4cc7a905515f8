"""The design view in Chromium: what the mouse and keyboard write, and what is then printed."""

import io
import re

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from pypdf import PdfReader
from support.browser_kit import failing, full_game
from support.common import png, run, save
from support.design_page import DesignPage, eventually, words_on
from support.editor_kit import editing, editor_address
from support.home_kit import built_text
from support.preview_kit import small_game

from pnp.core.folders import FONTS
from pnp.editor.actions import files

CARDS = """Name,Cost,Type,Rules
Otter,2,Swimmer,Dives
Heron,1,Bird,Wades in the shallows and waits there for a very long time
<img src=x>,3,Bird,
"""
FRONT = """{# Mine. #}
<face fill="white">
  <rect x="10" y="40" width="20" height="10" fill="teal"/>
  <ellipse x="41" y="57" width="10" height="10" fill="gold"/>
  <text   y="6" x="0.25in" width="40" height="8" size="14">{{ name }}</text>
</face>
""".replace("\n", "\r\n")


@pytest.fixture
def design(tmp_path, open_page):
    game = small_game(tmp_path, {"cards.csv": CARDS, "templates/front.xml.j2": FRONT})
    return DesignPage(open_page(editor_address(game), 1440, 900), game)


def frame_png(size, window):
    frame, file = Image.new("RGBA", size, "navy"), io.BytesIO()
    ImageDraw.Draw(frame).rectangle(window, fill=(0, 0, 0, 0))
    frame.save(file, "PNG")
    return file.getvalue()


def test_moving_resizing_and_turning_change_only_their_own_numbers(design):
    before = words_on(design.printed())["Otter"]
    design.page.keyboard.down("Alt")
    design.drag((9, 9), (14.1, 19), release=False)
    expect(design.page.locator(".carried")).to_be_visible()
    design.page.mouse.up()
    design.page.keyboard.up("Alt")
    design.wrote('y="16" x="0.4508in"')
    assert design.text == FRONT.replace('y="6" x="0.25in"', 'y="16" x="0.4508in"')
    after = words_on(design.printed())["Otter"]
    assert (after["x"] - before["x"], after["y"] - before["y"]) == pytest.approx((5.1, 10), abs=0.02)

    for start, end, snapped in (
        ((20, 45), (13.3, 45), 'x="3" y="39.45"'),  # the safe zone, and half way down
        ((13, 45), (31.9, 45), 'x="21.75" y="39.45"'),  # the middle of the card
        ((25, 45), (25, 61.7), 'x="21.75" y="57"'),  # the top of the ellipse
    ):
        design.drag(start, end)
        design.wrote(f"<rect {snapped}")
    design.drag((21.75, 67), (0.3, 75))
    design.wrote('<rect x="0" y="57" width="41.75" height="18"')
    left, top = design.point(41.75 / 2, 57)
    design.page.mouse.move(left, top - 20)
    design.page.mouse.down()
    design.page.mouse.move(*design.point(50, 66.5), steps=3)
    design.page.mouse.up()
    design.wrote('fill="teal" rotate="90"/>')

    done = design.text
    design.press(*["Control+z"] * 6)
    eventually(lambda: design.text == FRONT)
    expect(design.button("Undo")).to_be_disabled()
    design.press(*["Control+y"] * 6)
    eventually(lambda: design.text == done)


def test_arranging_by_keyboard_and_in_the_layer_list(design):
    design.page.locator("#canvas").focus()
    design.press("Enter", "ArrowRight", "ArrowRight", "Shift+ArrowUp", "Control+ArrowDown")
    design.wrote('<rect x="10.5" y="38" width="20" height="10.25"')
    design.press("Control+d")
    design.wrote('<rect x="12.5" y="40"')
    design.press("]")
    design.wrote('"gold"/>\r\n  <rect x="12.5"')
    design.press("Delete")
    design.lacks('x="12.5"')

    design.drag((2, 30), (60, 75))
    design.is_selected("Ellipse", "Rectangle")
    design.button("Align top").click()
    design.wrote('<ellipse x="41" y="38"')
    design.press("Control+g")
    design.wrote('<box x="10.5" y="38" width="40.5" height="10.25">\r\n    <rect x="0" y="0"')
    design.press("Control+Shift+g")
    design.lacks("<box")
    design.button("Make a row").click()
    design.wrote("<row ", '<rect width="20"')
    design.click(20, 43)
    design.drag((20, 43), (47, 43))
    design.wrote('"gold"/>\r\n    <rect')
    design.button("Place freely").click()
    design.wrote("</row>\r\n  <rect", 'x="31" y="38"')

    design.layer("Name").drag_to(design.layer("Row"))
    design.wrote("</text>\r\n  </row>")
    design.layer("Name").click()
    design.press("ArrowUp", "Shift+ArrowDown")
    design.is_selected("Ellipse", "Name")
    design.click(40, 43)
    design.click(15, 43, "Shift")
    design.is_selected("Rectangle", "Ellipse")


def test_making_a_card_from_columns_and_controls(design):
    design.drag_column("Rules", 32, 76)
    design.wrote("{{ rules | rich }}</text>", 'min-size="6"')
    design.type("Size", "11")
    design.control("Italic").check()
    design.button("Font").click()
    design.page.get_by_role("dialog").get_by_label("Alegreya", exact=True).click()
    design.wrote('size="11"', 'italic="true"', 'font="Alegreya"')
    design.control("Where colour comes from").select_option("map:type")
    design.type("Colour for Bird", "#0000ff")
    design.wrote('{"Swimmer": "#b5402f", "Bird": "#0000ff"}.get(type, ')
    design.page.get_by_text("Effects").click()
    design.control("Shadow").check()
    design.wrote("shadow=")
    design.control("Shadow").uncheck()
    design.lacks("shadow=")

    design.button("Add text").click()
    expect(design.control("Words")).to_be_focused()
    design.page.keyboard.type("Flies<b>{{ [Cost]")
    design.wrote("{{ cost | rich }}")
    design.control("Words").fill("Flies [Cost]")
    design.press("Tab")
    design.control("Show").select_option("type")
    design.control("Test").select_option("eq")
    design.control("Compared with").select_option("Bird")
    design.wrote('{% if type == "Bird" %}<text', ">Flies {{ cost | rich }}</text>{% endif %}")
    expect(design.layer("Cost")).to_contain_text("not on this one")

    design.button("Add icon").click()
    design.page.keyboard.type("wolf howl")
    design.page.get_by_role("dialog").get_by_label("wolf-howl").click()
    design.wrote('name="wolf-howl"')
    design.type("Left", "5")
    design.type("Top", "20")
    design.wrote('x="5" y="20"')
    design.control("Repeat").select_option("cost")
    design.wrote('<row x="5" y="20"', "{% for _ in range(cost | int) %}<icon")
    expect(design.page.get_by_text("This is one of 2 made alike")).to_be_visible()

    design.press("Escape", "Escape")
    design.button("Add shape").click()
    design.button("Add star").click()
    design.wrote('sides="5"')
    design.button("Delete").click()
    design.lacks("polygon")
    design.button("Add column").click()
    design.wrote("<column ")
    design.control("Place the column Type").press("Enter")
    design.wrote("{{ type | rich }}</text>\r\n  </column>")

    sheet = design.printed()
    words = words_on(sheet)
    assert sheet.extract_text().count("Flies") == 2 and {"Swimmer", "Bird"} <= words.keys()
    assert words["Wades"]["non_stroking_color"] == (0, 0, 1) != words["Dives"]["non_stroking_color"]
    assert "Alegreya" in words["Dives"]["fontname"] and "Italic" in words["Dives"]["fontname"]
    assert design.page.locator("img[src=x]").count() == 0


def test_dropping_a_frame_art_an_icon_and_a_font(design):
    design.drop({"my frame.png": frame_png((750, 1050), (50, 50, 700, 1000))}, 30, 30)
    design.answer("Frame")
    design.wrote('<image src="art/my frame.png"/>\r\n</face>')
    design.click(20, 45)
    design.is_selected("Rectangle")
    design.click(1, 45)
    design.is_selected("my frame.png")

    design.drop({"otter.png": png("red")}, 32, 70)
    design.answer("Picture")
    design.wrote('src="art/otter.png"')
    design.control("Where picture comes from").select_option("map:type")
    design.button("Picture for Bird").click()
    with design.page.expect_file_chooser() as chooser:
        design.button("From this computer…").click()
    chooser.value.set_files({"name": "bird.png", "mimeType": "image/png", "buffer": png("lime")})
    design.wrote('"Bird": "art/bird.png"')

    design.drop({"paw.svg": b'<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>'}, 50, 25)
    design.answer("Icon")
    design.wrote('name="paw"')
    design.drop({"Mine.ttf": next(FONTS.glob("Cormorant*/*.ttf")).read_bytes()}, 9, 9)
    design.wrote('font="Cormorant Garamond"')
    design.drop({"notes.png": b"words"}, 30, 30)
    design.answer("Picture")
    expect(design.page.locator("#notices")).to_contain_text("is not a JPEG")

    sheet = design.printed()
    assert "Cormorant" in words_on(sheet)["Otter"]["fontname"]
    colors = {color for _, color in sheet.to_image(40).original.convert("RGB").getcolors(10**6)}
    assert {(255, 0, 0), (0, 255, 0), (0, 0, 128)} <= colors
    assert (design.folder / "icons/paw.svg").exists() and not (design.folder / "art/notes.png").exists()


def test_the_strip_the_problems_and_the_source_pane(design, monkeypatch):
    page, launched = design.page, []
    thumbnail = page.locator("#strip img").nth(1)
    before = thumbnail.get_attribute("src")
    design.drag_column("Rules", 32, 76)
    design.wrote("rules")
    expect(thumbnail).not_to_have_attribute("src", before)
    design.button("Longest text").click()
    expect(page.locator(".jumps strong")).to_have_text("Heron")
    design.control("Shrink to fit").uncheck()
    design.type("Height", "5")
    page.locator("#strip [role=option]").first.click()
    design.button("Next problem").click()
    expect(page.locator(".jumps strong")).to_have_text("Heron")
    page.locator("#strip").press("ArrowLeft")
    design.click(20, 45)
    page.locator("#problems summary").click()
    page.locator("#problems button", has_text="cell D3").click()
    design.is_selected("Rules")
    expect(page.locator(".jumps strong")).to_have_text("Heron")
    monkeypatch.setattr(files.click, "launch", launched.append)
    design.button("Open spreadsheet").click()
    eventually(lambda: launched == [str(design.folder / "cards.csv")])

    design.button("Show the source").click()
    design.click(20, 45)
    expect(page.locator("#source mark")).to_have_text(re.compile(r'^<rect .*"teal"/>$'))
    source = design.control("Source")
    source.fill(source.input_value().replace("{{ name }}", "{{ name"))
    expect(page.locator(".message")).to_contain_text("line 5")
    source.fill(FRONT.replace("\r\n", "\n").replace("{{ name }}", "Typed"))
    design.wrote("Typed</text>\r\n")
    expect(design.layer("Typed")).to_be_visible()
    expect(page.locator("#problems summary")).to_have_text("No problems")


def test_a_clash_or_a_stopped_server_loses_nothing(tmp_path, open_page):
    game = small_game(tmp_path, {"templates/front.xml.j2": FRONT})
    with editing(game) as running:
        design = DesignPage(page := open_page(running.address, 680, 800), game)
        design.button("Show the source").click()
        expect(design.control("Source")).to_have_value(re.compile("Mine"))
        with running.editor.game.turn:  # the other program saves just as the page does
            design.control("Source").fill("<face/>")
            save(game, {design.template: FRONT.replace("teal", "pink")})
        expect(page.locator(".unsaved")).to_contain_text("Another program has changed")
        assert "pink" in design.text
        expect(design.control("Source")).to_have_value("<face/>")
        design.button("Show their version").click()
        expect(design.control("Source")).to_have_value(re.compile("pink"))
        assert page.evaluate("document.documentElement.scrollWidth") == 680
    with failing(page, "/state", "/do/", "/picture"):
        expect(page.locator("#banner")).to_contain_text("pnp has stopped")
        design.control("Source").fill("<face/>")
        expect(page.locator(".unsaved")).to_contain_text("not saved")
        expect(design.control("Source")).to_have_value("<face/>")
        page.goto("about:blank")
    assert design.text == FRONT.replace("teal", "pink")


def test_backs_tokens_and_box_panels(tmp_path, open_page):
    settings = """[component.animals]\ndata = "cards.csv"\nfront = "front.xml.j2"
[component.coins]\nkind = "token"\nrows = [{ name = "Gold" }]
[component.box]\nkind = "tuckbox"\nholds = "animals"\nextra_depth = 15\n"""
    game = small_game(tmp_path, {"game.toml": settings})
    design = DesignPage(open_page(editor_address(game)), game, "templates/animals-back.xml.j2")
    design.button("Back").click()
    design.button("Add a back").click()
    design.layer("River").click()
    design.control("Words").fill("Shuffle")
    design.wrote(">Shuffle<")

    design.button("Coins").click()
    design.template = "templates/token.xml.j2"
    design.layer("name").first.click()
    expect(design.page.get_by_text("Your first change gives the game its own copy")).to_be_visible()
    design.control("Words").fill("Silver")
    design.press("Tab")
    design.wrote(">Silver<")

    design.button("Box").click()
    design.template = "templates/tuckbox.xml.j2"
    design.page.get_by_role("option", name="top").click()
    expect(design.page.locator(".jumps strong")).to_have_text("top")
    design.button("Add text").click()
    expect(design.control("Words")).to_be_focused()
    design.page.keyboard.type("Lid")
    design.wrote('{% if panel == "top" %}<text', ">Lid<")
    design.printed()
    texts = {
        path.stem: " ".join(page.extract_text() for page in PdfReader(path).pages)
        for path in (tmp_path / "built").glob("*.pdf")
    }
    assert "Shuffle" in texts["cards"] and "silver" in texts["tokens"].lower()
    assert next(text for name, text in texts.items() if "box" in name).count("Lid") == 1


def test_a_look_is_changed_with_no_formula_in_sight(tmp_path, open_page):
    rows = "".join(f"Wolf {n},1,Beast,Bites,Awoo\n" for n in range(30))
    save(tmp_path, {"cards.csv": f"Name,Cost,Type,Rules,Flavor\n{rows}"})
    assert run("new", tmp_path / "mine", "--from", tmp_path / "cards.csv", "--look", "fantasy").exit_code == 0
    page = open_page(editor_address(tmp_path / "mine"), 1440, 900)
    design = DesignPage(page, tmp_path / "mine", "templates/cards.xml.j2")
    for layer in page.get_by_role("treeitem").all():
        layer.click()
        assert page.locator("#properties .formula").count() == 0, layer.text_content()
    design.layer("Rules, Flavor").click()
    design.control("Paragraph 1").fill("A [Type] that [Rules]")
    design.wrote("{% if rules is filled %}<p>A {{ type | rich }} that {{ rules | rich }}</p>")
    design.button("Remove paragraph 2").click()
    design.lacks("flavor")
    design.click(32, 35)
    design.button("Icon for Wolf 0").click()
    page.get_by_role("dialog").get_by_label("crown", exact=True).click()
    design.wrote('"Wolf 0": "crown"')
    text = built_text(design.folder)
    assert "abeastthatbites" in text and "awoo" not in text


def test_a_click_on_a_full_sized_game_finds_its_source(tmp_path, open_page):
    game = full_game(tmp_path)
    design = DesignPage(page := open_page(editor_address(game), 1440, 900), game)
    design.button("Show the source").click()
    for index in (1, 3, 6):
        shown = page.locator("img.face").get_attribute("data-digest")
        page.locator("#components button").nth(index).click()
        expect(page.locator("img.face")).not_to_have_attribute("data-digest", shown)
        width, height = map(float, page.locator(".overlay").get_attribute("viewBox").split()[2:])
        design.click(width / 2, height / 3)
        expect(page.locator("#source mark")).to_contain_text("<")
        assert page.locator("#source mark").text_content() in (
            game / design.control("File").input_value()
        ).read_text(encoding="utf-8")
    unnamed = """[...document.querySelectorAll("button, input, select, textarea")]
        .filter((each) => each.offsetWidth && !(each.ariaLabel || each.textContent.trim())).length"""
    assert page.evaluate(unnamed) == 0
    page.get_by_role("link", name="Preview").click()
    expect(page.frame_locator("#preview iframe").locator("#pieces img").first).to_be_visible()


def test_a_card_made_from_blank_under_a_frame(design):
    design.button("Start blank").click()
    design.lacks("<rect")
    design.drop({"frame.png": frame_png((635, 889), (100, 80, 500, 400))}, 30, 30)
    design.answer("Frame")
    design.wrote("frame.png")
    design.drop({"art.png": png("red")}, 45, 12)
    design.answer("Picture")
    design.wrote("art.png")
    assert design.text.index("art.png") < design.text.index("frame.png")
    found = re.search(r'x="(.+?)" y="(.+?)" width="(.+?)" height="(.+?)" src="art/art', design.text)
    left, top, width, height = map(float, found.groups())
    assert 8 < left <= 10 and 6 < top <= 8 and 50 <= left + width < 52 and 40 <= top + height < 42

    design.button("Add shape").click()
    design.button("Add rectangle").click()
    design.wrote("<rect ")
    design.control("Repeat").select_option("cost")  # three of 30 mm are wider than the card
    design.wrote('<row x="3" ', 'justify="center"', 'width="18.8"')
    before = float(re.search(r'<row x="3" y="(.+?)"', design.text)[1])
    design.page.keyboard.down("Alt")
    design.drag((22, before + 9), (22, before + 29))
    design.page.keyboard.up("Alt")
    design.wrote(f'<row x="3" y="{before + 20:g}"')
    assert run("check", design.folder).exit_code == 0
