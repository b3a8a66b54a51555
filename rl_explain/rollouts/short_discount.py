"""A table whose own values show a discount under which the better way looks the worse one."""

from collections.abc import Iterator

import numpy as np

from howcome.rl_explain.actors.pretrained.agent import PretrainedActor, is_rule
from howcome.rl_explain.answer import Diagnosis, DiagnosisKind
from howcome.rl_explain.rollouts.evaluator import RolloutEvaluator

_FEWEST_VALUES = 5
_MISFIT = 0.05  # of the size of its values
_SHORTEST, _LONGEST = 0.01, 0.95


def short_discount(evaluator: RolloutEvaluator) -> Iterator[Diagnosis]:
    """Fit a discount to Bellman's equation along its episode, and value both ways with that."""
    actor, steps = evaluator.question.actor, evaluator.own.track.transitions
    if not (isinstance(actor, PretrainedActor) and steps) or is_rule(actor) or actor.samples:
        return
    values = actor.rate([key for key, _, _ in steps]).max(axis=1)
    now, later = values[:-1], values[1:]
    if not np.isfinite(values).all() or len(np.unique(later)) < _FEWEST_VALUES:
        return
    rest = now - np.array([entry.reward for _, _, entry in steps[:-1]])
    discount = float(later @ rest / (later @ later))
    fits = np.linalg.norm(rest - discount * later) <= _MISFIT * np.linalg.norm(now)
    if not (fits and _SHORTEST <= discount <= _LONGEST):
        return
    first = evaluator.world.options.at - 1
    ways = (run.track.rewards[first:] for run in (evaluator.own, evaluator.yours))
    own, yours = (float(discount ** np.arange(len(way)) @ np.array(way)) for way in ways)
    if own > yours:
        evidence = {"discount": round(discount, 2), "own": own, "yours": yours}
        yield Diagnosis(DiagnosisKind.OTHER_DISCOUNT, "fitted", evidence)
