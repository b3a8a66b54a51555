"""From a question to its answer."""

import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from howcome.rl_explain.actors.algorithm import Algorithm
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.actors.pretrained.loading import as_actor
from howcome.rl_explain.answer import Answer, Behaviour, Belief, Explanation, SearchReport, Verdict
from howcome.rl_explain.budget import Budget, Progress
from howcome.rl_explain.continuous.parameters import FACTORS, beliefs, explain_continuous
from howcome.rl_explain.diagnostics.actual_policy import ActualPolicy
from howcome.rl_explain.diagnostics.suggestion import suggest
from howcome.rl_explain.diagnostics.surprises import find_surprises
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.evaluators.evidence import Chain, weigh
from howcome.rl_explain.evaluators.exact import Evaluation, Problem
from howcome.rl_explain.model import Action, Feature, Model, Outcome
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.expectation import Expectation, PartialPolicy, Plan
from howcome.rl_explain.observer.parsing import parse_plan, parse_policy, parse_state
from howcome.rl_explain.phrases import paragraph
from howcome.rl_explain.render import narration
from howcome.rl_explain.render.report import Illustrated
from howcome.rl_explain.search import load_strategy
from howcome.rl_explain.search.dijkstra import Distance, SearchOptions, SearchResult
from howcome.rl_explain.search.ranking import rank, subjects_of_chance
from howcome.rl_explain.search.runs import still_needed
from howcome.rl_explain.search.verdict import decide
from howcome.rl_explain.solver.policy_iteration import Solution, solve
from howcome.rl_explain.solver.trajectory import trajectory
from howcome.rl_explain.training.workers import check_workers, open_workers
from howcome.rl_explain.training.workers.job import TrainingJob
from howcome.rl_explain.transforms import catalogue, exploration
from howcome.rl_explain.transforms.precondition_relaxation import NarrowRelaxation, obstacles
from howcome.rl_explain.transforms.transform import Transform
from howcome.rl_explain.worlds.gym.continuous import ContinuousWorld

MAX_DEPTH = 6
_BUDGET = 30.0


def explain(
    world: World,
    expect: str | Mapping[str, str] | Expectation | None = None,
    *,
    unaware_of: Sequence[str] = (),
    agent: object = None,
    search: str = "auto",
    depth: int = 3,
    budget: float | None = None,
    transforms: Iterable[Transform] = (),
    distance: Distance = len,
    progress: Callable[[Progress], None] | None = None,
    workers: int | None = None,
    cluster: str | None = None,
) -> Illustrated:
    """Say why the agent does not do what was expected; with no expectation, what it does.

    Args:
        world: See `configure_world` for asking about another state or discount.
        expect: A plan such as "north*4 pickup", or an action for each of some states.
        unaware_of: Ids of transforms. The best plan under them is then the expectation.
        agent: From `load_actor` or `load_agent`; a table; a function of an observation; or an
            object with `predict`. By default the exact solver.
        depth: The most transforms in one explanation.
        budget: Seconds, training included: by default 30, and 600 for DQN and PPO. When they are
            up, and on Ctrl-C, the answer is the best so far.
        transforms: Your own, to be tried besides the world's.
        distance: How far a set of transforms is from the real model.
        workers: How many agents of a learner to train at a time: by default one, and on a
            cluster one for each CPU. It does not change the answer.
        cluster: The address of a running Ray cluster to train them on, `HOST:PORT` or `auto`.

    Raises:
        InputError: For any bad input, and for a model with too many states.
    """
    load_strategy(search)  # A wrong name is refused before any work.
    actor = as_actor(world, agent)
    learner = actor if isinstance(actor, LearningActor) else None
    if budget is None:
        budget = learner.algorithm.budget if learner else _BUDGET
    _check_limits(depth, budget)
    check_workers(workers, cluster)
    if expect is not None and unaware_of:
        raise InputError("Give either an expectation or what the observer is unaware of.")
    if isinstance(world, ContinuousWorld):
        plan = _read(world, expect) if isinstance(expect, str) else expect
        if unaware_of or learner or not isinstance(plan, Plan | None):
            raise InputError("In a continuous world, give a plan, and an agent's file or none.")
        return explain_continuous(world, plan, actor, Budget(budget, progress))
    expectation = _read(world, expect)

    _load_kernels(learner.algorithm if learner else None)
    asked = expectation is not None or bool(unaware_of)
    with open_workers(learner if asked else None, workers, cluster) as pool:
        clock = Budget(budget, progress)
        real = _solve(world.model, clock.deadline, expectation)
        if learner:  # The control begins while this thread trains the agent that is asked about.
            for run in still_needed(learner, 0, 0)[1:]:
                pool.start(TrainingJob(learner, run, real.graph))
        conduct = ActualPolicy.of(world, actor, real, clock)
        known = catalogue.distinct([*transforms, *catalogue.ground(world, conduct.moves)])
        known += exploration.ground(actor)
        if unaware_of:
            expectation = _plan_unaware_of(world, known, unaware_of, clock.deadline)
        if expectation is None:
            return Illustrated.of(_tour(conduct, known, search, clock), world)
        scope = SearchOptions(known, depth, distance, clock, pool)
        return Illustrated.of(_answer(conduct, expectation, scope, search), world)


def configure_world(
    world: World, *, state: str | None = None, discount: float | None = None
) -> World:
    """The world from another state (`feature=value,...` or a number), or at another discount."""
    if isinstance(world, ContinuousWorld) and state is not None:
        world, state = world.started_at(state), None
    model = world.model
    start = model.start if state is None else parse_state(world, state)
    moved = replace(model, start=start, discount=model.discount if discount is None else discount)
    return replace(world, model=moved, question=world.question if start == model.start else "")


def list_transforms(world: World, *, budget: float = _BUDGET) -> tuple[Belief, ...]:
    """Everything that an observer of this world's best agent may have wrong."""
    if isinstance(world, ContinuousWorld):
        return tuple(belief for factor in FACTORS for *_, belief in beliefs(world, factor))
    real = _solve(world.model, time.monotonic() + budget)
    return tuple(map(Belief.of, catalogue.ground(world, trajectory(real.graph, real.policy))))


def _check_limits(depth: int, budget: float) -> None:
    if not 1 <= depth <= MAX_DEPTH:
        raise InputError(f"The depth must be from 1 to {MAX_DEPTH}, not {depth}.")
    if not budget > 0:
        raise InputError(f"The budget must be more than 0 seconds, not {budget}.")


def _read(
    world: World, expect: str | Mapping[str, str] | Expectation | None
) -> Expectation | None:
    if isinstance(expect, str):
        return parse_plan(world, expect)
    if isinstance(expect, Mapping):
        return parse_policy(world, ((state, action, state) for state, action in expect.items()))
    return expect


@cache
def _load_kernels(algorithm: Algorithm | None) -> None:
    """Compiling kernels and importing torch take seconds, and are not charged to a budget."""
    wait = Action("wait", "wait", (Outcome(),))
    idle = _solve(Model((Feature(0, "here", (True,)),), (wait,), start=(0,)), math.inf)
    if algorithm:
        LearningActor(algorithm, (0,)).begin(idle.graph, 0).practise(
            np.zeros(1, dtype=np.int64), 0
        )


def _solve(model: Model, deadline: float, expectation: Expectation | None = None) -> Solution:
    graph = explore(model, expectation.states if expectation else (), deadline=deadline)
    return solve(graph, deadline=deadline)


def _plan_unaware_of(
    world: World, known: Sequence[Transform], names: Sequence[str], deadline: float
) -> Plan:
    model = world.model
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


def _answer(
    conduct: ActualPolicy, expectation: Expectation, scope: SearchOptions, search: str
) -> Answer:
    model, problem = conduct.world.model, conduct.problem(expectation)
    met = obstacles(model, expectation.replay)
    narrow = [each for each in met if isinstance(each, NarrowRelaxation)]
    scope = replace(scope, catalogue=catalogue.distinct([*narrow, *scope.catalogue]))
    verdict, findings = decide(problem, scope, load_strategy(search))
    run_into = {each.rule.subject for each in met}
    run_into |= subjects_of_chance(expectation.replay(model))
    evaluations = rank(findings.explanations, run_into)
    if verdict is Verdict.PARTLY_EXPLAINED and findings.closest:
        evaluations = [findings.closest]

    expected = _expected(problem)
    text = narration.answer(problem, verdict, evaluations, findings)
    return Answer(
        verdict=verdict,
        text=paragraph(
            conduct.warning, text, *conduct.remarks(problem, findings, expected.actions)
        ),
        explanations=tuple(
            _explanation(problem, evaluation, scope.distance) for evaluation in evaluations
        ),
        agent=conduct.behaviour,
        expected=expected,
        search=_report(search, findings, conduct, scope.budget),
        ruled_out=tuple(map(Belief.of, findings.ruled_out)),
    )


def _tour(conduct: ActualPolicy, known: Sequence[Transform], search: str, clock: Budget) -> Answer:
    world, real, policy = conduct.world, conduct.real, conduct.policy
    question = suggest(world, conduct.actor, real, policy, known, clock.deadline)
    asked = conduct.problem(parse_plan(world, question)) if question else None
    return Answer(
        verdict=None,
        text=paragraph(
            conduct.warning, narration.tour(world, conduct.moves, asked), *conduct.remarks()
        ),
        explanations=(),
        agent=conduct.behaviour,
        expected=None,
        search=_report(search, SearchResult(), conduct, clock),
        question=question,
        surprises=find_surprises(world, real, policy, known, clock.deadline),
    )


def _report(
    search: str, findings: SearchResult, conduct: ActualPolicy, clock: Budget
) -> SearchReport:
    unchecked = tuple(tuple(each.id for each in too_large) for too_large in findings.unchecked)
    complete = not (findings.stopped or unchecked or conduct.half_trained)
    seconds, trainings = time.monotonic() - clock.began, clock.progress.trainings
    return SearchReport(search, findings.nodes, seconds, complete, unchecked, trainings)


def _expected(problem: Problem) -> Behaviour:
    expectation, real = problem.expectation, problem.real
    value = expectation.value(real)
    if isinstance(expectation, PartialPolicy):
        return Behaviour(tuple(move.action for move in expectation.moves), value)
    repeats = tuple(visit.action for visit in problem.visits[len(expectation.actions) :])
    chain = Chain.of(real.graph, real.policy, problem.visits)
    return Behaviour(expectation.actions + repeats, value, weigh(problem.world, chain))


def _explanation(problem: Problem, evaluation: Evaluation, distance: Distance) -> Explanation:
    return Explanation(
        text=narration.explanation(problem, evaluation),
        distance=distance(evaluation.transforms),
        satisfaction=evaluation.satisfaction,
        strict_satisfaction=evaluation.strict_satisfaction,
        transforms=tuple(map(Belief.of, evaluation.transforms)),
        actions=evaluation.actions,
    )
