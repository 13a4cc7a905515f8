"""The search and the filters: what follows them, and how the keyboard reaches them."""

from collections import Counter

from playwright.sync_api import expect


def counts(page, selector):
    return page.locator(f"{selector} button").evaluate_all(
        "(all) => Object.fromEntries(all.map((b) => [b.firstChild.textContent, +b.lastChild.textContent]))"
    )


def hand(page):
    return Counter(page.locator(".held img").evaluate_all("(images) => images.map((image) => image.alt)"))


def test_the_first_result_is_one_key_from_the_search(show_full):
    page = show_full(component=None)
    assert page.locator("#sidebar button").count() > 150
    page.get_by_role("radio", name="Stats").check()
    for key in ("Tab", "Enter", "ArrowDown"):
        page.keyboard.press("/")
        page.keyboard.type("courier")
        page.keyboard.press(key)
        expect(page.locator('.tile[data-piece="characters/bike-courier"] .faces').first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#piece-name")).to_have_text("Bike Courier")


def test_each_list_of_filters_is_one_stop_for_tab(show_full):
    page = show_full(component=None)
    page.focus("#download")
    for key in ("Tab", "ArrowDown", "Space", "Tab", "Tab", "End", "Space"):
        page.keyboard.press(key)
    expect(page.locator(".tile figcaption span")).to_have_text(["Otter", "Badger", "Back"])
    page.keyboard.press("Tab")
    expect(page.get_by_label("Both sides")).to_be_focused()


def test_the_counts_follow_the_filters(show_full):
    page = show_full()
    assert counts(page, "#components").items() >= {"Everything": 372, "Animals": 7, "Rulebook": 1}.items()
    page.locator("#facets").get_by_role("button", name="red").click()
    expect(page.locator("#pieces h2 small")).to_contain_text("5 of 7 cards · 2 of 4 designs")
    expect(page.locator("#matches span")).to_have_text("5 of 372 pieces")
    assert counts(page, "#components").items() >= {"Animals": 5, "Zombie cards": 0, "Rulebook": 0}.items()
    assert counts(page, "#facets") == {"navy": 2, "red": 5}
    page.fill("#search", "des")  # wades and hides
    assert counts(page, "#facets") == {"navy": 2, "red": 0}
    assert counts(page, "#components")["Animals"] == 0
    page.get_by_role("radio", name="Stats").check()
    expect(page.locator("#unfiltered")).to_be_visible()
    page.get_by_role("radio", name="Pieces").check()
    page.click("#clear")
    expect(page.locator("#matches span")).to_have_text("372 pieces")


def test_the_hand_is_dealt_from_what_matches(show_full):
    page = show_full(component="Zombie cards")
    page.get_by_role("radio", name="Sample hand").check()
    expect(page.locator("#left")).to_have_text("15 cards left of 20")
    pile = page.get_by_label("Pile", exact=True)
    expect(pile.locator("option")).to_have_text(["Act 1", "Act 2", "Act 3"])
    page.get_by_label("Hand of").fill("20")
    first_act = hand(page)
    pile.select_option("Act 3")
    assert first_act["Commuter"] == 3 and hand(page).total() == 20 and not first_act & hand(page)
    page.get_by_label("Hand of").fill("5")
    page.get_by_label("Deck").select_option("animals")
    expect(pile).to_be_hidden()
    page.locator("#facets").get_by_role("button", name="red").click()
    expect(page.locator("#left")).to_have_text("0 cards left of 5 that match the filters")
    assert hand(page) == {"Otter": 2, "Badger": 3}
    page.click("#clear")
    page.fill("#search", "bike courier")
    assert hand(page) == {"Bike Courier": 1}
    page.fill("#search", "no such words")
    expect(page.locator("#left")).to_have_text("Nothing that can be dealt matches the filters.")
    assert not hand(page)
