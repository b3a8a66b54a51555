"""The worth and the chance of success that are given for an expected way belong together."""

import gymnasium
import pytest
from gymnasium.spaces import Discrete

from howcome.rl_explain import explain
from howcome.rl_explain.phrases import number
from howcome.service.skills.why.model_facts import in_short


class Ford(gymnasium.Env):
    """Two steps cross a river. To walk is safe, and each leap fails half of the time."""

    observation_space, action_space = Discrete(4), Discrete(2)

    def __init__(self):
        self.P = {at: {action: [(1.0, at, 0, True)] for action in (0, 1)} for at in (2, 3)}
        for at, reward in ((0, -1), (1, 20)):
            across = at + 1, reward, at == 1
            self.P[at] = {0: [(1.0, *across)], 1: [(0.5, *across), (0.5, 3, -10, True)]}

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.at = 0
        return 0, {}

    def step(self, action):
        entries = self.P[self.at][int(action)]
        _, self.at, reward, ends = entries[self.np_random.integers(len(entries))]
        return self.at, reward, ends, False, {}


@pytest.mark.parametrize(
    ("plan", "whose", "then", "success"),
    [("1", "yours", 20, "50%"), ("1 1", "your whole plan", 5, "25%")],
)
def test_a_plan_is_valued_as_far_as_its_chance_of_success_is(plan, whose, then, success):
    text = in_short(explain(Ford(), plan))

    assert f"and {whose} {number(0.5 * (-1 + 0.99 * then) - 5)}, so yours is behind" in text
    assert text.endswith(f"and yours {success}.")
