"""The Print view in Chromium."""

import json
import tomllib

import pypdf
import pytest
from PIL import Image
from playwright.sync_api import expect
from support.browser_kit import loaded
from support.common import run, save
from support.design_page import eventually
from support.editor_kit import editing
from support.preview_kit import CARDS, small_game

from pnp.editor.finish.controls import controls
from pnp.exporters.targets import TARGETS

POINT = 25.4 / 72


@pytest.fixture
def running(tmp_path, launched):
    with editing(small_game(tmp_path)) as editor:
        yield editor


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def pages(path):
    return [(round(page.mediabox.width * POINT), page.extract_text()) for page in pypdf.PdfReader(path).pages]


def shown_controls(page):
    return page.locator("[data-option]").evaluate_all("(all) => all.map((each) => each.dataset.option)")


def test_printing_calibrating_marking_and_reprinting(running, open_page, launched, tmp_path, monkeypatch):
    folder, page = tmp_path / "river", open_page(running.address, 1440, 900)
    out, plan, result = folder / "output/river", page.locator(".plan"), page.locator("#print .result")
    dialog, make = page.get_by_role("dialog"), button(page, "Make the print files")
    page.get_by_role("link", name="Print").click()
    expect(plan).to_contain_text("1 sheet of Letter paper")
    assert loaded(plan.locator("img").first).evaluate("(image) => image.naturalWidth")
    assert shown_controls(page) == [
        name for name, each in controls()["build"].items() if each["kind"] != "elsewhere"
    ]

    page.get_by_label("Paper", exact=True).select_option("a4")
    page.get_by_label("Backs", exact=True).select_option("fold")
    expect(plan).to_contain_text("2 sheets of A4 paper")
    page.get_by_label("Cut with").select_option("cricut")
    expect(plan).to_contain_text("Put the backs on the other side, or cut by hand", ignore_case=True)
    page.get_by_label("Backs", exact=True).select_option("duplex")
    expect(plan).to_contain_text("cut by machine")
    page.get_by_label("Cut with").select_option("none")
    page.get_by_text("More options").click()
    page.get_by_label("Bleed").fill("99")
    page.keyboard.press("Enter")
    expect(plan).to_contain_text("A bleed of 99 mm is out of range")
    expect(make).to_be_disabled()
    page.get_by_label("Bleed").fill("2")
    page.keyboard.press("Tab")
    expect(make).to_be_enabled()
    expect(page.get_by_label("Margin")).to_be_focused()
    button(page, "Keep the paper settings for this game").click()
    eventually(
        lambda: tomllib.loads((folder / "game.toml").read_text()).get("print") == {"paper": "a4", "bleed": 2}
    )
    running.drawn(lambda state: state["paper"] == "A4")

    button(page, "Line up the backs…").click()
    button(dialog, "Open the test page").click()
    eventually(lambda: launched == [folder / "output/calibrate.pdf"])
    assert pages(launched.pop())[0][0] == 210
    dialog.get_by_label("The row’s number").focus()
    for typed, key in (("-1.5", "Tab"), ("50", "Tab"), ("<b>Attic</b>", "Enter")):
        page.keyboard.type(typed)
        page.keyboard.press(key)
    expect(dialog).to_contain_text("cannot be moved by more than 10 mm")
    dialog.get_by_label("The column’s number").fill("0,5")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Printer", exact=True)).to_have_value("<b>Attic</b>")

    save(out, {"cards.pdf": "mine"})
    make.click()
    button(dialog, "Leave it").click()
    expect(result).to_contain_text("No files were made")
    assert (out / "cards.pdf").read_text() == "mine"
    make.click()
    button(dialog, "Replace").click()
    expect(result).to_contain_text("Ready to print: 1 sheet")
    expect(result).to_have_attribute("data-outcome", "made")
    button(result, "Open cards.pdf").click()
    eventually(lambda: launched == [out / "cards.pdf"])
    monkeypatch.chdir(tmp_path)
    run("build", folder, "--printer", "<b>Attic</b>")
    assert (tmp_path / "output/river/cards.pdf").read_bytes() == (out / "cards.pdf").read_bytes()

    page.get_by_label("Only what has changed").check()
    expect(plan).to_contain_text("Nothing is marked as printed yet")
    expect(result).to_contain_text("The options have changed")
    result.locator("summary").click()
    button(result, "Mark as printed…").click()
    button(dialog, "Mark as printed").press("Enter")
    expect(plan).to_contain_text("Nothing needs printing")
    assert len(json.loads((folder / "printed.json").read_text())["pieces"]) == 4
    save(folder, {"cards.csv": CARDS.replace("Swims", "Dives")})
    expect(plan.locator(".pull")).to_contain_text("2 × Otter")
    expect(result).to_contain_text("The game has changed")
    page.get_by_label("Edition mark").fill("v2")
    page.get_by_label("Errata for players").check()
    expect(plan.locator(".job").last).to_contain_text("Errata")
    make.press("Enter")
    expect(result).to_contain_text("errata.pdf")
    expect(result).to_have_attribute("data-outcome", "made")
    words = pages(out / "cards.pdf")[0][1]
    assert words.count("Dives") == words.count("v2") == 2 and "Heron" not in words
    assert "Swims" in pages(out / "errata.pdf")[0][1]

    page.get_by_label("Make the files again after each change").check()
    page.get_by_role("link", name="Design").click()
    save(folder, {"cards.csv": CARDS.replace("Swims", "Floats")})
    eventually(lambda: page.wait_for_timeout(100) or "Floats" in pages(out / "cards.pdf")[0][1])


def test_errors_drafts_some_pieces_and_exports_in_half_a_screen(running, open_page, launched, tmp_path):
    folder, page = tmp_path / "river", open_page(f"{running.address}#print", 680, 800)
    out, plan, result = folder / "output/river", page.locator(".plan"), page.locator("#print .result")
    save(folder, {"cards.csv": CARDS.replace("Wades", "Wades slowly. " * 60)})
    expect(plan).to_contain_text("1 error to put right first")
    expect(button(page, "Make the print files")).to_be_disabled()
    button(plan, "Print a draft anyway").click()
    page.get_by_label("Pieces", exact=True).select_option("some")
    expect(plan).to_contain_text("Which pieces?")
    page.get_by_label("Single pieces").fill("Newt, Heron")
    page.keyboard.press("Enter")
    button(page, "Make the print files").click()
    expect(result).to_contain_text("Ready to print")
    words = pages(out / "cards.pdf")[0][1]
    assert "Newt" in words and "Otter" not in words
    assert page.evaluate(
        "[...document.querySelectorAll('html, .stage, aside')].every((e) => e.scrollWidth <= e.clientWidth)"
    )
    button(plan, "Show").click()
    expect(page.locator("#design")).to_be_visible()

    save(folder, {"cards.csv": CARDS.replace("Newt", "<i>Newt</i>")})
    running.drawn(lambda state: "<i>Newt" in json.dumps(state))
    page.get_by_role("link", name="Print").click()
    where = page.get_by_role("combobox", name="Where to")
    for name, target in TARGETS.items():
        where.select_option(name)
        assert set(shown_controls(page)) == {*target.options, "out"}
    where.select_option("png")
    page.get_by_label("Dots per inch").fill("100")
    page.get_by_label("Transparent corners").check()
    button(page, "Export").click()
    expect(result).to_contain_text("Made ")
    with Image.open(next((out / "png").rglob("*.png"))) as image:
        assert image.size == (250, 350) and image.getpixel((0, 0))[3] == 0
    button(result, "Open the folder").click()
    eventually(lambda: launched == [out / "png"])

    where.select_option("drivethrucards")
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a press profile").click()
    chooser.value.set_files({"name": "press.icc", "mimeType": "text/plain", "buffer": b"not one"})
    expect(button(page, "Remove")).to_be_visible()
    button(page, "Export").click()
    expect(result).to_contain_text("CMYK press profile")

    where.select_option("makeplayingcards")
    button(page, "Export").click()
    expect(result.locator(".checklist").get_by_role("checkbox").first).to_be_visible()
    page.reload()
    page.get_by_role("combobox", name="Where to").select_option("makeplayingcards")
    expect(result).to_contain_text(str(out / "makeplayingcards"))
