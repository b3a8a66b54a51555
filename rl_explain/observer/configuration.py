"""Asking about a world from another state, at another discount, or in another episode."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.parsing import parse_state
from howcome.rl_explain.worlds.gym.world import GymWorld


def configure_world(
    world: World,
    *,
    state: str | None = None,
    discount: float | None = None,
    seed: int | None = None,
    at: int | None = None,
    episodes: int | None = None,
    vary: Sequence[str] = (),
    reward_terms: Sequence[str] = (),
    success: str | None = None,
) -> World:
    """The world from another state (`feature=value,...` or a number), or at another discount.

    The other arguments are for a Gymnasium environment, as the flags of `howcome why` are.
    """
    runs: dict[str, Any] = {
        "seed": seed,
        "at": at,
        "episodes": episodes,
        "vary": _several(vary),
        "reward_terms": _several(reward_terms),
        "success": success,
    }
    given = {name: value for name, value in runs.items() if value is not None}
    if isinstance(world, GymWorld):
        stated = world.options.discount if discount is None else discount
        options = replace(world.options, discount=stated, **given)
        world = replace(world, options=options, moved=world.moved or state is not None)
    elif flags := [f"--{name.replace('_', '-')}" for name in given if name != "seed"]:
        raise InputError(f"{flags[0]} is for Gymnasium environments, and {world.name} is none.")
    if isinstance(world, GymWorld) and state is not None and not world.model.features:
        world, state = world.as_run().started_at(state), None  # Its states have no table.
    model = world.model
    start = model.start if state is None else parse_state(world, state)
    if isinstance(world, GymWorld) and world.is_sampled and seed is not None and not world.moved:
        start = world.seeded_start() if model.features else start
    moved = replace(model, start=start, discount=model.discount if discount is None else discount)
    return replace(
        world,
        model=moved,
        question=world.question if start == model.start else "",
        usual_start=world.usual_start or (model.start if state else None),
    )


def _several(names: Sequence[str]) -> tuple[str, ...] | None:
    return (names,) if isinstance(names, str) else tuple(names) or None
