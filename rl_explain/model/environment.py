"""Any model, transformed or not, as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete
from numpy.typing import NDArray

from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model import Model
from howcome.rl_explain.model.graph import Graph, explore
from howcome.rl_explain.model.reachability import END, STUCK

Observation = NDArray[np.int64]
Info = dict[str, Any]


class ModelEnv(gymnasium.Env[Observation, np.int64]):
    """An observation holds each feature's code, and an action is a place in `model.actions`.

    `info["action_mask"]` marks the actions that can be chosen. Any other changes nothing and gets
    the model's lowest reward, or 0 if that is lower, so it never gains anything. In a dead end,
    every action gets the reward of a dead end. The step that ends an episode repeats the last
    observation. There is no limit on steps but the model's own.
    """

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.state = 0
        self.observation_space = MultiDiscrete([len(each.values) for each in graph.model.features])
        self.action_space = Discrete(len(graph.model.actions))
        self._penalty = min(float(graph.reward.min()), 0.0)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self.state = 0
        return self.observe()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, Info]:
        if not 0 <= action < len(self.graph.model.actions):
            raise InputError(f"The action {action!r} is not in {self.action_space}.")
        choice = self._choice(int(action))
        reward, ended = (self._penalty, False) if choice is None else self._take(choice)
        observation, info = self.observe()
        return observation, reward, ended, False, info

    def observe(self) -> tuple[Observation, Info]:
        actions = self.graph.action[self._choices()]
        mask = np.zeros(len(self.graph.model.actions), dtype=np.int8)
        mask[actions[actions != STUCK]] = 1
        return self.graph.codes(self.state), {"action_mask": mask}

    def _choices(self) -> range:
        """The graph's choices in the present state."""
        return range(*self.graph.first_choice[self.state : self.state + 2].tolist())

    def _choice(self, action: int) -> int | None:
        actions = self.graph.action
        return next(
            (each for each in self._choices() if actions.item(each) in (action, STUCK)), None
        )

    def _take(self, choice: int) -> tuple[float, bool]:
        """Make a choice; give the reward, and whether the episode has ended."""
        graph = self.graph
        transition, last = graph.first_transition[choice : choice + 2].tolist()
        luck = self.np_random.random()
        while transition < last - 1 and luck >= graph.probability.item(transition):
            luck -= graph.probability.item(transition)
            transition += 1
        successor = graph.successor.item(transition)
        if successor != END:
            self.state = successor
        return graph.reward.item(transition), successor == END


def make_env(model: Model) -> ModelEnv:
    """The model as a Gymnasium environment. Raises InputError past the limit of states."""
    return ModelEnv(explore(model))
