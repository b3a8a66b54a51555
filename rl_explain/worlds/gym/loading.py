"""From a Gymnasium environment to a world."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import Env, Space, spaces
from numpy.random import Generator

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.env_mapping import EnvMapping
from howcome.rl_explain.model.features import project
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import say
from howcome.rl_explain.worlds.grid import COMPASS_WORDS
from howcome.rl_explain.worlds.gym.continuous import continuous_world
from howcome.rl_explain.worlds.gym.description import describe
from howcome.rl_explain.worlds.gym.drawing import board_of
from howcome.rl_explain.worlds.gym.layout import Layout, find_layout
from howcome.rl_explain.worlds.gym.obstacles import SIDES
from howcome.rl_explain.worlds.gym.recovery import Recovery
from howcome.rl_explain.worlds.gym.sampling import SAMPLES, follows, sample_table
from howcome.rl_explain.worlds.gym.wrappers import Wrapped, action_phrases

MAX_ACTIONS = 1_000
MAX_FEATURES = 32


def load_gym(
    env: Env[Any, Any],
    rng: Generator,
    *,
    description: Path | Mapping[str, object] | None = None,
    samples: int = SAMPLES,
    progress: Callable[[float], None] | None = None,
) -> World:
    """The world of an environment, from its table `P`, from samples, or else on a grid.

    Args:
        rng: Picks the start where that is random, and seeds the samples.
        description: Names for its parts, as a YAML file or a mapping.
        samples: The most steps to take in an environment without a table.
        progress: Told the share of those that has been taken.

    Raises:
        InputError: With the reason, for an environment that is out of reach.
    """
    wrapped = Wrapped(env)
    _check_reach(wrapped)
    described = describe(description, type(env.unwrapped))
    if _is_continuous(wrapped.base_space):
        return continuous_world(wrapped, described, rng)

    start = wrapped.key_of(env.reset(seed=int(rng.integers(2**31)))[0])
    notes = [
        text for name, text in described.unmodelled.items() if getattr(env.unwrapped, name, None)
    ]
    table = wrapped.table()
    if table is None or not (notes or follows(env, wrapped.key_of, wrapped.actions, table, rng)):
        notes += [say("gym.not_its_table")] if table else []
        table = sample_table(env, wrapped.key_of, wrapped.actions, rng, samples, progress)
    start = start if start in table.rows else next(iter(table.rows))

    layout = find_layout(env, table, described)
    if len(layout.features) == 1:
        notes.append(say("gym.no_features"))
    phrases = action_phrases(wrapped, described, _directions(layout))
    model = Recovery(table, layout, described, start).model(phrases)
    tries = {
        (layout.states[key], name): count
        for key, counts in table.tries.items()
        for name, count in zip(phrases, counts, strict=True)
    }
    keys = {state: key for key, state in layout.states.items()}
    return World(
        name=wrapped.name,
        model=model,
        title=described.title or wrapped.name,
        agent_noun=described.agent,
        description=described.description,
        aliases=described.aliases,
        action_words=_synonyms(phrases, _directions(layout)),
        place=layout.place,
        picture=board_of(model, layout, described) if layout.place else None,
        origin=EnvMapping(
            keys,
            wrapped.observe,
            env.observation_space,
            wrapped.table_shape,
            wrapped.time_limit,
            tuple(notes),
            tries,
        ),
    )


def _check_reach(wrapped: Wrapped) -> None:
    space, actions = wrapped.base_space, wrapped.env.action_space
    if not isinstance(actions, spaces.Discrete):
        kind = "continuous" if isinstance(actions, spaces.Box) else "not a single choice"
        raise InputError(
            f"The actions of {wrapped.name} are {kind} ({actions}). "
            "Only Discrete ones can be explained."
        )
    if actions.n > MAX_ACTIONS:
        raise InputError(
            f"{wrapped.name} has {actions.n:,} actions; the limit is {MAX_ACTIONS:,}."
        )
    if _numbers_in(space) > MAX_FEATURES:
        kind = "images" if len(space.shape or ()) >= 2 else "too large"
        raise InputError(
            f"The observations of {wrapped.name} are {kind} ({space.shape or space}). "
            f"A state can have at most {MAX_FEATURES} numbers."
        )


def _numbers_in(space: Space[Any]) -> int:
    if isinstance(space, spaces.Tuple | spaces.Dict):
        parts = space.spaces.values() if isinstance(space, spaces.Dict) else space.spaces
        return sum(map(_numbers_in, parts))
    if space.shape is None:
        raise InputError(f"Observations from {space} are not numbers, and cannot be explained.")
    return int(np.prod(space.shape))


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
