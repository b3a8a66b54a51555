"""Stable-Baselines3 checkpoints, read without running the pickles in them."""

import json
import pickle
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from gymnasium.spaces import flatdim, flatten
from scipy.special import softmax

from howcome.rl_explain.actors.pretrained.agent import PretrainedActor, Ratings, env_mapping_of
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.world import World

MAX_UNPACKED_BYTES = 500_000_000
TRUST = "If you trust the file, pass --trust (in Python, trust=True)."

Normalise = Callable[[Any], Any]

_ACTIVATIONS: dict[str, Callable[[Ratings], Ratings]] = {
    "ReLU": lambda x: np.maximum(x, 0),
    "Tanh": np.tanh,
}
_LAYER = re.compile(r"(q_net\.q_net\.\d+|mlp_extractor\.policy_net\.\d+|action_net)\.weight")


def read_checkpoint(
    world: World, path: Path, normalise: Normalise, *, trust: bool
) -> PretrainedActor:
    """A DQN, PPO or A2C agent. With `trust` it is loaded by Stable-Baselines3 itself."""
    if not find_spec("stable_baselines3"):
        raise InputError('A checkpoint needs an extra: pip install ".[deep]"')
    data, weights = _unpack(path)
    mapping, is_dqn = env_mapping_of(world), any(name.startswith("q_net.") for name in weights)
    layers = [
        (weights[name], weights[name.removesuffix("weight") + "bias"])
        for name in weights
        if _LAYER.fullmatch(name)
    ]
    if not layers or "log_std" in weights:
        raise InputError("This is no DQN, PPO or A2C agent with discrete actions.")
    options = data.get("policy_kwargs", {})
    activation = re.search(
        r"(\w+)'>", options.get("activation_fn", "ReLU'>" if is_dqn else "Tanh'>")
    )
    plain = "features_extractor_class" not in options and not any(
        "features_extractor" in each for each in weights
    )
    theirs, ours = (
        (layers[0][0].shape[1], len(layers[-1][0])),
        (flatdim(mapping.space), len(world.model.actions)),
    )
    if theirs[1] != ours[1] or (plain and theirs[0] != ours[0]):
        raise InputError(
            f"The agent maps {theirs[0]} inputs to {theirs[1]} actions, and {world.name} has "
            f"{ours[0]} inputs ({mapping.space}) and {ours[1]} actions. "
            "Was it trained behind a wrapper?"
        )

    def observed(keys: Sequence[Hashable]) -> list[Any]:
        return [normalise(mapping.observe(key)) for key in keys]

    if trust:
        return _by_stable_baselines(world, path, observed, is_dqn=is_dqn)
    if not (plain and activation and activation[1] in _ACTIVATIONS):
        raise InputError(
            f"Its network has parts of its own, which only its pickles describe. {TRUST}"
        )

    def rate(keys: Sequence[Hashable]) -> Ratings:
        signal = np.array([flatten(mapping.space, each) for each in observed(keys)], np.float64)
        for weight, bias in layers[:-1]:
            signal = _ACTIVATIONS[activation[1]](signal @ weight.T + bias)
        output = signal @ layers[-1][0].T + layers[-1][1]
        return np.asarray(output if is_dqn else softmax(output, axis=1))

    return PretrainedActor(world, rate, samples=not is_dqn)


def read_normalisation(path: Path, *, trust: bool) -> Normalise:
    """`VecNormalize` statistics: its own .pkl, or a .json with the lists `mean` and `var`."""
    if path.suffix.lower() == ".json":
        saved = json.loads(path.read_bytes())
        if not (isinstance(saved, dict) and {"mean", "var"} <= saved.keys()):
            raise InputError("Expected an object with the lists mean and var.")
        mean, spread = np.array(saved["mean"]), np.sqrt(np.array(saved["var"]) + 1e-8)
        clip = saved.get("clip_obs", 10.0)
        return lambda observation: np.clip((observation - mean) / spread, -clip, clip)
    if not trust:
        raise InputError(f"It is a pickle, which can run any code when it is loaded. {TRUST}")
    normalise: Normalise = pickle.loads(path.read_bytes()).normalize_obs
    return normalise


def _unpack(path: Path) -> tuple[Mapping[str, Any], Mapping[str, Ratings]]:
    import torch

    try:
        with ZipFile(path) as archive:
            if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"It unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes."
                )
            data = json.loads(archive.read("data"))
            # With weights_only, torch builds tensors and refuses every other object.
            tensors = torch.load(BytesIO(archive.read("policy.pth")), "cpu", weights_only=True)
    except (BadZipFile, KeyError, RuntimeError, pickle.UnpicklingError) as error:
        reason = str(error).partition("\n")[0][:100]
        raise InputError(f"This is no checkpoint of Stable-Baselines3: {reason}") from None
    return data, {name: tensor.double().numpy() for name, tensor in tensors.items()}


def _by_stable_baselines(
    world: World, path: Path, observed: Callable[[Sequence[Hashable]], list[Any]], *, is_dqn: bool
) -> PretrainedActor:
    import torch
    from stable_baselines3 import DQN, PPO

    # An A2C agent has the same policy as a PPO agent, and lacks only settings for training.
    policy: Any = (
        DQN.load(path, device="cpu").policy if is_dqn else PPO.load(path, device="cpu").policy
    )

    def rate_one(observation: Any) -> Ratings:
        with torch.no_grad():
            inputs = policy.obs_to_tensor(observation)[0]
            output = (
                policy.q_net(inputs)
                if is_dqn
                else policy.get_distribution(inputs).distribution.probs
            )
        return np.asarray(output[0].double())

    return PretrainedActor(
        world, lambda keys: np.array([*map(rate_one, observed(keys))]), samples=not is_dqn
    )
