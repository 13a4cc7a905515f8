"""Finds columns that were meant for a template's slot and do not reach it. A slot may be left blank, so
nothing else would say that a whole deck has lost its names or its rules."""

import re
from collections.abc import Iterator, Mapping

from pnp.core.diagnostics import Diagnostic, PnpError, nearest, warning
from pnp.core.files import GameFiles
from pnp.core.folders import TEMPLATES
from pnp.data.columns import Column
from pnp.game.model import ComponentSpec, Game
from pnp.layout.jinja.sources import TemplateSources

_NAMED = re.compile(r"""\{%[-+]?\s*(?:extends|include|import|from)\s+(?:["']([^"']+)["']\s*(?![\s~+]))?""")
_FIELD = re.compile(r"""\bfield\(((?:\s*["']\w+["']\s*,?)+\))?""")
_MAIN_ROLES = ("name", "rules", "cost", "type", "flavor", "art")

Slots = Mapping[str, list[str]]  # the names of the columns that fill each


def missed_slots(spec: ComponentSpec, front: str, game: Game) -> Iterator[Diagnostic]:
    if game.bare or not spec.table.columns:  # a bare spreadsheet's notes say where each column went
        return
    try:
        sources = _sources([front, spec.settings.get("back", "")], game.files)
        slots = _slots("".join(sources))
    except (PnpError, LookupError):  # a missing template has its own error
        return
    if not slots:
        return
    own = set(re.findall(r"\w+", " ".join(text for text, is_shared in sources.items() if not is_shared)))
    found = [*_unknown_slots(spec, slots, own), *_unplaced_columns(spec, game, slots, own)]
    yield from (each for each in found if each.code not in spec.settings["allow"])


def _sources(names: list[str], files: GameFiles) -> dict[str, bool]:
    """The text of these templates and of all that they use, and whether each is a shared one."""
    finder, found = TemplateSources(files), {}
    waiting, seen = [name for name in names if name], set()
    while waiting:
        if (name := waiting.pop()) not in seen:
            seen.add(name)
            if not name:
                raise LookupError("a template's name is worked out as it runs")
            path = finder.find(name)
            text = re.sub(r"(?s)\{#.*?(?:#\}|\Z)", "", files.read_text(path))
            found[text] = path.is_relative_to(TEMPLATES)
            waiting += _NAMED.findall(text)
    return found


def _slots(source: str) -> Slots:
    slots: dict[str, list[str]] = {}
    for arguments in _FIELD.findall(source):
        if not arguments:
            raise LookupError("a slot's name is worked out as the template runs")
        names = re.findall(r"\w+", arguments)
        slots.setdefault(names[0], []).extend(names)
    return slots


def _unknown_slots(spec: ComponentSpec, slots: Slots, own: set[str]) -> Iterator[Diagnostic]:
    chosen = spec.settings["columns"]
    meant = {name: slot for slot, names in slots.items() for name in names if slot not in chosen}
    for key, column in chosen.items():
        if not column or key in slots or key == "name":  # the name is also for messages and files
            continue
        if match := nearest(key, meant):
            hint = f'did you mean {meant[match]} = "{column}"?'
        elif spec.table.column(column).name in own:
            continue
        else:
            hint = f"the slots are {', '.join(sorted(slots))}"
        message = f'the template has no slot "{key}" for the column "{column}"'
        yield warning("unknown-slot", message, spec.settings.place("columns"), hint)


def _unplaced_columns(spec: ComponentSpec, game: Game, slots: Slots, own: set[str]) -> Iterator[Diagnostic]:
    chosen, table = spec.settings["columns"], spec.table
    present = {column.name for column in table.columns}
    empty = {slot: names for slot, names in slots.items() if slot not in chosen and present.isdisjoint(names)}
    style = {**game.settings["style"], **spec.settings["style"]}
    listed = [name for key in ("stats", "details") if isinstance(style.get(key), list) for name in style[key]]
    named = [str(name) for name in (*chosen.values(), *listed) if name]
    placed = {table.column(name).name for name in named if table.has_column(name)}
    placed.update(own, *slots.values())
    for column in table.columns if empty else ():
        if column.name in placed or column == table.count_column:
            continue
        role = _main_role(column)
        slot = role if role in slots else next((slot for slot in slots if role in slots[slot]), None)
        if slot in empty and any(row.by_name[column.name].text for row in table.rows):
            del empty[slot]
            message = f'"{column.label}" is not printed, and the template\'s slot "{slot}" is empty'
            hint = f'add {slot} = "{column.label}" to columns = {{ ... }}, or {slot} = "" to leave it off'
            yield warning("column-left-off", message, spec.settings.place("columns"), hint)


def _main_role(column: Column) -> str:
    from pnp.game.bare.words import role_of

    role = role_of(column) or ""
    return role if role in _MAIN_ROLES else ""
