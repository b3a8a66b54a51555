"""From whatever a user has to an actor."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path

import numpy as np

from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.actors.pretrained.agent import PretrainedActor, from_callable
from howcome.rl_explain.actors.pretrained.checkpoints import (
    Normalise,
    read_checkpoint,
    read_normalisation,
)
from howcome.rl_explain.actors.pretrained.tables import from_table, read_table
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.world import World

AGENT_FILES = (".csv", ".json", ".npy", ".tsv", ".zip")


def load_agent(
    world: World, path: str | Path, *, normalize: str | Path | None = None, trust: bool = False
) -> PretrainedActor:
    """A Q-table or policy table (.npy, .csv, .json), or a Stable-Baselines3 checkpoint (.zip).

    Args:
        normalize: The `VecNormalize` statistics behind which a checkpoint was trained.
        trust: Whether pickles in these files may be loaded, which can run any code.
    """
    path = Path(path)
    normalise: Normalise = copy  # leaves an observation as it is
    if normalize:
        with _naming(Path(normalize)):
            normalise = read_normalisation(Path(normalize), trust=trust)
    with _naming(path):
        if path.suffix.lower() not in AGENT_FILES:
            raise InputError(f"An agent's file ends in one of {', '.join(AGENT_FILES)}.")
        if path.suffix.lower() == ".zip":
            return read_checkpoint(world, path, normalise, trust=trust)
        return read_table(world, path)


def as_actor(world: World, agent: object) -> Actor:
    """An actor as it is; or a table, a function of an observation, or an object with `predict`."""
    if agent is None:
        return Optimal()
    if isinstance(agent, np.ndarray):
        return from_table(world, agent)
    if hasattr(agent, "predict") or not callable(getattr(agent, "policy", None)):
        if not callable(getattr(agent, "predict", agent)):
            raise InputError(
                f"An agent is a table, a function or has `predict`; not {agent!r:.60}."
            )
        return from_callable(world, agent)
    return agent  # type: ignore[return-value]


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except OverflowError:
        raise InputError(f"{path}: A number is too large.") from None
    except (ValueError, TypeError, RecursionError) as error:  # InputError is a ValueError too
        raise InputError(f"{path}: {error}") from None
