"""Which of several smallest explanations the observer most likely needs."""

from collections import defaultdict
from collections.abc import Iterable

from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.model.dynamics import Step
from howcome.rl_explain.search.evaluation import Evaluation
from howcome.rl_explain.transforms.precondition_relaxation import obstacles
from howcome.rl_explain.transforms.reward import RewardChange

_RUN_INTO = 0  # before every Standing


def _subjects_of_chance(path: Iterable[Step]) -> set[str]:
    return {
        rule.subject
        for step in path
        if len(step.transitions) > 1
        for transition in step.transitions
        for rule in transition.outcome.rules
    }


def rank(explanations: Iterable[Evaluation], problem: Problem) -> tuple[Evaluation, ...]:
    """One explanation for each belief, in its first form; the likeliest belief first.

    Rules that the expected path runs into lead, and the rest follow by standing. Among equals, a
    reward that exists comes before a cost that does not, and a belief that fits in more forms
    depends less on the details of one.
    """
    model, replay = problem.world.model, problem.expectation.replay
    run_into = {obstacle.rule.subject for obstacle in obstacles(model, replay)}
    run_into |= _subjects_of_chance(replay(model))
    beliefs: dict[frozenset[str], list[Evaluation]] = defaultdict(list)
    for evaluation in explanations:
        beliefs[frozenset(transform.rule.subject for transform in evaluation.transforms)].append(
            evaluation
        )

    def order(forms: list[Evaluation]) -> tuple[int, int, int]:
        first = forms[0].transforms
        doubt = sum(_RUN_INTO if t.rule.subject in run_into else t.standing for t in first)
        new_costs = sum(
            isinstance(transform, RewardChange) and bool(transform.offset) for transform in first
        )
        return doubt, new_costs, -len(forms)

    return tuple(forms[0] for forms in sorted(beliefs.values(), key=order))
