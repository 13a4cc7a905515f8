"""What must be true of Our Town, at every player count."""

from amounts import AMOUNT, VALUES, amount, is_amount, total

from pnp.rules import check, error, exactly, figure, helper

ROAD_TYPES = {"dead end": "S", "straight": "EW", "bend": "SW", "three-way": "ESW", "four-way": "NESW"}
AMOUNT_COLUMNS = {
    "buildings": ["cost", "income", "upkeep", "reward"],
    "roads": ["cost", "income", "reward"],
    "all-goals": ["set", "you_start", "pools_start"],
    "events": ["you_gain", "you_lose", "pool_loses", "pay", "cost", "benefit"],
}


def in_play(deck, players):
    return deck.where(min_players={"max": players})


def town(game, players):
    return in_play(game["buildings", "roads"], players)


def rounds(game, players):
    return town(game, players).total // players - game.vars["hand"]


def listed(cell):
    return [part.strip() for part in str(cell).split(",") if part.strip()]


def earnings(game, players):
    """The most of each value that one player could earn, by playing the best card on every turn."""
    best = {}
    for value in VALUES.values():
        cards = town(game, players).cards
        incomes = sorted(amount(card.income)[value] for card in cards if card.owner == "builder")
        rewards = sorted((amount(card.reward)[value] for card in cards), reverse=True)
        best[value] = 0
        for turns_left in reversed(range(rounds(game, players))):
            if incomes and incomes[-1] * turns_left >= max(rewards, default=0):
                best[value] += incomes.pop() * turns_left
            elif rewards:
                best[value] += rewards.pop(0)
    return best


@check
def amounts_can_be_read(game):
    for deck, columns in AMOUNT_COLUMNS.items():
        for cell in (row[column] for row in game[deck] for column in columns):
            if not is_amount(cell):
                yield error(f'"{cell}" is not an amount of tokens', cell, hint="write it like 2H 1W 3C")


@check
def built_over_has_no_cycle(game):
    beneath = {card.name.key: card for card in game["buildings"].where(built_over={"blank": False})}
    for card in beneath.values():
        chain = [card.name, card.built_over]
        while chain[-1].key in beneath and chain[-1] not in chain[:-1]:
            chain.append(beneath[chain[-1].key].built_over)
        if chain[-1] == card.name:
            yield error(f"built over goes in a circle: {' over '.join(map(str, chain))}", card.built_over)


@check
def named_buildings_are_in_the_same_games(game):
    joins = {card.name.key: card.min_players for card in game["buildings"]}
    named = [(card, card.built_over, card.min_players) for card in game["buildings"]]
    named += [(goal, goal.buildings, goal.min_players) for goal in game["all-goals"]]
    for event in game["events"]:
        named += [(event, cell, game.player_counts[0]) for cell in (event.build, event.remove)]
    for card, cell, players in named:
        for name in listed(cell):
            if joins.get(name.lower(), players) > players:
                yield error(f"{card.name} names the {name}, which {players} players do not use", cell)


@check
def exits_match_the_type(game):
    yield game["roads"].expect_allowed("type", list(ROAD_TYPES))
    for road in game["roads"].where(type=list(ROAD_TYPES)):
        usual = ROAD_TYPES[road.type.key]
        turned = [sorted(usual.translate(str.maketrans("NESW", ("NESW" * 2)[n : n + 4]))) for n in range(4)]
        if sorted(listed(road.exits.text.upper())) not in turned:
            message = f'{road.name} is a {road.type}, but its exits are "{road.exits}"'
            yield error(message, road.exits, hint=f"write {', '.join(usual)}, or the same turned round")


@check
def a_four_way_can_start_the_town(game):
    fewest = game.player_counts[0]
    if not in_play(game["roads"], fewest).where(type="four-way"):
        yield error(f"{fewest} players have no four-way intersection to start the town", game["roads"])


@check
def every_player_can_draw_goals_of_any_faction(game):
    for faction in VALUES.values():
        for players in game.player_counts:
            have = in_play(game["all-goals"], players).where(faction=faction).total
            want = game.vars["goals_drawn"] * players
            if have < want:
                message = f"{players} players need {want} {faction.title()} goals; there are {have}"
                yield error(message, game["all-goals"])
                break


@check
def every_goal_fills_all_three_pools(game):
    for goal in game["all-goals"]:
        for value in VALUES.values():
            if not amount(goal.pools_start)[value]:
                yield error(f"{goal.name} starts the {value.title()} pool at zero", goal.pools_start)


@check
def each_value_can_be_earned(game):
    fewest = game.player_counts[0]
    income = total(town(game, fewest).where(owner="builder"), "income")
    for value in VALUES.values():
        if not income[value]:
            yield error(f"no card gives its owner {value.title()} with {fewest} players", game["buildings"])


@check
def every_goal_can_be_reached(game):
    most = {players: earnings(game, players) for players in game.player_counts}
    for goal in game["all-goals"]:
        for value, want in amount(goal.set).items():
            earned = [best[value] for players, best in most.items() if players >= goal.min_players]
            have = amount(goal.you_start)[value] + min(earned, default=want)
            if want > have:
                yield error(f"{goal.name} needs {want} {value.title()}; at most {have} can be had", goal.set)
        for name in listed(goal.buildings):
            if game["buildings"].where(name=name, owner="community"):
                yield error(f"{goal.name} cannot own the {name}: the community does", goal.buildings)


@check
def every_event_can_be_resolved(game):
    most = [earnings(game, players) for players in game.player_counts]
    for event in game["events"].where(kind="event"):
        # The building to build may have been discarded, so only paying, voting or removing is sure.
        if not (amount(event.pay) or event.vote or event.remove):
            yield error(f"{event.name} has no sure way to be resolved", event, hint="fill in Pay or Vote")
        if event.remove and event.remove != event.only_with:
            message = f"{event.name} removes the {event.remove}, which may not be in town"
            yield error(message, event.remove, hint="name it under Only With too")
        for value, price in amount(event.pay).items():
            if any(price > best[value] for best in most):
                yield error(f"{event.name} costs more {value.title()} than a player can earn", event.pay)


@check
def heroes_cover_real_troubles(game):
    heroes = game["events"].where(kind="hero")
    yield heroes.expect_required("cost", "benefit", "covers")
    yield heroes.expect_references("covers", game["events"].where(kind="event"), "trouble", separator=",")


@figure
def no_four_way(game):
    """Chance that no opening hand holds a four-way intersection"""
    return {
        f"{players} players": town(game, players).chance(
            game.vars["hand"] * players, exactly(0, type="four-way")
        )
        for players in game.player_counts
    }


@figure
def game_length(game):
    """Cards and rounds"""
    return [
        {"players": players, "cards": town(game, players).total, "rounds": rounds(game, players)}
        for players in game.player_counts
    ]


@figure
def economy(game):
    """Tokens on all the town cards"""
    cards = game["buildings", "roads"].cards
    sums = {column: total(cards, column) for column in AMOUNT_COLUMNS["buildings"]}
    return [
        {"value": value.title(), **{column: found[value] for column, found in sums.items()}}
        for value in VALUES.values()
    ]


@helper
def tokens(cell):
    return dict(amount(cell))


@helper
def with_icons(cell):
    return AMOUNT.sub(lambda found: f"**{found[1]}**{{{found[2].upper()}}}", str(cell))


@helper
def exits_of(road):
    return [side for side in "NESW" if side in road.exits.text.upper()]
