"""An agent in its environment, here or on workers, within a budget."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from howcome.rl_explain.actors.controller import Controller
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.rollouts.branch import Branch, Rollout
from howcome.rl_explain.rollouts.playing import WIDTH, play
from howcome.rl_explain.training.workers.pool import Workers
from howcome.rl_explain.training.workers.task import Shared, Task
from howcome.rl_explain.worlds.gym.world import RolloutWorld

_GRACE = 10.0
"""Seconds for an episode without which there is no answer at all, even past the budget."""
_WORTH_SENDING = 0.2  # seconds of running
_MOST_SENT = 16 * WIDTH


@dataclass(frozen=True, eq=False)
class Setting:
    """All that a worker needs."""

    world: RolloutWorld
    controller: Controller


class Runner:
    """It is `stopped` once some runs were wanted and the time was up."""

    def __init__(
        self,
        world: RolloutWorld,
        controller: Controller,
        budget: Budget,
        workers: Workers | None = None,
    ) -> None:
        self.world, self.controller, self.budget = world, controller, budget
        self.workers = workers or Workers()
        self.stopped = False
        self.info_keys: set[str] = set()
        self._seconds = 0.0  # that an episode last took

    def first(self, branch: Branch) -> Rollout:
        """A recorded run that the answer cannot do without."""
        seconds = max(self.budget.deadline - time.monotonic(), _GRACE)
        try:
            return self.recorded(branch, Budget(seconds))
        except StoppedError:
            raise TooManyStatesError(
                f"One episode of {self.world.name} took more than {seconds:.0f} seconds. "
                "Give a larger --budget, or the environment a time limit."
            ) from None

    def recorded(self, branch: Branch, budget: Budget | None = None) -> Rollout:
        began, controller = time.monotonic(), self.controller.under(branch.changes)
        with self._noting_a_stop():
            (run,) = play(
                self.world, controller, [replace(branch, recorded=True)], budget or self.budget
            )
        self._seconds = time.monotonic() - began
        self.info_keys.update(run.info_keys)
        return run

    def run(self, branches: Iterable[Branch]) -> Iterator[Rollout]:
        """In order. They begin in rounds that fit the time, so that a stop loses few."""
        waiting = iter(branches)
        with self._noting_a_stop():
            while batch := list(islice(waiting, self._round())):
                began = time.monotonic()
                runs = self._spread(batch)
                self._seconds = (time.monotonic() - began) / len(batch)
                self.budget.count_episodes(len(batch))
                self.info_keys.update(*(run.info_keys for run in runs))
                yield from runs

    @contextmanager
    def _noting_a_stop(self) -> Iterator[None]:
        try:
            yield
        except (StoppedError, KeyboardInterrupt):
            self.stopped = True
            self.budget.deadline = self.budget.began  # Ctrl-C ends what would follow too.
            raise StoppedError from None

    @cached_property
    def shared(self) -> Shared[Setting]:
        return Shared(Setting(self.world, self.controller))

    @cached_property
    def helpers(self) -> Workers:
        """The workers, if what arrives there behaves as the original does."""
        is_local = self.controller.solves or self.world.simulator.leaks
        if self.workers.is_elsewhere and not is_local:
            copy = self.shared.copy()
            if copy and copy.world.simulator.behaves_like(self.world.simulator):
                return self.workers
        return Workers()

    def _round(self) -> int:
        affordable = (self.budget.deadline - time.monotonic()) / 2 / max(self._seconds, 1e-6)
        return max(int(min(affordable, _MOST_SENT)), 2)

    def _spread(self, batch: Sequence[Branch]) -> list[Rollout]:
        is_much = self._seconds * len(batch) > _WORTH_SENDING
        helpers = self.helpers if is_much else Workers()
        parts = min(helpers.count, len(batch))
        tasks = [Task(_play_all, self.shared, batch[n::parts]) for n in range(parts)]
        done = helpers.do(tasks, self.budget)
        return [done[n % parts][n // parts] for n in range(len(batch))]


def _play_all(setting: Setting, branches: Sequence[Branch], budget: Budget) -> list[Rollout]:
    """A solver differs from one change to the next, and any other agent does not."""
    groups: dict[Controller, list[int]] = {}
    for position, branch in enumerate(branches):
        groups.setdefault(setting.controller.under(branch.changes), []).append(position)
    runs: dict[int, Rollout] = {}
    for controller, positions in groups.items():
        chosen = (branches[position] for position in positions)
        with closing(play(setting.world, controller, chosen, budget)) as played:
            runs.update(zip(positions, played, strict=True))
    return [runs[position] for position in range(len(branches))]
