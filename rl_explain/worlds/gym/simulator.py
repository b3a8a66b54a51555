"""A user's environment as a source of copies, and what a few random episodes show of it."""

import math
import pickle
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gymnasium import Env
from gymnasium.utils import EzPickle

from howcome.rl_explain.watchdog import watchdog
from howcome.rl_explain.worlds.gym.monitored import Monitored
from howcome.rl_explain.worlds.gym.parameters import constants
from howcome.rl_explain.worlds.gym.wrappers import env_name

Factory = Callable[[], Env[Any, Any]]

_PROBE_STEPS = 200


@dataclass(frozen=True)
class Probe:
    """Random steps from fixed seeds.

    Attributes:
        digest: Of everything that was observed and paid.
        constants: The numeric attributes that kept their values throughout.
        pays_for_ending: An episode's last step paid more than any other step did.
        draws: Steps draw from one of its own random generators.
    """

    digest: int
    rewards: tuple[float, ...]
    infos: tuple[Mapping[str, Any], ...]
    constants: Mapping[str, float]
    pays_for_ending: bool
    draws: bool


class Simulator:
    """Lends copies of an environment, made by its factory or else by `deepcopy`.

    Where neither gives one that behaves the same, or without `copies`, it lends the original.

    Attributes:
        arguments: Those that its constructor was given, as far as they are known.
        lock: To be held while it is used, where threads share it and its agent.
    """

    def __init__(
        self,
        env: Env[Any, Any],
        factory: Factory | None = None,
        arguments: Mapping[str, object] | None = None,
        *,
        copies: bool = True,
    ) -> None:
        self.env, self.name = env, env_name(env)
        self.arguments = dict(arguments or {})
        self._factory, self._copies = factory, copies
        self.lock = threading.RLock()
        self._idle: list[Monitored] = []

    def __getstate__(self) -> dict[str, object]:
        _ = self.repeats  # A worker need not find out again.
        return {**vars(self), "_idle": [], "lock": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, lock=threading.RLock())

    @property
    def can_copy(self) -> bool:
        return self._trial[0]

    @property
    def repeats(self) -> bool:
        """Whether one seed and the same actions always give the same episode."""
        return self._trial[1]

    @property
    def probe(self) -> Probe:
        return self._trial[3]

    def behaves_like(self, other: "Simulator") -> bool:
        env = self.borrow()
        try:
            return not other.repeats or _probe(env).digest == other.probe.digest
        finally:
            self.give_back(env)

    def borrow(self) -> Monitored:
        """Unless it `can_copy`, only one may be out at a time."""
        with suppress(IndexError):
            return self._idle.pop()
        return Monitored(self._copy() if self.can_copy else self.env, self.name)

    def give_back(self, env: Monitored) -> None:
        env.restore()
        env.start = None
        if self._trial[2]:
            self._idle.append(env)
        elif self.can_copy:
            env.close()

    @cached_property
    def _trial(self) -> tuple[bool, bool, bool, Probe]:
        """Whether it can be copied, repeats, and repeats in a copy that has been used."""
        first = None
        if pair := self._two_copies():
            first, again, fresh = _probe(pair[0]), _probe(pair[0]), _probe(pair[1])
            repeats, reusable = first.digest == fresh.digest, first.digest == again.digest
            if self._factory and reusable and not repeats:  # It draws another map each time.
                self._factory = None
                return self._trial
            # Running the original would change wrappers that learn from one episode to the next.
            if self._factory or not reusable:
                return True, repeats, reusable or not repeats, first
        original = Monitored(self.env, self.name)
        own = _probe(original)
        if first and own.digest == first.digest:
            return True, True, True, first
        return False, own.digest == _probe(original).digest, True, own

    def _two_copies(self) -> list[Monitored]:
        with suppress(Exception):  # It holds a socket, a lock, or an object of a C library.
            pair = [Monitored(self._copy(), self.name) for _ in range(2 * self._copies)]
            if pair and pair[0].unwrapped is not pair[1].unwrapped:
                return pair
        return []

    def _copy(self) -> Env[Any, Any]:
        env = self._factory() if self._factory else deepcopy(self.env)
        base = env.unwrapped
        if not self._factory and isinstance(base, EzPickle):
            # Such a copy is built anew, and so lacks what was set after the constructor.
            for name, value in vars(self.env.unwrapped).items():
                if isinstance(value, float | int) and type(vars(base).get(name)) is type(value):
                    setattr(base, name, value)
        if getattr(base, "render_mode", None):
            with suppress(AttributeError):
                base.render_mode = None
        return env


def _probe(env: Monitored) -> Probe:
    actions = deepcopy(env.action_space)
    actions.seed(0)
    digest, rewards, infos, draws = 0, [], [], False
    most = {True: -math.inf, False: 0.0}
    steady = constants(env.unwrapped)
    with watchdog():
        over, luck = True, 0
        for step in range(_PROBE_STEPS):
            if over:
                digest = hash((digest, as_bytes(env.reset(seed=step)[0])))
                luck = 0 if draws else env.luck()
            observation, reward, terminated, truncated, info = env.step(sample(env, actions))
            digest = hash((digest, as_bytes(observation), reward, terminated))
            rewards.append(reward)
            infos.append({k: dict(v) if isinstance(v, dict) else v for k, v in info.items()})
            most[terminated], over = max(most[terminated], reward), terminated or truncated
            draws |= (over or step == _PROBE_STEPS - 1) and env.luck() != luck
            now = constants(env.unwrapped)
            steady = {name: value for name, value in steady.items() if now.get(name) == value}
    return Probe(digest, tuple(rewards), tuple(infos), steady, most[True] > most[False], draws)


def sample(env: Any, actions: Any) -> Any:
    """A random action from a seeded copy of the action space, among those that are allowed."""
    mask = env.mask() if env.has_mask_method else None
    if mask is None:
        return actions.sample()
    allowed = mask.astype("int8")
    if hasattr(actions, "nvec"):
        ends = actions.nvec.cumsum()
        parts = (allowed[end - size : end] for size, end in zip(actions.nvec, ends, strict=True))
        return actions.sample(tuple(parts))
    return actions.sample(allowed if actions.shape == () else None)


def as_bytes(observation: Any) -> bytes:
    if isinstance(observation, Mapping):
        observation = tuple(observation.values())
    if isinstance(observation, tuple | list):
        return b"".join(map(as_bytes, observation))
    return observation.tobytes() if hasattr(observation, "tobytes") else pickle.dumps(observation)
