"""One copy of a user's environment: its faults become bad input, and changes can be undone."""

import math
import random
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import Any

import numpy as np
from gymnasium import Env, Wrapper
from numpy.typing import NDArray

from howcome.rl_explain import global_generators
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.watchdog import Hang, beat, failure
from howcome.rl_explain.worlds.gym.attributes import Generator, generators
from howcome.rl_explain.worlds.gym.reward_terms import Term
from howcome.rl_explain.worlds.gym.wrappers import layers, tapped

Start = Callable[[Any], Any]
"""Puts the innermost environment into a state after each reset, and gives its observation."""

_UNSET = object()


class Monitored(Wrapper[Any, Any, Any, Any]):
    """The outermost wrapper of every environment that is stepped here.

    Attributes:
        needs_seeding: It holds random generators that its `reset` does not seed.
        steps: Those taken in this episode.
        weights: Reward terms that count so many times as much as they really do.
        obeys_mask: False while an action that the mask forbids may be tried all the same.
    """

    def __init__(self, env: Env[Any, Any], name: str, *, needs_seeding: bool = False) -> None:
        env, self.tap = tapped(env)
        super().__init__(env)
        self.name, self.needs_seeding = name, needs_seeding
        self.start: Start | None = None
        self.steps = 0
        self.weights: Mapping[Term, float] = {}
        self.obeys_mask = True
        self.info: Mapping[str, Any] = {}
        self._seed: int | None = None
        self._undo: list[tuple[object, str, object]] = []
        self._masks = next(
            (layer.action_masks for layer in layers(env) if hasattr(layer, "action_masks")), None
        )

    @property
    def inner(self) -> Any:
        """The last observation, as it was before any wrapper."""
        return self.tap.last

    @property
    def has_mask_method(self) -> bool:
        return self._masks is not None

    def mask(self) -> NDArray[np.bool_] | None:
        """The actions that are allowed now, by sb3-contrib's convention or by Gymnasium's."""
        mask = self._masks() if self._masks else self.info.get("action_mask")
        if mask is None and isinstance(self.inner, Mapping):
            mask = self.inner.get("action_mask")
        return None if mask is None else np.asarray(mask, bool).ravel()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        self.steps, self._seed, self.tap.start = 0, seed, self.start
        beat()
        try:
            observation, info = self.env.reset() if seed is None else self._seeded_reset(seed)
        except (Exception, Hang) as error:
            raise self._fault(failure(error)) from error
        finally:
            self.tap.start = None
        self.info = info
        return observation, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self.steps += 1
        beat()
        try:
            # A changed number may overflow, which is no fault of the environment's owner.
            with np.errstate(all="ignore") if self._undo else nullcontext():
                observation, paid, terminated, truncated, info = self.env.step(action)
            reward = float(paid.item() if isinstance(paid, np.ndarray) else paid)
        except (Exception, Hang) as error:
            raise self._fault(failure(error)) from error
        if not math.isfinite(reward):
            raise self._fault(f"paid a reward of {'NaN' if math.isnan(reward) else reward}")
        for term, weight in self.weights.items():
            reward += (weight - 1) * term.amount(info)
        self.info = info
        return observation, reward, bool(terminated), bool(truncated), info

    def change(self, holder: object, name: str, value: object) -> None:
        """Set an attribute until `restore` is called."""
        before = getattr(holder, name, _UNSET)
        if isinstance(before, np.ndarray) and not before.flags.owndata:
            before = before.copy()  # A physics engine writes into the memory that it shows.
        self._undo.append((holder, name, before))
        setattr(holder, name, value)

    def restore(self) -> None:
        while self._undo:
            holder, name, value = self._undo.pop()
            delattr(holder, name) if value is _UNSET else setattr(holder, name, value)

    def reseed(self, *entropy: int) -> None:
        """Keep the state, and seed every random generator anew for the rest of the episode."""
        for number, attribute in enumerate(generators(self.env)):
            _seed(attribute.value, np.random.SeedSequence([*entropy, number]))
        global_generators.seed(int(np.random.SeedSequence(entropy).generate_state(1)[0]))

    def luck(self) -> int:
        """Give a number that changes whenever one of its own generators is drawn from."""
        return hash(tuple(_state_of(attribute.value) for attribute in generators(self.env)))

    def _seeded_reset(self, seed: int) -> tuple[Any, dict[str, Any]]:
        """Reset, and also seed the generators that the environment's own `reset` leaves alone."""
        global_generators.seed(seed)
        if not self.needs_seeding:
            return self.env.reset(seed=seed)
        _ = self.unwrapped.np_random  # It is made on first use.
        before = [attribute.value for attribute in generators(self.env)]
        for number, generator in enumerate(before):
            _seed(generator, np.random.SeedSequence([seed, number + 1]))
        begun = self.env.reset(seed=seed)
        for number, (_, name, generator) in enumerate(generators(self.env)):
            if name != "_np_random" and generator not in before:
                _seed(generator, np.random.SeedSequence([seed, number + 1, 1]))
        return begun

    def _fault(self, what: str) -> InputError:
        where = f"At step {self.steps}" if self.steps else "At the reset"
        episode = "an episode" if self._seed is None else f"the episode with seed {self._seed}"
        return InputError(f"{where} of {episode}, {self.name} {what}.")


def _seed(generator: Generator, entropy: np.random.SeedSequence) -> None:
    if isinstance(generator, np.random.Generator):
        generator.bit_generator.state = type(generator.bit_generator)(entropy).state
    else:
        generator.seed(int(entropy.generate_state(1)[0]))


def _state_of(generator: Generator) -> object:
    if isinstance(generator, random.Random):
        return None if isinstance(generator, random.SystemRandom) else generator.getstate()
    state: Mapping[str, Any] = (
        generator.bit_generator.state
        if isinstance(generator, np.random.Generator)
        else generator.get_state(legacy=False)
    )
    parts = (
        part.tobytes() if isinstance(part, np.ndarray) else part
        for part in state["state"].values()
    )
    return *parts, state.get("has_uint32"), state.get("has_gauss")
