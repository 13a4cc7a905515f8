"""Templates that run again only for the rows whose XML may have changed."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from dataclasses import replace
from types import CodeType
from typing import Any

from jinja2 import Environment, Template

from pnp.core.diagnostics import PnpError
from pnp.data import Row, Value
from pnp.game.model import ComponentSpec, Game
from pnp.layout.jinja.engine import Convert, Templates
from pnp.layout.jinja.lookup import Lookup
from pnp.layout.jinja.sandbox import Sandbox
from pnp.layout.jinja.sources import TemplateSources
from pnp.layout.reuse.inputs import Trace, row_key
from pnp.layout.reuse.memo import Run

_TABLE_READERS = ("lookup", "rows_of", "count_of")
_FROM_DATA = ("rows", "copies", "designs", "components", "tables")  # in `game` and `component`


class KeptTemplates(Templates):
    """The rows of a component share one trace, since a file that they import runs only for the first."""

    def __init__(
        self, game: Game, helpers: Mapping[str, Any], rich: Callable[[Value | str], str], run: Run
    ) -> None:
        super().__init__(replace(game, files=run.files), helpers, rich)
        self._run = run
        self._sources = _KeptSources(run, game.lang)
        self._offered = (*helpers, *helpers.get("figures", ()))
        self._traces: dict[str, Trace] = {}
        self._rendered: Counter[tuple[str, str]] = Counter()

    def xml(self, template: str, spec: ComponentSpec, variables: dict[str, Any]) -> str:
        run, key = self._run, self._key(template, spec, variables)
        if kept := key and run.find(run.by_content, key):
            self.style_names_asked |= kept[0].style_names
            return str(kept[1])
        trace = self._traces.setdefault(spec.name, Trace())
        with run.inputs.tracing(trace), self._noting_style_names(trace):
            run.inputs.ask("settings")
            xml = super().xml(template, spec, variables)
            if key and trace.complete:
                run.by_content[0][key] = trace, xml
                if not self._stands_alone(xml, template, spec, variables):
                    trace.complete = False
        return xml

    @contextmanager
    def _noting_style_names(self, trace: Trace) -> Iterator[None]:
        earlier = set(self.style_names_asked)
        self.style_names_asked.clear()
        try:
            yield
        finally:
            trace.style_names |= self.style_names_asked
            self.style_names_asked |= earlier

    def _key(self, template: str, spec: ComponentSpec, variables: dict[str, Any]) -> tuple[Any, ...] | None:
        """None for all but a piece's front or back. In a translation, printing a cell also checks it."""
        row = variables["row"]
        if self._game.lang or not isinstance(row, Row):
            return None
        if variables.keys() - row.by_name.keys() - {"face", "row", "side"}:
            return None
        given = (str(variables.get("side")), *variables["face"].values())
        return template, spec.name, self._offered, given, row_key(row)

    def _stands_alone(self, xml: str, template: str, spec: ComponentSpec, variables: dict[str, Any]) -> bool:
        """A template can carry a count from row to row. Rows 2, 4, 8 and so on are tried alone to see."""
        self._rendered[spec.name, template] += 1
        count = self._rendered[spec.name, template]
        if count == 1 or count & (count - 1):
            return True
        usual = self._environments.pop(spec.name)
        try:
            return super().xml(template, spec, variables) == xml
        except PnpError:
            return False
        finally:
            self._environments[spec.name] = usual

    def _furnished(self, environment: Sandbox, spec: ComponentSpec, convert_rich: Convert) -> Sandbox:
        names, inputs = super()._furnished(environment, spec, convert_rich).globals, self._run.inputs

        def reads_table(name: Any = "", *_: Any) -> None:
            inputs.ask("table", str(name))

        def runs_python(*_: Any) -> None:
            inputs.trace.complete = False  # it may read anything

        for name in _TABLE_READERS:
            names[name] = _announced(names[name], reads_table)
        for name, helper in self._helpers.items():
            names[name] = (_announced if callable(helper) else _WatchedFigures)(helper, runs_python)
        names["game"] = _WatchedView(names["game"], lambda: inputs.ask("tables"))
        names["component"] = _WatchedView(names["component"], lambda: reads_table(spec.name))
        return environment


class _KeptSources(TemplateSources):
    def __init__(self, run: Run, lang: str | None) -> None:
        super().__init__(run.files)
        self._run, self._lang = run, lang

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        def compiled() -> CodeType:
            self._compiled.pop(name, None)
            TemplateSources.load(self, environment, name)
            return self._compiled[name]

        self._compiled[name] = self._run.recall(self._run.by_name, ("code", str(name), self._lang), compiled)
        return super().load(environment, name, globals)


def _announced(function: Any, announce: Callable[..., None]) -> Callable[..., Any]:
    def call(*arguments: Any, **named: Any) -> Any:
        announce(*arguments)
        return function(*arguments, **named)

    return call


class _WatchedFigures(Mapping[str, Any]):
    def __init__(self, figures: Mapping[str, Any], announce: Callable[[], None]) -> None:
        self._figures, self._announce = figures, announce

    def __getitem__(self, name: str) -> Any:
        self._announce()
        return self._figures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)


class _WatchedView(Lookup):
    """Says when a template reaches for the parts that come from spreadsheets."""

    def __init__(self, view: Any, announce: Callable[[], None]) -> None:
        super().__init__(view)
        self._announce = announce

    def _find(self, key: Any) -> Any:
        if key in _FROM_DATA:
            self._announce()
        return super()._find(key)

    def __getattribute__(self, name: str) -> Any:
        if not name.startswith("_") and name != "get" and hasattr(dict, name):  # such as items and values
            self._announce()
        return super().__getattribute__(name)

    def __iter__(self) -> Iterator[Any]:
        self._announce()
        return super().__iter__()
