"""A question worth asking about an agent, for someone who has none yet."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from howcome.rl_explain.answer import FirstDifference
from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.exact.evaluator import ExactEvaluator
from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.expectation import MAX_STEPS
from howcome.rl_explain.observer.parsing import parse_plan
from howcome.rl_explain.solver.policy_iteration import Solution, solve
from howcome.rl_explain.solver.trajectory import trajectory
from howcome.rl_explain.transforms.transform import Standing, Transform

_MAX_STATES = 20_000
_BELIEFS_TRIED = 12


def suggest(
    evaluator: ExactEvaluator, deadline: float
) -> tuple[str | None, FirstDifference | None]:
    """A plan, and where the agent departs from it."""
    plan = _choose(evaluator, deadline)
    if not plan:
        return None, None
    return plan, evaluator.problem_of(parse_plan(evaluator.question.world, plan)).first_difference


def _choose(evaluator: ExactEvaluator, deadline: float) -> str | None:
    """The world's own question, a plan that one missed rule explains, or another first action."""
    world, real, catalogue = evaluator.question.world, evaluator.real, evaluator.transforms

    def problem(question: str) -> Problem:
        return evaluator.problem_of(parse_plan(world, question))

    if world.question and problem(world.question).differences:
        return world.question
    # The longest plan comes first: a belief that skips most of the task is rarely held.
    mistaken = sorted(
        _mistaken(world, catalogue, deadline), key=lambda mistake: -len(mistake.plan)
    )
    for transform, solution, plan in mistaken:
        if problem(" ".join(plan)).judge((transform,), solution, solution.policy).explains:
            return " ".join(plan)
    first = range(*real.graph.first_choice[:2])
    names = (
        real.graph.name(choice) for choice in sorted(first, key=lambda choice: -real.q[choice])
    )
    return next((name for name in names if name and problem(name).differences), None)


class _Mistake(NamedTuple):
    transform: Transform
    solution: Solution
    plan: list[str]


def _mistaken(world: World, catalogue: Sequence[Transform], deadline: float) -> Iterator[_Mistake]:
    rules = [transform for transform in catalogue if transform.standing is Standing.RULE]
    for transform in rules[:_BELIEFS_TRIED]:
        with suppress(TooManyStatesError):
            model = transform.apply(world.model)
            graph = explore(model, max_states=_MAX_STATES, deadline=deadline, bounded=True)
            solution = solve(graph, deadline=deadline)
            if plan := [move.action for move in trajectory(graph, solution.policy)]:
                yield _Mistake(transform, solution, plan[:MAX_STEPS])
