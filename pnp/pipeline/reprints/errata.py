"""Compares the print record with the game, piece by piece, for the errata."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product, zip_longest

from pnp.components.model import Design
from pnp.impose.errata.icon_codes import without_icons
from pnp.impose.errata.model import Difference, Erratum, Section
from pnp.pipeline.prepare import Prepared
from pnp.pipeline.reprints.record import BEGINNING, DRAFT, Entry
from pnp.pipeline.reprints.wording import Wording, words

_ALIKE = 0.6  # the share of their words that two pieces have in common, if one is the other renamed
_FEWEST_WORDS = 5
_LONGEST_NAME = 50
_MOST_COMPARED = 100_000  # pairs

Pair = tuple[Entry | None, Entry | None]  # as printed, and as it is


def errata_of(
    prepared: Prepared, printed: Sequence[Entry], current: Sequence[tuple[Entry, tuple[Design, ...]]]
) -> list[Section]:
    designs = {entry.fingerprint: each[0] for entry, each in current}
    found: dict[str, list[Erratum]] = {name: [] for name in prepared.components}
    for old, new in _pairs(_merged(printed), _merged([entry for entry, _ in current])):
        entry = new or old
        assert entry is not None
        component = prepared.components.get(entry.component)
        erratum = _erratum(
            old, new, component.spec.title if component and component.traits.whole else _name(entry)
        )
        face = designs[new.fingerprint].front if new else None
        found.setdefault(entry.component, []).append(erratum._replace(face=face))
    titles = {name: each.spec.title for name, each in prepared.components.items()}
    return [Section(titles.get(name, name.capitalize()), errata) for name, errata in found.items() if errata]


def _merged(entries: Sequence[Entry]) -> list[Entry]:
    """To a player, pieces that look alike are copies of one."""
    merged: dict[str, Entry] = {}
    for entry in entries:
        looks = entry.fingerprint.removeprefix(DRAFT)
        first = merged.get(looks, entry._replace(copies=0, fingerprint=looks))
        merged[looks] = first._replace(copies=first.copies + entry.copies)
    return [entry for entry in merged.values() if entry.copies]


def _pairs(printed: list[Entry], current: list[Entry]) -> Iterator[Pair]:
    """By looks, then by name, and then by wording. Pieces that are as they were are left out."""
    old = {entry.fingerprint: entry for entry in printed}
    earlier = {new.fingerprint: old.pop(new.fingerprint) for new in current if new.fingerprint in old}

    def match(key: Callable[[Entry], Hashable], least: float) -> None:
        groups: dict[Hashable, tuple[list[Entry], list[Entry]]] = defaultdict(lambda: ([], []))
        for entry in old.values():
            groups[key(entry)][0].append(entry)
        for entry in current:
            if entry.fingerprint not in earlier:
                groups[key(entry)][1].append(entry)
        for olds, news in groups.values():
            for was, now in _likeliest(olds, news, least):
                if was.fingerprint in old and now.fingerprint not in earlier:
                    earlier[now.fingerprint] = old.pop(was.fingerprint)

    match(lambda entry: (entry.component, entry.name, entry.text), 0)
    match(lambda entry: (entry.component, entry.name), 0)
    match(lambda entry: entry.wording.texts if entry.wording and entry.wording.texts else id(entry), 0)
    match(lambda entry: entry.component, _ALIKE)
    for new in current:
        was = earlier.get(new.fingerprint)
        if was is None or (was.fingerprint, was.copies) != (new.fingerprint, new.copies):
            yield was, new
    yield from ((entry, None) for entry in old.values())


def _likeliest(olds: list[Entry], news: list[Entry], least: float) -> list[tuple[Entry, Entry]]:
    if len(olds) * len(news) > _MOST_COMPARED:
        return [] if least else list(zip(olds, news, strict=False))
    own = {
        id(entry): set(words(*entry.wording.cells.values())) if entry.wording else set()
        for entry in (*olds, *news)
    }

    def likeness(pair: tuple[Entry, Entry]) -> float:
        first, second = (own[id(entry)] for entry in pair)
        return len(first & second) / max(len(first | second), _FEWEST_WORDS / _ALIKE)

    return sorted(
        (pair for pair in product(olds, news) if likeness(pair) >= least), key=likeness, reverse=True
    )


def _name(entry: Entry) -> str:
    """A row's name may be for the designer alone, so it is used only if the piece shows it."""
    texts = entry.wording.texts if entry.wording else (entry.text,)
    if words(entry.name) and not words(entry.name) - words(*texts):
        return _shortened(entry.name)
    cells = (without_icons(cell).strip() for cell in entry.wording.cells.values()) if entry.wording else ()
    return _shortened(next(filter(None, cells), " ".join(texts))) or entry.component.capitalize()


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME].rsplit(' ', 1)[0]} …"


def _erratum(old: Entry | None, new: Entry | None, name: str) -> Erratum:
    if old is None or new is None:
        was, now = (entry.copies if entry else 0 for entry in (old, new))
        return Erratum("new" if new else "removed", name, was, now, None, _as_it_reads(new or old, name))
    erratum = Erratum("changed", name, old.copies, new.copies)
    if old.fingerprint == new.fingerprint:
        return erratum._replace(kind="recounted")
    if new.wording is None or not (new.wording.texts or old.text):  # a box, a booklet or only a picture
        return erratum
    if old.wording is None:
        return erratum._replace(differences=_beginnings(old, new) + _as_it_reads(new, name), is_known=False)
    differences = _differences(old.wording, new.wording)
    return erratum._replace(kind="changed" if differences else "redrawn", differences=differences)


def _as_it_reads(entry: Entry | None, name: str) -> tuple[Difference, ...]:
    if entry is None or entry.wording is None:
        return (Difference("It began", None, _beginning(entry.text)),) if entry and entry.text else ()
    cells = [(label, text) for label, text in entry.wording.cells.items() if text not in ("", name)]
    others = " · ".join(text for text in entry.wording.texts if text != name)
    return tuple(Difference(label, None, text) for label, text in cells or [("It reads", others)] if text)


def _beginning(text: str) -> str:
    return text if len(text) < BEGINNING else f"{text.rpartition(' ')[0] or text} …"


def _beginnings(old: Entry, new: Entry) -> tuple[Difference, ...]:
    """All that the earliest records hold. Both are cut at the same word, lest the cut look like a change."""
    was, now = old.text.split(), new.text.split()
    if max(len(old.text), len(new.text)) >= BEGINNING:
        *_, last, _ = [(0, 0, 0), *SequenceMatcher(None, was[:-1], now[:-1]).get_matching_blocks()]
        was, now = ([*text[: start + last[2]], "…"] for text, start in zip((was, now), last, strict=False))
    return (Difference("It begins", " ".join(was), " ".join(now)),) if was != now else ()


def _differences(old: Wording, new: Wording) -> tuple[Difference, ...]:
    """The cells that differ; then any other words that do, as from a template or another table."""
    shared = [label for label in new.cells if label in old.cells]
    cells = [(label, old.cells[label], new.cells[label]) for label in shared]
    cells = [(label, was, now) for label, was, now in cells if was != now]
    found = [Difference(*each) for each in cells]
    gone, come = words(*(was for _, was, _ in cells)), words(*(now for _, _, now in cells))
    labels = {text.casefold(): label for each in (old, new) for label, text in each.cells.items() if text}
    for was, now in _changed_texts(old.texts, new.texts):
        lost, gained = words(was) - words(now), words(now) - words(was)
        is_told = set(lost) <= set(gone) and set(gained) <= set(come)
        if not (is_told and (lost or gained or _is_in(cells, now))):
            label = labels.get(now.casefold()) or labels.get(was.casefold()) or "Wording"
            found.append(Difference(label, was, now))
    return tuple(found)


def _is_in(cells: Sequence[tuple[str, str, str]], text: str) -> bool:
    """As when only a sign or the order of the words has changed."""
    shown: Counter[str] = words(text)
    return any(not words(now) - shown for _, _, now in cells)


def _changed_texts(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, str]]:
    for tag, start, stop, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        gone = [text for text in old[start:stop] if text not in new]  # the others have only moved
        come = [text for text in new[first:last] if text not in old]
        if tag != "equal":
            yield from zip_longest(gone, come, fillvalue="")
