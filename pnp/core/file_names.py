"""File names that mean the same on every system and in every locale."""

import os
import re
import unicodedata

_RESERVED = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])", re.IGNORECASE)


def readable(name: str) -> str:
    """A name from the disk as text, with the accents that a locale other than UTF-8 could not decode."""
    return name if name.isascii() else name.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def storable(name: str) -> str:
    """A name for the disk, in UTF-8 if the locale cannot spell it."""
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        return os.fsdecode(name.encode())
    return name


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", readable(name)).casefold()


class FileNames:
    """Turns any text into file name stems that are legal on every system and differ in more than case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def stem(self, text: str) -> str:
        words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).lower().replace("'", ""))
        stem = "-".join(words)[:48].strip("-") or "piece"
        if _RESERVED.fullmatch(stem):
            stem += "-piece"
        unique, number = stem, 1
        while folded(unique) in self._taken:
            number += 1
            unique = f"{stem}-{number}"
        self._taken.add(folded(unique))
        return unique
