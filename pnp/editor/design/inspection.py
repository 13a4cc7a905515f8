"""Lays out one face again from its templates as they are now, keeping each element's source and box."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from jinja2 import TemplateSyntaxError

from pnp.components.model import Component, Design
from pnp.core.diagnostics import Diagnostic, PnpError, error
from pnp.core.face import Face, Op
from pnp.core.files import GameFiles
from pnp.core.folders import TEMPLATES
from pnp.core.geometry import IDENTITY, Matrix, Rect
from pnp.editor.folder import TextFile, read_text_file
from pnp.editor.source.bindings import Bindings
from pnp.editor.source.edits import spliced
from pnp.editor.source.tags import Span, Tag, find_tags
from pnp.layout.engine import Batch
from pnp.layout.jinja.templates import Templates
from pnp.layout.parts import Continuation
from pnp.layout.passes import paint_face
from pnp.layout.pixels import USUAL_PIXEL
from pnp.layout.scene import Placement
from pnp.layout.tree import Node, parse_xml, read_tree
from pnp.layout.vocabulary import ELEMENTS, TEXTS
from pnp.pipeline.prepare import Prepared

PIECE_GONE = error("unknown-piece", "that piece is no longer there", hint="choose another")
_MARK = "_tag"


@dataclass(frozen=True, eq=False)
class Source:
    """A template that the face used."""

    path: Path
    file: TextFile  # named as diagnostics name it

    @property
    def shared(self) -> bool:
        return self.path.is_relative_to(TEMPLATES)

    def is_current(self, files: GameFiles) -> bool:
        if self.shared:  # until the game has a file of its name
            return not (files.folder / "templates" / self.path.relative_to(TEMPLATES)).exists()
        with suppress(OSError):
            return self.path.read_bytes() == self.file.data
        return False

    @cached_property
    def tags(self) -> list[Tag]:
        with suppress(TemplateSyntaxError):  # compiling it reports that
            return find_tags(self.file.text)
        return []


@dataclass(eq=False)
class Element:
    """One tag of a template, in one turn of whatever loop or macro it is in."""

    source: Source
    tag: Tag
    turn: int
    parent: "Element | None"
    node: Node | None = None  # None if this face leaves it out
    box: Rect | None = None  # before it is turned, in its parent's coordinates
    area: Rect | None = None  # where it puts its children
    matrix: Matrix = IDENTITY  # from `box` to the face
    ops: tuple[Op, ...] = ()  # in its parent's coordinates
    children: list["Element"] = field(default_factory=list)
    pixel: float = USUAL_PIXEL  # in millimetres

    @property
    def key(self) -> str:
        return f"{self.source.file.name}#{self.tag.index}"

    @property
    def id(self) -> str:
        return f"{self.key}/{self.turn}"

    @property
    def outer(self) -> Matrix:
        return self.parent.matrix if self.parent else IDENTITY

    @property
    def shown(self) -> dict[str, str]:
        """Its attributes as they came out on this face."""
        return self.node.element.attrib if self.node else {}

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk()


class _MarkingFiles(GameFiles):
    """Reads each template with a mark in every tag, by which its elements are known afterwards."""

    def __init__(self, files: GameFiles) -> None:
        super().__init__(files.folder, files.untrusted, files.encoding)
        self.sources: list[Source] = []

    def read_text(self, path: Path) -> str:
        source = next((each for each in self.sources if each.path == path), None)
        if source is None:
            self.sources.append(source := Source(path, read_text_file(self.permit(path), self.display(path))))
        number = self.sources.index(source)
        marks = [(Span(it.name_end, it.name_end), f' {_MARK}="{number} {it.index}"') for it in source.tags]
        return spliced(source.file.text, marks).replace("\r\n", "\n").replace("\r", "\n")


class Inspection:
    """`root` is None for a face that no template makes, or whose template fails; `faults` then say why."""

    def __init__(self, prepared: Prepared, component: str, key: str, side: str) -> None:
        self.prepared, self.side = prepared, side
        self.component, self.design, self.face = _find_face(prepared, component, key, side)
        self.batch = _find_batch(prepared, self.design, self.face, component, side)
        self.style = {**prepared.game.settings["style"], **self.component.spec.settings["style"]}
        self.root: Element | None = None
        self.faults: tuple[Diagnostic, ...] = ()
        self._files = _MarkingFiles(prepared.game.files)
        self.sources = self._files.sources  # the face's own template comes first
        self._marks: dict[ElementTree.Element, str] = {}
        self._turns: dict[str, int] = {}
        if self.batch:
            try:
                self._lay_out(self.batch)
            except PnpError as problem:
                self.faults = problem.diagnostics
        self.elements: dict[str, Element] = {each.id: each for each in self.root.walk()} if self.root else {}

    def is_of(self, prepared: Prepared, component: str, key: str, side: str) -> bool:
        """Whether inspecting this now would find the same."""
        is_same = (self.component.name, self.design.key, self.side) == (component, key, side)
        is_same &= prepared is self.prepared and self.root is not None
        return is_same and all(it.is_current(self._files) for it in self.sources)

    def element(self, name: Any) -> Element:
        if name not in self.elements:
            raise PnpError(error("not-editable", "that element is no longer there", hint="select it again"))
        return self.elements[name]

    def bindings(self, source: Source) -> Bindings:
        columns = [column.name for column in self.component.spec.table.columns]
        return Bindings(source.file.text, columns, self.style)

    def _lay_out(self, batch: Batch) -> None:
        engine = self.prepared.engine
        templates = Templates(replace(engine.game, files=self._files), engine.helpers, engine.rich)
        variables = engine.variables(batch.outline, self.design.row, batch.extra)
        xml = parse_xml(templates.xml(batch.template, batch.spec, variables))
        self._marks = {each: each.attrib.pop(_MARK) for each in xml.iter() if _MARK in each.attrib}
        placements: dict[Node, Placement] = {}
        areas: dict[Node, Rect] = {}
        scene = engine.scene(batch.outline, batch.caps)
        scene.placements, scene.areas = placements, areas
        scene.continuation = batch.part and Continuation(batch.part)
        root = scene.root = read_tree(xml, scene.findings, engine.pixel)
        self.face = Face(batch.outline, paint_face(root, scene, batch.outline.box()), tuple(scene.findings))
        self.root = self._element(root, None, placements, areas)

    def _element(
        self, node: Node, parent: Element | None, placements: dict[Node, Placement], areas: dict[Node, Rect]
    ) -> Element | None:
        if node.element not in self._marks:
            return None
        number, index = map(int, self._marks[node.element].split())
        element = self._new_element(self.sources[number], index, parent)
        element.node, element.area, element.matrix = node, areas.get(node), element.outer
        if placed := placements.get(node):
            element.box, element.ops, element.matrix = (
                placed.box,
                placed.ops,
                placed.matrix.then(element.outer),
            )
        children = (self._element(child, element, placements, areas) for child in node.children)
        element.children = [child for child in children if child]
        if node.tag not in TEXTS:
            self._add_left_out(element)
        return element

    def _new_element(self, source: Source, index: int, parent: Element | None) -> Element:
        element = Element(source, source.tags[index], 0, parent, pixel=self.prepared.engine.pixel)
        element.turn = self._turns[element.key] = self._turns.get(element.key, -1) + 1
        return element

    def _add_left_out(self, parent: Element) -> None:
        """Children that their condition hides, or that are at fault, can still be selected."""
        own = [child for child in parent.children if child.source is parent.source]
        drawn = {child.tag.index for child in own}
        for tag in parent.source.tags[parent.tag.index :]:
            if tag.parent != parent.tag.index or tag.index in drawn or tag.name not in ELEMENTS:
                continue
            if tag.unit_inside == parent.tag.inside:
                later = next((child for child in own if child.tag.index > tag.index), None)
                place = parent.children.index(later) if later else len(parent.children)
                parent.children.insert(place, self._new_element(parent.source, tag.index, parent))


def _find_face(prepared: Prepared, name: str, key: str, side: str) -> tuple[Component, Design, Face]:
    component = prepared.components.get(name)
    design = component and next((each for each in component.designs if each.key == key), None)
    face = design and (design.back if side == "back" else design.front)
    if not (component and design and face):
        faults = [found for found in prepared.report if found.severity == "error" and not component]
        raise PnpError(*faults or [PIECE_GONE])
    return component, design, face


def _find_batch(prepared: Prepared, design: Design, face: Face, component: str, side: str) -> Batch | None:
    found = [
        batch
        for batch in prepared.engine.batches
        if batch.spec.name == component
        and any(
            row is design.row and it.digest == face.digest
            for row, it in zip(batch.rows, batch.faces, strict=True)
        )
    ]
    # Faces that failed look alike, and so may a front and a back.
    words = design.key.split("-")  # a panel's key names it, and may name the part of its box

    def likeness(batch: Batch) -> int:
        return (batch.extra.get("side") == side) + sum(
            batch.extra.get(it) in words for it in ("panel", "part")
        )

    return max(found, key=likeness, default=None)
