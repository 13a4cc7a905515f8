"""The text of a CSV file, which does not say how it is encoded."""

import codecs
import re

from pnp.core.diagnostics import Diagnostic, Place, PnpError, error, note, warning
from pnp.core.files import decode_text

_HINT = 'save the file as "CSV UTF-8", or name its encoding in game.toml, as in encoding = "cp1251"'
_STRAY_BYTE = "[\udc80-\udcff]"
# What other alphabets, and the old Mac and DOS encodings, look like when read as Windows-1252.
_GARBLED = r"\ufffd|[a-z][ŽŸŠ‡ˆ‰‹ƒ†„‚¤¥§¹³À-Ö]|[”¡¢£ˆ‡][a-z]{2}(?<=[a-z]...)|[\xc0-\xff]{4}|[ƒ‚][^\x00-\x7f]"
_ENCODED_TWICE = "Ã[\xa0-\xbfŸ–œ„]|â€"


def is_wide(data: bytes) -> bool:
    """Whether this is UTF-16 or UTF-32, in which zero bytes are no sign of a binary file."""
    start = data[:200]
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        return True
    even, odd = start[::2].count(0), start[1::2].count(0)
    return (even + odd) * 4 > len(start) and min(even, odd) * 8 < max(even, odd)


def decode(data: bytes, encoding: str | None, place: Place) -> tuple[str, list[Diagnostic]]:
    if encoding:
        return _as_named(data, encoding, place), []
    if is_wide(data):
        text = decode_text(data)
        return text, _if_garbled(text, "\ufffd", place)
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("utf-8", "surrogateescape")
    else:
        suspect = "Ã" in text or "â" in text or "\ufffd" in text
        return text, _if_garbled(text, _ENCODED_TWICE + "|\ufffd", place) if suspect else []
    if len(re.findall("[^\x00-\x7f]", text)) >= 2 * len(re.findall(_STRAY_BYTE, text)):
        # UTF-8, with a few letters pasted in by an older program.
        text = re.sub(_STRAY_BYTE, lambda byte: bytes([ord(byte[0]) & 255]).decode("cp1252", "replace"), text)
    else:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    guess = note("encoding", "the file is not UTF-8, so it is read as Western European text", place, _HINT)
    return text, _if_garbled(text, _GARBLED, place) or [guess]


def _as_named(data: bytes, encoding: str, place: Place) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise PnpError(error("encoding", f"the file is not {encoding} text", place, _HINT)) from None
    except (LookupError, ValueError):
        raise PnpError(error("encoding", f'"{encoding}" is not an encoding', place, _HINT)) from None


def _if_garbled(text: str, pattern: str, place: Place) -> list[Diagnostic]:
    match = re.search(pattern, text)
    if not match:
        return []
    sample = " ".join(text[max(0, match.start() - 10) : match.end() + 10].split())
    line = len(text[: match.start() + 1].splitlines())
    return [
        warning(
            "garbled-text", f'some letters look garbled, as in "{sample}"', place._replace(line=line), _HINT
        )
    ]
