"""Q-tables and policy tables, from arrays and from .npy, .csv and .json files."""

import json
import re
from collections.abc import Hashable, Mapping, Sequence
from math import prod
from pathlib import Path
from tokenize import TokenError
from zipfile import BadZipFile

import numpy as np
from numpy.typing import ArrayLike

from howcome.rl_explain.actors.controller import Ratings
from howcome.rl_explain.actors.pretrained.agent import PretrainedActor, env_mapping_of
from howcome.rl_explain.actors.pretrained.spreadsheets import action_number, read_csv
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.world import World

MAX_BYTES = 200_000_000


def from_table(world: World, table: ArrayLike) -> PretrainedActor:
    """A value for each state and action, or an action's number for each state."""
    shape, actions = env_mapping_of(world).shape, len(world.model.actions)
    if not shape:
        raise InputError(f"The states of {world.name} have no numbers, so no table can fit it.")
    array, states = np.asarray(table, dtype=np.float64), prod(shape)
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
        return np.asarray(ratings[np.ravel_multi_index(tuple(codes), shape, mode="clip")])

    are_chances = bool((ratings >= 0).all() and np.allclose(ratings.sum(axis=1), 1))
    return PretrainedActor(world, rate, samples=are_chances and ratings.max(axis=1).min() < 1)


def read_table(world: World, path: Path) -> PretrainedActor:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"The file is over the limit of {MAX_BYTES:,} bytes.")
    if path.suffix.lower() == ".npy":
        return from_table(world, _from_npy(path))
    text = path.read_text(encoding="utf-8-sig")
    read = _from_json if path.suffix.lower() == ".json" else read_csv
    return from_table(world, read(world, text))


def _from_npy(path: Path) -> ArrayLike:
    try:
        return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False), dtype=np.float64)
    except (ValueError, EOFError, SyntaxError, TokenError, BadZipFile) as error:
        raise InputError(
            f"Not a plain array of numbers, and pickles are not loaded: {error}"
        ) from None


def _from_json(world: World, text: str) -> ArrayLike:
    """A list, or an object by state: "24", or "(14, 10, False)". Others rate all alike."""
    content = json.loads(text)
    if isinstance(content, list):
        return [action_number(world, each) if isinstance(each, str) else each for each in content]
    if not isinstance(content, Mapping):
        raise InputError("Expected a list with an entry for each state, or an object by state.")
    shape, actions = env_mapping_of(world).shape, len(world.model.actions)
    table = np.zeros((prod(shape), actions))
    for key, entry in content.items():
        codes = [
            int(each)
            for each in re.findall(r"\d+", key.lower().replace("true", "1").replace("false", "0"))
        ]
        try:
            row = codes[0] if len(codes) == 1 else np.ravel_multi_index(codes, shape)
            table[row] = _row(world, entry)
        except (ValueError, IndexError, TypeError):
            raise InputError(
                f"The entry {key!r} does not fit {shape} states of {actions} actions."
            ) from None
    return table


def _row(world: World, entry: object) -> Ratings:
    actions = len(world.model.actions)
    if isinstance(entry, Mapping):
        by_number = {action_number(world, name): value for name, value in entry.items()}
        return np.array([by_number.get(action, -np.inf) for action in range(actions)], np.float64)
    if isinstance(entry, list):
        return np.array(entry, np.float64).reshape(actions)
    return np.asarray(np.eye(actions)[action_number(world, str(entry))])
