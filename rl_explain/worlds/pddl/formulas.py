"""Formulas as conditions on features, with one feature for each atom that can change."""

import operator
from collections.abc import Callable, Iterable

from plado import pddl

from howcome.rl_explain.model import ALWAYS, Condition, Feature, Features, State, equals
from howcome.rl_explain.model.conditions import AllOf
from howcome.rl_explain.worlds.pddl import syntax
from howcome.rl_explain.worlds.pddl.reading import mistake
from howcome.rl_explain.worlds.pddl.syntax import Atom, Binding
from howcome.rl_explain.worlds.pddl.task import Task
from howcome.rl_explain.worlds.pddl.vocabulary import Vocabulary

NEVER = ~ALWAYS

_OPERATORS: dict[type, Callable[[float, float], float]] = {
    pddl.Sum: operator.add,
    pddl.Subtraction: operator.sub,
    pddl.Product: operator.mul,
    pddl.Division: operator.truediv,
    pddl.Less: operator.lt,
    pddl.LessEqual: operator.le,
    pddl.Greater: operator.gt,
    pddl.GreaterEqual: operator.ge,
    pddl.Equals: operator.eq,
}


class Formulas:
    """Compiles formulas. Whatever never changes is decided at once, as ALWAYS or NEVER."""

    def __init__(self, task: Task, words: Vocabulary) -> None:
        self.task = task
        self.features = Features()
        self._words = words
        self._features: dict[Atom, Feature] = {}
        self._literals: dict[tuple[Atom, bool], Condition] = {}

    def start(self) -> State:
        return tuple(int(atom in self.task.initial.atoms) for atom in self._features)

    def feature(self, atom: Atom) -> Feature:
        if atom not in self._features:
            self._features[atom] = self.features.add(
                syntax.written(atom),
                (False, True),
                self._words.tracked(atom[0]),
                clauses=(self._words.clause(atom, False), self._words.clause(atom, True)),
            )
        return self._features[atom]

    def holds(self, atom: Atom, state: State) -> bool:
        if atom[0] in self.task.fluents and atom not in self._features:
            return atom in self.task.initial.atoms
        return self.literal(atom, True).holds(state)

    def literal(self, atom: Atom, positive: bool) -> Condition:
        """Shared by all that mention the atom, so that it is encoded once."""
        if (atom, positive) not in self._literals:
            self._literals[atom, positive] = self._literal(atom, positive)
        return self._literals[atom, positive]

    def condition(self, formula: pddl.BooleanExpression, binding: Binding) -> Condition:
        if simple := syntax.literal(formula):
            return self.literal(syntax.bind(simple.atom, binding), simple.positive)
        match formula:
            case pddl.Negation():
                return negation(self.condition(formula.sub_formula, binding))
            case pddl.Conjunction():
                return all_of(self.condition(each, binding) for each in formula.sub_formulas)
            case pddl.Disjunction():
                return any_of(self.condition(each, binding) for each in formula.sub_formulas)
            case pddl.Forall():
                cases = self.task.bindings(formula.parameters, binding)
                return all_of(self.condition(formula.sub_formula, case) for case in cases)
            case pddl.Exists():
                required = self.task.static_atoms(formula.sub_formula)
                cases = self.task.bindings(formula.parameters, binding, required)
                return any_of(self.condition(formula.sub_formula, case) for case in cases)
            case pddl.NumericComparison():
                return _truth(bool(self.value(formula, binding)))
        return _truth(isinstance(formula, pddl.Truth))

    def value(self, expression: syntax.Node, binding: Binding) -> float | None:
        """None if the problem gives no value for a function in it."""
        match expression:
            case pddl.NumericConstant():
                return syntax.number(expression.value_str)
            case pddl.FunctionCall(name=name) if name in self.task.accounts:
                raise mistake(name, f"Actions may add to {name}, but nothing may depend on it.")
            case pddl.FunctionCall():
                return self.task.numbers.get(syntax.bind(expression, binding))
        left, right = self.value(expression.lhs, binding), self.value(expression.rhs, binding)
        if left is None or right is None or (isinstance(expression, pddl.Division) and not right):
            return None
        return _OPERATORS[type(expression)](left, right)

    def _literal(self, atom: Atom, positive: bool) -> Condition:
        predicate, *objects = atom
        if predicate == "=":
            return _truth((len(set(objects)) == 1) == positive)
        if predicate in self.task.fluents:
            return equals(self.feature(atom), positive)
        if predicate not in self.task.derived:
            return _truth((atom in self.task.initial.atoms) == positive)
        if not positive:
            return negation(self.literal(atom, True))
        return any_of(self._derivation(rule, objects) for rule in self.task.derived[predicate])

    def _derivation(self, rule: pddl.DerivedPredicate, objects: list[str]) -> Condition:
        pairs = list(zip(rule.predicate.parameters, objects, strict=True))
        if any(name not in self.task.objects(each.type_name) for each, name in pairs):
            return NEVER
        return self.condition(rule.condition, {each.name: name for each, name in pairs})


def all_of(parts: Iterable[Condition]) -> Condition:
    kept = []
    for part in parts:
        if part is NEVER:
            return NEVER
        if part is not ALWAYS:
            kept.append(part)
    return AllOf(tuple(kept)) if len(kept) > 1 else next(iter(kept), ALWAYS)


def any_of(parts: Iterable[Condition]) -> Condition:
    return negation(all_of(map(negation, parts)))


def negation(condition: Condition) -> Condition:
    return ALWAYS if condition is NEVER else NEVER if condition is ALWAYS else ~condition


def _truth(holds: bool) -> Condition:
    return ALWAYS if holds else NEVER
