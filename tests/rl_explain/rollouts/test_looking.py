"""What an agent looks at, whether it is wired rightly, and how it compares with another."""

import os
import re
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Dict, Discrete
from gymnasium.wrappers import TransformAction, TransformObservation

from extras import needs
from howcome.rl_explain import OnePlayer, explain, load_agent, load_gym
from howcome.rl_explain.rollouts import importance

CARTPOLE = Path(os.environ.get("PUBLIC_DATA", "/nowhere")) / "zoo" / "dqn-CartPole-v1.zip"


class Chase(gymnasium.Env):
    """Move to a target in twelve steps. The third number is noise."""

    observation_space, action_space = Box(-np.inf, np.inf, (3,)), Box(-2, 2, (1,))

    def __init__(self, fuel_price=0.1):
        self.fuel_price = fuel_price

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps, (self.place, self.target) = 0, self.np_random.uniform(-5, 5, 2)
        return self.observe(), {}

    def step(self, action):
        move = float(np.clip(action[0], -2, 2))
        self.place, self.steps = self.place + move, self.steps + 1
        info = {"gap": abs(self.place - self.target), "fuel_cost": self.fuel_price * abs(move)}
        return self.observe(), self.pay(info), False, self.steps == 12, info

    def pay(self, info):
        return -info["gap"] - info["fuel_cost"]

    def observe(self):
        return np.float32([self.place, self.target, self.np_random.normal()])


def chase(seen):
    return np.clip([seen[1] - seen[0]], -2, 2)


def seen_as(change):
    return TransformObservation(Chase(), lambda seen: np.float32(change(seen)), None)


def kinds(answer):
    return [diagnosis.kind for diagnosis in answer.diagnoses]


def test_a_healthy_agent_gets_its_inputs_ranked_and_no_diagnosis():
    answer = explain(Chase(), agent=chase, episodes=10)

    *used, noise = answer.to_dict()["inputs"]
    assert kinds(answer) == []
    assert {one["name"] for one in used} == {"place", "target"}
    assert all(one["interval"][0] > 0 for one in used)
    assert (noise["index"], noise["loss"]) == (2, 0)
    assert "Return lost when an input is scrambled" in answer.to_html()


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


def test_a_cost_that_is_paid_is_named_with_the_return_as_it_was_meant():
    class Paying(Chase):
        def pay(self, info):
            return -info["gap"] + info["fuel_cost"]

    (fault,) = explain(Paying(), agent=chase, episodes=10).diagnoses

    meant = explain(Chase(), agent=chase, episodes=10).measured.agent.return_
    assert (fault.kind, fault.evidence["term"]) == ("reward_sign", "fuel_cost")
    assert fault.evidence["mended"] == pytest.approx(meant)


class Prices(gymnasium.Env):
    """A step pays the price's next change. The window shows two prices, `ahead` steps early."""

    observation_space, action_space = Box(-np.inf, np.inf, (2,)), Discrete(2)

    def __init__(self, ahead):
        self.ahead = ahead

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.now, self.prices = 1, np.cumsum(self.np_random.normal(size=30))
        return self.observe(), {}

    def step(self, action):
        self.now += 1
        change = self.prices[self.now] - self.prices[self.now - 1]
        return self.observe(), (2 * action - 1) * change, False, self.now == 25, {}

    def observe(self):
        return np.float32(self.prices[self.now + self.ahead - 1 :][:2])


@pytest.mark.parametrize(("ahead", "found"), [(1, ["future_leak"]), (0, [])])
def test_a_window_is_a_leak_only_if_it_reaches_into_the_future(ahead, found):
    assert kinds(explain(Prices(ahead), agent=lambda seen: int(seen[1] > seen[0]))) == found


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


def test_versus_says_who_is_better_and_where_the_two_differ():
    def one_way(seen):
        return np.maximum(chase(seen), 0)

    answer = explain(Chase(), agent=one_way, versus=chase)

    assert answer.verdict == "agent_suboptimal"
    assert answer.measured.gain[0] > 0
    assert (answer.versus.step, answer.difference.instead[0]) == (1, "0")
    assert "adds most to the difference is gap" in answer.text
    assert explain(Chase(), agent=chase, versus=chase, episodes=3).verdict == "as_expected"


def test_the_search_says_under_which_change_the_other_would_be_better():
    answer = explain(Chase(fuel_price=4), agent=chase, versus=lambda _: [0.0], episodes=8)

    (belief,) = answer.explanations[0].transforms
    assert answer.verdict == "explained"
    assert belief.subject in ("fuel_price", "fuel_cost", "gap")
    assert "the other would be" in answer.text


def test_versus_set_pairs_the_seeds():
    answer = explain(Chase(), agent=chase, versus_set={"fuel_price": 0.05}, episodes=5)

    own, other = answer.measured.sides
    assert other.terms["fuel_cost"] == pytest.approx(own.terms["fuel_cost"] / 2)
    assert other.terms["gap"] == pytest.approx(own.terms["gap"])
    assert "The return by reward term" in answer.to_html()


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

    first, second, *_ = explain(Lamp(), agent=lambda image: int(image[2, 7, 0] > 127)).inputs

    assert (first.name, second.loss) == ("rows 2 to 3, columns 6 to 7", 0)


@needs("torch")
def test_a_cleanrl_class_acts_at_its_mode_from_saved_weights(tmp_path):
    import torch

    class Agent(torch.nn.Module):
        def __init__(self, envs):
            super().__init__()
            self.actor = torch.nn.Linear(envs.single_observation_space.shape[0], 1, bias=False)

        def get_action_and_value(self, x, action=None):
            drawn = torch.distributions.Normal(self.actor(x), 1).sample()
            return drawn, None, None, None

    torch.save({"actor.weight": torch.tensor([[-1.0, 1, 0]])}, tmp_path / "a.cleanrl_model")
    world = load_gym(Chase(), np.random.default_rng(0))
    agent = load_agent(world, tmp_path / "a.cleanrl_model", network=Agent)

    greedy = explain(world, agent=agent, versus=chase, episodes=3).measured
    drawn = explain(world, agent=agent, versus_set={}, sample=True, episodes=3).measured

    assert greedy.agent.return_ == pytest.approx(greedy.expected.return_, abs=1e-3)
    assert drawn.agent.return_ < greedy.agent.return_ - 3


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


@needs("stable_baselines3")
@pytest.mark.skipif(not CARTPOLE.exists(), reason="needs PUBLIC_DATA with the folder zoo")
def test_an_input_in_other_units_is_not_taken_for_missing_statistics():
    factors = np.float32([1, 1, 1, 0.01])
    env = TransformObservation(gymnasium.make("CartPole-v1"), lambda seen: seen * factors, None)

    (fault,) = explain(env, agent=CARTPOLE).diagnoses

    assert (fault.kind, fault.evidence["inputs"]) == ("observation_mismatch", [3])


@needs("mujoco")
@pytest.mark.parametrize("name", ["gravity", "mass"])
def test_mujoco_physics_can_be_varied_and_is_put_back(name):
    def in_a_plain_loop(factor):
        env, total = gymnasium.make("InvertedPendulum-v5"), 0
        model = env.unwrapped.model
        for array in (
            [model.opt.gravity] if name == "gravity" else [model.body_mass, model.body_inertia]
        ):
            array *= factor
        for seed in range(2):
            env.reset(seed=seed)
            while (step := env.step(np.float32([0.2]))) and not step[2]:
                total += step[1]
        return total / 2

    env = gymnasium.make("InvertedPendulum-v5")
    model = env.unwrapped.model
    real = model.opt.gravity[2] if name == "gravity" else model.body_mass.sum()
    world = load_gym(env, np.random.default_rng(0))

    for _ in range(2):
        answer = explain(world, agent=lambda _: [0.2], vary=[f"{name}={4 * real}"], episodes=2)
        assert answer.measured.agent.return_ == in_a_plain_loop(1)
        assert answer.variations[0].measurement.return_ == in_a_plain_loop(4) != in_a_plain_loop(1)


@needs("pettingzoo")
@pytest.mark.parametrize("form", ["env", "parallel_env"])
def test_a_pettingzoo_game_is_explained_for_one_player(form):
    from pettingzoo.classic import rps_v2

    rock, paper = 0, 1
    env = OnePlayer(getattr(rps_v2, form)(max_cycles=5), "player_1", lambda _: rock)

    answer = explain(env, agent=lambda _: rock, versus=lambda _: paper, episodes=2)

    assert [side.return_ for side in answer.measured.sides] == [0, 5]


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


class Smoothed(gymnasium.Env):
    """Bet on the next draw, given the last two and an average that is centred on the last."""

    observation_space, action_space = Box(-10, 10, (3,)), Discrete(3)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.draws, self.now = self.np_random.normal(size=64), 1
        return self.show(), {}

    def step(self, action):
        self.now += 1
        return self.show(), (action - 1) * self.draws[self.now], False, self.now == 61, {}

    def show(self):
        around = self.draws[self.now - 1 : self.now + 2]
        return np.float32([around[1], around[0], around.mean()])


def test_a_leak_that_takes_several_inputs_to_read_is_named():
    answer = explain(Smoothed(), agent=lambda seen: 2 * int(3 * seen[2] > seen[0] + seen[1]))

    (leak,) = answer.diagnoses
    assert (leak.kind, leak.evidence["inputs"]) == ("future_leak", [2])
