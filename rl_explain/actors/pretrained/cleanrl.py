"""A torch module as CleanRL's scripts write them, and the weights that they save."""

from inspect import signature
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from gymnasium import Space

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.watchdog import failure

_METHODS = ("get_action_and_value", "get_action")


def is_cleanrl_agent(agent: object) -> bool:
    """Tell whether this is a module that acts through one of CleanRL's methods."""
    return hasattr(agent, "state_dict") and any(hasattr(agent, name) for name in _METHODS)


def with_weights(network: type, path: Path, observations: Space[Any], actions: Space[Any]) -> Any:
    """Build a module and load its weights, without running any pickle.

    A constructor that needs an argument gets a stand-in for CleanRL's vector of environments.
    """
    envs = SimpleNamespace(
        single_observation_space=observations,
        single_action_space=actions,
        observation_space=observations,
        action_space=actions,
        num_envs=1,
    )
    parameters = signature(network).parameters.values()
    needs_one = any(p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD for p in parameters)
    try:
        with torch.random.fork_rng(devices=[]):
            module = network(envs) if needs_one else network()
        saved = torch.load(path, map_location="cpu", weights_only=True)
        # DDPG's and TD3's scripts save the actor first, and then the critics.
        module.load_state_dict(saved[0] if isinstance(saved, tuple | list) else saved)
    except OSError:
        raise
    except Exception as error:  # The user's own code can raise anything.
        raise InputError(f"With these weights, {network.__name__} {failure(error)}.") from error
    return module.eval()


class CleanRlAgent:
    """Gives such a module the method `predict`. Its own methods always draw an action."""

    def __init__(self, module: Any) -> None:
        self._method = next(getattr(module, name) for name in _METHODS if hasattr(module, name))

    def predict(self, observation: Any, deterministic: bool = True) -> Any:
        """Take the mode of the distribution that the module draws from, or draw from it."""
        batch = torch.as_tensor(np.asarray(observation), dtype=torch.float32)[None]
        with torch.no_grad():
            if deterministic:
                with _AtTheMode():
                    answer = self._method(batch)
            else:
                with torch.random.fork_rng(devices=[]):
                    torch.default_generator.manual_seed(np.random.randint(2**31))
                    answer = self._method(batch)
        return answer[0] if isinstance(answer, tuple) else answer


class _AtTheMode(torch.overrides.TorchFunctionMode):
    """Within this context, this thread's draws give their likeliest outcome.

    That works whatever the module's layers are called, and whatever it does after the draw.
    """

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func is torch.multinomial:
            return args[0].argmax(dim=-1, keepdim=True)
        if func is torch.normal:
            return args[0]
        if func is torch.Tensor.normal_:
            return args[0].zero_()
        return func(*args, **(kwargs or {}))
