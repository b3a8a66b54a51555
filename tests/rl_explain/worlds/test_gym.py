"""Worlds recovered from Gymnasium environments."""

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Dict, Discrete
from gymnasium.wrappers import TimeLimit, TransformReward
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.rl_explain import InputError, configure_world, explain, load_actor, load_gym

SHORT_PLAN = "down down right down right right"


def world_of(env, description=None, **settings):
    env = gymnasium.make(env, **settings) if isinstance(env, str) else env
    return load_gym(env, np.random.default_rng(0), description=description, samples=30_000)


def first_change(answer):
    assert answer.verdict == "explained"
    return answer.explanations[0].transforms[0]


def best_values(table, discount=0.99):
    """Value iteration straight on the table."""
    values = dict.fromkeys(table, 0.0)
    for _ in range(2200):
        values = {
            state: max(
                sum(p * (r + discount * (not end) * values[after]) for p, after, r, end in entries)
                for entries in row.values()
            )
            for state, row in table.items()
        }
    return values


class TableEnv(gymnasium.Env):
    def __init__(self, table):
        self.P = table
        self.observation_space, self.action_space = Discrete(len(table)), Discrete(len(table[0]))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.s = 0
        return 0, {}

    def step(self, action):
        entries = self.P[self.s][action]
        chosen = self.np_random.choice(len(entries), p=[entry[0] for entry in entries])
        _, self.s, reward, ended = entries[chosen]
        return self.s, reward, ended, False, {}


class Cellar(gymnasium.Env):
    """No table, and observations in a dictionary. A move needs light, and the lamp starts off."""

    observation_space = Dict({"agent": Box(0, 2, (2,), np.int64), "lamp": Discrete(2)})
    action_space = Discrete(5)

    def reset(self, *, seed=None, options=None):
        self.at, self.lamp = np.zeros(2, np.int64), 0
        return {"agent": self.at, "lamp": 0}, {}

    def step(self, action):
        if action == 4:
            self.lamp = 1
        elif self.lamp:
            self.at = np.clip(self.at + [(1, 0), (-1, 0), (0, 1), (0, -1)][action], 0, 2)
        return {"agent": self.at, "lamp": self.lamp}, -1, bool((self.at == 2).all()), False, {}


def test_the_lake_is_explained_by_slipping():
    answer = explain(world_of("FrozenLake-v1"), SHORT_PLAN)

    assert first_change(answer).subject == "slipping"
    assert answer.agent.actions[0] == "left"
    assert answer.agent.value == pytest.approx(0.5420, abs=1e-4)
    assert answer.agent.evidence.success == pytest.approx(0.74, abs=0.01)


def test_on_the_dry_lake_both_short_ways_are_as_good():
    world = world_of("FrozenLake-v1", is_slippery=False)
    answers = [explain(world, plan) for plan in (SHORT_PLAN, "right right down down down right")]

    assert {answer.verdict for answer in answers} == {"as_expected", "equally_good"}
    assert answers[0].agent.value == pytest.approx(0.9510, abs=1e-4)


def test_costly_steps_explain_a_jump_into_a_hole():
    world = world_of("FrozenLake-v1", is_slippery=False, reward_schedule=[1, 0, -0.5])
    answer = explain(world, SHORT_PLAN)

    assert first_change(answer).kind == "reward"
    assert answer.agent.value == pytest.approx(-0.5)


def test_the_taxi_is_explained_by_one_wall():
    answer = explain(configure_world(world_of("Taxi-v4"), state="24"), "east east east pickup")

    assert "wall east of row 0, column 1" in first_change(answer).text
    assert answer.agent.value == pytest.approx(2.1749, abs=1e-4)
    assert sum(answer.expected.evidence.returns.values()) == pytest.approx(answer.expected.value)


def test_sarsa_keeps_off_the_cliff_because_it_explores():
    sarsa = load_actor("sarsa", np.random.default_rng(0))
    answer = explain(world_of("CliffWalking-v1"), "up right*11 down", agent=sarsa)

    assert first_change(answer).kind == "exploration"


def test_the_mountain_cars_engine_is_too_weak():
    world = configure_world(world_of("MountainCar-v0"), state="position=-0.5236,velocity=0")
    answer = explain(world, "right*")

    assert first_change(answer).id == "parameter:force=0.002"
    assert len(answer.explanations[0].actions) == 55
    assert "left" in answer.agent.actions


def test_what_is_not_in_the_table_is_admitted():
    assert (
        "not in the environment's table"
        in explain(world_of("Taxi-v4", fickle_passenger=True)).text
    )


def test_a_reward_wrapper_counts():
    doubled = TransformReward(gymnasium.make("FrozenLake-v1"), lambda reward: 2 * reward)

    assert explain(world_of(doubled)).agent.value == pytest.approx(2 * 0.5420, abs=2e-4)


def test_a_wrapper_that_the_table_knows_nothing_of_leads_to_sampling():
    class Toll(gymnasium.Wrapper):
        def step(self, action):
            observation, reward, *rest = self.env.step(action)
            return observation, reward - 0.01, *rest

    answer = explain(world_of(Toll(gymnasium.make("FrozenLake-v1", is_slippery=False))))

    assert answer.agent.value == pytest.approx(0.99**5 - sum(0.01 * 0.99**n for n in range(6)))
    assert "learnt from" in answer.text


def test_a_rule_is_found_in_samples_and_named_by_the_observations_parts():
    answer = explain(world_of(Cellar()), "south south east east")

    assert first_change(answer).fact == "it changes nothing to move when lamp is 0"
    assert "each action was tried at least" in answer.text


def test_blackjack_is_learnt_well_enough_not_to_hit_on_twenty():
    sampled = load_gym(gymnasium.make("Blackjack-v1"), np.random.default_rng(0), samples=20_000)
    world = configure_world(sampled, state="sum=20,dealer=10,ace=0", episodes=1)

    assert explain(world, "stick").agent.actions == ("stick",)


def test_a_description_names_the_actions():
    names = {"agent": "the cat", "actions": ["down", "up", "right", "left", "light the lamp"]}

    assert explain(world_of(Cellar(), names)).text.startswith("The cat chooses to light the lamp")


@st.composite
def tables(draw):
    states, actions = draw(st.integers(2, 6)), draw(st.integers(1, 3))
    entry = st.tuples(
        st.integers(0, states - 1), st.integers(-3, 3), st.sampled_from([False] * 3 + [True])
    )
    entries = st.lists(entry, min_size=1, max_size=3).map(
        lambda each: [(1 / len(each), *e) for e in each]
    )
    return {state: {action: draw(entries) for action in range(actions)} for state in range(states)}


@given(tables())
@settings(derandomize=True, deadline=None, max_examples=25)
def test_any_table_keeps_its_values(table):
    answer = explain(world_of(TimeLimit(TableEnv(table), 5)), episodes=2)

    assert answer.agent.value == pytest.approx(best_values(table)[0], abs=1e-6)


@pytest.mark.parametrize(
    ("env", "reason"),
    [
        (TableEnv({0: {0: [(0.5, 0, 0, False), (0.5, 0, 0)]}}), r"P\[0\]\[0\] is not a list"),
        (TableEnv({0: {0: [(0.5, 0, 0, False)]}}), "add up to 0.5"),
    ],
)
def test_a_malformed_table_is_refused_with_the_reason(env, reason):
    with pytest.raises(InputError, match=reason):
        world_of(env)
