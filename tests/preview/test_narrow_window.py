"""The page beside a spreadsheet, in half a screen."""

from itertools import combinations

import pytest
from playwright.sync_api import expect
from support.browser_kit import loaded

WIDTHS = (680, 901, 960, 1101, 1241)


def widths(page):
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 700})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        yield width


def boxes(page, selector):
    found = page.locator(selector).evaluate_all("(all) => all.map((e) => e.getBoundingClientRect().toJSON())")
    return [box for box in found if box["width"]]


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 0.5 and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])


@pytest.mark.parametrize(
    ("component", "zoom"),
    [("Character cards", "80"), ("Character cards", "200"), ("City box", "80"), ("Rulebook", "80")],
)
def test_an_enlarged_piece_is_larger_than_its_thumbnail(show_full, component, zoom):
    page = show_full(component=component)
    page.get_by_label("Zoom").fill(zoom)
    page.locator(".faces").first.click()
    for width in widths(page):
        thumbnail, large = boxes(page, ".tile .face")[0], boxes(page, "#large .face")[0]
        assert large["width"] >= thumbnail["width"] * 1.25, width
        assert 0 <= large["left"] < large["right"] <= width
        assert large["top"] >= 0


def test_nothing_in_the_header_or_toolbar_overprints(show_full):
    page = show_full()
    page.get_by_role("radio", name="Print sheets").check()
    page.get_by_label("Layout").select_option("fold")
    parts = "header :is(img, h1, #about, label, #status, button), #toolbar > *, #search"
    longest_words = """() => {
      document.querySelector("#title").textContent = "Dead Runners: Escape from New York, Second Edition";
      document.querySelector("#about").textContent = "long-game · expert · 6 players · pt-BR";
      document.querySelector("#status").textContent = "pnp preview has stopped";
    }"""
    for tab in ("Print sheets", "Sample hand", "Pieces"):
        page.get_by_role("radio", name=tab).check()
        for width in widths(page):
            page.evaluate(longest_words)
            found = boxes(page, parts)
            assert not [pair for pair in combinations(found, 2) if overlap(*pair)], (tab, width)
            assert all(box["left"] >= 0 and box["right"] <= width for box in found), (tab, width)
            assert boxes(page, "#title")[0]["width"] > 150


@pytest.mark.parametrize(("tab", "pane"), [("Stats", "#stats"), ("Print sheets", "#sheets")])
def test_charts_and_sheets_are_whole_on_screen(show_full, tab, pane):
    page = show_full()
    page.get_by_role("radio", name=tab).check()
    loaded(page.locator(f"{pane} img").first)
    for width in widths(page):
        found = boxes(page, f"{pane} img")
        assert all(box["left"] >= 0 and box["right"] <= width for box in found), width
        assert found[0]["width"] > (600 if tab == "Stats" else 290)


def test_every_card_of_a_hand_can_be_seen(show_full):
    page = show_full(component="Equipment cards")
    page.get_by_role("radio", name="Sample hand").check()
    expect(page.locator(".held")).to_have_count(5)
    for width in widths(page):
        page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
        [table], cards = boxes(page, "#hand"), boxes(page, ".held")
        assert all(table["left"] <= card["left"] and card["right"] <= width for card in cards), width
        covered = [(a, b) for a, b in combinations(cards, 2) if overlap(a, b)]
        assert all(b["left"] - a["left"] > a["width"] / 3 for a, b in covered), width
