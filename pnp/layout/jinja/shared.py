"""Values that outlive one face. Templates may not change them, so no face depends on those drawn before."""

from collections.abc import ItemsView, Iterator, ValuesView
from types import BuiltinMethodType, MethodDescriptorType, MethodType
from typing import Any

from jinja2.environment import TemplateModule
from jinja2.utils import Cycler, Joiner, Namespace

from pnp.core.diagnostics import PnpError, error
from pnp.data import Row

_CHANGERS = frozenset(
    {"append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse"}  # of lists
    | {"update", "setdefault", "popitem", "next", "reset"}  # of dictionaries and cyclers
    | {"add", "discard", "difference_update", "intersection_update", "symmetric_difference_update"}  # of sets
)
_VIEWS = ValuesView, ItemsView
_CHANGEABLE = list, tuple, dict, set, Row, Namespace, Cycler, Joiner, TemplateModule, Iterator, *_VIEWS
_PLAIN = str, int, float  # most values are, and this is quicker to ask
_METHODS = BuiltinMethodType, MethodType
_HOLDERS = *_CHANGEABLE, *_METHODS


class SharedValues:
    def __init__(self) -> None:
        self._by_id: dict[int, object] = {}  # holding each, so that its id is not given to another

    def add(self, value: object) -> list[Iterator[Any]]:
        """Adds all that `value` holds. Gives the iterators among it, which merely reading uses up."""
        waiting, iterators = [value], []
        while waiting:
            item = waiting.pop()
            if not isinstance(item, _PLAIN) and isinstance(item, _HOLDERS) and id(item) not in self._by_id:
                self._by_id[id(item)] = item
                if isinstance(item, Iterator):
                    iterators.append(item)
                elif isinstance(item, Row):
                    self._by_id[id(item.by_name)] = item.by_name
                else:
                    waiting += _held_by(item)
        return iterators

    def add_imported(self, name: str | None, variables: dict[str, Any]) -> None:
        if any(True for unread in self.add(list(variables.values())) for _ in unread):
            message = f"{name} sets a variable to a sequence that only the first face could read"
            raise PnpError(error("template-error", message, hint="add | list after map, select and the like"))

    def changeable(self, value: Any) -> Any:
        if id(value) in self._by_id:
            message = "this would change a value that all faces share"
            hint = (
                "change a copy, such as x | list or dict(x), or import with context; "
                "to number the pieces, use a column or row.row_number"
            )
            raise PnpError(error("template-error", message, hint=hint))
        return value

    def check_call(self, function: Any, arguments: tuple[Any, ...]) -> None:
        if isinstance(function, Joiner):
            self.changeable(function)
        elif isinstance(function, _METHODS) and function.__name__ in _CHANGERS:
            self.changeable(function.__self__)
        elif isinstance(function, MethodDescriptorType) and function.__name__ in _CHANGERS and arguments:
            self.changeable(arguments[0])  # as in dict.update(x, ...)


def _held_by(item: Any) -> list[Any]:
    if isinstance(item, dict):
        return list(dict.values(item))
    if isinstance(item, list | tuple | set | ValuesView | ItemsView):
        return list(item)
    if isinstance(item, Namespace):
        return [object.__getattribute__(item, "__dict__")]
    if isinstance(item, Cycler | TemplateModule):
        return [vars(item)]
    return [item.__self__] if isinstance(item, _METHODS) else []
