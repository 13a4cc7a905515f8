import random

import pytest

from pnp import PnpError
from pnp.data import Value
from pnp.game.formula import copies_from

NAMES = {"count": 3, "players": 4, "bonus": Value.of("2"), "blank": Value.of(""), "tier": Value.of("Base")}


@pytest.mark.parametrize(
    ("formula", "copies"),
    [
        ("count * players + bonus", 14),
        ("ceil(count / 2) + floor(players / 3) + 7 // 2 - 7 % 4", 3),
        ("max(1, min(count, bonus)) - -1", 3),
        ("count if tier == 'base' and not blank else 0", 3),
        ("5 if 2 <= players < 4 else 6", 6),
        ("blank or bonus or 1", 2),
        ("50 * 1.1", 55),
        ("ceil(50 * 1.1) + floor(100 * 0.29)", 84),
        ("1if players else 0", 1),
    ],
)
def test_formulas(formula, copies):
    assert copies_from(formula, NAMES) == copies


@pytest.mark.parametrize(
    "formula",
    [
        "",
        "1 / 0",
        "-1",
        "0.5",
        "9 ** 9",
        "1e999",
        "tier.text",
        "open('a')",
        "[1][0]",
        "'a' * 3",
        "tier + 1",
        "1+" * 200 + "1",
    ],
)
def test_what_is_no_formula(formula):
    with pytest.raises(PnpError):
        copies_from(formula, NAMES)


def test_arithmetic_agrees_with_python():
    chance = random.Random(1)

    def term(depth):
        if not depth:
            return chance.choice(["count", "players", "1", "7"])
        form = chance.choice(
            ["({} + {})", "({} * {})", "min({}, {})", "({} % {})", "({0} if {0} > {1} else {1})"]
        )
        return form.format(term(depth - 1), term(depth - 1) + ("+1" if "min" in form else ""))

    for formula in (term(2) for _ in range(300)):
        try:
            wanted = eval(formula, dict(NAMES))
        except ZeroDivisionError:
            continue
        assert copies_from(formula, NAMES) == wanted, formula
