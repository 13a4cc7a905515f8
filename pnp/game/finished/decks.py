"""Sorts cards into decks by their folders and sizes, and says what was found."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.core.diagnostics import Diagnostic, Place, Report, first_few, note, plural, warning
from pnp.game.finished.model import Card, Deck, Size
from pnp.game.finished.sizing import (
    Extent,
    Reading,
    apart,
    described,
    lying_as,
    misshape,
    own_reading,
    reading_as,
    size_name,
)

_SAME_SIZE = 1.0


class Entry(NamedTuple):
    card: Card
    extent: Extent  # of its front
    group: str = ""


def listed(names: Sequence[str]) -> str:
    return first_few([f'"{name}"' for name in names], 4)


def make_decks(entries: Sequence[Entry], size: Size | None, place: Place, report: Report) -> tuple[Deck, ...]:
    readings = _readings([entry.extent for entry in entries], size)
    groups: dict[tuple[str, Size], list[Entry]] = {}
    for entry in entries:
        width, height = sorted(size or readings[entry.extent][0])
        groups.setdefault((entry.group, (width, height)), []).append(entry)
    decks: list[Deck] = []
    for (group, upright), members in groups.items():
        own = [readings[member.extent][1] for member in members]
        wide = sum(each.size[0] > each.size[1] for each in own)
        title = group or "cards"
        if any(deck.title == title for deck in decks):
            title += f" {size_name(upright) or f'{upright[0]:.0f}x{upright[1]:.0f}'}"
        bleed = Counter(min(each.bleed) for each in own).most_common(1)[0][0]
        lying = (upright[1], upright[0]) if wide * 2 > len(own) else upright
        decks.append(Deck(title, lying, bleed, tuple(member.card for member in members)))
        report.extend(_remarks(decks[-1], own, len(groups) > 1, size is not None, place))
    return tuple(decks)


def _readings(extents: Sequence[Extent], size: Size | None) -> dict[Extent, tuple[Size, Reading]]:
    """Each extent's deck size, and how it reads. Those that state no size join a deck of their shape."""
    found: dict[Extent, tuple[Size, Reading]] = {}
    sizes = [size] if size else []
    commonest = [extent for extent, _ in Counter(extents).most_common()]
    for extent in sorted(commonest, key=lambda extent: own_reading(extent).basis != "measured"):
        own = own_reading(extent)
        if size:
            found[extent] = size, reading_as(extent, size) or own
            continue
        for each in sizes:
            if apart(lying_as(each, own.size), own.size) <= _SAME_SIZE:
                found[extent] = each, own
            elif own.basis != "measured" and (reading := reading_as(extent, each)):
                found[extent] = each, reading
            elif own.basis == "guess" and misshape(lying_as(each, own.size), own.size) < 0.03:
                found[extent] = each, own
            else:
                continue
            break
        else:
            sizes.append(own.size)
            found[extent] = own.size, own
    return found


def _remarks(
    deck: Deck, own: list[Reading], several: bool, is_given: bool, place: Place
) -> Iterator[Diagnostic]:
    parts = [plural(deck.total, "card")]
    if deck.total != len(deck.cards):
        parts[0] += f" of {plural(len(deck.cards), 'design')}"
    parts.append(described(deck.size))
    bled = sum(min(each.bleed) > 0 for each in own)
    if bled:
        most = max(min(each.bleed) for each in own)
        parts.append(f"{'' if bled == len(own) else f'{bled} of them '}with {most:.3g} mm of their own bleed")
    if turned := sum(lying_as(deck.size, each.size) != deck.size for each in own):
        parts.append(f"{turned} turned to fit")
    backs = list(dict.fromkeys(card.back for card in deck.cards if card.back))
    parts.append(plural(len(backs), "back") if backs else "no backs")
    if len(backs) == 1:
        parts[-1] = f"one back (page {backs[0].page})" if backs[0].page else f'the back "{backs[0].src}"'
    hint = "if that is wrong, use --size or --backs" if not is_given or not backs else None
    yield note("inferred", f"{deck.title}: " * several + ", ".join(parts), place, hint)
    resized = [each.size for each in own if apart(lying_as(deck.size, each.size), each.size) > _SAME_SIZE]
    if is_given and resized:
        yield note("inferred", f"the cards are scaled from {described(resized[0])}", place)
    if not is_given and all(each.basis == "shape" for each in own):
        message = f"the pictures state no size, and have the shape of {described(deck.size)}"
        yield note("inferred", message, place)
    elif not is_given and all(each.basis == "guess" for each in own):
        names = listed([card.front.src for card in deck.cards])
        message = f"{names}: this is no usual shape of card, so {described(deck.size)} is a guess"
        yield warning("size-guessed", message, place, "give the real size, as in --size 63x88mm")
    if backs and (bare := [card.name for card in deck.cards if not card.back]):
        hint = "add a back.png for every card that has none of its own, or use --backs"
        if backs[0].page:
            hint = "say where the backs are with --backs"
        yield warning("missing-back", f"the back is left blank on {listed(bare)}", place, hint)
