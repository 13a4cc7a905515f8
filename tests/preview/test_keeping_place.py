"""What the page keeps over a refresh, and over a save."""

import pytest
from playwright.sync_api import expect
from support.browser_kit import watched_page
from support.common import save
from support.preview_kit import CARDS, previewing, small_game


def test_a_refresh_keeps_the_paper_and_the_view(show):
    page, _ = show()
    page.fill("#search", "s")
    page.locator("#facets").get_by_role("button", name="red").click()
    page.get_by_label("Fronts", exact=True).check()
    page.get_by_label("Trim", exact=True).check()
    page.get_by_label("Zoom").fill("60")
    page.get_by_role("radio", name="Print sheets").check()
    page.get_by_label("Paper").select_option("a4")
    expect(page.locator("#sheets img").first).to_have_attribute("width", "262")
    page.locator("#sheets").evaluate("(pane) => (pane.scrollTop = 400)")
    page.reload()
    expect(page.get_by_role("radio", name="Print sheets")).to_be_checked()
    expect(page.get_by_label("Paper")).to_have_value("a4")
    expect(page.locator("#sheets img").first).to_have_attribute("width", "262")
    expect(page.locator("#sheets")).to_have_js_property("scrollTop", 400)
    page.get_by_role("radio", name="Pieces").check()
    expect(page.locator("#search")).to_have_value("s")
    expect(page.locator(".tile figcaption span")).to_have_text(["Otter", "Badger"])
    expect(page.locator(".tile path.trim")).to_have_count(2)
    page.locator(".faces").last.click()
    page.reload()
    expect(page.locator("#inspector[open] #piece-name")).to_have_text("Badger")


def test_another_view_and_a_refresh_keep_the_place_among_the_pieces(show_full):
    page = show_full(component=None)
    pane = page.locator("#pieces")
    pane.evaluate("(pane) => (pane.scrollTop = 3000)")
    page.get_by_role("radio", name="Sample hand").check()
    page.reload()
    page.wait_for_selector(".held")
    for tab in ("Pieces", "Sample hand", "Pieces"):
        page.get_by_role("radio", name=tab).check()
    assert pane.evaluate("(pane) => pane.scrollTop") == 3000


def test_an_enlarged_card_stays_open_until_it_is_deleted(show):
    page, folder = show()
    page.locator(".faces").nth(1).click()
    cards = CARDS
    for old, new, name, cell in (
        ("Heron", "Egret", "Egret", "A3"),
        ("Egret", "Eel,4,red,Slips\nStork", "Stork", "A4"),  # and moved down by a new row
        ("Stork", "Newt", "Newt", "A4"),  # the name of a later card
        ("Otter", "Newt", "Newt", "A4"),  # an earlier card takes its name
    ):
        cards = cards.replace(old, new)
        save(folder, {"cards.csv": cards})
        names = [row.split(",")[0] for row in cards.splitlines()[1:]]
        expect(page.locator(".tile figcaption span")).to_have_text([*names, "Back"])
        expect(page.locator("#inspector[open] #piece-name")).to_have_text(name)
        expect(page.locator("#cells tr").first).to_have_text(f"Name{name}{cell}")
    save(folder, {"cards.csv": cards.replace("Newt,1,navy,Wades\n", "").replace("Digs", "Dozes")})
    expect(page.locator("#inspector")).to_be_hidden()


def test_a_renamed_card_stays_in_the_hand_and_keeps_the_focus(show):
    page, folder = show()
    page.get_by_role("radio", name="Sample hand").check()
    page.get_by_label("Hand of").fill("7")
    order = "(images) => images.map((image) => image.alt.replace('Brock', 'Badger'))"
    before = page.locator(".held img").evaluate_all(order)
    save(folder, {"cards.csv": CARDS.replace("Badger", "Brock")})
    expect(page.locator("#hand").get_by_alt_text("Brock")).to_have_count(3)
    assert page.locator(".held img").evaluate_all(order) == before

    page.get_by_role("radio", name="Pieces").check()
    page.locator(".faces").nth(2).click()
    save(folder, {"cards.csv": CARDS})
    expect(page.locator("#piece-name")).to_have_text("Badger")
    page.keyboard.press("Escape")
    expect(page.locator(".faces").nth(2)).to_be_focused()


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        ("fetch('picture?digest=none').then(() => 0)", "404: .*digest=none"),
        ("console.error('oh dear')", "console: oh dear"),
        ("new Promise((done) => setTimeout(() => (done(), nothing())))", "script error"),
    ],
)
def test_a_fault_in_the_page_fails_a_test(browser, tmp_path, script, fault):
    with (
        previewing(small_game(tmp_path)) as address,
        pytest.raises(AssertionError, match=fault),
        watched_page(browser, address) as page,
    ):
        page.evaluate(script)
