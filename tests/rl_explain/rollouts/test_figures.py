"""The figures of an answer from runs add up, and its words agree with them."""

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete

from howcome.rl_explain import explain
from howcome.rl_explain.answer import Rating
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


class Field(gymnasium.Env):
    """The harvest depends far more on the year than on the manure, which helps in even years."""

    observation_space, action_space = Box(0, 1, (1,)), Discrete(2)

    def __init__(self, manure=1.0, odd_years=0.0):
        self.manure, self.odd_years = manure, odd_years

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.effect = self.odd_years if (seed or 0) % 2 else 1
        return np.float32([0.5]), {}

    def step(self, action):
        harvest = self.np_random.uniform(0, 100) + self.effect * self.manure
        return np.float32([0.25]), harvest, True, False, {}


def test_a_what_if_is_rated_by_the_change_on_the_same_seeds():
    answer = explain(Field(), agent=lambda _: 0, vary=["manure=5"])

    (variation,) = answer.variations
    assert variation.measurement.interval[0] < answer.measured.agent.return_
    assert variation.rating is Rating.BETTER
    assert "it would earn more" in answer.text
    assert "On the same seeds, the change is 1.04 to 2.96 on average." in answer.text


@pytest.mark.parametrize(("values", "rating"), [("5", "better"), ("2,3,4,5,6", "too_close")])
def test_one_of_several_values_needs_more_evidence(values, rating):
    answer = explain(Field(odd_years=-0.3), agent=lambda _: 0, vary=[f"manure={values}"])

    assert all(variation.gain[0] > 0 for variation in answer.variations)
    assert {variation.rating for variation in answer.variations} == {rating}


class Night(gymnasium.Env):
    """It shows a clock and a level that sinks unevenly, until the episode fails at `end`."""

    observation_space, action_space = Box(-99, 99, (2,)), Discrete(2)

    def __init__(self, end, hour, collapses=False):
        self.end, self.hour, self.collapses = end, hour, collapses

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps = 0
        return self.show(), {}

    def step(self, action):
        self.steps += 1
        ends = self.steps == self.end
        return self.show(), 1.0, ends, False, {"is_success": False, "failed": ends}

    def show(self):
        level = 0 if self.collapses and self.steps == self.end else 40 - self.steps**2 / 100
        return np.float32([(6 + self.steps) % 24 * self.hour, level])


@pytest.mark.parametrize(("end", "hour"), [(17, 1), (18, 1), (20, 1), (20, 1 / 24)])
def test_a_clock_that_starts_anew_is_not_told_as_part_of_an_ending(end, hour):
    ending = explain(Night(end, hour), agent=lambda _: 0, episodes=2).agent.episode.ending

    assert ending == f"fail as “failed” with feature2 at {40 - end**2 / 100:.3g}"


def test_a_collapse_is_told_with_the_values_before_and_after_it():
    answer = explain(Night(21, 1, collapses=True), agent=lambda _: 0, episodes=2)

    assert "with a sudden change in feature2 from 36 to 0" in answer.agent.episode.ending
