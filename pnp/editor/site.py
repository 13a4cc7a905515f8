"""Every address that the editor answers: its page, its actions, and those of the preview."""

import json
import secrets
from functools import cache, partial
from pathlib import Path

from pnp.core.diagnostics import Diagnostic, PnpError, error
from pnp.editor.actions import Json, find_action
from pnp.editor.editor import Editor
from pnp.preview.routes import NOT_FOUND, PAGE, Reply, answer, static_files
from pnp.preview.server import Request, Site
from pnp.preview.session import internal_error
from pnp.preview.snapshot import problem_json

KEY_HEADER = "X-Pnp-Key"
MAX_REQUEST_BYTES = 30_000_000
MAX_UPLOAD_BYTES = 200_000_000
_POLICY = "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'self'"


def editor_site(editor: Editor) -> Site:
    return Site(partial(_answer, editor), editor.close, _POLICY)


def _answer(editor: Editor, request: Request) -> Reply:
    if request.method == "GET" and request.path in _page():
        return _page()[request.path]
    if request.path.startswith("/do/"):
        return _act(editor, request) if request.method == "POST" else NOT_FOUND
    if game := editor.open_game:
        return answer(game.session, request.method, request.path, request.query)
    return Reply(204)


@cache
def _page() -> dict[str, Reply]:
    page = static_files(Path(__file__).with_name("page"), "/editor/")
    return page | {"/": page["/editor/index.html"], "/theme.css": static_files(PAGE, "/")["/theme.css"]}


def _act(editor: Editor, request: Request) -> Reply:
    if not secrets.compare_digest(request.headers.get(KEY_HEADER, "").encode(), editor.key.encode()):
        return Reply(403, b"Open the address that pnp edit printed.")
    if not (action := find_action(request.path.removeprefix("/do/"))):
        return NOT_FOUND
    try:
        arguments = _arguments(request)
        if arguments is None:
            return Reply(400, b"The request is not whole.")
        result = action(editor, arguments)
    except PnpError as problem:
        result = _refusal(*problem.diagnostics)
    except Exception as problem:  # the page stays up, and says what happened
        result = _refusal(internal_error(problem))
    return Reply(200, json.dumps(result).encode(), "application/json")


def _refusal(*diagnostics: Diagnostic) -> Json:
    return {"refused": [problem_json(found) for found in diagnostics]}


def _arguments(request: Request) -> Json | None:
    """An upload has its JSON in the address, and the file as its body."""
    is_upload, length = "with" in request.query, request.headers.get("Content-Length", "")
    if not (length.isascii() and length.isdecimal() and len(length) < 20):
        return None
    if int(length) > (limit := MAX_UPLOAD_BYTES if is_upload else MAX_REQUEST_BYTES):
        raise PnpError(
            error("limit", f"the file is larger than {limit // 1_000_000} MB", hint="use a smaller one")
        )
    body = request.read(int(length))
    try:
        arguments = json.loads(request.query["with"] if is_upload else body)
    except (ValueError, RecursionError):
        return None
    if len(body) != int(length) or not isinstance(arguments, dict):
        return None
    return arguments | {"data": body} if is_upload else arguments
