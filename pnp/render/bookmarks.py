"""The tree of bookmarks that a PDF viewer shows beside the pages."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from pnp.render.objects import Objects
from pnp.render.syntax import string


@dataclass
class _Entry:
    number: int
    level: int
    fields: str
    children: "list[_Entry]" = field(default_factory=list)


def add_bookmarks(objects: Objects, bookmarks: Iterable[tuple[int, str, int]]) -> int:
    """Takes each bookmark's level, title and page object; gives the root's number."""
    root = _Entry(objects.reserve(), -1, "/Type/Outlines")
    ancestors = [root]
    for level, title, page in bookmarks:
        while ancestors[-1].level >= max(level, 0):
            ancestors.pop()
        fields = f"/Title {string(title)}/Dest[{page} 0 R/Fit]/Parent {ancestors[-1].number} 0 R"
        entry = _Entry(objects.reserve(), max(level, 0), fields)
        ancestors[-1].children.append(entry)
        ancestors.append(entry)
    _write(objects, root)
    return root.number


def _write(objects: Objects, entry: _Entry) -> int:
    """Gives the number of entries written."""
    children = entry.children
    for before, after in pairwise(children):
        before.fields += f"/Next {after.number} 0 R"
        after.fields += f"/Prev {before.number} 0 R"
    count = sum(_write(objects, child) for child in children)
    if children:
        entry.fields += f"/First {children[0].number} 0 R/Last {children[-1].number} 0 R/Count {count}"
    objects.add(f"<<{entry.fields}>>", entry.number)
    return count + 1
