"""Other people's checkpoints. The returns are those that Stable-Baselines3 itself gets."""

import os
import re
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from extras import needs
from howcome.rl_explain import explain, load_agent, load_gym
from howcome.rl_explain.actors.controller import Controller

ZOO = Path(os.environ.get("PUBLIC_DATA", "/nowhere")) / "zoo"
LANDER = "LunarLander-v3", "ppo-LunarLander-v2.zip"

pytestmark = [
    pytest.mark.skipif(not ZOO.is_dir(), reason="needs PUBLIC_DATA with the folder zoo"),
    needs("stable_baselines3", "Box2D"),
]


@pytest.fixture(autouse=True)
def without_fine_tuning(monkeypatch):
    """It takes seconds, and has a test of its own."""
    monkeypatch.setattr(
        "howcome.rl_explain.actors.pretrained.network.Network.tuning_steps",
        Controller.tuning_steps,
    )


def ask(name, file, plan=None, normalize=None, **options):
    world = load_gym(gymnasium.make(name), np.random.default_rng(0))
    agent = load_agent(world, ZOO / file, normalize=normalize)
    return explain(world, plan, agent=agent, budget=600, **options)


def kinds(answer):
    return [each.kind for each in answer.diagnoses]


def test_the_landers_mean_return_and_that_weaker_gravity_makes_no_clear_difference():
    answer = ask(*LANDER, vary=["gravity=-7"])

    assert answer.measured.agent.return_ == pytest.approx(245.8, abs=0.5)
    assert [each.rating for each in answer.variations] == ["too_close"]
    assert kinds(answer) == []


def test_with_its_engines_off_the_lander_crashes():
    answer = ask(*LANDER, "0*60", seed=3, episodes=3)

    assert sum(answer.agent.episode.rewards) == pytest.approx(209.8, abs=0.1)
    assert sum(answer.expected.episode.rewards) == pytest.approx(-72.5, abs=0.1)
    assert (answer.measured.agent.success, answer.measured.expected.success) == (1, 0)
    assert re.search(r"fly off with a sudden change in climb from -[01]\.\d+ to ", answer.text)


def test_the_continuous_landers_mean_return():
    answer = ask(
        "LunarLanderContinuous-v3", "ppo-LunarLanderContinuous-v2.zip", vary=["gravity=-9"]
    )

    assert answer.measured.agent.return_ == pytest.approx(271.6, abs=1.5)


def test_the_pendulums_mean_return():
    answer = ask("Pendulum-v1", "sac-Pendulum-v1.zip", vary=["g=9"])

    assert answer.measured.agent.return_ == pytest.approx(-142.6, abs=0.1)
    assert kinds(answer) == []


def test_full_torque_throughout_is_not_excused_by_a_change_that_ruins_the_agent_too():
    answer = ask("Pendulum-v1", "sac-Pendulum-v1.zip", "+2*", depth=1)

    assert answer.measured.agent.return_ == pytest.approx(-130.3, abs=0.1)
    assert answer.measured.expected.return_ == pytest.approx(-1664.7, abs=0.1)
    assert answer.verdict == "unexplained"


@pytest.mark.parametrize(
    ("seed", "steps", "verdict"), [(0, 500, "equally_good"), (3, 16, "explained")]
)
def test_the_carts_own_agent_takes_over_after_five_pushes_to_the_left(seed, steps, verdict):
    answer = ask("CartPole-v1", "dqn-CartPole-v1.zip", "left*5", seed=seed)

    assert (answer.measured.expected.return_, answer.verdict) == (steps, verdict)
    assert kinds(answer) == []


def test_the_car_is_found_to_lack_its_statistics_and_arrives_with_them():
    files = "MountainCar-v0", "ppo-MountainCar-v0.zip"
    whole = ask(*files, normalize=ZOO / "ppo-MountainCar-v0.vecnormalize.pkl")

    assert kinds(ask(*files)) == ["missing_normalization"]
    assert (kinds(whole), whole.measured.agent.success) == ([], 1)


def test_the_landers_wind_is_off_and_matters_once_it_is_on():
    answer = ask(*LANDER, vary=["wind_power=30"], episodes=2)
    idle, switched_on, stronger = answer.variations

    assert (idle.gain, switched_on.switch) == ((0, 0), "enable_wind=true")
    assert stronger.measurement.return_ < switched_on.measurement.return_
    assert "wind_power is switched off" in answer.text
