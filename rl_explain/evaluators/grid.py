"""The evaluator of continuous worlds: solved on a grid, and run in the real environment."""

from collections.abc import Mapping
from contextlib import ExitStack
from functools import cache, cached_property
from typing import cast

import numpy as np

from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.actors.pretrained.agent import PretrainedActor
from howcome.rl_explain.answer import (
    Behaviour,
    Caveats,
    Episode,
    FirstDifference,
    PlanExtent,
    Rating,
)
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.evaluators.evaluator import Candidate, Evaluation, Question
from howcome.rl_explain.evaluators.grid_values import (
    ActionValues,
    Controller,
    Run,
    grid_points,
    run,
    solve_grid,
)
from howcome.rl_explain.observer.expectation import PartialPolicy, Plan
from howcome.rl_explain.training.workers.pool import Workers
from howcome.rl_explain.transforms import parameter
from howcome.rl_explain.worlds.gym.continuous import ContinuousWorld

# Values on a grid are approximate, so they are compared to within these shares.
NEAR_BEST = 0.1
TIE = 0.01


class GridEvaluator:
    """A change explains a plan if it raises the plan's return to near the best."""

    @staticmethod
    def prepare(question: Question) -> None:
        by_state = isinstance(question.expect, Mapping | PartialPolicy)
        if by_state or question.unaware_of or isinstance(question.actor, LearningActor):
            raise InputError("In a continuous world, give a plan, and an agent's file or none.")

    def __init__(self, question: Question, budget: Budget, workers: Workers) -> None:
        self.question = question
        self._world = world = cast(ContinuousWorld, question.world)
        self._plan = cast(Plan | None, question.expectation)
        self._best = _greedy(_lazy_values(world))
        real = [(name, noun, world.value_of(name)) for name, noun in world.parameters.items()]
        self.transforms = list(parameter.ground(real))

    @cached_property
    def agent(self) -> Behaviour:
        own = self._own_run
        return Behaviour(own.actions, own.value, episode=self._episode(own))

    @cached_property
    def expected(self) -> Behaviour | None:
        if self._plan is None:
            return None
        episode, planned = self._expected_run, _planned(self._plan, self._expected_run)
        extent = PlanExtent(len(self._plan.actions), self._plan.forever, len(planned))
        return Behaviour(planned, episode.value, plan=extent, episode=self._episode(episode))

    @cached_property
    def difference(self) -> FirstDifference | None:
        if self.expected is None:
            return None
        own, value = self._own_run, self._expected_run.value
        for position, action in enumerate(self.expected.actions):
            instead = own.actions[position:]
            if instead[:1] != (action,):
                rating = _rating(value, own.value)
                return FirstDifference(position + 1, action, instead, rating, own.value, value)
        return None

    @property
    def caveats(self) -> Caveats:
        loaded = isinstance(self.question.actor, PretrainedActor)
        return Caveats(grid_points=None if loaded else grid_points(self._world))

    def evaluate(self, candidate: Candidate) -> Evaluation | None:
        """Satisfaction is measured at the plan's steps that come up before the episode ends."""
        if self._plan is None:
            return None
        world, real = self._world, self._expected_run
        with ExitStack() as changes:
            for each in cast(tuple[parameter.ParameterChange, ...], candidate):
                changes.enter_context(world.with_parameter(each.parameter, each.value))
            values = _lazy_values(world)
            changed = run(world, _greedy(values), self._plan)
            # An endless plan runs without any solving, and most changes do not help it.
            if not changed.value > real.value:
                return None
            if _is_far_below(changed.value, run(world, _greedy(values)).value):
                return None
            planned = _planned(self._plan, changed)
            q = np.array([values(point) for point in changed.points[: len(planned)]])
        expected = [list(world.model.named).index(name) for name in planned]
        best = q.max(axis=1)
        satisfied = q[np.arange(len(q)), expected] >= best - TIE * np.abs(best)
        return Evaluation(
            transforms=candidate,
            satisfaction=float(satisfied.mean()),
            strict_satisfaction=float((q.argmax(axis=1) == expected).mean()),
            missed=tuple(np.flatnonzero(~satisfied).tolist()),
            explains=True,
            helps=True,
            actions=changed.actions,
            episode=self._episode(changed),
        )

    @cached_property
    def _own_run(self) -> Run:
        actor = self.question.actor
        if isinstance(actor, PretrainedActor):
            return run(self._world, _greedy(lambda point: actor.rate([tuple(point.tolist())])[0]))
        return run(self._world, self._best)

    @cached_property
    def _expected_run(self) -> Run:
        return run(self._world, self._best, self._plan)

    def _episode(self, episode: Run) -> Episode:
        series = zip(self._world.dimensions, map(tuple, episode.points.T.tolist()), strict=True)
        ending = self._world.goal if episode.ends else None
        return Episode(len(episode.actions), ending, dict(series))


def _lazy_values(world: ContinuousWorld) -> ActionValues:
    """Solved under the parameters that hold when they are first used."""
    solved = cache(lambda: solve_grid(world))
    return lambda point: solved()(point)


def _greedy(values: ActionValues) -> Controller:
    return lambda point: int(np.argmax(values(point)))


def _planned(plan: Plan, episode: Run) -> tuple[str, ...]:
    return episode.actions if plan.forever else episode.actions[: len(plan)]


def _rating(expected: float, own: float) -> Rating:
    if abs(expected - own) <= TIE * abs(own):
        return Rating.TIE
    if expected > own:
        return Rating.BETTER
    return Rating.WORSE if _is_far_below(expected, own) else Rating.SLIGHTLY_WORSE


def _is_far_below(value: float, best: float) -> bool:
    return not value >= best - NEAR_BEST * abs(best)
