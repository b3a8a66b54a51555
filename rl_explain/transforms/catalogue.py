"""All transforms of a world, grounded automatically. Every search draws on this one list."""

from collections.abc import Iterable, Sequence

from howcome.rl_explain.errors import unknown
from howcome.rl_explain.model.world import World
from howcome.rl_explain.solver.trajectory import StateAction
from howcome.rl_explain.transforms import (
    delete_relaxation,
    determinization,
    horizon,
    precondition_addition,
    precondition_relaxation,
    reward,
    state_reduction,
)
from howcome.rl_explain.transforms.transform import Transform

_BANNED_MOVES = 20


def ground(world: World, trajectory: Sequence[StateAction]) -> list[Transform]:
    """Given the agent's trajectory. Of several forms of one belief, the plainest is first."""
    model = world.model
    return distinct(
        [
            *determinization.ground(model),
            *precondition_relaxation.ground(model),
            *delete_relaxation.ground(model),
            *state_reduction.ground(model),
            *reward.ground(model),
            *horizon.ground(model, len(trajectory)),
            *precondition_addition.ground(world, trajectory[:_BANNED_MOVES]),
        ]
    )


def distinct(transforms: Iterable[Transform]) -> list[Transform]:
    first: dict[str, Transform] = {}
    for transform in transforms:
        first.setdefault(transform.id, transform)
    return list(first.values())


def find(catalogue: Sequence[Transform], name: str) -> Transform:
    """The transform with this id, or else the first about a rule or subject of this name."""
    for transform in catalogue:
        if name in (transform.id, transform.rule.name, transform.rule.subject):
            return transform
    raise unknown("transform", name, (transform.id for transform in catalogue))
