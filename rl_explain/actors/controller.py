"""What acts in a real environment, for many episodes at a time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from gymnasium import Env, Space
from numpy.typing import NDArray

from howcome.rl_explain.budget import Budget

Ratings = NDArray[np.float64]


class Running(Protocol):
    """An environment in the middle of an episode."""

    @property
    def info(self) -> Mapping[str, Any]: ...

    @property
    def inner(self) -> Any:
        """The last observation, as it was before any wrapper."""

    @property
    def unwrapped(self) -> Any: ...

    @property
    def has_mask_method(self) -> bool: ...

    def mask(self) -> NDArray[np.bool_] | None: ...


@dataclass(slots=True)
class Situation:
    """`memory` is the controller's own, and None when an episode begins.

    It is `overruled` if the last action was not the controller's.
    """

    observation: Any
    env: Running
    memory: Any = None
    overruled: bool = False


class Controller(ABC):
    """An agent as an environment meets it.

    Attributes:
        batched: It can follow several episodes at once.
        remembers: It has to see every step, also those at which it does not choose.
        masked: It was made to choose among the actions that a mask allows.
        needs_runs: Its choice depends on more than the observation, so no table can hold it.
        solves: It is a solver of ours, and not an agent of the user's.
        grid_points: The size of the grid on which a solver has approximated its policy.
        discount: The one that it was trained or solved with, if that is known.
        lacks_normalization: It was trained behind `VecNormalize`, and has not got its statistics.
        last_observations: Those that its training ended on, as it got them and as they were given.
            They tell the same of a checkpoint that leaves it open.
        action_space: The actions that it gives, if that is known.
        is_code: It is a function, which need never have been trained.
        may_draw: It runs the user's own code, which may draw at random or keep things unasked.
        is_erratic: It may answer one observation in several ways, from a memory or by chance.
        training_moments: The mean and standard deviation of its inputs in training, if known.
        training_steps: How many steps it was trained for, if that is known.
    """

    batched = True
    remembers = False
    masked = False
    needs_runs = False
    solves = False
    grid_points: int | None = None
    discount: float | None = None
    lacks_normalization = False
    last_observations: tuple[Any, Any] | None = None
    action_space: Space[Any] | None = None
    is_code = False
    may_draw = False
    is_erratic = False
    training_steps: int | None = None
    training_moments: tuple[NDArray[Any], NDArray[Any]] | None = None

    @abstractmethod
    def act(self, situations: Sequence[Situation]) -> Sequence[Any]:
        """An action for each, as the environment takes it."""

    @property
    def reads_observations(self) -> bool:
        """Whether it goes by the observation that it is given, and not by the true state."""
        return not self.solves

    def sampler(self) -> "Controller | None":
        """Give the same agent drawing its actions as in training, if it can do that."""
        return None

    def minimiser(self) -> "Controller | None":
        """Give the same agent taking the action that it rates lowest, if it rates them."""
        return None

    def under(self, changes: tuple[Any, ...]) -> "Controller":
        """For a solver, the one that is best in the environment so changed."""
        return self

    @property
    def tuning_steps(self) -> int:
        """How many steps `tuned` trains for; 0 if it cannot be trained."""
        return 0

    def tuned(self, env: Callable[[], Env[Any, Any]], seed: int, budget: Budget) -> "Controller":
        """A copy that has been trained further. Raises StoppedError when the time is up."""
        raise NotImplementedError


def draw_allowed(chances: Ratings, situation: Situation, *, masked: bool) -> int:
    """Draw an action's position from numpy's global generator, which each episode seeds."""
    mask = situation.env.mask() if masked else None
    if mask is not None:
        chances = np.where(mask, chances + 1e-12, 0)
    total = np.cumsum(chances)
    return int(np.searchsorted(total, np.random.random() * total[-1], side="right"))


def best_allowed(ratings: Ratings, situation: Situation, *, masked: bool) -> int:
    """The position of the best action; among equals, the first."""
    mask = situation.env.mask() if masked else None
    return int(np.argmax(ratings if mask is None else np.where(mask, ratings, -np.inf)))
