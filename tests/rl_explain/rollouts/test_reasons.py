"""A reason is possible and to the point, and an answer says how an episode ended."""

import time
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete
from gymnasium.wrappers import TimeLimit

from extras import needs
from howcome.rl_explain import explain, list_transforms, load_gym
from howcome.rl_explain.transforms.environment import for_noise
from howcome.rl_explain.worlds.gym import probing


class Simple(gymnasium.Env):
    """It observes one number, its `level`, and a subclass says what a step pays."""

    observation_space, action_space = Box(-99, 99, (1,)), Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.level = 0.0
        return np.float32([0]), {}

    def step(self, action):
        reward = self.pay(action)
        return np.float32([self.level]), reward, self.is_over(), False, {}

    def is_over(self):
        return False


def world_of(env, limit=4):
    return load_gym(TimeLimit(env, limit), np.random.default_rng(0))


def test_no_efficiency_above_one_is_a_reason():
    class Battery(Simple):
        efficiency = 0.9

        def pay(self, action):
            self.level += action
            return action * (7 * self.efficiency - 10)

    world = world_of(Battery())
    tried = [belief.id for belief in list_transforms(world) if belief.subject == "efficiency"]

    assert explain(world, "1", agent=lambda _: 0).verdict == "unexplained"
    assert 0.7 < max(float(name.partition("=")[2]) for name in tried) <= 1


class Heater(Simple):
    limit = 9.0

    def pay(self, action):
        self.level += 2 * action
        return -1.0 - 3 * action

    def is_over(self):
        return self.level > self.limit


def test_a_change_that_only_ends_the_episode_is_no_reason():
    answer = explain(world_of(Heater(), 10), "1*", agent=lambda _: 0)

    assert (answer.measured.agent.return_, answer.measured.expected.return_) == (-10, -20)
    assert answer.verdict == "unexplained"
    assert "it would stop with level at 10 after five steps" in answer.text


def test_what_the_last_info_says_tells_how_an_episode_ended():
    class Falling(Heater):
        def step(self, action):
            *step, _ = super().step(action)
            return *step, {"crashed": True, "impact_speed": 1.4} if step[2] else {"crashed": False}

    text = explain(world_of(Falling(), 10), agent=lambda _: 1, episodes=2).text

    assert "stop as “crashed” with impact speed at 1.4" in text


def test_a_parameter_of_a_part_that_the_constructor_builds_takes_effect():
    class Pump:
        def __init__(self, rate):
            self.flow = 2 * rate

    class Farm(Simple):
        def __init__(self, rate=1.5):
            self.pump, self.costs = Pump(rate), SimpleNamespace(power=1.0)

        def pay(self, action):
            return self.pump.flow - self.costs.power

    answer = explain(world_of(Farm()), agent=lambda _: 0, vary=["rate=3", "costs.power=2"])

    assert [one.measurement.return_ for one in answer.variations] == [4 * 5, 4 * 1]


def test_a_parameter_without_effect_is_switched_off_and_measured_with_its_switch_on():
    class Windy(Simple):
        def __init__(self, has_wind=False, wind=2.0, unused=3.0):
            self.has_wind, self.wind, self.unused = has_wind, wind, unused

        def pay(self, action):
            return 5 - self.has_wind * self.wind

    answer = explain(world_of(Windy()), agent=lambda _: 0, vary=["wind=4", "unused=1"], episodes=2)
    on = [one.measurement.return_ for one in answer.variations if one.switch == "has_wind=true"]

    assert on == [4 * 3, 4 * 1]
    assert "wind is switched off" in answer.text
    assert "Changing unused has no effect" in answer.text
    assert [cells[0] for _, cells in answer.evidence_table()] == ["20", "20", "12", "4", "20"]


def test_a_rule_that_runs_out_of_stock_is_shown_its_lost_sales_and_not_told_to_train():
    class Stock(Simple):
        action_space = Discrete(30)

        def step(self, action):
            demand = self.np_random.poisson(20)
            lost = max(demand - self.level - action, 0)
            self.level = min(max(self.level + action - demand, 0), 99)
            terms = {"lost_sales": -1.0 * lost, "holding": -0.1 * self.level}
            return np.float32([self.level]), sum(terms.values()), False, False, terms

    answer = explain(
        world_of(Stock(), 8), agent=lambda stock: max(8 - int(stock[0]), 0), episodes=20
    )

    assert [diagnosis.kind for diagnosis in answer.diagnoses] == ["below_random"]
    assert "in the term lost_sales" in answer.diagnoses[0].text
    assert "rain" not in answer.text


@pytest.mark.parametrize(
    ("draw", "middle"),
    [
        (lambda generator: generator.integers(1, 4), 2),
        (lambda generator: generator.choice([0, 5], p=[0.2, 0.8]), 5),
        (lambda generator: len(generator.choice(["dry", "rainy"], p=[0.8, 0.2])), 3),
        (lambda generator: generator.gamma(100, 0.1), pytest.approx(10, abs=0.3)),
        (lambda generator: generator.beta(5, 5, size=3).mean(), pytest.approx(0.5, abs=0.05)),
    ],
)
def test_without_chance_any_distribution_gives_its_middle(draw, middle):
    world = world_of(type("Noisy", (Simple,), {"pay": lambda self, _: draw(self.np_random)})())

    with world.simulator.lent() as env:
        env.reset(seed=0)
        for_noise().alter(env)
        rewards = [env.step(0)[1] for _ in range(3)]

    assert rewards == [middle] * 3
    assert "noise" in {belief.subject for belief in list_transforms(world)}


def test_chance_that_cannot_be_removed_is_not_offered_as_a_change():
    def pay(self, action):
        return self.np_random.normal() + np.random.normal()

    beliefs = list_transforms(world_of(type("Noisy", (Simple,), {"pay": pay})()))

    assert "noise" not in {belief.subject for belief in beliefs}


def test_actions_outside_their_space_are_passed_on_and_pointed_out():
    env = type("Free", (Simple,), {"action_space": Box(-1, 1, (1,)), "pay": lambda _, a: a[0]})()

    answer = explain(world_of(env), agent=lambda _: [3.0], episodes=2)

    assert answer.measured.agent.return_ == 12
    assert (
        "sends 3 as number 1 of an action, where the action space declares -1 to 1" in answer.text
    )


def test_a_slow_environment_is_probed_with_fewer_steps(monkeypatch):
    monkeypatch.setattr(probing, "_SECONDS", 0.01)
    world = world_of(type("Slow", (Simple,), {"pay": lambda *_: time.sleep(0.005) or 1.0})())

    assert len(world.simulator.probe.rewards) == 4


@needs("mujoco")
@pytest.mark.parametrize(("name", "joints"), [("Hopper-v5", 3), ("Walker2d-v5", 6)])
def test_mujoco_gets_an_answer_although_some_attributes_cannot_be_set(name, joints):
    env = gymnasium.make(name, max_episode_steps=6)

    answer = explain(env, "-1*", agent=lambda _: np.zeros(joints), depth=1)

    assert answer.verdict in ("explained", "unexplained")
    assert "the healthy reward" in answer.search.parameters


@needs("highway_env")
def test_a_highway_gets_its_episodes_within_a_small_budget(monkeypatch):
    import highway_env  # noqa: F401  It registers the id.

    monkeypatch.setattr(probing, "_SECONDS", 0.1)
    env = gymnasium.make("highway-fast-v0", config={"duration": 2, "vehicles_count": 1})

    answer = explain(env, "1", agent=lambda _: 1, episodes=8, budget=10)

    assert (answer.verdict, answer.search.complete) == ("as_expected", True)
