"""Works the editor's design view as a user would, in millimetres of the face."""

import base64
import io
import time

import pdfplumber
from playwright.sync_api import expect

import pnp

POINT = 25.4 / 72
# In the page, since Playwright's own waits come to look only once a second.
SETTLED = """async () => {
  await (await import("/editor/server.js")).settled();
  for (const start = Date.now(); document.querySelector("#canvas").ariaBusy === "true"; ) {
    if (Date.now() - start > 60000) throw new Error("the face was never drawn");
    await new Promise((done) => setTimeout(done, 15));
  }
}"""


def eventually(test, what=""):
    deadline = time.monotonic() + 60
    while not (result := test()):
        assert time.monotonic() < deadline, what() if callable(what) else what
        time.sleep(0.03)
    return result


class DesignPage:
    def __init__(self, page, folder, template="templates/front.xml.j2"):
        self.page, self.folder, self.template = page, folder, template
        page.wait_for_selector("img.face[data-digest]")

    @property
    def text(self):
        path = self.folder / self.template
        return path.read_bytes().decode() if path.exists() else ""

    def settle(self):
        """Waits until the page shows the files as they are."""
        self.page.evaluate(SETTLED)

    def wrote(self, *parts):
        eventually(lambda: all(part in self.text for part in parts), lambda: f"{parts} not in\n{self.text}")
        self.settle()

    def lacks(self, part):
        eventually(lambda: part not in self.text, lambda: f"{part} is in\n{self.text}")
        self.settle()

    def point(self, x, y):
        box = self.page.locator(".sheet").bounding_box()
        scale = box["width"] / float(self.page.locator(".overlay").get_attribute("viewBox").split()[2])
        return box["x"] + x * scale, box["y"] + y * scale

    def click(self, x, y, key=None):
        if key:
            self.page.keyboard.down(key)
        self.page.mouse.click(*self.point(x, y))
        if key:
            self.page.keyboard.up(key)

    def drag(self, start, end, release=True):
        self.page.mouse.move(*self.point(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(*end), steps=3)
        if release:
            self.page.mouse.up()

    def drag_column(self, label, x, y):
        self.control(f"Place the column {label}").hover()
        self.page.mouse.down()
        for nearly in (1, 0):
            self.page.mouse.move(*self.point(x + nearly, y), steps=2)
        self.page.mouse.up()

    def drop(self, files, x, y):
        left, top = self.point(x, y)
        script = """([files, clientX, clientY]) => {
            const dataTransfer = new DataTransfer();
            for (const [name, data] of Object.entries(files))
                dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
            const event = new DragEvent("drop", { dataTransfer, clientX, clientY, bubbles: true });
            document.elementFromPoint(clientX, clientY).dispatchEvent(event);
        }"""
        self.page.evaluate(
            script, [{name: base64.b64encode(it).decode() for name, it in files.items()}, left, top]
        )

    def control(self, label):
        return self.page.get_by_label(label, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def answer(self, name):
        self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    def type(self, label, text):
        self.control(label).fill(text)
        self.control(label).press("Enter")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def layer(self, name):
        return self.page.get_by_role("treeitem").filter(has=self.page.locator(f'span:text-is("{name}")'))

    def is_selected(self, *names):
        expect(self.page.locator("#layers [aria-selected=true] span")).to_have_text(list(names))

    def printed(self):
        """The first sheet that `pnp build` makes of the game now."""
        folder = pnp.build(self.folder, self.folder.parent / "built", paper="a4", bleed=0).folder
        return pdfplumber.open(io.BytesIO((folder / "cards.pdf").read_bytes())).pages[0]


def words_on(sheet):
    """Where each word first is, in millimetres."""
    found = reversed(sheet.extract_words(extra_attrs=["size", "fontname", "non_stroking_color"]))
    return {it["text"]: it | {"x": it["x0"] * POINT, "y": it["top"] * POINT} for it in found}
