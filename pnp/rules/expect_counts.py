"""Checks on how many there are, shared by game.toml and rules.py."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from pnp.core.diagnostics import Diagnostic, error, first_few, nearest, plural
from pnp.data import Value
from pnp.rules.amounts import Amount, bad_check, is_number
from pnp.rules.findings import collect_outcome
from pnp.rules.groups import Groups, key_of, shown
from pnp.rules.ratio import RatioOutcome, advice, in_words, nearest_split
from pnp.rules.rows import Rows

MAX_GRID = 100_000


def _mend(amount: Amount, have: int, noun: str) -> str:
    short = amount.shortfall(have)
    return f"{'add' if short > 0 else 'remove'} {in_words(abs(short), noun)}"


def _distinct(values: Iterable[Any], what: str) -> list[Any]:
    listed = list(values)
    if not listed:
        raise bad_check(f"{what} lists no values, so it checks nothing", "list at least one")
    if len(set(map(key_of, listed))) < len(listed):
        raise bad_check(f"{what} lists a value twice", "capitals and spaces make no difference; keep one")
    return listed


def total(deck: Rows, amount: Amount) -> Iterator[Diagnostic]:
    if not amount.allows(deck.total):
        noun = deck._noun + ("" if amount.low == 1 and amount.high in (1, math.inf) else "s")
        message = f"{deck.name}: want {amount} {noun}{amount.why}; have {deck.total}"
        yield error("total", message, deck.place, _mend(amount, deck.total, deck._noun))


def counts(deck: Rows, by: str, wanted: Mapping[Any, Any]) -> Iterator[Diagnostic]:
    groups, listed = deck.by(by), Groups(wanted.items(), None)
    strays = [shown(value) for value in groups if value not in listed]
    for value in _distinct(wanted, "counts"):
        amount, group = Amount.of_copies(wanted[value]), groups[value]
        if not amount.allows(group.total):
            hint = _mend(amount, group.total, f"{shown(value)} {deck._noun}")
            if group.total < amount.low and (typo := nearest(shown(value), strays)):
                hint += f'; is "{typo}" a slip for "{shown(value)}"?'
            message = f"{deck.name}, {deck._header(by)} {shown(value)}: want {amount}{amount.why}"
            yield error("counts", f"{message}; have {group.total}", (group or deck).place, hint)


def _weight(share: object) -> Fraction:
    share = float(share) if isinstance(share, Value | Fraction) else share
    if not is_number(share) or share < 0:
        raise bad_check(
            f'"{share}" is not a share', "use numbers from 0 up, like { base = 80, special = 20 }"
        )
    return Fraction(share).limit_denominator(10**9)


def ratio(deck: Rows, by: str, wanted: Mapping[Any, Any]) -> Iterator[Diagnostic]:
    listed = _distinct(wanted, "ratio")
    weights = [_weight(share) for share in wanted.values()]
    if not any(weights):
        raise bad_check("every share of the ratio is 0", "give at least one value a share")
    have, known = deck.counts(by), Groups(wanted.items(), None)
    strays = [value for value in have if value not in known]
    values = [shown(value) for value in (*listed, *strays)]
    had = [have[value] for value in (*listed, *strays)]
    shares = "/".join(f"{float(weight):g}" for weight in weights)
    weights += [Fraction(0)] * len(strays)
    want = nearest_split(weights, had)
    hint = advice(values, had, want, deck._noun)
    collect_outcome(
        RatioOutcome(
            deck.name, deck._header(by), tuple(values), tuple(weights), tuple(want), tuple(had), hint
        )
    )
    if hint:
        wants = ", ".join(
            f"{value} {count}" for value, count in zip(values[: len(listed)], want, strict=False)
        )
        haves = ", ".join(map(str, had[: len(listed)]))
        if strays:
            haves += ", and " + first_few([f'{have[value]} "{shown(value)}"' for value in strays])
        message = f"{deck.name}: want {wants} ({shares} of {deck.total}); have {haves}"
        yield error("ratio", message, deck.place, hint)


def _compared(deck: Rows, by: Sequence[str]) -> Groups[Rows]:
    groups = deck.by(*by)
    if len(groups) < 2:
        message = f"{deck.name} has only one {' and '.join(by)}, so there is nothing to compare"
        raise bad_check(message, "check the column, and any where")
    return groups


def equal(deck: Rows, by: Sequence[str], sum_of: str | None) -> Iterator[Diagnostic]:
    groups = _compared(deck, by)
    sizes = [
        (value, round(group.sum(sum_of), 9) if sum_of else group.total) for value, group in groups.items()
    ]
    usual = Counter(size for _, size in sizes).most_common(1)[0][0]
    if odd := [(value, size) for value, size in sizes if size != usual]:
        what = f"the same total {deck._header(sum_of)}" if sum_of else f"as many {deck._noun}s"
        have = first_few([f"{shown(value)} {size:.12g}" for value, size in sizes], 12)
        message = f"{deck.name}: want {what} for each {' and '.join(map(deck._header, by))}; have {have}"
        hint = f"bring {first_few([shown(value) for value, _ in odd])} to {usual:.12g}"
        yield error("equal", message, groups[odd[0][0]].place, hint)


def alike(deck: Rows, by: Sequence[str], columns: Sequence[str]) -> Iterator[Diagnostic]:
    groups = _compared(deck, by)
    _distinct(columns, "alike")
    tallies = [(value, group.counts(*columns)) for value, group in groups.items()]
    shapes = [frozenset((key_of(card), count) for card, count in tally.items()) for _, tally in tallies]
    model_name, model = tallies[shapes.index(Counter(shapes).most_common(1)[0][0])]
    what = " and ".join(map(deck._header, columns))
    for value, tally in tallies:
        cards = [*model, *(card for card in tally if card not in model)]
        gaps = [f"{tally[c]} of {shown(c)} (not {model[c]})" for c in cards if tally[c] != model[c]]
        if gaps:
            message = (
                f"{groups[value].name}: want the same {what} as {shown(model_name)}; have {first_few(gaps)}"
            )
            yield error(
                "alike", message, groups[value].place, f"make {shown(value)} match {shown(model_name)}"
            )


def _axis(deck: Rows, column: str, given: object) -> Sequence[Any]:
    if given is None:
        return _distinct(deck.values(column), f'the column "{column}"')
    if isinstance(given, Mapping):
        low, high, _ = Amount.of(given)
        if not high - low < MAX_GRID or low % 1 or high % 1:
            raise bad_check(f"the grid's {column} needs two whole ends", "write it like { min = 1, max = 9 }")
        return range(int(low), int(high) + 1)
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise bad_check(f"the grid's {column} needs a list of values", 'write it like ["red", "blue"]')
    return _distinct(given, f"the grid's {column}")


def grid(deck: Rows, given: Mapping[str, Any], copies: Amount) -> Iterator[Diagnostic]:
    columns = _distinct(given, "grid")
    axes = [_axis(deck, column, given[column]) for column in columns]
    if math.prod(map(len, axes)) > MAX_GRID:
        raise bad_check(f"the grid has more than {MAX_GRID:,} combinations", "check its columns")
    groups = deck.by(*columns)
    cells = [cell[0] if len(cell) == 1 else cell for cell in product(*axes)]
    title = " x ".join(map(deck._header, columns))
    if missing := [shown(cell) for cell in cells if cell not in groups and not copies.allows(0)]:
        message = f"{deck.name}: the {title} grid lacks {first_few(missing)}"
        hint = f"add {copies} of {'it' if len(missing) == 1 else 'each'}"
        yield error("grid", message, deck.place, hint)
    inside = set(map(key_of, cells))
    for cell, group in groups.items():
        if key_of(cell) not in inside:
            message = f"{deck.name}: {shown(cell)} is outside the {title} grid"
            yield error("grid", message, group.place, f"correct or remove {plural(len(group.rows), 'row')}")
        elif not copies.allows(group.total):
            message = f"{group.name}: want {copies}{copies.why}; have {group.total}"
            yield error("grid", message, group.place, _mend(copies, group.total, deck._noun))
