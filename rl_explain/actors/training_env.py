"""A model's environment, in the form in which a network learns it."""

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from howcome.rl_explain.actors.algorithm import HORIZON, States
from howcome.rl_explain.model.environment import Info, ModelEnv, Observation
from howcome.rl_explain.model.graph import Graph

# Values should stay near 1, beyond which DQN's loss takes a rare reward for an outlier.
_USUAL_STEPS = 10

Inputs = NDArray[np.float32]


class TrainingEnv(gymnasium.Wrapper[Inputs, np.int64, Observation, np.int64]):
    """Episodes of limited length from states drawn from `starts`, with rewards of a usual size.

    An observation is the features one-hot, and then the action mask.
    """

    def __init__(self, graph: Graph) -> None:
        self._model = ModelEnv(graph)
        super().__init__(self._model)  # type: ignore[arg-type]
        self.starts: States = np.zeros(1, dtype=np.int64)
        self._offsets = np.cumsum([0, *(len(each.values) for each in graph.model.features)])
        self.features = int(self._offsets[-1])
        self._width = self.features + len(graph.model.actions)
        self.observation_space = Box(0, 1, (self._width,))
        sizes = np.abs(graph.reward)
        self._scale = 1 / (float(max(sizes.max(), _USUAL_STEPS * sizes.mean())) or 1)
        self._steps = 0

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Inputs, Info]:
        self._model.reset(seed=seed)
        self._model.state = self.starts.item(self.np_random.integers(len(self.starts)))
        self._steps = 0
        return self._inputs(*self._model.observe()), {}

    def step(self, action: np.int64) -> tuple[Inputs, float, bool, bool, Info]:
        codes, reward, ended, _, info = self._model.step(action)
        self._steps += 1
        return self._inputs(codes, info), reward * self._scale, ended, self._steps == HORIZON, {}

    def unmasked(self, states: slice) -> Inputs:
        """The observations of many states, with every action allowed."""
        places = self._model.graph.codes(states) + self._offsets[:-1]
        inputs = np.zeros((len(places), self._width), dtype=np.float32)
        np.put_along_axis(inputs, places, 1, axis=1)
        inputs[:, self.features :] = 1
        return inputs

    def _inputs(self, codes: Observation, info: Info) -> Inputs:
        inputs = np.zeros(self._width, dtype=np.float32)
        inputs[codes + self._offsets[:-1]] = 1
        mask = info["action_mask"]
        inputs[self.features :] = mask if mask.any() else 1  # In a dead end, any action will do.
        return inputs
