"""A small network's forward pass in numpy, since a call into torch costs more than the sums."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.torch_layers import FlattenExtractor
from torch import nn

Layer = Callable[[Any], Any]


def perceptron(policy: Any) -> Layer | None:
    """From observations to the values, logits or actions; None for any other kind of network."""
    space, parts = policy.observation_space, _parts(policy)
    if not (isinstance(space, spaces.Box) and len(space.shape) < 3 and parts):
        return None
    extractor, *networks = parts
    found = [_layer(each) for each in _modules(networks)]
    layers = list(filter(None, found))
    if type(extractor) is not FlattenExtractor or len(layers) < len(found):
        return None

    def forward(batch: Any) -> Any:
        values = np.asarray(batch, np.float32).reshape(len(batch), -1)
        for layer in layers:
            values = layer(values)
        return values

    return forward


def _parts(policy: Any) -> Sequence[nn.Module]:
    """The features extractor, and what follows it."""
    match type(policy).__module__.split(".")[:-1]:
        case ["stable_baselines3", "common"] | ["sb3_contrib", "common", "maskable"]:
            squash = [nn.Tanh()] * policy.squash_output
            hidden = policy.mlp_extractor.policy_net
            return [policy.pi_features_extractor, hidden, policy.action_net, *squash]
        case ["stable_baselines3", "dqn"]:
            return [policy.q_net.features_extractor, policy.q_net.q_net]
        case ["stable_baselines3", "sac"] | ["sb3_contrib", "tqc"]:
            actor = policy.actor
            return [actor.features_extractor, actor.latent_pi, actor.mu, nn.Tanh()]
        case ["stable_baselines3", "td3"]:
            return [policy.actor.features_extractor, policy.actor.mu]
    return []


def _modules(networks: Sequence[nn.Module]) -> Iterator[nn.Module]:
    for each in networks:
        yield from _modules(list(each)) if isinstance(each, nn.Sequential) else [each]


def _layer(module: nn.Module) -> Layer | None:
    if type(module) is nn.Linear and module.bias is not None:
        weight, bias = module.weight.detach().numpy().T.copy(), module.bias.detach().numpy()
        return lambda values: values @ weight + bias
    if type(module) is nn.Hardtanh:
        return lambda values: np.clip(values, module.min_val, module.max_val)
    activations: dict[type, Layer] = {nn.Tanh: np.tanh, nn.ReLU: partial(np.maximum, 0)}
    return activations.get(type(module))
