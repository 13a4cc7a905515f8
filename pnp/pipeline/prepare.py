"""Takes a loaded game through rules, layout and preflight. Nothing is written."""

from contextlib import ExitStack
from dataclasses import dataclass

from pnp.components.drawing import draw_components
from pnp.components.model import Component
from pnp.core.diagnostics import Report
from pnp.core.progress import Progress, quiet
from pnp.game.model import Game
from pnp.game.translation import translated
from pnp.layout import LayoutEngine
from pnp.layout.cache.results import Cache
from pnp.pipeline.layout_workers import LayoutWorkers
from pnp.pipeline.unused_columns import unused_columns
from pnp.preflight import preflight
from pnp.rules.runner import run_rules
from pnp.text import FontBook
from pnp.text.installed import installed_font_notes


@dataclass(frozen=True)
class Prepared:
    game: Game
    components: dict[str, Component]
    report: Report
    engine: LayoutEngine

    @property
    def fonts(self) -> FontBook:
        return self.engine.fonts

    @property
    def credits(self) -> list[str]:
        return sorted(self.engine.art.credits)


def prepare_cached(game: Game, progress: Progress = quiet, cache: Cache | None = None) -> Prepared:
    """Reuses faces from `cache`, or else from the disk."""
    return prepare(game, progress, cache or (None if game.files.untrusted else Cache(on_disk=True)), True)


def prepare(
    game: Game, progress: Progress = quiet, cache: Cache | None = None, every_core: bool = False
) -> Prepared:
    """A failed check does not stop the later stages, so that one run reports every fault."""
    report = Report(game.diagnostics)
    rules = run_rules(game, report)
    game = translated(game)  # only now, since checks are written for the original words
    with ExitStack() as stack:
        session = stack.enter_context(cache.session(game)) if cache else None
        engine = LayoutEngine(game, {"figures": rules.figures, **rules.helpers}, session)
        if session and every_core:
            stack.enter_context(LayoutWorkers(engine, session))
        # Without its rules module, a game's templates would only report the helpers that they miss.
        components = draw_components(engine, report, progress) if rules.loaded else {}
        report.extend(game.files.encoding_notes())
        preflight(components, game, report, cache=session)
    designs = (design for component in components.values() for design in component.designs)
    report.extend(installed_font_notes({face for design in designs for face in design.faces}))
    report.extend(() if report.has_errors else unused_columns(game, components))
    if game.bare:
        from pnp.game.bare.hints import with_flag_hints

        report = Report(with_flag_hints(report))
    return Prepared(game, components, report, engine)
