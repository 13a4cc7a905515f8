"""Works out `copies` formulas such as "count * players": arithmetic, comparisons and if/else, no more."""

import ast
import math
import operator
import warnings
from collections.abc import Callable, Mapping
from functools import lru_cache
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
_DIGITS = 9  # in binary, 50 * 1.1 is a hair over 55
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": min,
    "max": max,
    "ceil": lambda number: math.ceil(round(number, _DIGITS)),
    "floor": lambda number: math.floor(round(number, _DIGITS)),
}


def copies_from(formula: str, names: Mapping[str, Any]) -> int:
    try:
        if len(formula) > MAX_LENGTH:
            raise SyntaxError
        result = round(float(_value(_parsed(formula), names)), _DIGITS)
    except (SyntaxError, TypeError, ValueError, ArithmeticError, RecursionError, MemoryError):
        raise PnpError(
            error("bad-setting", f'copies = "{formula}" cannot be worked out', hint=_HINT)
        ) from None
    if result < 0 or not result.is_integer():
        message = f'copies = "{formula}" comes to {result:g}'
        raise PnpError(error("bad-setting", message, hint="it must be a whole number; round with ceil(...)"))
    return int(result)


@lru_cache(maxsize=64)
def _parsed(formula: str) -> ast.expr:
    with warnings.catch_warnings(action="ignore"):  # Python's remarks on style
        return ast.parse(formula.strip(), mode="eval").body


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
        case ast.Compare(left, ops, others) if all(type(op) in _COMPARISONS for op in ops):
            sides = [_value(side, names) for side in (left, *others)]
            return all(_COMPARISONS[type(op)](*sides[at : at + 2]) for at, op in enumerate(ops))
        case ast.BoolOp(op, values):
            for value in values:  # as in Python, so that "bonus or 1" is the bonus
                if bool(result := _value(value, names)) == isinstance(op, ast.Or):
                    break
            return result
        case ast.IfExp(test, body, otherwise):
            return _value(body if _value(test, names) else otherwise, names)
        case ast.Call(ast.Name(id=name), arguments, []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(float(_value(argument, names)) for argument in arguments))
    raise SyntaxError
