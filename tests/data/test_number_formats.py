import random

import pytest

from pnp.data.formats.number_format import show_number, show_text
from pnp.data.numbers import parse_number

CASES = [
    (1 / 3, "General", "0.333333333"),
    (-2.5, "General", "-2.5"),
    (2.5, "0", "3"),
    (1.005, "0.00", "1.01"),
    (-0.001, "0.0", "0.0"),
    (0.5, "#.##", ".5"),
    (0.125, "0.0%", "12.5%"),
    (1234567, "#,##0", "1,234,567"),
    (1500, '0.0,"k"', "1.5k"),
    (-3, '"$"0', "-$3"),
    (-3, "0_);[Red](0)", "(3)"),
    (0, '+0;-0;"–"', "–"),
    (0, "0;-0;;@", ""),
    (3, "#,##0.00\\ [$€-407]", "3.00 €"),
    (3, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "$3"),
    (1, '[=1]0" day";0" days"', "1 day"),
    (4, 'General" m"', "4 m"),
    (12345, "00-000", "12-345"),
    (12345, "0.00E+00", "1.23E+04"),
    (1.5, "# ?/?", "1 1/2"),
    (2, "# ?/?", "2"),
    (0.75, "?/8", "6/8"),
    (5, "@", "5"),
    (45360, "dd/mm/yyyy", "09/03/2024"),
    (45360, "[$-409]dddd, mmmm d", "Saturday, March 9"),
    (0.75, "h:mm AM/PM", "6:00 PM"),
    (1.5, "[h]:mm", "36:00"),
    (90.5 / 86400, "mm:ss.0", "01:30.5"),
]


@pytest.mark.parametrize(("number", "code", "shown"), CASES)
def test_formats(number, code, shown):
    assert show_number(number, code) == shown


def test_other_settings():
    assert show_number(1234.5, "#,##0.00", decimal=",") == "1.234,50"
    assert show_number(0, "yyyy-mm-dd", from_1904=True) == "1904-01-01"
    assert show_text("two", '0;0;0;"Level "@') == "Level two"


def test_what_is_shown_reads_back_as_the_number():
    chance = random.Random(2)
    for _ in range(500):
        number, mark = chance.randint(-(10**9), 10**9) / 100, chance.choice(".,")
        code = chance.choice(["0.00", "#,##0.00", '"$"#,##0.000', "#,##0%", "+0.00;-0.00"])
        assert parse_number(show_number(number, code, decimal=mark), mark) == number


def test_no_code_makes_it_fail():
    chance = random.Random(4)
    pieces = [*'0#?.,;%/"\\_*[]@ dmyhs1', "E+", "General", "[>1]", "[h]", "AM/PM"]
    for _ in range(5000):
        code = "".join(chance.choices(pieces, k=chance.randint(0, 8)))
        assert len(show_number(chance.choice([0, -1.5, 0.001, 45360, 1e300]), code)) < 1000
