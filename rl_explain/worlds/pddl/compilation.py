"""A task as a world."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from plado import pddl

from howcome.rl_explain.model import ALWAYS, Action, Model, Precondition, Rule, StateEvent
from howcome.rl_explain.worlds.pddl import syntax
from howcome.rl_explain.worlds.pddl.effects import Effects
from howcome.rl_explain.worlds.pddl.formulas import NEVER, Formulas
from howcome.rl_explain.worlds.pddl.goal_bonus import with_bonus
from howcome.rl_explain.worlds.pddl.grounding import Grounding
from howcome.rl_explain.worlds.pddl.reading import mistake
from howcome.rl_explain.worlds.pddl.task import Task
from howcome.rl_explain.worlds.pddl.vocabulary import Vocabulary


def compile_model(formulas: Formulas, words: Vocabulary) -> Model:
    """The goal ends the episode, and a dead end keeps paying for the dearest action."""
    task = formulas.task
    grounding, effects = Grounding(task, words), Effects(formulas, words)
    actions = tuple(
        action
        for schema in task.domain.actions
        for action in _actions(schema, grounding, formulas, effects, words)
    )
    goal = formulas.condition(task.problem.goal, {})
    start = formulas.start()
    if not actions:
        raise mistake(task.problem.name, "No action of the domain applies to these objects.")
    if goal.holds(start):
        raise mistake(task.problem.name, "The goal holds at the start, so there is nothing to do.")

    prize = task.problem.goal_reward and formulas.value(task.problem.goal_reward, {})
    model = Model(
        tuple(formulas.features), actions, start, (StateEvent(words.goal, goal, ends=True),)
    )
    model = with_bonus(model, prize) if prize else model
    return replace(model, dead_end=min([0, *(each.amount for each in model.rewards())]) or -1)


def _actions(
    schema: pddl.Action,
    grounding: Grounding,
    formulas: Formulas,
    effects: Effects,
    words: Vocabulary,
) -> Iterator[Action]:
    task = formulas.task
    parts = sorted(task.requirements(schema), key=partial(_share_met, task))
    rules: list[Rule] = [words.requirement(schema, part) for part in parts]
    for binding in grounding.bindings(schema):
        task.check_time()
        conditions = (formulas.condition(part, binding) for part in parts)
        needs = tuple(
            Precondition(rule, condition, instance=words.instance(schema, part, binding))
            for part, rule, condition in zip(parts, rules, conditions, strict=True)
            if condition is not ALWAYS
        )
        unmeetable = [need.rule for need in needs if need.condition is NEVER]
        if all(rule.without for rule in unmeetable):
            name = syntax.written(syntax.ground_name(schema, binding))
            outcomes = effects.outcomes(schema, binding, imagined=bool(unmeetable))
            yield Action(name, words.phrase(schema, binding), outcomes, needs)


def _share_met(task: Task, part: pddl.BooleanExpression) -> float:
    """How often a requirement is met at the start. Testing the rarest first saves the most."""
    if not isinstance(part, pddl.Atom) or part.name not in task.fluents:
        return 1
    met = Counter(atom[0] for atom in task.initial.atoms)[part.name]
    return met / (1 + math.pow(len(task.members["object"]), len(part.arguments)))
