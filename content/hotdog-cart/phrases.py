"""Reads orders and bonuses from a designer's plain words. It refuses what it would have to guess."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from orders import RANKS, SUITS, Bonus, Order, Part

ORDER_FORMS = (
    'write "a pair", "two pairs", "a pair of 9s", "a set of 3", "a full house", "a run", "a run of 3", '
    '"a run of 3 reds", "two greens", "a 7", a topping\'s name, "no red", "no red or green" '
    'or "only yellow", and join them with "and" or commas'
)
BONUS_FORMS = f'write "+2 for a pair", with ";" between bonuses. After "for", {ORDER_FORMS}'

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NUMBER = f"(?:[1-9]|{'|'.join(_NUMBERS)})"
_COUNT = f"(?P<count>an?|any|another|{_NUMBER})"
_SUIT = f"(?:{'|'.join(SUITS)})"
_RANK = f"(?P<rank>{_NUMBER})(?:'?s|es)"
_JOIN = r"[,;&]|\b(?:and|with|plus|but)\b"
_VOCABULARY = (*SUITS, *_NUMBERS, "pair", "pairs", "set", "sets", "run", "runs", "another", "only", "house")

_PAIRS = re.compile(f"(?:{_COUNT} )?pair(?P<plural>s)?(?: of {_RANK})?")
_SETS = re.compile(f"(?:{_COUNT} )?set(?P<plural>s)? of (?P<size>{_NUMBER})(?: {_RANK})?")
_ALIKE = re.compile(f"(?P<size>{_NUMBER}) (?:of a kind|{_RANK})")
_RUNS = re.compile(
    f"(?:{_COUNT} )?(?:(?P<before>{_SUIT}) )?run(?P<plural>s)?(?: of (?P<size>{_NUMBER}))?"
    f"(?(before)|(?: (?:of|in) any (?:suit|colou?r)| (?:of |in )?(?P<after>{_SUIT})s?)?)"
)
_OF_SUIT = re.compile(f"{_COUNT} (?P<suit>{_SUIT})s?(?: toppings?)?")
_OF_RANK = re.compile(f"(?:an?|any|one) (?:(?P<suit>{_SUIT}) )?(?P<rank>{_NUMBER})")
_BAR = re.compile(f"(?:no|without|hold the) {_SUIT}s?(?: n?or {_SUIT}s?)*")
_ONLY = re.compile(f"(?:only|all) {_SUIT}s?|{_SUIT}s? only")
_BONUS = re.compile(r"\+ ?\$?(?P<pay>[1-9][0-9]?) for (?P<wish>.+)", re.IGNORECASE)


class NotUnderstood(Exception):
    def __init__(self, message: str, hint: str = ORDER_FORMS) -> None:
        super().__init__(message)
        self.message, self.hint = message, hint


class Reader:
    def __init__(self, toppings: Mapping[str, Part], shortest_run: int) -> None:
        self._toppings = {_plain(name): part for name, part in toppings.items() if _plain(name)}
        self._shortest_run = shortest_run
        # A name such as "salt and pepper" must not be cut at its "and".
        names = [rf"\b{re.escape(name)}\b" for name in sorted(self._toppings, key=len, reverse=True)]
        self._cuts = re.compile("|".join([*names, f"(?P<join>{_JOIN})"]))

    def order(self, text: str) -> Order:
        order = self._wish(text)
        if not order.parts:
            raise NotUnderstood("this order asks for no toppings")
        return order

    def bonuses(self, text: str) -> tuple[Bonus, ...]:
        pieces = (" ".join(piece.split()) for piece in re.split(r"[;\n]|,(?=\s*\+)", text))
        return tuple(self._bonus(piece) for piece in pieces if piece)

    def _bonus(self, text: str) -> Bonus:
        found = _BONUS.fullmatch(text)
        wish = self._wish(found["wish"]) if found else Order()
        if not found or wish == Order():
            raise NotUnderstood(f'"{text[:60]}" is not a bonus', BONUS_FORMS)
        return Bonus(int(found["pay"]), wish, found["wish"])

    def _wish(self, text: str) -> Order:
        order = Order()
        for phrase in self._phrases(_plain(text)):
            if phrase:
                order = order.plus(self._phrase(phrase))
        return order

    def _phrases(self, text: str) -> Iterator[str]:
        start = 0
        for cut in self._cuts.finditer(text):
            if cut["join"]:
                yield text[start : cut.start()].strip()
                start = cut.end()
        yield text[start:].strip()

    def _phrase(self, phrase: str) -> Order:
        if phrase in self._toppings:
            return Order((self._toppings[phrase],))
        if _BAR.fullmatch(phrase):
            return Order(barred=tuple(suit for suit in SUITS if suit in phrase))
        if _ONLY.fullmatch(phrase):
            return Order(barred=tuple(suit for suit in SUITS if suit not in phrase))
        if phrase in ("full house", "a full house"):
            return Order((Part("set", 3), Part("set", 2)))
        if found := _OF_SUIT.fullmatch(phrase):
            return Order((Part("handful", _number(found["count"]), found["suit"]),))
        if found := _OF_RANK.fullmatch(phrase):
            return Order((Part("single", 1, found["suit"], _rank(found)),))
        if found := _PAIRS.fullmatch(phrase) or _SETS.fullmatch(phrase) or _ALIKE.fullmatch(phrase):
            size = _number(found.groupdict().get("size", "2"))
            return _repeated(Part("set", size, rank=_rank(found)), found, 2)
        if found := _RUNS.fullmatch(phrase):
            size = _number(found["size"]) if found["size"] else self._shortest_run
            return _repeated(Part("run", size, found["before"] or found["after"]), found, self._shortest_run)
        raise NotUnderstood(f'"{phrase[:60]}" is not understood', self._guess(phrase) + ORDER_FORMS)

    def _guess(self, phrase: str) -> str:
        known = [*_VOCABULARY, *self._toppings]
        for word in (phrase[:60], *phrase[:60].split()):
            close = get_close_matches(word, known, n=1, cutoff=0.74)
            if close and close[0] not in phrase.split() and close[0] + "s" != word:
                return f'did you mean "{close[0]}"? You can '
        return ""


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split()).rstrip(".! ")


def _number(word: str | None) -> int:
    """A word such as "a" or "another", or none at all, is one."""
    if word in _NUMBERS:
        return _NUMBERS.index(word) + 1
    return int(word) if word and word.isdigit() else 1


def _rank(found: re.Match[str]) -> int | None:
    rank = _number(found["rank"]) if found["rank"] else None
    if rank is not None and rank not in RANKS:
        raise NotUnderstood(f'"{found[0]}" names rank {rank}, but ranks go from {RANKS[0]} to {RANKS[-1]}')
    return rank


def _repeated(part: Part, found: re.Match[str], smallest: int) -> Order:
    words = found.groupdict()
    count = _number(words.get("count"))
    if words.get("plural") and count == 1:
        raise NotUnderstood(f'"{found[0]}" does not say how many')
    if part.size < smallest:
        raise NotUnderstood(f'"{found[0]}" is too small: a {part.kind} has at least {smallest} toppings')
    return Order((part,) * count)
