"""Turns a contact into a vCard, and checks that a phone could use it. The other checks are in game.toml."""

import re
from collections.abc import Iterator

from pnp.rules import Diagnostic, Game, Row, Value, check, error, helper

LONGEST = 360  # bytes; more would make the QR code's squares smaller than 0.45 mm
FORMS = {
    "email": (r"[^@\s]+@[^@\s]+\.[^@\s]+", "you@example.com"),
    "phone": (r"\+?[\d ().-]{5,}", "202-555-0100"),
    "website": (r"https?://[^\s\\]+", "https://example.com"),
}


def escaped(cell: Value) -> str:
    """Unescaped, a semicolon or a line break would start another field."""
    return "\\n".join(re.sub(r"([\\,;])", r"\\\1", cell.text).splitlines())


def folded(line: str) -> str:
    """A vCard's line holds 75 bytes, and goes on after a space."""
    lines = [""]
    for letter in line:
        if len((lines[-1] + letter).encode()) > 75:
            lines.append(" ")
        lines[-1] += letter
    return "\n".join(lines)


@helper
def vcard(contact: Row) -> str:
    """In vCard 3.0. A QR code turns each line break into the CR LF that the format asks for."""
    given, family = escaped(contact.given_name), escaped(contact.family_name)
    fields = {
        "BEGIN": "VCARD",
        "VERSION": "3.0",
        "N": f"{family};{given};;;",
        "FN": f"{given} {family}".strip(),
        "ORG": escaped(contact.company),
        "TITLE": escaped(contact.title),
        "EMAIL": escaped(contact.email),
        "TEL": contact.phone.text,
        "URL": contact.website.text,
        "END": "VCARD",
    }
    return "".join(folded(f"{name}:{value}") + "\n" for name, value in fields.items() if value)


@check
def contacts_can_be_reached(game: Game) -> Iterator[Diagnostic]:
    for contact in game["contacts"]:
        for column, (form, example) in FORMS.items():
            cell = contact[column]
            if not cell.blank and not re.fullmatch(form, cell.text):
                yield error(f'"{cell.text}" is not a usable {column}', cell, f"write it like {example}")


@check
def codes_are_coarse_enough_to_scan(game: Game) -> Iterator[Diagnostic]:
    for contact in game["contacts"]:
        if (extra := len(vcard(contact).replace("\n", "\r\n").encode()) - LONGEST) > 0:
            yield error("this contact is too long for its QR code", contact, f"cut about {extra} letters")
