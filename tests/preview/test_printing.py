"""Print sheets and downloads, in Chromium."""

import io

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect
from pypdf import PdfReader
from support.browser_kit import failing, loaded
from support.common import A4, save
from support.preview_kit import CARDS, previewing, small_game


def test_every_pdf_shows_its_pages(show_full):
    page = show_full()
    page.get_by_role("radio", name="Print sheets").check()
    files = page.locator("#sheets .group")
    expect(files).to_have_count(13)
    for file in files.all():
        picture = page.request.get(loaded(file.locator("img").first).evaluate("(image) => image.src"))
        assert ImageStat.Stat(Image.open(io.BytesIO(picture.body())).convert("L")).stddev[0] > 10
    loaded(files.nth(1).locator("img").last)


def test_a_download_names_its_paper(show):
    page, _ = show()
    expect(page.locator("#download")).to_have_text("Download PDFs · Letter")
    page.get_by_role("radio", name="Print sheets").check()
    expect(page.locator("[name=paper] option").first).to_have_text("The game’s paper (Letter)")
    page.get_by_label("Paper").select_option("a4")
    page.get_by_label("Layout").select_option("fronts")
    with page.expect_download() as download:
        page.get_by_role("button", name="tokens.pdf").click()
    assert download.value.suggested_filename == "tokens-a4.pdf"
    box = PdfReader(download.value.path()).pages[0].mediabox
    assert sorted(side * 25.4 / 72 for side in (box.width, box.height)) == pytest.approx(A4, abs=0.1)
    page.get_by_role("radio", name="Pieces").check()
    expect(page.locator("#download")).to_have_text("Download PDFs · A4, fronts only")


def test_a_failed_download_is_forgotten_with_its_cause(show):
    page, folder = show(CARDS.replace("Digs", "Digs deep. " * 40))
    banner = page.locator("#download-failed")
    page.get_by_role("radio", name="Print sheets").check()

    def fail():
        with failing(page, "/download"):
            page.route("**/download?*", lambda route: route.abort(), times=1)
            page.click("#download")
            expect(banner).to_contain_text("The download failed")
            expect(banner).to_be_visible()

    fail()
    with page.expect_download():
        page.get_by_role("button", name="tokens.pdf").click()
    expect(banner).to_be_hidden()
    fail()
    page.get_by_label("Paper").select_option("a4")
    expect(banner).to_be_hidden()
    page.get_by_role("radio", name="Pieces").check()
    fail()
    save(folder, {"cards.csv": CARDS})
    expect(banner).to_be_hidden()


def test_the_page_recovers_when_the_preview_is_started_again(open_page, tmp_path):
    folder = small_game(tmp_path)
    with previewing(folder) as address:
        page = open_page(address)
        page.wait_for_selector(".tile img")
    with failing(page, address):
        expect(page.locator("#status")).to_have_text("pnp preview has stopped")
        page.click("#download")
        expect(page.locator("#download-failed")).to_be_visible()
        with previewing(folder, int(address.split(":")[-1].strip("/"))):
            expect(page.locator("#status")).to_contain_text("Live")
            expect(page.locator("#download-failed")).to_be_hidden()
            page.goto("about:blank")
