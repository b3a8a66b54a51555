"""The figures of an answer from runs add up, and its words agree with them."""

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete

from howcome.rl_explain import explain
from howcome.rl_explain.rollouts import table


class Boiler(gymnasium.Env):
    """Each step of firing pays. Fifteen in a row burst it, which random actions never do."""

    observation_space, action_space = Box(0, 20, (1,)), Discrete(2)

    def __init__(self, report):
        self.report = report

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.pressure = self.steps = 0
        return np.float32([0]), {}

    def step(self, action):
        self.pressure, self.steps = (self.pressure + 1) * int(action), self.steps + 1
        steam, coal, burst = self.np_random.uniform(1, 2), -0.25 * action, self.pressure == 15
        info = {"reward_steam": steam, "reward_coal": coal, **self.report(50.0 * burst)}
        return (
            np.float32([self.pressure]),
            steam + coal - 50 * burst,
            burst,
            self.steps == 20,
            info,
        )


@pytest.mark.parametrize(
    "report",
    [
        lambda loss: {"burst_reward": -loss},
        lambda loss: {"burst_reward": -loss} if loss else {},
        lambda loss: {"burst_penalty": loss, "fee_rate": 3.0} if loss else {},
    ],
)
def test_a_term_that_random_actions_never_meet_is_counted(report):
    measured = explain(Boiler(report), agent=lambda _: 1, episodes=4).measured.agent

    assert measured.terms[next(iter(report(1)))] == -50
    assert sum(measured.terms.values()) == pytest.approx(measured.return_)
    assert not measured.rest


def test_what_no_term_accounts_for_is_told_as_the_rest():
    answer = explain(Boiler(lambda _: {}), agent=lambda _: 1, episodes=4)

    assert answer.measured.agent.rest == pytest.approx(-50)
    assert [cells for label, cells in table.rows(answer) if "the rest" in label] == [["-50"]]
