"""The Jinja environment: strict about names, closed to Python, and limited in time and memory."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any, NoReturn

from jinja2 import StrictUndefined, Template
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, Macro
from jinja2.sandbox import SandboxedEnvironment
from jinja2.utils import missing
from markupsafe import Markup

from pnp.data import Value
from pnp.layout.jinja.budget import MAX_LENGTH, Budget, check_growth, full_length, too_large
from pnp.layout.jinja.comparisons import Comparison
from pnp.layout.jinja.compiling import Generator
from pnp.layout.jinja.lookup import Lookup
from pnp.layout.jinja.shared import SharedValues

_NUMBERS = frozenset({int, float})
Use = tuple[str, Any]  # "style" or "rich" with a name, or "compared" with what was Met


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


class Access:
    """What templates reach for. All the environments of one game share this."""

    def __init__(self) -> None:
        self.shared = SharedValues()
        self.importing = 0  # above 0 while a file runs that is imported once, for every face
        self.all_uses: set[Use] = set()
        self.begin_face()

    def begin_face(self) -> None:
        self.names: set[str] = set()  # of the variables that were looked up
        self.attributes: set[str] = set()  # that were read, of any value
        self.uses: set[Use] = set()
        self.imported_uses: set[Use] = set()

    def note(self, use: Use) -> None:
        (self.imported_uses if self.importing else self.uses).add(use)
        self.all_uses.add(use)

    def compared(self, value: Any, comparison: Comparison) -> Any:
        if comparison[3] == "column":
            self.note(("compared", (comparison, "", True)))
        elif isinstance(value, Value):
            self.note(("compared", (comparison, value.text, True)))
        elif type(value) is str:
            self.note(("compared", (comparison, value, False)))
        return value


class _Context(Context):
    environment: "Sandbox"

    def resolve_or_missing(self, key: str) -> Any:
        self.environment.access.names.add(key)
        return self.vars[key] if key in self.vars else self.parent.get(key, missing)


class _Template(Template):
    environment: "Sandbox"

    def make_module(self, vars: Any = None, shared: bool = False, locals: Any = None) -> TemplateModule:
        if vars is not None:  # imported with context, so it runs again for each face
            return super().make_module(vars, shared, locals)
        access, context = self.environment.access, self.new_context()
        access.importing += 1
        try:
            module = TemplateModule(self, context)
        finally:
            access.importing -= 1
        access.shared.add_imported(self.filename, context.vars)
        return module


class Sandbox(SandboxedEnvironment):
    code_generator_class, context_class, template_class = Generator, _Context, _Template
    lookup_class = Lookup
    intercepted_binops = frozenset({"*", "**", "+", "%"})

    def __init__(self, spell: Callable[[Any], str], access: Access, **options: Any) -> None:
        """`spell` gives the text that {{ value }} prints, with all escaping done."""
        self.budget, self.access, self._spell = Budget(), access, spell
        self._safe: dict[tuple[type, str], bool] = {}
        options["finalize"] = lambda value: Markup(self.printed(value))
        super().__init__(undefined=Missing, autoescape=True, auto_reload=False, optimized=False, **options)
        # Same input, same bytes: nothing may depend on chance.
        del self.filters["random"], self.globals["lipsum"]
        for name in ("center", "indent", "batch", "slice", "replace", "join", "format", "round"):
            self.filters[name] = _guarded(name, self.filters[name])

    def printed(self, value: Any) -> str:
        text = self._spell(value)
        self.budget.spend(len(text))
        return text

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

    def metered(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self.budget.step()
            yield item

    def join_path(self, template: str, parent: str) -> str:
        self.budget.step()
        return template

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        self.budget.step()
        if type(function) is Macro:  # most calls are; Jinja's way round asks much that is known of them
            kwargs.pop("_loop_vars", None)
            kwargs.pop("_block_vars", None)
            return function(context.eval_ctx, *args, **kwargs)
        if isinstance(function, Value):  # a column such as Range or Max hides the function of that name
            hidden = (known for name, known in self.globals.items() if context.get(name) is function)
            function = next(hidden, function)
        self.access.shared.check_call(function, args)
        owner = getattr(function, "__self__", None)
        if isinstance(owner, str | int):
            check_growth(function.__name__, owner, (*args, *kwargs.values()))
        elif isinstance(owner, list | dict) and function.__name__ != "get":
            self.budget.gathered(args)
        result = super().call(context, function, *args, **kwargs)
        return self.budget.made(result) if isinstance(owner, str) else result

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        self.access.attributes.add(attr)
        if (key := (type(obj), attr)) not in self._safe:  # Jinja goes by these two alone, but slowly
            self._safe[key] = super().is_safe_attribute(obj, attr, value)
        return self._safe[key]

    def wrap_str_format(self, value: Any) -> Any:
        if not callable(value):
            return None
        if (wrapped := super().wrap_str_format(value)) is not None:
            check_growth("format", value.__self__, ())
        return wrapped

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if type(left) in _NUMBERS and type(right) in _NUMBERS and operator != "**":
            number = self.binop_table[operator](left, right)
            return number if type(number) is float else self.budget.made(number)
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


def _guarded(name: str, function: Any) -> Any:
    skip = 1 if hasattr(function, "jinja_pass_arg") else 0

    @wraps(function)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        check_growth(name, args[skip], (*args[skip + 1 :], *kwargs.values()))
        return function(*args, **kwargs)

    return guarded
