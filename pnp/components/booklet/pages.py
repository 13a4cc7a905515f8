"""Drawing a planned booklet's inner pages: the ground, the strips and the page numbers."""

from collections.abc import Iterator, Sequence
from itertools import count, takewhile

from pnp.components.booklet.headings import heading
from pnp.components.booklet.inline import literal
from pnp.components.booklet.paginate import Column, Page
from pnp.components.booklet.setter import Setter
from pnp.components.booklet.strips import Panel, gap, moved, rule
from pnp.components.booklet.theme import Theme
from pnp.core.color import WHITE
from pnp.core.diagnostics import error
from pnp.core.face import MAX_BLEED, Face, Group, Op, Shape, Stroke
from pnp.core.geometry import Rect, rect_path
from pnp.game.model import ComponentSpec


def text_page(
    setter: Setter, spec: ComponentSpec, page: Page, number: int, running: str, ruled: bool
) -> Face:
    """If it may be `ruled`, a page that is mostly empty gives the rest to notes."""
    theme = setter.theme
    ops = [op for column in page.columns for op in _column(setter, column)]
    if ruled and page.depth < theme.area.height * 0.45:
        ops += _notes(setter, theme.area.y + page.depth + 2 * theme.leading)
    return _page(setter, spec, ops, number, running)


def notes_page(setter: Setter, spec: ComponentSpec, number: int, running: str) -> Face:
    return _page(setter, spec, _notes(setter, setter.theme.area.y), number, running)


def _notes(setter: Setter, top: float) -> list[Op]:
    theme, area = setter.theme, setter.theme.area
    title = heading(setter, literal(setter.word("Notes")), 0, area.x, area.width, None)
    pitch, stroke = 6 + 1.5 * min(theme.roominess, 1), Stroke(theme.tint(theme.ink, 0.28), 0.15)
    heights = takewhile(lambda y: y <= area.bottom, count(top + title.height + pitch, pitch))
    return [moved(title.ops, 0, top), *(rule(area.x, y, area.width, stroke) for y in heights)]


def _page(setter: Setter, spec: ComponentSpec, ops: Sequence[Op], number: int, running: str) -> Face:
    theme = setter.theme
    paper = () if theme.paper == WHITE else (Shape(theme.outline.path(MAX_BLEED), theme.paper),)
    ground = Face(theme.outline, ())
    if template := spec.settings.get("background"):
        page = {"number": number, "side": "right" if number % 2 else "left"}
        ground = setter.studio.face(template, theme.outline, spec, extra={"page": page})
    return Face(theme.outline, (*paper, *ground.ops, *ops, *_folio(setter, number, running)), ground.findings)


def _column(setter: Setter, column: Column) -> list[Op]:
    theme, area = setter.theme, setter.theme.area
    x, y = area.x + column.number * (theme.column_width + theme.gutter), area.y + column.top
    ops: list[Op] = []
    spans: dict[Panel, tuple[float, float]] = {}
    for above, strip in zip([None, *column.strips], column.strips, strict=False):
        y += gap(above, strip)
        if y + strip.height > area.bottom + 0.1:
            message = f"this is {strip.height:.0f} mm tall, and a page has room for {area.height:.0f}"
            hint = "shorten or split it, or use a smaller font_size or a larger size"
            setter.faults.add(error("text-overflow", message, strip.place, hint))
        elif strip.sinks:
            y = area.bottom - strip.height
        ops.append(moved(strip.ops, x, y))
        for depth, panel in enumerate(strip.panels):
            padding = sum(inner.padding for inner in strip.panels[depth:])
            spans[panel] = spans.get(panel, (y - padding,))[0], y + strip.height + padding
        y += strip.height
    return [*(_panel(theme, panel, x, *span) for panel, span in spans.items()), *ops]


def _panel(theme: Theme, panel: Panel, x: float, top: float, bottom: float) -> Op:
    box = Rect(x + panel.x, top, panel.width, bottom - top)
    bar = Shape(rect_path(box._replace(width=theme.em * 0.28)), panel.bar)
    return Group((Shape(rect_path(box), panel.fill), bar), clip=rect_path(box, [theme.em * 0.28] * 4))


def _folio(setter: Setter, number: int, running: str) -> Iterator[Op]:
    """The page number at the outer corner, and beside it the running title if there is room."""
    theme, area = setter.theme, setter.theme.area
    align = "right" if number % 2 else "left"
    style = setter.body._replace(size=theme.folio_size, color=theme.quiet)
    digits = setter.set(str(number), style._replace(weight=700, color=theme.strong), area.width, align=align)
    yield setter.draw(digits, area.x, theme.folio_top)
    inset = digits.width + theme.folio_size * 0.35
    if running and setter.width_of(literal(running), style) < area.width - 2 * inset:
        words = setter.set(literal(running), style, area.width - 2 * inset, align=align)
        yield setter.draw(words, area.x + inset, theme.folio_top)
