"""Q-tables and policy tables, from arrays and from .npy, .csv and .json files."""

import json
from collections.abc import Hashable, Mapping, Sequence
from math import prod
from pathlib import Path
from tokenize import TokenError
from zipfile import BadZipFile

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike

from howcome.rl_explain.actors.controller import Ratings
from howcome.rl_explain.actors.pretrained.agent import (
    PretrainedActor,
    action_space_of,
    env_mapping_of,
)
from howcome.rl_explain.actors.pretrained.labels import Labels
from howcome.rl_explain.actors.pretrained.spreadsheets import read_csv
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.world import World

MAX_BYTES = 200_000_000
_UNBOUNDED = 1e6


def from_table(world: World, table: ArrayLike) -> PretrainedActor:
    """A value for each state and action, or an action's number for each state."""
    shape, actions = env_mapping_of(world).shape, len(world.model.actions)
    array = np.asarray(table, dtype=np.float64)
    edges = [] if shape and actions else _edges(world, array)
    shape = shape or tuple(len(axis) + 1 for axis in edges)
    states = prod(shape)
    if np.isnan(array).any():
        raise InputError(f"The table has no number at {np.argwhere(np.isnan(array))[0].tolist()}.")
    if array.shape[-1:] == (actions,) and array.size == states * actions:
        ratings = array.reshape(states, actions)
    elif array.size == states and np.isin(array, range(actions)).all():
        ratings = np.eye(actions)[array.ravel().astype(np.int64)]
    else:
        raise InputError(
            f"The table has the shape {array.shape}. {world.name} needs {(*shape, actions)} for "
            f"values, or {shape} for actions from 0 to {actions - 1}."
        )

    first = np.array(env_mapping_of(world).first or 0)

    def rate(keys: Sequence[Hashable]) -> Ratings:
        codes = (np.array(keys).reshape(len(keys), -1) - first).T
        codes = np.array(list(map(np.digitize, codes, edges))) if edges else codes
        return np.asarray(ratings[np.ravel_multi_index(tuple(codes), shape, mode="clip")])

    are_chances = bool((ratings >= 0).all() and np.allclose(ratings.sum(axis=1), 1))
    samples = are_chances and ratings.max(axis=1).min() < 1
    return PretrainedActor(world, rate, samples=samples, edges=edges)


def read_table(world: World, path: Path) -> PretrainedActor:
    """Read an agent from a file with a table."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"The file is over the limit of {MAX_BYTES:,} bytes.")
    if path.suffix.lower() == ".npy":
        return from_table(world, _from_npy(path))
    text = path.read_text(encoding="utf-8-sig")
    read = _from_json if path.suffix.lower() == ".json" else read_csv
    return from_table(world, read(Labels(world), text))


def _from_npy(path: Path) -> ArrayLike:
    try:
        return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False), dtype=np.float64)
    except (ValueError, EOFError, SyntaxError, TokenError, BadZipFile) as error:
        raise InputError(
            f"Not a plain array of numbers, and pickles are not loaded: {error}"
        ) from None


def _from_json(labels: Labels, text: str) -> ArrayLike:
    """A list, or an object by state: "24", or "(14, 10, False)". Others rate all alike."""
    content = json.loads(text)
    if isinstance(content, list):
        return [labels.action(entry) if isinstance(entry, str) else entry for entry in content]
    if not isinstance(content, Mapping):
        raise InputError("Expected a list with an entry for each state, or an object by state.")
    table = np.zeros((labels.states, labels.actions))
    by_pairs = any(isinstance(entry, float) for entry in content.values())
    for key, entry in content.items():
        try:
            if by_pairs:  # "(24, 1)", as from a dictionary by state and action
                state, _, action = key.rpartition(",")
                table[labels.state([state]), labels.action(action.strip(" )]'\""))] = entry
            else:
                table[labels.state([key])] = _row(labels, entry)
        except (ValueError, IndexError, TypeError):
            shape = env_mapping_of(labels.world).shape
            raise InputError(
                f"The entry {key!r} does not fit {shape} states of {labels.actions} actions."
            ) from None
    return table


def _row(labels: Labels, entry: object) -> Ratings:
    if isinstance(entry, Mapping):
        by_number = {labels.action(name): value for name, value in entry.items()}
        return np.array(
            [by_number.get(number, -np.inf) for number in range(labels.actions)], float
        )
    if isinstance(entry, list):
        return np.array(entry, np.float64).reshape(labels.actions)
    return np.asarray(np.eye(labels.actions)[labels.action(str(entry))])


def _edges(world: World, array: Ratings) -> list[Ratings]:
    """Between the bins of each observed number, for a table over a continuous space."""
    mapping, actions = env_mapping_of(world), len(world.model.actions)
    space = mapping.space
    if not (actions and isinstance(space, Box) and len(space.shape) == 1):
        raise InputError(
            f"{world.name} shows {space} and takes {action_space_of(world)}, which no table fits."
        )
    if mapping.bins:
        if len(mapping.bins) != len(space.low):
            raise InputError(
                f"`bins` has {len(mapping.bins)} lists, for {len(space.low)} numbers."
            )
        return [np.array(axis) for axis in mapping.bins]
    is_bounded = (np.abs([space.low, space.high]) < _UNBOUNDED).all()
    if not is_bounded or array.ndim - len(space.low) not in (0, 1):
        raise InputError(
            f"{world.name} shows {len(space.low)} continuous numbers, so a table needs bins. "
            "Give the edges between them with --describe, as in `bins: [[-0.8, 0.8], [0]]`; "
            "or a function that looks an observation up, with --agent agent.py:act."
        )
    ranges = zip(space.low, space.high, array.shape, strict=False)
    return [np.linspace(low, high, bins + 1)[1:-1] for low, high, bins in ranges]
