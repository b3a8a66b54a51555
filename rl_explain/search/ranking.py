"""Which of several smallest explanations the observer most likely needs."""

from collections import defaultdict
from collections.abc import Iterable, Set

from howcome.rl_explain.evaluators.exact import Evaluation
from howcome.rl_explain.model.dynamics import Step

_RUN_INTO = 0  # before every Standing


def subjects_of_chance(path: Iterable[Step]) -> set[str]:
    return {
        rule.subject
        for step in path
        if len(step.transitions) > 1
        for transition in step.transitions
        for rule in transition.outcome.rules
    }


def rank(explanations: Iterable[Evaluation], run_into: Set[str]) -> list[Evaluation]:
    """One explanation for each belief, in its first form; the likeliest belief first.

    Rules that the expected path runs into lead, and the rest follow by standing. Among equals, a
    belief that fits in more forms depends less on the details of one.
    """
    beliefs: dict[frozenset[str], list[Evaluation]] = defaultdict(list)
    for evaluation in explanations:
        beliefs[frozenset(each.rule.subject for each in evaluation.transforms)].append(evaluation)

    def order(forms: list[Evaluation]) -> tuple[int, int]:
        doubt = sum(
            _RUN_INTO if each.rule.subject in run_into else each.standing
            for each in forms[0].transforms
        )
        return doubt, -len(forms)

    return [forms[0] for forms in sorted(beliefs.values(), key=order)]
