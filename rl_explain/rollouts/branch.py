"""What is to be run, and what came of it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.rollouts.adapters import Adapter
from howcome.rl_explain.transforms.environment import EnvChange
from howcome.rl_explain.worlds.gym.attributes import Numbers
from howcome.rl_explain.worlds.gym.monitored import Monitored
from howcome.rl_explain.worlds.gym.observations import ObservationLayout
from howcome.rl_explain.worlds.gym.table import Entry


@dataclass(frozen=True)
class Branch:
    """One episode: `prefix` leads to a moment, `plan` starts there, and then the agent acts.

    Attributes:
        path: The observations that a model expects along the plan. Off them, the agent takes over.
        policy: Instead of a plan, an action for some observations of a world with a table.
        luck: With 0 the episode keeps its seed's luck; any other number redraws it at the moment.
        changes: They take hold at the moment, since a replay would drift under them.
        recorded: Whether to keep every step.
        env: A copy of the environment to go on using. By default one is borrowed.
        until: The step after which to stop, if the rest is not needed.
        asks_throughout: The agent is asked at the steps of the plan too, to see if it agrees.
        adapter: It stands between the agent and the environment.
        layout: By this, a recorded run also keeps its observations in full.
    """

    seed: int
    prefix: tuple[str, ...] = ()
    plan: Plan | None = None
    path: tuple[Hashable, ...] = ()
    policy: Mapping[Hashable, str] = field(default_factory=dict)
    luck: int = 0
    changes: tuple[EnvChange, ...] = ()
    recorded: bool = False
    asks_throughout: bool = False
    env: Monitored | None = None
    until: int | None = None
    adapter: Adapter | None = None
    layout: ObservationLayout | None = None

    def planned(self, step: int, key: Hashable = None) -> str | None:
        """The action for a step of the episode, counted from 0, unless the agent chooses it."""
        position = step - len(self.prefix)
        if self.plan is None or position < 0:
            return self.policy.get(key)
        return (
            self.plan.actions[position] if position < len(self.plan.actions) else self.plan.forever
        )


@dataclass
class Track:
    """Every step of an episode. `numbers` and `sights` also hold the start.

    Attributes:
        own: What the agent chose or would have chosen at each step, if it was asked.
        numbers: The values of the world's `series`.
        sights: A checksum of each innermost observation.
        observed: The numbers of each observation that the agent got.
        rows: If the branch has a layout, each observation that an action followed.
        infos: The `info` of the last step but one, and of the last.
        events: What was achieved, in words that follow "to", with the step.
        transitions: In a world with a table, each observation, action and outcome. These are
            kept whether or not the branch is recorded.
        disallowed: How many of the agent's own actions a mask forbade.
        drew: Something was drawn from a random generator after the moment.
    """

    actions: list[str] = field(default_factory=list)
    own: list[str | None] = field(default_factory=list)
    rewards: list[float] = field(default_factory=list)
    numbers: list[list[float]] = field(default_factory=list)
    sights: list[int] = field(default_factory=list)
    observed: list[Numbers] = field(default_factory=list)
    rows: list[Numbers] = field(default_factory=list)
    infos: list[Mapping[str, Any]] = field(default_factory=list)
    events: dict[str, int] = field(default_factory=dict)
    transitions: list[tuple[Hashable, Any, Entry]] = field(default_factory=list)
    disallowed: int = 0
    drew: bool = False


@dataclass(frozen=True)
class Rollout:
    """How an episode went.

    Attributes:
        value: The discounted return.
        terminated: It came to an end that was not the time limit.
        terms: What each of the world's reward terms added to the return.
        rare_terms: The same, by name, for terms that the world's random episodes never paid.
        info_keys: Those of its last step's `info`.
        info: The flags, numbers and texts in that `info`.
        last: The numbers of its last observation.
        forbidden: The first step of the plan, counted from 1, that the action mask forbade.
    """

    seed: int
    return_: float
    value: float
    steps: int
    terminated: bool
    success: bool | None
    terms: tuple[float, ...] = ()
    rare_terms: Mapping[str, float] = field(default_factory=dict)
    info_keys: tuple[str, ...] = ()
    info: Mapping[str, bool | float | str] = field(default_factory=dict)
    last: Numbers = field(default_factory=lambda: np.zeros(0))
    forbidden: int | None = None
    track: Track = field(default_factory=Track)
