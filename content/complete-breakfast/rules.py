from statistics import mode

from pnp.rules import check, error, figure, helper, warning


@helper
def has_vitamin(cereal, vitamin):
    return vitamin.key in (part.strip() for part in cereal["Vitamins"].key.split(","))


@figure
def vitamin_totals(game):
    """Cereals and calories for each vitamin"""
    totals = []
    for row in game["vitamins"]:
        cereals = [card for card in game["cereals"].cards if has_vitamin(card, row.vitamin)]
        calories = sum(card.calories.number or 0 for card in cereals)
        totals.append({"Vitamin": row.vitamin.text, "Cereals": len(cereals), "Calories": calories})
    return totals


@check
def vitamins_are_equally_common(game):
    counts = {line["Vitamin"]: line["Cereals"] for line in vitamin_totals(game)}
    usual = mode(counts.values())
    for vitamin, count in counts.items():
        if count != usual:
            yield error(
                f"vitamin {vitamin} is in {count} cereals; the others are in {usual}", game["cereals"]
            )


@check
def no_cereal_is_printed_twice(game):
    for cereal in game["cereals"]:
        if cereal.copies > 1:
            yield error(f"{cereal.copies} copies of {cereal.name} would tie on calories", cereal)


@check
def each_panel_adds_up(game):
    for cereal in game["cereals"]:
        fat, carbs, protein = (cereal[name].number or 0 for name in ("Fat", "Carbs", "Protein"))
        calories = 9 * fat + 4 * carbs + 4 * protein
        if cereal.calories != calories:
            message = f"the fat, carbs and protein of {cereal.name} make {calories:g} calories"
            yield warning(message, cereal.calories, hint="a gram of fat has 9; of carbs or protein, 4")
