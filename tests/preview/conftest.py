import pytest
from support.browser_kit import full_game
from support.preview_kit import CARDS, GAME, previewing, small_game

COINS = '[component.coins]\nkind = "token"\nrows = [{ name = "Gold" }]\n'


def _shown(page, component):
    page.wait_for_selector(".tile img")
    if component:
        page.locator("#components").get_by_role("button", name=component).click()
    return page


@pytest.fixture
def show(open_page, tmp_path):
    """Opens a small game of the test's own, and shows its animals, which are these `cards`."""

    def opened(cards=CARDS):
        folder = small_game(tmp_path, {"game.toml": GAME + COINS, "cards.csv": cards})
        return _shown(open_page(previewing(folder)), "Animals"), folder

    return opened


@pytest.fixture(scope="package")
def full_preview(tmp_path_factory):
    with previewing(full_game(tmp_path_factory.mktemp("full"))) as address:
        yield address


@pytest.fixture
def show_full(full_preview, open_page):
    """Opens the full-sized game, which no test may change, and shows one component or everything."""
    return lambda component="Animals": _shown(open_page(full_preview), component)
