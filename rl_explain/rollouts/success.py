"""Whether an episode has ended well, as far as anything says so."""

import math
from collections.abc import Hashable, Mapping
from typing import Any

from howcome.rl_explain.model.dynamics import step
from howcome.rl_explain.observer.paths import hazard
from howcome.rl_explain.worlds.gym.world import GymWorld, RolloutWorld

USUAL_KEYS = ("is_success", "success")


def ended_well(
    world: RolloutWorld,
    info: Mapping[str, Any],
    reward: float,
    terminated: bool,
    last: tuple[Hashable, Any],
) -> bool | None:
    """From the last step: its `info` and reward, and the observation and action that led to it."""
    if world.options.success:
        return bool(info.get(world.options.success))
    for key in USUAL_KEYS:
        if key in info:
            return bool(info[key])
    described = world.described
    if world.table:
        return _by_the_model(world.table, reward, terminated, *last)
    if described.has_goal:
        return terminated and (reward > 0 or not described.failure)
    return not terminated if described.failure else None


def _by_the_model(
    world: GymWorld, reward: float, terminated: bool, key: Hashable, action: Any
) -> bool | None:
    if not world.has_goal:
        return None
    if not terminated or (state := world.states.get(key)) is None:
        return False
    taken = step(world.model, state, world.model.named[world.actions.name(action)])
    return any(
        transition.ends
        and transition.ends.event
        and not hazard(transition)
        and math.isclose(transition.reward, reward)
        for transition in taken.transitions
    )
