"""An answer claims no more than its runs show."""

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete

from extras import needs
from howcome.rl_explain import explain


class Kiln(gymnasium.Env):
    """Choose one of 15 heats. The right one is 4, give or take the `spread` that is shown."""

    observation_space, action_space = Box(0, 15, (2,)), Discrete(15)

    def __init__(self, spread=0, judged=False):
        self.spread, self.judged = spread, judged

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps, self.misses = 0, 0
        return self.show(), {}

    def step(self, action):
        miss = abs(action - round(self.heat))
        self.steps, self.misses = self.steps + 1, self.misses + miss
        info = {"is_success": not self.misses} if self.judged and self.steps == 10 else {}
        return self.show(), -1.0 - miss, self.steps == 10, False, info

    def show(self):
        self.heat = 4 + self.spread * self.np_random.uniform(-1, 1)
        return np.float32([self.heat, self.np_random.uniform(0, 8)])


def by_the_second(seen):
    return round(float(seen[1]))


def by_both(seen):
    """Read the draught first and the heat second, and choose 0 in a strong draught."""
    return 0 if seen[0] > 8 else by_the_second(seen)


class Draughty(Kiln):
    """Above a draught of 8, the right heat is 0. The draught is shown second."""

    def show(self):
        heat, draught = super().show() * [1, 1.5]
        self.heat = 0 if draught > 8 else self.heat
        return np.float32([heat, draught])


class Still(Kiln):
    """Its second number is too small to turn a choice."""

    def show(self):
        return super().show() * np.float32([1, 0.01])


@pytest.mark.parametrize(
    ("env", "agent", "is_claimed"),
    [
        (Draughty(4, judged=True), by_both, True),
        (Still(4, judged=True), by_the_second, True),
        (Draughty(4), by_both, False),  # Nothing says that the task is then solved.
        (Kiln(4, judged=True), by_the_second, False),  # It may be meant to read the second.
    ],
)
def test_a_swap_is_called_miswiring_only_on_more_evidence_than_a_gain(env, agent, is_claimed):
    text = explain(env, agent=agent).findings

    assert "If I swap" in text
    assert "Check whether" in text
    assert text.startswith("Its inputs seem to be in the wrong order") == is_claimed
    assert ("its policy does not fit this environment" in text) != is_claimed


def test_a_swap_that_gains_no_more_than_a_constant_action_is_no_fault():
    answer = explain(Kiln(0.4), agent=by_the_second)

    assert (answer.diagnoses, answer.checkup.constant) == ((), -10)
    assert "always choosing to take action 4 earns -10" in answer.findings
    assert "best" not in answer.findings


class Compass(gymnasium.Env):
    """Turn to a bearing close by, in degrees. In a few episodes it lies across north."""

    observation_space, action_space = Box(0, 360, (2,)), Box(-1, 1, (1,))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.heading = 350 if seed % 20 == 7 else self.np_random.uniform(90, 270)
        self.bearing, self.steps = (self.heading + self.np_random.uniform(25, 35)) % 360, 0
        return np.float32([self.bearing, self.heading]), {}

    def step(self, action):
        self.heading, self.steps = (self.heading + 10 * action[0]) % 360, self.steps + 1
        reward = float(np.cos(np.radians(self.bearing - self.heading))) ** 9
        return np.float32([self.bearing, self.heading]), reward, False, self.steps == 20, {}


def test_one_far_worse_episode_leads_the_answer_with_what_mends_it():
    text = explain(Compass(), agent=lambda seen: np.clip([(seen[0] - seen[1]) / 10], -1, 1)).text

    assert text.startswith("One of its 20 episodes is far worse than the rest: that with seed 7")
    assert "If I wrap" in text
    assert "nothing wrong" not in text


def test_the_same_task_has_no_such_episode_once_the_angle_is_wrapped():
    def turn(seen):
        return np.clip([((seen[0] - seen[1] + 180) % 360 - 180) / 10], -1, 1)

    assert explain(Compass(), agent=turn).text.startswith("I found nothing wrong with it in 20")


def test_a_better_way_goes_on_to_the_fault_that_the_overview_finds():
    env = Kiln(4, judged=True)
    heat = round(float(env.reset(seed=0)[0][0]))

    answer = explain(env, str(heat), agent=by_the_second)

    assert answer.verdict == "agent_suboptimal"
    assert answer.diagnoses[0].evidence["inputs"] == [0, 1]


class Orchard(gymnasium.Env):
    """Pick at once for 1, or wait ten steps for the ripe fruit."""

    observation_space, action_space = Box(0, 11, (1,)), Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.steps = 0
        return np.float32([0.5]), {}

    def step(self, action):
        self.steps += 1
        is_ripe = self.steps == 10
        reward = 3.0 if is_ripe else float(action == 0)
        return np.float32([self.steps + 0.5]), reward, bool(is_ripe or action == 0), False, {}


@needs("stable_baselines3")
def test_a_way_that_loses_only_by_the_agents_discount_is_not_called_unexplained():
    from stable_baselines3 import PPO

    model = PPO("MlpPolicy", Orchard(), gamma=0.5, seed=0)
    model.policy.action_net.bias.data[0] = 9

    answer = explain(Orchard(), "1*", agent=model, depth=1)

    assert (answer.verdict, answer.diagnoses[0].kind) == ("agent_suboptimal", "other_discount")
    assert "Its own way is the better one" not in answer.text
