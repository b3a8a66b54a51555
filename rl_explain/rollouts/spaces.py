"""Where what an agent and its environment exchange is not what the spaces declare."""

from collections.abc import Iterator

import numpy as np
from gymnasium import Space, spaces

from howcome.rl_explain.actors.controller import Controller
from howcome.rl_explain.answer import Diagnosis, DiagnosisKind
from howcome.rl_explain.phrases import number, say
from howcome.rl_explain.rollouts.branch import Rollout
from howcome.rl_explain.worlds.gym.attributes import Numbers, as_matrix, numbers_in
from howcome.rl_explain.worlds.gym.world import RolloutWorld

_SLACK = 0.01  # of a range


def action_scale(world: RolloutWorld, controller: Controller) -> Iterator[Diagnosis]:
    """Name both ranges if the agent was made for other actions than the environment takes."""
    own, real = controller.action_space, world.simulator.env.action_space
    if isinstance(own, spaces.Box) and isinstance(real, spaces.Box):
        if not np.allclose(np.ravel([own.low, own.high]), np.ravel([real.low, real.high])):
            evidence = {
                "own": written_range(own.low, own.high),
                "real": written_range(real.low, real.high),
            }
            yield Diagnosis(DiagnosisKind.ACTION_SCALE, "range", evidence)
    elif isinstance(own, spaces.Discrete) and isinstance(real, spaces.Discrete) and own != real:
        ours, theirs = (written_range(one.start, one.start + one.n - 1) for one in (own, real))
        if ours != theirs:
            yield Diagnosis(DiagnosisKind.ACTION_SCALE, "start", {"own": ours, "real": theirs})


def outside_the_spaces(world: RolloutWorld, run: Rollout) -> tuple[str, ...]:
    """Say, a clause each, how a run's actions and observations leave their `Box`."""
    env, track = world.simulator.env, run.track
    actions = [numbers_in(world.actions.action(name)) for name in dict.fromkeys(track.actions)]
    clauses = (
        _outside("runs.outside.actions", env.action_space, actions),
        _outside("runs.outside.observations", env.observation_space, track.observed[:-1]),
    )
    return tuple(filter(None, clauses))


def _outside(template: str, space: Space[object], rows: list[Numbers]) -> str:
    values = as_matrix(rows)
    if not isinstance(space, spaces.Box) or values.shape[1] != space.low.size:
        return ""
    low, high = space.low.ravel().astype(float), space.high.ravel().astype(float)
    slack = _SLACK * np.where(np.isfinite(high - low), high - low, 1)
    excess = np.maximum(low - values, values - high) - slack
    if excess.max() <= 0:
        return ""
    row, column = np.unravel_index(excess.argmax(), excess.shape)
    declared = written_range(low[column], high[column])
    return say(
        template, value=number(values.item(row, column)), position=column + 1, range=declared
    )


def written_range(low: object, high: object) -> str:
    """Write the bounds of a space, as one number each where all its axes share them."""
    return say("span", low=_bound(low), high=_bound(high))


def _bound(bound: object) -> str:
    values = [number(float(value)) for value in np.ravel(np.asarray(bound))]
    return values[0] if len(set(values)) == 1 else f"({', '.join(values)})"
