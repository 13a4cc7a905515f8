"""Puts an XML parser's complaint in words that say what to change."""

import re

_CURLY = "“”„‘’«»"
_TAG = re.compile(r"(?s)<!--.*?-->|<(/?)([A-Za-z][\w-]*)[^<>]*?(/?)>")
_ESCAPES = "put quotes round every value, and write & as &amp; and < as &lt;"


def xml_fault(xml: str, reason: str, rest: str) -> tuple[str, str]:
    """What is wrong, and a hint. `rest` is the line from where the parser stopped."""
    if "```" in xml[:20] + xml[-20:]:
        return "it has ``` marks", "remove those lines: they are not part of an example"
    if rest[:1] and rest[0] in _CURLY:
        return "a quotation mark is curly", 'use straight quotes (") instead of curly ones'
    if reason.startswith("junk after") or not xml.startswith("<"):
        return "something stands outside the <face>", "a template has one <face>, with everything inside it"
    if reason.startswith(("mismatched tag", "no element found")) and (tag := _left_open(xml)):
        return f"a <{tag}> is not closed", f"add </{tag}>, or end the tag with />"
    return reason.split(":")[0], f"close every element, {_ESCAPES}"


def _left_open(xml: str) -> str | None:
    opened: list[str] = []
    for closes, name, is_empty in _TAG.findall(xml):
        if closes and opened[-1:] != [name]:
            return opened[-1] if name in opened else None
        if closes:
            opened.pop()
        elif name and not is_empty:
            opened.append(name)
    return opened[-1] if opened else None
