"""As much of a game as can be read. The loader stops at a fault, but the Game view is where it is mended."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from pnp.core.diagnostics import NOWHERE, Diagnostic, PnpError, Report, error
from pnp.core.files import GameFiles
from pnp.core.geometry import Outline
from pnp.data import Reader, Table
from pnp.editor.design.inspection import PIECE_GONE
from pnp.editor.open_game import OpenGame
from pnp.game.document import Located, parse_document
from pnp.game.kinds import KINDS
from pnp.game.loader import title_from
from pnp.game.model import ComponentSpec, Game, Settings
from pnp.game.outlines import read_outline
from pnp.game.settings import read_settings, section
from pnp.game.sources import read_table
from pnp.game.variants import apply_variants

KeyPath = list[str | int]


def located(values: Mapping[str, Any]) -> Located:
    """Settings that are in no file yet."""
    table = Located(NOWHERE)
    table.update({key: located(value) if isinstance(value, dict) else value for key, value in values.items()})
    return table


def sound(table: Located, sections: tuple[str, ...]) -> Settings:
    """Without the settings that are at fault."""
    kept = Located(table.start)
    for key in table:
        alone = Located(table.start)
        alone.take(key, table)
        if read_settings(alone, sections, Report()) is not None:
            kept.take(key, table)
    settings = read_settings(kept, sections, Report())
    assert settings is not None
    return settings


def tables_in(owner: Mapping[str, Any], key: str) -> dict[str, Located]:
    group = owner.get(key)
    return {k: v for k, v in group.items() if isinstance(v, Located)} if isinstance(group, dict) else {}


def listed_in(owner: Mapping[str, Any], key: str) -> list[tuple[int, Located]]:
    """The tables of a list such as [[check]], each with its index."""
    tables = owner.get(key)
    return [it for it in enumerate(tables) if isinstance(it[1], Located)] if isinstance(tables, list) else []


def sections_of(table: Mapping[str, Any]) -> tuple[str, ...]:
    return KINDS.get(str(table.get("kind")), KINDS["card"]).sections


class Draft:
    """`text` stands in for game.toml. Raises PnpError only if that is not TOML at all."""

    def __init__(self, game: OpenGame, text: str | None = None) -> None:
        self.open_game, choice = game, game.choice
        text = game.folder.read(game.file.name).text if text is None else text
        self.files = GameFiles(game.folder.root, choice.untrusted, choice.encoding)
        self.reader = Reader(self.files)
        self.written, self.document = (parse_document(text, game.file.name) for _ in range(2))
        self.variants = tables_in(self.written, "variant")
        self.active: tuple[str, ...] = ()
        if choice.variants and not self._outer_faults():
            with suppress(PnpError):
                self.active = apply_variants(
                    self.document, [n for n in choice.variants if n in self.variants]
                )
        self.settings = sound(self.document, ("game",))
        fewest, most = self.settings.get("players", (1, None))
        self.players = (
            choice.players if choice.players and fewest <= choice.players <= (most or 1000) else most
        )
        self.faults: dict[str, tuple[Diagnostic, ...]] = {}  # why a component's rows cannot be read
        self.components = {
            name: sound(table, sections_of(table)) for name, table in self._with_unused("component").items()
        }
        self.tables = {
            name: sound(table, ("source",)).with_values(count=table.get("count", False))
            for name, table in self._with_unused("table").items()
        }
        self._rows: dict[str, Table] = {}

    def owners(self, variants: Iterable[str]) -> list[tuple[KeyPath, Located]]:
        """The game's own table and those of `variants`, each with its path."""
        own: list[tuple[KeyPath, Located]] = [([], self.written)]
        return own + [(["variant", name], self.variants[name]) for name in variants]

    def path(self, name: str) -> KeyPath:
        """Where a component or table is first written, which may be in a variant."""
        group = "table" if name in self.tables and name not in self.components else "component"
        for start, owner in self.owners(self.active):
            if name in tables_in(owner, group):
                return [*start, group, name]
        raise PnpError(PIECE_GONE)

    def title(self, name: str) -> str:
        return str(self.components.get(name, Settings({})).get("title") or title_from(name))

    def read(self, settings: Settings) -> Table:
        return read_table(settings, self.reader, self._names, Report())

    def rows(self, name: str) -> Table:
        """With none, and a reason in `faults`, if they cannot be read."""
        if name not in self._rows:
            settings = (self.tables | self.components)[name]
            try:
                self._rows[name] = self._as_drawn(name, settings) or self.read(settings)
            except PnpError as problem:
                self._rows[name], self.faults[name] = Table((), ()), tuple(problem.diagnostics)
        return self._rows[name]

    def unfiltered_rows(self, name: str) -> Table:
        """Their columns and values are what a faulty filter is mended from."""
        settings, rows = (self.tables | self.components)[name], self.rows(name)
        if "where" in settings or name in self.faults:
            plain = {k: v for k, v in settings.items() if k not in ("where", "sort", "copies", "count")}
            with suppress(PnpError):
                return self.read(Settings(plain | {"count": False}))
        return rows

    def outline(self, name: str) -> Outline | None:
        with suppress(PnpError):
            return read_outline(self.components[name]) if "shape" in self.components[name] else None
        return None

    def spec(self, name: str) -> ComponentSpec:
        settings = self.components[name]
        rows = self.rows(name) if "shape" in settings else Table.from_records([{}])
        return ComponentSpec(name, settings["kind"], self.title(name), settings, rows, self.outline(name))

    @cached_property
    def game(self) -> Game:
        name, span = self.files.folder.name, self.settings.get("players")
        return Game(
            name,
            self.settings.get("title") or title_from(name),
            self.files,
            self.settings,
            {name: self.spec(name) for name in self.components},
            tables={name: self.rows(name) for name in self.tables},
            variants=self.active,
            players=self.players,
            player_range=span and tuple(span),
        )

    def setting_faults(self) -> Iterator[Diagnostic]:
        """Those that can be seen without reading any other file."""
        yield from self._outer_faults()
        fewest, most = self.settings.get("players", (1, 1))
        if fewest > most:
            yield error("bad-players", f"{fewest} players is more than {most}", hint="put the fewest first")
        for table in tables_in(self.document, "component").values():
            report = Report()
            with report.catching():
                settings = read_settings(table, sections_of(table), report)
                if settings and "shape" in settings:
                    read_outline(settings)
            yield from report

    def _outer_faults(self) -> list[Diagnostic]:
        report = Report()
        read_settings(self.written, ("game",), report)
        for variant in self.variants.values():
            read_settings(variant, ("variant",), report)
        return list(report)

    def _with_unused(self, group: str) -> dict[str, Located]:
        """What a variant in force leaves out can still be set up."""
        return tables_in(self.written, group) | tables_in(self.document, group)

    @property
    def _names(self) -> dict[str, Any]:
        return dict(self.settings["vars"]) | ({"players": self.players} if self.players else {})

    def _as_drawn(self, name: str, settings: Settings) -> Table | None:
        """So that a Google Sheet is not downloaded a second time."""
        prepared = self.open_game.session.snapshot.prepared
        if not prepared or (game := prepared.game).lang or not (spec := game.components.get(name)):
            return None
        same = all(spec.settings.get(key) == settings.get(key) for key in section("source"))
        fresh = same and (game.players, game.settings["vars"]) == (self.players, self.settings["vars"])
        return spec.table if fresh else None
