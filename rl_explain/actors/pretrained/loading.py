"""From whatever a user has to an actor."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.spaces import flatdim

from howcome.rl_explain.actors.actor import Actor
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.actors.pretrained.agent import (
    PretrainedActor,
    action_space_of,
    env_mapping_of,
    from_controller,
)
from howcome.rl_explain.actors.pretrained.checkpoints import (
    BARE_WEIGHTS,
    Checkpoint,
    is_model,
    read_checkpoint,
)
from howcome.rl_explain.actors.pretrained.functions import Answers, Function
from howcome.rl_explain.actors.pretrained.inputs import Inputs, Statistics, read_statistics
from howcome.rl_explain.actors.pretrained.onnx_file import OnnxAgent
from howcome.rl_explain.actors.pretrained.tables import from_table, read_table
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.world import World

AGENT_FILES = (".csv", ".json", ".npy", ".onnx", ".tsv", ".zip")
_WEIGHT_FILES = (".cleanrl_model", ".ckpt", ".pt", ".pth", ".safetensors")


def load_agent(
    world: World,
    path: str | Path,
    *,
    normalize: str | Path | None = None,
    trust: bool = False,
    network: type | None = None,
) -> PretrainedActor:
    """A table (.npy, .csv, .json), a Stable-Baselines3 checkpoint (.zip), or an .onnx file.

    Args:
        normalize: The `VecNormalize` statistics behind which a network was trained.
        trust: Whether a checkpoint's pickles may be run, as a network with parts of its own needs.
        network: A class of torch modules, such as CleanRL's `Agent`. The file holds its weights.
    """
    path, statistics = Path(path), None
    if normalize:
        with _naming(Path(normalize)):
            statistics = read_statistics(Path(normalize))
    with _naming(path):
        suffix = path.suffix.lower()
        if network:
            from howcome.rl_explain.actors.pretrained.cleanrl import with_weights  # needs torch

            if statistics:
                raise InputError("--normalize is for an agent in a .zip or .onnx file.")
            module = with_weights(
                network, path, env_mapping_of(world).space, action_space_of(world)
            )
            return _from_code(world, module, is_code=False)
        if suffix in _WEIGHT_FILES:
            raise InputError(BARE_WEIGHTS.format(name=path.name))
        if suffix not in AGENT_FILES:
            raise InputError(
                f"An agent's file ends in one of {', '.join(AGENT_FILES)}. "
                "A function is named as in agent.py:act."
            )
        if suffix == ".zip":
            return _from_checkpoint(world, read_checkpoint(path, trust=trust), statistics)
        if suffix == ".onnx":
            space = env_mapping_of(world).space
            inputs = Inputs(space, space, statistics)
            agent = OnnxAgent(path, inputs, action_space_of(world), _answers(world))
            return from_controller(world, agent)
        return read_table(world, path)


def as_actor(world: World, agent: Any) -> Actor:
    """An actor as it is; or a table, a model, a function, or an object with `predict`."""
    if agent is None:
        return Optimal()
    if isinstance(agent, str | Path):
        return load_agent(world, agent)
    if isinstance(agent, np.ndarray):
        return from_table(world, agent)
    if is_model(agent):
        wrapper = agent.get_vec_normalize_env()
        statistics = wrapper and Statistics.of(
            lambda holder, name, default: getattr(holder or wrapper, name, default)
        )
        return _from_checkpoint(world, Checkpoint.of(agent), statistics)
    if isinstance(agent, Mapping) and any(hasattr(value, "detach") for value in agent.values()):
        raise InputError(BARE_WEIGHTS.format(name="weights.pt"))
    if hasattr(agent, "predict") or not callable(getattr(agent, "policy", None)):
        return _from_code(world, agent)
    return agent  # type: ignore[no-any-return]


def _from_code(world: World, agent: Any, *, is_code: bool = True) -> PretrainedActor:
    if hasattr(agent, "state_dict") and not hasattr(agent, "predict"):
        from howcome.rl_explain.actors.pretrained import cleanrl  # It imports torch.

        if cleanrl.is_cleanrl_agent(agent):
            agent, is_code = cleanrl.CleanRlAgent(agent), False
    if not callable(getattr(agent, "predict", agent)):
        raise InputError(f"An agent is a table, a function or has `predict`; not {agent!r:.60}.")
    controller = Function(agent, _answers(world))
    controller.is_code = is_code
    return from_controller(world, controller)


def _answers(world: World) -> Answers:
    return Answers(action_space_of(world), list(world.model.named))


def _from_checkpoint(
    world: World, saved: Checkpoint, statistics: Statistics | None
) -> PretrainedActor:
    from howcome.rl_explain.actors.pretrained.network import Network  # It imports torch.

    space, actions = env_mapping_of(world).space, action_space_of(world)
    inputs = Inputs(space, saved.observations, statistics)
    same_actions = type(actions) is type(saved.actions) and flatdim(actions) == flatdim(
        saved.actions
    )
    if not (inputs.fits and same_actions):
        raise InputError(
            f"The agent observes {_brief(saved.observations)} and acts in "
            f"{_brief(saved.actions)}. "
            f"{world.name} shows {_brief(space)} and takes {_brief(actions)}. "
            "Was it trained behind a wrapper, or with other settings?"
        )
    network = Network(saved, inputs)
    if getattr(actions, "start", np.zeros(1)).any():
        network.needs_runs = True  # It gives actions that the table does not have.
    return from_controller(world, network, samples=network.samples)


def _brief(space: Any) -> str:
    return f"Box{space.shape}" if hasattr(space, "low") else f"{space!s:.200}"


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
