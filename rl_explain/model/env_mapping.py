"""What a world remembers of the environment that it was recovered from."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from gymnasium import Space

from howcome.rl_explain.model import State


@dataclass(frozen=True, eq=False)
class EnvMapping:
    """The link between the model's states and the environment's.

    Attributes:
        keys: For each state, its observation as a plain number or tuple, before any wrapper.
        observe: What an agent is shown for such a key, through all observation wrappers.
        space: The space of what it is shown.
        shape: The shape of a table with one entry for each key.
        first: The key at the start of such a table, where that is not all zeros.
        bins: For a table over continuous observations, the edges between the bins of each number.
        notes: What every answer about this world has to admit.
        samples: How often each action was tried in each state, if the model was learnt.
    """

    keys: Mapping[State, Hashable]
    observe: Callable[[Hashable], Any]
    space: Space[Any]
    shape: tuple[int, ...]
    time_limit: int | None = None
    notes: tuple[str, ...] = ()
    samples: Mapping[tuple[State, str], int] = field(default_factory=dict)
    first: tuple[int, ...] = ()
    bins: tuple[tuple[float, ...], ...] = ()
    action_space: Space[Any] | None = None
