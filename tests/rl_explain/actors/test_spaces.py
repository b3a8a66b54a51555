"""An agent acts as its own library would, also where the spaces declare something else."""

import gymnasium
import numpy as np
import onnx
import pytest
from gymnasium.spaces import Box, Discrete
from gymnasium.wrappers import RescaleAction, TimeLimit

from howcome.rl_explain import explain, load_agent, load_gym

sb3 = pytest.importorskip("stable_baselines3")


def small():
    return {"policy_kwargs": {"net_arch": [4]}, "seed": 0, "device": "cpu"}


def kinds(answer):
    return [diagnosis.kind for diagnosis in answer.diagnoses]


def pendulum():
    return gymnasium.make("Pendulum-v1", max_episode_steps=5)


class Leftwards(gymnasium.Env):
    """Only the action -1 leads to the goal."""

    observation_space, action_space = Box(-99, 99, (1,)), Discrete(3, start=-1)

    def reset(self, *, seed=None, options=None):
        self.at = 0
        return np.float32([0]), {}

    def step(self, action):
        self.at += int(action)
        has_arrived = self.at == -2
        return np.float32([self.at]), -1.0, has_arrived, False, {"is_success": has_arrived}


@pytest.mark.parametrize("favourite", [0, 2])
def test_the_start_of_a_discrete_space_is_ignored_as_the_library_does(favourite):
    model = sb3.PPO("MlpPolicy", Leftwards(), **small())
    model.policy.action_net.bias.data[favourite] = 9

    answer = explain(TimeLimit(Leftwards(), 4), agent=model, episodes=2)

    assert answer.agent.actions[0] == str(model.predict(np.float32([0]), deterministic=True)[0])
    assert (answer.measured.agent.success, kinds(answer)[0]) == (0, "action_scale")
    assert "from 0 to 2, and the environment declares -1 to 1" in answer.text


def test_both_ranges_are_named_for_an_agent_trained_behind_rescale_action():
    wrapped = RescaleAction(pendulum(), np.float32(-1), np.float32(1))
    model = sb3.SAC("MlpPolicy", wrapped, buffer_size=1, **small())

    bare, fitting = (explain(env, agent=model, episodes=2) for env in (pendulum(), wrapped))

    assert bare.diagnoses[0].evidence == {"own": "-1 to 1", "real": "-2 to 2"}
    assert "action_scale" not in kinds(fitting)


@pytest.mark.parametrize(("last", "found"), [("Tanh", ["action_scale"]), ("Identity", [])])
def test_an_onnx_actor_that_ends_in_tanh_is_said_to_lack_its_rescaling(tmp_path, last, found):
    onnx.save(
        onnx.parser.parse_model(
            f"""<ir_version: 8, opset_import: ["": 17]>
            actor (float[n, 3] seen) => (float[n, 1] action) <float[3, 1] w = {{0, -2, -1}}>
            {{ mean = MatMul(seen, w)  action = {last}(mean) }}"""
        ),
        tmp_path / "actor.onnx",
    )
    world = load_gym(pendulum(), np.random.default_rng(0))

    answer = explain(world, agent=load_agent(world, tmp_path / "actor.onnx"), episodes=2)

    assert kinds(answer) == found


class Tank(gymnasium.Env):
    observation_space, action_space = Box(-np.inf, np.inf, (1,)), Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.litres = 500.0
        return np.float32([self.litres]), {}

    def step(self, action):
        self.litres += 2 * action - 1
        return np.float32([self.litres]), -abs(self.litres - 503), False, False, {}


@pytest.mark.parametrize("is_normalised", [True, False])
@pytest.mark.parametrize("steps", [20, 23])
def test_an_off_policy_checkpoint_is_found_to_lack_its_statistics(tmp_path, is_normalised, steps):
    vectors = sb3.common.vec_env
    env = vectors.DummyVecEnv([lambda: TimeLimit(Tank(), 10)])
    env = vectors.VecNormalize(env) if is_normalised else env
    model = sb3.DQN("MlpPolicy", env, buffer_size=50, train_freq=1, **small())
    model.learn(steps).save(tmp_path / "dqn.zip")
    world = load_gym(TimeLimit(Tank(), 10), np.random.default_rng(0))

    answer = explain(world, agent=load_agent(world, tmp_path / "dqn.zip"), episodes=2)

    assert ("missing_normalization" in kinds(answer)) == is_normalised
