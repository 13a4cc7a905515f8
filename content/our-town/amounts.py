"""Amounts of tokens as the workbook writes them: "2W 1H" is two Wealth and one Happiness."""

import re
from collections import Counter

VALUES = {"H": "happiness", "W": "wealth", "C": "culture"}
AMOUNT = re.compile(r"\b(\d+) ?([HWC])\b", re.IGNORECASE)


def amount(cell):
    found = Counter()
    for number, letter in AMOUNT.findall(str(cell)):
        found[VALUES[letter.upper()]] += int(number)
    return +found


def is_amount(cell):
    return not AMOUNT.sub("", str(cell)).strip(" ,")


def total(rows, *columns):
    return sum((amount(row[column]) for row in rows for column in columns), Counter())
