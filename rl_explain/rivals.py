"""What an agent is compared with: another agent, or another setting of its environment."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import gymnasium
from gymnasium.wrappers import TimeLimit
from numpy.random import default_rng

from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.actors.pretrained.loading import as_actor
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import listed, say
from howcome.rl_explain.question import Rival
from howcome.rl_explain.watchdog import failure
from howcome.rl_explain.worlds.gym.loading import load_gym
from howcome.rl_explain.worlds.gym.parameters import Constructor
from howcome.rl_explain.worlds.gym.world import GymWorld, RolloutWorld

OtherSetting = Mapping[str, object] | World | gymnasium.Env[Any, Any]
"""Arguments for the environment's constructor, or the environment that they would give."""


def rival_for(
    world: RolloutWorld, actor: Actor, versus: object, setting: OtherSetting | None
) -> Rival:
    """Make the rival that `explain` was given as `versus` or as `versus_set`."""
    if setting is None:
        return Rival(world, as_actor(world.table or world, versus))
    if versus is not None:
        raise InputError("Give only one of --versus and --versus-set.")
    other = setting
    if isinstance(other, Mapping):
        factory = partial(_rebuilt, world, other)
        arguments = {**world.simulator.arguments, **other}
        other = load_gym(factory(), default_rng(0), factory=factory, arguments=arguments)
    elif not isinstance(other, World):
        other = load_gym(other, default_rng(0))
    if not (isinstance(other, GymWorld) and _shapes(other) == _shapes(world)):
        raise InputError("Under --versus-set, observations and actions must keep their shapes.")
    own = world.simulator.arguments
    changed = [f"{k}={v}" for k, v in other.simulator.arguments.items() if own.get(k) != v]
    run = replace(other, options=world.options, described=world.described).as_run()
    run = replace(run, start=world.start).discounted(world.model.discount)
    return Rival(run, actor, listed(changed) if changed else say("versus.unnamed"))


def _shapes(world: GymWorld) -> tuple[object, ...]:
    env = world.simulator.env
    return env.observation_space.shape, env.action_space.shape, getattr(env.action_space, "n", 0)


def _rebuilt(world: GymWorld, settings: Mapping[str, Any]) -> gymnasium.Env[Any, Any]:
    env = world.simulator.env
    inner = env.env if isinstance(env, TimeLimit) else env
    if env.spec is None and inner is not env.unwrapped:
        raise InputError(
            f"I cannot build the wrappers of {world.name} again. "
            "Give the other environment itself as versus_set."
        )
    try:
        if env.spec:
            return gymnasium.make(env.spec, **settings)
        arguments = Constructor(inner, world.simulator.arguments).arguments
        built = type(inner)(**{**arguments, **settings})
    except Exception as error:  # The user's own code can raise anything.
        raise InputError(f"With versus_set, {world.name} {failure(error)}.") from error
    return TimeLimit(built, env._max_episode_steps) if isinstance(env, TimeLimit) else built
