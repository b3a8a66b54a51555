"""What an agent looks at, and how its episodes end."""

import re

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Dict, Discrete

from extras import needs
from howcome.rl_explain import explain, load_agent, load_gym
from howcome.rl_explain.rollouts import importance
from howcome.rl_explain.rollouts.plots import region_losses
from howcome.rl_explain.worlds.gym.observations import ObservationLayout
from simulators import Chase, Prices, chase, kinds


def test_a_healthy_agent_gets_its_inputs_ranked_and_no_diagnosis():
    answer = explain(Chase(), agent=chase, episodes=10)

    *used, noise = answer.to_dict()["inputs"]
    assert kinds(answer) == []
    assert {one["name"] for one in used} == {"place", "target"}
    assert all(one["interval"][0] > 0 for one in used)
    assert (noise["index"], noise["loss"]) == (2, 0)
    assert "Return lost when an input is scrambled" in answer.to_html()


class Bridge(gymnasium.Env):
    """One step across. A load above 6 breaks the bridge, unless it is left behind."""

    observation_space = Dict({"load": Box(0, 10, (1,)), "wind": Box(0, 1, (1,))})
    action_space = Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.seen = {
            "load": np.float32([self.np_random.uniform(0, 10)]),
            "wind": np.float32([self.np_random.uniform()]),
        }
        return self.seen, {}

    def step(self, carries):
        load = float(self.seen["load"][0]) * carries
        return self.seen, -20.0 if load > 6 else load, True, False, {"broken": load > 6}


def test_endings_are_counted_by_their_info_and_told_apart_by_an_input():
    answer = explain(Bridge(), agent=lambda _: 1, episodes=40)

    env = Bridge()
    heavy = sum(env.reset(seed=seed)[0]["load"][0] > 6 for seed in range(40))
    (broken,) = (ending for ending in answer.endings if ending.info == {"broken": True})
    assert (broken.ending, broken.episodes) == ("terminated", heavy)
    assert (broken.sign.name, broken.sign.value) == ("load", pytest.approx(6, abs=0.7))


def test_a_why_question_says_which_change_of_an_input_turns_the_choice():
    def hurry(seen):
        return [2.0 if seen[1] > seen[0] else -2.0]

    place, target, _ = Chase().reset(seed=0)[0]

    observed = explain(Chase(), "2", agent=hurry, episodes=2, depth=1).observed

    assert observed.values["place"] == place > target
    moved = {change.name: change.to for change in observed.changes}
    assert set(moved) == {"place", "target"}
    assert moved["place"] < target < place < moved["target"]


def test_of_many_inputs_those_that_sway_its_choices_are_scrambled_first(monkeypatch):
    class Wide(gymnasium.Env):
        observation_space, action_space = Box(-9, 9, (150,)), Discrete(2)

        def reset(self, *, seed=None, options=None):
            super().reset(seed=seed)
            self.steps = 0
            return self.draw(), {}

        def step(self, action):
            reward, self.steps = float(action == (self.seen[120] > 0)), self.steps + 1
            return self.draw(), reward, False, self.steps == 20, {}

        def draw(self):
            self.seen = np.float32(self.np_random.normal(size=150))
            return self.seen

    monkeypatch.setattr(importance, "_MOST_STEPS", 50)

    answer = explain(Wide(), agent=lambda seen: int(seen[120] > 0), episodes=4)

    assert [one.index for one in answer.inputs] == [120]
    assert "only 1 of the 150 inputs" in answer.text


def test_the_region_of_an_image_that_matters_comes_first():
    class Lamp(gymnasium.Env):
        observation_space, action_space = Box(0, 255, (8, 8, 1), np.uint8), Discrete(2)

        def reset(self, *, seed=None, options=None):
            super().reset(seed=seed)
            self.steps = 0
            return self.draw(), {}

        def step(self, action):
            reward, self.steps = float(action == (self.image[2, 7, 0] > 127)), self.steps + 1
            return self.draw(), reward, False, self.steps == 8, {}

        def draw(self):
            self.image = self.np_random.integers(256, size=(8, 8, 1), dtype=np.uint8)
            return self.image

    answer = explain(Lamp(), agent=lambda image: int(image[2, 7, 0] > 127))

    first, second, *_ = answer.inputs
    tinted = np.argwhere(region_losses(answer, ObservationLayout(answer.world)))
    assert tinted.tolist() == [[2, 6], [2, 7], [3, 6], [3, 7]]
    assert "The regions of its image that matter" in answer.to_html()
    assert (first.name, second.loss) == ("rows 2 to 3, columns 6 to 7", 0)


@needs("torch")
def test_a_tree_finds_the_threshold_of_a_network(tmp_path):
    import torch

    class Network(torch.nn.Linear):
        def __init__(self):
            super().__init__(2, 2)

    class Thermostat(Prices):
        def step(self, action):
            reward = float(action == (self.observe()[1] > 0.5))
            self.now += 1
            return self.observe(), reward, False, self.now == 25, {}

        def observe(self):
            return np.float32(np.diff(self.prices[self.now - 1 :][:3]))

    weights = {"weight": torch.tensor([[0.0, 0], [0, 1]]), "bias": torch.tensor([0, -0.5])}
    torch.save(weights, tmp_path / "q.pt")
    world = load_gym(Thermostat(0), np.random.default_rng(0))

    tree = explain(
        world, agent=load_agent(world, tmp_path / "q.pt", network=Network), episodes=20
    ).tree

    _, above = tree.rules
    threshold = re.fullmatch(r"If observation\[1\] is above (.+), take action 1\.", above)[1]
    assert float(threshold) == pytest.approx(0.5, abs=0.1)
    assert tree.agent_return == 24 >= tree.return_ > 22


def test_the_player_has_each_step_with_the_flags_that_ask_about_it():
    answer = explain(Chase(), agent=chase, seed=4, episodes=2)

    (view,) = answer.figures().player
    *steps, end = view["frames"]
    assert (len(steps), end["options"]) == (12, [])
    assert steps[-1]["options"][-1]["sends"].endswith("--seed 4 --at 12 --expect 2")
