"""One copy of a user's environment: its faults become bad input, and changes can be undone."""

import math
import random
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from gymnasium import Env, Wrapper
from numpy.typing import NDArray

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.watchdog import Hang, beat, failure
from howcome.rl_explain.worlds.gym.reward_terms import Term
from howcome.rl_explain.worlds.gym.wrappers import Tap, layers, tapped

Start = Callable[[Any], Any]
"""Puts the innermost environment into a state after each reset, and gives its observation."""

_Source = np.random.Generator | np.random.RandomState | random.Random
_UNSET = object()


class Monitored(Wrapper[Any, Any, Any, Any]):
    """The outermost wrapper of every environment that is stepped here.

    Attributes:
        steps: Those taken in this episode.
        weights: Reward terms that count so many times as much as they really do.
        obeys_mask: False while an action that the mask forbids may be tried all the same.
    """

    def __init__(self, env: Env[Any, Any], name: str, start: Start | None = None) -> None:
        env, self.tap = tapped(env)
        super().__init__(env)
        self.name, self.start = name, start
        self.steps = 0
        self.weights: Mapping[Term, float] = {}
        self.obeys_mask = True
        self.info: Mapping[str, Any] = {}
        self._seed: int | None = None
        self._undo: list[tuple[object, str, object]] = []
        self._masks = next(
            (each.action_masks for each in layers(env) if hasattr(each, "action_masks")), None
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
            observation, info = self.env.reset(seed=seed)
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
        self._undo.append((holder, name, getattr(holder, name, _UNSET)))
        setattr(holder, name, value)

    def restore(self) -> None:
        while self._undo:
            holder, name, value = self._undo.pop()
            delattr(holder, name) if value is _UNSET else setattr(holder, name, value)

    def reseed(self, seed: int) -> None:
        """Keep the state, and give the rest of the episode other luck."""
        for number, (_, _, source) in enumerate(self.sources_of_chance()):
            entropy = np.random.SeedSequence([seed, self._seed or 0, number])
            if isinstance(source, np.random.Generator):
                source.bit_generator.state = type(source.bit_generator)(entropy).state
            else:
                source.seed(int(entropy.generate_state(1)[0]))

    def luck(self) -> int:
        """A number that changes whenever anything is drawn, from the global generators too."""
        states = [random.getstate(), _state_of(np.random.get_state(legacy=False))]
        for _, _, source in self.sources_of_chance():
            if isinstance(source, np.random.Generator):
                states.append(_state_of(source.bit_generator.state))
            elif isinstance(source, np.random.RandomState):
                states.append(_state_of(source.get_state(legacy=False)))
            else:
                states.append(source.getstate())
        return hash(tuple(states))

    def sources_of_chance(self) -> Iterator[tuple[object, str, _Source]]:
        """Each random generator, with the layer and the attribute that hold it."""
        for layer in layers(self.env):
            for name, value in list(vars(layer).items()):
                if isinstance(value, _Source) and not isinstance(layer, Tap):
                    yield layer, name, value

    def _fault(self, what: str) -> InputError:
        where = f"At step {self.steps}" if self.steps else "At the reset"
        episode = "an episode" if self._seed is None else f"the episode with seed {self._seed}"
        return InputError(f"{where} of {episode}, {self.name} {what}.")


def _state_of(state: Mapping[str, Any]) -> tuple[Any, ...]:
    inner = (np.asarray(each).tolist() for each in state["state"].values())
    return (str(list(inner)), state.get("has_uint32"), state.get("has_gauss"))
