"""Named faults, and answers that claim no more than the environment shows."""

import gymnasium
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.rl_explain import (
    configure_world,
    explain,
    load_actor,
    load_gym,
    load_world,
    world_names,
)


class Table(gymnasium.Env):
    """`rule(state, action)` gives the next state, the reward and whether the episode ends."""

    def __init__(self, states, actions, start, rule):
        self.observation_space = gymnasium.spaces.Discrete(states)
        self.action_space = gymnasium.spaces.Discrete(actions)
        self.P = {s: {a: [(1.0, *rule(s, a))] for a in range(actions)} for s in range(states)}
        self.start = start

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.state = self.start
        return self.state, {}

    def step(self, action):
        ((_, self.state, reward, ends),) = self.P[self.state][int(action)]
        return self.state, reward, ends, False, {}


def corridor(cells, start, pays, ends, step=0.0):
    def rule(state, action):
        after = min(max(state + (-1, 1)[action], 0), cells - 1)
        return after, pays.get(after, step) if after != state else step, after in ends

    return Table(cells, 2, start, rule)


def world_of(env):
    return load_gym(env, np.random.default_rng(0))


def kinds(answer):
    return [each.kind for each in answer.diagnoses]


def corridor_values(env, discount):
    q = np.zeros((len(env.P), 2))
    for _ in range(200):
        for state, action in np.ndindex(q.shape):
            ((_, after, reward, ends),) = env.P[state][action]
            q[state, action] = reward + (0 if ends else discount * q[after].max())
    return q


@pytest.mark.parametrize("expect", [None, "1*5"])
def test_a_bonus_that_pays_each_time_is_a_reward_loop(expect):
    answer = explain(world_of(corridor(6, 0, {2: 1, 5: 10}, {5})), expect)

    assert kinds(answer) == ["reward_loop"]
    assert answer.diagnoses[0].evidence.items() >= {("bonus", 1), ("prize", 10)}
    assert all("bonus" in each.transforms[0].id for each in answer.explanations[:1])
    assert "each step costs nothing" not in answer.text


def test_jumping_into_a_hole_to_stop_the_cost_is_an_early_exit():
    lake = gymnasium.make("FrozenLake-v1", is_slippery=False, reward_schedule=(1, 0, -0.5))

    (found,) = explain(world_of(lake)).diagnoses

    assert found.kind == "early_exit"
    assert found.evidence["cost"] == pytest.approx(5 * 0.5, abs=1e-3)


def test_a_way_that_is_longer_than_the_time_limit_is_cut_off():
    env = gymnasium.wrappers.TimeLimit(corridor(16, 3, {0: 3, 15: 10}, {0, 15}), 8)

    assert "time_limit" in kinds(explain(world_of(env), agent=np.ones(16)))


@pytest.mark.parametrize(("as_values", "sign"), [(True, "values"), (False, "choices")])
def test_a_short_sighted_table_has_another_discount(as_values, sign):
    env = corridor(16, 3, {0: 3, 15: 10}, {0, 15})
    q = corridor_values(env, 0.7)

    (found,) = explain(world_of(env), agent=q if as_values else q.argmax(axis=1)).diagnoses

    assert (found.kind, found.sign, found.evidence["own"]) == ("other_discount", sign, 0.7)


def test_a_table_is_not_faulted_at_its_own_discount():
    env = corridor(16, 3, {0: 3, 15: 10}, {0, 15})
    world = configure_world(world_of(env), discount=0.7)

    assert not explain(world, agent=corridor_values(env, 0.7)).diagnoses


def test_a_table_that_settled_for_the_near_prize_has_never_learnt_the_far_one():
    q = np.zeros((16, 2))
    q[1:4, 0] = 3 * 0.99 ** np.arange(3)

    (found,) = explain(world_of(corridor(16, 3, {0: 3, 15: 10}, {0, 15})), agent=q).diagnoses

    assert (found.kind, found.sign) == ("untrained", "unexplored")
    assert "state is 4" in found.text


def test_sarsa_by_the_cliff_is_cautious_from_exploration():
    options = {"epsilon": 0.1, "alpha": 0.1, "episodes": 5000}
    sarsa = load_actor("sarsa", np.random.default_rng(0), settings=options)

    assert kinds(explain(world_of(gymnasium.make("CliffWalking-v1")), agent=sarsa)) == [
        "exploration"
    ]


def test_a_learner_is_not_said_to_have_another_discount_than_it_was_given():
    answer = explain(load_world("tireworld"), agent=load_actor("cem", np.random.default_rng(0)))

    assert answer.faults.loss
    assert "other_discount" not in kinds(answer)


def test_jumps_of_any_size_make_no_grid():
    def stake(capital, action):
        after = min(max(capital + (action // 2 + 1) * (-1, 1)[action % 2], 0), 30)
        return after, float(after == 30), after == 30

    assert len(world_of(Table(31, 20, 15, stake)).model.features) == 1


@pytest.fixture(scope="module")
def taxi():
    return configure_world(world_of(gymnasium.make("Taxi-v4")), state="24")


@pytest.mark.parametrize("expect", [None, "south", "east east east pickup"])
def test_a_taxi_that_always_goes_west_never_arrives(taxi, expect):
    answer = explain(taxi, expect, agent=np.full(500, 3))

    assert kinds(answer) == ["loop"]
    assert answer.agent.value == pytest.approx(-100)
    assert answer.difference.agent_value == pytest.approx(-100)
    assert answer.verdict in (None, "agent_suboptimal")


def test_no_wall_explains_an_agent_that_gets_nowhere(taxi):
    answer = explain(taxi, "east east east pickup", agent=np.zeros(500))  # always south

    assert answer.verdict == "agent_suboptimal"
    assert "it gets only -100" in answer.text


@pytest.mark.parametrize("name", world_names())
def test_the_best_agent_of_a_bundled_world_is_healthy(name):
    assert not explain(load_world(name)).diagnoses


@given(st.integers(4, 12), st.floats(-2, 0), st.floats(0.5, 50))
@settings(derandomize=True, deadline=None, max_examples=15)
def test_a_solved_corridor_with_one_goal_is_healthy(cells, step, prize):
    env = corridor(cells, 0, {cells - 1: prize}, {cells - 1}, step)

    assert not explain(world_of(env), agent=corridor_values(env, 0.99)).diagnoses


def test_an_order_that_just_replaces_the_sale_is_not_impossible():
    def shop(stock, order):
        held = min(stock + order, 10)
        left = max(held - 1, 0)
        return left, 5 * (held > 0) - 6 * (order > 0) - 0.1 * left, False

    world = world_of(Table(11, 6, 0, shop))

    assert not any(action.preconditions for action in world.model.actions)
    assert "not take action 1" not in explain(world, "1 1 1").text


def test_an_ending_that_only_stops_the_pay_is_no_goal():
    answer = explain(world_of(corridor(5, 2, {0: 0}, {0}, step=1)), "0 0")

    assert "goal" not in answer.text
    assert (answer.expected.evidence.success, answer.diagnoses) == (0, ())


def test_text_table_and_picture_follow_the_taxi_until_its_tank_is_empty():
    answer = explain(load_world("fuel-taxi"), "north")
    table, way = dict(answer.evidence_table()), answer.ways()[1]
    five_steps_and_stranded = -sum(0.99**step for step in range(5)) - 100 * 0.99**5

    assert "run out of fuel at step 6" in answer.text
    assert (len(way.phrases), way.mishap) == (6, "it would run out of fuel")
    assert float(table["Value"][1]) == pytest.approx(five_steps_and_stranded, abs=1e-4)
    assert table["Chance of success"] == ["100%", "0%"]
    assert answer.expected.value == pytest.approx(64.54, abs=0.01)


def test_the_figures_on_the_lake_are_those_of_the_way_that_is_drawn():
    lake = load_world("frozen-lake")
    short = explain(lake, "down down")
    drawn = " ".join(phrase.removeprefix("go ") for phrase in short.ways()[1].phrases)

    assert len(drawn.split()) == 6
    assert short.evidence_table() == explain(lake, drawn).evidence_table()
