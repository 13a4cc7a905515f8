"""The page, in Chromium."""

import io
import re
import zipfile
from collections import Counter

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.browser_kit import loaded
from support.common import save
from support.preview_kit import CARDS


def tile(page, name):
    return page.locator(f'.tile[data-piece="animals/{name}"]').first


def names(page):
    return page.locator(".tile figcaption span")


def color_of(piece):
    shot = Image.open(io.BytesIO(loaded(piece.locator("img")).screenshot())).convert("RGB")
    return shot.getpixel((shot.width // 2, shot.height * 3 // 4))


def test_a_save_redraws_one_card_and_keeps_the_place(show):
    cards = "Name,Suit,Rules\n" + "".join(f"Fish {number},red,Swims\n" for number in range(14))
    page, folder = show(cards)
    pane, fish = page.locator("#pieces"), tile(page, "fish-9")
    pane.evaluate("(pane) => (pane.scrollTop = 500)")
    for image in page.locator(".tile img").all():
        loaded(image)
    assert color_of(fish) == (255, 0, 0)
    asked = []
    page.on("request", lambda request: "/picture" in request.url and asked.append(request.url))
    save(folder, {"cards.csv": cards.replace("Fish 9,red", "Fish 9,navy")})
    expect(fish).to_contain_class("fresh")
    assert color_of(fish) == (0, 0, 128)
    assert len(asked) == 1
    assert pane.evaluate("(pane) => pane.scrollTop") == 500
    page.get_by_role("button", name="Just changed").click()
    expect(names(page)).to_have_text(["Fish 9", "Back"])


def test_faults_sit_by_their_card_and_a_broken_save_over_the_last_good_ones(show):
    page, folder = show(CARDS.replace("Digs", "Digs deep. " * 40))
    expect(tile(page, "badger").locator(".problem .place")).to_have_text("cards.csv, cell D4")
    expect(page.locator("#download")).to_have_text("Download draft · Letter")
    page.click("#problems summary")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#cells tr.error .cell")).to_have_text("D4")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#piece-name")).to_have_text("Heron")
    page.keyboard.press("Escape")

    save(folder, {"cards.csv": CARDS.replace("Heron,1", "Heron,lots")})
    expect(page.locator("#banner .place")).to_have_text("cards.csv, cell B3")
    expect(page.locator(".tile.stale")).to_have_count(5)
    expect(page.locator("#download")).to_be_disabled()
    save(folder, {"cards.csv": CARDS})
    expect(page.locator("#problems summary")).not_to_contain_text("error")
    expect(page.locator("#banner")).to_be_hidden()
    assert color_of(tile(page, "badger")) == (255, 0, 0)


def test_search_filters_and_views(show):
    page, _ = show()
    page.fill("#search", "WADES")
    expect(names(page)).to_have_text(["Heron", "Back"])
    page.fill("#search", "whale")
    page.get_by_role("button", name="Clear the filters").click()
    page.get_by_role("button", name="Animals").click()
    page.get_by_label("Fronts", exact=True).check()
    page.locator("#facets").get_by_role("button", name="red").click()
    expect(names(page)).to_have_text(["Otter", "Badger"])

    otter = tile(page, "otter")
    page.get_by_label("Zoom").fill("100")
    assert otter.locator("img").bounding_box()["width"] == 240  # 2.5 inches
    for guide in ("Trim", "Bleed", "Safe"):
        page.get_by_label(guide, exact=True).check()
    widths = [
        otter.locator(f"path.{name}").evaluate("(path) => path.getBBox().width")
        for name in ("bleed", "trim", "safe")
    ]
    assert widths == pytest.approx([69.5, 63.5, 57.5])
    page.get_by_label("Colour vision").select_option("greyscale")
    assert color_of(otter) == (127, 127, 127)
    page.get_by_label("Colour vision").select_option("")
    page.get_by_label("Backs", exact=True).check()
    assert color_of(otter) == (0, 128, 128)


def test_sheets_stats_hand_and_download(show):
    page, folder = show()
    page.get_by_role("radio", name="Print sheets").check()
    page.get_by_label("Paper").select_option("a4")
    sheet = page.get_by_alt_text("Sheet 1, front").first
    expect(sheet).to_have_attribute("width", "349")
    before = loaded(sheet).get_attribute("src")
    save(folder, {"cards.csv": CARDS.replace("Swims", "Dives")})
    expect(sheet).not_to_have_attribute("src", before)
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename == "river-a4.zip"
    with zipfile.ZipFile(download.value.path()) as archive:
        assert archive.namelist()[:2] == ["start-here.pdf", "cards.pdf"]

    page.get_by_role("radio", name="Stats").check()
    assert loaded(page.locator("#stats img").first).evaluate("(image) => image.naturalWidth") > 600

    page.get_by_role("radio", name="Sample hand").check()
    expect(page.locator("#left")).to_have_text("2 cards left of 7")
    page.click("#draw", click_count=2)
    hand = page.locator(".held img").evaluate_all("(images) => images.map((image) => image.alt)")
    assert Counter(hand) == {"Otter": 2, "Heron": 1, "Badger": 3, "Newt": 1}
    page.click("#deal")
    expect(page.locator(".held")).to_have_count(5)


def test_a_cell_is_only_ever_text(show):
    name = "<b>Pike</b> & <i>co"
    page, _ = show(CARDS.replace("Otter", name).replace("Rules", "Rules,<u>Note</u>").replace("red", "<s>"))
    expect(names(page).first).to_have_text(name)
    page.locator(".faces").first.click()
    expect(page.locator("#cells td").first).to_have_text(name)
    expect(page.locator("#piece-problems")).to_have_text(re.compile("<s>"))
    assert page.locator("b, u, s, i:not(.key)").count() == 0
