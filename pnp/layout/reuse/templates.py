"""Templates that run again only for the rows whose XML may have changed."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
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
from pnp.layout.reuse.calls import Calls
from pnp.layout.reuse.inputs import Opaque, Trace, content_key
from pnp.layout.reuse.memo import Run

_TABLE_READERS = ("lookup", "rows_of", "count_of")
_FROM_DATA = ("rows", "copies", "designs", "components", "tables")  # in `game` and `component`


class KeptTemplates(Templates):
    """The faces of a component share one trace, since a file that they import runs only for the first."""

    def __init__(
        self, game: Game, helpers: Mapping[str, Any], rich: Callable[[Value | str], str], run: Run
    ) -> None:
        figures = helpers.get("figures", {})
        self._python = {**helpers, "figures": figures.__getitem__}
        routed: dict[str, Any] = {name: _bound(self._call, name) for name in helpers}
        routed["figures"] = _Figures(figures, partial(self._call, "figures"))
        super().__init__(replace(game, files=run.files), routed, rich)
        self._run = run
        self._sources = self._kept_sources = _KeptSources(run, game.lang)
        self._offered = (*helpers, *figures)
        self._calls = Calls(self._python, None)
        self._traces: dict[str, Trace] = {}
        self._rendered: Counter[tuple[str, str]] = Counter()

    def xml(self, template: str, spec: ComponentSpec, variables: dict[str, Any]) -> str:
        self._calls = Calls(self._python, variables["row"])
        try:
            key = self._key(template, spec, variables)
            return self._kept_xml(key) or self._new_xml(key, template, spec, variables)
        finally:
            self._calls = Calls(self._python, None)

    def _key(self, template: str, spec: ComponentSpec, variables: dict[str, Any]) -> Hashable:
        """None for a face that cannot be reused. In a translation, printing a cell also checks it."""
        if self._game.lang:
            return None
        cells = row.by_name if isinstance(row := variables["row"], Row) else {}
        try:
            given = [
                (name, content_key(value))
                for name, value in variables.items()
                if value is not cells.get(name)
            ]
        except Opaque:
            return None
        return template, spec.name, self._offered, *given

    def _kept_xml(self, key: Hashable) -> str:
        if not key or not (kept := self._run.find(self._run.by_content, key)):
            return ""
        trace, (xml, calls) = kept
        if not self._calls.agree_with(calls):
            self._calls.rewind()
            return ""
        self.style_names_asked |= trace.style_names
        return str(xml)

    def _new_xml(self, key: Hashable, template: str, spec: ComponentSpec, variables: dict[str, Any]) -> str:
        trace = self._traces.setdefault(spec.name, Trace())
        with self._run.inputs.tracing(trace), self._noting_style_names(trace):
            self._run.inputs.ask("settings")
            xml = super().xml(template, spec, variables)
            if key and trace.complete and self._calls.repeatable:
                self._run.by_content[0][key] = trace, (xml, tuple(self._calls.made))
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

    def _stands_alone(self, xml: str, template: str, spec: ComponentSpec, variables: dict[str, Any]) -> bool:
        """A template can carry a count from row to row. Rows 2, 4, 8 and so on are tried alone to see."""
        self._rendered[spec.name, template] += 1
        count = self._rendered[spec.name, template]
        if count == 1 or count & (count - 1):
            return True
        usual = self._environments.pop(spec.name)
        self._calls.rewind()
        try:
            return super().xml(template, spec, variables) == xml
        except PnpError:
            return False
        finally:
            self._environments[spec.name] = usual

    def _call(self, helper: str, /, *arguments: Any, **named: Any) -> Any:
        if self._kept_sources.importing:  # the result serves every face, not only this one
            self._run.inputs.trace.complete = False
            return self._python[helper](*arguments, **named)
        return self._calls.call(helper, *arguments, **named)

    def _furnished(self, environment: Sandbox, spec: ComponentSpec, convert_rich: Convert) -> Sandbox:
        names, ask = super()._furnished(environment, spec, convert_rich).globals, self._run.inputs.ask

        def reading(reader: Any, table: Any, /, *arguments: Any, **named: Any) -> Any:
            ask("table", str(table))
            return reader(table, *arguments, **named)

        names.update(
            {name: _bound(reading, names[name]) for name in _TABLE_READERS if name not in self._python}
        )
        names["game"] = _WatchedView(names["game"], partial(ask, "tables"))
        names["component"] = _WatchedView(names["component"], partial(ask, "table", spec.name))
        return environment


def _bound(function: Callable[..., Any], first: Any) -> Callable[..., Any]:
    """Unlike a partial, this has no attributes by which a template could reach the engine."""
    return lambda *arguments, **named: function(first, *arguments, **named)


class _KeptSources(TemplateSources):
    def __init__(self, run: Run, lang: str | None) -> None:
        super().__init__(run.files)
        self._run, self._lang = run, lang
        self.importing = 0

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        def compiled() -> CodeType:
            self._compiled.pop(name, None)
            TemplateSources.load(self, environment, name)
            return self._compiled[name]

        self._compiled[name] = self._run.recall(self._run.by_name, ("code", str(name), self._lang), compiled)
        template = super().load(environment, name, globals)
        vars(template)["make_module"] = partial(self._import, template.make_module)
        return template

    def _import(self, make_module: Callable[..., Any], *context: Any, **named: Any) -> Any:
        once = not context and not named  # with context, it runs again for each face
        self.importing += once
        try:
            return make_module(*context, **named)
        finally:
            self.importing -= once


class _Figures(Mapping[str, Any]):
    def __init__(self, names: Collection[str], get: Callable[[str], Any]) -> None:
        self._names, self._get = names, get

    def __getitem__(self, name: str) -> Any:
        if name not in self._names:
            raise KeyError(name)
        return self._get(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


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
