"""All the ways in which an environment that is run can be changed."""

from itertools import islice

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.transforms import environment
from howcome.rl_explain.transforms.environment import EnvChange
from howcome.rl_explain.transforms.parameter import Parameters
from howcome.rl_explain.watchdog import watchdog
from howcome.rl_explain.worlds.gym.minigrid import is_minigrid
from howcome.rl_explain.worlds.gym.probing import as_bytes, random_actions
from howcome.rl_explain.worlds.gym.world import RolloutWorld


def changes_of(world: RolloutWorld) -> list[EnvChange]:
    """Among changes of one size, the earlier is the likelier misunderstanding."""
    changes = [*rule_changes(world), *Parameters(world).all()]
    changes += environment.for_terms(world.terms)
    noise = environment.for_noise()
    return changes + [noise] * (world.simulator.probe.draws and _removes_chance(world, noise))


def _removes_chance(world: RolloutWorld, change: EnvChange) -> bool:
    """Check that luck no longer matters. It still does if a global generator is drawn from."""
    outcomes = []
    for luck in (1, 2):
        with world.simulator.lent() as env, watchdog():
            env.reset(seed=world.options.seed)
            env.reseed(luck)
            change.alter(env)
            seen = []
            for action in islice(random_actions(env, 0), len(world.simulator.probe.rewards)):
                try:
                    observation, reward, terminated, truncated, _ = env.step(action)
                except InputError:
                    return False
                seen.append((as_bytes(observation), reward))
                if terminated or truncated:
                    break
        outcomes.append(seen)
    return outcomes[0] == outcomes[1]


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
