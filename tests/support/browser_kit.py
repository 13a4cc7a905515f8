"""Fixtures for tests in Chromium."""

from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from support.bundled_games import copy_game, edit_text
from support.common import save
from support.preview_kit import BROWSER_FLAGS, FILES, GAME, find_chromium

PATIENCE = 60_000  # milliseconds
expect.set_options(timeout=PATIENCE)


def full_game(parent):
    """Dead Runners, with all its components and PDFs, after a deck of animals in cards.csv to edit."""
    folder = copy_game("dead-runners", parent)
    animals = (
        GAME[GAME.index("[component") :].replace('t = "', 't = "animal-').replace('k = "', 'k = "animal-')
    )
    edit_text(folder / "game.toml", "[component.", f'{animals}title = "Animals"\n\n[component.')
    files = {name.replace("/", "/animal-"): text for name, text in FILES.items() if name != "game.toml"}
    save(folder, files)
    return folder


@pytest.fixture(scope="session")
def browser():
    if not (path := find_chromium()):
        pytest.skip("there is no chromium on PATH, and PNP_CHROMIUM names none")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)


@pytest.fixture
def open_page(browser):
    """open_page(server, width, height) gives a page, and fails the test if anything goes wrong in it.

    `server` is an address, or a context manager that gives one, such as `previewing(folder)`.
    """
    with ExitStack() as stack:

        def opened(server, width=1200, height=700):
            address = server if isinstance(server, str) else stack.enter_context(server)
            return stack.enter_context(watched_page(browser, address, width, height))

        yield opened


@contextmanager
def watched_page(browser, address, width=1200, height=700):
    """Raises at the end for any failed request, console error, script error or request to another site."""
    site = "/".join(address.split("/")[:3]) + "/"
    faults = []

    def note(is_fault, description):
        if is_fault:
            faults.append(description)

    with browser.new_page(viewport={"width": width, "height": height}) as page:
        page.faults, page.changes_game = faults, False
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda problem: note(True, f"script error: {problem}"))
        page.on("console", lambda m: note(m.type == "error", f"console: {m.text} {m.location['url']}"))
        page.on("request", lambda request: note(site not in request.url, f"elsewhere: {request.url}"))
        page.on("response", lambda reply: note(reply.status >= 400, f"{reply.status}: {reply.url}"))
        # "Aborted" is the page giving up what it no longer needs, as when it is refreshed.
        page.on("requestfailed", lambda r: note(r.failure != "net::ERR_ABORTED", f"{r.failure}: {r.url}"))
        page.goto(address)
        yield page
        page.evaluate("0")  # lets the last events arrive
    if page.changes_game:  # the pictures still asked for of the game that was left are gone
        faults = [each for each in faults if not ("/picture?" in each and "404" in each)]
    assert not faults, "\n".join(faults)


@contextmanager
def failing(page, *addresses):
    """Inside this, requests to addresses with these words may fail, and at least one must."""
    start = len(page.faults)
    yield
    page.evaluate("0")
    meant = [fault for fault in page.faults[start:] if any(words in fault for words in addresses)]
    assert meant, f"no request to {addresses} failed"
    page.faults[start:] = [fault for fault in page.faults[start:] if fault not in meant]


def loaded(image):
    image.evaluate("(image) => ((image.loading = 'eager'), image.decode())")
    return image
