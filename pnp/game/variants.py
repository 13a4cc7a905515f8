"""Applies variants to a game.toml: each adds, overrides or removes components and checks."""

from collections.abc import Sequence

from pnp.core.diagnostics import NOWHERE, Place, PnpError, error, suggest
from pnp.game.document import Located


def apply_variants(document: Located, chosen: Sequence[str]) -> tuple[str, ...]:
    """Changes `document`, and names the variants in force. They apply in the order of the file."""
    declared = document.get("variant", {})
    wanted: set[str] = set()
    for name in chosen:
        _switch_on(name, declared, wanted, NOWHERE)
    active = {name: variant for name, variant in declared.items() if name in wanted}
    for name, variant in active.items():
        for other in wanted.intersection(variant.get("excludes", ())):
            message = f'the variants "{name}" and "{other}" cannot be combined'
            raise PnpError(error("bad-variant", message, variant.place("excludes"), "choose one of them"))
        _add(document, variant)
    known_components = list(document.get("component", {}))
    known_checks = [check["name"] for check in document.get("check", ()) if "name" in check]
    for variant in active.values():
        _require_known(variant, "remove", known_components)
        _require_known(variant, "remove_checks", known_checks)
        _remove(document, variant)
    if ranges := [variant["players"] for variant in active.values() if "players" in variant]:
        document["players"] = [min(low for low, _ in ranges), max(high for _, high in ranges)]
    return tuple(active)


def _switch_on(name: str, declared: dict[str, Located], wanted: set[str], place: Place) -> None:
    if name not in declared:
        hint = suggest(name, declared) if declared else "this game has no variants"
        raise PnpError(error("bad-variant", f'there is no variant "{name}"', place, hint))
    if name not in wanted:
        wanted.add(name)
        for included in declared[name].get("includes", ()):
            _switch_on(included, declared, wanted, declared[name].place("includes"))


def _add(document: Located, variant: Located) -> None:
    for group in ("component", "table"):
        for name, overrides in variant.get(group, {}).items():
            tables = document.setdefault(group, Located(overrides.start))
            _override(tables.setdefault(name, Located(overrides.start)), overrides, list(overrides))
    _override(document, variant, [key for key in ("style", "vars") if key in variant])
    replaced = [check["name"] for check in variant.get("check", ()) if "name" in check]
    document["check"] = [check for check in document.get("check", ()) if check.get("name") not in replaced]
    for key in ("check", "question", "bring"):
        document[key] = [*document.get(key, ()), *variant.get(key, ())]


def _override(table: Located, overrides: Located, keys: list[str]) -> None:
    for key in keys:
        old, new = table.get(key), overrides[key]
        if key in ("style", "vars", "columns") and isinstance(old, Located) and isinstance(new, Located):
            _override(old, new, list(new))
        else:
            table.take(key, overrides)


def _require_known(variant: Located, key: str, known: list[str]) -> None:
    for name in variant.get(key, ()):
        if name not in known:
            message = f'there is no "{name}" to remove'
            raise PnpError(error("bad-variant", message, variant.place(key), suggest(name, known)))


def _remove(document: Located, variant: Located) -> None:
    gone = variant.get("remove", ())
    for name in gone:
        document["component"].pop(name, None)
    for component in document.get("component", {}).values():
        _without(component, "holds", gone)
    dropped = variant.get("remove_checks", ())
    for key in ("check", "question"):
        kept = [table for table in document[key] if table.get("name") not in dropped]
        document[key] = [table for table in kept if _without(table, "component", gone)]


def _without(table: Located, key: str, gone: Sequence[str]) -> bool:
    """Strikes removed components from a setting, and tells whether the table still has a subject."""
    names = table.get(key)
    if not isinstance(names, list):
        return names not in gone
    table[key] = [name for name in names if name not in gone]
    return bool(table[key]) or not names
