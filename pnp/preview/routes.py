"""Every address that the preview answers. None of them names a file on disk."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from pnp.core.diagnostics import PnpError
from pnp.preview.gallery import View
from pnp.preview.session import Session
from pnp.preview.snapshot import problem_json

LONG_POLL = 20.0  # seconds for which a request for news is held open
PAGE = Path(__file__).with_name("page")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
Query = Mapping[str, str]


class Reply(NamedTuple):
    status: int
    body: bytes = b""
    type: str = "text/plain; charset=utf-8"
    headers: tuple[tuple[str, str], ...] = (("Cache-Control", "no-store"),)


NOT_FOUND = Reply(404, b"Not found")


def answer(session: Session, method: str, path: str, query: Query) -> Reply:
    if method == "GET" and path in _page():
        return _page()[path]
    try:
        return _ROUTES[method, path](session, query) if (method, path) in _ROUTES else NOT_FOUND
    except PnpError as problem:
        return _json({"problems": [problem_json(found) for found in problem.diagnostics]}, 409)
    except KeyError:
        return NOT_FOUND


def static_files(folder: Path, prefix: str) -> dict[str, Reply]:
    """By their addresses, which start with `prefix`."""
    files = {prefix + path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        address: Reply(200, path.read_bytes(), f"{_TYPES[path.suffix]}; charset=utf-8")
        for address, path in files.items()
        if path.suffix in _TYPES
    }


@cache
def _page() -> dict[str, Reply]:
    page = static_files(PAGE, "/")
    return page | {"/": page["/index.html"]}


def _json(value: object, status: int = 200) -> Reply:
    return Reply(status, json.dumps(value).encode(), "application/json")


def _state(session: Session, query: Query) -> Reply:
    data = session.state(query.get("seen", ""), LONG_POLL)
    return Reply(200, data, "application/json") if data else Reply(204)


def _picture(session: Session, query: Query) -> Reply:
    width = query.get("width", "600")
    if not (width.isdecimal() and len(width) < 6):
        return NOT_FOUND
    view = View(query["digest"], int(width), "bleed" in query, query.get("vision", ""))
    return Reply(200, session.gallery.png(view), "image/png", (("Cache-Control", "max-age=3600, immutable"),))


def _download(session: Session, query: Query) -> Reply:
    printout = session.printout(query.get("paper"), query.get("layout"))
    if not printout.jobs:
        raise PnpError(*printout.diagnostics)
    name, data = printout.pdf(query["file"]) if "file" in query else printout.archive()
    disposition = ("Content-Disposition", f"attachment; filename*=UTF-8''{quote(name, safe='')}")
    reply = Reply(200, data, "application/pdf" if "file" in query else "application/zip")
    return reply._replace(headers=(*reply.headers, disposition))


def _reload(session: Session, query: Query) -> Reply:
    session.reload()
    return Reply(204)


_ROUTES: dict[tuple[str, str], Callable[[Session, Query], Reply]] = {
    ("GET", "/state"): _state,
    ("GET", "/picture"): _picture,
    ("GET", "/cells"): lambda session, query: _json(session.snapshot.cells(query["component"], query["key"])),
    ("GET", "/sheets"): lambda session, query: _json(session.sheets(query.get("paper"), query.get("layout"))),
    ("GET", "/stats"): lambda session, query: _json(session.stats()),
    ("GET", "/download"): _download,
    ("POST", "/reload"): _reload,
}
