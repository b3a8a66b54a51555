"""Worlds with a table, in which the model alone would mislead or the input is unusual."""

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Discrete
from gymnasium.wrappers import TimeLimit

from howcome.rl_explain import InputError, configure_world, explain, load_gym


def world_of(env, samples=20_000):
    return load_gym(env, np.random.default_rng(0), samples=samples)


def kinds(answer):
    return [each.kind for each in answer.diagnoses]


class Line(gymnasium.Env):
    action_space = Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.at, self.has_key = self.first, False
        return self.at, {}

    def move(self, action):
        self.at = int(np.clip(self.at + 2 * action - 1, 0, self.observation_space.n - 1))


class KeyHall(Line):
    observation_space, first = Discrete(5), 2

    def step(self, action):
        self.move(action)
        self.has_key |= self.at == 0
        opens = self.at == 4 and self.has_key
        return self.at, 10.0 if opens else -0.1, opens, False, {}


class TwoRoads(Line):
    observation_space, first = Discrete(16), 3

    def __init__(self):
        def entry(after):
            return [(1.0, after, {0: 3.0, 15: 10.0}.get(after, 0.0), after in (0, 15))]

        self.P = {s: {0: entry(max(s - 1, 0)), 1: entry(min(s + 1, 15))} for s in range(16)}

    def step(self, action):
        _, self.at, reward, ends = self.P[self.at][action][0]
        return self.at, reward, ends, False, {}


class Shop(gymnasium.Env):
    observation_space, action_space = Discrete(11), Discrete(6)

    def reset(self, *, seed=None, options=None):
        self.stock = 0
        return 0, {}

    def step(self, action):
        self.stock = min(self.stock + action, 10)
        sold = min(self.stock, 1)
        self.stock -= sold
        terms = {
            "sales": 5 * sold,
            "delivery_fee": -6 * (action > 0),
            "holding": -0.1 * self.stock,
        }
        return self.stock, sum(terms.values()), False, False, terms


class Gambler(gymnasium.Env):
    observation_space, action_space = Discrete(101), Discrete(51)

    def __init__(self):
        def bet(capital, stake):
            outcomes = (0.4, capital + stake), (0.6, capital - stake)
            return [(p, after, float(after == 100), after in (0, 100)) for p, after in outcomes]

        self.P = {s: {a: bet(s, min(a, s, 100 - s)) for a in range(51)} for s in range(101)}

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.s = 50
        return 50, {}

    def step(self, action):
        _, self.s, reward, ends = self.P[self.s][action][self.np_random.random() >= 0.4]
        return self.s, reward, ends, False, {}


def test_a_key_that_the_observation_leaves_out_is_found_and_the_answer_comes_from_runs():
    answer = explain(world_of(TimeLimit(KeyHall(), 30)), "0 0 1 1 1 1")

    assert kinds(answer)[0] == "hidden_state"
    assert answer.measured.expected.return_ == pytest.approx(9.5)
    assert answer.verdict == "agent_suboptimal"


def test_a_way_that_the_time_limit_cuts_off_is_not_called_better():
    answer = explain(world_of(TimeLimit(TwoRoads(), 8)), "1*12", agent=lambda _: 0)

    assert (answer.verdict, kinds(answer)) == ("explained", ["time_limit"])
    assert (answer.measured.agent.return_, answer.measured.expected.return_) == (3, 0)
    assert answer.explanations[0].transforms[0].id == "time_limit:12"


def test_the_terms_in_info_name_the_delivery_fee():
    answer = explain(world_of(TimeLimit(Shop(), 30)), "1 1 1")

    assert "the delivery fee costs 6" in answer.explanations[0].text
    assert sum(answer.agent.evidence.returns.values()) == pytest.approx(answer.agent.value)


def test_without_a_discount_the_gambler_wins_two_times_in_five_and_two_stakes_tie():
    world = configure_world(world_of(Gambler()), discount=1)
    at_51 = [explain(configure_world(world, state="51"), stake).verdict for stake in ("1", "49")]

    assert explain(world).agent.value == pytest.approx(0.4)
    assert sorted(at_51) == ["as_expected", "equally_good"]


def test_without_a_discount_a_world_that_never_ends_is_refused():
    with pytest.raises(InputError, match="Give a discount below 1"):
        explain(configure_world(world_of(TimeLimit(Shop(), 30), 5_000), discount=1))


def test_noise_in_the_samples_never_makes_the_textbooks_blackjack_suboptimal():
    def textbook(seen):
        total, dealer, ace = seen
        if ace:
            return int(total < (19 if dealer in (1, 9, 10) else 18))
        return int(total < (17 if dealer == 1 or dealer > 6 else 13 if dealer < 4 else 12))

    world = world_of(gymnasium.make("Blackjack-v1"), samples=10_000)
    found = []
    for total, dealer in [
        (12, 2),
        (12, 3),
        (12, 4),
        (13, 2),
        (14, 3),
        (15, 10),
        (16, 9),
        (16, 10),
    ]:
        there = configure_world(world, state=f"sum={total},dealer={dealer},ace=0", episodes=1)
        other = str(1 - textbook((total, dealer, 0)))
        answer = explain(there, other, agent=textbook, depth=1)
        found.append((answer.verdict, answer.diagnoses, answer.faults.loss))

    assert set(found) == {("too_close", (), None)}


def test_the_real_returns_of_both_ways_come_with_an_answer_from_a_table():
    measured = explain(world_of(gymnasium.make("CliffWalking-v1")), "right", depth=1).measured

    assert (measured.agent.return_, measured.expected.return_) == (-13, -113)


def test_an_action_that_the_mask_forbids_is_never_sampled():
    class Strict(KeyHall):
        def action_masks(self):
            return [self.at > 0, True]

        def step(self, action):
            assert self.action_masks()[action]
            self.move(action)
            return self.at, -1.0, self.at == 4, False, {}

    assert explain(world_of(Strict(), 5_000)).agent.actions == ("1", "1")


def test_actions_and_states_that_count_from_another_number_are_not_off_by_one():
    class Offset(gymnasium.Env):
        observation_space, action_space = Discrete(3, start=1), Discrete(3, start=-1)

        def reset(self, *, seed=None, options=None):
            self.at = 1
            return 1, {}

        def step(self, action):
            self.at = int(np.clip(self.at + action, 1, 3))
            return self.at, -1.0, self.at == 3, False, {}

    table = np.array([[0, 0, 1], [0, 0, 1], [1, 0, 0]])
    for agent in (table, lambda _: 1):
        answer = explain(world_of(Offset(), 5_000), "1 1", agent=agent)
        assert (answer.verdict, answer.measured.agent.return_) == ("as_expected", -2)
