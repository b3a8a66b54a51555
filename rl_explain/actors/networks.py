"""DQN and PPO from Stable-Baselines3, with the action masks that it lacks."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import numpy as np
import torch
from gymnasium import Space
from numpy.random import Generator
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import DummyVecEnv

from howcome.rl_explain.actors.algorithm import NEW, SourceIndices, States, Weights
from howcome.rl_explain.actors.training_env import Inputs, TrainingEnv
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.solver.policy_iteration import Values

_ENVIRONMENTS = 16
_STEPS_PER_PART = 2048
_STATES_PER_PASS = 8192
_RULED_OUT = -1e8


class _Mask(BaseFeaturesExtractor):
    """Takes the action mask off the observations, and puts it on the output of that same pass."""

    def __init__(self, observation_space: Space[Inputs], features: int) -> None:
        super().__init__(observation_space, features)
        self._barred = torch.zeros(0, dtype=torch.bool)

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        self._barred = observations[:, self.features_dim :] == 0
        return observations[:, : self.features_dim]

    def cover(self, head: torch.nn.Module) -> None:
        head.register_forward_hook(lambda _, __, out: out.masked_fill(self._barred, _RULED_OUT))


class _MaskedDqn(DQN):
    def _sample_action(self, *_: Any, **__: Any) -> tuple[Any, Any]:
        """Epsilon-greedy among the actions that can be chosen."""
        assert isinstance(self._last_obs, np.ndarray)
        with torch.no_grad():
            values = self.q_net(torch.as_tensor(self._last_obs))
        at_random = torch.rand_like(values) * (values > _RULED_OUT)
        explores = torch.rand(len(values), 1) < self.exploration_rate
        actions = torch.where(explores, at_random, values).argmax(dim=1).numpy()
        return actions, actions


class _Network(ABC):
    """A `Training`. Stable-Baselines3 seeds the global generators for it."""

    agent: BaseAlgorithm

    def __init__(self, graph: Graph, steps: int) -> None:
        self._luck = torch.get_rng_state()
        self._graph = graph
        self._copies = [TrainingEnv(graph) for _ in range(_ENVIRONMENTS)]
        self._steps = steps
        self._due = 0.0
        self.parts = steps / _STEPS_PER_PART

    @abstractmethod
    def _rate_actions(self, observations: torch.Tensor) -> torch.Tensor: ...

    @contextmanager
    def _own_torch(self) -> Iterator[None]:
        """Run on one thread and this training's generator, then give the caller theirs back."""
        threads = torch.get_num_threads()
        torch.set_num_threads(1)  # More only slow down networks this small, and make runs differ.
        try:
            with torch.random.fork_rng(devices=[]):
                torch.set_rng_state(self._luck)
                yield
                self._luck = torch.get_rng_state()
        finally:
            torch.set_num_threads(threads)

    def _arguments(self, generator: Generator, alpha: float) -> dict[str, Any]:
        return {
            "policy": "MlpPolicy",
            "env": DummyVecEnv([lambda copy=copy: copy for copy in self._copies]),  # type: ignore[misc]
            "learning_rate": alpha,
            "gamma": self._graph.model.discount,
            "policy_kwargs": {
                "net_arch": [64, 64],
                "features_extractor_class": _Mask,
                "features_extractor_kwargs": {"features": self._copies[0].features},
                "activation_fn": torch.nn.ReLU,
                "optimizer_kwargs": {"fused": True},
            },
            "seed": int(generator.integers(2**31)),
            "device": "cpu",
        }

    def practise(self, starts: States, share: float) -> None:
        for copy in self._copies:
            copy.starts = starts
        self._due += share * self._steps
        owed = round(self._due) - self.agent.num_timesteps
        if owed > 0:
            # The default logger would leave a folder behind at every call.
            self.agent.set_logger(Logger(None, []))
            with self._own_torch():
                self.agent.learn(owed, reset_num_timesteps=False)

    def scores(self) -> Values:
        graph = self._graph
        scores = np.empty(len(graph.action))
        for first in range(0, len(graph), _STATES_PER_PASS):
            last = min(first + _STATES_PER_PASS, len(graph))
            observations = torch.from_numpy(self._copies[0].unmasked(slice(first, last)))
            with self._own_torch(), torch.no_grad():
                ratings = self._rate_actions(observations).numpy()
            bounds = graph.first_choice[first : last + 1]
            rows = np.repeat(np.arange(last - first), np.diff(bounds))
            choices = slice(bounds[0], bounds[-1])
            scores[choices] = ratings[rows, graph.action[choices]]
        return scores

    def weights(self) -> Weights:
        return {
            name: tensor.numpy().copy() for name, tensor in self.agent.policy.state_dict().items()
        }

    def restore(self, weights: Weights, sources: SourceIndices | None = None) -> None:
        """A changed model may have other actions, and more features after the old ones."""
        for name, layer in self.agent.policy.state_dict().items():
            old, new = weights[name], layer.numpy()
            if sources and len(old) != len(new):
                known = sources.actions != NEW
                new[known] = old[sources.actions[known]]
            else:
                shared = min(old.shape[-1], new.shape[-1])
                new[..., :shared] = old[..., :shared]


class QNetwork(_Network):
    agent: DQN

    def __init__(
        self, graph: Graph, generator: Generator, steps: int, alpha: float, epsilon: float
    ) -> None:
        super().__init__(graph, steps)
        with self._own_torch():
            self.agent = _MaskedDqn(
                **self._arguments(generator, alpha),
                buffer_size=min(max(steps, _ENVIRONMENTS), 100_000),
                learning_starts=256,
                batch_size=128,
                train_freq=1,
                n_steps=3,
                target_update_interval=20 * _ENVIRONMENTS,
                exploration_initial_eps=epsilon,
                exploration_final_eps=epsilon,
            )
        for network in (self.agent.q_net, self.agent.q_net_target):
            cast(_Mask, network.features_extractor).cover(network.q_net)

    def _rate_actions(self, observations: torch.Tensor) -> torch.Tensor:
        values: torch.Tensor = self.agent.q_net(observations)
        return values


class PolicyNetwork(_Network):
    agent: PPO

    def __init__(self, graph: Graph, generator: Generator, steps: int, alpha: float) -> None:
        super().__init__(graph, steps)
        with self._own_torch():
            self.agent = PPO(
                **self._arguments(generator, alpha),
                n_steps=32,
                batch_size=256,
                n_epochs=4,
                gae_lambda=0.5,
                # With less, the policy settles on the first solution that it finds.
                ent_coef=0.15,
            )
        cast(_Mask, self.agent.policy.features_extractor).cover(self.agent.policy.action_net)

    def _rate_actions(self, observations: torch.Tensor) -> torch.Tensor:
        policy = self.agent.policy
        latent = policy.mlp_extractor.forward_actor(policy.features_extractor(observations))
        logits: torch.Tensor = policy.action_net(latent)
        return logits
