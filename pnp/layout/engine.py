"""Lays out a game's faces: template and row in, Face out."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from pnp.art import ArtLibrary
from pnp.core.diagnostics import NOWHERE, Place, PnpError, error
from pnp.core.face import Face, Finding, Origin
from pnp.core.geometry import Outline
from pnp.core.progress import Progress, quiet, tracked
from pnp.core.units import INCH
from pnp.data import Row
from pnp.game.model import ComponentSpec, Game
from pnp.layout.cache.art import CachedArt
from pnp.layout.cache.results import CacheSession
from pnp.layout.cache.templates import CachedXml
from pnp.layout.continuing import share_text
from pnp.layout.jinja.lookup import Lookup
from pnp.layout.jinja.templates import RESERVED, Templates
from pnp.layout.off_face import overruns
from pnp.layout.parts import Continuation, Part
from pnp.layout.passes import paint_face
from pnp.layout.reading_ahead import read_ahead
from pnp.layout.scene import PieceSource, Scene
from pnp.layout.tree import parse_xml, read_tree
from pnp.text import FontBook
from pnp.text.rich import RichText

_NOTHING: Mapping[Any, Any] = {}
Sizes = Mapping[Hashable, float]  # of each same-size group


class LaidOut(NamedTuple):
    face: Face
    sizes: Sizes = _NOTHING
    xml: str = ""


class Batch(NamedTuple):
    """Some faces and what they were made from, so that the editor can lay one out again."""

    template: str
    outline: Outline
    spec: ComponentSpec
    extra: Mapping[str, Any]
    caps: Sizes
    rows: Sequence[Row | None]
    faces: Sequence[Face]
    part: Part | None = None  # of a long text


def _no_pieces(component: str, name: str, side: str) -> Face:
    raise PnpError(error("unknown-piece", "there are no pieces to show here", hint="remove the <piece>"))


class LayoutEngine:
    def __init__(
        self, game: Game, helpers: Mapping[str, Any] = _NOTHING, cache: CacheSession | None = None
    ) -> None:
        self.game, self.helpers = game, helpers
        self.batches: list[Batch] = []
        self.further_copies: dict[str, int] = {}  # that long texts add to each component
        self.fonts = self.find_fonts()
        self._cache = cache
        self.art = CachedArt(cache) if cache else ArtLibrary(game.files)
        self.icon = self.art.icon
        settings = game.settings
        self.color_emoji: bool = settings["emoji"] == "color"
        self.pixel: float = INCH / settings["px_per_inch"]
        self.rich = RichText(
            settings["icons"], settings["keywords"], settings["line_breaks"], self.art.has_icon
        )
        kept = CachedXml(game, helpers, self.rich, cache) if cache else None
        self.templates = kept.templates if kept else Templates(game, helpers, self.rich)
        self._xml = (kept or self.templates).xml
        self.piece: PieceSource = _no_pieces
        self.lay_out_many = self.lay_out_each  # which `pipeline` may share among the cores
        if cache:
            cache.inputs.find_piece = lambda *which: self.piece(*which)
        self._face_views: dict[Outline, Lookup] = {}
        self._laid: dict[Hashable, LaidOut] = {}

    def face(
        self,
        template: str,
        outline: Outline,
        spec: ComponentSpec,
        row: Row | None = None,
        extra: Mapping[str, Any] = _NOTHING,
    ) -> Face:
        """Never raises: what is wrong is in the Face's findings."""
        face = self._from_template(template, outline, spec, row, extra).face
        self.batches.append(Batch(template, outline, spec, extra, _NOTHING, [row], [face]))
        return face

    def faces(
        self,
        template: str,
        outline: Outline,
        spec: ComponentSpec,
        rows: Sequence[Row],
        extra: Mapping[str, Any],
        progress: Progress = quiet,
    ) -> list[Face]:
        """A face for each row, with `same-size` text at the smallest size that any of them needs."""
        sources: list[str | Face] = []

        def layouts() -> Iterator[str]:
            for row in rows:
                sources.append(source := self._source(template, outline, spec, row, extra))
                yield from (source,) if isinstance(source, str) else ()
            read_ahead(self.game.files, (xml for xml in sources if isinstance(xml, str)))

        self.lay_out_many(layouts(), outline, _NOTHING, spec, progress)
        laid = [self._laid_out(each, outline) for each in sources]
        caps: dict[Hashable, float] = {}
        for each in laid:
            caps.update({group: min(size, caps.get(group, size)) for group, size in each.sizes.items()})
        self.lay_out_many((each.xml for each in laid if each.sizes), outline, caps, spec, progress)
        faces = [self.lay_out(each.xml, outline, caps).face if each.sizes else each.face for each in laid]
        self.batches.append(Batch(template, outline, spec, extra, caps, rows, faces))
        return faces

    def continued(self, batch: Batch, row: Row) -> tuple[str, list[Face]]:
        """Where a row's long text goes on, and the faces that hold it. None, unless that was asked for."""
        template, outline, spec, extra, caps = batch[:5]
        where, extras = spec.settings.get("long_text", ""), [extra, {**extra, "continued": True}]
        first = self._from_template(template, outline, spec, row, extra).xml
        if not where and "continue" not in first:
            return "", []
        xml = first, self._xml(template, spec, self.variables(outline, row, extras[1]))
        share = partial(
            share_text, lambda it: self._lay(xml[it.part.number > 1], outline, caps, it)[0], where
        )
        key, cache = (where, *self._key(xml, outline, caps)), self._cache
        where, laid = cache.get_or_make(cache.by_content, key, share) if cache else share()
        for index, (face, part) in enumerate(laid):
            self.batches.append(
                batch._replace(extra=extras[index > 0], rows=[row], faces=[face], part=Part(*part))
            )
        return where, [face for face, _ in laid]

    def render(
        self,
        path: Path | str,
        spec: ComponentSpec,
        extra: Mapping[str, Any] = _NOTHING,
        escape: Callable[[str], str] = str,
        rich: Callable[[str], str] = str,
    ) -> str:
        """A template that is not a layout. `escape` guards printed values; `rich`, that filter's output."""
        name = self.game.files.display(path) if isinstance(path, Path) else path
        return self.templates.text(name, spec, dict(extra), escape, rich)

    def find_fonts(self) -> FontBook:
        return FontBook(self.game.files, self.game.lang or self.game.settings["language"])

    def scene(self, outline: Outline, caps: Sizes = _NOTHING) -> Scene:
        return Scene(outline, self.fonts, self.art, self._shown_piece, caps, self.color_emoji)

    def variables(self, outline: Outline, row: Row | None, extra: Mapping[str, Any]) -> dict[str, Any]:
        if outline not in self._face_views:
            self._face_views[outline] = Lookup(width=outline.width, height=outline.height, form=outline.form)
        face = self._face_views[outline]
        variables = {**extra, **(row.by_name if row is not None else _NOTHING), "face": face}
        for name in RESERVED:
            variables.pop(name, None)
        variables["row"] = Lookup() if row is None else row
        return variables

    def _from_template(
        self, template: str, outline: Outline, spec: ComponentSpec, row: Row | None, extra: Mapping[str, Any]
    ) -> LaidOut:
        return self._laid_out(self._source(template, outline, spec, row, extra), outline)

    def _source(
        self, template: str, outline: Outline, spec: ComponentSpec, row: Row | None, extra: Mapping[str, Any]
    ) -> str | Face:
        """The XML, or a Face that tells why there is none."""
        try:
            xml = self._xml(template, spec, self.variables(outline, row, extra))
            if "<" not in xml:
                hint = "it needs a <face>, or {% extends %} of a template that has one"
                raise PnpError(error("xml-syntax", f"{template} gives no layout", hint=hint))
        except PnpError as problem:
            keys = (key for key, value in spec.settings.items() if value == template)
            return _failed(problem, outline, spec.settings.place(next(keys, "")))
        return xml

    def _laid_out(self, source: str | Face, outline: Outline) -> LaidOut:
        return self.lay_out(source, outline, _NOTHING) if isinstance(source, str) else LaidOut(source)

    def _key(self, xml: Hashable, outline: Outline, caps: Sizes) -> tuple[Hashable, ...]:
        """All that decides a layout, apart from the files that it reads."""
        return xml, outline, tuple(caps.items()), self.color_emoji, self.pixel, self.fonts.language

    def lay_out_each(
        self, layouts: Iterable[str], outline: Outline, caps: Sizes, spec: ComponentSpec, progress: Progress
    ) -> None:
        for xml in tracked(list(layouts), spec.title, progress):
            self.lay_out(xml, outline, caps)

    def is_laid(self, xml: str, outline: Outline, caps: Sizes) -> bool:
        key, cache = self._key(xml, outline, caps), self._cache
        return key in self._laid or bool(cache and any(key in results for results in cache.by_content))

    def forget_layouts(self) -> None:
        self._laid.clear()

    def lay_out(self, xml: str, outline: Outline, caps: Sizes) -> LaidOut:
        key = self._key(xml, outline, caps)
        if key not in self._laid:
            cache, lay = self._cache, partial(self._lay, xml, outline, caps)
            self._laid[key] = LaidOut(
                *(cache.get_or_make(cache.by_content, key, lay) if cache else lay()), xml
            )
        return self._laid[key]

    def _lay(
        self, xml: str, outline: Outline, caps: Sizes, continuation: Continuation | None = None
    ) -> tuple[Face, Sizes]:
        scene = self.scene(outline, caps)
        scene.continuation = continuation
        try:
            scene.root = read_tree(parse_xml(xml), scene.findings, self.pixel)
            ops = paint_face(scene.root, scene, outline.box())
            face, sizes = Face(outline, ops, tuple(scene.findings), overruns(scene)), scene.sizes_used
        except PnpError as problem:
            face, sizes = _failed(problem, outline, NOWHERE), {}
        if self._cache:
            self._cache.inputs.note_faults(found.diagnostic for found in face.findings)
            if self.fonts.has_searched_computer:
                self._cache.inputs.ask("system_fonts")
        return face, sizes

    def _shown_piece(self, component: str, name: str, side: str) -> Face:
        if self._cache:
            self._cache.inputs.ask("piece", component, name, side)
        return self.piece(component, name, side)


def _failed(problem: PnpError, outline: Outline, place: Place) -> Face:
    findings = tuple(Finding(found.at(place), Origin(found.at(place).place)) for found in problem.diagnostics)
    return Face(outline, (), findings)
