"""Setting Markdown's blocks as strips: paragraphs, lists, call-outs, and pictures among them."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode as Node

from pnp.components.booklet import pictures
from pnp.components.booklet.figures import Figure, Item
from pnp.components.booklet.headings import listed_heading
from pnp.components.booklet.inline import literal, without_tags
from pnp.components.booklet.setter import Setter
from pnp.components.booklet.shield import restore
from pnp.components.booklet.strips import Heading, Panel, Strip, gap, height_of, kept, moved, rule, spaced
from pnp.components.booklet.tables import table
from pnp.core.color import Color
from pnp.core.diagnostics import error, suggest
from pnp.core.face import Stroke

_CALL_OUTS = {word.upper(): word for word in ("Note", "Tip", "Example", "Important", "Warning")} | {
    "CAUTION": "Warning"
}
_ALARM = Color(0.70, 0.15, 0.12)
_LISTS = ("bullet_list", "ordered_list")


class Measure(NamedTuple):
    """The part of the column that a block may use, and how many lists it is inside."""

    x: float
    width: float
    depth: int = 0

    def inset(self, left: float, right: float = 0.0) -> "Measure":
        return Measure(self.x + left, self.width - left - right, self.depth)


class Compositor:
    def __init__(self, setter: Setter, outline: Mapping[int, Heading]) -> None:
        self._setter, self._theme, self._outline = setter, setter.theme, outline
        self._column = Measure(0.0, setter.theme.column_width)
        self._space = setter.theme.leading * 0.45

    def blocks(self, nodes: Sequence[Node], measure: Measure | None = None) -> list[Strip]:
        waiting, strips = deque(nodes), list[Strip]()
        last = None
        while waiting:
            node = waiting.popleft()
            made = self._block(node, measure or self._column, waiting)
            if last and made and made[0].wide and strips and strips[-1].heading:  # it goes across with them
                strips[-1] = listed_heading(self._setter, last, strips[-1].heading, 0, self._theme.area.width)
            strips += made
            last = node if node.type == "heading" else None
        return strips

    def _block(self, node: Node, measure: Measure, following: deque[Node]) -> list[Strip]:
        setter, (x, width, _) = self._setter, measure
        if node.type == "paragraph":
            return self._paragraph(node, measure, following)
        if node.type == "heading":
            inline = setter.inline(node)
            strips = [listed_heading(setter, node, self._outline[id(node)], x, width)]
            return strips + self._figures(inline.leading + inline.trailing, measure, node)
        if node.type in _LISTS:
            return self._list(node, measure)
        if node.type == "blockquote":
            return self._call_out(node, measure)
        if node.type == "table":
            return table(setter, node, x, width, self._widest(measure))
        if node.type == "hr":
            ops = (rule(x + width * 0.35, 0, width * 0.3, Stroke(self._theme.accent, 0.3)),)
            return [Strip(0.0, ops, 2 * self._space, 2 * self._space)]
        text = literal(restore(node.content).rstrip("\n")).replace("  ", "\xa0\xa0")  # a fenced block
        return self._boxed(
            setter.lines(text, setter.body, *self._inside(measure)[:2], node), measure, self._theme.quiet
        )

    def _widest(self, measure: Measure) -> float:
        return self._theme.area.width if measure == self._column else measure.width

    def _text(self, node: Node, xml: str, measure: Measure) -> list[Strip]:
        strips = self._setter.lines(xml, self._setter.body, measure.x, measure.width, node) if xml else []
        if strips and without_tags(xml).endswith(":"):  # it introduces what follows
            strips[-1] = replace(strips[-1], keep=True)
        return spaced(strips, 0.0, self._space * (0.4 if node.hidden else 1))

    def _paragraph(self, node: Node, measure: Measure, following: deque[Node]) -> list[Strip]:
        xml, leading, trailing = self._setter.inline(node)
        side = leading or trailing
        items = [item for figure in side for item in figure.items]
        if xml and 0 < len(items) <= 2 and all(figure.kind == "pictures" for figure in side):
            picture = self._side_picture(items, measure, node)
            if measure.width - picture.width >= self._theme.em * 11:
                strips = self._beside(picture, bool(leading), node, xml, measure, following)
                return strips + self._figures(trailing if leading else (), measure, node)
        above, below = (self._figures(figures, measure, node) for figures in (leading, trailing))
        return above + self._text(node, xml, measure) + below

    def _figures(self, figures: Sequence[Figure], measure: Measure, node: Node) -> list[Strip]:
        setter, (x, width, _) = self._setter, measure
        strips: list[Strip] = []
        row: list[Item] = []
        for figure in (*figures, Figure("list")):  # the empty list closes the last row
            if figure.kind == "pictures":
                row += figure.items
                continue
            strips += self._gallery(row, measure, node) if row else []
            row = []
            if figure.kind == "inventory":
                strips += pictures.inventory(setter, figure.items, x, width, node)
            elif figure.kind == "list":
                strips += self._plain_inventory(figure.items, measure, node)
            else:
                strips.append(Strip(0.0, ends=figure.kind))
        return strips

    def _gallery(self, items: Sequence[Item], measure: Measure, node: Node) -> list[Strip]:
        asked = max(pictures.asked_width(item, measure.width) for item in items)
        room = self._widest(measure) if asked > measure.width + 0.01 else measure.width
        strips = pictures.gallery(self._setter, items, measure.x, room, node)
        return [replace(strip, wide=room > measure.width) for strip in strips]

    def _side_picture(self, items: Sequence[Item], measure: Measure, node: Node) -> pictures.Drawn:
        setter, room = self._setter, measure.width * (0.36 if len(items) == 1 else 0.23)
        card = min(room, 34.0)
        widths = [
            pictures.usual_width(setter, item, measure.width if pictures.asked_width(item, 1) else room, card)
            for item in items
        ]
        cells = [
            pictures.cell_for(setter, item, width, node) for item, width in zip(items, widths, strict=True)
        ]
        return pictures.row_of(setter, cells, self._theme.em * 0.5, node)

    def _beside(
        self,
        picture: pictures.Drawn,
        left: bool,
        node: Node,
        xml: str,
        measure: Measure,
        following: deque[Node],
    ) -> list[Strip]:
        """The paragraph, and the text after it, run beside the picture for as long as it lasts."""
        taken, em = picture.width + self._theme.em * 0.9, self._theme.em
        narrow = measure.inset(taken) if left else measure.inset(0, taken)
        strips = self._text(node, xml, narrow)
        while following and height_of(strips) < picture.height - em and self._is_plain(following[0]):
            strips += self._block(following.popleft(), narrow, deque())
        x = measure.x if left else measure.x + measure.width - picture.width
        top, bottom = em * 0.25, picture.height + em * 0.25
        depth = 0.0
        for index, strip in enumerate(strips):
            depth += strip.height + (gap(strips[index - 1], strip) if index else 0)
            if depth < bottom and index == len(strips) - 1:
                strips[index] = replace(strip, height=strip.height + bottom - depth)
            elif depth < bottom:
                strips[index] = replace(strip, keep=True)
        first = strips[0] if strips else Strip(bottom)
        strips[:1] = [replace(first, ops=(moved(picture.ops, x, top), *first.ops))]
        return spaced(strips, self._space, self._space * 1.4)

    def _is_plain(self, block: Node) -> bool:
        """Whether it is only text: paragraphs and lists with no pictures."""
        nodes = [node for node in block.walk() if node.block and node.type != "inline"]
        return all(
            not any(self._setter.inline(node)[1:])
            if node.type == "paragraph"
            else node.type in (*_LISTS, "list_item")
            for node in nodes
        )

    def _list(self, node: Node, measure: Measure) -> list[Strip]:
        start = int(node.attrs.get("start", 1))
        markers = [_marker(node, measure.depth, start + index) for index in range(len(node.children))]
        indent = self._indent(markers)
        inner = measure.inset(indent)._replace(depth=measure.depth + 1)
        items = [
            self._marked(self.blocks(item.children, inner), marker, measure.x, indent, item)
            for marker, item in zip(markers, node.children, strict=True)
        ]
        strips = self._joined(items)
        return spaced(strips, 0.0, max(strips[-1].after, self._space * (0.4 if measure.depth else 1)))

    def _joined(self, items: Sequence[list[Strip]]) -> list[Strip]:
        """One line of a list is as lonely as one line of a paragraph, so it stays with its neighbour."""
        strips = [strip for item in items for strip in item]
        for index, item in ((0, items[0]), (len(strips) - 2, items[-1])) if len(items) > 1 else ():
            if len(item) == 1 and item[0].height < self._theme.leading * 1.5:
                strips[index] = replace(strips[index], keep=True)
        return strips

    def _indent(self, markers: Sequence[str]) -> float:
        style = self._setter.body._replace(weight=700)
        widest = max(self._setter.width_of(marker, style) for marker in markers)
        return max(self._theme.em * 1.15, widest + self._theme.em * 0.55)

    def _marked(self, strips: list[Strip], marker: str, x: float, indent: float, node: Node) -> list[Strip]:
        setter = self._setter
        style = setter.body._replace(weight=700, color=self._theme.strong)
        block = setter.set(marker, style, indent - self._theme.em * 0.45, node, "right")
        if not strips or strips[0].ends or strips[0].panels:
            strips = [Strip(block.height, keep=bool(strips)), *strips]
        first = strips[0]
        y = 0.0 if first.baseline is None else first.baseline - block.lines[0].baseline
        return [replace(first, ops=(setter.draw(block, x, y, node), *first.ops)), *strips[1:]]

    def _plain_inventory(self, items: Sequence[Item], measure: Measure, node: Node) -> list[Strip]:
        setter, entries = self._setter, []
        indent = self._indent([f"{item.copies}\xa0×" for item in items]) if items else 0.0
        for item in items:
            lines = setter.lines(literal(item.caption), setter.body, *measure.inset(indent)[:2], node)
            entries.append(self._marked(lines, f"{item.copies}\xa0×", measure.x, indent, node))
        return spaced(self._joined(entries), 0.0, self._space)

    def _inside(self, measure: Measure) -> Measure:
        return measure.inset(self._theme.em * 1.0, self._theme.em * 0.7)

    def _call_out(self, node: Node, measure: Measure) -> list[Strip]:
        setter, inner, children = self._setter, self._inside(measure), node.children
        label = setter.inline.label(children[0]) if children and children[0].type == "paragraph" else None
        if not label:
            return self._boxed(self.blocks(node.children, inner), measure, self._theme.color)
        kind, title = label
        if kind not in _CALL_OUTS:
            hint = suggest(kind, _CALL_OUTS)
            setter.faults.add(
                error("bad-value", f'"{kind}" is not a kind of call-out', setter.place(node), hint)
            )
        word = _CALL_OUTS.get(kind, "Note")
        color = {"Warning": _ALARM, "Tip": self._theme.accent, "Example": self._theme.accent}.get(
            word, self._theme.color
        )
        style = setter.body._replace(weight=700, color=self._theme.legible(color))
        strips = setter.lines(title or literal(setter.word(word)), style, inner.x, inner.width, node)
        rest = self.blocks(node.children, inner)
        return self._boxed(kept(strips, with_next=bool(rest)) + rest, measure, color)

    def _boxed(self, strips: list[Strip], measure: Measure, color: Color) -> list[Strip]:
        theme = self._theme
        panel = Panel(measure.x, measure.width, theme.em * 0.55, theme.tint(color, 0.1), color)
        strips = [replace(strip, panels=(panel, *strip.panels)) for strip in strips]
        strips = kept(strips) if height_of(strips) < theme.area.height * 0.35 else strips
        return spaced(strips, self._space * 1.4, self._space * 1.6)


def _marker(node: Node, depth: int, number: int) -> str:
    if node.type == "bullet_list":
        return "–" if depth % 2 else "•"
    parent = node.parent.parent if node.parent else None
    lettered = parent is not None and parent.type == "ordered_list" and depth % 2 and 1 <= number <= 26
    return f"{chr(ord('a') + number - 1) if lettered else number}."
