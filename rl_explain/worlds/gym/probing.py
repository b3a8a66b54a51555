"""What a few episodes of random actions show of an environment."""

import math
import pickle
import time
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import count, islice
from typing import Any, NamedTuple

import numpy as np

from howcome.rl_explain import global_generators
from howcome.rl_explain.watchdog import watchdog
from howcome.rl_explain.worlds.gym.attributes import Numbers, as_matrix, numbers_in
from howcome.rl_explain.worlds.gym.monitored import Monitored
from howcome.rl_explain.worlds.gym.parameters import constants

_STEPS = 200
_FEWEST_STEPS, _SECONDS = 4, 1.5  # for a slow environment
_MOST_NUMBERS = 512
_MOST_NAMED = 8


class Gauge(NamedTuple):
    """An attribute that an observed number shows: it is `scale` times that, plus `offset`."""

    name: str
    scale: float
    offset: float


class _Step(NamedTuple):
    digest: int
    before: Any
    after: Any
    reward: float
    terminated: bool
    is_last: bool
    luck: int  # of the environment after the last reset


@dataclass(frozen=True, eq=False)
class Probe:
    """Random steps from fixed seeds.

    Attributes:
        digest: Of everything that was observed and paid.
        pace: The seconds that a step takes.
        constants: The numeric attributes that kept their values throughout.
        gauges: By position in the innermost observation, the attribute that is shown there.
        lengths: The steps of each episode, of which the last may be unfinished.
        horizon: The number of steps at which every episode says `terminated`, if there is one.
        starts: The first observation of each episode.
        strides: The most that each observed number has changed in one step.
        pays_for_ending: An episode's last step paid more than any other step did.
        draws: Steps draw from one of its own random generators.
        draws_globally: It draws from the global generator of Python or numpy.
    """

    digest: int
    pace: float
    rewards: tuple[float, ...]
    infos: tuple[Mapping[str, Any], ...]
    constants: Mapping[str, float]
    gauges: Mapping[int, Gauge]
    lengths: tuple[int, ...]
    horizon: int | None
    starts: Numbers
    strides: Numbers
    pays_for_ending: bool
    draws: bool
    draws_globally: bool

    def is_repeated_by(self, env: Monitored) -> bool:
        """Take the same steps in an environment, and tell whether they turn out the same."""
        with watchdog():
            *_, last = islice(_random_steps(env), len(self.rewards))
        return last.digest == self.digest


def probe(env: Monitored) -> Probe:
    """Take 200 random steps, or fewer if they are slow."""
    steps: list[_Step] = []
    infos, inner, lengths, starts = [], [], [], []
    held = [constants(env.unwrapped)]
    draws = draws_globally = False
    began = time.monotonic()
    with watchdog():
        for step in islice(_random_steps(env), _STEPS):
            steps.append(step)
            infos.append({k: dict(v) if isinstance(v, dict) else v for k, v in env.info.items()})
            inner.append(numbers_in(env.inner, _MOST_NUMBERS))
            held.append(constants(env.unwrapped))
            is_slow = len(steps) >= _FEWEST_STEPS and time.monotonic() - began > _SECONDS
            if env.steps == 1:
                starts.append(step.before)
            if step.is_last or is_slow or len(steps) == _STEPS:
                lengths.append(env.steps)
                draws = draws or env.luck() != step.luck
                draws_globally = draws_globally or _has_drawn_globally(len(steps) - env.steps)
            if is_slow:
                break
        pace = (time.monotonic() - began) / len(steps)
    observed = as_matrix([row for step in steps for row in (step.before, step.after)])
    paid = {True: [-math.inf], False: [0.0]}
    for step in steps:
        paid[step.terminated].append(step.reward)
    ends = [step.terminated for step in steps if step.is_last]
    is_fixed = len(ends) > 1 and all(ends) and len(set(lengths[: len(ends)])) == 1
    return Probe(
        digest=steps[-1].digest,
        pace=pace,
        rewards=tuple(step.reward for step in steps),
        infos=tuple(infos),
        constants={
            name: value
            for name, value in held[0].items()
            if all(now.get(name) == value for now in held)
        },
        gauges=_gauges(as_matrix(inner), held[1:]),
        lengths=tuple(lengths),
        horizon=lengths[0] if is_fixed else None,
        starts=as_matrix(starts),
        strides=np.abs(observed[1::2] - observed[::2]).max(axis=0),
        pays_for_ending=max(paid[True]) > max(paid[False]),
        draws=draws,
        draws_globally=draws_globally,
    )


def random_actions(env: Monitored, seed: int) -> Iterator[Any]:
    """Draw allowed actions from a seeded copy of the action space, each as it is needed."""
    space = deepcopy(env.action_space)
    space.seed(seed)
    while True:
        yield sample(env, space)


def _random_steps(env: Monitored) -> Iterator[_Step]:
    """Play episode after episode. Each one's seed is the number of steps before it."""
    actions, digest, is_over, before, luck = random_actions(env, 0), 0, True, None, 0
    for number in count():
        if is_over:
            observation = env.reset(seed=number)[0]
            luck = env.luck()
            digest, before = hash((digest, as_bytes(observation))), _numbers(observation)
        observation, reward, terminated, truncated, _ = env.step(next(actions))
        digest = hash((digest, as_bytes(observation), reward, terminated))
        after, is_over = _numbers(observation), terminated or truncated
        yield _Step(digest, before, after, reward, terminated, is_over, luck)
        before = after


def _numbers(observation: Any) -> Numbers:
    return numbers_in(observation, _MOST_NUMBERS)


def _has_drawn_globally(seed: int) -> bool:
    now = global_generators.fingerprint()
    with global_generators.kept():
        global_generators.seed(seed)
        return now != global_generators.fingerprint()


def _gauges(observed: Numbers, held: Sequence[Mapping[str, float]]) -> dict[int, Gauge]:
    gauges: dict[int, Gauge] = {}
    for name in held[0]:
        values = np.array([now.get(name, 0) for now in held], float)
        for position, column in enumerate(observed.T[:_MOST_NAMED]):
            if position not in gauges and len(set(values)) > 2 and np.ptp(column):
                scale = np.cov(column, values)[0, 1] / column.var(ddof=1)
                offset = values.mean() - scale * column.mean()
                if np.abs(scale * column + offset - values).max() <= 1e-4 * np.ptp(values):
                    gauges[position] = Gauge(name, float(scale), float(offset))
    return gauges


def sample(env: Any, actions: Any) -> Any:
    """A random action from a seeded copy of the action space, among those that are allowed."""
    mask = env.mask() if env.has_mask_method else None
    if mask is None:
        return actions.sample()
    allowed = mask.astype("int8")
    if hasattr(actions, "nvec"):
        ends = actions.nvec.cumsum()
        parts = (allowed[end - size : end] for size, end in zip(actions.nvec, ends, strict=True))
        return actions.sample(tuple(parts))
    return actions.sample(allowed if actions.shape == () else None)


def as_bytes(observation: Any) -> bytes:
    """Turn an observation into bytes, by which two can be compared."""
    if isinstance(observation, Mapping):
        observation = tuple(observation.values())
    if isinstance(observation, tuple | list):
        return b"".join(map(as_bytes, observation))
    return observation.tobytes() if hasattr(observation, "tobytes") else pickle.dumps(observation)
