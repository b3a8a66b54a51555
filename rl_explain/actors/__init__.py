"""Actors turn a model into a policy."""

from collections.abc import Callable, Mapping
from pathlib import Path

from numpy.random import Generator

from howcome.rl_explain.actors import storage
from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.actors.algorithm import Algorithm
from howcome.rl_explain.actors.cross_entropy import CrossEntropy
from howcome.rl_explain.actors.deep import Dqn, Ppo
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.actors.temporal_difference import QLearning, Sarsa
from howcome.rl_explain.errors import InputError, unknown
from howcome.rl_explain.settings import configure

MAX_RUNS = 100
_OPTIMAL = "optimal"

_ALGORITHMS: dict[str, Callable[..., Algorithm]] = {
    each.name: each for each in (QLearning, Sarsa, CrossEntropy, Dqn, Ppo)
}


def load_actor(
    name: str,
    generator: Generator,
    *,
    settings: Mapping[str, object] | None = None,
    runs: int = 5,
    cache: Path | None = None,
) -> Actor:
    """The exact solver, `optimal`, or a learner.

    Args:
        settings: Those of the learner's algorithm, such as `epsilon`.
        runs: How many seeds to draw. An explanation must hold in four fifths of the runs.
        cache: A folder of its own in which to keep trained agents. Old ones are deleted.
    """
    if name != _OPTIMAL and name not in _ALGORITHMS:
        raise unknown("agent", name, [_OPTIMAL, *_ALGORITHMS])
    if not 1 <= runs <= MAX_RUNS:
        raise InputError(f"The number of runs must be from 1 to {MAX_RUNS}, not {runs}.")
    if name == _OPTIMAL:
        return configure(Optimal, name, settings or {})
    algorithm = configure(_ALGORITHMS[name], name, settings or {})
    if cache:
        storage.trim(cache)
    return LearningActor(algorithm, tuple(generator.integers(2**32, size=runs).tolist()), cache)
