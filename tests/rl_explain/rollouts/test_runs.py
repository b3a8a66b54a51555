"""Worlds that are run, and not solved."""

import json
import runpy
import secrets
import time
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete, MultiDiscrete
from gymnasium.wrappers import FrameStackObservation, TimeLimit
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from extras import needs
from howcome.rl_explain import (
    InputError,
    configure_world,
    explain,
    list_transforms,
    load_gym,
    watchdog,
)
from howcome.rl_explain.actors.pretrained.loading import as_actor
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.question import Question
from howcome.rl_explain.rollouts import runner
from howcome.rl_explain.rollouts.estimates import Mean
from howcome.rl_explain.rollouts.evaluator import RolloutEvaluator
from howcome.rl_explain.training.workers.pool import Workers
from howcome.rl_explain.transforms.parameter import Parameters

EXAMPLE = runpy.run_path(str(Path(__file__).parents[3] / "examples" / "inventory.py"))
Inventory, reorder = EXAMPLE["Inventory"], EXAMPLE["reorder"]


class Walk(gymnasium.Env):
    """From 0 to the goal at 5; a pit is at -2. A step costs 1."""

    observation_space, action_space = Box(-9, 9, (1,)), Discrete(2)
    bonus = noise = 0.0

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.at = 0
        return np.float32([0]), {}

    def step(self, action):
        self.at += 2 * action - 1
        reward = self.pay() + (self.np_random.normal(0, self.noise) if self.noise else 0)
        return (
            np.float32([self.at]),
            reward,
            self.at in (-2, 5),
            False,
            {"is_success": self.at == 5},
        )

    def pay(self):
        return -1.0 + self.bonus * (self.at == 1)


def walk(limit=20, **attributes):
    return TimeLimit(type("Walk", (Walk,), attributes)(), limit)


def right(_):
    return 1


def kinds(answer):
    return [each.kind for each in answer.diagnoses]


def plain_return(env, act, seed):
    (observation, _), total, over = env.reset(seed=seed), 0.0, False
    while not over:
        observation, reward, *ends, _ = env.step(act(observation))
        total, over = total + reward, any(ends)
    return total


@given(st.lists(st.floats(-1e3, 1e3), min_size=2, max_size=30, unique=True))
@settings(derandomize=True, deadline=None, max_examples=25)
def test_an_interval_is_students(samples):
    mean = Mean()
    for each in samples:
        mean.add(each)
    half = stats.t.ppf(0.975, len(samples) - 1) * stats.sem(samples)

    assert mean.interval() == pytest.approx(np.mean(samples) + np.array([-half, half]), abs=1e-6)


def test_the_mean_return_is_that_of_a_plain_loop_and_each_moment_can_be_asked_about():
    answer = explain(Inventory(), agent=reorder, seed=7)
    moment = answer.moments[0]
    there = configure_world(answer.world, at=moment.step, episodes=40)
    question = Question(there, as_actor(there, reorder), moment.plan)
    asked = RolloutEvaluator(question, Budget(), Workers())

    returns = [plain_return(Inventory(), reorder, seed) for seed in range(7, 27)]
    assert answer.measured.agent.return_ == pytest.approx(np.mean(returns))
    assert sum(answer.measured.agent.terms.values()) == pytest.approx(np.mean(returns))
    assert f"worst in the episode with seed {7 + np.argmin(returns)}," in answer.text
    assert asked.measured.gain[0] < -moment.loss < asked.measured.gain[1] < 0
    assert kinds(answer) == []
    assert json.loads(json.dumps(answer.to_dict(), allow_nan=False))["measured"]["agent"]["return"]


def test_small_daily_orders_are_explained_by_what_a_delivery_costs():
    answer = explain(Inventory(), "5*", agent=reorder)
    found = answer.explanations[0]

    assert found.transforms[0].subject in ("delivery_fee", "deliveries")
    assert found.measured.gain[0] > 0
    assert "Most of the difference is in the term deliveries" in answer.text


def test_stateful_wrappers_and_those_that_override_step_count():
    class Toll(gymnasium.Wrapper):
        def step(self, action):
            observation, reward, *rest = self.env.step(action)
            return observation, reward - 2, *rest

    def make():
        return FrameStackObservation(Toll(gymnasium.make("CartPole-v1", max_episode_steps=30)), 2)

    def act(frames):
        return int(2 * frames[1][2] - frames[0][2] > 0)

    measured = explain(make(), agent=act, episodes=3).measured

    assert measured.agent.return_ == np.mean([plain_return(make(), act, n) for n in range(3)])


def test_a_difference_within_the_noise_gets_no_reason():
    class Noisy(Walk):
        def pay(self):
            return self.np_random.normal(0, 50, 3)[self.at % 3] - 0.001

    answer = explain(TimeLimit(Noisy(), 20), "0", agent=right, episodes=30)

    assert (answer.verdict, answer.explanations) == ("too_close", ())


def test_what_the_constructor_derives_from_a_parameter_follows_it():
    world = load_gym(gymnasium.make("CartPole-v1"), np.random.default_rng(0))

    changed = Parameters(world).change("length", 1.0).assignments

    assert changed == {"length": 1.0, "polemass_length": pytest.approx(0.1)}


def test_no_parameter_is_tried_on_the_constructor_unless_there_is_something_to_explain():
    built = set()

    class Watched(Walk):
        def __init__(self, stride=1.0):
            built.add(stride)

    answer = explain(TimeLimit(Watched(), 3), "1", agent=right, episodes=5)

    assert (answer.verdict, built) == ("as_expected", {1.0})
    list_transforms(answer.world)
    assert 2.0 in built


def test_parameters_terms_and_noise_are_found_unasked():
    subjects = {
        e.subject for e in list_transforms(load_gym(Inventory(), np.random.default_rng(0)))
    }

    assert {"demand", "delivery_fee", "holding", "sales", "noise"} <= subjects


def test_a_range_of_a_parameter_gives_the_return_under_each_value():
    answer = explain(Inventory(), agent=reorder, vary=["price=2,4.01,8"])

    dear = np.mean([plain_return(Inventory(price=8), reorder, seed) for seed in range(20)])
    assert [each.rating for each in answer.variations] == ["worse", "better", "better"]
    assert answer.variations[2].measurement.return_ == pytest.approx(dear)


@pytest.mark.parametrize(
    ("env", "agent", "diagnoses"),
    [
        (walk(), right, []),
        (walk(limit=3), right, ["time_limit"]),
        (walk(), lambda seen: int(seen[0] < 2), ["loop"]),
        (walk(bonus=3.0), lambda seen: int(seen[0] < 2), ["reward_loop"]),
        (walk(), lambda _: 0, ["early_exit"]),
        (walk(pay=lambda self: 10.0 * (self.at == 5)), lambda _: 0, ["constant_action"]),
    ],
)
def test_runs_name_a_fault_and_leave_a_healthy_agent_alone(env, agent, diagnoses):
    assert kinds(explain(env, agent=agent)) == diagnoses


def test_a_mask_is_given_to_the_agent_and_forbids_an_expected_action():
    env = walk(action_masks=lambda self: np.array([self.at > 0, True]))

    answer = explain(env, "0", agent=lambda _, mask: int(np.flatnonzero(mask)[-1]))

    assert answer.expected.value is None
    assert "action mask does not allow your action at step 1" in answer.text
    assert "<table" in answer.to_html()


def test_images_and_compound_actions_are_run_and_the_images_are_shown():
    class Dot(gymnasium.Env):
        observation_space, action_space = Box(0, 255, (8, 8, 3), np.uint8), MultiDiscrete([2, 2])

        def reset(self, *, seed=None, options=None):
            self.at = np.zeros(2, int)
            return self.image(), {}

        def step(self, action):
            self.at = np.minimum(self.at + action, 7)
            return self.image(), -1.0, bool((self.at == 7).all()), False, {}

        def image(self):
            image = np.zeros((8, 8, 3), np.uint8)
            image[tuple(self.at)] = 255
            return image

    answer = explain(Dot(), "(1 0)*2", agent=lambda _: [1, 1])

    assert (answer.measured.agent.return_, answer.measured.expected.return_) == (-7, -9)
    assert "data:image/webp" in answer.to_html()


def test_a_table_over_binned_observations_drives_the_car():
    by_velocity = np.tile([0, 2], (3, 1))

    answer = explain(
        gymnasium.make("MountainCar-v0"), "coast", agent=by_velocity, depth=1, budget=1
    )

    env, act = gymnasium.make("MountainCar-v0"), lambda seen: 2 * int(seen[1] >= 0)
    assert answer.measured.agent.return_ == plain_return(env, act, 0)


def test_an_environment_that_does_not_repeat_is_said_to_be_so_and_still_measured():
    env = walk(pay=lambda self: secrets.randbelow(1000) / 1e5 - 1)

    answer = explain(env, "0", agent=right, at=3, depth=1)

    assert answer.caveats.unrepeatable
    assert answer.measured.expected.return_ == pytest.approx(-7, abs=0.1)


def test_when_the_budget_is_spent_the_answer_is_marked_and_claims_nothing():
    answer = explain(Inventory(), "5*", agent=reorder, budget=1e-6)

    assert (answer.verdict, answer.search.complete) == ("too_close", False)


def test_workers_give_the_same_figures(monkeypatch):
    monkeypatch.setattr(runner, "_WORTH_SENDING", 0)
    world = load_gym(gymnasium.make("MountainCar-v0"), np.random.default_rng(0))
    answers = [
        explain(
            world,
            agent=lambda seen: 2 * int(seen[1] > 0),
            vary="force=0.002",
            episodes=4,
            workers=n,
        )
        for n in (1, 2)
    ]

    assert answers[0].variations == answers[1].variations


def at_four(fault):
    return walk(pay=lambda self: fault() if self.at == 4 else -1.0)


@pytest.mark.parametrize(
    ("env", "options", "message"),
    [
        (at_four(lambda: float("nan")), {}, r"At step \d+ of the episode with seed \d+, .* NaN"),
        (at_four(lambda: 1 / 0), {}, r"At step \d+ .* raised ZeroDivisionError"),
        (
            walk(),
            {"agent": lambda seen: [1][int(seen[0])]},
            "At step 2 .* agent raised IndexError",
        ),
        (walk(), {"agent": lambda _: 7}, r"answered 7.*Discrete\(2\)"),
        (walk(), {"agent": None}, "needs an agent of your own"),
        (walk(), {"at": 9}, "ends at step 5"),
        (walk(), {"vary": "nois"}, "Did you mean 'noise'"),
        (walk(), {"success": "won"}, "Choose from: is_success"),
        (gymnasium.make("Pendulum-v1"), {"expect": "3"}, "not in the action space"),
    ],
)
def test_bad_input_is_named(env, options, message):
    with pytest.raises(InputError, match=message):
        explain(env, **{"agent": right, **options})


def test_an_environment_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(watchdog, "PATIENCE", 1.0)

    with pytest.raises(InputError, match="did not return within"):
        explain(at_four(lambda: time.sleep(600)), agent=right)


@needs("minigrid")
def test_minigrids_default_agent_fetches_the_key_because_the_door_is_locked():
    import minigrid  # noqa: F401  It registers the id.

    env = gymnasium.make("MiniGrid-DoorKey-5x5-v0")
    answer = explain(env, "toggle forward", seed=2)

    assert list(answer.agent.episode.events) == ["pick up the yellow key", "open the yellow door"]
    assert answer.explanations[0].transforms[0].id == "precondition_relaxation:lock"


@needs("gym", "shimmy")
def test_an_environment_of_the_old_gym_is_run():
    import gym

    class Old(gym.Env):
        observation_space, action_space = gym.spaces.Box(0, 9, (1,)), gym.spaces.Discrete(2)

        def reset(self):
            self.at = 0
            return np.float32([0])

        def step(self, action):
            self.at += action
            return np.float32([self.at]), -1.0, self.at == 3, {}

    measured = explain(Old(), "0", agent=right).measured

    assert (measured.agent.return_, measured.expected.return_) == (-3, -4)


def test_a_change_under_which_actions_do_nothing_is_no_reason():
    class Ledge(Walk):
        """It has only to stay where it is for three steps, and a step to the side is its end."""

        stride = 1.0

        def step(self, action):
            self.at += self.stride * action
            return np.float32([self.at]), float(not self.at), bool(self.at), False, {}

    assert explain(TimeLimit(Ledge(), 3), "1", agent=lambda _: 0).verdict == "unexplained"
