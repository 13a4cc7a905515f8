"""A small game to edit, a preview of it, and a browser."""

import os
import shutil
import threading
from contextlib import contextmanager

from pnp.game.loader import load_game
from pnp.pipeline.watch import Watcher
from pnp.preview.server import serving
from pnp.preview.session import Session
from support.common import save

GAME = """title = "River"
[component.animals]
data = "cards.csv"
front = "front.xml.j2"
back = "back.xml.j2"
"""
CARDS = (
    "Name,Copies,Suit,Rules\nOtter,2,red,Swims\nHeron,1,navy,Wades\nBadger,3,red,Digs\nNewt,1,navy,Hides\n"
)
FRONT = """<face fill="{{ suit }}">
  <text x="6" y="6" size="14" color="white">{{ name }}</text>
  <text x="6" y="20" width="50" height="12" size="10" color="white">{{ rules }}</text>
</face>"""
FILES = {
    "game.toml": GAME,
    "cards.csv": CARDS,
    "templates/front.xml.j2": FRONT,
    "templates/back.xml.j2": '<face fill="teal"/>',
}
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def small_game(parent, files=()):
    save(parent / "river", FILES | dict(files))
    return parent / "river"


def watcher_of(source, **options):
    return Watcher(str(source), lambda: load_game(source), **options)


@contextmanager
def previewing(source, port=0):
    session = Session(watcher_of(source), "Untitled")
    follower = threading.Thread(target=session.follow, args=[lambda changed, snapshot: None])
    try:
        with serving(session, port) as address:
            follower.start()
            yield address
    finally:
        follower.join()


def find_chromium():
    """The headless shell comes first, as it opens a page with far less work."""
    programs = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    names = (os.environ.get("PNP_CHROMIUM"), *programs)
    return next(filter(None, (shutil.which(name) for name in names if name)), None)
