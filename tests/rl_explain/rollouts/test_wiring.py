"""Whether an agent is wired rightly."""

import os
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete
from gymnasium.wrappers import TransformAction, TransformObservation

from extras import needs
from howcome.rl_explain import explain
from simulators import Chase, chase, kinds

CARTPOLE = Path(os.environ.get("PUBLIC_DATA", "/nowhere")) / "zoo" / "dqn-CartPole-v1.zip"


def seen_as(change):
    return TransformObservation(Chase(), lambda seen: np.float32(change(seen)), None)


@pytest.mark.parametrize(
    ("change", "inputs", "said"),
    [
        (lambda seen: seen[[0, 2, 1]], [1, 2], "swap observation[1] and observation[2]"),
        (lambda seen: seen * [1, -1, 1], [1], "negate"),
        (lambda seen: seen * [100, 1, 1], [0], "by 100"),
    ],
)
def test_crossed_inputs_are_shown_by_the_run_that_mends_them(change, inputs, said):
    (fault,) = explain(seen_as(change), agent=chase).diagnoses

    assert (fault.kind, fault.evidence["inputs"]) == ("observation_mismatch", inputs)
    assert fault.evidence["own"] < -20 < fault.evidence["mended"] < 0
    assert said in fault.text.replace("target (observation[1])", "observation[1]")


def test_an_agent_that_gives_actions_from_0_to_1_is_told_to_map_them():
    answer = explain(Chase(), agent=lambda seen: (chase(seen) + 2) / 4)

    assert kinds(answer) == ["action_scale"]
    assert "from the range 0 to 1 to the range -2 to 2" in answer.text


def test_actions_that_a_wrapper_shrinks_are_named():
    env = TransformAction(Chase(), lambda action: action / 100, None)

    assert "multiply its actions by 100" in explain(env, agent=chase).diagnoses[0].text


def test_an_agent_that_ignores_what_it_sees_is_named():
    assert kinds(explain(Chase(), agent=lambda _: [2.0], episodes=10)) == ["constant_action"]


def test_a_rule_that_raises_on_rewired_inputs_is_no_bad_input():
    def picky(seen):
        assert abs(seen).max() < 40
        return [np.sign(seen[2])]

    assert explain(Chase(), agent=picky, episodes=10).inputs


class Alternate(gymnasium.Env):
    """It shows nothing, and pays for each change of action."""

    observation_space, action_space = Box(0, 1, (1,)), Discrete(4)

    def reset(self, *, seed=None, options=None):
        self.steps = self.last = 0
        return np.float32([0]), {}

    def step(self, action):
        reward, self.last = float(action + self.last == 1), action
        self.steps += 1
        return np.float32([0]), reward, False, self.steps == 20, {}


def test_an_agent_that_needs_sampling_is_named_and_can_be_run_so():
    def mixed(_):
        return np.array([0.51, 0.49, 0, 0])

    greedy, drawn = (
        explain(Alternate(), agent=mixed, sample=sample, episodes=10) for sample in (False, True)
    )

    assert (kinds(greedy), greedy.measured.agent.return_) == (["needs_sampling"], 0)
    assert (kinds(drawn), drawn.measured.agent.return_) == ([], pytest.approx(10, abs=2))


@needs("stable_baselines3")
@pytest.mark.skipif(not CARTPOLE.exists(), reason="needs PUBLIC_DATA with the folder zoo")
def test_an_input_in_other_units_is_not_taken_for_missing_statistics():
    factors = np.float32([1, 1, 1, 0.01])
    env = TransformObservation(gymnasium.make("CartPole-v1"), lambda seen: seen * factors, None)

    (fault,) = explain(env, agent=CARTPOLE).diagnoses

    assert (fault.kind, fault.evidence["inputs"]) == ("observation_mismatch", [3])


class Shelves(gymnasium.Env):
    """Name the shelf that is shown."""

    observation_space, action_space = Box(0, 8, (1,)), Discrete(9)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps = 0
        return self.show(), {}

    def step(self, action):
        reward, self.steps = float(action == self.shelf), self.steps + 1
        return self.show(), reward, False, self.steps == 20, {}

    def show(self):
        self.shelf = int(self.np_random.integers(1, 8))
        return np.float32([self.shelf + self.np_random.uniform(0, 0.1)])


def test_actions_that_are_off_by_one_are_named():
    answer = explain(Shelves(), agent=lambda seen: int(seen[0]) + 1)

    assert "take 1 from the number of each action" in answer.diagnoses[0].text
