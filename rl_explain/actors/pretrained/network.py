"""A checkpoint's policy at work: one forward pass for many episodes, and further training."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from inspect import signature
from typing import Any

import numpy as np
import torch
from gymnasium import Env, Space, Wrapper, spaces
from scipy.special import softmax
from stable_baselines3.common.callbacks import ConvertCallback
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.on_policy_algorithm import OnPolicyAlgorithm
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.preprocessing import preprocess_obs

from howcome.rl_explain import global_generators
from howcome.rl_explain.actors.controller import (
    Controller,
    Ratings,
    Situation,
    best_allowed,
    draw_allowed,
)
from howcome.rl_explain.actors.pretrained.checkpoints import Checkpoint
from howcome.rl_explain.actors.pretrained.inputs import Inputs, stacked
from howcome.rl_explain.actors.pretrained.perceptron import perceptron
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.errors import InputError

_ON_POLICY_STEPS = 4_096
_OFF_POLICY_STEPS = 1_024  # Each of these costs a gradient step.
_KEPT_SETTINGS = ("gamma", "gae_lambda", "ent_coef", "vf_coef", "learning_rate", "use_sde", "tau")
_SHORT_TRAINING = {
    "n_steps": 512,
    "buffer_size": _OFF_POLICY_STEPS,
    "learning_starts": 0,  # Before learning starts, the library would act at random.
    "exploration_initial_eps": 0.1,
}


class Network(Controller):
    """Takes the actions that `predict(deterministic=True)` would, unless it `draws` them."""

    def __init__(self, checkpoint: Checkpoint, inputs: Inputs, draws: bool = False) -> None:
        self._checkpoint, self._inputs, self._draws = checkpoint, inputs, draws
        self._policy = policy = _build(checkpoint)
        self._forward = perceptron(policy)
        self._is_recurrent = hasattr(policy, "lstm_actor")
        self.masked = "action_masks" in signature(policy.predict).parameters
        self.remembers = self._is_recurrent or inputs.stacks
        self.action_space = actions = checkpoint.actions
        if isinstance(actions, spaces.Discrete):  # The library counts from 0, whatever `start` is.
            self.action_space = spaces.Discrete(int(actions.n))
        self.needs_runs = self.remembers or self.masked or draws
        self.is_erratic = self.remembers or draws
        self.batched = not draws  # Episodes in step would share the global generator.
        self.training_moments = inputs.statistics.whole
        self.last_observations = None if inputs.has_statistics else checkpoint.last_observations
        self.discount = checkpoint.settings.get("gamma")
        self.training_steps = checkpoint.settings.get("num_timesteps")
        self.lacks_normalization = checkpoint.normalised and not inputs.has_statistics

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self._checkpoint, self._inputs, self._draws)

    @property
    def samples(self) -> bool:
        """Whether its ratings are probabilities."""
        return hasattr(self._policy, "action_dist")

    def sampler(self) -> "Network | None":
        actor = getattr(self._policy, "actor", None)
        can_draw = self.samples or hasattr(actor, "action_dist")
        if self._draws or not can_draw:
            return None
        return Network(self._checkpoint, self._inputs, draws=True)

    def act(self, situations: Sequence[Situation]) -> Sequence[Any]:
        if not self._draws:
            return self._act(situations)
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(np.random.randint(2**31))
            return self._act(situations)

    def _act(self, situations: Sequence[Situation]) -> Sequence[Any]:
        batch, space = self._inputs.batch(situations), self._checkpoint.actions
        if self._is_recurrent:
            return self._act_recurrently(batch, situations)
        if isinstance(space, spaces.Discrete) and (scores := self._scores(batch)) is not None:
            if self._draws:
                chances = zip(softmax(scores.astype(float), axis=1), situations, strict=True)
                return [draw_allowed(*pair, masked=self.masked) for pair in chances]
            if not self.masked:
                return [*scores.argmax(axis=1).tolist()]
            return [
                best_allowed(ratings, situation, masked=True)
                for ratings, situation in zip(scores, situations, strict=True)
            ]
        if isinstance(space, spaces.Box) and self._forward and not self._draws:
            means = self._forward(batch).reshape(-1, *space.shape)
            if self._policy.squash_output:
                return list(self._policy.unscale_action(means))
            return list(np.clip(means, space.low, space.high))
        masks = [situation.env.mask() for situation in situations] if self.masked else [None]
        allowed = {} if masks[0] is None else {"action_masks": np.array(masks)}
        return list(self._policy.predict(batch, deterministic=not self._draws, **allowed)[0])

    def rate(self, observations: Sequence[Any]) -> Ratings:
        batch = stacked([self._inputs.present(observation) for observation in observations])
        scores = self._scores(batch)
        if scores is None:
            chosen = self._policy.predict(batch, deterministic=True)[0]
            return np.asarray(np.eye(spaces.flatdim(self._checkpoint.actions))[chosen])
        return np.asarray(softmax(scores.astype(float), axis=1) if self.samples else scores, float)

    @property
    def tuning_steps(self) -> int:
        algorithm = self._checkpoint.algorithm
        if self.lacks_normalization or "gamma" not in signature(algorithm).parameters:
            return 0
        return _ON_POLICY_STEPS if issubclass(algorithm, OnPolicyAlgorithm) else _OFF_POLICY_STEPS

    def tuned(self, env: Callable[[], Env[Any, Any]], seed: int, budget: Budget) -> "Network":
        saved = self._checkpoint
        settings = {
            name: saved.settings[name] for name in _KEPT_SETTINGS if name in saved.settings
        }
        settings |= _SHORT_TRAINING
        accepted = signature(saved.algorithm).parameters
        with _generators_kept(), warnings.catch_warnings(action="ignore"):
            model = saved.algorithm(
                saved.policy_class,
                _AsTrained(env(), self._inputs),
                policy_kwargs=dict(saved.policy_kwargs),
                seed=seed,
                device="cpu",
                **{name: value for name, value in settings.items() if name in accepted},
            )
            model.policy.load_state_dict(self._policy.state_dict())
            model.set_logger(Logger(None, []))
            model.learn(self.tuning_steps, ConvertCallback(lambda *_: not budget.spent))
        if model.num_timesteps < self.tuning_steps:
            raise StoppedError
        return Network(
            replace(saved, weights=model.policy.state_dict()), self._inputs, self._draws
        )

    @property
    def _is_plain(self) -> bool:
        """An actor-critic of the library's own, whose likeliest action needs no distribution."""
        policy = self._policy
        is_own = type(policy).__module__.startswith(("stable_baselines3.", "sb3_contrib."))
        return is_own and (isinstance(policy, ActorCriticPolicy) or self.masked)

    def _scores(self, batch: Any) -> Any:
        """Values or logits; None if the policy has neither."""
        if self._forward:
            return self._forward(batch)
        if self._is_plain and not self._is_recurrent:
            return self._head(batch)
        with torch.no_grad():
            if hasattr(self._policy, "q_net"):
                return self._policy.q_net(_tensor(batch)).numpy()
            if hasattr(self._policy, "quantile_net"):
                return self._policy.quantile_net(_tensor(batch)).mean(dim=1).numpy()
        return None

    def _head(self, batch: Any) -> Any:
        policy = self._policy
        with torch.no_grad():
            seen = preprocess_obs(
                _tensor(batch), policy.observation_space, policy.normalize_images
            )
            latent = policy.mlp_extractor.forward_actor(policy.pi_features_extractor(seen))
            return policy.action_net(latent).numpy()

    def _act_recurrently(self, batch: Any, situations: Sequence[Situation]) -> list[Any]:
        blank = np.zeros((2, *self._policy.lstm_hidden_state_shape), np.float32)
        states = np.concatenate(
            [situation.memory.get(None, blank) for situation in situations], axis=2
        )
        actions, after = self._policy.predict(batch, tuple(states), deterministic=not self._draws)
        for position, situation in enumerate(situations):
            situation.memory[None] = np.array(after)[:, :, position : position + 1]
        return list(actions)


class _AsTrained(Wrapper[Any, Any, Any, Any]):
    def __init__(self, env: Env[Any, Any], inputs: Inputs) -> None:
        super().__init__(env)
        self.observation_space: Space[Any] = inputs.trained
        self._inputs = inputs
        self._frames: dict[str, Any] = {}

    def reset(self, **options: Any) -> tuple[Any, dict[str, Any]]:
        observation, info = self.env.reset(**options)
        self._frames = {}
        return self._inputs.present(observation, self._frames), info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        observation, reward, *rest = self.env.step(action)
        scaled = float(reward) * self._inputs.statistics.reward_scale
        return self._inputs.present(observation, self._frames), scaled, *rest  # type: ignore[return-value]


def _build(saved: Checkpoint) -> Any:
    options = dict(saved.policy_kwargs)
    if saved.settings.get("use_sde"):
        options["use_sde"] = True
    if saved.algorithm.__name__ != "ARS":  # It alone has no optimiser.
        options["lr_schedule"] = lambda _: 0.0
    try:
        with _generators_kept(), warnings.catch_warnings(action="ignore"):
            policy = saved.policy_class(saved.observations, saved.actions, **options)
        missing, _ = policy.load_state_dict(saved.weights, strict=False)
    except (TypeError, RuntimeError, AssertionError) as error:
        raise InputError(f"Its network cannot be built again: {error!s:.300}") from error
    # Old files hold a shared features extractor once, and name the critics otherwise.
    idle = ("pi_features_extractor", "vf_features_extractor", "critic")
    if lacking := [name for name in missing if not name.startswith(idle)]:
        raise InputError(f"Its network cannot be built again: it has no {lacking[0]}.")
    policy.set_training_mode(False)
    return policy


def _tensor(batch: Any) -> Any:
    if isinstance(batch, dict):
        return {key: torch.from_numpy(part) for key, part in batch.items()}
    return torch.from_numpy(batch)


@contextmanager
def _generators_kept() -> Iterator[None]:
    """The library seeds and draws from the global generators, which are the caller's."""
    with global_generators.kept(), torch.random.fork_rng(devices=[]):
        yield
