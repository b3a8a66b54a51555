"""From a question to its answer: evaluate, decide, diagnose, and last put it into words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from gymnasium import Env
from numpy.random import default_rng

from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.actors.pretrained.loading import as_actor
from howcome.rl_explain.answer import Answer, Belief
from howcome.rl_explain.budget import Budget, Progress
from howcome.rl_explain.diagnostics.caveats import find_caveats
from howcome.rl_explain.diagnostics.faults import diagnose
from howcome.rl_explain.diagnostics.moments import find_moments, first_question
from howcome.rl_explain.diagnostics.runs import diagnose_runs
from howcome.rl_explain.diagnostics.solved import diagnose_model
from howcome.rl_explain.diagnostics.suggestion import suggest
from howcome.rl_explain.diagnostics.surprises import find_surprises
from howcome.rl_explain.diagnostics.variations import find_variations
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.evaluators import evaluator_for, world_for
from howcome.rl_explain.evaluators.evaluator import Distance, Evaluator, Question
from howcome.rl_explain.evaluators.exact import ExactEvaluator
from howcome.rl_explain.evaluators.reality import Check, check
from howcome.rl_explain.evaluators.rollout import RolloutEvaluator
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.configuration import configure_world
from howcome.rl_explain.observer.expectation import Expectation
from howcome.rl_explain.render.narration import narrate
from howcome.rl_explain.render.report import Illustrated
from howcome.rl_explain.rollouts.changes import changes_of
from howcome.rl_explain.search import load_strategy, report
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult
from howcome.rl_explain.search.verdict import decide, needs_search
from howcome.rl_explain.training.workers import check_workers, open_workers
from howcome.rl_explain.training.workers.pool import Workers
from howcome.rl_explain.transforms.transform import Transform
from howcome.rl_explain.worlds.gym.loading import load_gym
from howcome.rl_explain.worlds.gym.world import GymWorld, RolloutWorld

MAX_DEPTH = 6
_BUDGET, _BUDGET_FOR_RUNS = 30.0, 120.0


def explain(
    world: World | Env[Any, Any],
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
    seed: int | None = None,
    at: int | None = None,
    episodes: int | None = None,
    vary: Sequence[str] = (),
    reward_terms: Sequence[str] = (),
    success: str | None = None,
) -> Illustrated:
    """Say why the agent does not do what was expected; with no expectation, what it does.

    Args:
        world: Or a Gymnasium environment. See `configure_world` for another state or discount.
        expect: A plan such as "north*4 pickup", or an action for each of some states.
        unaware_of: Ids of transforms. The best plan under them is then the expectation.
        agent: From `load_actor` or `load_agent`; a model of Stable-Baselines3; a table; a
            function of an observation; or an object with `predict`. By default a solver.
        depth: The most transforms in one explanation.
        budget: Seconds, training included: by default 30; 120 in a world that is run, and 600
            for DQN and PPO. When they are up, and on Ctrl-C, the answer is the best so far.
        transforms: Your own, to be tried besides the world's.
        distance: How far a set of transforms is from the real model.
        workers: How many trainings, or batches of episodes, to do at a time: by default one, and
            on a cluster one for each CPU.
        cluster: The address of a running Ray cluster to do them on, `HOST:PORT` or `auto`.
        seed: With the arguments after it, which runs of an environment the question is about.

    Raises:
        InputError: For any bad input, and for a model with too many states.
    """
    load_strategy(search)  # A wrong name is refused before any work.
    if not isinstance(world, World):
        world = load_gym(world, default_rng(seed or 0))
    if isinstance(world, GymWorld) or any((at, episodes, vary, reward_terms, success)):
        world = configure_world(
            world,
            seed=seed,
            at=at,
            episodes=episodes,
            vary=vary,
            reward_terms=reward_terms,
            success=success,
        )
    actor = as_actor(world, agent)
    world = world_for(world, actor)
    trainable = actor if isinstance(actor, LearningActor) else None
    if budget is None:
        budget = trainable.algorithm.budget if trainable else _usual_budget(world)
    _check_limits(depth, budget)
    check_workers(workers, cluster)
    question = Question(world, actor, expect, unaware_of, tuple(transforms))
    evaluator_for(world).prepare(question)
    learner, is_run = trainable if question.asked else None, isinstance(world, RolloutWorld)
    with (
        world.simulator.lock if isinstance(world, GymWorld) else nullcontext(),
        open_workers(learner, workers, cluster, runs=is_run) as pool,
    ):
        clock = Budget(budget, progress)
        evaluator, checked = _evaluate(question, clock, pool)
        catalogue = evaluator.transforms if needs_search(evaluator) else ()
        options = SearchOptions(catalogue, depth, distance, clock, pool)
        answer = checked.added_to(_answer(evaluator, options, search))
    world = evaluator.question.world
    survey = evaluator.survey if isinstance(evaluator, ExactEvaluator) else None
    return Illustrated.of(narrate(world, answer), world, survey)


def list_transforms(world: World, *, budget: float = _BUDGET) -> tuple[Belief, ...]:
    """Everything that an observer of this world's best agent may have wrong."""
    if isinstance(world, RolloutWorld):
        return tuple(map(Belief.of, changes_of(world)))
    evaluator = evaluator_for(world)(Question(world, Optimal()), Budget(budget), Workers())
    return tuple(map(Belief.of, evaluator.transforms))


def _check_limits(depth: int, budget: float) -> None:
    if not 1 <= depth <= MAX_DEPTH:
        raise InputError(f"The depth must be from 1 to {MAX_DEPTH}, not {depth}.")
    if not budget > 0:
        raise InputError(f"The budget must be more than 0 seconds, not {budget}.")


def _usual_budget(world: World) -> float:
    return _BUDGET_FOR_RUNS if isinstance(world, RolloutWorld) else _BUDGET


def _evaluate(question: Question, budget: Budget, workers: Workers) -> tuple[Evaluator, Check]:
    """By the world's own evaluator, unless runs show that its model misleads."""
    world = question.world
    evaluator = evaluator_for(world)(question, budget, workers)
    if not (isinstance(evaluator, ExactEvaluator) and isinstance(world, GymWorld)):
        return evaluator, Check()
    if not (checked := check(evaluator, world)).misleads:
        return evaluator, checked
    plan = evaluator.problem.expectation if evaluator.problem else None
    by_runs = Question(world.as_run(same_start=True), question.actor, plan)
    return RolloutEvaluator(by_runs, budget, Workers()), checked


def _answer(evaluator: Evaluator, options: SearchOptions, search: str) -> Answer:
    """The answer as data, with every text still empty."""
    asked, deadline = evaluator.question.asked, options.budget.deadline
    verdict, result = decide(evaluator, options, search) if asked else (None, SearchResult())
    question, difference = (None, evaluator.difference) if asked else suggest(evaluator, deadline)
    explanations = tuple(each.explanation(options.distance) for each in result.reported(verdict))
    exact = evaluator if isinstance(evaluator, ExactEvaluator) else None
    answer = Answer(
        verdict=verdict,
        text="",
        explanations=explanations,
        agent=evaluator.agent,
        expected=evaluator.expected,
        continued=exact.continued(explanations[0]) if exact and explanations else None,
        question=question,
        surprises=() if asked else find_surprises(evaluator, deadline),
        ruled_out=tuple(map(Belief.of, result.ruled_out)),
        difference=difference,
        caveats=find_caveats(evaluator, result),
        faults=diagnose(evaluator, result),
        diagnoses=diagnose_model(evaluator),
        search=report(evaluator, options, search, result),
    )
    if not isinstance(evaluator, RolloutEvaluator):
        return answer
    answer = _with_runs(answer, evaluator)
    return replace(answer, search=report(evaluator, options, search, result))


def _with_runs(answer: Answer, evaluator: RolloutEvaluator) -> Answer:
    """With no expectation it tries the values of `vary`, or else finds the key moments."""
    answer = replace(answer, measured=evaluator.measured, diagnoses=diagnose_runs(evaluator))
    if evaluator.question.asked:
        return answer
    if evaluator.world.options.vary:
        return replace(answer, variations=find_variations(evaluator))
    moments = find_moments(evaluator)
    return replace(answer, moments=moments, question=first_question(evaluator, moments))
