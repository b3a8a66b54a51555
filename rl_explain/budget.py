"""The time that a question may take, and what has been done in it."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace


class StoppedError(Exception):
    """A training was cut short by the deadline or Ctrl-C, and so the search ends."""


@dataclass(frozen=True)
class Progress:
    """How far a search has come.

    Attributes:
        nodes: The candidates tried.
        depth: The number of transforms in the latest.
        trainings: The trainings begun. An agent read from a file is none.
        trained: The share done of the training under way, if one is and no worker has it.
        episodes: Those run in the real environment.
    """

    nodes: int = 0
    depth: int = 0
    trainings: int = 0
    trained: float | None = None
    episodes: int = 0


class Budget:
    """`deadline` is a reading of `time.monotonic`."""

    def __init__(
        self, seconds: float = math.inf, listener: Callable[[Progress], None] | None = None
    ) -> None:
        self.began = time.monotonic()
        self.deadline = self.began + seconds
        self.progress = Progress()
        self._listener = listener

    @property
    def spent(self) -> bool:
        return time.monotonic() > self.deadline

    @property
    def left(self) -> float:
        """The seconds until the deadline, or 0."""
        return max(self.deadline - time.monotonic(), 0.0)

    def uncounted(self) -> "Budget":
        """The time that is left, for work that has been counted before."""
        return Budget(self.deadline - time.monotonic())

    def within(self, seconds: float) -> "Budget":
        """Another with the same listener."""
        return Budget(seconds, self._listener)

    def count_node(self, depth: int) -> None:
        self._report(
            replace(self.progress, nodes=self.progress.nodes + 1, depth=depth, trained=None)
        )

    def count_episodes(self, count: int) -> None:
        self._report(replace(self.progress, episodes=self.progress.episodes + count))

    def count_training(self) -> None:
        self._report(replace(self.progress, trainings=self.progress.trainings + 1, trained=0.0))

    def report_trained(self, share: float | None) -> None:
        self._report(replace(self.progress, trained=share))

    def _report(self, progress: Progress) -> None:
        self.progress = progress
        if self._listener:
            self._listener(progress)
