"""What happens under these transforms? Each kind of world has an evaluator that can tell."""

from howcome.rl_explain.evaluators.evaluator import Evaluator
from howcome.rl_explain.evaluators.exact import ExactEvaluator
from howcome.rl_explain.evaluators.grid import GridEvaluator
from howcome.rl_explain.model.world import World
from howcome.rl_explain.worlds.gym.continuous import ContinuousWorld

EVALUATORS: dict[type[World], type[Evaluator]] = {
    World: ExactEvaluator,
    ContinuousWorld: GridEvaluator,
}


def evaluator_for(world: World) -> type[Evaluator]:
    """That of the world's class, or else of its nearest base class."""
    return next(EVALUATORS[each] for each in type(world).__mro__ if each in EVALUATORS)
