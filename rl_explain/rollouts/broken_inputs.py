"""Inputs that are no numbers, or that have stopped following what they show."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from howcome.rl_explain.answer import Diagnosis, DiagnosisKind, Evident
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.rollouts.experiments import Experiments
from howcome.rl_explain.rollouts.standing import does_well
from howcome.rl_explain.watchdog import watchdog
from howcome.rl_explain.worlds.gym.attributes import Numbers
from howcome.rl_explain.worlds.gym.parameters import constants
from howcome.rl_explain.worlds.gym.probing import random_actions

_EPISODES, _STEPS = 6, 20
_FEWEST_STARTS = 4


def not_a_number(experiments: Experiments) -> Iterator[Diagnosis]:
    """Name the first input that is NaN or infinite in the agent's own episodes."""
    for run in experiments.recorded if experiments.layout.inputs else ():
        broken = np.argwhere(~np.isfinite(run.track.rows))
        if len(broken):
            step, position = broken[0].tolist()
            one = next(one for one in experiments.layout.inputs if position in one.positions)
            evidence: dict[str, Evident] = {
                "inputs": [one.index],
                "name": one.label,
                "value": str(run.track.rows[step][position]).replace("nan", "NaN"),
                "step": step + 1,
                "seed": run.seed,
            }
            yield Diagnosis(DiagnosisKind.BROKEN_INPUT, "not_finite", evidence)
            return


def stuck_inputs(experiments: Experiments) -> Iterator[Diagnosis]:
    """Name an input that shows an attribute at the reset, and stays so while that changes."""
    stuck = [
        one
        for one in experiments.layout.inputs
        if not one.is_region
        and all(
            not np.ptp([row[one.position] for row in run.track.rows])
            for run in experiments.recorded
        )
    ]
    if not stuck or does_well(experiments):
        return
    try:
        episodes = [_episode(experiments, seed) for seed in range(_EPISODES)]
    except InputError:  # Random actions break the environment.
        return
    for one in stuck:
        shown = [rows[:, one.position] for rows, _ in episodes]
        starts = [values[0] for values in shown]
        if any(map(np.ptp, shown)) or len(set(starts)) < _FEWEST_STARTS:
            continue
        for name in episodes[0][1][0]:
            held = [[now.get(name, np.nan) for now in later] for _, later in episodes]
            begins_alike = np.allclose([values[0] for values in held], starts, rtol=1e-4)
            if begins_alike and any(np.ptp(values) > 0 for values in held):
                evidence: dict[str, Evident] = {"name": one.label, "attribute": name}
                yield Diagnosis(
                    DiagnosisKind.BROKEN_INPUT, "stuck", evidence | {"inputs": [one.index]}
                )
                return


def _episode(experiments: Experiments, seed: int) -> tuple[Numbers, list[dict[str, float]]]:
    """Take random steps, and give each observation with the numeric attributes at that time."""
    with experiments.world.simulator.lent() as env, watchdog():
        rows = [experiments.layout.row(env.reset(seed=seed)[0])]
        held = [constants(env.unwrapped)]
        for action in islice(random_actions(env, seed), _STEPS):
            observation, _, terminated, truncated, _ = env.step(action)
            rows.append(experiments.layout.row(observation))
            held.append(constants(env.unwrapped))
            if terminated or truncated:
                break
    return np.array(rows), held
