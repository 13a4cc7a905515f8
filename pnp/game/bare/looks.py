"""Chooses a colour for each type of card, and an icon that suits a name."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from pnp.core import icon_pack
from pnp.data.columns import template_name
from pnp.game.bare.words import listed, meanings

_NOTHING: Mapping[str, str] = {}
_SHORTEST_PART = 5  # of a word inside a compound, such as Eisdrache


def palette() -> list[str]:
    return list(dict.fromkeys(meanings("colors").values()))


def family(kind: str) -> str:
    """ "Creature - Goblin" and "Creature (Elf)" are one family."""
    return template_name(re.split(r"\s[-–]\s|[—:(,/]", kind)[0] or kind)


def colors_of_families(families: Iterable[str], kept: Mapping[str, str]) -> dict[str, str]:
    """Those `kept`, and a colour for each other. Their order plays no part, so sorting changes no card."""
    chosen, families = dict(kept), sorted(set(families) - kept.keys())
    for name in families:
        if (color := meanings("colors").get(name)) and color not in chosen.values():
            chosen[name] = color
    free = itertools.cycle([color for color in palette() if color not in chosen.values()] or palette())
    return chosen | {name: next(free) for name in families if name not in chosen}


def colors_for(kinds: Iterable[str], kept: Mapping[str, str] = _NOTHING) -> dict[str, str]:
    """A colour for each kind."""
    kinds = sorted(kinds)
    chosen = colors_of_families(map(family, kinds), kept)
    return {kind: chosen[family(kind)] for kind in kinds}


def emblems_of_families(families: Iterable[str], kept: Mapping[str, str], sheet: str) -> dict[str, str]:
    """By "SHEET#FAMILY", since each sheet hands them out afresh."""
    taken = {emblem for key, emblem in kept.items() if key.rpartition("#")[0] == sheet}
    free = [emblem for emblem in listed("emblems") if emblem not in taken] or listed("emblems")
    keys = sorted({f"{sheet}#{name}" for name in families} - kept.keys())
    return {**kept, **dict(zip(keys, itertools.cycle(free)))}


def icon_for(text: str, english: bool) -> str | None:
    """Icons have English names, which in other languages are false friends: Hut, Rat, Gift."""
    for phrase in _phrases(template_name(text), english):
        for word in (phrase, phrase.removesuffix("s"), phrase.removesuffix("es" if english else "n")):
            own = word.replace("_", "-")
            if word in meanings("icons") and not (english and word in listed("false_friends")):
                return meanings("icons")[word]
            if own in icon_pack.index() and word not in listed("misleading") and (english or len(word) > 4):
                return own
    words = template_name(text).split("_")[::-1]
    if english:
        return next((_by_noun()[word] for word in words if word in _by_noun()), None)
    parts = [part for word in words for part in _compound_parts(word)]
    return next((meanings("icons")[part] for part in parts if part in meanings("icons")), None)


def icons_for(kinds: Iterable[str], english: bool, kept: Mapping[str, str], sheet: str) -> dict[str, str]:
    """An icon for each kind: one that suits it, or else an emblem for its family."""
    kinds = sorted(kinds)
    emblems = emblems_of_families(map(family, kinds), kept, sheet)
    return {kind: icon_for(kind, english) or emblems[f"{sheet}#{family(kind)}"] for kind in kinds}


def badge_color(text: str, others: Iterable[str]) -> str | None:
    """Of a code such as {G} or [fire]. B is blue, unless U is. Light colours are darkened for the paper."""
    letters = {
        "R": "red",
        "G": "green",
        "U": "blue",
        "B": "black" if "U" in others else "blue",
        "Y": "yellow",
    }
    color = meanings("colors").get(letters.get(text) or template_name(text))
    return {"#efc23b": "#96701a", "#e58bab": "#b04a72", "#ebe7dc": None}.get(color or "", color)


def _phrases(name: str, english: bool) -> Iterator[str]:
    """The whole, then the likeliest noun: the last in "Fire Dragon", the first in "Potion of Fire"."""
    yield name
    for part in name.split("_of_"):
        words = part.split("_")
        yield from map("_".join, itertools.pairwise(words))
        yield from reversed(words) if english else words


def _compound_parts(word: str) -> Iterator[str]:
    yield from (word[start:] for start in range(1, len(word) - _SHORTEST_PART + 1))
    yield from (word[:end] for end in range(len(word) - 1, _SHORTEST_PART - 1, -1))


@cache
def _by_noun() -> dict[str, str]:
    """Two-word icons by the thing that they show: "crystal-wand" is a wand, and "tiger-head" a tiger."""
    found: dict[str, str] = {}
    for name in sorted(icon_pack.index(), key=lambda name: (not name.endswith("-head"), len(name))):
        first, _, last = name.partition("-")
        noun = first if last in ("head", "face") else last
        if len(noun) > 3 and noun.isalpha():
            found.setdefault(noun, name)
    return found
