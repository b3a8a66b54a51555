"""Faults of a user's own table, in an environment whose model is solved."""

import random

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Discrete
from gymnasium.wrappers import TimeLimit

from howcome.rl_explain import explain


def q_values(env, discount=0.99, reward=lambda paid: paid, *, past_the_end=False):
    """Value iteration on the environment's own table, as its owner might write it."""
    table = env.unwrapped.P
    q = np.zeros((len(table), len(table[0])))
    for _ in range(600):
        values = q.max(axis=1)
        for state, row in table.items():
            for action, outcomes in row.items():
                q[state, action] = sum(
                    chance * (reward(paid) + discount * values[to] * (past_the_end or not ends))
                    for chance, to, paid, ends in outcomes
                )
    return q


class Tabular(gymnasium.Env):
    def __init__(self, table):
        self.P = table
        self.observation_space, self.action_space = Discrete(len(table)), Discrete(len(table[0]))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.s = 0
        return 0, {}

    def step(self, action):
        outcomes = self.P[self.s][int(action)]
        drawn = self.np_random.choice(len(outcomes), p=[outcome[0] for outcome in outcomes])
        _, self.s, paid, ends = outcomes[drawn]
        return self.s, paid, ends, False, {}


def ladder():
    """Step off for 2, or climb all seven rungs for 10."""
    return Tabular(
        {
            rung: {
                0: [(1, rung, 2, True)],
                1: [(1, min(rung + 1, 6), 10 * (rung == 6), rung == 6)],
            }
            for rung in range(7)
        }
    )


@pytest.fixture(scope="module")
def cliff():
    env = gymnasium.make("CliffWalking-v1")
    return env, q_values(env)


def test_a_best_table_is_told_so_first(cliff):
    env, q = cliff

    assert explain(env, agent=q).text.startswith("I found nothing wrong with it")


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda q: -q, "ratings seem to be costs"),
        (lambda q: q[:, [1, 0, 2, 3]], "send “right” as “up” and “up” as “right”"),
        (lambda q: q.reshape(4, 12, 4).transpose(1, 0, 2).reshape(48, 4), "grid of 4 by 12"),
        (lambda q: np.roll(q, 1, axis=0), "add 1 to its observation"),
    ],
)
def test_a_table_that_is_read_wrongly_is_named(cliff, slip, said):
    env, q = cliff

    assert said in explain(env, agent=slip(q)).diagnoses[0].text


def test_a_function_that_explores_is_not_taken_for_a_table(cliff):
    env, q = cliff

    def exploring(state):
        return random.randrange(4) if random.random() < 0.3 else int(q[state].argmax())

    assert explain(env, agent=exploring).diagnoses[0].kind == "random_choices"


def test_a_short_discount_is_named_only_if_the_table_has_seen_the_later_reward():
    learnt = q_values(ladder(), 0.6)
    unexplored = np.zeros((7, 2))
    unexplored[0] = 2, 0

    kinds = [explain(ladder(), agent=q).diagnoses[0].kind for q in (learnt, unexplored)]

    assert kinds == ["other_discount", "untrained"]


def test_a_better_way_at_a_later_step_goes_on_to_the_short_discount():
    rows = ladder().P
    rows[0][0] = [(1, 1, 0, False)]
    env = Tabular(rows)

    answer = explain(env, "1*", agent=q_values(env, 0.6), at=2)

    assert (answer.verdict, answer.diagnoses[0].kind) == ("agent_suboptimal", "other_discount")


def test_a_short_discount_is_read_from_the_values_along_one_episode():
    """Rust costs more at each step, and a repair that costs 6 removes it."""
    rows = {
        age: {0: [(1, min(age + 1, 9), -age / 2, False)], 1: [(1, 0, -6, False)]}
        for age in range(10)
    }
    env = TimeLimit(Tabular(rows), 20)

    (fault,) = explain(env, "1", agent=q_values(env, 0.2), at=8).diagnoses

    assert (fault.sign, fault.evidence["discount"]) == ("fitted", 0.2)
    assert fault.evidence["own"] > fault.evidence["yours"]


def test_a_renumbering_that_only_helps_is_given_with_both_readings(cliff):
    env, q = cliff
    detour = q.copy()
    detour[24, 0] = detour[12:23, 1] = detour[23, 2] = 0

    exact, rough = (explain(env, agent=one[:, [1, 0, 2, 3]]).findings for one in (q, detour))

    assert exact.startswith("Its actions seem to be in the wrong order")
    assert rough.startswith("It earns less than it could")
    assert "two readings" in rough


def test_values_that_run_on_past_the_end_are_named():
    q = q_values(ladder(), past_the_end=True)
    q[1:, 1] = np.linspace(3, 10, 6)  # The last rung leads nowhere that has a value.
    q[0, 1] = 3

    assert explain(ladder(), agent=q).diagnoses[0].kind == "terminal_value"


def test_values_that_were_learnt_from_clipped_rewards_are_named():
    bet = [(0.8, 0, 1, False), (0.2, 1, -30, False)]
    rows = {
        0: {0: bet, 1: [(1, 0, 0.1, False)]},
        1: {0: [(1, 0, 0, False)], 1: [(1, 0, 0, False)]},
    }
    env = TimeLimit(Tabular(rows), 50)
    q = q_values(env, 0.7, lambda paid: np.clip(paid, -1, 1))

    assert explain(env, agent=q).diagnoses[0].kind == "other_reward"


def test_a_table_that_was_made_without_slipping_is_named():
    q = q_values(gymnasium.make("FrozenLake-v1", is_slippery=False))

    fault = explain(gymnasium.make("FrozenLake-v1"), agent=q).diagnoses[0]

    assert (fault.kind, fault.evidence["belief"]) == ("other_world", "it never slipped")


def test_a_key_that_the_observation_leaves_out_is_pointed_to():
    class Locked(gymnasium.Env):
        observation_space, action_space = Discrete(5), Discrete(2)

        def reset(self, *, seed=None, options=None):
            self.room, self.has_key = 2, False
            return self.room, {}

        def step(self, action):
            self.room = int(np.clip(self.room + 2 * action - 1, 0, 4))
            self.has_key |= self.room == 0
            is_out = self.room == 4 and self.has_key
            return self.room, 5 * is_out - 0.1, is_out, False, {"is_success": is_out}

    answer = explain(TimeLimit(Locked(), 40), agent=np.ones(5))

    assert "leaves out “has_key”" in answer.findings


def test_a_bonus_that_is_known_by_its_amount_is_not_said_to_pay_that_amount():
    rows = {
        0: {0: [(1, 1, 0, False)], 1: [(1, 1, 0, False)]},
        1: {0: [(1, 0, 4, False)], 1: [(1, 2, 0, False)]},
        2: {0: [(1, 0, 5, False)], 1: [(1, 0, 0, False)]},
    }

    text = explain(TimeLimit(Tabular(rows), 20), "0 1 0").text

    assert "missed that the bonus of" in text
    assert not any(f"of {size} pays {size}" in text for size in (4, 5))
