"""Adds and removes components and variants, along with whatever else in game.toml names them."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pnp.core.diagnostics import PnpError, Report
from pnp.core.file_names import FileNames
from pnp.core.lists import as_list
from pnp.editor.history import Change
from pnp.editor.open_game import OpenGame
from pnp.editor.settings_edits import Key, with_setting
from pnp.editor.setup.draft import Draft, KeyPath, listed_in, located, sections_of, tables_in
from pnp.game.document import Located
from pnp.game.outlines import read_outline
from pnp.game.settings import read_settings

Edit = tuple[Sequence[Key], Any]

_FIRST_RULES = """\
# How to play

Say in a sentence or two who the players are, and what they want.

## What is in the box

{{ components() }}

## Setting up

1. Shuffle the cards.
2. Deal five to each player.

## Your turn

Say what a player **must** do, and then what they **may** do.

## Winning

Say when the game ends, and who wins.
"""


def apply_edits(game: OpenGame, change: Change, edits: Iterable[Edit]) -> Draft:
    text = change.text(game.file.name)
    for path, value in edits:
        for inner, each in _item_by_item(path, _value_at(tomllib.loads(text), path), value):
            text = with_setting(text, inner, each)
    change.write(game.file.name, text)
    return Draft(game, text)


def free_key(title: str, taken: Sequence[str]) -> str:
    names = FileNames()
    for name in taken:
        names.stem(name)
    return names.stem(title)


def new_component(draft: Draft, change: Change, given: Mapping[str, Any]) -> tuple[str, list[Edit]]:
    """Its name, and the edits that add it. Raises PnpError for settings or rows that would not load."""
    settings, report = dict(given), Report()
    checked = read_settings(located(settings), sections_of(settings), report)
    if checked is None:
        raise PnpError(*report)
    owners = [draft.written, *draft.variants.values()]
    taken = [name for owner in owners for group in ("component", "table") for name in tables_in(owner, group)]
    name = free_key(settings.get("title") or checked["kind"], [*taken, "component"])
    if "shape" in checked:
        read_outline(checked)
    if "source" in sections_of(settings):
        draft.read(checked)
    if "source" in checked and "source" not in settings:
        settings["source"] = change.folder.free_name(f"{name}.md")
        change.write(settings["source"], _FIRST_RULES)
    return name, [*_subjects_named(draft), (["component", name], settings)]


def without_component(draft: Draft, name: str) -> list[Edit]:
    """Its templates, text and spreadsheet stay in the folder."""
    group = str(draft.path(name)[-2])
    edits: list[Edit] = []
    dropped: list[str] = []
    for start, owner in draft.owners(draft.variants):
        for other, table in tables_in(owner, "component").items():
            edits += _struck(
                [*start, "component", other], table, ("holds", "also_holds", "trays", "size"), [name]
            )
        for key in ("check", "question"):
            for index, table in reversed(listed_in(owner, key)):
                if as_list(table.get("component", [])) == [name]:
                    edits.append(([*start, key, index], None))
                    dropped += [table["name"]] if "name" in table else []
                else:
                    edits += _struck([*start, key, index], table, ("component",), [name])
        if name in tables_in(owner, group):
            edits.append(([*start, group, name], None))
    for each, variant in draft.variants.items():
        edits += _struck(["variant", each], variant, ("remove",), [name])
        edits += _struck(["variant", each], variant, ("remove_checks",), dropped)
    return edits


def without_variant(draft: Draft, name: str) -> list[Edit]:
    keys = ("includes", "excludes")
    edits = [
        it for each, table in draft.variants.items() for it in _struck(["variant", each], table, keys, [name])
    ]
    return [*edits, (["variant", name], None)]


def _subjects_named(draft: Draft) -> Iterator[Edit]:
    """A check need not name the game's only deck, until there is a second."""
    decks = [name for name, each in draft.components.items() if each.keys() & {"data", "rows", "product"}]
    for start, owner in draft.owners(draft.variants) if len(decks) == 1 else ():
        for key in ("check", "question"):
            unnamed = (index for index, table in listed_in(owner, key) if "component" not in table)
            yield from (([*start, key, index, "component"], decks[0]) for index in unnamed)


def _struck(path: KeyPath, table: Located, keys: Sequence[str], gone: Sequence[str]) -> Iterator[Edit]:
    for key in keys:
        names = as_list(table[key]) if isinstance(table.get(key), str | list) else []
        if any(name in gone for name in names):
            yield [*path, key], [name for name in names if name not in gone] or None


def _value_at(values: Any, path: Sequence[Key]) -> Any:
    try:
        for key in path:
            values = values[key]
    except (LookupError, TypeError):
        return None
    return values


def _item_by_item(path: Sequence[Key], old: Any, new: Any) -> list[Edit]:
    """Typed rows keep their lines and remarks when a cell changes, or a row is added."""
    if not (isinstance(old, list) and isinstance(new, list) and 0 < len(old) <= len(new)):
        return [(path, new)]
    if not all(isinstance(row, dict) for row in old + new):
        return [(path, new)]
    if any(list(a) != list(b)[: len(a)] for a, b in zip(old, new, strict=False)):
        return [(path, new)]
    return [([*path, index], row) for index, row in enumerate(new) if old[index : index + 1] != [row]]
