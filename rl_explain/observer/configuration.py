"""Asking about a world from another state, or at another discount."""

from dataclasses import replace

from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.parsing import parse_state
from howcome.rl_explain.worlds.gym.continuous import ContinuousWorld


def configure_world(
    world: World, *, state: str | None = None, discount: float | None = None
) -> World:
    """The world from another state (`feature=value,...` or a number), or at another discount."""
    if isinstance(world, ContinuousWorld) and state is not None:
        world, state = world.started_at(state), None
    model = world.model
    start = model.start if state is None else parse_state(world, state)
    moved = replace(model, start=start, discount=model.discount if discount is None else discount)
    return replace(world, model=moved, question=world.question if start == model.start else "")
