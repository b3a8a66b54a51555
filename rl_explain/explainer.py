"""Chooses the engine that answers a question: the exact one, or rollouts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Any, cast

from gymnasium import Env
from numpy.random import default_rng

from howcome.rl_explain import global_generators
from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.actors.pretrained.agent import PretrainedActor, drawing
from howcome.rl_explain.actors.pretrained.loading import as_actor
from howcome.rl_explain.answer import Answer, Belief, Diagnosis
from howcome.rl_explain.budget import Budget, Progress, StoppedError
from howcome.rl_explain.errors import InputError, TooManyStatesError
from howcome.rl_explain.exact import engine as exact
from howcome.rl_explain.exact.diagnoses import diagnose
from howcome.rl_explain.exact.evaluator import ExactEvaluator
from howcome.rl_explain.model.world import World
from howcome.rl_explain.model_check import Check, check
from howcome.rl_explain.observer.configuration import configure_world
from howcome.rl_explain.observer.expectation import Expectation
from howcome.rl_explain.question import Distance, Question
from howcome.rl_explain.render.report import Illustrated
from howcome.rl_explain.rivals import OtherSetting, rival_for
from howcome.rl_explain.rollouts import engine as rollouts
from howcome.rl_explain.rollouts.changes import changes_of
from howcome.rl_explain.training.workers import check_workers, open_workers
from howcome.rl_explain.training.workers.pool import Workers
from howcome.rl_explain.transforms.transform import Transform
from howcome.rl_explain.worlds.gym.loading import load_gym
from howcome.rl_explain.worlds.gym.world import GymWorld, RolloutWorld

MAX_DEPTH = 6
_MODEL_SECONDS = 5.0


class Engine(Enum):
    """What answers a question. A caller with a part for each looks that part up by this."""

    EXACT = auto()
    ROLLOUTS = auto()


def explain(
    world: World | Env[Any, Any],
    expect: str | Mapping[str, str] | Expectation | None = None,
    *,
    unaware_of: Sequence[str] = (),
    agent: object = None,
    search: str = "auto",
    depth: int = 3,
    budget: float | None = None,
    run_budget: float | None = None,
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
    versus: object = None,
    versus_set: OtherSetting | None = None,
    sample: bool = False,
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
        run_budget: Seconds in a world that is run, if there is no `budget`.
        transforms: Your own, to be tried besides the world's.
        distance: How far a set of transforms is from the real model.
        workers: How many trainings, or batches of episodes, to do at a time: by default one, and
            on a cluster one for each CPU.
        cluster: The address of a running Ray cluster to do them on, `HOST:PORT` or `auto`.
        seed: With the arguments after it, which runs of an environment the question is about.
        versus: Another agent to compare it with, in any form that `agent` takes.
        versus_set: Arguments of the environment's constructor under which to compare the agent
            with itself; or that other environment.
        sample: The agent draws its actions, as in training.

    Raises:
        InputError: For any bad input, and for a model with too many states.
    """
    if not isinstance(world, World):
        seed = seed or 0
        world = load_gym(world, default_rng(seed))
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
    if sample:
        actor = drawing(actor)
    is_compared = versus is not None or versus_set is not None
    rival = None
    if is_compared:
        if not isinstance(world, GymWorld):
            raise InputError(
                f"--versus and --versus-set are for Gymnasium environments, and {world.name} is "
                "none. Ask about each agent or setting in turn, and compare their values."
            )
        world = world.as_run()
    world = world_for(world, actor)
    if is_compared:
        rival = rival_for(cast(RolloutWorld, world), actor, versus, versus_set)
    engine = rollouts if _is_run(world) else exact
    if budget is None and engine is rollouts:
        budget = run_budget
    if budget is None:
        budget = actor.algorithm.budget if isinstance(actor, LearningActor) else engine.BUDGET
    _check_limits(depth, budget)
    check_workers(workers, cluster)
    question = Question(
        world, actor, expect, unaware_of, tuple(transforms), search, depth, distance, rival
    )
    lock = world.simulator.lock if isinstance(world, GymWorld) else nullcontext()
    with lock, global_generators.kept():
        engine.prepare(question)
        return _answer(question, Budget(budget, progress), workers, cluster)


def list_transforms(world: World, *, budget: float = exact.BUDGET) -> tuple[Belief, ...]:
    """List everything that an observer of this world's best agent may have wrong."""
    if isinstance(world, RolloutWorld):
        return tuple(map(Belief.of, changes_of(world)))
    evaluator = ExactEvaluator(Question(world, Optimal()), Budget(budget), Workers())
    return tuple(map(Belief.of, evaluator.transforms))


def engine_for(world: World, overview: Callable[[], Answer]) -> Engine:
    """Tell which engine answers about an agent. Only its `overview` shows if a model misleads."""
    if _is_run(world):
        return Engine.ROLLOUTS
    return engine_behind(overview()) if isinstance(world, GymWorld) else Engine.EXACT


def engine_behind(answer: Answer) -> Engine:
    """Tell which engine gave an answer, which may have been stored since."""
    return Engine.EXACT if answer.agent.episode is None else Engine.ROLLOUTS


def _is_run(world: World) -> bool:
    return isinstance(world, RolloutWorld)


def world_for(world: World, actor: Actor | None) -> World:
    """Give the world the agent's own discount, and have it run if no table can answer."""
    draws = isinstance(actor, PretrainedActor) and actor.draws
    if not isinstance(world, GymWorld):
        if draws:
            raise InputError(f"--sample is for Gymnasium environments, and {world.name} is none.")
        return world
    controller = actor.controller if isinstance(actor, PretrainedActor) else None
    options = world.options
    unmodelled = set(options.reward_terms) - {term.name for term in world.model.rewards()}
    needs_runs = (controller and controller.needs_runs) or world.simulator.leaks
    if options.at > 1 or options.vary or unmodelled or needs_runs or draws:
        world = world.as_run()
    discount = controller.discount if controller and options.discount is None else None
    # A model may have no values without a discount, which is no reason to refuse the agent.
    fits = discount and (discount < 1 or _is_run(world))
    return world.discounted(discount) if discount and fits else world


def _answer(
    question: Question, budget: Budget, workers: int | None, cluster: str | None
) -> Illustrated:
    """Choose the engine. Fall back on rollouts if real episodes disagree with the model."""
    world, actor, checked = question.world, question.actor, Check()
    learner = actor if isinstance(actor, LearningActor) and question.asked else None
    is_solved = isinstance(world, GymWorld) and not (_is_run(world) or question.needs_a_model)
    if is_solved and rollouts.draws_at_random(question, budget):
        world = cast(GymWorld, world).as_run()
        question = replace(question, world=world)
        rollouts.prepare(question)
    if not _is_run(world):
        with open_workers(learner, workers, cluster) as pool:
            solved = ExactEvaluator(question, budget, pool)
            if isinstance(world, GymWorld):
                checked = check(solved, world)
            if checked.run_instead is None:
                return exact.answer(solved, budget, pool, checked.measured, checked.diagnoses)
        plan = solved.problem.expectation if solved.problem else None
        question = replace(question, world=checked.run_instead, expect=plan, unaware_of=())
        rollouts.prepare(question)
    modelled = partial(_faults_in_model, question, budget)
    with open_workers(learner, workers, cluster, runs=True) as pool:
        return rollouts.answer(question, budget, pool, checked.diagnoses, modelled)


def _faults_in_model(question: Question, budget: Budget) -> tuple[Diagnosis, ...]:
    """Diagnose a table that is run only because the question is about a later step."""
    actor, run = question.actor, cast(GymWorld, question.world)
    if not isinstance(actor, PretrainedActor) or actor.draws or run.options.at == 1:
        return ()
    world = world_for(configure_world(actor.world, at=1), actor)
    if _is_run(world) or not isinstance(world, GymWorld):
        return ()
    overview, budget = Question(world, actor), Budget(min(budget.left, _MODEL_SECONDS))
    with suppress(StoppedError, TooManyStatesError):
        if not rollouts.draws_at_random(overview, budget):
            solved = ExactEvaluator(overview, budget, Workers())
            return () if check(solved, world).run_instead else diagnose(solved)
    return ()


def _check_limits(depth: int, budget: float) -> None:
    if not 1 <= depth <= MAX_DEPTH:
        raise InputError(f"The depth must be from 1 to {MAX_DEPTH}, not {depth}.")
    if not budget > 0:
        raise InputError(f"The budget must be more than 0 seconds, not {budget}.")
