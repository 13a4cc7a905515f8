"""The fields of the page's forms: every setting in game/schema, with its words from labels.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pnp.core.folders import load_spec
from pnp.core.lists import as_list
from pnp.editor.actions import Json
from pnp.game.kinds import KINDS, Kind
from pnp.game.settings import Schema, section

_CONTROLS = {"boolean": "flag", "array": "list", "object": "pairs", "integer": "number", "number": "number"}


@cache
def labels() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("labels.toml").read_text(encoding="utf-8"))


def about_kind(kind: str) -> Json:
    return {"label": kind.capitalize(), "title": kind.capitalize(), **labels()["kinds"].get(kind, {})}


@cache
def forms() -> Json:
    sizes = load_spec("sizes")
    names = {"game", "check", "variant", *(name for kind in KINDS.values() for name in kind.sections)}
    style = {key: {"type": "string"} for key in labels()["style"]}
    return {
        "sections": {name: _fields(name, section(name)) for name in names}
        | {"style": _fields("style", style)},
        "kinds": {name: _kind(name, KINDS[name]) for name in [*labels()["kinds"], *KINDS]},
        "sizes": sizes["card"] | sizes["page"] | sizes["paper"],
    }


def _kind(name: str, kind: Kind) -> Json:
    traits = {
        key: getattr(kind, key)
        for key in ("sections", "size", "noun", "plural", "holds", "outer", "deck", "paged", "whole")
    }
    return {"sizes": list(load_spec("sizes")["card"])} | about_kind(name) | traits


def _fields(name: str, rules: Schema) -> list[Json]:
    words = labels().get(name, {})
    return [_field(key, rules[key], words.get(key, {})) for key in {**words, **rules}]


def _field(key: str, rule: Schema, words: Mapping[str, Any]) -> Json:
    types = as_list(rule["type"])
    field: Json = {
        "key": key,
        "label": key.replace("_", " ").capitalize(),
        "help": "" if words else rule.get("description", ""),
        "types": types,
        "control": _control(rule, types),
    }
    field |= {name: rule[name] for name in ("default", "required") if name in rule}
    if "enum" in rule:
        field["choices"] = rule["enum"]
    if "properties" in rule:
        field["fields"] = _fields(key, rule["properties"])
    return field | dict(words) | (_listed(key) if words.get("control") == "choice" else {})


def _control(rule: Schema, types: list[str]) -> str:
    if "enum" in rule or "properties" in rule:
        return "choice" if "enum" in rule else "group"
    if set(types) == {"number", "string"}:
        return "length"
    return next((_CONTROLS[each] for each in types if each in _CONTROLS), "text")


def _listed(key: str) -> Json:
    """The choices that are data in specs/, which the schema knows only as text."""
    if key == "stock":
        return {"choices": list(words := load_spec("stocks")["words"]), "words": words}
    return {"choices": list(load_spec("sizes")["paper"])} if key == "paper" else {}
