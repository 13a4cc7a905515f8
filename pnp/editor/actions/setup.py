"""The Game view's actions. Those that write are given the `hash` of game.toml as the page last saw it."""

from contextlib import AbstractContextManager
from dataclasses import replace

from pnp.core.diagnostics import PnpError
from pnp.editor.actions import Action, Json
from pnp.editor.editor import Editor
from pnp.editor.history import Change
from pnp.editor.setup import edits, looks, spreadsheets
from pnp.editor.setup.checks import try_check
from pnp.editor.setup.draft import Draft, located, sound
from pnp.editor.setup.forms import forms
from pnp.editor.setup.overview import overview, rows_json
from pnp.game.looks import find_look, look_names
from pnp.preview.snapshot import problem_json


def _changing(editor: Editor, given: Json) -> AbstractContextManager[Change]:
    return editor.game.changing(given["label"], {editor.game.file.name: given["hash"]})


def _draft(editor: Editor, change: Change) -> Draft:
    return Draft(editor.game, change.text(editor.game.file.name))


def describe(editor: Editor, given: Json) -> Json:
    """It also forgets a chosen variant or number of players that the game no longer has."""
    game = editor.game
    choice, draft = game.choice, Draft(game)
    variants = tuple(name for name in choice.variants if name in draft.variants)
    possible = replace(
        choice, variants=variants, players=choice.players if choice.players == draft.players else None
    )
    if possible != choice and game.choice is choice:  # the page may have chosen again meanwhile
        game.choose(possible)
    return overview(draft)


def rows(editor: Editor, given: Json) -> Json:
    """Those of the component or table `name`, or those that some `settings` would give."""
    draft = Draft(editor.game)
    if "settings" in given:
        return rows_json(draft.read(sound(located(given["settings"]), ("source",))))
    draft.path(name := given["name"])
    found = rows_json(draft.rows(name))
    return found | {"faults": [problem_json(each) for each in draft.faults.get(name, ())]}


def set_settings(editor: Editor, given: Json) -> Json:
    """Refuses a setting that would not load. If sizes change under templates, nothing is saved until the page
    has asked the user, and says whether to `refit` them."""
    with editor.game.turn:
        trial = Change(editor.game.folder, {editor.game.file.name: given["hash"]})
        before = _draft(editor, trial)
        after = edits.apply_edits(editor.game, trial, given["changes"])
        known = {found.message for found in before.setting_faults()}
        if faults := [found for found in after.setting_faults() if found.message not in known]:
            raise PnpError(*faults)
        resized = looks.unfitted(before, after)
        if resized and "refit" not in given:
            about = [(name, looks.look_of(after, name), looks.has_looks(after, name)) for name in resized]
            return {"resized": [{"title": after.title(n), "look": it, "fits": fits} for n, it, fits in about]}
        with _changing(editor, given) as change:
            change.write(editor.game.file.name, trial.text(editor.game.file.name))
            for name in resized if given.get("refit") else ():
                if looks.has_looks(after, name):
                    look = looks.look_of(after, name) or looks.game_look(after)
                    edits.apply_edits(editor.game, change, looks.fitted(after, change, name, look))
    return {}


def add(editor: Editor, given: Json) -> Json:
    with _changing(editor, given) as change:
        before = _draft(editor, change)
        name, adding = edits.new_component(before, change, given["settings"])
        draft = edits.apply_edits(editor.game, change, adding)
        if looks.has_looks(draft, name):
            edits.apply_edits(editor.game, change, looks.fitted(draft, change, name, looks.game_look(before)))
    return {"name": name}


def remove(editor: Editor, given: Json) -> Json:
    with _changing(editor, given) as change:
        without = edits.without_variant if given.get("variant") else edits.without_component
        edits.apply_edits(editor.game, change, without(_draft(editor, change), given["name"]))
    return {}


def add_variant(editor: Editor, given: Json) -> Json:
    with _changing(editor, given) as change:
        name = edits.free_key(given["title"], list(_draft(editor, change).variants))
        edits.apply_edits(editor.game, change, [(["variant", name], {"title": given["title"]})])
    return {"name": name}


def give_look(editor: Editor, given: Json) -> Json:
    """To the component `name`, or with `all` to the whole game. With `keepStyle`, only the layout is new."""
    look, whole = find_look(given["look"]).name, bool(given.get("all"))
    with _changing(editor, given) as change:
        draft = _draft(editor, change)
        draft.path(given["name"])
        names = (
            [name for name in draft.components if looks.has_looks(draft, name)] if whole else [given["name"]]
        )
        if not (keep := bool(given.get("keepStyle"))):
            draft = edits.apply_edits(editor.game, change, looks.recolored(draft, names, look, whole))
        fitting = [
            it
            for name in names
            for it in looks.fitted(draft, change, name, look, keep or name != given["name"])
        ]
        edits.apply_edits(editor.game, change, fitting)
    return {}


def look_samples(editor: Editor, given: Json) -> Json:
    draft = Draft(editor.game)
    draft.path(given["name"])
    with editor.game.turn:
        return {"pictures": looks.samples(draft, given["name"], given["look"])}


def choose(editor: Editor, given: Json) -> Json:
    game = editor.game
    game.choose(
        replace(game.choice, variants=tuple(given["variants"]), players=given["players"], lang=given["lang"])
    )
    return {}


def reload(editor: Editor, given: Json) -> Json:
    editor.game.session.reload()
    return {}


ACTIONS: dict[str, Action] = {
    "forms": lambda editor, given: forms() | {"looks": {it: find_look(it).about for it in look_names()}},
    "describe": describe,
    "rows": rows,
    "set": set_settings,
    "add": add,
    "remove": remove,
    "addVariant": add_variant,
    "choose": choose,
    "reload": reload,
    "giveLook": give_look,
    "lookSamples": look_samples,
    "tryCheck": lambda editor, given: try_check(Draft(editor.game), located(given["check"])),
    "gameSheets": lambda editor, given: {"sheets": spreadsheets.game_sheets(Draft(editor.game))},
    "sheets": lambda editor, given: {"sources": spreadsheets.sheets_of(Draft(editor.game), given["source"])},
    "copyIn": lambda editor, given: {"name": spreadsheets.copy_in(editor.game, given["name"], given["data"])},
}
