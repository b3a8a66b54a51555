"""How an agent does under one set of transforms."""

from dataclasses import dataclass

from howcome.rl_explain.answer import (
    Belief,
    Episode,
    Explanation,
    Measured,
    Tuning,
)
from howcome.rl_explain.question import Candidate, Distance


@dataclass(frozen=True)
class Evaluation:
    """How the actor does in one transformed world.

    Attributes:
        satisfaction: The share of expected steps that it takes, or that tie with a best action
            that it takes.
        strict_satisfaction: The share that it takes: the paper's ratio.
        missed: The positions of the steps that are not satisfied.
        explains: In a model: all are satisfied, and the first real difference has turned round.
            In a world that is run: the expected way has become as good, or better.
        helps: Some real difference has turned round.
        actions: What it would do, keeping to the expectation on ties. Empty unless `helps`.
        episode: In a world that is run, how the plan then goes.
        measured: There, what both ways then earn.
        tuning: And what came of training the agent further.
    """

    transforms: Candidate
    satisfaction: float
    strict_satisfaction: float
    missed: tuple[int, ...]
    explains: bool
    helps: bool
    actions: tuple[str, ...]
    episode: Episode | None = None
    measured: Measured | None = None
    tuning: Tuning | None = None

    def explanation(self, distance: Distance) -> Explanation:
        return Explanation(
            text="",
            distance=distance(self.transforms),
            satisfaction=self.satisfaction,
            strict_satisfaction=self.strict_satisfaction,
            transforms=tuple(map(Belief.of, self.transforms)),
            actions=self.actions,
            missed=tuple(position + 1 for position in self.missed),
            episode=self.episode,
            measured=self.measured,
            tuning=self.tuning,
        )
