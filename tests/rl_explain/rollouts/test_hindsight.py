"""An agent is judged by what it could see, and measured as its owner's own loop would."""

import random

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete, MultiDiscrete

from howcome.rl_explain import configure_world, explain, load_gym

RECORDED = np.random.default_rng(3).normal(size=200)
SHARED = np.random.default_rng()


class Market(gymnasium.Env):
    """Fair returns, drawn in `reset`, and a fee for each trade. To buy and sell costs 0.4."""

    observation_space, action_space = Box(-np.inf, np.inf, (2,)), Discrete(2)
    _days, _spread = 6, 1.0  # The search passes over private numbers.

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.day = self.position = 0
        self.prepare(seed)
        return np.float32([0, 0]), {}

    def prepare(self, seed):
        self.returns = self.np_random.normal(0, self._spread, self._days)

    def draw(self):
        return self.returns[self.day]

    def step(self, action):
        move = self.draw()
        reward = action * move - 0.2 * (action != self.position)
        self.position, self.day = action, self.day + 1
        return np.float32([move, action]), reward, self.day == self._days, False, {}


def market(**members):
    return type("Market", (Market,), members)()


def nothing(self, seed):
    pass


def from_an_iterator(self, seed):
    self.coming = iter(np.random.default_rng(seed).normal(size=self._days).tolist())


def next_day(self, seed):
    self.episode = getattr(self, "episode", 0) + 1
    self.returns = np.random.default_rng(self.episode).normal(size=self._days)


def stays_out(_):
    return 0


def kinds(answer):
    return [diagnosis.kind for diagnosis in answer.diagnoses]


@pytest.mark.parametrize(
    ("members", "basis"),
    [
        ({}, "like_moments"),
        ({"prepare": from_an_iterator, "draw": lambda self: next(self.coming)}, "like_moments"),
        ({"prepare": nothing, "draw": lambda self: np.random.normal()}, "same_moment"),
        ({"prepare": nothing, "draw": lambda self: random.gauss(0, 1)}, "same_moment"),
        ({"prepare": nothing, "draw": lambda self: SHARED.normal()}, "same_moment"),
    ],
)
def test_in_a_fair_market_buying_loses_the_fees_wherever_chance_comes_from(members, basis):
    answer = explain(market(**members), "1", agent=stays_out, at=3, seed=0, depth=1)
    low, high = answer.measured.gain

    assert (answer.difference.rating, answer.caveats.basis) == ("worse", basis)
    assert low < -0.4 < high < 0
    assert kinds(answer) == []


def test_a_lucky_episode_does_not_make_the_optimal_agent_wrong():
    answer = explain(market(_days=50), "1*3", agent=stays_out, at=47, episodes=30)

    assert sum(answer.expected.episode.rewards) == pytest.approx(4.82, abs=0.01)
    assert answer.verdict in ("too_close", "unexplained")
    assert answer.measured.gain[0] < -0.4 < answer.measured.gain[1]
    assert "other luck" not in answer.text


def test_a_real_mistake_is_still_found_where_the_future_is_drawn_in_reset():
    answer = explain(market(_spread=0.3), "0", agent=lambda seen: 1 - int(seen[1]), at=3)

    assert (answer.verdict, answer.caveats.hidden) == ("agent_suboptimal", ("returns",))


def test_recorded_prices_that_the_agent_cannot_see_give_no_verdict_on_it():
    env = market(_days=50, prepare=nothing, draw=lambda self: RECORDED[self.day])
    best_day = int(RECORDED[:49].argmax()) + 1

    answer = explain(env, "1", agent=stays_out, at=best_day)

    assert (answer.verdict, answer.caveats.basis) == ("too_close", "one_episode")
    assert "in this one episode" in answer.text


def test_no_moment_of_a_tour_says_that_the_optimal_agent_could_earn_more():
    assert all(moment.loss > 0 for moment in explain(market(), agent=stays_out).moments)


def test_paying_to_avoid_a_rare_loss_is_no_mistake():
    class Insured(Market):
        def step(self, action):
            is_hit = self.np_random.random() < 0.02
            return np.float32([0, 0]), -1.0 if action else -150.0 * is_hit, True, False, {}

    env = type("Insured", (Insured,), {"prepare": nothing})()

    assert explain(env, "0", agent=lambda _: 1, depth=1).verdict != "agent_suboptimal"


def test_a_rare_event_that_reset_has_already_drawn_is_not_foreseen():
    class Insured(Market):
        def prepare(self, seed):
            self.luck = self.np_random.random()

        def step(self, action):
            loss = -1.0 if action else -600.0 * (self.luck < 0.005)
            return np.float32([0, 0]), loss, True, False, {}

    answer = explain(Insured(), "0", agent=lambda _: 1, depth=1)

    assert answer.caveats.hidden == ("luck",)
    assert answer.verdict != "agent_suboptimal"


def test_an_end_that_the_observation_does_not_show_is_not_held_against_the_agent():
    class Shop(Market):
        """What is bought today for 1 sells tomorrow for 3."""

        def step(self, action):
            reward, self.position, self.day = 3.0 * self.position - action, action, self.day + 1
            return np.float32([0, action]), reward, False, self.day == 12, {}

    answer = explain(Shop(), "0", agent=lambda _: 1, at=12)

    assert (answer.verdict, answer.caveats.basis) == ("too_close", "near_the_end")


def test_the_callers_global_generators_are_left_as_they_were():
    before = random.getstate(), np.random.get_state()[1].tolist()

    explain(market(draw=lambda self: np.random.normal()), "0", agent=stays_out)

    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def own_loop(env, act, episodes):
    for seed in range(episodes):
        (observation, _), total, is_over = env.reset(seed=seed), 0.0, False
        while not is_over:
            observation, reward, *ends, _ = env.step(act(observation))
            total, is_over = total + reward, any(ends)
        yield total


class Well(gymnasium.Env):
    """Its `reset` forgets to refill it."""

    action_space = Discrete(2)

    def __init__(self, dtype):
        self.level, self.observation_space = 43, Box(0, 43, (1,), dtype)

    def reset(self, *, seed=None, options=None):
        self.day = 0
        return np.array([self.level], self.observation_space.dtype), {}

    def step(self, action):
        water = min(3 * action, self.level)
        self.level, self.day = self.level - water, self.day + 1
        seen = np.array([self.level], self.observation_space.dtype)
        return seen, water or -action, False, self.day == 10, {}


@pytest.mark.parametrize(
    ("make", "attribute"),
    [
        (lambda: Well(np.float32), "level"),
        (lambda: Well(np.int64), "level"),
        (lambda: market(prepare=next_day), "returns"),
    ],
)
def test_a_leak_is_named_first_and_measured_in_one_environment(make, attribute):
    world = load_gym(make(), np.random.default_rng(0), samples=2_000)

    answer = explain(world, agent=lambda _: 1)

    assert kinds(answer) == ["state_leak"]
    assert answer.text.startswith("An episode depends on those before it")
    assert attribute in answer.diagnoses[0].evidence["attributes"]
    assert answer.measured.agent.return_ == pytest.approx(
        np.mean(list(own_loop(make(), lambda _: 1, 20)))
    )


class BlindGoal(gymnasium.Env):
    observation_space, action_space = Discrete(7), Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.at, self.goal, self.steps = 3, self.np_random.choice([0, 6]), 0
        return 3, {}

    def step(self, action):
        self.at, self.steps = min(max(self.at + 2 * action - 1, 0), 6), self.steps + 1
        has_arrived = bool(self.at == self.goal)
        return self.at, 5.0 if has_arrived else -0.3, has_arrived, self.steps == 20, {}


def test_a_goal_that_the_observation_does_not_show_is_hidden_state():
    answer = explain(load_gym(BlindGoal(), np.random.default_rng(0), samples=20_000))

    assert kinds(answer)[0] == "hidden_state"
    assert "“goal”" in answer.diagnoses[0].text
    assert answer.agent.episode  # No value of the model is given.


class Queues(gymnasium.Env):
    observation_space, action_space = MultiDiscrete([7, 7]), Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.lengths, self.steps = np.array([0, 5]), 0
        return self.lengths.copy(), {}

    def step(self, action):
        self.lengths[action] = max(self.lengths[action] - 1, 0)
        self.lengths = np.minimum(self.lengths + (self.np_random.random(2) < 0.3), 6)
        self.steps += 1
        return self.lengths.copy(), -float(self.lengths.sum()), False, self.steps == 12, {}


def swapped(lengths):
    return int(lengths[0] > lengths[1])


@pytest.fixture(scope="module")
def queues():
    return load_gym(Queues(), np.random.default_rng(0), samples=300)


def test_real_runs_decide_what_a_sampled_model_cannot(queues):
    answer = explain(queues, "1", agent=swapped, episodes=100)

    assert answer.verdict == "agent_suboptimal"
    assert answer.measured.gain[0] > 0


def test_the_gap_that_is_called_too_close_is_the_gap_that_is_printed(queues):
    world = configure_world(queues, episodes=1)

    answer = explain(world, {"feature1=0,feature2=5": "1"}, agent=swapped)

    at = answer.difference
    printed = [float(word.rstrip(",.")) for word in answer.text.split() if word[:1] == "-"][:2]
    assert answer.verdict == "too_close"
    assert printed == pytest.approx([at.best_value, at.expected_value], rel=0.01)
