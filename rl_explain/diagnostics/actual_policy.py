"""What an actor does in the real model, and what every answer has to add about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.actors.algorithm import Trained
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.actors.pretrained.agent import PretrainedActor, greedy
from howcome.rl_explain.answer import Behaviour
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.diagnostics import faults, learning
from howcome.rl_explain.evaluators.evidence import Chain, weigh
from howcome.rl_explain.evaluators.exact import Problem
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.expectation import Expectation
from howcome.rl_explain.phrases import say
from howcome.rl_explain.search.dijkstra import SearchResult
from howcome.rl_explain.solver.policy_iteration import Policy, Solution, Values, solve
from howcome.rl_explain.solver.trajectory import StateAction, trajectory


@dataclass(frozen=True, eq=False)
class ActualPolicy:
    """`trained` holds a learner's first run, `scores` a fixed agent's rating of each choice."""

    world: World
    actor: Actor
    real: Solution
    policy: Policy
    trained: dict[int, Trained]
    scores: Values | None = None

    @classmethod
    def of(cls, world: World, actor: Actor, real: Solution, budget: Budget) -> "ActualPolicy":
        if isinstance(actor, LearningActor):
            trained = actor.train(real.graph, 0, budget)
            return cls(world, actor, real, trained.policy, {0: trained})
        if isinstance(actor, PretrainedActor):
            scores = actor.scores(real.graph)
            return cls(world, actor, real, greedy(real.graph, scores), {}, scores)
        return cls(world, actor, real, actor.policy(real), {})

    @cached_property
    def moves(self) -> tuple[StateAction, ...]:
        return trajectory(self.real.graph, self.policy)

    @cached_property
    def value(self) -> float:
        own = self.real if self.policy is self.real.policy else solve(self.real.graph, self.policy)
        return own.values.item(0)

    @property
    def behaviour(self) -> Behaviour:
        evidence = weigh(self.world, Chain.of(self.real.graph, self.policy))
        return Behaviour(tuple(move.action for move in self.moves), self.value, evidence)

    @property
    def half_trained(self) -> bool:
        return bool(self.trained) and not self.trained[0].finished

    def problem(self, expectation: Expectation) -> Problem:
        """In changed models, the exact solver stands in for an agent that cannot be retrained."""
        actor = Optimal() if isinstance(self.actor, PretrainedActor) else self.actor
        return Problem(self.world, actor, expectation, self.real, self.policy, self.trained)

    @property
    def warning(self) -> str:
        """What must be said before anything else."""
        blank = self.scores is not None and faults.is_blank(self.real.graph, self.scores)
        return say("diagnosis.blank") if blank else ""

    def remarks(
        self,
        problem: Problem | None = None,
        result: SearchResult | None = None,
        expected: Sequence[str] = (),
    ) -> Iterator[str]:
        if self.half_trained:
            yield say("half_trained")
        if isinstance(self.actor, LearningActor) and result:
            yield learning.evidence(self.actor, result)
        if (
            isinstance(self.actor, PretrainedActor)
            and result
            and (result.explanations or result.closest)
        ):
            yield say("stand_in")
        if isinstance(self.actor, PretrainedActor) or not (result and result.explanations):
            yield from self._faults(problem)
        yield from faults.coverage(self.world, [[move.action for move in self.moves], expected])
        yield from self.world.origin.notes if self.world.origin else ()

    def _faults(self, problem: Problem | None) -> Iterator[str]:
        graph = self.real.graph
        at = (problem.pivot or next(iter(problem.differences), None)) if problem else None
        if self.scores is not None:
            yield from faults.ties(
                self.world, graph, self.scores, self.policy, at.expected.state if at else 0
            )
        yield from faults.losses(self.world, self.real, self.policy, self.value)
        if (
            self.scores is not None
            and isinstance(self.actor, PretrainedActor)
            and self.actor.samples
        ):
            yield from faults.sampling(self.world, graph, self.scores, self.value, at)
