"""An inspected face as the JSON from which the page makes its overlay, layer list and controls."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from pnp.core.face import Group, Op, Shape, Text
from pnp.core.geometry import IDENTITY, Matrix, Rect, enclosing, hull, svg_data, transformed
from pnp.editor.design.inspection import Element, Inspection, Source
from pnp.editor.source.bindings import Bindings
from pnp.editor.source.paragraphs import paragraphs_of
from pnp.editor.source.tags import Tag
from pnp.layout.shapes import SHAPES
from pnp.layout.vocabulary import CONTAINERS, TEXTS
from pnp.preview.snapshot import problem_json

Json = dict[str, Any]
LONGEST_SHOWN = 200  # letters of one value


def describe(inspection: Inspection) -> Json:
    row, elements = inspection.design.row, list(inspection.elements.values())
    bindings = {source: inspection.bindings(source) for source in inspection.sources}
    first = {each.key: each for each in reversed(elements)}
    turns = Counter(each.key for each in elements)
    tags: Json = {
        key: _tag(it.source, it.tag, bindings[it.source]) | {"turns": turns[key]} for key, it in first.items()
    }
    cells = {name: value.printed for name, value in row.by_name.items()} if row is not None else {}
    texts = {name: cell.text for name, cell in cells.items()}
    return {
        "size": inspection.face.outline.box()[2:],
        "files": {it.file.name: {"hash": it.file.hash, "shared": it.shared} for it in inspection.sources},
        "tags": tags,
        "elements": [_element(each, tags[each.key]["columns"], texts) for each in elements],
        "columns": [
            {"name": it.name, "label": it.label, "text": texts[it.name], "cell": cells[it.name].place.cell}
            for it in inspection.component.spec.table.columns
            if it.name in cells
        ],
        "style": _style(inspection),
        "faults": [problem_json(found) for found in inspection.faults],
    }


def _style(inspection: Inspection) -> Json:
    style = inspection.style
    return {key: str(value) for key, value in style.items() if isinstance(value, str | int | float)}


def _tag(source: Source, tag: Tag, bindings: Bindings) -> Json:
    text = source.file.text
    written = {each.name: each.value.of(text) for each in tag.attributes}
    content = (tag.content.of(text) if tag.content else "") if tag.name in TEXTS else None
    condition, repeat = (it and it.opening.code.of(text) for it in (tag.wrapper("if"), tag.wrapper("for")))
    read = [*written.values(), content or "", f"{{{{ {condition} }}}}", f"{{% for {repeat} %}}{{% endfor %}}"]
    span = tag.unit or tag.opening
    return {
        "file": source.file.name,
        "lines": [text.count("\n", 0, position) + 1 for position in (tag.opening.start, tag.opening.end)],
        "span": [_browser_length(text[:position]) for position in span],
        "attributes": {name: bindings.read_value(value) for name, value in written.items()},
        "content": None if content is None else bindings.read_content(content),
        "paragraphs": [
            bindings.read_content(each.inner.content.of(text))
            for each in (paragraphs_of(text, source.tags, tag) if content else ())
            if each.inner.content
        ],
        "condition": condition and bindings.read_condition(condition),
        "repeat": repeat and bindings.read_repeat(repeat),
        "inMacro": "macro" in tag.inside,
        "columns": list(dict.fromkeys(name for each in read for name in bindings.columns_in(each))),
    }


def _browser_length(text: str) -> int:
    return len(text.replace("\r\n", "\n").encode("utf-16-le", "replace")) // 2


def _element(element: Element, named: list[str], cells: dict[str, str]) -> Json:
    node, parent = element.node, element.parent
    shown = {name: value[:LONGEST_SHOWN] for name, value in element.shown.items() if name[0] != "_"}
    words = node.text() if node and node.tag in TEXTS else ""
    described: Json = {
        "id": element.id,
        "key": element.key,
        "tag": element.tag.name,
        "parent": parent and parent.id,
        "shown": shown,
        "words": words[:LONGEST_SHOWN],
        "columns": list(dict.fromkeys([*named, *_columns_shown(words, shown, cells)])),
        "box": None if _in_pattern(element) else element.box,
        "matrix": element.matrix,
        "outer": element.outer,
    }
    if node and (node.tag in TEXTS or node.tag in CONTAINERS):
        style = node.attributes.inherited.style
        inherited = {"font": style.font, "size": f"{style.size:g}", "color": style.color.hex}
        described["inherited"] = inherited | {
            "weight": str(style.weight),
            "italic": str(style.italic).lower(),
        }
    return described | (_ink(element) if described["box"] else {})


def _columns_shown(words: str, shown: dict[str, str], cells: dict[str, str]) -> Iterator[str]:
    """Cells that reached the element by way of a variable or a macro, and are known by their text."""
    letters = re.sub(r"\W", "", words.casefold())
    for name, text in cells.items():
        own = re.sub(r"\W|:[\w-]+:", "", text.casefold())
        if own and (
            own == letters
            or (len(own) > 11 and own[:12] in letters)
            or text in (shown.get("src"), shown.get("name"))
        ):
            yield name


def _in_pattern(element: Element) -> bool:
    return element.parent is not None and (
        element.parent.tag.name == "pattern" or _in_pattern(element.parent)
    )


def _ink(element: Element) -> Json:
    """What a click must be on, in the face's coordinates, where that is less than the element's box."""
    if element.tag.name in TEXTS:
        lines = [
            line.mapped(at)
            for op, at in _leaves(element.ops, element.outer)
            if isinstance(op, Text)
            for line in op.lines
        ]
        return {"ink": _round_all(lines)}
    if element.tag.name not in SHAPES and element.tag.name not in CONTAINERS - {"pattern", "face"}:
        return {}
    inner = {id(op) for child in element.children for op in child.ops}
    found = [(op, at) for op, at in _leaves(element.ops, element.outer, inner) if isinstance(op, Shape)]
    shapes = [
        {
            "path": svg_data(transformed(op.path, at), 2),
            "filled": op.fill is not None,
            "stroke": op.stroke and op.stroke.width,
        }
        for op, at in found
    ]
    return {"shapes": shapes, "ink": _round_all([hull(op.path, at) for op, at in found if op.path])}


def _round_all(boxes: list[Rect]) -> Rect | None:
    return enclosing(boxes) if boxes else None


def _leaves(
    ops: Iterable[Op], matrix: Matrix = IDENTITY, skipped: Iterable[int] = ()
) -> Iterator[tuple[Op, Matrix]]:
    for op in (each for each in ops if id(each) not in skipped):
        if isinstance(op, Group):
            yield from _leaves(op.ops, op.matrix.then(matrix), skipped)
        else:
            yield op, matrix
