"""The actions of the design view. Each names its face by `component`, `key` and `side`."""

from collections.abc import Callable

from pnp.core.diagnostics import PnpError
from pnp.editor.actions import Action, Json
from pnp.editor.design import pictures, properties, structure
from pnp.editor.design.changes import Changes
from pnp.editor.design.controls import vocabulary
from pnp.editor.design.describe import describe
from pnp.editor.design.inspection import PIECE_GONE, Inspection
from pnp.editor.design.own_copy import OwnCopies
from pnp.editor.editor import Editor
from pnp.editor.folder import clash
from pnp.editor.settings_edits import with_setting
from pnp.editor.source.bindings import literal

_CHANGES: dict[str, Callable[[Changes, Json], None]] = {
    "set": properties.set_values,
    "content": properties.set_content,
    "condition": properties.set_condition,
    "repeat": properties.set_repeat,
    "reframe": properties.reframe,
    "turn": properties.turn,
    "add": structure.add,
    "delete": structure.delete,
    "duplicate": structure.duplicate,
    "move": structure.move,
    "group": structure.group,
    "ungroup": structure.ungroup,
}
_NEW_BACK = """<face fill="{fill}">
  <text x="12%" y="30%" width="76%" height="40%" align="center" valign="middle"
        size="22" min-size="6" weight="bold" color="white">{title}</text>
</face>
"""


def _inspect(editor: Editor, given: Json) -> Inspection:
    return editor.game.inspect(given["component"], given["key"], given["side"])


def face(editor: Editor, given: Json) -> Json:
    with editor.game.turn:
        inspection = _inspect(editor, given)
        described = describe(inspection) | {"digest": inspection.face.digest}
        if given.get("have") != inspection.face.digest:
            described["picture"] = pictures.face_picture(inspection.face, given["width"])
    users = {
        it.spec.title
        for it in inspection.prepared.engine.batches
        if inspection.batch and it.template == inspection.batch.template
    }
    return described | {"alsoDraws": sorted(users - {inspection.component.spec.title})}


def _as_shown(editor: Editor, given: Json) -> Inspection:
    """The face, provided that its templates are still those that the page shows."""
    inspection = _inspect(editor, given)
    for source in inspection.sources:
        if given["base"].get(source.file.name) != source.file.hash:
            raise clash(source.file.name)
    return inspection


def change(editor: Editor, given: Json) -> Json:
    """Saves one change, and gives the face as it then is, before the rest of the game is redrawn."""
    game = editor.game
    with game.turn:
        with game.changing(given["label"], given["base"], given.get("joined", False)) as files:
            changes = Changes(_as_shown(editor, given), files, game.file.name)
            _CHANGES[given["change"]](changes, given)
        return face(editor, given) | {
            "selected": changes.selected,
            "copied": {it.file.name: name for it, name in changes.copies.made.items()},
        }


def source(editor: Editor, given: Json) -> Json:
    """The text of one of the face's templates, which may be a shared one."""
    with editor.game.turn:
        found = [it.file for it in _inspect(editor, given).sources if it.file.name == given["file"]]
    file = found[0] if found else editor.game.folder.read(given["file"])
    return {"text": file.text.replace("\r\n", "\n"), "hash": file.hash}


def own_copy(editor: Editor, given: Json) -> Json:
    with editor.game.changing("copying a shared template", given["base"]) as files:
        sources = _as_shown(editor, given).sources
        copies = OwnCopies(files, sources, editor.game.file.name)
        return {"file": copies.name(next(it for it in sources if it.file.name == given["file"]))}


def cut_outs(editor: Editor, given: Json) -> Json:
    with editor.game.turn:
        inspection = _inspect(editor, given)
        elements = [inspection.elements[each] for each in given["ids"] if each in inspection.elements]
        return pictures.cut_outs(inspection.face, elements, given["width"])


def masks(editor: Editor, given: Json) -> Json:
    with editor.game.turn:
        inspection = _inspect(editor, given)
    return pictures.masks(inspection.face, inspection.elements.values())


def add_back(editor: Editor, given: Json) -> Json:
    game, name = editor.game, given["component"]
    with game.changing("adding a back", {game.file.name: given["hash"]}) as files:
        loaded = game.prepared.game
        if name not in loaded.components:
            raise PnpError(PIECE_GONE)
        template = files.folder.free_name(f"templates/{name}-back.xml.j2")
        fill = "{{ style.color }}" if "color" in loaded.settings["style"] else "#24425f"
        files.write(template, _NEW_BACK.format(fill=fill, title=literal(loaded.title, quotes=False)))
        setting = ["component", name, "back"], template.removeprefix("templates/")
        files.write(game.file.name, with_setting(files.text(game.file.name), *setting))
    return {}


ACTIONS: dict[str, Action] = {
    "vocabulary": lambda editor, given: vocabulary(),
    "face": face,
    "change": change,
    "source": source,
    "ownCopy": own_copy,
    "cutOuts": cut_outs,
    "masks": masks,
    "addBack": add_back,
}
