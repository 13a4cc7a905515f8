"""What makes any word fit any blank. The counts are in game.toml."""

import re
from collections import Counter
from collections.abc import Iterator

from pnp.rules import Diagnostic, Game, Value, check, error, figure, warning

BLANKS = ("(noun)", "(adjective)")
VOWEL_SOUND = re.compile(r"(?!uni[cfv]|eu|one\b)[aeiou]|hour|honest")


def blanks(text: Value) -> int:
    return sum(text.text.count(blank) for blank in BLANKS)


@check
def each_insult_has_one_to_five_blanks(game: Game) -> Iterator[Diagnostic]:
    for insult in game["insults"]:
        if not 1 <= blanks(insult["text"]) <= game.vars["hand"]:
            message = f"an insult needs 1 to {game.vars['hand']} blanks; this has {blanks(insult['text'])}"
            yield error(message, insult["text"], "type (noun) or (adjective) for a blank")


@check
def blanks_are_well_written(game: Game) -> Iterator[Diagnostic]:
    texts = [insult["text"] for insult in game["insults"]]
    if "stories" in game:
        texts += [sheet.story for sheet in game["stories"]]
    for text in texts:
        for found in re.findall(r"\(.*?\)", text.text):
            if found not in BLANKS:
                yield error(f"{found} is not a blank", text, "type (noun) or (adjective)")
        if re.search(r"\ban \(", text.key):
            yield error('no word can follow "an"', text, 'write "a": every word starts with a consonant')


@check
def every_word_can_follow_a(game: Game) -> Iterator[Diagnostic]:
    for card in game["nouns", "adjectives"]:
        if VOWEL_SOUND.match(card.word.key):
            yield warning(f'"a {card.word}" will read badly', card.word, "start with a consonant")


@figure
def blanks_per_insult(game: Game) -> dict[str, int]:
    """Insults, by their number of blanks"""
    counts = Counter(blanks(insult["text"]) for insult in game["insults"].cards)
    return {str(number): counts[number] for number in sorted(counts)}
