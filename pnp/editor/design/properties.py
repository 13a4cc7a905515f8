"""Changes to what elements are like: their attributes, words, place, condition and repeat."""

import math
from functools import partial

from pnp.core.diagnostics import PnpError, error, suggest
from pnp.core.geometry import Rect
from pnp.editor.design import placing
from pnp.editor.design.changes import Changes, Json
from pnp.editor.design.inspection import Element
from pnp.editor.source import edits
from pnp.editor.source.offsets import number
from pnp.editor.source.paragraphs import paragraphs_of
from pnp.layout.pixels import without_px
from pnp.layout.vocabulary import ELEMENTS, TEXTS
from pnp.text import Flow, TextStyle, read_flow, read_style

REPEAT_GAP = 0.5


def written(changes: Changes, owner: Element, tag: str, values: Json) -> placing.Changes:
    """Values as template text for `owner`'s file. A fixed value that could never be right is refused."""
    parsers, bindings = ELEMENTS[tag], changes.inspection.bindings(owner.source)
    for name, value in values.items():
        if name not in parsers:
            raise PnpError(
                error("unknown-attribute", f'<{tag}> has no attribute "{name}"', hint=suggest(name, parsers))
            )
        if value and value["kind"] == "formula":
            changes.check_attribute(value["text"])
        if value and value["kind"] == "literal":
            parsers[name](text := without_px(name, str(value["text"]), owner.pixel))
            if parsers[name] is str:
                read_style({name: text}, TextStyle())
                read_flow({name: text}, Flow())
    return {name: value and bindings.write_value(value) for name, value in values.items()}


def set_values(changes: Changes, given: Json) -> None:
    for element in changes.elements(given["ids"]):
        changes.set(element, written(changes, element, element.tag.name, given["values"]))
        _done(
            changes, element, any(value and value["kind"] == "formula" for value in given["values"].values())
        )


def set_content(changes: Changes, given: Json) -> None:
    (element,) = changes.elements(given["ids"])
    source, bindings, value = element.source, changes.inspection.bindings(element.source), given["value"]
    whole = inner = element.tag
    if "paragraph" in given:
        whole, inner = paragraphs_of(source.file.text, source.tags, element.tag)[given["paragraph"]]
    if value is None:
        changes.edit(source, partial(edits.delete, indexes=[whole.index]))
        return _done(changes, element)
    changes.edit(source, partial(edits.set_content, index=inner.index, content=bindings.write_content(value)))
    # A paragraph that is left out while its column is blank follows the column that it shows now.
    if whole is not element.tag and (wrapper := whole.wrapper("if")) and value["kind"] == "words":
        test = bindings.read_condition(wrapper.opening.code.of(source.file.text))
        columns = [part["column"] for part in value["parts"] if "column" in part]
        if test.get("test") == "filled" and test["column"] not in columns:
            code = bindings.write_condition(test | {"column": columns[0]}) if columns else None
            changes.edit(source, partial(edits.set_wrapper, index=whole.index, keyword="if", code=code))
    return _done(changes, element, value["kind"] == "formula")


def set_condition(changes: Changes, given: Json) -> None:
    for element in changes.elements(given["ids"]):
        code = given["value"] and changes.inspection.bindings(element.source).write_condition(given["value"])
        changes.edit(
            element.source, partial(edits.set_wrapper, index=element.tag.index, keyword="if", code=code)
        )
        _done(changes, element, True)


def set_repeat(changes: Changes, given: Json) -> None:
    """Repeats would lie on top of each other in a box, so there the element is put in a row."""
    (element,) = changes.elements(given["ids"])
    source, index, box, parent = element.source, element.tag.index, element.box, element.parent
    code = given["value"] and changes.inspection.bindings(source).write_repeat(given["value"])
    changes.edit(source, partial(edits.set_wrapper, index=index, keyword="for", code=code))
    changes.check_typed(element)
    is_new = given["value"] and not element.tag.wrapper("for")
    if is_new and box and parent and parent.area and parent.tag.name not in placing.FLOWS:
        row, scale = _row_for(
            box, parent.area, _most(changes, given["value"]), changes.inspection.component.safe
        )
        sides = {"size": None, "width": number(box.width * scale), "height": number(box.height * scale)}
        changes.set(
            element, placing.flowing(element) | (sides if scale < 1 and element.tag.name not in TEXTS else {})
        )
        attributes = "".join(f' {name}="{value}"' for name, value in row.items())
        index = 1 + changes.restructure(source, lambda text: edits.wrap(text, [index], "row", attributes))
    changes.select(source, index)


def _most(changes: Changes, repeat: Json) -> int:
    """The most repeats that any piece has."""
    table = changes.inspection.component.spec.table
    rows = table.rows if "column" in repeat else ()
    return max([1, *(int(row[repeat["column"]].number or 0) for row in rows if row.copies)])


def _row_for(box: Rect, area: Rect, most: int, safe: float) -> tuple[dict[str, str], float]:
    """A row that holds `most` of `box`, and how far each must shrink for that."""
    left, right, justify = box.x, max(box.right, area.right - safe), None
    if box.center[0] > area.center[0] + box.width:  # they run toward the side that has more room
        left, right, justify = area.x + safe, box.right, "end"
    gaps = (most - 1) * REPEAT_GAP
    if most * box.width + gaps > right - left:
        left, right, justify = area.x + safe, area.right - safe, "center"
    row = placing.placed_in(Rect(left, box.y, right - left, box.height), area) | {"gap": number(REPEAT_GAP)}
    each = max(1.0, math.floor((right - left - gaps) / most * 10) / 10)
    return row | ({"justify": justify} if justify else {}), each / max(box.width, each)


def reframe(changes: Changes, given: Json) -> None:
    for element in changes.elements(list(given["edges"])):
        changes.set(element, placing.reframed(element, given["edges"][element.id]))
        _done(changes, element)


def turn(changes: Changes, given: Json) -> None:
    for element in changes.elements(given["ids"]):
        changes.set(element, placing.turned(element, given["degrees"]))
        _done(changes, element)


def _done(changes: Changes, element: Element, typed: bool = False) -> None:
    if typed:
        changes.check_typed(element)
    changes.select(element.source, element.tag.index, element.turn)
