"""Faults of an agent or its task that no rewiring mends, and the word that an agent is fine."""

import random
from collections import deque

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete
from gymnasium.wrappers import DelayObservation, TimeLimit, TransformObservation

from extras import needs
from howcome.rl_explain import InputError, explain


class Ferry(gymnasium.Env):
    """Hold a ferry in its lane against a current. It shows its offset and its drift."""

    observation_space, action_space = Box(-50, 50, (2,)), Box(-1, 1, (1,))

    def __init__(self, rudder_steps=0, current=0.0):
        self.rudder_steps, self.current = rudder_steps, current

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.offset, self.drift, self.steps = self.np_random.uniform(-2, 2), 0.0, 0
        self.orders = deque([0.0] * self.rudder_steps)
        return self.observe(), {}

    def step(self, action):
        self.orders.append(float(np.clip(action[0], -1, 1)))
        self.drift += 0.5 * self.orders.popleft() + self.current
        self.offset, self.steps = self.offset + self.drift, self.steps + 1
        is_aground, is_over = bool(abs(self.offset) > 4), self.steps == 30
        info = {"is_success": is_over and abs(self.offset) < 0.3}
        return self.observe(), 1 - abs(self.offset) / 4, is_aground, is_over, info

    def observe(self):
        return np.float32([self.offset, self.drift])


def steer(seen):
    return np.clip([-0.8 * seen[0] - 1.8 * seen[1]], -1, 1)


def first(answer):
    return answer.diagnoses[0].kind


def test_an_action_that_is_never_taken_is_pointed_out():
    car = gymnasium.make("MountainCar-v0")

    answer = explain(car, agent=lambda seen: 2 * int(seen[1] > 0), episodes=10)

    [unused] = answer.checkup.unused_actions
    assert f"I never saw it choose to {unused}." in answer.text
    assert unused not in ("push left", "push right")


def test_a_sound_agent_is_told_so_first():
    answer = explain(Ferry(), agent=steer)

    assert answer.text.startswith("I found nothing wrong with it in 20 episodes.")
    assert (answer.diagnoses, answer.checkup.is_poor, answer.checkup.clues) == ((), False, ())


@pytest.mark.parametrize("draw", [random.random, np.random.default_rng(0).random])
def test_exploration_that_was_left_on_is_named(draw):
    def exploring(seen):
        return [2 * draw() - 1] if draw() < 0.3 else steer(seen)

    (fault,) = explain(Ferry(), agent=exploring).diagnoses

    sound = explain(Ferry(), agent=steer).measured.agent.return_
    assert fault.kind == "random_choices"
    assert fault.evidence["mended"] == pytest.approx(sound, rel=0.02)


class Remembering:
    """Works out the drift from the last observation, which it keeps without a copy."""

    def reset(self):
        self.last = None

    def predict(self, seen):
        drift = 0 if self.last is None else seen[0] - self.last[0]
        self.last = seen
        return steer([seen[0], drift])


def test_a_memory_is_not_taken_for_chance():
    assert explain(Ferry(), agent=Remembering()).text.startswith("I found nothing wrong")


def test_an_observation_that_is_overwritten_in_place_is_named():
    class OneArray(Ferry):
        def observe(self):
            vars(self).setdefault("shown", np.zeros(2, np.float32))[:] = super().observe()
            return self.shown

    assert first(explain(OneArray(), agent=Remembering())) == "shared_observation"


def test_a_memory_that_outlasts_its_episode_is_named():
    calls = []

    def tiring(seen):
        calls.append(seen)
        return steer(seen) if len(calls) <= 30 else [1.0]

    fault = explain(Ferry(), agent=tiring).diagnoses[0]

    assert (fault.kind, fault.sign) == ("state_leak", "agent")


def test_a_delay_is_named_and_not_the_lower_gain_that_makes_up_for_it():
    (fault,) = explain(Ferry(rudder_steps=2), agent=steer).diagnoses

    assert (fault.kind, fault.evidence["steps"]) == ("lag", "two steps")
    assert "rudder steps were 0" in fault.text


def test_a_delay_that_no_parameter_removes_is_a_clue_that_comes_first():
    answer = explain(DelayObservation(Ferry(), 3), agent=steer)

    assert answer.text.startswith("The effect of an action shows in its observation up to three")


def test_an_input_that_is_never_updated_is_named():
    class Stale(Ferry):
        def observe(self):
            if not self.steps:
                self.shown = [self.offset]
            return np.float32([*self.shown, self.drift])

    (fault,) = explain(Stale(), agent=steer).diagnoses

    assert (fault.sign, fault.evidence["attribute"]) == ("stuck", "offset")


def test_an_input_that_is_always_zero_is_pointed_to():
    env = TransformObservation(Ferry(), lambda seen: seen * np.float32([1, 0]), None)

    answer = explain(env, agent=steer)

    assert "Nothing ever changes drift (observation[1])" in answer.findings
    assert "The observation leaves out “drift”" in answer.findings


def test_nan_in_an_observation_is_named_whether_or_not_the_agent_passes_it_on():
    env = TransformObservation(Ferry(), lambda seen: np.where(seen == 0, np.nan, seen), None)

    (fault,) = explain(env, agent=lambda seen: [1.0 if seen.sum() < 0 else -1.0]).diagnoses

    assert (fault.kind, fault.evidence["inputs"]) == ("broken_input", [1])
    with pytest.raises(InputError, match="observation with NaN"):
        explain(env, agent=steer)


def test_a_biased_sensor_is_pointed_to():
    env = TransformObservation(Ferry(), lambda seen: seen + np.float32([2, 0]), None)

    assert "from offset (observation[0])" in explain(env, agent=steer).findings


def test_a_setting_that_the_agent_was_not_made_for_is_pointed_to():
    answer = explain(Ferry(current=0.3), agent=steer)

    assert "If the current were 0 instead of 0.3, as it is by default" in answer.findings


class Dial(gymnasium.Env):
    """Turn a dial to a mark. Both are angles from -pi to pi, and the mark is across the seam."""

    observation_space, action_space = Box(-np.pi, np.pi, (2,)), Discrete(3)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.dial, self.mark = self.np_random.uniform(2, 3), -self.np_random.uniform(2, 3)
        self.steps = 0
        return np.float32([self.dial, self.mark]), {}

    def step(self, action):
        self.dial = (self.dial + 0.2 * (action - 1) + np.pi) % (2 * np.pi) - np.pi
        self.steps += 1
        seen = np.float32([self.dial, self.mark])
        return seen, np.cos(self.dial - self.mark), False, self.steps == 20, {}


def test_an_angle_that_is_not_wrapped_is_named():
    (fault,) = explain(Dial(), agent=lambda seen: 2 * int(seen[1] > seen[0])).diagnoses

    assert (fault.sign, fault.evidence["inputs"]) == ("angle", [0, 1])


class Stalls(gymnasium.Env):
    """Buy once at each of four stalls. Early purchases count most, and a repeat is fined."""

    observation_space, action_space = Box(0, 1, (4,)), Discrete(4)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.prices, self.open, self.steps = self.np_random.random(4), np.ones(4, bool), 0
        return np.float32(self.prices), {}

    def step(self, action):
        cost = self.prices[action] * (4 - self.steps) + 5 * (not self.open[action])
        self.open[action], self.steps = False, self.steps + 1
        return np.float32(self.prices), -cost, self.steps == 4, False, {}

    def action_masks(self):
        return self.open


def test_ratings_that_work_only_behind_the_mask_are_named():
    (fault,) = explain(Stalls(), agent=lambda prices: -prices).diagnoses

    assert (fault.kind, fault.sign) == ("action_mask", "applied")
    assert fault.evidence["mended"] < -15 < fault.evidence["own"]


def test_an_agent_that_ignores_the_mask_is_named():
    (fault,) = explain(Stalls(), agent=lambda prices: int(prices.argmin())).diagnoses

    assert (fault.sign, fault.evidence["share"]) == ("ignored", "75%")


class Market(Stalls):
    """Buy at any stall. The prices are new at each step."""

    def step(self, action):
        cost, self.prices = self.prices[action], self.np_random.random(4)
        self.steps += 1
        return np.float32(self.prices), -cost, False, self.steps == 10, {}

    def action_masks(self):
        return np.ones(4, bool)


def test_costs_that_are_given_as_ratings_are_named():
    assert first(explain(Market(), agent=lambda prices: prices)) == "costs_as_scores"


def test_a_miss_at_the_last_step_is_no_lack_of_time():
    class Shot(Market):
        def step(self, action):
            seen, reward, _, is_over, _ = super().step(action)
            return seen, reward, is_over, False, {"is_success": False}

    text = explain(Shot(), agent=lambda prices: -prices, episodes=2).text

    assert "would fail after ten steps" in text


class Ramp(gymnasium.Env):
    """Walk up to the `top`. Each step up pays a `tip`, and a step down costs nothing."""

    observation_space, action_space = Box(0, 100, (1,)), Discrete(2)

    def __init__(self, top, tip):
        self.top, self.tip = top, tip

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.height = self.np_random.uniform(0, 1)
        return np.float32([self.height]), {}

    def step(self, action):
        self.height = max(self.height + (2 * action - 1) * self.np_random.uniform(0.9, 1.1), 0)
        is_up = bool(self.height > self.top)
        reward = is_up + self.tip * action
        return np.float32([self.height]), reward, is_up, False, {"is_success": is_up}


def test_a_reward_that_pays_more_for_failing_is_named():
    answer = explain(TimeLimit(Ramp(4, 1), 60), agent=lambda seen: int(seen[0] < 2))

    assert (first(answer), answer.diagnoses[0].sign) == ("reward_loop", "failure_pays")


def test_a_reward_that_is_never_met_is_named():
    answer = explain(TimeLimit(Ramp(40, 0), 60), agent=np.zeros((10, 2)))

    assert first(answer) == "sparse_reward"


def test_bins_that_lump_together_what_needs_different_actions_are_pointed_to():
    class Level(Ramp):
        def step(self, action):
            seen, *_ = super().step(action)
            return seen, -abs(self.height - 5), False, False, {}

    table = np.array([[0, 1], [1, 0], [1, 0], [1, 0], [1, 0.0]])

    assert "Its bins may be too coarse" in explain(TimeLimit(Level(99, 0), 22), agent=table).text


@needs("stable_baselines3")
def test_a_checkpoint_that_has_hardly_been_trained_is_told_so():
    from stable_baselines3 import PPO

    model = PPO("MlpPolicy", Ferry(), n_steps=64, n_epochs=1, learning_rate=1e-6, seed=0).learn(64)

    assert "trained for only 64 steps" in explain(Ferry(), agent=model).diagnoses[0].text


def test_a_near_miss_that_outearns_a_lucky_success_is_no_fault_of_the_reward():
    answer = explain(Ferry(), agent=lambda seen: steer(seen - [0.5, 0]))

    assert answer.measured.agent.success == 0
    assert "reward_loop" not in [diagnosis.kind for diagnosis in answer.diagnoses]
    assert "check first for an offset" in answer.findings
