"""What happens under these transforms? Each kind of world has an evaluator that can tell."""

from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.actors.pretrained.agent import PretrainedActor
from howcome.rl_explain.evaluators.evaluator import Evaluator
from howcome.rl_explain.evaluators.exact import ExactEvaluator
from howcome.rl_explain.evaluators.rollout import RolloutEvaluator
from howcome.rl_explain.model.world import World
from howcome.rl_explain.worlds.gym.world import GymWorld, RolloutWorld

EVALUATORS: dict[type[World], type[Evaluator]] = {
    World: ExactEvaluator,
    RolloutWorld: RolloutEvaluator,
}


def evaluator_for(world: World) -> type[Evaluator]:
    """That of the world's class, or else of its nearest base class."""
    return next(EVALUATORS[each] for each in type(world).__mro__ if each in EVALUATORS)


def world_for(world: World, actor: Actor | None) -> World:
    """The world at the agent's own discount; and to be run, if a table cannot answer for it."""
    if not isinstance(world, GymWorld):
        return world
    controller = actor.controller if isinstance(actor, PretrainedActor) else None
    options = world.options
    unmodelled = set(options.reward_terms) - {each.name for each in world.model.rewards()}
    needs_runs = (
        options.at > 1 or options.vary or unmodelled or (controller and controller.needs_runs)
    )
    world = world.as_run() if needs_runs else world
    discount = controller.discount if controller and options.discount is None else None
    # A model may have no values without a discount, which is no reason to refuse the agent.
    fits = discount and (discount < 1 or isinstance(world, RolloutWorld))
    return world.discounted(discount) if discount and fits else world
