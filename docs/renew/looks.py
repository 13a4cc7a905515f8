"""Draws the gallery in docs/looks.md: for each look, three cards, a back, tokens, a box and a rulebook."""

import sys
import tempfile
from pathlib import Path

import tomlkit
from contact_sheet import DOCS, save, side_by_side
from PIL import Image

import pnp
from pnp.core.files import GameFiles
from pnp.data import Reader
from pnp.game.bare.columns import place_columns
from pnp.game.looks import look_names, take_look
from pnp.pipeline.prepare import prepare
from pnp.render.png import face_image

HEADER = "Name,Cost,Type,Power,Guard,Text,Flavor\n"
SPARE = """Old Lighthouse,3,Place,1,4,Look at the top three cards of the deck.,It has never missed a night.
Red Fox,2,Animal,3,1,**Quick.** Take a card from another player.,
Lucky Horseshoe,1,Item,-,-,Roll again and keep either result.,Hang it the right way up."""
GAMES = {
    "fantasy": (
        "Ember Vale",
        """Fire Dragon,7,Beast,7,6,**Flying.** Deal 2 damage to each enemy.,
Elven Archer,2,Champion,2,1,Deal 1 damage to any target.,She never needs a second arrow.
Crystal Ball,3,Relic,-,-,"Look at the top three cards, and keep one.",Tomorrow is a little cloudy.""",
    ),
    "sci-fi": (
        "Far Signal",
        """Scout Ship,2,Fleet,2,1,**Jump.** Move to any explored sector.,
Mining Robot,3,Crew,1,4,Gain 2 ore at the start of your turn.,
Satellite,1,Relay,-,-,Look at the top three cards and keep one.,Somebody is still listening.""",
    ),
    "horror": (
        "Hollow Hill",
        """The Raven,2,Omen,1,2,Look at another player's hand.,It knows your name.
Pale Ghost,4,Haunting,3,5,Each player discards a card.,
Skeleton Key,1,Relic,-,-,Open any door. You may not close it.,It is always cold.""",
    ),
    "western": (
        "Dry Gulch",
        """Wild Horse,3,Critter,3,2,Move two more spaces this turn.,
Dynamite,2,Gear,-,-,Everyone in town discards a card.,Short fuse. Long story.
Steam Locomotive,6,Railroad,5,6,Collect $2 from each player.,""",
    ),
    "nature": (
        "Hedgerow",
        """Barn Owl,4,Bird,4,2,Take a mouse from any meadow.,
Red Squirrel,2,Mammal,1,2,Score 1 for each acorn that you hold.,
Chanterelles,1,Fungus,-,-,Worth 3 beside an oak.,They smell of apricots.""",
    ),
    "deco": (
        "The Gilded Hour",
        """Saxophone,3,Band,3,2,Every guest stays one more round.,
Zeppelin,6,Travel,5,4,Take the top card of any pile.,
Pocket Watch,2,Heirloom,-,-,Take another turn after this one.,Fashionably late.""",
    ),
    "kids": (
        "Picnic Party",
        """Happy Turtle,1,Friend,1,5,Take one slow step.,
Bouncy Rabbit,3,Hopper,4,2,Hop over the next player!,
Cupcake,2,Treat,-,-,Everyone draws a card.,Yum!""",
    ),
    "comic": (
        "Mega City",
        """Giant Robot,6,Villain,8,6,**Stomp!** Knock out any sidekick.,
Jetpack,2,Gadget,-,-,Fly to any rooftop in the city.,Mind the pigeons.
Thunder Fist,4,Hero,5,3,Hit twice if you moved this turn.,""",
    ),
}
SUBTITLE = "A card game in twenty minutes"
TOKENS = "Name\nCoin\nHeart\nStar\n"
HEIGHT = 256  # pixels


def write_game(folder, look):
    title, rows = GAMES.get(look, ("Harbour Town", SPARE))
    (folder / "cards.csv").write_text(HEADER + rows, encoding="utf-8")
    (folder / "tokens.csv").write_text(TOKENS, encoding="utf-8")
    (folder / "rulebook.md").write_text(
        f"# {title}\n\n## What is in the box\n\n{{{{ components() }}}}\n\n## Your turn\n\n"
        "1. **Draw** a card.\n2. **Play** a card, and pay its cost.\n3. **Discard** down to five.\n\n"
        "> [!TIP]\n> Keep a cheap card for the last round.\n\n## The end\n\n"
        "When the deck runs out, everyone takes one more turn. Then add up the Power of your cards.\n\n"
        "| Tokens | Points |\n| --- | ---: |\n| Coin | 1 |\n| Heart | 2 |\n| Star | 5 |\n",
        encoding="utf-8",
    )
    components = {
        "cards": ({"kind": "card", "data": "cards.csv"}, (63.5, 88.9)),
        "tokens": ({"kind": "token", "data": "tokens.csv", "shape": "circle"}, (25, 25)),
        "box": ({"kind": "tuckbox", "holds": ["cards"], "extra_depth": 14}, (63.5, 88.9)),
        "rulebook": ({"kind": "booklet", "size": "a6"}, (105, 148)),
    }
    game = {"title": title, "subtitle": SUBTITLE, "players": [2, 4], "component": {}}
    game["description"] = "Draw a card, play a card, and have the most points when the deck runs out."
    files = GameFiles(folder)
    for name, (settings, size) in components.items():
        table = Reader(files).read(settings["data"]) if "data" in settings else None
        taken = take_look(
            look, settings["kind"], size, table, table and place_columns(table, files), name=name
        )
        game["style"], game["component"][name] = taken.style, settings | taken.settings
        for path, data in taken.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
    (folder / "game.toml").write_text(tomlkit.dumps(game), encoding="utf-8")


def drawn(look):
    with tempfile.TemporaryDirectory() as folder:
        write_game(Path(folder), look)
        prepared = prepare(pnp.load(folder))
    for found in prepared.report:
        if found.severity != "note":
            print(look, found.code, found.message)
    return {name: component.designs for name, component in prepared.components.items()}


def picture(face, height=HEIGHT):
    return face_image(face, dpi=2 * 25.4 * height / face.outline.height, transparent=True).reduce(2)


def stacked(images):
    column = Image.new("RGBA", (images[0].width, HEIGHT))
    for index, image in enumerate(images):
        column.paste(image, (0, index * (HEIGHT - image.height) // (len(images) - 1)))
    return column


def gallery(pieces):
    cards, box = pieces["cards"], {design.key: design.front for design in pieces["box"]}
    tokens = stacked([picture(token.front, HEIGHT // 3 - 4) for token in pieces["tokens"]])
    faces = [*(card.front for card in cards), cards[0].back]
    return side_by_side(
        [*map(picture, faces), tokens, picture(box["front"]), picture(pieces["rulebook"][1].front)]
    )


if __name__ == "__main__":
    (DOCS / "pictures" / "looks").mkdir(exist_ok=True)
    for name in sys.argv[1:] or look_names():
        save(gallery(drawn(name)), f"looks/{name}.jpg")
