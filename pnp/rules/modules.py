"""Running a game's Python files: read afresh for each run, kept apart from other games', and never cached."""

import builtins
import itertools
import sys
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from pnp.core.diagnostics import NOWHERE, Diagnostic, Place, PnpError, error, nearest
from pnp.core.files import GameFiles

_runs = itertools.count()


def _print(*values: object, **options: Any) -> None:
    """Standard output is kept for results, such as --json."""
    print(*values, **{"file": sys.stderr, **options})


class GameModules:
    """Its own `import` finds the files beside rules.py first, and leaves sys.path alone."""

    def __init__(self, files: GameFiles, folder: Path) -> None:
        self._files, self._folder = files, folder
        self._root = ModuleType(f"_pnp_game_{next(_runs)}")
        self._modules: dict[Path, ModuleType] = {}
        self._shown: dict[str, str] = {}
        self._builtins = {**vars(builtins), "__import__": self._import, "print": _print}

    def run(self, path: Path, parts: Sequence[str] = ()) -> ModuleType:
        if path in self._modules:
            return self._modules[path]
        module = ModuleType(".".join([self._root.__name__, *(parts or [path.stem])]))
        package = module.__name__ if path.stem == "__init__" else module.__name__.rpartition(".")[0]
        vars(module).update(__file__=str(path), __package__=package, __builtins__=self._builtins)
        self._shown[str(path)] = self._files.display(path)
        source = self._files.read_text(path) if path.is_file() else ""  # a package needs no __init__.py
        self._modules[path] = sys.modules[module.__name__] = module  # dataclasses look for it there
        try:
            exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
        except BaseException:
            del self._modules[path]
            raise
        finally:
            del sys.modules[module.__name__]
        return module

    def _find(self, parts: Sequence[str]) -> Path | None:
        base = self._folder.joinpath(*parts)
        if (file := base.with_name(base.name + ".py")).is_file() and not (base / "__init__.py").is_file():
            return file
        return base / "__init__.py" if any(base.glob("*.py")) else None

    def _load(self, parts: Sequence[str]) -> ModuleType:
        if not parts:
            return self._root
        parent = self._load(parts[:-1])
        if not (path := self._find(parts)):
            raise ModuleNotFoundError(f"there is no file {'/'.join(parts)}.py")
        module = self.run(path, parts)
        vars(parent).setdefault(parts[-1], module)
        return module

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        parts = name.split(".") if name else []
        if level:
            package = (globals or {}).get("__package__", "").split(".")[1:]
            parts = package[: len(package) - level + 1] + parts
        elif parts[0] == "pnp" or not self._find(parts[:1]):
            return builtins.__import__(name, globals, locals, fromlist or (), 0)
        module = self._load(parts)
        for item in fromlist or ():
            if item != "*" and not hasattr(module, item) and self._find([*parts, item]):
                self._load([*parts, item])
        return module if fromlist else self._load(parts[:1])

    def place_of(self, function: object) -> Place:
        code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
        if code and code.co_filename in self._shown:
            return Place(self._shown[code.co_filename], line=code.co_firstlineno)
        return NOWHERE

    def explain(self, problem: BaseException, otherwise: Place) -> list[Diagnostic]:
        """What went wrong, at the last line of the game's own code that was running."""
        place = otherwise
        for frame, line in traceback.walk_tb(problem.__traceback__):
            if name := self._shown.get(frame.f_code.co_filename):
                place = Place(name, line=line)
        if isinstance(problem, PnpError):
            return [found.at(place) for found in problem.diagnostics]
        if isinstance(problem, SyntaxError) and problem.filename in self._shown:
            place = Place(self._shown[problem.filename], line=problem.lineno)
            hint = (
                "check this line and the one before for a missing bracket, quote or colon, or uneven indents"
            )
            return [error("rules-syntax", f"Python cannot read this line: {problem.msg}", place, hint)]
        if isinstance(problem, AssertionError):
            return [error("rule", str(problem) or "what this line asserts is not true", place)]
        message = f"the rules stopped here with {type(problem).__name__}: {problem}".rstrip(": ")
        return [error("rules-crash", message, place, _hint(problem))]


def _hint(problem: BaseException) -> str:
    from pnp import rules

    name = getattr(problem, "name", None) or ""
    choices: list[str] = []
    if isinstance(problem, NameError):
        if name in rules.__all__:
            return f'add "from pnp.rules import {name}" at the top'
        *_, (frame, _) = traceback.walk_tb(problem.__traceback__)
        choices = [*frame.f_locals, *frame.f_globals]
    elif isinstance(problem, AttributeError):
        choices = dir(problem.obj)
    match = nearest(name, (choice for choice in choices if not choice.startswith("_")))
    return f'did you mean "{match}"?' if match else "correct this line, or the cell that it was reading"
