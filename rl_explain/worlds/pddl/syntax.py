"""Walks over plado's syntax trees."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from plado import pddl

Atom = tuple[str, ...]
"""A predicate or a function, and then objects."""
Binding = Mapping[str, str]
"""An object for each variable."""
Node: TypeAlias = pddl.BooleanExpression | pddl.ActionEffect | pddl.NumericExpression
Call: TypeAlias = pddl.Atom | pddl.AtomEffect | pddl.FunctionCall

_BRANCHES = ("sub_formula", "atom", "condition", "effect", "variable", "expression", "lhs", "rhs")


class Literal(NamedTuple):
    atom: pddl.Atom | pddl.AtomEffect
    positive: bool


def children(node: Node) -> Iterator[Node]:
    yield from (getattr(node, branch) for branch in _BRANCHES if hasattr(node, branch))
    yield from getattr(node, "sub_formulas", ())
    yield from getattr(node, "effects", ())
    yield from (outcome.effect for outcome in getattr(node, "outcomes", ()))


def descendants(node: Node) -> Iterator[Node]:
    """The node and all below it."""
    yield node
    for child in children(node):
        yield from descendants(child)


def predicates(formula: pddl.BooleanExpression) -> list[str]:
    names = (each.name for each in descendants(formula) if isinstance(each, pddl.Atom))
    return [name for name in dict.fromkeys(names) if name != "="]


def conjuncts(formula: pddl.BooleanExpression | None) -> list[pddl.BooleanExpression]:
    if isinstance(formula, pddl.Conjunction):
        return [each for part in formula.sub_formulas for each in conjuncts(part)]
    return [formula] if formula else []


def literal(formula: pddl.BooleanExpression) -> Literal | None:
    """The formula as an atom or the negation of one, if it is that simple."""
    if isinstance(formula, pddl.Negation) and isinstance(formula.sub_formula, pddl.Atom):
        return Literal(formula.sub_formula, False)
    return Literal(formula, True) if isinstance(formula, pddl.Atom) else None


def changes(effect: pddl.ActionEffect) -> Iterator[Literal]:
    """All that an effect may add or delete."""
    if isinstance(effect, pddl.AtomEffect):
        yield Literal(effect, True)
    elif isinstance(effect, pddl.NegativeEffect):
        yield Literal(effect.atom, False)
    else:
        for child in children(effect):
            yield from changes(child)


def bind(call: Call, binding: Binding) -> Atom:
    return (call.name, *[binding.get(each.name, each.name) for each in call.arguments])


def written(atom: Atom) -> str:
    return f"({' '.join(atom)})"


def number(text: str) -> float:
    """A decimal or a fraction."""
    numerator, _, denominator = text.partition("/")
    return float(numerator) / float(denominator or 1)


def ground_name(schema: pddl.Action, binding: Binding) -> Atom:
    return (schema.name, *[binding[each.name] for each in schema.parameters])
