"""Renews docs/games.md, its pictures, and the README's."""

import tempfile
import textwrap

from contact_sheet import DOCS, GAP, save, side_by_side
from PIL import Image
from showcase import exported, on_ground, save_small

import pnp
from pnp.core.diagnostics import plural
from pnp.game.catalog import bundled_games
from pnp.game.kinds import KINDS
from pnp.pipeline.prepare import prepare_cached
from pnp.render.png import face_image

HEADLINERS = ("koi-pond", "dead-runners", "hotdog-cart", "our-town")
TALLEST = 290
INTRODUCTION = """# The bundled games

<!-- docs/renew/games.py writes this page. -->

You can print any of these games, or copy one and make it your own. Replace `koi-pond` with the short name
that is under a game's picture:

```
pnp build koi-pond
pnp new my-game --like koi-pond
```

In the editor, they are on the home page, under **Or copy a finished game**.

A *variant* is another way to play or print a game. To get one, add its name, as in `--variant lake`.

Each game is an unofficial edition. Its rules credit the designer, and say which parts were added for pnp.
The cards' text and art are model-written, and have not been playtested. The pictures are each game's
[showcase](showcase.md).
"""


def picture_of(face, dpi):
    return face_image(face, dpi=min(dpi, TALLEST * 25.4 / face.outline.height), transparent=True)


def wrapped(text):
    return textwrap.fill(" ".join(text.split()), 120, break_on_hyphens=False)


def section(game):
    fewest, most = game.player_range or (None, None)
    facts = [f"`{game.name}`"]
    facts += [f"{fewest} players" if fewest == most else f"{fewest} to {most} players"] if fewest else []
    kinds = {}
    for each in game.components.values():
        if each.traits.in_play:
            kinds[each.kind] = kinds.get(each.kind, 0) + each.settings.get("dice", each.copies)
    facts.append(", ".join(plural(count, kind, KINDS[kind].plural) for kind, count in kinds.items()))
    boxes = [each.kind for each in game.components.values() if each.traits.holds]
    names = {"box": ("two-piece box", "two-piece boxes"), "tuckbox": ("tuckbox", "tuckboxes")}
    facts += (
        [", ".join(plural(boxes.count(kind), *names[kind]) for kind in names if kind in boxes)]
        if boxes
        else []
    )
    if variants := game.settings["variant"]:
        facts.append("variants: " + ", ".join(f"`{name}`" for name in variants))
    about = wrapped(f"{game.settings['description']} {game.settings['credit']}")
    image = f"![The banner of {game.title}](pictures/games/{game.name}.jpg)"
    if game.name in HEADLINERS:
        about += f"\n\n![The components of {game.title}](pictures/games/{game.name}-spread.jpg)"
    return f"\n## {game.title}\n\n{image}\n\n{wrapped(' · '.join(facts))}\n\n{about}\n"


def headliners(drawn):
    def fronts(name, *picks):
        return [drawn[name][component].face(piece) for component, piece in picks]

    rows = [
        fronts("koi-pond", *(("koi", name) for name in ("Maple Dance", "Still Water", "Rich Harvest")))
        + fronts("koi-pond", ("visitors", "Red Crane"), ("visitors", "Blue Cat"), ("box", "")),
        fronts("dead-runners", ("zombies", "Pizza Rat"), ("equipment", "Fire Axe"))
        + fronts("hotdog-cart", ("toppings", "Ketchup"), ("customers", "Lifeguard"))
        + fronts("our-town", ("goals", "The Banker"), ("story-box", "")),
    ]
    strips = [side_by_side([picture_of(face, 100) for face in row], "#22313a") for row in rows]
    picture = Image.new("RGB", (max(each.width for each in strips), strips[0].height * 2 - GAP), "#22313a")
    for index, strip in enumerate(strips):
        picture.paste(strip, ((picture.width - strip.width) // 2, index * (strip.height - GAP)))
    return picture


(DOCS / "pictures" / "games").mkdir(exist_ok=True)
page, drawn = INTRODUCTION, {}
for name in dict.fromkeys((*HEADLINERS, *bundled_games())):
    game = pnp.load(name)
    with tempfile.TemporaryDirectory() as folder:
        pictures = exported(game, folder)
    save_small(on_ground(pictures["banner"], 1000), f"games/{name}.jpg")
    if name in HEADLINERS:
        save_small(on_ground(pictures["spread"], 1000), f"games/{name}-spread.jpg")
        drawn[name] = prepare_cached(game).components
    page += section(game)
(DOCS / "games.md").write_text(page, encoding="utf-8")
save(headliners(drawn), "headliners.jpg")
