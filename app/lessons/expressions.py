"""A lesson's claims and numbers: arithmetic and comparisons over named facts. Nothing else can be said."""

import ast
import math
import operator
from collections.abc import Callable, Collection
from itertools import pairwise
from typing import Any, TypeAlias

from solvers.text import InputError, Text

Value: TypeAlias = float | str | bool
Lookup: TypeAlias = Callable[[str], Value]

UNREADABLE = Text(
    "Cannot read “{name}”. Use facts, numbers, quoted words, + - * /, comparisons, and, or, not.",
    "无法读懂“{name}”。只能使用事实名、数字、带引号的文字、+ - * /、比较，以及 and、or、not。",
)
NO_SUCH_FACT = Text(
    "There is no fact “{name}” here. There are: {names}.", "这里没有事实“{name}”。可用的有：{names}。"
)
NO_VALUE = Text(
    "“{name}” divides by zero, or treats words as a number.", "“{name}”除以了零，或把文字当成了数。"
)

_LONGEST = 300  # characters, which also bounds the nesting


def _same(left: Value, right: Value) -> bool:
    """One tour's length differs by rounding with the city that it is measured from."""
    return left == right if isinstance(left, str) or isinstance(right, str) else math.isclose(left, right)


_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.And: all,
    ast.Or: any,
    ast.Eq: _same,
    ast.NotEq: lambda left, right: not _same(left, right),
    ast.Lt: lambda left, right: left < right and not _same(left, right),
    ast.Gt: lambda left, right: left > right and not _same(left, right),
    ast.LtE: lambda left, right: left < right or _same(left, right),
    ast.GtE: lambda left, right: left > right or _same(left, right),
}


class Expression:
    def __init__(self, source: str, facts: Collection[str]) -> None:
        self.source = source.strip()
        try:
            if len(self.source) > _LONGEST:
                raise SyntaxError
            self._value = self._compiled(ast.parse(self.source, mode="eval").body, facts)
        except SyntaxError:
            raise InputError(UNREADABLE(name=self.source[:_LONGEST])) from None

    def __call__(self, lookup: Lookup) -> Value:
        try:
            value: Value = self._value(lookup)
        except (TypeError, ArithmeticError):
            raise InputError(NO_VALUE(name=self.source)) from None
        return value

    def _compiled(self, node: ast.AST, facts: Collection[str]) -> Callable[[Lookup], Any]:
        def each(*nodes: ast.AST) -> Callable[[Lookup], list[Any]]:
            parts = [self._compiled(part, facts) for part in nodes]
            return lambda lookup: [part(lookup) for part in parts]

        match node:
            case ast.Constant(value=str() | int() | float() as constant):
                return lambda lookup: constant if isinstance(constant, str) else float(constant)
            case ast.Name() | ast.Attribute(value=ast.Name()):
                name = _known(ast.unparse(node), facts)
                return lambda lookup: lookup(name)
            case ast.UnaryOp(op=ast.USub() | ast.Not() as sign, operand=operand):
                values = each(operand)
                return lambda lookup: _OPERATORS[type(sign)](*values(lookup))
            case ast.BinOp(op=op, left=left, right=right) if type(op) in _OPERATORS:
                values = each(left, right)
                return lambda lookup: _OPERATORS[type(op)](*(value + 0.0 for value in values(lookup)))
            case ast.BoolOp(op=joint, values=operands):
                values = each(*operands)
                return lambda lookup: _OPERATORS[type(joint)](values(lookup))
            case ast.Compare(ops=ops) if all(type(op) in _OPERATORS for op in ops):
                values, tests = each(node.left, *node.comparators), [_OPERATORS[type(op)] for op in ops]
                return lambda lookup: all(
                    test(*pair) for test, pair in zip(tests, pairwise(values(lookup)), strict=True)
                )
        raise SyntaxError


def _known(name: str, facts: Collection[str]) -> str:
    if name in facts:
        return name
    stem = name.partition(".")[0] + "."
    near = [fact for fact in facts if fact.startswith(stem)] or [fact.partition(".")[0] for fact in facts]
    raise InputError(NO_SUCH_FACT(name=name, names=", ".join(dict.fromkeys(near))))
