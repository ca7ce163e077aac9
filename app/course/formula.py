"""Arithmetic and comparisons over figures, written as in Python. Nothing else of Python is allowed."""

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

from app.course.errors import LessonError
from app.course.values import Value, is_value
from mergelab.errors import Problem

Lookup = Callable[[str], Value]

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, whole: item in whole,
    ast.NotIn: lambda item, whole: item not in whole,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{function.__name__: function for function in (len, min, max, sum, abs)},
    # Python would compute a power of ten as large as the number of places.
    "round": lambda number, *places: round(number, *(max(-100, min(100, n)) for n in places)),
    **{function.__name__: function for function in (math.ceil, math.floor)},
    "log": math.log,
    "count": lambda whole, item: whole.count(item),
    "reverse": lambda whole: whole[::-1],
}
_FIELDS = ("text", "id", "role", "left", "right", "number", "count")
_LARGEST = 10**60


def evaluate(formula: str, lookup: Lookup) -> Value:
    """The formula's value, with `lookup` giving that of each name."""
    try:
        value: Value = _value(ast.parse(formula.strip(), mode="eval").body, lookup)
    except (LessonError, Problem):
        raise
    except (SyntaxError, TypeError, ValueError, ArithmeticError, LookupError, AttributeError) as error:
        raise LessonError(f"“{formula}” cannot be worked out: {error}.") from None
    except (RecursionError, MemoryError):
        raise LessonError("This formula is nested too deeply.") from None
    if not is_value(value):
        raise LessonError(f"“{formula}” is not a number, a text, a token, a pair or a list of these.")
    return value


def _value(node: ast.expr, lookup: Lookup) -> Any:
    def of(child: ast.expr | None) -> Any:
        return None if child is None else _value(child, lookup)

    match node:
        case ast.Constant(value=int() | float() | str()):
            return node.value
        case ast.Name():
            return lookup(node.id)
        case ast.UnaryOp() if type(node.op) in _OPERATORS:
            return _OPERATORS[type(node.op)](of(node.operand))
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return _calculate(node.op, of(node.left), of(node.right))
        case ast.BoolOp():
            return (all if isinstance(node.op, ast.And) else any)(map(of, node.values))
        case ast.Compare():
            sides = [of(node.left), *map(of, node.comparators)]
            return all(_OPERATORS[type(op)](*sides[i : i + 2]) for i, op in enumerate(node.ops))
        case ast.Subscript(slice=ast.Slice(lower=lower, upper=upper, step=None)):
            return of(node.value)[of(lower) : of(upper)]
        case ast.Subscript():
            return of(node.value)[of(node.slice)]
        case ast.Attribute() if node.attr in _FIELDS:
            return _field(of(node.value), node.attr)
        case ast.Call(func=ast.Name(id=name), keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*map(of, node.args))
    raise LessonError(f"A formula cannot contain “{ast.unparse(node)}”.")


def _field(value: Any, name: str) -> Any:
    """A field of a token or a pair, or that field of each one in a list."""
    if isinstance(value, tuple):
        return tuple(_field(item, name) for item in value)
    if callable(field := getattr(value, name)):
        raise LessonError(f"Only a pair has a “{name}”.")
    return field


def _calculate(op: ast.operator, left: Any, right: Any) -> Any:
    numbers = [side for side in (left, right) if isinstance(side, int | float)]
    if len(numbers) < 2 and not isinstance(op, ast.Add):
        lengths = [len(side) for side in (left, right) if isinstance(side, str)]
        if not (isinstance(op, ast.Mult) and numbers and lengths and numbers[0] * lengths[0] <= 100_000):
            raise LessonError("Texts can be added, or repeated up to 100,000 characters; nothing else.")
    if any(abs(n) > _LARGEST for n in numbers) or (isinstance(op, ast.Pow) and abs(right) > 200):
        raise LessonError("A number in this formula is too large.")
    return _OPERATORS[type(op)](left, right)
