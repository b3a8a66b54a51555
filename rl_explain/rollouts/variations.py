"""How an agent fares, as it is, when a parameter of its environment is changed."""

from dataclasses import replace

from howcome.rl_explain.answer import Belief, Rating, Variation
from howcome.rl_explain.rollouts.branch import Branch
from howcome.rl_explain.rollouts.contrast import EPISODES, Contrast, other_seed
from howcome.rl_explain.rollouts.evaluator import RolloutEvaluator
from howcome.rl_explain.transforms.parameter import Parameters


def find_variations(evaluator: RolloutEvaluator) -> tuple[Variation, ...]:
    """Over the same episodes as without the change, from their start."""
    changes = Parameters(evaluator.world).asked()
    runner, real, found = evaluator.runner, Branch(evaluator.own.seed), []
    own = evaluator.overall.returns.interval()
    for change in changes:
        contrast = Contrast(runner, real, replace(real, changes=(change,)), other_seed)
        contrast.extend(evaluator.world.options.episodes or EPISODES)
        measured, (low, high) = contrast.measured, contrast.second.returns.interval()
        if runner.stopped or measured.expected is None:
            break
        runner.budget.count_node(1)
        # A few episodes miss the rare failure, which pairing them does nothing to make up for.
        rating = contrast.rating if low > own[1] or high < own[0] else Rating.TOO_CLOSE
        found.append(Variation(Belief.of(change), measured.expected, measured.gain, rating))
    return tuple(found)
