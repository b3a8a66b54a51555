"""What the agent relies on: the return that it loses when one input is scrambled."""

import numpy as np

from howcome.rl_explain.answer import Importance
from howcome.rl_explain.phrases import say
from howcome.rl_explain.rollouts.adapters import Scramble
from howcome.rl_explain.rollouts.experiments import Experiments, gain, mean_return
from howcome.rl_explain.rollouts.sensitivity import by_sensitivity

_STEPS, _MOST_STEPS = 30_000, 150_000  # what it aims at, and where it stops
_FEWEST_SEEDS, _MOST_SEEDS = 4, 12
_SHARE_OF_TIME = 0.5


def rank_inputs(experiments: Experiments) -> tuple[Importance, ...]:
    """Rank the inputs by permutation importance, most important first.

    An input that never varies cannot be scrambled, and loses nothing.
    """
    if not experiments.can_adapt:
        return ()
    layout, rows = experiments.layout, experiments.rows
    varies = np.ptp(rows, axis=0) > 0
    varying = [one for one in layout.inputs if varies[one.positions].any()]
    varying = by_sensitivity(experiments, varying)
    steps = experiments.evaluator.overall.steps.mean * max(len(varying), 1)
    count = int(np.clip(_STEPS / steps, _FEWEST_SEEDS, _MOST_SEEDS))
    asked = experiments.world.options.episodes or count
    seeds = experiments.seeds(max(min(count, asked), 2))  # An interval needs two.
    own = experiments.own(seeds)
    adapters = (Scramble(layout, one, rows[:, one.positions]) for one in varying)
    results = experiments.screened(adapters, seeds, share=_SHARE_OF_TIME, steps=_MOST_STEPS)
    found = [
        Importance(one.index, one.name, mean_return(own) - mean_return(runs), gain(runs, own))
        for one, runs in zip(varying, results, strict=False)
        if runs
    ]
    if len(found) < len(varying):
        experiments.left_out.append(say("inputs.left_out", tried=len(found), total=len(varying)))
    found += (
        Importance(one.index, one.name, 0.0, (0.0, 0.0))
        for one in layout.inputs
        if not varies[one.positions].any()
    )
    return tuple(sorted(found, key=lambda importance: -importance.loss))
