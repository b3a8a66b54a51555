"""How an agent fares, as it is, when a parameter of its environment is changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from howcome.rl_explain.answer import Belief, Variation
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.rollouts.contrast import EPISODES, Contrast, loop_from, other_seed
from howcome.rl_explain.rollouts.evaluator import RolloutEvaluator
from howcome.rl_explain.transforms.parameter import ParameterChange, Parameters

_Changes = tuple[ParameterChange, ...]

_EPISODES_FOR_A_SWITCH = 3


def find_variations(evaluator: RolloutEvaluator) -> tuple[Variation, ...]:
    """Measure each value of `vary` over the same episodes as without it, from their start.

    A parameter that has no effect is measured again with its switch on, if one is found.
    """
    parameters, found = Parameters(evaluator.world), list[Variation]()
    asked = list(parameters.asked())
    for _, group in groupby(asked, key=lambda change: change.parameter):
        changes = list(group)
        measured = list(_measure(evaluator, [(change,) for change in changes], len(asked)))
        found += measured
        if measured and all(variation.gain == (0, 0) for variation in measured):
            switches = (one for one in parameters.switches() if _enables(evaluator, one, changes))
            if switch := next(switches, None):
                both = [(switch,), *((switch, change) for change in changes)]
                found += (
                    replace(one, switch=switch.rule.name)
                    for one in _measure(evaluator, both, len(asked) + 1)
                )
    return tuple(found)


def _measure(
    evaluator: RolloutEvaluator, candidates: Sequence[_Changes], comparisons: int
) -> Iterator[Variation]:
    runner = evaluator.runner
    for changes in candidates:
        contrast = _contrast(evaluator, (), changes, evaluator.world.options.episodes or EPISODES)
        contrast.allow_for(comparisons)
        measured = contrast.measured
        if runner.stopped or measured.expected is None:
            return
        runner.budget.count_node(1)
        yield Variation(Belief.of(changes[-1]), measured.expected, measured.gain, contrast.rating)


def _enables(
    evaluator: RolloutEvaluator, switch: ParameterChange, changes: Sequence[ParameterChange]
) -> bool:
    try:
        contrast = _contrast(evaluator, (switch,), (switch, changes[-1]), _EPISODES_FOR_A_SWITCH)
    except InputError:  # The environment breaks with that setting.
        return False
    return bool(contrast.gain.mean or contrast.gain.deviation)


def _contrast(
    evaluator: RolloutEvaluator, first: _Changes, second: _Changes, episodes: int
) -> Contrast:
    one, other = (
        replace(loop_from(evaluator.world, evaluator.own.seed), changes=changes)
        for changes in (first, second)
    )
    contrast = Contrast(evaluator.runner, one, other, other_seed)
    contrast.extend(episodes)
    return contrast
