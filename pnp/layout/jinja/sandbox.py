"""The Jinja environment: strict about names, closed to Python, and limited in time and memory."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any, NoReturn

from jinja2 import StrictUndefined, nodes, pass_context
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from pnp.data import Value
from pnp.layout.jinja.budget import MAX_LENGTH, Budget, check_growth, full_length, too_large
from pnp.layout.jinja.lookup import Lookup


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
    """Routes loops, and whatever makes a new value, through the environment."""

    def _through(self, method: str, node: nodes.Expr) -> nodes.Expr:
        wrapped = nodes.Filter(node, method, [], [], None, None, lineno=node.lineno)
        wrapped.set_environment(node.environment)  # type: ignore[arg-type]
        return wrapped

    def visit_For(self, node: nodes.For) -> nodes.Node:
        self.generic_visit(node)
        node.iter = self._through("_metered", node.iter)  # type: ignore[arg-type]
        return node

    def _counted(self, node: nodes.Expr) -> nodes.Node:
        self.generic_visit(node)
        return self._through("_made", node)

    visit_Concat = visit_Filter = _counted

    def visit_Getitem(self, node: nodes.Getitem) -> nodes.Node:
        return self._counted(node) if isinstance(node.arg, nodes.Slice) else self.generic_visit(node)

    def visit_List(self, node: nodes.List | nodes.Tuple) -> nodes.Node:
        self.generic_visit(node)
        return self._through("_gathered", node) if getattr(node, "ctx", "load") == "load" else node

    visit_Tuple = visit_List

    def visit_Dict(self, node: nodes.Dict) -> nodes.Node:
        self.generic_visit(node)
        return self._through("_lookup", self._through("_gathered", node))


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(_Meter().visit(node), frame)


class Sandbox(SandboxedEnvironment):
    code_generator_class = _Generator
    intercepted_binops = frozenset({"*", "**", "+", "%"})

    def __init__(self, finalize: Callable[[Any], str], **options: Any) -> None:
        budget = self.budget = Budget()
        options["finalize"] = lambda value: budget.made(finalize(value))
        super().__init__(undefined=Missing, autoescape=True, auto_reload=False, optimized=False, **options)
        # Same input, same bytes: nothing may depend on chance.
        del self.filters["random"], self.globals["lipsum"]
        for name in ("center", "indent", "batch", "slice", "replace", "join", "format", "round"):
            self.filters[name] = _guarded(name, self.filters[name])
        internal = {
            "_metered": self._metered,
            "_made": budget.made,
            "_gathered": budget.gathered,
            "_lookup": Lookup,
        }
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

    def _metered(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self.budget.step()
            yield item

    def join_path(self, template: str, parent: str) -> str:
        self.budget.step()
        return template

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        self.budget.step()
        if isinstance(function, Value):  # a column such as Range or Max hides the function of that name
            hidden = (known for name, known in self.globals.items() if context.get(name) is function)
            function = next(hidden, function)
        owner = getattr(function, "__self__", None)
        if isinstance(owner, str | int):
            check_growth(function.__name__, owner, (*args, *kwargs.values()))
        elif isinstance(owner, list | dict) and function.__name__ != "get":
            self.budget.gathered(args)
        result = super().call(context, function, *args, **kwargs)
        return self.budget.made(result) if isinstance(owner, str) else result

    def wrap_str_format(self, value: Any) -> Any:
        if (wrapped := super().wrap_str_format(value)) is not None:
            check_growth("format", value.__self__, ())
        return wrapped

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "*":
            for repeated, times in ((left, right), (right, left)):
                if isinstance(repeated, str | list | tuple) and isinstance(times, int | Value):
                    self.budget.spend(full_length(repeated) * max(0, int(times)))
                    return repeated * int(times)
        elif operator == "**" and abs(float(right)) > 64:
            too_large()
        elif operator == "%" and isinstance(left, str):
            check_growth("%", left, ())
        result = self.binop_table[operator](left, right)
        return self.budget.gathered(result) if isinstance(result, list | tuple) else self.budget.made(result)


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
