"""Actions of the Print view."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, wraps
from pathlib import Path
from weakref import WeakKeyDictionary

from pnp.core.diagnostics import Place, PnpError, error
from pnp.core.progress import Progress
from pnp.core.stamps import file_key
from pnp.editor.actions import Action, Json
from pnp.editor.editor import Editor
from pnp.editor.finish import controls, making, printers, uploading
from pnp.editor.finish.folders import MadeFiles, output_folder, output_path
from pnp.editor.finish.plan import plan
from pnp.editor.finish.runs import Runs
from pnp.editor.finish.wording import in_page_words, problems_json
from pnp.editor.open_game import OpenGame
from pnp.exporters.options import read_options
from pnp.pipeline.output.manifest import MANIFEST, state_of
from pnp.pipeline.reprints.built import last_build
from pnp.pipeline.reprints.printed import record_printed
from pnp.uploader import credentials

HOME = "home"  # the target of a build


@dataclass
class _Output:
    """What the Print view holds while a game is open."""

    runs: Runs = field(default_factory=Runs)
    made: MadeFiles = field(default_factory=MadeFiles)
    profile: making.Profile | None = None
    manifest: tuple[Path, str | None] | None = None  # of the last build here, and its content key


_outputs: WeakKeyDictionary[OpenGame, _Output] = WeakKeyDictionary()
_adding = threading.Lock()


def _output(game: OpenGame) -> _Output:
    with _adding:
        return _outputs.setdefault(game, _Output())


def _state(game: OpenGame) -> str:
    prepared = game.session.snapshot.prepared
    return state_of(prepared.components.values()) if prepared else ""


def form(editor: Editor, arguments: Json) -> Json:
    return controls.form() | printers.saved_printers()


def show_plan(editor: Editor, arguments: Json) -> Json:
    game = editor.game
    return plan(game, controls.build_options(arguments["options"])) | {"state": _state(game)}


def start(editor: Editor, arguments: Json) -> Json:
    game, target, given = editor.game, arguments["target"], arguments["options"]
    output, overwrite = _output(game), bool(arguments.get("overwrite"))
    make: Callable[[Progress], Json]
    if target == HOME:
        folder = output_folder(game.folder, given.get("out"))
        asked = controls.build_options(given | {"overwrite": overwrite})
        make = partial(making.build, game, folder, asked, output.made)
    else:
        read_options(target, {})
        folder = output_folder(game.folder, given.get("out"), target)
        options = controls.export_options(target, given)
        profile = output.profile if options.pop("icc", None) else None
        read_options(target, options)
        options |= {"overwrite": overwrite}
        make = partial(making.export, game, target, folder, options, profile, output.made)

    def work(progress: Progress) -> Json:
        drawn = _state(game)
        result = {"state": drawn, "options": given, "usual": arguments.get("usual", {})} | make(progress)
        if target == HOME:
            output.manifest = (folder, file_key(str(folder / MANIFEST))) if result["files"] else None
        return result

    output.runs.start(target, work, lambda: not game.closed)
    return status(editor, arguments)


def upload(editor: Editor, arguments: Json) -> Json:
    """`what` is "plan" for a dry run, or "upload"."""
    game, what = editor.game, arguments["what"]
    work = partial({"plan": uploading.plan, "upload": uploading.upload}[what], game, arguments)
    _output(game).runs.start(f"{what} {arguments['target']}", work, lambda: not game.closed)
    return status(editor, arguments)


def forget_sign_in(editor: Editor, arguments: Json) -> Json:
    credentials.forget(arguments["target"])
    return {}


def status(editor: Editor, arguments: Json) -> Json:
    """Results are sent only once nothing is running."""
    running, results = _output(editor.game).runs.status()
    return {"running": running} if running else {"running": None, "results": results}


def stop(editor: Editor, arguments: Json) -> Json:
    _output(editor.game).runs.stop()
    return {}


def open_made(editor: Editor, arguments: Json) -> Json:
    _output(editor.game).made.open(arguments["number"])
    return {}


def keep_profile(editor: Editor, arguments: Json) -> Json:
    _output(editor.game).profile = arguments["name"], arguments["data"]
    return {}


def last_built(editor: Editor, arguments: Json) -> Json:
    """The last build on this computer, which may be from an earlier day or from the command line."""
    build = last_build(editor.game.prepared.game)
    names = dict.fromkeys(piece.entry.component for piece in build.pieces if piece.built) if build else {}
    return {"folder": build and str(build.folder), "components": list(names)}


def mark_printed(editor: Editor, arguments: Json) -> Json:
    """`what` is "shown" for the build that the page shows, "last", or "current" for the game as it is."""
    game, what = editor.game, arguments["what"]
    folder, key = (_output(game).manifest if what == "shown" else None) or (None, None)
    if folder and file_key(str(folder / MANIFEST)) != key:
        message = "these print files have been replaced or removed, so pnp cannot tell what you printed"
        raise PnpError(error("no-build", message, Place(str(folder)), "make the print files again"))
    only, overwrite = arguments.get("only", ()), bool(arguments.get("overwrite"))
    done = record_printed(game.load(), only, out=folder, current=what == "current", overwrite=overwrite)
    return {"copies": done.copies, "unprinted": done.unprinted, "problems": problems_json(done.diagnostics)}


def test_page(editor: Editor, arguments: Json) -> Json:
    game = editor.game
    printers.write_test_page(path := output_path(game.folder) / "calibrate.pdf", arguments)
    return {"open": _output(game).made.add(path)}


def save_printer(editor: Editor, arguments: Json) -> Json:
    printers.save_reading(arguments)
    return printers.saved_printers()


def _in_page_words(action: Action) -> Action:
    @wraps(action)
    def reworded(editor: Editor, arguments: Json) -> Json:
        try:
            return action(editor, arguments)
        except PnpError as problem:
            raise PnpError(*map(in_page_words, problem.diagnostics)) from None

    return reworded


_ACTIONS: dict[str, Action] = {
    "form": form,
    "plan": show_plan,
    "start": start,
    "upload": upload,
    "forget": forget_sign_in,
    "status": status,
    "stop": stop,
    "open": open_made,
    "profile": keep_profile,
    "lastBuilt": last_built,
    "markPrinted": mark_printed,
    "testPage": test_page,
    "savePrinter": save_printer,
}
ACTIONS = {name: _in_page_words(action) for name, action in _ACTIONS.items()}
