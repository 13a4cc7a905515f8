"""Cuts an SVG drawing down to one layer or group, for names like `tokens.svg#wood`."""

import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from pnp.core.diagnostics import PnpError, error, first_few, nearest

# Where Inkscape, Affinity and Illustrator keep the name that their list of layers shows.
LABELS = ("http://www.inkscape.org/namespaces/inkscape label", "http://www.serif.com/ id", "data-name")
_GROUPS = ("g", "symbol")
_DRAWN = (
    *(*_GROUPS, "svg", "a", "switch", "use", "image", "text"),
    *("path", "rect", "circle", "ellipse", "line", "polygon", "polyline"),
)
_HOLDERS = (*_GROUPS, "svg", "a", "switch", "defs")
_LINK = re.compile(r"url\(\s*['\"]?#([^)'\"(]+)")
_MOST_LISTED = 30


def links_of(element: Element) -> list[str]:
    """The ids of what the element reuses, or is painted, clipped or filtered with."""
    href = element.get("href", "").strip()
    own = [href[1:]] if href.startswith("#") and element.tag != "a" else []
    return own + _LINK.findall(" ".join(element.attrib.values()))


def keep_layer(root: Element, labels: Mapping[Element, str], layer: str, file: str) -> None:
    """Shows the layer alone, where it lies on the page. What it borrows from the others is kept, unseen."""
    chosen = _find(root, labels, layer, file)
    parents = {child: parent for parent in root.iter() for child in parent}
    line = [chosen]
    while line[-1] is not root:
        line.append(parents[line[-1]])
    needed = _borrowed(root, line)
    for parent, child in zip(line[1:], line, strict=False):
        parent[:] = [
            other if other is child else _unseen(other)
            for other in parent
            if other is child or _prune(other, needed)
        ]
    for element in line:
        element.set("style", f"{element.get('style', '')};display:inline;visibility:visible".lstrip(";"))
        if element.tag == "symbol" and "viewBox" in element.attrib:  # it has a page of its own
            root.attrib |= {"viewBox": element.attrib["viewBox"], "width": "100%", "height": "100%"}
        if element.tag in ("symbol", "defs", "switch"):
            element.tag = "g"


def _parts(root: Element) -> list[Element]:
    """All that can be drawn by itself, outermost first."""
    found = list(root)
    for element in found:
        found += element if element.tag in _HOLDERS else ()
    return [element for element in found if element.tag in _DRAWN]


def layer_names(root: Element, labels: Mapping[Element, str]) -> list[str]:
    """Drawing programs give everything an id, so the names that someone chose come first."""
    groups = [part for part in _parts(root) if part.tag in _GROUPS]
    listed = [labels[part] for part in groups if part in labels] or [part.get("id", "") for part in groups]
    return list(dict.fromkeys(filter(None, listed)))


def _find(root: Element, labels: Mapping[Element, str], layer: str, file: str) -> Element:
    parts = _parts(root)
    for found in _matches(parts, labels, layer):
        found = [part for part in found if part.tag in _GROUPS] or found
        if len(found) == 1:
            return found[0]
        if found:
            ids = [f"#{name}" for name in dict.fromkeys(part.get("id") for part in found) if name]
            other_way = f", or pick one by its id: {_listed(ids)}" if len(ids) == len(found) else ""
            message = f'"{file}" has {len(found)} layers called "{layer}"'
            raise PnpError(error("ambiguous-layer", message, hint=f"rename all but one{other_way}"))
    listed = layer_names(root, labels) or [
        name for part in parts if (name := labels.get(part) or part.get("id"))
    ]
    hint = (
        f"it has {_listed(listed)}" if listed else "it has no named layers: name them in your drawing program"
    )
    if match := nearest(layer, listed):
        hint = f'did you mean "{match}"? {hint}'
    raise PnpError(error("missing-layer", f'"{file}" has no layer "{layer}"', hint=hint))


def _matches(parts: list[Element], labels: Mapping[Element, str], layer: str) -> Iterator[list[Element]]:
    """From the surest kind of match to the loosest."""
    yield [part for part in parts if part.get("id") == layer]
    yield [part for part in parts if labels.get(part) == layer]
    wanted = _folded(layer)
    names = ((part, filter(None, (part.get("id"), labels.get(part)))) for part in parts)
    yield [part for part, own in names if wanted in map(_folded, own)]


def _folded(name: str) -> str:
    return re.sub(r"[\s_]+", " ", name.strip().casefold())  # Illustrator writes a space in an id as _


def _listed(names: list[str]) -> str:
    return first_few([f'"{name}"' for name in names], _MOST_LISTED)


def _borrowed(root: Element, line: list[Element]) -> set[Element]:
    """The style sheets, and all that they, the layer and the groups round it link to."""
    by_id: dict[str | None, list[Element]] = {}
    for element in root.iter():
        by_id.setdefault(element.get("id"), []).append(element)
    needed = set(root.iter("style"))
    waiting = [link for sheet in needed for link in _LINK.findall(sheet.text or "")]
    waiting += [link for element in (*line[0].iter(), *line[1:]) for link in links_of(element)]
    while waiting:
        for element in by_id.pop(waiting.pop(), ()):
            needed.add(element)
            waiting += [link for part in element.iter() for link in links_of(part)]
    return needed


def _prune(element: Element, needed: set[Element]) -> bool:
    """Removes all from `element` that is not needed, and says whether anything is left."""
    if element not in needed:
        element[:] = [child for child in element if _prune(child, needed)]
    return element in needed or len(element) > 0


def _unseen(element: Element) -> Element:
    holder = Element("defs")
    holder.append(element)
    return holder
