"""All the ways in which an environment that is run can be changed."""

from howcome.rl_explain.transforms import environment
from howcome.rl_explain.transforms.environment import EnvChange
from howcome.rl_explain.transforms.parameter import Parameters
from howcome.rl_explain.worlds.gym.minigrid import is_minigrid
from howcome.rl_explain.worlds.gym.world import RolloutWorld


def changes_of(world: RolloutWorld) -> list[EnvChange]:
    """Among changes of one size, the earlier is the likelier misunderstanding."""
    changes = [*rule_changes(world), *Parameters(world).all()]
    changes += environment.for_terms(world.terms)
    return changes + [environment.for_noise()] * world.simulator.probe.draws


def rule_changes(world: RolloutWorld) -> list[EnvChange]:
    """Of the mask, a grid's rules and the time limit. None needs the environment built again."""
    changes: list[EnvChange] = []
    env = world.simulator.borrow()
    try:
        env.reset(seed=world.options.seed)
        if env.has_mask_method:
            changes.append(environment.for_mask())
        if is_minigrid(env.unwrapped):
            changes += environment.for_minigrid(env.unwrapped)
        limit = environment.time_limit(env)
    finally:
        world.simulator.give_back(env)
    changes += environment.for_time_limit(limit) if limit else ()
    return changes
