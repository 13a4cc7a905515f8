"""Draws the pictures in docs/layout.md and docs/from-other-tools.md from those pages' own examples."""

import re

from art import picture_of
from contact_sheet import DOCS, save

from templates import contact_sheet, faces_of

DECK = """[component.cards]
size = "poker"
front = "own.xml.j2"
[[component.cards.rows]]
Name = "Old Watchtower"
Colour = "#24425f"
Art = "valley.svg"
Rules = "Look at the top three cards of the deck. Keep one, and put the others back in any order."
[[component.cards.rows]]
Name = "Fire Drake"
Colour = "#9c3229"
Art = "🐉"
Rules = "**Flying.** When this attacks, deal 2 :broadsword: to each blocker. It cannot attack next turn."
[[component.cards.rows]]
Name = "Castle Gate"
Colour = "#2f6f43"
Art = "🏰"
Rules = "While this stands, nobody may attack you. *Pay 1 gold each turn, or discard it.*"
"""


def deck(template):
    return contact_sheet(faces_of(DECK, template), 92)


layout = (DOCS / "layout.md").read_text(encoding="utf-8")
for name, code in re.findall(r"(?s)pictures/(layout-(?:card|shapes)\.png)\).*?```xml\n(.*?)```", layout):
    save(deck(code) if code.startswith("<face") else picture_of(code, dpi=250), name)
ported = re.search(r"(?s)```xml\n(.*?)```", (DOCS / "from-other-tools.md").read_text(encoding="utf-8"))
save(deck(ported[1]), "from-squib.png")
