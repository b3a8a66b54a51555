"""A cost that is paid, and an input from the future."""

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete

from howcome.rl_explain import explain
from simulators import Chase, Prices, chase, kinds


def test_a_cost_that_is_paid_is_named_with_the_return_as_it_was_meant():
    class Paying(Chase):
        def pay(self, info):
            return -info["gap"] + info["fuel_cost"]

    (fault,) = explain(Paying(), agent=chase, episodes=10).diagnoses

    meant = explain(Chase(), agent=chase, episodes=10).measured.agent.return_
    assert (fault.kind, fault.evidence["term"]) == ("reward_sign", "fuel_cost")
    assert fault.evidence["mended"] == pytest.approx(meant)


@pytest.mark.parametrize(("ahead", "found"), [(1, ["future_leak"]), (0, [])])
def test_a_window_is_a_leak_only_if_it_reaches_into_the_future(ahead, found):
    assert kinds(explain(Prices(ahead), agent=lambda seen: int(seen[1] > seen[0]))) == found


class Smoothed(gymnasium.Env):
    """Bet on the next draw, given the last two and an average that is centred on the last."""

    observation_space, action_space = Box(-10, 10, (3,)), Discrete(3)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.draws, self.now = self.np_random.normal(size=64), 1
        return self.show(), {}

    def step(self, action):
        self.now += 1
        return self.show(), (action - 1) * self.draws[self.now], False, self.now == 61, {}

    def show(self):
        around = self.draws[self.now - 1 : self.now + 2]
        return np.float32([around[1], around[0], around.mean()])


def test_a_leak_that_takes_several_inputs_to_read_is_named():
    answer = explain(Smoothed(), agent=lambda seen: 2 * int(3 * seen[2] > seen[0] + seen[1]))

    (leak,) = answer.diagnoses
    assert (leak.kind, leak.evidence["inputs"]) == ("future_leak", [2])
