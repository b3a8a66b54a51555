"""The evaluator of worlds with a model, which is enumerated and solved."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from howcome.rl_explain.actors.algorithm import Algorithm, Trained
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.actors.pretrained.agent import PretrainedActor, greedy
from howcome.rl_explain.answer import (
    Behaviour,
    Explanation,
    FirstDifference,
    PlanExtent,
    Rating,
)
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.exact.evidence import Chain, weigh
from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.exact.sampling_error import is_noise
from howcome.rl_explain.model import Action, Feature, Model, Outcome
from howcome.rl_explain.model.dynamics import replay
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.observer.expectation import Expectation, PartialPolicy, Plan
from howcome.rl_explain.observer.paths import until_mishap
from howcome.rl_explain.observer.survey import Survey
from howcome.rl_explain.question import Question
from howcome.rl_explain.solver.policy_iteration import Solution, Values, solve
from howcome.rl_explain.solver.trajectory import can_end, trajectory
from howcome.rl_explain.training.workers.job import TrainingJob
from howcome.rl_explain.training.workers.pool import Workers
from howcome.rl_explain.transforms import catalogue, exploration
from howcome.rl_explain.transforms.precondition_relaxation import NarrowRelaxation, obstacles
from howcome.rl_explain.transforms.transform import Transform


class ExactEvaluator:
    """Solves the world's model, and compares the agent with the expectation in it.

    Attributes:
        real: The solution of the world's own model.
        policy: What the actor does there.
        scores: A pretrained agent's rating of each choice.
        problem: None if nothing was expected.
    """

    def __init__(self, question: Question, budget: Budget, workers: Workers) -> None:
        world, actor, expectation = question.world, question.actor, question.expectation
        self.question = question
        self.real = _solve(world.model, budget.deadline, expectation)
        self.scores: Values | None = None
        self._deadline = budget.deadline
        self._trained: dict[int, Trained] = {}
        graph = self.real.graph
        if isinstance(actor, LearningActor):
            # The control begins while this thread trains the agent that is asked about.
            for run in actor.still_needed()[1:]:
                workers.start(TrainingJob(actor, run, graph))
            self._trained[0] = actor.train(graph, 0, budget)
            self.policy = self._trained[0].policy
        elif isinstance(actor, PretrainedActor):
            self.scores = actor.scores(graph)
            self.policy = greedy(graph, self.scores)
        else:
            self.policy = actor.policy(self.real)

        self._moves = trajectory(graph, self.policy)
        known = catalogue.distinct([*question.transforms, *catalogue.ground(world, self._moves)])
        known += exploration.ground(actor)
        if question.unaware_of:
            expectation = _plan_unaware_of(world.model, known, question.unaware_of, self._deadline)
        self.problem = None if expectation is None else self.problem_of(expectation)
        met = () if expectation is None else obstacles(world.model, expectation.replay)
        narrow = [obstacle for obstacle in met if isinstance(obstacle, NarrowRelaxation)]
        self.transforms = catalogue.distinct([*narrow, *known])

    @cached_property
    def value(self) -> float:
        own = self.real if self.policy is self.real.policy else solve(self.real.graph, self.policy)
        return own.values.item(0)

    @cached_property
    def chain(self) -> Chain | None:
        return Chain.of(self.real.graph, self.policy)

    @property
    def survey(self) -> Survey:
        return Survey(self.question.world, self.question.actor, self.real, self.policy)

    @cached_property
    def errs_within_noise(self) -> bool:
        """Wherever the agent departs from the best of a sampled model, chance may be to blame."""
        world, real, chain = self.question.world, self.real, self.chain
        return chain is not None and all(
            real.is_best(state, own) or is_noise(world, real, state, own, real.policy.item(state))
            for (state, _), own in zip(chain.nodes, chain.choices, strict=True)
        )

    @property
    def ratings(self) -> Values | None:
        """The agent's own rating of each choice, be it pretrained or a learner."""
        return self._trained[0].scores if self._trained else self.scores

    @cached_property
    def agent(self) -> Behaviour:
        evidence = weigh(self.question.world, self.chain)
        return Behaviour(tuple(move.action for move in self._moves), self.value, evidence)

    @cached_property
    def expected(self) -> Behaviour | None:
        if self.problem is None:
            return None
        expectation = self.problem.expectation
        if isinstance(expectation, PartialPolicy):
            actions = tuple(move.action for move in expectation.moves)
            return Behaviour(actions, expectation.value(self.real))
        return self._following(expectation)

    def continued(self, found: Explanation) -> Behaviour | None:
        """The expected plan as it would go on under an explanation, until something goes wrong."""
        plan = self.problem.expectation if self.problem else None
        if not isinstance(plan, Plan) or plan.forever:
            return None
        path = until_mishap(replay(self.question.world.model, found.continuing(plan.actions)))
        actions = tuple(step.action.name for step in path)
        return self._following(Plan(actions)) if len(actions) > len(plan) else None

    def _following(self, plan: Plan) -> Behaviour:
        real, graph, visits = self.real, self.real.graph, plan.visits(self.real)
        extent = PlanExtent(len(plan.actions), plan.forever, len(visits))
        repeats = tuple(visit.action for visit in visits[extent.written :])
        evidence = weigh(self.question.world, Chain.of(graph, real.policy, visits))
        last = visits[-1].choice if visits and not plan.forever else None
        after = END if last is None else graph.successor.item(graph.likeliest(last))
        moves = trajectory(graph, real.policy, after) if can_end(graph, real.policy, after) else ()
        then = tuple(move.action for move in moves)
        return Behaviour(plan.actions + repeats, plan.value(real), evidence, extent, then=then)

    @cached_property
    def difference(self) -> FirstDifference | None:
        found = self.problem.first_difference if self.problem else None
        at = self.problem.pivot if self.problem else None
        if found and at and at.expected.choice is not None:
            world, choices = self.question.world, (at.choice, at.expected.choice)
            if is_noise(world, self.real, at.expected.state, *choices):
                return replace(found, rating=Rating.TOO_CLOSE)
        return found

    @property
    def is_half_trained(self) -> bool:
        return bool(self._trained) and not self._trained[0].finished

    def problem_of(self, expectation: Expectation) -> Problem:
        """In changed models, the exact solver stands in for an agent that cannot be retrained."""
        world, actor = self.question.world, self.question.actor
        actor = Optimal() if isinstance(actor, PretrainedActor) else actor
        return Problem(world, actor, expectation, self.real, self.policy, self._trained)


@cache
def load_kernels(algorithm: Algorithm | None) -> None:
    """Compile the kernels and import torch, which takes seconds that no budget is charged."""
    wait = Action("wait", "wait", (Outcome(),))
    idle = _solve(Model((Feature(0, "here", (True,)),), (wait,), start=(0,)), math.inf)
    if algorithm:
        training = LearningActor(algorithm, (0,)).begin(idle.graph, 0)
        training.practise(np.zeros(1, dtype=np.int64), 0)


def _solve(model: Model, deadline: float, expectation: Expectation | None = None) -> Solution:
    graph = explore(model, expectation.states if expectation else (), deadline=deadline)
    return solve(graph, deadline=deadline)


def _plan_unaware_of(
    model: Model, known: Sequence[Transform], names: Sequence[str], deadline: float
) -> Plan:
    chosen = {catalogue.find(known, name) for name in names}
    if len({transform.target for transform in chosen}) < len(chosen):
        raise InputError(f"These contradict each other: {', '.join(names)}.")
    for transform in known:
        if transform in chosen:
            model = transform.apply(model)
    imagined = solve(explore(model, deadline=deadline, bounded=True), deadline=deadline)
    actions = tuple(move.action for move in trajectory(imagined.graph, imagined.policy))
    if not actions:
        raise InputError(f"Someone unaware of {', '.join(names)} sees no action to take.")
    return Plan(actions)
