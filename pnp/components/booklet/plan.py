"""Choosing how to reach a foldable number of pages with as few spare ones as can be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from markdown_it.tree import SyntaxTreeNode as Node

from pnp.components.booklet.blocks import Compositor
from pnp.components.booklet.covers import colophon
from pnp.components.booklet.headings import TITLE, contents, heading, outline_of
from pnp.components.booklet.inline import slug
from pnp.components.booklet.paginate import Page, paginate
from pnp.components.booklet.setter import Setter
from pnp.components.booklet.strips import Heading, Strip
from pnp.components.booklet.theme import MIN_SIZE
from pnp.core.diagnostics import Report
from pnp.game.model import Settings

ZINE_PAGES = 8
Contents = Literal["none", "short", "page"]

_SCALES = (1.0, 0.96, 1.04, 0.92, 1.08)
# What each compromise costs, where one spare page costs 1.
_PER_PAGE, _PER_SCALE, _NO_BACK, _NO_CONTENTS, _SHORT_CONTENTS, _STUB = 0.1, 7.0, 0.75, 0.9, 0.15, 0.7


@dataclass(frozen=True)
class Plan:
    setter: Setter
    pages: list[Page]  # of contents and text
    first: int  # the number of the first of them
    spare: int  # pages for notes
    back_cover: bool
    cost: float

    @property
    def total(self) -> int:
        return self.first - 1 + len(self.pages) + self.spare + self.back_cover


class Planner:
    """`title` is printed above the text, and `credits` below it when there is no back cover."""

    def __init__(self, settings: Settings, blocks: Sequence[Node], title: Node | None) -> None:
        self._settings, self._blocks, self._title = settings, blocks, title
        self._zine = settings["binding"] == "zine"
        self._first = 2 if settings["cover"] else 1

    def best(self, setter: Setter) -> Plan:
        best: Plan | None = None
        for scale in (1.0,) if "font_size" in self._settings else _SCALES:
            cost = abs(scale - 1) * _PER_SCALE
            if best and best.cost <= cost + _PER_PAGE * (
                ZINE_PAGES if self._zine else max(4, best.total - 4)
            ):
                break
            size = max(MIN_SIZE, round(setter.theme.size * scale, 2))
            attempt = replace(setter, theme=replace(setter.theme, size=size), faults=Report())
            for plan in self._plans(attempt):
                plan = replace(plan, cost=plan.cost + cost + 50 * plan.setter.faults.has_errors)
                best = plan if best is None or plan.cost < best.cost else best
        assert best
        return best

    def _plans(self, setter: Setter) -> Iterator[Plan]:
        outline = outline_of(setter, self._blocks)
        text = Compositor(setter, outline).blocks(self._blocks)
        backs = (bool(self._settings["back_cover"]),) if "back_cover" in self._settings else (True, False)
        for style, back in product(self._contents_styles(setter, text, list(outline.values())), backs):
            yield self._settled(setter, outline, text, style, back)

    def _contents_styles(self, setter: Setter, text: list[Strip], headings: list[Heading]) -> list[Contents]:
        wanted = self._settings.get("contents")
        if wanted is None:
            long = len(_paginate(setter, text)) > 3 and len(headings) > 3 and not self._zine
            return ["page", "short", "none"] if long else ["none"]
        return ["page", "short"] if wanted and headings else ["none"]

    def _settled(
        self, setter: Setter, outline: dict[int, Heading], text: list[Strip], style: Contents, back: bool
    ) -> Plan:
        """Page numbers in the text can move the headings that they point to, so it is set until they rest."""
        numbers: dict[int, int] = {}
        headings = list(outline.values())
        for _ in range(6):
            pages = _paginate(
                setter,
                self._front(setter, headings, numbers, style) + text + ([] if back else colophon(setter)),
            )
            found = {
                strip.heading.number: number
                for number, page in enumerate(pages, self._first)
                for strip in page.strips
                if strip.heading
            }
            if found == numbers or (style == "none" and not setter.inline.links):
                break
            numbers = found
            if setter.inline.links:
                by_slug = {slug(entry.title): found.get(entry.number, 0) for entry in reversed(headings)}
                setter = replace(setter, pages=by_slug, faults=Report())
                text = Compositor(setter, outline).blocks(self._blocks)
        return self._priced(setter, pages, style, back)

    def _front(
        self, setter: Setter, headings: list[Heading], numbers: dict[int, int], style: Contents
    ) -> list[Strip]:
        theme, strips = setter.theme, list[Strip]()
        if self._title:
            title = heading(setter, setter.inline(self._title).xml, TITLE, 0, theme.area.width, self._title)
            strips.append(replace(title, wide=True, keep=False))
        if style == "none":
            return strips
        major = [entry for entry in headings if entry.level == 0 and entry.title]
        both = [entry for entry in headings if entry.level <= 1 and entry.title]
        fits = (len(both) + 0.4 * len(major) + 4) * theme.leading * 1.06 < theme.area.height
        entries = both if len(major) < 3 or (style == "page" and fits) else major
        strips += contents(setter, entries, numbers, airy=style == "page")
        return strips + [Strip(0.0, ends="page")] * (style == "page")

    def _priced(self, setter: Setter, pages: list[Page], style: Contents, back: bool) -> Plan:
        used = self._first - 1 + len(pages) + back
        spare = max(0, ZINE_PAGES - used) if self._zine else -used % 4
        height = setter.theme.area.height
        cost = spare + _PER_PAGE * (used + spare) + 100 * (self._zine and used > ZINE_PAGES)
        cost += _NO_BACK * (not back and "back_cover" not in self._settings)
        cost += _STUB * (len(pages) > 1 and pages[-1].depth < height * (0.15 if back else 0.3))
        cost += 20 * (not back and spare > 0 and "back_cover" not in self._settings)
        if style == "none":
            cost += _NO_CONTENTS * (len(pages) > 3 and not self._zine) * (1 if used <= 8 else 5)
        elif style == "short":
            cost += _SHORT_CONTENTS
        else:
            cost += 0.5 * (pages[0].depth < height * 0.4)
        return Plan(setter, pages, self._first, spare, back, cost)


def _paginate(setter: Setter, strips: Sequence[Strip]) -> list[Page]:
    theme = setter.theme
    return paginate(strips, theme.columns, theme.area.height, theme.leading * 0.8)
