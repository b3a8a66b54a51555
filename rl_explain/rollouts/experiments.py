"""Runs of an agent behind adapters, which the checks of an overview share."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from howcome.rl_explain.actors.controller import Controller
from howcome.rl_explain.answer import Evident, Interval
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.render.diagnoses import filled
from howcome.rl_explain.rollouts.adapters import Adapter
from howcome.rl_explain.rollouts.baseline import random_episodes
from howcome.rl_explain.rollouts.branch import Branch, Rollout
from howcome.rl_explain.rollouts.estimates import Mean, Tally
from howcome.rl_explain.rollouts.evaluator import RolloutEvaluator
from howcome.rl_explain.rollouts.playing import WIDTH
from howcome.rl_explain.rollouts.runner import Runner
from howcome.rl_explain.transforms.environment import EnvChange
from howcome.rl_explain.worlds.gym.actions import Choices
from howcome.rl_explain.worlds.gym.attributes import Numbers
from howcome.rl_explain.worlds.gym.observations import ObservationLayout

_RECORDED_EPISODES, _RECORDED_STEPS = 6, 600
_MOST_NUMBERS = 4_000_000  # of the observations that are kept
_CONSTANT_SEEDS, _MOST_CONSTANTS = 4, 32
_FEWEST_TO_SEARCH = 10


class Experiments:
    """Holds the agent's own episodes and the baselines, each run once when first needed."""

    def __init__(self, evaluator: RolloutEvaluator) -> None:
        self.evaluator, self.runner, self.world = evaluator, evaluator.runner, evaluator.world
        self.layout = ObservationLayout(self.world)
        self.left_out: list[str] = []
        """A sentence for each check that was cut short."""
        self.clues: list[str] = []
        """A sentence for each thing that was seen, and that is not proven to be a fault."""
        self.improvement = ""
        """The same for a correction that helps. It may only make up for another clue."""
        self._own: dict[int, Rollout] = {}
        self._constant: dict[tuple[str, int], Rollout] = {}

    def note(self, clue: str, evidence: Mapping[str, Evident]) -> None:
        """Keep a clue, by the name of its sentence."""
        self.clues.append(filled(f"clue.{clue}", evidence))

    @property
    def can_adapt(self) -> bool:
        """Whether the agent acts on its observation, in episodes that stand alone."""
        reads = self.runner.controller.reads_observations
        return reads and bool(self.layout.inputs) and not self.world.simulator.leaks

    @property
    def is_brief(self) -> bool:
        """Whether the user has asked for so few episodes that a search would be out of place."""
        return (self.world.options.episodes or _FEWEST_TO_SEARCH) < _FEWEST_TO_SEARCH

    def seeds(self, count: int, skip: int = 0) -> range:
        """Give the seeds of some episodes, from the one that was asked about upwards."""
        first = self.world.options.seed + skip
        return range(first, first + count)

    def own(self, seeds: Sequence[int]) -> list[Rollout]:
        """Give the agent's episodes as it is."""
        self._own.update((run.seed, run) for run in self.evaluator.episodes)
        missing = (Branch(seed) for seed in seeds if seed not in self._own)
        self._own.update((run.seed, run) for run in self.runner.run(missing))
        return [self._own[seed] for seed in seeds]

    def adapted(
        self, adapters: Sequence[Adapter | None], seeds: Sequence[int]
    ) -> list[list[Rollout]]:
        """Run each adapter on each seed. One that makes the user's code raise gets no runs."""
        branches = (Branch(seed, adapter=adapter) for adapter in adapters for seed in seeds)
        try:
            runs = iter(list(self.runner.run(branches)))
        except InputError:
            if len(adapters) == 1:
                return [[]]
            return [self.adapted([adapter], seeds)[0] for adapter in adapters]
        return [list(islice(runs, len(seeds))) for _ in adapters]

    def played_by(self, controller: Controller, seeds: Sequence[int]) -> list[Rollout]:
        """Run a variant of the agent. There are no runs if that makes the user's code raise."""
        try:
            return list(Runner(self.world, controller, self.runner.budget).run(map(Branch, seeds)))
        except InputError:
            return []

    def changed(self, change: EnvChange, seeds: Sequence[int]) -> list[Rollout]:
        """Run the agent in a changed environment. There are no runs if the change breaks it."""
        try:
            return list(self.runner.run(Branch(seed, changes=(change,)) for seed in seeds))
        except InputError:
            return []

    def screened(
        self, adapters: Iterable[Adapter], seeds: Sequence[int], *, share: float, steps: int
    ) -> Iterator[list[Rollout]]:
        """Do as `adapted`, until a share of the time left or a number of steps is used up."""
        deadline = time.monotonic() + share * self.runner.budget.left
        waiting, size = iter(adapters), 1
        while steps > 0 and (batch := list(islice(waiting, size))):
            began = time.monotonic()
            for runs in self.adapted(batch, seeds):
                steps -= sum(run.steps for run in runs)
                yield runs
            now = time.monotonic()
            affordable = (deadline - now) / max(now - began, 1e-6) * len(batch)
            size = int(np.clip(affordable / 2, 0, max(WIDTH // len(seeds), 1)))

    @cached_property
    def recorded(self) -> list[Rollout]:
        """A few of the agent's episodes, with all their observations."""
        count = np.clip(_RECORDED_STEPS // self.evaluator.own.steps, 2, _RECORDED_EPISODES)
        size = sum(len(one.positions) for one in self.layout.inputs)
        until = max(_MOST_NUMBERS // int(count) // max(size, 1), 2)
        until = min(until, self.world.longest_episode)
        return [
            self.runner.recorded(Branch(seed, layout=self.layout, until=until))
            for seed in self.seeds(int(count))
        ]

    @cached_property
    def rows(self) -> Numbers:
        """The observations on which it acted in those episodes."""
        return np.array([row for run in self.recorded for row in run.track.rows])

    @cached_property
    def random_episodes(self) -> list[Rollout]:
        """Episodes of random actions."""
        return random_episodes(self.world, self.world.options.seed, self.runner.budget)

    @cached_property
    def random(self) -> Tally:
        """How random actions fare."""
        return Tally(self.world.terms, self.random_episodes)

    @cached_property
    def best_constant(self) -> str | None:
        """Of the actions tried, the one that earns most when it is taken at every step."""
        actions, returns = self.world.actions, {}
        names = list(actions.phrases) if isinstance(actions, Choices) else []
        for action in names if 0 < len(names) <= _MOST_CONSTANTS else actions.alternatives():
            if runs := self.constant(action, self.seeds(_CONSTANT_SEEDS)):
                returns[action] = mean_return(runs)
        return max(returns, key=returns.__getitem__, default=None)

    def constant(self, action: str, seeds: Sequence[int]) -> list[Rollout]:
        """Take one action at every step. There are no runs if the environment refuses that."""
        missing = [seed for seed in seeds if (action, seed) not in self._constant]
        try:
            for run in self.runner.run(Branch(seed, plan=Plan((), action)) for seed in missing):
                self._constant[action, run.seed] = run
        except InputError:
            return []
        return [self._constant[action, seed] for seed in seeds]


def mean_return(runs: Sequence[Rollout]) -> float:
    """Average the returns. No runs at all are worse than any."""
    return float(np.mean([run.return_ for run in runs])) if runs else -np.inf


def success_rate(runs: Sequence[Rollout]) -> float | None:
    """Give the share that ended well, or None if nothing says what that means."""
    if all(run.success is None for run in runs):
        return None
    return sum(bool(run.success) for run in runs) / len(runs)


def gain(before: Sequence[Rollout], after: Sequence[Rollout], level: float = 0.95) -> Interval:
    """Give the confidence interval of the mean gain in return, paired by seed."""
    gains = Mean()
    for one, other in zip(before, after, strict=True):
        gains.add(other.return_ - one.return_)
    return gains.interval(level)
