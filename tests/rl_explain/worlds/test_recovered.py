"""What is said of a model that was read from a table, or learnt from samples, is true."""

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete, MultiBinary

from howcome.rl_explain import configure_world, explain, load_gym


class Kiln(gymnasium.Env):
    """Firing wears the lining two times in five, and relining mends it."""

    observation_space, action_space = Discrete(6), Discrete(2)

    def __init__(self):
        self.P = {
            wear: {
                0: [(0.6, wear, profit, False), (0.4, min(wear + 1, 5), profit, False)],
                1: [(1.0, 0, -12, False)],
            }
            for wear, profit in enumerate([10, 9, 7, 4, 1, -3])
        }

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.wear = 0
        return 0, {}

    def step(self, action):
        outcomes = self.P[self.wear][int(action)]
        at = self.np_random.choice(len(outcomes), p=[outcome[0] for outcome in outcomes])
        _, self.wear, reward, _ = outcomes[at]
        return self.wear, reward, False, False, {}


class Rucksack(gymnasium.Env):
    """It is full after any two things."""

    observation_space, action_space = MultiBinary(3), Discrete(3)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.packed = np.zeros(3, np.int8)
        return self.packed.copy(), {}

    def step(self, action):
        value = 0 if self.packed[action] else (13, 10, 2)[action]
        self.packed[action] = 1
        return self.packed.copy(), value, bool(self.packed.sum() == 2), False, {}


def world_of(env):
    return load_gym(env, np.random.default_rng(0), samples=3000)


def test_the_usual_outcome_is_the_likeliest_one_where_nothing_moves_on_a_grid():
    world = world_of(gymnasium.wrappers.TimeLimit(Kiln(), 200))

    usual = [
        outcome.probability
        for outcome in world.model.actions[0].outcomes
        if any("usual outcome" in rule.without for rule in outcome.rules)
    ]

    assert set(usual) == {0.6}


def test_a_last_step_that_pays_as_any_other_is_neither_goal_nor_failure():
    world = world_of(Rucksack())

    answer = explain(world, "1 0", agent=lambda packed: 2 * int(packed[0]))

    assert not world.has_goal
    assert "fail" not in answer.text


class Fork(gymnasium.Env):
    """Either of two doors leads to one of 30 rooms of its own, each with a fair coin."""

    observation_space, action_space = Discrete(61), Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.room = 0
        return 0, {}

    def step(self, action):
        if self.room:
            return self.room, float(self.np_random.random() < 0.5), True, False, {}
        self.room = 1 + 30 * int(action) + int(self.np_random.integers(30))
        return self.room, 0.0, False, False, {}


def test_errors_in_the_samples_of_later_states_count_against_a_verdict():
    for seed in range(4):
        world = load_gym(Fork(), np.random.default_rng(seed), samples=4000)

        verdicts = {explain(world, door).verdict for door in "01"}

        assert verdicts == {"as_expected", "too_close"}


def test_a_state_may_be_written_as_its_values_in_order():
    world = world_of(Rucksack())

    assert configure_world(world, state="1,0,0").model.start == (1, 0, 0)


class Gate(gymnasium.Env):
    """The gate at the right end opens only with the key from the left end, which is not shown."""

    observation_space, action_space = Discrete(7), Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.place, self.has_key = 3, False
        return self.place, {}

    def step(self, action):
        self.place = min(max(self.place + 2 * int(action) - 1, 0), 6)
        self.has_key |= self.place == 0
        is_through = self.place == 6 and self.has_key
        return self.place, 10.0 if is_through else -0.1, is_through, False, {}


def test_a_model_that_promises_what_the_one_real_run_never_gets_is_not_believed():
    world = load_gym(
        gymnasium.wrappers.TimeLimit(Gate(), 50), np.random.default_rng(0), samples=20_000
    )

    answer = explain(world, agent=lambda _: 1)

    assert answer.agent.episode is not None
    assert "without the limit" not in answer.text
