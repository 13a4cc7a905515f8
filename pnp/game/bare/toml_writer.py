"""Writes what was inferred as a game.toml that a designer can read and change."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pnp.core.file_names import FileNames
from pnp.data import Column
from pnp.data.columns import template_name
from pnp.data.value import fold
from pnp.game.bare.columns import SLOTS
from pnp.game.bare.decks import Deck
from pnp.game.bare.looks import badge_color, colors_for, icon_for, icons_for, palette
from pnp.game.bare.markup import badge_text
from pnp.game.bare.words import cjk_language, known_role, meanings

_NOTHING: Mapping[str, str] = {}
_EXPLAINED = {
    "header_row": "0 for no header",
    "blank_count": "how many copies an empty quantity means",
    "encoding": "unless the file is saved as Unicode",
    "count": "the quantity column; false for one of each",
    "transpose": "one card to a column",
    "use_columns": "what stands beside these is not part of the list",
    "needs": "a row with none of these is a placeholder",
}
_SLOTS_OF = {
    "classic.xml.j2": [slot for slot in SLOTS if slot != "back_art"],
    "party.xml.j2": ["text", "type", "icon", "color", "footer"],
    "image.xml.j2": ["art"],
}
_FOUND_BY_NAME = {"art": ("art", "image", "picture"), "icon": ("icon",)}


def toml_value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _pairs(values: Mapping[str, Any]) -> Iterator[str]:
    for key, value in values.items():
        yield f"{_key(key)} = {toml_value(value)}"


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml_value(key)


def game_toml(
    title: str,
    decks: Sequence[Deck],
    templates: Mapping[str, str] = _NOTHING,
    styles: Sequence[Mapping[str, Any]] = (),
) -> str:
    """`templates` names the game's own copy of each shared template that has one. `styles` gives each deck
    its "icons" and its "absent" marks."""
    lines = ["format = 1", f"title = {toml_value(title)}"]
    lines += _text_settings(decks)
    kinds = colors_for({kind for deck in decks for kind in texts_in(deck, "type")}, decks[0].choices.colors)
    names = FileNames()
    for index, deck in enumerate(decks):
        own_title = deck.table.place.sheet if len(decks) > 1 else None
        name = names.stem(own_title or "cards")
        table = f"component.{_key(name)}"
        lines += ["", f"[{table}]", *_pairs({"title": own_title} if own_title else {})]
        lines += _pairs({"data": deck.source})
        lines += [f"{key} = {toml_value(value)}  # {_EXPLAINED[key]}" for key, value in deck.reading.items()]
        lines.append(f"size = {toml_value(deck.size)}  # pnp list sizes shows the others")
        if deck.long_text:
            lines.append(
                f"long_text = {toml_value(deck.long_text)}  # where a text that does not fit goes on"
            )
        if deck.markup.unknown:
            lines.append('allow = ["raw-markup"]  # remove this to find the codes that pnp does not know')
        back = "image.xml.j2" if "back_art" in deck.placed.slots else "back.xml.j2"
        lines += _pairs({"front": templates.get(deck.template, deck.template), "back": back})
        lines += _rewrites(deck, table)
        lines += _columns(deck, table)
        lines += _style(deck, table, own_title, palette()[index % len(palette())])
        if styles and styles[index].get("absent"):
            lines.append(f"absent = {toml_value(styles[index]['absent'])}  # stats to leave off a card")
        lines += _colors(deck, table, kinds)
        lines += _icons(deck, table, styles[index].get("icons", {}) if styles else None)
    return "\n".join(lines) + "\n"


def _text_settings(decks: Sequence[Deck]) -> Iterator[str]:
    if decks[0].choices.color_emoji:
        yield 'emoji = "color"  # or "ink", for the colour of the text'
    breaks = {mark for deck in decks for mark in deck.markup.line_breaks}
    breaks |= {"\\n" for deck in decks for text in texts_in(deck, "rules") if "\\n" in text}
    if breaks:
        yield "line_breaks = [" + ", ".join(f"'{mark}'" for mark in sorted(breaks)) + "]"
    words = "".join(text for deck in decks for slot in ("name", "rules") for text in texts_in(deck, slot))
    if language := cjk_language(words):
        yield f'language = "{language}"  # chooses among the fonts on this computer'
    if codes := sorted({code for deck in decks for code in deck.markup.badges}):
        yield from (
            "",
            "# Codes that print as badges. Any icon will do instead: pnp list icons WORD",
            "[icons]",
        )
        for code in codes:
            text = badge_text(code)
            color = badge_color(text, map(badge_text, codes))
            icon = {"icon": f"badge:{text}"} | ({"color": color} if color else {})
            yield f"{_key(code)} = {{ {', '.join(_pairs(icon))} }}"


def _rewrites(deck: Deck, table: str) -> Iterator[str]:
    for key, columns in deck.rewrites.items():
        yield from ("", f"[{table}.{key}]")
        for column, how in columns.items():
            value = f"{{ {', '.join(_pairs(how))} }}" if isinstance(how, dict) else toml_value(how)
            yield f"{_key(column)} = {value}"


def texts_in(deck: Deck, slot: str) -> list[str]:
    column = deck.placed.slots.get(slot)
    texts = (row.by_name[column.name].text for row in deck.table.rows) if column else ()
    spellings: dict[str, str] = {}
    for text in filter(None, texts):
        spellings.setdefault(fold(text), text)
    return list(spellings.values())


def _called(column: Column | None) -> str:
    """The header as typed, if that finds the column."""
    if column is None:
        return ""
    return column.label if template_name(column.label) == column.name else column.name


def _columns(deck: Deck, table: str) -> Iterator[str]:
    placed = deck.placed
    yield from ("", '# Which column goes where on the card; "" for none.')
    for column, reason in placed.left_off.items():
        yield f"# Not on the cards: {toml_value(column.label)} ({reason})."
    yield f"[{table}.columns]"
    # A column that is still empty gets its place now, so that filling it in later is enough.
    waiting = {
        known_role(c): c for c in deck.table.columns if not any(r.by_name[c.name].text for r in deck.table)
    }
    slots = {slot: _called(placed.slots.get(slot) or waiting.get(slot)) for slot in _SLOTS_OF[deck.template]}
    if deck.template == "party.xml.j2":
        slots["text"] = _called(placed.slots["rules"])
    if "back_art" in placed.slots:
        slots["back_art"] = _called(placed.slots["back_art"])
    # "" would keep off a column of pictures that is added later.
    present = {word for column in deck.table.columns for word in (column.name, known_role(column))}
    absent = {slot for slot, names in _FOUND_BY_NAME.items() if present.isdisjoint(names)}
    yield from _pairs({slot: name for slot, name in slots.items() if name or slot not in absent})


def _style(deck: Deck, table: str, own_title: str | None, color: str) -> Iterator[str]:
    yield from ("", f"[{table}.style]")
    yield from _pairs({"color": color} | ({"back_title": own_title} if own_title else {}))
    if deck.template == "image.xml.j2" or "back_art" in deck.placed.slots:
        yield "finished = true  # turn each picture to fit, keep its own bleed, and fill its corners"
    if deck.template == "classic.xml.j2":
        yield f"stats = {toml_value(list(map(_called, deck.placed.stats)))}  # columns shown as badges"
        yield f"details = {toml_value(list(map(_called, deck.placed.details)))}  # columns in small print"


def _colors(deck: Deck, table: str, kinds: Mapping[str, str]) -> Iterator[str]:
    named = meanings("colors")
    colors = {text: named[word] for text in texts_in(deck, "color") if (word := template_name(text)) in named}
    colors = {kind: kinds[kind] for kind in texts_in(deck, "type")} | colors
    if colors:
        yield from ("", f"[{table}.style.colors]", *_pairs(colors))


def _icons(deck: Deck, table: str, chosen: Mapping[str, str] | None) -> Iterator[str]:
    slots = deck.placed.slots
    cards = [{slot: row.by_name[column.name].text for slot, column in slots.items()} for row in deck.table]
    if all(card.get("art") or card.get("icon") for card in cards):
        return
    english = deck.english
    of_kinds = icons_for(texts_in(deck, "type"), english, deck.choices.emblems, deck.given.name)
    icons = dict(of_kinds) | dict(chosen or {})
    for card in cards if chosen is None else ():
        if (name := card.get("name")) and name not in icons:
            icons[name] = icon_for(name, english) or of_kinds.get(card.get("type", ""), "")
    if icons:
        yield from (
            "",
            "# For cards with no picture, by name or else by type. To find more: pnp list icons WORD",
        )
        yield from (f"[{table}.style.icons]", *_pairs(icons))
