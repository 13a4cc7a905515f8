"""What must be true of Dead Runners before it is printed."""

from pnp.rules import Dice, check, error, figure, helper

MIX = {
    1: {"base": 95, "special": 5, "uber": 0},
    2: {"base": 80, "special": 15, "uber": 5},
    3: {"base": 50, "special": 30, "uber": 20},
}
NUMERALS = {1: "I", 2: "II", 3: "III"}
BY_ACT = ("tiles", "zombies", "equipment")
WAYS_TO_WIN = ("escape", "cure", "military")
CORNERS = ("NE Search", "SE Search", "SW Search")

# What the templates know how to draw. Add a word here when you add its picture there.
SCENES = ["street", "park", "bridge", "harbor", "rooftop", "subway"]
MIDDLES = ["crossing", "circle", "plaza", "park", "market", "flood", "helipad", "hospital"]
ROOFS = ["tenement", "brownstones", "tower", "warehouse", "ward", "hall"]
YARDS = ["park", "pond", "court", "parking", "site", "camp"]


@check
def each_act_has_its_mix(game):
    yield game["acts"].expect_grid(act=list(MIX))
    for name in BY_ACT:
        yield game[name].expect_allowed("act", list(MIX))
        for act, shares in MIX.items():
            pile = game[name].where(act=act)
            yield pile.expect_total(min=20)
            if pile:
                yield pile.expect_ratio("tier", shares)


@check
def a_zombie_starts_each_later_act(game):
    for act in (1, 2):
        pile = game["zombies"].where(act=act)
        if not pile.where(starts_act=act + 1):
            message = f"no Act {numeral(act)} zombie starts Act {numeral(act + 1)}"
            yield error(message, pile, hint=f"put {act + 1} in the Starts Act column of one of them")
    for zombie in game["zombies"].where(starts_act={"blank": False}):
        if (zombie.act.number, zombie.starts_act.number) not in ((1, 2), (2, 3)):
            message = f"{zombie.name} is in act {zombie.act}, so it cannot start act {zombie.starts_act}"
            yield error(message, zombie.starts_act, hint="a zombie can start only the act after its own")


@check
def every_attack_can_be_rolled(game):
    weapons = game["equipment"].where(kind="weapon")
    for deck in (game["characters"], game["zombies"], weapons):
        yield deck.expect_required("Chance to Hit", "Damage")
        yield deck.expect_range("Chance to Hit", 1, 100)
        yield deck.expect_dice("Damage")
    yield weapons.expect_required("Range")


@check
def every_figure_can_move_and_be_hurt(game):
    for deck in (game["characters"], game["zombies"]):
        yield deck.expect_required("Movement", "Hit Points")
        yield deck.expect_range("Movement", 1)
        yield deck.expect_range("Hit Points", 0)


@check
def three_characters_for_each_survivor(game):
    most_survivors = max(game.player_counts) - 1
    yield game["characters"].expect_total(min=max(15, 3 * most_survivors))


@check
def every_search_spot_has_equipment_and_a_token(game):
    yield game["equipment"].expect_references("search", game["search"], "name")
    for corner in CORNERS:
        yield game["tiles"].expect_references(corner, game["search"], "name")
        yield game["hospital"].expect_references(corner, game["search"], "name")
    for act in MIX:
        for token in game["search"]:
            spots = count_spots(game, act, token.name)
            shown = f"Act {numeral(act)} has {spots} {token.name} spots"
            pile = game["equipment"].where(act=act)
            if spots and not pile.where(search=token.name):
                hint = f"set Search to {token.name} on one of that act's cards"
                yield error(f"{shown} but no {token.name} equipment", pile, hint=hint)
            if spots > token.copies:
                hint = f"raise its Count to {spots}"
                yield error(f"{shown} but there are only {token.copies} tokens", token, hint=hint)
        for kind in game["equipment"].where(act=act).values("search"):
            if not count_spots(game, act, kind):
                message = f"no Act {numeral(act)} tile has a {kind} spot, so that equipment cannot be found"
                yield error(message, kind, hint=f"add a {kind} spot to one of that act's tiles")


@check
def each_way_to_win_has_a_mission(game):
    equipment = game["equipment"]
    yield equipment.expect_allowed("kind", ["weapon", "item", "mission"])
    missions = equipment.where(kind="mission")
    if missions:
        yield missions.expect_allowed("way", WAYS_TO_WIN)
    for way in WAYS_TO_WIN:
        if not missions.where(way=way, act=3, goal={"min": 1}):
            hint = f"give an Act III mission the Way {way} and a Goal"
            yield error(f"no final mission lets the survivors win by {way}", equipment, hint=hint)


@check
def every_picture_can_be_drawn(game):
    for name in ("characters", "acts", "zombies", "equipment"):
        yield game[name].expect_allowed("scene", SCENES)
    for deck in (game["tiles"], game["hospital"]):
        yield deck.expect_allowed("middle", MIDDLES)
        for corner in ("NW", "NE", "SE", "SW"):
            yield deck.expect_allowed(f"{corner} Roof", ROOFS + YARDS)
        yield deck.expect_allowed("wrecks", ["N", "E", "S", "W", ""], separator=",")


@figure
def threat(game):
    """The average zombie of each act"""
    return [
        {
            "Act": numeral(act),
            "Hit Points": round(pile.sum("Hit Points") / pile.total, 1),
            "Wounds per attack": round(sum(map(wounds_per_attack, pile.cards)) / pile.total, 2),
        }
        for act in MIX
        if (pile := game["zombies"].where(act=act))
    ]


@figure
def search_spots(game):
    """Search spots in each act, with the hospital's in Act I"""
    kinds = game["search"].values("name")
    return [{"Act": numeral(act), **{k.text: count_spots(game, act, k) for k in kinds}} for act in MIX]


@helper
def numeral(act):
    return NUMERALS[int(act)]


@helper
def mix_of(act):
    return MIX[int(act)]


def count_spots(game, act, kind):
    """Tokens are cleared between acts, so one act's spots are the most that can need them at once."""
    tiles = game["tiles"].where(act=act).cards + (game["hospital"].cards if act == 1 else [])
    return sum(tile[corner] == kind for tile in tiles for corner in CORNERS)


def wounds_per_attack(row):
    return row.chance_to_hit.number / 100 * float(Dice(row.damage).mean)
