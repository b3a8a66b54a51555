"""A Python function, or an object with `predict`, as an agent."""

import math
import sys
from collections.abc import Callable, Sequence
from inspect import signature
from typing import Any

import numpy as np
from gymnasium import Space, spaces

from howcome.rl_explain.actors.controller import (
    Controller,
    Ratings,
    Situation,
    best_allowed,
    draw_allowed,
)
from howcome.rl_explain.errors import InputError, unknown

_MASKS = ("mask", "action_mask", "action_masks")


class Answers:
    """Reads an agent's answer: an action, its name, a rating of each, or a tuple led by one."""

    def __init__(self, space: Space[Any], names: Sequence[str], sign: int = 1) -> None:
        self._space, self._names, self._sign = space, list(names), sign

    def as_costs(self, example: Any) -> "Answers | None":
        """Give a reader that negates ratings, if an example of an answer holds any."""
        is_rated = isinstance(self._space, spaces.Discrete) and not isinstance(
            _first(example), str
        )
        if is_rated and len(self._numbers(example)) > 1:
            return Answers(self._space, self._names, -1)
        return None

    def action(self, answer: Any, situation: Situation) -> Any:
        space = self._space
        if isinstance(space, spaces.Discrete):
            if isinstance(answer, int | np.integer) and 0 <= answer - space.start < space.n:
                return int(answer)
            # A mask steers ratings. An action that was chosen outright stands.
            numbers = self.ratings(answer)
            masked = situation.env.has_mask_method and np.count_nonzero(numbers) > 1
            return int(space.start) + best_allowed(numbers, situation, masked=bool(masked))
        if space.shape is None:
            return answer
        numbers = self._numbers(answer)
        if numbers.size != math.prod(space.shape):
            raise self._misfit(answer)
        return numbers.astype(space.dtype).reshape(space.shape)

    def chances(self, answer: Any) -> Ratings | None:
        """Read an answer as a probability for each action, if it is one and leaves a choice."""
        if not isinstance(self._space, spaces.Discrete) or isinstance(answer, int | np.integer):
            return None
        numbers = self.ratings(answer)
        is_open = numbers.min() >= 0 and numbers.max() < 1 and abs(numbers.sum() - 1) < 1e-4
        return numbers if is_open else None

    def drawn(self, answer: Any, situation: Situation) -> Any:
        """Draw an action if the answer holds probabilities, and else take it as it is."""
        if (chances := self.chances(answer)) is None:
            return self.action(answer, situation)
        position = draw_allowed(chances, situation, masked=situation.env.has_mask_method)
        return int(getattr(self._space, "start", 0)) + position

    def ratings(self, answer: Any) -> Ratings:
        space = self._space
        assert isinstance(space, spaces.Discrete)
        if isinstance(name := _first(answer), str):
            if name not in self._names:
                raise unknown("action from the agent", name, self._names)
            answer = self._names.index(name) + space.start
        numbers = self._numbers(answer)
        if len(numbers) == space.n > 1:
            return self._sign * numbers
        if len(numbers) != 1 or numbers[0] - space.start not in range(space.n):
            raise self._misfit(answer)
        return np.eye(1, space.n, int(numbers[0] - space.start)).ravel()

    def _numbers(self, answer: Any) -> Ratings:
        plain = (
            answer
            if math.prod(self._space.shape or ()) == 2 and _is_flat(answer)
            else _first(answer)
        )
        if hasattr(plain, "detach"):
            plain = plain.detach().cpu()
        try:
            numbers = np.array(
                plain.tolist() if hasattr(plain, "tolist") else plain, float
            ).ravel()
        except (TypeError, ValueError):
            raise self._misfit(answer) from None
        if np.isnan(numbers).any():
            raise self._misfit(answer)
        return numbers

    def _misfit(self, answer: Any) -> InputError:
        space, expected = self._space, f"an action in {self._space}"
        if isinstance(space, spaces.Discrete):
            last = space.start + space.n - 1
            expected = f"an action from {space.start} to {last} ({space}), or {space.n} ratings"
        return InputError(f"The agent answered {answer!r:.80}. Expected {expected}.")


class Function(Controller):
    """It may keep a state of its own, so it is given one episode at a time, and every step.

    Besides the observation it gets `info` or `mask`, if it has such a parameter. A method `reset`
    is called as each episode begins.
    """

    batched = False
    remembers = True
    is_code = True

    def __init__(self, agent: Any, answers: Answers, *, draws: bool = False) -> None:
        self._agent, self._answers, self._draws = agent, answers, draws
        self._last_answer: Any = None
        self._predict: Callable[..., Any] = getattr(agent, "predict", agent)
        wanted = _parameters(self._predict)
        self._greedily = {"deterministic": not draws} if "deterministic" in wanted else {}
        self._mask = next((name for name in _MASKS if name in wanted), None)
        self._wants_info = "info" in wanted
        self._resets = callable(getattr(agent, "reset", None))
        self.masked = self._mask is not None
        self.needs_runs = self.masked or self._wants_info or self._resets or draws
        self.is_erratic = self._resets or draws
        self.may_draw = not draws

    def sampler(self) -> "Function | None":
        """It can draw if it has a parameter `deterministic`, or answers with probabilities."""
        answer = self._last_answer
        is_firm = answer is not None and self._answers.chances(answer) is None
        if self._draws or (is_firm and not self._greedily):
            return None
        sampler = Function(self._agent, self._answers, draws=True)
        sampler.is_code = self.is_code
        return sampler

    def minimiser(self) -> "Function | None":
        costs = None if self._last_answer is None else self._answers.as_costs(self._last_answer)
        return Function(self._agent, costs) if costs else None

    def act(self, situations: Sequence[Situation]) -> Sequence[Any]:
        (now,) = situations
        if now.memory is None and self._resets:
            self._agent.reset()
        now.memory = True
        extras: dict[str, Any] = {"info": now.env.info} if self._wants_info else {}
        if self._mask:
            extras[self._mask] = now.env.mask()
        self._last_answer = answer = self._call(now.observation, **extras)
        read = self._answers.drawn if self._draws else self._answers.action
        return [read(answer, now)]

    def rate(self, observations: Sequence[Any]) -> Ratings:
        return np.array(
            [self._answers.ratings(self._call(observation)) for observation in observations]
        )

    def _call(self, observation: Any, **extras: Any) -> Any:
        torch = sys.modules.get("torch")
        if torch and isinstance(self._predict, torch.nn.Module):
            with torch.no_grad():
                return self._predict(torch.as_tensor(observation, dtype=torch.float32)[None])
        return self._predict(observation, **self._greedily, **extras)


def _parameters(function: Callable[..., Any]) -> list[str]:
    try:
        return list(signature(function).parameters)[1:]
    except (TypeError, ValueError):  # Some built-in functions have no signature.
        return []


def _is_flat(answer: Any) -> bool:
    return isinstance(answer, tuple) and all(np.isscalar(rating) for rating in answer)


def _first(answer: Any) -> Any:
    """Stable-Baselines3 adds a recurrent state to its action, and CleanRL further tensors."""
    if isinstance(answer, tuple) and len(answer) > 1 and not isinstance(answer[1], float):
        return answer[0]
    return answer
