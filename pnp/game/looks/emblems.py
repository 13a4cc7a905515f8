"""An icon for each name and a colour for each type, so that cards can be told apart across a table."""

import itertools
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from pnp.core import icon_pack
from pnp.data import Table
from pnp.data.columns import template_name
from pnp.game.bare.columns import Placement
from pnp.game.bare.looks import family
from pnp.game.bare.words import is_foreign, listed, meanings
from pnp.game.looks.catalog import DEFAULT, LOOKS, Look, find_look
from pnp.game.looks.cells import spellings

_LONGEST_NAME = 4  # words; one word of a longer name says little about the card
_SHORTEST_WORD = 3


def emblems_for(
    table: Table, placed: Placement, look: Look, kept: Mapping[str, str], for_all: bool = True
) -> dict[str, str]:
    """By name, or by type if cards have no names. Those in `kept` stay, and row order plays no part.

    Unless `for_all`, a name that no icon fits gets none."""
    column = placed.slots.get("name") or placed.slots.get("type")
    pictures = [placed.slots[slot].name for slot in ("art", "icon") if slot in placed.slots]
    rows = [row for row in table.rows if not any(row.by_name[name].text for name in pictures)]
    names = spellings(rows, column) if column else []
    chosen = {name: kept[name] for name in names if kept.get(name) in icon_pack.index()}
    taken = set(chosen.values())
    english = not any(is_foreign(each, plain=True) for each in placed.slots.values())
    # "Dragon" gets the dragon before "Dragon Egg" does.
    for name in sorted(names, key=lambda name: (len(name.split()), name)):
        if name not in chosen and (icon := next((i for i in _fitting(name, english) if i not in taken), "")):
            chosen[name] = icon
            taken.add(icon)
    if not for_all:
        return {name: chosen.get(name, "") for name in names}
    chosen |= _dealt(
        [name for name in names if name not in chosen],
        [look.emblems, _abstract(), find_look(DEFAULT).emblems],
        taken,
    )
    return {name: chosen[name] for name in names}


def tones_for(kinds: Iterable[str], look: Look, kept: Mapping[str, str]) -> dict[str, str]:
    """Fire is the look's red, and other types get the tones that are left."""
    kinds = sorted(kinds)
    chosen = {family(kind): kept[kind] for kind in kinds if kind in kept}
    families = sorted(set(map(family, kinds)) - chosen.keys())
    for name in families:
        if (tone := named_tone(name, look)) and tone not in chosen.values():
            chosen[name] = tone
    tones = list(look.tones.values())
    free = itertools.chain([tone for tone in tones if tone not in chosen.values()], itertools.cycle(tones))
    chosen |= {name: next(free) for name in families if name not in chosen}
    return {kind: chosen[family(kind)] for kind in kinds}


def named_tone(word: str, look: Look) -> str | None:
    """The look's tone for a word such as "rouge" or "water"."""
    colors = meanings("colors")
    color = colors.get(template_name(word))
    return next((tone for name, tone in look.tones.items() if colors[name] == color), None)


def _dealt(names: Sequence[str], pools: Sequence[Sequence[str]], taken: set[str]) -> dict[str, str]:
    """Each name draws from the first pool that has any left. When all are spent, they are used again."""
    dealt, free = {}, [[icon for icon in pool if icon not in taken] for pool in pools]
    for name in sorted(names):
        if not any(free):
            free = [list(pool) for pool in pools]
        pool = next(filter(None, free))
        dealt[name] = pool[zlib.crc32(name.encode(errors="replace")) % len(pool)]
        free = [[icon for icon in pool if icon != dealt[name]] for pool in free]
    return dealt


def _fitting(name: str, english: bool) -> Iterator[str]:
    """Icons of the very thing that is named, best first. Icons have English names: Hut and Gift mislead."""
    whole = template_name(name)
    words = [word for word in whole.split("_") if len(word) >= _SHORTEST_WORD and word.isalpha()]
    phrases = [whole]
    if len(words) <= _LONGEST_NAME:
        for part in whole.split("_of_"):  # the noun is last in "Fire Dragon", first in "Potion of Fire"
            own = [word for word in part.split("_") if word in words]
            phrases += [*map("_".join, itertools.pairwise(own)), *(own[::-1] if english else own)]
    others: list[str] = []
    for phrase in phrases:
        for word in dict.fromkeys((phrase, phrase.removesuffix("s"), phrase.removesuffix("es"))):
            if word in meanings("icons") and not (english and word in listed("false_friends")):
                yield meanings("icons")[word]
                others += _kinds_of()[word] if english else ()
            icon = word.replace("_", "-")
            if icon in icon_pack.index() and word not in listed("misleading") and (english or len(word) > 4):
                yield icon
            if english and f"{icon}-head" in icon_pack.index():
                yield f"{icon}-head"
    yield from others


@cache
def _kinds_of() -> dict[str, list[str]]:
    """For a second sword: "ancient-sword", "shard-sword" and so on."""
    found = defaultdict(list)
    for name in sorted(icon_pack.index()):
        if name.count("-") == 1:
            found[name.partition("-")[2]].append(name)
    return found


@cache
def _abstract() -> list[str]:
    return (LOOKS / "spare-emblems.txt").read_text(encoding="utf-8").split()
