"""What an evaluator is: it is given a question, and says what happens under transforms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.answer import (
    Behaviour,
    Belief,
    Caveats,
    Episode,
    Explanation,
    FirstDifference,
    Measured,
    Tuning,
)
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.expectation import Expectation
from howcome.rl_explain.observer.parsing import parse_plan, parse_policy
from howcome.rl_explain.training.workers.pool import Workers
from howcome.rl_explain.transforms.transform import Transform

Candidate = tuple[Transform, ...]

Distance = Callable[[Candidate], float]
"""How far a set of transforms takes a model. Adding a transform must never lower it."""


@dataclass(frozen=True, eq=False)
class Question:
    """What `explain` was asked. `transforms` are the caller's own."""

    world: World
    actor: Actor
    expect: str | Mapping[str, str] | Expectation | None = None
    unaware_of: Sequence[str] = ()
    transforms: Sequence[Transform] = ()

    def __post_init__(self) -> None:
        if self.expect is not None and self.unaware_of:
            raise InputError("Give either an expectation or what the observer is unaware of.")

    @property
    def asked(self) -> bool:
        """False if it only asks what the agent does."""
        return self.expect is not None or bool(self.unaware_of)

    @cached_property
    def expectation(self) -> Expectation | None:
        if isinstance(self.expect, str):
            return parse_plan(self.world, self.expect)
        if isinstance(self.expect, Mapping):
            rows = ((state, action, state) for state, action in self.expect.items())
            return parse_policy(self.world, rows)
        return self.expect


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


class Evaluator(Protocol):
    """Measures an agent against an expectation. It decides no verdict, and writes no sentence.

    One that runs an environment gives an `episode` with each `Behaviour` and `Evaluation`. The
    answer is then worded and drawn from those, and not by replaying actions in the model.
    """

    question: Question

    @staticmethod
    def prepare(question: Question) -> None:
        """Before the budget starts: raise InputError if it cannot be answered, and load code."""

    def __init__(self, question: Question, budget: Budget, workers: Workers) -> None: ...

    @property
    def transforms(self) -> Sequence[Transform]:
        """Those that it can evaluate, in the order in which to try equals."""

    @property
    def agent(self) -> Behaviour:
        """What the agent does in the real world."""

    @property
    def expected(self) -> Behaviour | None:
        """What the expectation earns there, if there is one."""

    @property
    def difference(self) -> FirstDifference | None:
        """None if the agent does as expected."""

    @property
    def caveats(self) -> Caveats:
        """The limits of its own method."""

    def evaluate(self, candidate: Candidate) -> Evaluation | None:
        """None if the candidate does not explain, and measuring by how much would take longer."""
