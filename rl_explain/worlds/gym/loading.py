"""From a Gymnasium environment to a world."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import numpy as np
from gymnasium import Env, Space, spaces
from numpy.random import Generator

from howcome.rl_explain import global_generators
from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.model import Action, Model, Outcome
from howcome.rl_explain.model.env_mapping import EnvMapping
from howcome.rl_explain.model.features import project
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import say
from howcome.rl_explain.watchdog import watchdog
from howcome.rl_explain.worlds.grid import COMPASS_WORDS
from howcome.rl_explain.worlds.gym.actions import Actions, Choices, Vectors
from howcome.rl_explain.worlds.gym.description import Description, describe
from howcome.rl_explain.worlds.gym.drawing import board_of
from howcome.rl_explain.worlds.gym.layout import Layout, find_layout
from howcome.rl_explain.worlds.gym.legacy import as_gymnasium
from howcome.rl_explain.worlds.gym.monitored import Monitored
from howcome.rl_explain.worlds.gym.obstacles import SIDES
from howcome.rl_explain.worlds.gym.recovery import Recovery
from howcome.rl_explain.worlds.gym.reward_terms import Term, find_terms
from howcome.rl_explain.worlds.gym.sampling import SAMPLES, follows, sample_table
from howcome.rl_explain.worlds.gym.simulator import Factory, Simulator
from howcome.rl_explain.worlds.gym.term_split import split_rewards
from howcome.rl_explain.worlds.gym.world import GymWorld, RolloutWorld
from howcome.rl_explain.worlds.gym.wrappers import Wrapped, action_phrases, table_axes

MAX_ACTIONS = 1_000
MAX_FEATURES = 32
_MAX_NAMED_ACTIONS = 100_000


def load_gym(
    env: Env[Any, Any],
    rng: Generator,
    *,
    description: Path | Mapping[str, object] | None = None,
    samples: int = SAMPLES,
    progress: Callable[[float], None] | None = None,
    factory: Factory | None = None,
    arguments: Mapping[str, object] | None = None,
) -> World:
    """The world of an environment: from its table `P`, from samples, or else one that is run.

    Args:
        rng: Picks a table's start where that is random, and seeds the samples.
        description: Names for its parts, as a YAML file or a mapping.
        samples: The most steps to take in an environment without a table.
        progress: Told the share of those that has been taken.
        factory: Makes another such environment. Without one, it is copied.
        arguments: Those that its constructor was given.

    Raises:
        InputError: For an environment that raises, hangs or pays NaN.
    """
    env = as_gymnasium(env)
    wrapped = Wrapped(env)
    described = describe(description, type(env.unwrapped))
    simulator = Simulator(env, factory, arguments)
    if _fits_a_table(wrapped):
        with suppress(TooManyStatesError), global_generators.kept():
            if not hasattr(env.unwrapped, "P") and simulator.leaks:
                # Sampling would use up the original, from which each episode has to start.
                sampled = Wrapped(simulator.borrow().env)
                return _recovered(sampled, simulator, described, rng, samples, progress)
            original = Simulator(env, None, arguments, copies=False)
            return _recovered(wrapped, original, described, rng, samples, progress)
    return _run(wrapped, simulator, described)


def _run(wrapped: Wrapped, simulator: Simulator, described: Description) -> RolloutWorld:
    space, shown = wrapped.env.action_space, wrapped.env.observation_space
    actions: Actions = Vectors(space, tuple(described.actions))
    named: tuple[Action, ...] = ()
    if isinstance(space, spaces.Discrete) and space.n <= _MAX_NAMED_ACTIONS:
        actions = Choices(space, action_phrases(wrapped, described))
        named = tuple(Action(name, words, (Outcome(),)) for name, words in actions.phrases.items())
    actions.alternatives()  # refuses actions that are no numbers
    axes = table_axes(shown) if len(shown.shape or ()) < 2 else ()
    return RolloutWorld(
        name=wrapped.name,
        model=Model((), named, ()),
        title=described.title or wrapped.name,
        agent_noun=described.agent,
        description=described.description,
        aliases=described.aliases,
        origin=EnvMapping(
            keys={},
            observe=wrapped.shown,
            space=shown,
            shape=tuple(map(len, axes)),
            time_limit=wrapped.time_limit,
            first=tuple(axis.start for axis in axes),
            bins=described.bins,
            action_space=space,
        ),
        simulator=simulator,
        described=described,
        actions=actions,
    )


def _recovered(
    wrapped: Wrapped,
    simulator: Simulator,
    described: Description,
    rng: Generator,
    samples: int,
    progress: Callable[[float], None] | None,
) -> GymWorld:
    table = wrapped.table()
    env = Monitored(wrapped.env, wrapped.name, needs_seeding=simulator.needs_seeding)
    notes = [
        text for name, text in described.unmodelled.items() if getattr(env.unwrapped, name, None)
    ]
    terms: tuple[Term, ...] = ()
    with watchdog():
        start = wrapped.key_of(env.reset(seed=int(rng.integers(2**31)))[0])
        if not table or not (notes or follows(env, wrapped.key_of, wrapped.actions, table, rng)):
            notes += [say("gym.not_its_table")] if table else []
            terms = find_terms(simulator.probe.infos, simulator.probe.rewards)
            table = sample_table(
                env, wrapped.key_of, wrapped.actions, rng, samples, progress, terms
            )
    start = start if start in table.rows else next(iter(table.rows))

    layout = find_layout(env, table, described)
    if len(layout.features) == 1:
        notes.append(say("gym.no_features"))
    phrases = action_phrases(wrapped, described, _directions(layout))
    has_horizon = bool(table.tries and simulator.probe.horizon)
    recovery = Recovery(table, layout, described, start, has_horizon=has_horizon)
    model = recovery.model(phrases)
    tries = {
        (layout.states[key], name): count
        for key, counts in table.tries.items()
        for name, count in zip(phrases, counts, strict=True)
    }
    keys = {state: key for key, state in layout.states.items()}
    model = split_rewards(model, keys, terms, table.parts) if terms else model
    axes = table_axes(wrapped.base_space)
    return GymWorld(
        name=wrapped.name,
        model=model,
        title=described.title or wrapped.name,
        agent_noun=described.agent,
        description=described.description,
        aliases=described.aliases,
        action_words=_synonyms(phrases, _directions(layout)),
        place=layout.place,
        picture=board_of(model, layout, described, recovery.pitfalls) if layout.place else None,
        origin=EnvMapping(
            keys,
            wrapped.observe,
            env.observation_space,
            tuple(map(len, axes)),
            wrapped.time_limit,
            tuple(notes),
            tries,
            first=tuple(axis.start for axis in axes),
            action_space=env.action_space,
        ),
        simulator=simulator,
        described=described,
        actions=Choices(cast("spaces.Discrete[Any]", env.action_space), phrases),
    )


def _fits_a_table(wrapped: Wrapped) -> bool:
    space, actions = wrapped.base_space, wrapped.env.action_space
    return (
        isinstance(actions, spaces.Discrete)
        and int(actions.n) <= MAX_ACTIONS
        and _numbers_in(space) <= MAX_FEATURES
        and not _is_continuous(space)
        and not wrapped.has_memory
    )


def _numbers_in(space: Space[Any]) -> float:
    if isinstance(space, spaces.Tuple | spaces.Dict):
        parts = space.spaces.values() if isinstance(space, spaces.Dict) else space.spaces
        return sum(map(_numbers_in, parts))
    return math.inf if space.shape is None else math.prod(space.shape)


def _is_continuous(space: Space[Any]) -> bool:
    if isinstance(space, spaces.Tuple | spaces.Dict):
        parts = space.spaces.values() if isinstance(space, spaces.Dict) else space.spaces
        return any(map(_is_continuous, parts))
    return bool(np.issubdtype(space.dtype, np.floating))


def _directions(layout: Layout) -> list[str | None]:
    return [SIDES.get(project(moved, layout.place)) for moved in layout.changes]


def _synonyms(
    phrases: Mapping[str, str], directions: list[str | None]
) -> dict[str, tuple[str, ...]]:
    """A direction's other names, unless the environment uses one of them for another action."""
    return {
        name: (name, *(word for word in COMPASS_WORDS.get(side or "", ()) if word not in phrases))
        for name, side in zip(phrases, directions, strict=True)
    }
