"""Works the editor's Game view as a user would."""

import base64
import tomllib

from playwright.sync_api import expect

import pnp
from support.common import page_texts
from support.data_kit import xlsx
from support.design_page import eventually

ZOMBIES = [
    ["Name", "Act", "Tier", "Count", "Text", "Name (de)"],
    ["Shambler", 1, "base", 6, "Slow.", "Schlurfer"],
    ["Walker", 2, "base", 15, "Pay {B} to flee.", "Geher"],
    ["Spitter", 2, "special", 4, "Ranged attack.", "Spucker"],
    ["<b>Tank</b>", 2, "uber", 1, "Armoured.", "Panzer"],
]
GAME = """# My own remark.
title = "Outbreak"

[component.zombies]
data = "book.xlsx#Cards"   # the horde
"""


def workbook(zombies=ZOMBIES):
    def add_gear(sheet):
        gear = sheet.parent.create_sheet("Gear")
        for row in (["Name", "Cost", "Text"], ["Axe", 2, "Chops."], ["Rope", 1, "Holds."]):
            gear.append(row)

    return xlsx(zombies, add_gear)


def settings_of(folder):
    return tomllib.loads((folder / "game.toml").read_text(encoding="utf-8"))


def files_of(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def printed(folder, **options):
    """The text of each PDF that `pnp build` makes."""
    built = pnp.build(folder, folder.parent / "built", **options).folder
    return {pdf.stem: page_texts(pdf) for pdf in built.glob("*.pdf")}


class GamePage:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder

    @property
    def scope(self):
        """The dialog in front, or else the view."""
        return self.page.locator("#game, dialog[open]").last

    def control(self, label):
        return self.scope.get_by_label(label, exact=True)

    def press(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).last.click()

    def tile(self, name):
        self.page.locator(".tiles button", has=self.page.get_by_text(name, exact=True)).click()

    def open(self, name):
        self.page.locator("#game > nav").get_by_role("button", name=name).click()
        expect(self.page.locator("#game h2")).to_contain_text(name)

    def type(self, label, text):
        self.control(label).fill(text)
        self.control(label).press("Tab")

    def choose(self, label, words):
        self.control(label).select_option(label=words)

    def add(self, kind):
        self.press("Add a piece")
        self.tile(kind)

    def added(self, title):
        self.press("Add")
        expect(self.page.locator("#game h2")).to_contain_text(title)

    def shows(self, words):
        expect(self.scope).to_contain_text(words)

    def has(self, path, wanted):
        """Waits until game.toml has this value; None for no such setting."""

        def value():
            found = settings_of(self.folder)
            for key in path.split("."):
                found = found.get(key) if isinstance(found, dict) else None
            return found

        eventually(lambda: value() == wanted, lambda: f"{path} is {value()}, not {wanted}")
        self.page.evaluate("import('/editor/server.js').then((server) => server.settled())")

    def drop(self, name, data):
        script = """(target, [name, data]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
            target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }"""
        self.scope.evaluate(script, [name, base64.b64encode(data).decode()])
