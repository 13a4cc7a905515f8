"""Looks up the words in words.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from pnp.data.columns import Column, template_name


@cache
def _words() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


@cache
def listed(key: str) -> list[str]:
    return list(_words()[key].split())


@cache
def meanings(*tables: str) -> dict[str, str]:
    """What each word of these tables stands for. The words keep their order."""
    found: dict[str, str] = {}
    for table in tables:
        for meaning, words in _words()[table].items():
            for word in words.split():
                found.setdefault(template_name(word), meaning)
    return found


def plain_header(name: str) -> str:
    """ "nom_de_la_carte" is "nom"."""
    return "_".join(word for word in name.split("_") if word not in listed("filler")) or name


def role_of(column: Column) -> str | None:
    known = meanings("english", "others")
    return known.get(column.name) or known.get(plain_header(column.name))
