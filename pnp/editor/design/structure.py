"""Changes to which elements there are: add, delete, duplicate, reorder, group and ungroup."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from pnp.core.diagnostics import PnpError, error
from pnp.core.geometry import Rect, enclosing
from pnp.editor.design import placing
from pnp.editor.design.changes import Changes, Json
from pnp.editor.design.inspection import Element
from pnp.editor.design.properties import written
from pnp.editor.source import edits
from pnp.editor.source.offsets import number
from pnp.layout.vocabulary import CHILDREN, ELEMENTS, TEXTS
from pnp.text import STYLE_ATTRIBUTES

COPY_OFFSET = 2.0


def _refusal(message: str, hint: str) -> PnpError:
    return PnpError(error("not-editable", message, hint=hint))


def add(changes: Changes, given: Json) -> None:
    """At the end of the container `into`; or on the face, at `box`, and under all else if `lowest`."""
    root = changes.inspection.element(next(iter(changes.inspection.elements), None))
    parent = changes.inspection.element(given["into"]) if given.get("into") else root
    target, where = _place_for_new(changes, root) if parent is root else (parent, "into")
    if given.get("lowest") and root.children and root.children[0].source is root.source:
        first = root.children[0]
        target, where = (first, "before") if not first.tag.unit_inside else (target, where)
    tag, bindings = given["tag"], changes.inspection.bindings(target.source)
    _check_holds(parent, tag)
    values: placing.Changes = {}
    if (box := given.get("box")) and parent.area:
        values |= placing.placed_in(Rect(*box), parent.area)
    values |= written(changes, target, tag, given.get("values", {}))
    opening = tag + "".join(f' {name}="{value}"' for name, value in values.items() if value is not None)
    piece = (
        f"<{opening}>{bindings.write_content(given['content'])}</{tag}>" if tag in TEXTS else f"<{opening}/>"
    )
    conditions = [bindings.write_condition(given["condition"])] if given.get("condition") else []
    for code in (
        *conditions,
        *(_only_here(changes) if parent is root and not target.tag.unit_inside else ()),
    ):
        piece = f"{{% if {code} %}}{piece}{{% endif %}}"
    index = changes.restructure(
        target.source, partial(edits.insert, target=target.tag.index, where=where, piece=piece)
    )
    changes.select(target.source, index)


def _place_for_new(changes: Changes, root: Element) -> tuple[Element, edits.Where]:
    """A template that extends another keeps its additions to itself, if it draws on the face directly."""
    own = changes.inspection.sources[0]
    for child in reversed(root.children if root.source is not own else []):
        if child.source is own and child.tag.span and {*child.tag.unit_inside} <= {"block"}:
            return child, "after"
    return root, "into"


def _only_here(changes: Changes) -> list[str]:
    """One template may draw both sides of a piece, or every panel of a box."""
    batch, batches = changes.inspection.batch, changes.inspection.prepared.engine.batches
    alike = [it for it in batches if batch and (it.spec, it.template) == (batch.spec, batch.template)]
    names = [name for name in ("side", "panel", "part") if len({it.extra.get(name) for it in alike}) > 1]
    return [f'{name} == "{batch.extra[name]}"' for name in names if batch and name in batch.extra]


def delete(changes: Changes, given: Json) -> None:
    elements = sorted(_movable(changes, given["ids"]), key=lambda it: it.source.file.name)
    for source, own in groupby(elements, lambda it: it.source):
        changes.edit(source, partial(edits.delete, indexes=[it.tag.index for it in own]))


def duplicate(changes: Changes, given: Json) -> None:
    added = dict.fromkeys(changes.inspection.sources, 0)
    for element in _movable(changes, given["ids"]):
        source, before = element.source, changes.tag_count(element.source)
        piece = edits.copy_of(source.file.text, element.tag.index)
        insert = partial(edits.insert, target=element.tag.index + added[source], where="after", piece=piece)
        index = changes.restructure(source, insert)
        added[source] += changes.tag_count(source) - before
        if element.box and element.parent and element.parent.tag.name not in placing.FLOWS:
            moved = placing.reframed(element, [COPY_OFFSET] * 4)
            changes.edit(source, partial(edits.set_attributes, index=index, changes=moved))
        changes.select(source, index)


def move(changes: Changes, given: Json) -> None:
    (element,) = _movable(changes, given["ids"])
    target, where = changes.inspection.element(given["target"]), given["where"]
    parent = target if where == "into" else target.parent
    if parent is None or target.source is not element.source or target.key == element.key:
        raise edits.needs_source("these two come from different templates, or from one loop")
    _check_holds(parent, element.tag.name)
    if parent is not element.parent:
        changes.set(element, _in_new_parent(element, parent))
    moving = partial(edits.move, index=element.tag.index, target=target.tag.index, where=where)
    changes.select(element.source, changes.restructure(element.source, moving))


def _in_new_parent(element: Element, parent: Element) -> placing.Changes:
    if parent.tag.name in placing.FLOWS or not parent.area:
        return placing.flowing(element)
    return placing.fixed_in(element, parent.area)


def group(changes: Changes, given: Json) -> None:
    elements, tag = _movable(changes, given["ids"]), given["tag"]
    parent, source = elements[0].parent, elements[0].source
    levels = {(it.parent, it.source, it.tag.unit_inside) for it in elements}
    boxes = [it.box for it in elements if it.box]
    if len(levels) > 1 or not parent or not parent.area or len(boxes) < len(elements):
        raise _refusal("these cannot be grouped", "choose elements of one group that all show on this piece")
    _check_holds(parent, tag)
    whole = enclosing(boxes)
    side = int(tag == "column")
    gap = max(0.0, (whole[side + 2] - sum(box[side + 2] for box in boxes)) / max(1, len(boxes) - 1))
    size = {"width": whole.width, "height": whole.height}
    if tag in placing.STACKS:
        gap = gap or 1.0
        size[("width", "height")[side]] = sum(box[side + 2] for box in boxes) + gap * (len(boxes) - 1) + 0.01
        size["gap"] = gap
    place = (
        {}
        if parent.tag.name in placing.FLOWS
        else {"x": whole.x - parent.area.x, "y": whole.y - parent.area.y}
    )
    for element in elements:
        changes.set(
            element, placing.flowing(element) if tag in placing.STACKS else placing.fixed_in(element, whole)
        )
    attributes = "".join(f' {name}="{number(value)}"' for name, value in (place | size).items())
    # A row or column keeps the order in which they stood.
    ordered = sorted(elements, key=lambda it: it.box[side] if it.box and tag in placing.STACKS else 0)
    wrap = partial(edits.wrap, indexes=[it.tag.index for it in ordered], name=tag, attributes=attributes)
    changes.select(source, changes.restructure(source, wrap))


def ungroup(changes: Changes, given: Json) -> None:
    """Its children keep their places and type. A group with a fill or a border stays behind them."""
    (element,) = _movable(changes, given["ids"])
    parent, source, children = element.parent, element.source, element.children
    inner = [tag.index for tag in source.tags if tag.parent == element.tag.index]
    is_plain = [(child.source, child.tag.index) for child in children] == [(source, it) for it in inner]
    is_plain &= all(it.tag.unit_inside == element.tag.inside for it in children)
    if (
        not parent
        or not children
        or not is_plain
        or element.tag.wrappers
        or any(it.tag.wrapper("for") for it in children)
    ):
        raise _refusal("this group cannot be taken apart", "first remove any condition or repeat from it")
    if element.matrix != element.outer:
        raise _refusal("this group is turned", "set its turn to 0 first")
    text = source.file.text
    passed = {
        it.name: it.value.of(text)
        for it in element.tag.attributes
        if it.name in (*STYLE_ATTRIBUTES, "line-height")
    }
    for child in children:
        takes = ELEMENTS[child.tag.name] if child.tag.name in TEXTS or child.area else ()
        inherited = {
            name: value for name, value in passed.items() if name in takes and not child.tag.named(name)
        }
        changes.set(child, _in_new_parent(child, parent) | inherited)
    for _ in children:
        changes.restructure(source, partial(edits.move_last_child_out, index=element.tag.index))
    if is_removed := not {"fill", "stroke"} & element.shown.keys():
        changes.edit(source, partial(edits.delete, indexes=[element.tag.index]))
    for index in inner:
        changes.select(source, index - is_removed)


def _movable(changes: Changes, ids: Sequence[str]) -> list[Element]:
    elements = changes.elements(ids)
    if not elements or any(element.parent is None for element in elements):
        raise _refusal("the piece itself stays", "select something on it")
    inside = {each for element in elements for child in element.children for each in child.walk()}
    return [element for element in elements if element not in inside]


def _check_holds(parent: Element, tag: str) -> None:
    if tag not in CHILDREN.get(parent.tag.name, ()):
        raise _refusal(f"a <{parent.tag.name}> cannot hold a <{tag}>", "put it in a group, a row or a column")
