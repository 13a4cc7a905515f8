"""Works out `copies` formulas such as "count * players": arithmetic, comparisons and if/else, no more."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from typing import Any

from pnp.core.diagnostics import PnpError, error, suggest

MAX_LENGTH = 300
_HINT = 'use numbers, columns, count, players, + - * / // and if/else, as in "count * players"'
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {"min": min, "max": max, "ceil": math.ceil, "floor": math.floor}


def copies_from(formula: str, names: Mapping[str, Any]) -> int:
    try:
        if len(formula) > MAX_LENGTH:
            raise SyntaxError
        result = float(_value(ast.parse(formula.strip(), mode="eval").body, names))
    except (SyntaxError, TypeError, ValueError, ArithmeticError, RecursionError, MemoryError):
        raise PnpError(
            error("bad-setting", f'copies = "{formula}" cannot be worked out', hint=_HINT)
        ) from None
    if result < 0 or not result.is_integer():
        message = f'copies = "{formula}" comes to {result:g}'
        raise PnpError(error("bad-setting", message, hint="it must be a whole number; round with ceil(...)"))
    return int(result)


def _value(node: ast.expr, names: Mapping[str, Any]) -> Any:
    match node:
        case ast.Constant(value=int() | float() | str() as constant):
            return constant
        case ast.Name(id=name) if name in names:
            return names[name]
        case ast.Name(id=name):
            raise PnpError(
                error("unknown-column", f'copies: there is no "{name}"', hint=suggest(name, names))
            )
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](float(_value(left, names)), float(_value(right, names)))
        case ast.UnaryOp(ast.USub(), operand):
            return -float(_value(operand, names))
        case ast.UnaryOp(ast.Not(), operand):
            return not _value(operand, names)
        case ast.Compare(left, [op], [right]) if type(op) in _COMPARISONS:
            return _COMPARISONS[type(op)](_value(left, names), _value(right, names))
        case ast.BoolOp(op, values):
            return (all if isinstance(op, ast.And) else any)(_value(value, names) for value in values)
        case ast.IfExp(test, body, otherwise):
            return _value(body if _value(test, names) else otherwise, names)
        case ast.Call(ast.Name(id=name), arguments, []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(float(_value(argument, names)) for argument in arguments))
    raise SyntaxError
