"""Environments that were written for OpenAI's gym."""

from importlib.util import find_spec
from inspect import signature
from typing import Any

from gymnasium import Env

from howcome.rl_explain.errors import InputError

INSTALL = 'pip install ".[envs]"'


def is_environment(thing: object) -> bool:
    return isinstance(thing, Env) or any(
        each.__module__ == "gym.core" for each in type(thing).__mro__
    )


def as_gymnasium(env: Any) -> Env[Any, Any]:
    """The environment itself, or one of old gym behind shimmy's adapter for its interface."""
    if isinstance(env, Env):
        return env
    if inner := getattr(env, "envs", None):  # a vector of them, such as a model's `get_env()`
        return as_gymnasium(inner[0])
    if not is_environment(env):
        raise InputError(f"Expected a World or a Gymnasium environment, not {env!r:.60}.")
    if not find_spec("shimmy"):
        raise InputError(f"An environment of the old gym needs an extra: {INSTALL}")
    from shimmy.openai_gym_compatibility import GymV21CompatibilityV0, GymV26CompatibilityV0

    if "seed" in signature(env.unwrapped.reset).parameters:
        adapted: Env[Any, Any] = GymV26CompatibilityV0(env=env)
    else:
        if not hasattr(env, "seed"):  # It is then found not to repeat, if it has any chance.
            env.seed = _ignore
        adapted = GymV21CompatibilityV0(env=env)
    adapted.spec = None  # Gymnasium's wrappers cannot read the old kind.
    return adapted


def _ignore(seed: int) -> None:
    pass
