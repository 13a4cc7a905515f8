"""The Jinja environment: strict about names, closed to Python, and limited in time and memory."""

import re
from collections.abc import Iterable, Iterator, Sized
from functools import wraps
from typing import Any, NoReturn

from jinja2 import StrictUndefined, nodes, pass_context
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from pnp.core.diagnostics import PnpError, error
from pnp.data import Value
from pnp.layout.jinja.lookup import Lookup

MAX_STEPS = 200_000  # loop turns, calls and includes, for one face
MAX_LENGTH = 5_000_000  # characters or items in one value, and in one face's XML
MAX_BITS = 4096

_PADDERS = frozenset({"center", "ljust", "rjust", "zfill", "expandtabs", "to_bytes"})
_WIDE_FORMAT = re.compile(r"%[^a-zA-Z%]*(?:[0-9]{5}|\*)|\{[^{}]*:[^{}]*(?:[0-9]{5}|\{)")


def too_large() -> NoReturn:
    hint = "look for a value that is repeated or doubled in a loop"
    raise PnpError(error("limit", f"the template makes a value longer than {MAX_LENGTH:,}", hint=hint))


def check_growth(name: str, subject: Any, arguments: tuple[Any, ...]) -> None:
    """Refuses the text operations that can make something huge from something small."""
    if name in _PADDERS | {"indent", "batch", "slice", "round"}:
        lines = str(subject).count("\n") + 1 if name == "indent" else 1
        sizes = (len(n) if isinstance(n, str) else n for n in arguments)
        if any(isinstance(n, int | Value) and abs(int(n)) * lines > 10_000 for n in sizes):
            too_large()
    elif name in ("replace", "join", "translate"):
        longest = max((len(part) for part in arguments if isinstance(part, Sized)), default=0)
        if isinstance(subject, Sized) and len(subject) * longest > MAX_LENGTH:
            too_large()
    elif name in ("format", "format_map", "%") and _WIDE_FORMAT.search(str(subject)):
        too_large()


class Missing(StrictUndefined):
    """A name that does not exist. It keeps what was asked of what, so that the error can suggest."""

    __slots__ = ()

    def _fail(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise UnknownName(self._undefined_name, self._undefined_obj, self._undefined_message)

    __str__ = __bool__ = __iter__ = __len__ = __call__ = __getitem__ = __int__ = __float__ = _fail
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _fail
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __contains__ = _fail
    _fail_with_undefined_error = _fail


class UnknownName(Exception):
    def __init__(self, name: object, owner: object, reason: str) -> None:
        super().__init__(reason)
        self.name, self.owner, self.reason = name, owner, reason


class _Meter(NodeTransformer):
    """Routes loops, joins and dictionary literals through the environment."""

    def _through(self, method: str, node: nodes.Expr) -> nodes.Expr:
        wrapped = nodes.Filter(node, method, [], [], None, None, lineno=node.lineno)
        wrapped.set_environment(node.environment)  # type: ignore[arg-type]
        return wrapped

    def visit_For(self, node: nodes.For) -> nodes.Node:
        self.generic_visit(node)
        node.iter = self._through("_metered", node.iter)  # type: ignore[arg-type]
        return node

    def visit_Concat(self, node: nodes.Concat) -> nodes.Node:
        self.generic_visit(node)
        return self._through("_bounded", node)

    def visit_Dict(self, node: nodes.Dict) -> nodes.Node:
        self.generic_visit(node)
        return self._through("_lookup", node)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(_Meter().visit(node), frame)


class Sandbox(SandboxedEnvironment):
    code_generator_class = _Generator
    intercepted_binops = frozenset({"*", "**", "+", "%"})

    def __init__(self, **options: Any) -> None:
        super().__init__(undefined=Missing, autoescape=True, auto_reload=False, optimized=False, **options)
        self.steps = 0
        # Same input, same bytes: nothing may depend on chance.
        del self.filters["random"], self.globals["lipsum"]
        for name in ("center", "indent", "batch", "slice", "replace", "join", "format", "round"):
            self.filters[name] = _guarded(name, self.filters[name])
        internal = {"_metered": self._metered, "_bounded": _bounded, "_lookup": Lookup}
        self.filters.update({name: _at_run_time(function) for name, function in internal.items()})

    @staticmethod
    def concat(parts: Iterable[str]) -> str:
        """Joins a template's, macro's or block's output."""
        kept, length = [], 0
        for part in parts:
            kept.append(part)
            length += len(part)
            if length > MAX_LENGTH:
                too_large()
        return "".join(kept)

    def step(self) -> None:
        self.steps += 1
        if self.steps > MAX_STEPS:
            hint = "look for a loop that is too long, or a macro that calls itself"
            raise PnpError(error("limit", f"the template takes more than {MAX_STEPS:,} steps", hint=hint))

    def _metered(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self.step()
            yield item

    def join_path(self, template: str, parent: str) -> str:
        self.step()
        return template

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        self.step()
        if isinstance(function, Value):  # a column such as Range or Max hides the function of that name
            hidden = (known for name, known in self.globals.items() if context.get(name) is function)
            function = next(hidden, function)
        owner = getattr(function, "__self__", None)
        if isinstance(owner, str | int):
            check_growth(function.__name__, owner, (*args, *kwargs.values()))
        result = super().call(context, function, *args, **kwargs)
        if isinstance(owner, list):
            _bounded(owner)
        return result

    def wrap_str_format(self, value: Any) -> Any:
        if (wrapped := super().wrap_str_format(value)) is not None:
            check_growth("format", value.__self__, ())
        return wrapped

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "*":
            for repeated, times in ((left, right), (right, left)):
                if isinstance(repeated, str | list | tuple) and isinstance(times, int | Value):
                    return repeated * int(times) if len(repeated) * int(times) <= MAX_LENGTH else too_large()
        elif operator == "**" and abs(float(right)) > 64:
            too_large()
        elif operator == "%" and isinstance(left, str):
            check_growth("%", left, ())
        return _bounded(self.binop_table[operator](left, right))


def _bounded(value: Any) -> Any:
    if isinstance(value, int):
        return value if value.bit_length() <= MAX_BITS else too_large()
    return too_large() if isinstance(value, str | list | tuple) and len(value) > MAX_LENGTH else value


def _at_run_time(function: Any) -> Any:
    """Jinja never folds a filter that takes the context into a constant."""
    return pass_context(lambda context, value: function(value))


def _guarded(name: str, function: Any) -> Any:
    skip = 1 if hasattr(function, "jinja_pass_arg") else 0

    @wraps(function)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        check_growth(name, args[skip], (*args[skip + 1 :], *kwargs.values()))
        return function(*args, **kwargs)

    return guarded
