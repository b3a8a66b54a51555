"""What must hold of a task beyond its syntax. plado's own checks name no lines."""

import math
from collections.abc import Collection, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from plado import pddl

from howcome.rl_explain.errors import unknown
from howcome.rl_explain.worlds.pddl import syntax
from howcome.rl_explain.worlds.pddl.reading import EITHER, mistake
from howcome.rl_explain.worlds.pddl.task import COST, REWARD, Task

# Probabilities are often written rounded: 0.334 0.333 0.334.
_ROUNDING = 0.005


def check(task: Task) -> None:
    """Raise an InputError, with file and line, for the first thing that is wrong."""
    domain, problem = task.domain, task.problem
    for declaration in (*domain.predicates, *domain.functions, *domain.actions):
        _check_types(task, declaration.parameters)
    _check_types(task, (*domain.constants, *problem.objects))
    _check_distinct(action.name for action in domain.actions)

    objects = frozenset(task.members["object"])
    for action in domain.actions:
        scope = objects | {each.name for each in action.parameters}
        for node in (*syntax.conjuncts(action.precondition), action.effect):
            _check(task, node, scope)
    for rule in domain.derived_predicates:
        _check(task, rule.condition, objects | {each.name for each in rule.predicate.parameters})
    for node in (*problem.initial, problem.goal):
        _check(task, node, objects)
    if problem.goal_reward:
        _check(task, problem.goal_reward, objects)
    _check_no_recursion(task.derived)
    for action in domain.actions:
        _check_only_costs_change(task, action)


def _check(task: Task, node: syntax.Node, scope: frozenset[str]) -> None:
    if isinstance(node, pddl.FunctionCall):
        functions = [pddl.Function(COST, ()), pddl.Function(REWARD, ()), *task.domain.functions]
        _check_call(node, "function", {each.name: each for each in functions}, scope)
    elif isinstance(node, pddl.Atom | pddl.AtomEffect):
        _check_call(node, "predicate", task.declarations, scope)
    elif isinstance(node, pddl.NumericConstant):
        _check_number(node.value_str)
    elif isinstance(node, pddl.ProbabilisticEffect):
        _check_probabilities([each.probability.value_str for each in node.outcomes])
    elif hasattr(node, "parameters"):
        _check_types(task, node.parameters)
        scope |= {each.name for each in node.parameters}
    for child in syntax.children(node):
        _check(task, child, scope)


def _check_call(
    call: syntax.Call, what: str, declared: Mapping[str, pddl.Predicate], scope: Collection[str]
) -> None:
    given = len(call.arguments)
    if call.name != "=":
        if call.name not in declared:
            raise mistake(call.name, unknown(what, call.name, declared))
        arity = len(declared[call.name].parameters)
        if given != arity:
            raise mistake(call.name, f"{call.name} takes {arity} argument(s), not {given}.")
    for name in (each.name for each in call.arguments):
        if name not in scope:
            variable = name.startswith("?")
            alike = sorted(each for each in scope if each.startswith("?") == variable)
            raise mistake(name, unknown("variable" if variable else "object", name, alike))


def _check_types(task: Task, definitions: Iterable[pddl.ArgumentDefinition]) -> None:
    for definition in definitions:
        for name in definition.type_name.split(EITHER):
            if name not in task.members:
                raise mistake(definition.type_name, unknown("type", name, task.members))


def _check_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise mistake(name, f"There is already an action named {name}.")
        seen.add(name)


def _check_number(text: str) -> None:
    try:
        finite = math.isfinite(syntax.number(text))
    except (ValueError, ZeroDivisionError):
        finite = False
    if not finite:
        raise mistake(text, f"Cannot read the number {text[:40]!r}.")


def _check_probabilities(texts: list[str]) -> None:
    for text in texts:
        _check_number(text)
    chances = [syntax.number(text) for text in texts]
    if chances and (min(chances) < 0 or sum(chances) > 1 + _ROUNDING):
        raise mistake(texts[0], "Probabilities must be at least 0, and add up to at most 1.")


def _check_no_recursion(derived: Mapping[str, list[pddl.DerivedPredicate]]) -> None:
    uses = {
        name: [used for rule in rules for used in syntax.predicates(rule.condition)]
        for name, rules in derived.items()
    }
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        name = error.args[1][0]
        raise mistake(name, f"{name} is derived from itself, which is not supported.") from None


def _check_only_costs_change(task: Task, action: pddl.Action) -> None:
    for node in syntax.descendants(action.effect):
        if isinstance(node, pddl.NumericEffect):
            name = node.variable.name
            adds = isinstance(node, pddl.IncreaseEffect | pddl.DecreaseEffect)
            if not adds or name not in task.accounts:
                cause = f"Numeric fluents such as {name} are not supported; action costs are."
                raise mistake(name, cause)
