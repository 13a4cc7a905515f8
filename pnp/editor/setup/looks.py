"""Gives components a look, in new templates, and tells which ones a change of size would leave unfitted."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pnp.core.diagnostics import PnpError, error
from pnp.core.folders import TEMPLATES
from pnp.core.geometry import Outline
from pnp.core.lists import as_list
from pnp.core.sizes import piece_size
from pnp.editor.history import Change
from pnp.editor.setup.draft import Draft
from pnp.editor.setup.edits import Edit
from pnp.editor.setup.forms import about_kind, labels
from pnp.editor.setup.look_samples import look_samples
from pnp.game.bare.columns import Placement, place_columns
from pnp.game.kinds import KINDS
from pnp.game.looks import find_look, look_names, take_look
from pnp.game.looks.catalog import DEFAULT
from pnp.game.looks.take import POKER

_REMARK = re.compile(r"\{#.*?in the ([\w-]+) look")  # how a look's templates begin
_WHOLE_PICTURE = "image.xml.j2"
_ZINE_PAGE = (69.85, 105.0)


def look_of(draft: Draft, name: str) -> str | None:
    for path in _own_templates(draft, name):
        with suppress(PnpError):
            if (match := _REMARK.match(draft.files.read_text(path))) and match[1] in look_names():
                return match[1]
    return None


def game_look(draft: Draft) -> str:
    """Of the looks in use, the one that the game's own colours and fonts are most like."""
    used, style = (
        Counter(filter(None, (look_of(draft, name) for name in draft.components))),
        draft.settings["style"],
    )

    def likeness(look: str) -> tuple[int, int]:
        return sum(style.get(key) == value for key, value in find_look(look).style.items()), used[look]

    return max(used, key=likeness, default=DEFAULT)


def has_looks(draft: Draft, name: str) -> bool:
    return "look" in about_kind(draft.components[name]["kind"])


def unfitted(before: Draft, after: Draft) -> list[str]:
    """The components that change size, and have templates of their own, whose numbers will not follow."""
    names = (name for name in after.components if name in before.components and _own_templates(after, name))
    return [name for name in names if _size(before, name) != _size(after, name)]


def samples(draft: Draft, name: str, look: str) -> list[str]:
    spec, roles = draft.spec(name), _roles(draft, name)
    sized = replace(spec, outline=spec.outline or Outline(*_size(draft, name)))
    return look_samples(look, draft.game, sized, _pattern(draft, name, roles), roles)


def fitted(draft: Draft, change: Change, name: str, look: str, keep_pictures: bool = True) -> Iterator[Edit]:
    """Writes new templates beside any old ones. Colours and fonts that are set stay as they are, and so with
    `keep_pictures` does a side that is a finished picture."""
    settings, path, roles = draft.components[name], draft.path(name), _roles(draft, name)
    decks = [each for each, it in draft.components.items() if KINDS[it["kind"]].deck]
    taken = take_look(
        look,
        _pattern(draft, name, roles),
        _size(draft, name),
        draft.spec(name).table,
        roles,
        name=f"{name}-{look}",
        title=draft.title(name) if decks[:1] != [name] and KINDS[settings["kind"]].deck else "",
        files=draft.files,
    )
    for file, data in taken.files.items():
        if not file.startswith("templates/") and not change.folder.path(file).exists():
            change.add(file, data)
    kept = (False, _WHOLE_PICTURE) if keep_pictures else (False,)
    for key, template in taken.settings.items():
        if key == "back" and "back_art" in roles.slots:
            yield [*path, key], _WHOLE_PICTURE
            yield [*path, "columns", "back_art"], roles.slots["back_art"].label
        elif key != "style" and settings.get(key) not in kept:
            file = change.add(f"templates/{template}", taken.files[f"templates/{template}"])
            yield [*path, key], file.removeprefix("templates/")
    unset = {key: it for key, it in taken.style.items() if key not in draft.settings["style"]}
    for key, value in (unset | taken.settings.get("style", {})).items():
        if key not in settings["style"] or isinstance(value, dict):
            yield [*path, "style", key], value
    if "name" in roles.slots and roles.slots["name"].name != "name" and "name_column" not in settings:
        yield [*path, "name_column"], roles.slots["name"].label


def recolored(draft: Draft, names: list[str], look: str, whole_game: bool) -> Iterator[Edit]:
    """The look's colours and fonts. A piece that returns to the game's look follows the game's again."""
    follows = whole_game or (
        look == game_look(draft) and any(look_of(draft, n) == look for n in draft.components)
    )
    for key, value in find_look(look).style.items():
        is_emblem = key == "icon" and draft.settings["style"].get(key) not in (None, *_emblems())
        if whole_game and not is_emblem:
            yield ["style", key], value
        for name in names:
            yield [*draft.path(name), "style", key], None if follows or is_emblem else value


def _emblems() -> set[str]:
    """Any other emblem is the designer's own choice, which a new look keeps."""
    return {find_look(name).style["icon"] for name in look_names()}


def _own_templates(draft: Draft, name: str) -> list[Path]:
    settings, found = draft.components[name], []
    for section in KINDS[settings["kind"]].sections:
        for key, words in labels().get(section, {}).items():
            template = settings.get(key, KINDS[settings["kind"]].template if key == "front" else "")
            with suppress(PnpError):
                if words.get("control") == "template" and isinstance(template, str):
                    found.append(draft.files.find(template, ("templates", "")))
    return [path for path in found if path and not path.is_relative_to(TEMPLATES)]


def _pattern(draft: Draft, name: str, roles: Placement) -> str:
    about = about_kind(draft.components[name]["kind"])
    if "look" not in about:
        raise PnpError(
            error("bad-option", f"{draft.title(name)} has no looks", hint="change it under Design")
        )
    is_wordy = "rules" in roles.slots and (outline := draft.outline(name)) and outline.form == "rect"
    return str(about.get("wordy_look", about["look"]) if is_wordy else about["look"])


def _roles(draft: Draft, name: str) -> Placement:
    """As the component's settings say, and otherwise as its headers and cells suggest."""
    spec = draft.spec(name)
    if name in draft.faults:
        raise PnpError(*draft.faults[name])
    if not spec.table.columns:
        return Placement()
    roles, table = place_columns(spec.table, draft.files), spec.table
    for slot, label in spec.settings["columns"].items():
        if table.has_column(label) and slot in ("name", "cost", "type", "rules", "flavor", "art", "footer"):
            column, displaced = table.column(label), roles.slots.get(slot)
            roles.slots = {key: it for key, it in roles.slots.items() if it != column} | {slot: column}
            roles.stats = [it for it in roles.stats if it != column]
            roles.details = [it for it in (*roles.details, displaced) if it and it != column]
    return roles


def _size(draft: Draft, name: str) -> tuple[float, float]:
    """What a look is fitted to. For a box that is its largest piece; a booklet may be sized by a box."""
    settings = draft.components[name]
    if outline := draft.outline(name):
        return outline.width, outline.height
    if KINDS[settings["kind"]].holds:
        inside = settings.get("inside", "")
        with suppress(PnpError):
            return piece_size(
                "x".join(map(str, inside[:2])) if isinstance(inside, list) else _face_of(inside)
            )
        held = [
            draft.outline(each) for each in as_list(settings.get("holds", [])) if each in draft.components
        ]
        sides = [sorted(each[:2]) for each in held if each]
        return (max(it[0] for it in sides), max(it[1] for it in sides)) if sides else POKER
    size = str(settings.get("size", ""))
    if size in draft.components and KINDS[draft.components[size]["kind"]].holds:
        return _size(draft, size)
    with suppress(PnpError):
        return piece_size(size)
    return _ZINE_PAGE if settings.get("binding") == "zine" else piece_size("half-letter")


def _face_of(inside: str) -> str:
    """From "66x91x20mm", "66x91mm"."""
    return re.sub(r"\s*[x×]\s*[\d.]+\s*(?=\D*$)", "", inside)
