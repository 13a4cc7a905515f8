"""A user's folders, and a stand-in for Google, for tests of the editor's home page."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import platformdirs

from pnp.data import google_sheets
from support.common import page_texts, run

LINK = "https://docs.google.com/spreadsheets/d/ID/edit"
GAME = 'format = 1\ntitle = "Gift"\n[component.cards]\nrows = [{ name = "Orc" }]\nfront = "classic.xml.j2"\n'


def user_folders(folder, patch):
    """Gives Documents, in a home folder of the test's own, with settings of its own."""
    home = folder.resolve() / "user"
    patch.setattr(Path, "home", lambda: home)
    patch.setenv("PNP_CONFIG_DIR", str(folder / "settings"))
    for name in ("Documents", "Desktop", "Downloads", "Pictures"):
        (home / name).mkdir(parents=True)
        patch.setattr(platformdirs, f"user_{name.lower()}_path", lambda name=name: home / name)
    return home / "Documents"


def rules_that_mark(path):
    return f"from pathlib import Path\nPath({str(path)!r}).touch()\n"


def built_text(folder):
    """The words of the sheets of cards that `pnp build` makes, without spaces or capitals."""
    result = run("build", folder, "--out", folder.parent / f"{folder.name}-built")
    assert result.exit_code == 0, result.output
    [path] = (folder.parent / f"{folder.name}-built").rglob("*cards*.pdf")
    return "".join("".join(page_texts(path)).split()).lower()


class _Google(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Content-Length", len(self.server.workbook))
        self.end_headers()
        self.wfile.write(self.server.workbook)

    def log_message(self, *_):
        pass


@contextmanager
def mock_google(patch, workbook):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Google) as server:
        server.asked, server.status, server.workbook = [], 200, workbook
        patch.setattr(google_sheets, "SERVER", f"http://127.0.0.1:{server.server_port}")
        patch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
