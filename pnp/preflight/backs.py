"""The `same_back` check, which needs drawn Faces and so runs here and not with the other checks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pnp.components.model import Component, Design
from pnp.core.diagnostics import Diagnostic, PnpError, error, plural
from pnp.core.lists import as_list
from pnp.game.model import Game, Settings
from pnp.rules.declared import chosen_components
from pnp.rules.game import Game as RulesGame

Groups = dict[str, list[Design]]


def differing_backs(check: Settings, game: Game, components: Mapping[str, Component]) -> Iterator[Diagnostic]:
    try:
        decks = RulesGame(game)
        chosen = [decks[name].name for name in chosen_components(decks, check.get("component"))]
        groups = _groups(check, chosen, components)
    except PnpError as problem:
        yield from (replace(found, place=check.place()) for found in problem.diagnostics)
        return
    for found in _faults(groups, check):
        yield replace(found, severity=check.get("severity", "error"), hint=check.get("message") or found.hint)


def _faults(groups: Groups, check: Settings) -> Iterator[Diagnostic]:
    owners: dict[str | None, str] = {}
    for label, designs in groups.items():
        backs = [design.back.digest if design.back else None for design in designs]
        usual = Counter(backs).most_common(1)[0][0]
        if odd := [design for design, back in zip(designs, backs, strict=True) if back != usual]:
            count = plural(len(odd), "back differs", "backs differ")
            message = f'{label}: {count} from the rest, such as that of "{odd[0].name}"'
            hint = "players could tell these apart face down; let the back use only what all of them share"
            yield error("same-back", message, check.place() if odd[0].row is None else odd[0].row.place, hint)
        if check["same_back"] == "own" and owners.setdefault(usual, label) != label:
            hint = "players could not sort these face down; let the back show what sets them apart"
            yield error("same-back", f"{label} has the same back as {owners[usual]}", check.place(), hint)


def _groups(check: Settings, chosen: Sequence[str], components: Mapping[str, Component]) -> Groups:
    """The designs that must share a back, by what to call each group."""
    each = as_list(check.get("each", []))
    columns = [column for column in (*each, *as_list(check.get("by", []))) if column != "component"]
    groups: Groups = defaultdict(list)
    for component in (components[name] for name in chosen if name in components):
        subject = component.name if "component" in each else " and ".join(chosen)
        for design in component.designs:
            if (row := design.row) is not None and row.matches(check.get("where", {})):
                groups[", ".join([subject, *(f"{column} {row[column].key}" for column in columns)])].append(
                    design
                )
    if not groups and components.keys() >= set(chosen):
        hint = "compare its where with the sheet; pnp data shows it as it was read"
        raise PnpError(error("empty-check", "same_back has no pieces to compare", hint=hint))
    return groups
