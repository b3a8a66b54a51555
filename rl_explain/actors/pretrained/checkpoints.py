"""Checkpoints of Stable-Baselines3 and sb3-contrib, read without running the pickles in them."""

import json
import pickle
from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from gymnasium import Space, spaces

from howcome.rl_explain.actors.pretrained.pickles import Record, read_pickle
from howcome.rl_explain.errors import InputError

MAX_UNPACKED_BYTES = 500_000_000
TRUST = "If you trust the file, pass --trust (in Python, trust=True)."
BARE_WEIGHTS = """\
Weights alone do not say what network they belong to. Name its class too, as in
--agent ppo.py:Agent --weights {name}; or write three lines in a file agent.py:

    from my_code import Network; import torch
    net = Network(); net.load_state_dict(torch.load({name!r}, weights_only=True))
    def act(observation): return net(torch.as_tensor(observation).float())

and pass --agent agent.py:act. The function gives an action, or a rating of each action."""

_SB3, _CONTRIB = "stable_baselines3", "sb3_contrib"
# By the module of the policy's class, without "policies". A2C and TRPO share PPO's, DDPG TD3's.
_ALGORITHMS = {
    f"{_SB3}.common": "PPO",
    f"{_SB3}.ppo": "PPO",
    f"{_SB3}.a2c": "A2C",
    f"{_SB3}.dqn": "DQN",
    f"{_SB3}.sac": "SAC",
    f"{_SB3}.td3": "TD3",
    f"{_CONTRIB}.common.maskable": "MaskablePPO",
    f"{_CONTRIB}.common.recurrent": "RecurrentPPO",
    f"{_CONTRIB}.qrdqn": "QRDQN",
    f"{_CONTRIB}.tqc": "TQC",
    f"{_CONTRIB}.ars": "ARS",
    f"{_CONTRIB}.crossq": "CrossQ",
}
_LAYER_MODULES = ("torch.nn.modules.activation", f"{_SB3}.common.torch_layers")
_LAST = ("_last_obs", "_last_original_obs")
_SHARED = "mlp_extractor.shared_net."
_NOT_FOR_ACTING = ("device", "optimizer_class", "optimizer_kwargs", "sde_net_arch")


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """All that it takes to build a policy again, and to train it further.

    Attributes:
        settings: The algorithm's plain attributes, such as `gamma`.
        normalised: It was trained behind `VecNormalize`.
        last_observations: The last of its training, and the last that `VecNormalize` was given.
    """

    algorithm: Any
    policy_class: Any
    policy_kwargs: Mapping[str, Any]
    observations: Space[Any]
    actions: Space[Any]
    weights: Mapping[str, Any]
    settings: Mapping[str, Any]
    normalised: bool
    last_observations: tuple[Any, Any]

    @classmethod
    def of(cls, model: Any) -> "Checkpoint":
        """From a model in memory, which is left as it is."""
        data = vars(model)
        return cls(
            type(model),
            type(model.policy),
            model.policy_kwargs,
            model.observation_space,
            model.action_space,
            {
                name: tensor.detach().cpu().clone()
                for name, tensor in model.policy.state_dict().items()
            },
            _plain_settings(data),
            _was_normalised(type(model), model.observation_space, *map(data.get, _LAST)),
            (data.get(_LAST[0]), data.get(_LAST[1])),
        )


def is_model(agent: object) -> bool:
    """Tell whether an object is a Stable-Baselines3 model, without importing that library."""
    return any(base.__module__ == f"{_SB3}.common.base_class" for base in type(agent).__mro__)


def read_checkpoint(path: Path, *, trust: bool) -> Checkpoint:
    """With `trust`, the pickles of a policy or a features extractor of its own are run."""
    _need(_SB3)
    data, weights = _unpack(path)
    try:
        policy_class, options = _policy(data, trust=trust)
        observations, actions = (
            _space(_read(data[name])) for name in ("observation_space", "action_space")
        )
        last = [_read(data.get(name)) for name in _LAST]
    except (KeyError, AttributeError) as error:
        raise InputError(f"This is no checkpoint of Stable-Baselines3: {error}") from None
    listed = options.get("net_arch")
    if any(name.startswith(_SHARED) for name in weights) or (
        isinstance(listed, list) and any(isinstance(item, dict) for item in listed)
    ):
        weights, options["net_arch"] = _without_shared_layers(weights)
    algorithm = _algorithm(policy_class, data)
    settings = _plain_settings(data)
    return Checkpoint(
        algorithm,
        policy_class,
        options,
        observations,
        actions,
        weights,
        settings,
        _was_normalised(algorithm, observations, *last),
        (last[0], last[1]),
    )


def _unpack(path: Path) -> tuple[Mapping[str, Any], Mapping[str, Any]]:
    import torch

    try:
        with ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"It unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes."
                )
            if any(name.endswith("/data.pkl") for name in archive.namelist()):
                raise InputError(BARE_WEIGHTS.format(name=path.name))
            data = json.loads(archive.read("data"))
            # With weights_only, torch builds tensors and refuses every other object.
            return data, torch.load(BytesIO(archive.read("policy.pth")), "cpu", weights_only=True)
    except (BadZipFile, KeyError, RuntimeError, pickle.UnpicklingError) as error:
        reason = str(error).partition("\n")[0][:100]
        raise InputError(f"This is no checkpoint of Stable-Baselines3: {reason}") from None


def _policy(data: Mapping[str, Any], *, trust: bool) -> tuple[Any, dict[str, Any]]:
    def trusted(name: str) -> Any:
        if not trust:
            raise InputError(
                f"Its network has parts of its own, which only its pickles describe. {TRUST}"
            )
        try:
            return pickle.loads(b64decode(data[name][":serialized:"]))
        except Exception as error:
            raise InputError(f"Its {name} cannot be loaded: {error}") from error

    family = data["policy_class"]["__module__"].removesuffix(".policies")
    if family in _ALGORITHMS:
        known = getattr(_need(family.partition(".")[0]), _ALGORITHMS[family]).policy_aliases
        name = getattr(_read(data["policy_class"]), "name", None)
        named = (algorithm for algorithm in known.values() if algorithm.__name__ == name)
        policy_class = next(named, next(iter(known.values())))
    else:
        policy_class = trusted("policy_class")
    try:
        return policy_class, _with_classes(_read(data.get("policy_kwargs") or {}))
    except LookupError:
        return policy_class, trusted("policy_kwargs")


def _with_classes(value: Any) -> Any:
    """Only torch's activations and the library's own layers are looked up by their names."""
    if isinstance(value, dict):
        return {k: _with_classes(v) for k, v in value.items() if k not in _NOT_FOR_ACTING}
    if isinstance(value, type) and issubclass(value, Record) and value.module in _LAYER_MODULES:
        found = vars(import_module(value.module))[value.name]
        if isinstance(found, type) and found.__module__ == value.module:
            return found
    if isinstance(value, Record | type):
        raise LookupError
    return value


def _algorithm(policy_class: Any, data: Mapping[str, Any]) -> Any:
    families = (base.__module__.removesuffix(".policies") for base in policy_class.__mro__)
    family = next(family for family in families if family in _ALGORITHMS)
    package, name = family.partition(".")[0], _ALGORITHMS[family]
    if name == "PPO" and "cg_max_steps" in data and find_spec(_CONTRIB):
        package, name = _CONTRIB, "TRPO"
    elif name == "PPO" and "n_epochs" not in data:
        name = "A2C"
    return getattr(_need(package), name)


def _without_shared_layers(weights: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Before 1.8, actor and critic could share their first layers. Each now gets a copy.

    With the weights come the widths of each side's layers.
    """
    shared = {k: v for k, v in weights.items() if k.startswith(_SHARED)}
    moved = {k: v for k, v in weights.items() if not k.startswith("mlp_extractor.")}
    layers = {}
    for side, net in (("pi", "policy_net"), ("vf", "value_net")):
        own = {k: v for k, v in weights.items() if k.startswith(f"mlp_extractor.{net}.")}
        ordered = [*shared.items(), *own.items()]
        for position, (name, tensor) in enumerate(ordered):
            # A layer has a weight and a bias, and is followed by its activation.
            moved[f"mlp_extractor.{net}.{position // 2 * 2}.{name.rpartition('.')[2]}"] = tensor
        layers[side] = [len(tensor) for name, tensor in ordered if name.endswith("bias")]
    return moved, layers


def _read(entry: Any) -> Any:
    is_pickle = isinstance(entry, dict) and ":serialized:" in entry
    return read_pickle(b64decode(entry[":serialized:"])) if is_pickle else entry


def _space(saved: Record) -> Space[Any]:
    match saved.name:
        case "Box":
            return spaces.Box(saved.get("low"), saved.get("high"), dtype=saved.get("dtype"))
        case "Discrete":
            return spaces.Discrete(int(saved.get("n")), start=int(saved.get("start", 0)))
        case "MultiDiscrete":
            return spaces.MultiDiscrete(saved.get("nvec"))
        case "MultiBinary":
            return spaces.MultiBinary(saved.get("n"))
        case "Dict":
            return spaces.Dict(
                [(key, _space(space)) for key, space in saved.get("spaces").items()]
            )
    raise InputError(f"It was trained in a space of its own, {saved.name}.")


def _plain_settings(data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if isinstance(value, int | float)}


def _was_normalised(algorithm: Any, space: Any, shown: Any, original: Any) -> bool:
    """From the last observation of its training, and the one that `VecNormalize` was given.

    An off-policy algorithm keeps the second in any case. There, only a first one that the
    environment cannot have given tells.
    """
    if original is None or shown is None:
        return False
    if not any(base.__name__ == "OffPolicyAlgorithm" for base in algorithm.__mro__):
        return True
    if not isinstance(space, spaces.Box) or np.shape(shown)[1:] != space.shape:
        return False
    outside = [((shape < space.low) | (shape > space.high)).any() for shape in (shown, original)]
    return outside == [True, False]


def _need(package: str) -> Any:
    if not find_spec(package):
        raise InputError('This checkpoint needs an extra: pip install ".[deep]"')
    return import_module(package)
