"""Networks of every kind act in a real environment as their own library makes them act."""

import json
import re
from copy import deepcopy
from zipfile import ZipFile

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Dict, Discrete
from gymnasium.wrappers import TimeLimit

from extras import needs
from howcome.rl_explain import InputError, explain, load_agent, load_gym
from howcome.rl_explain.actors.pretrained.loading import as_actor
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.rollouts.branch import Branch
from howcome.rl_explain.rollouts.playing import play

pytestmark = [needs("stable_baselines3", "sb3_contrib"), pytest.mark.filterwarnings("ignore")]

SMALL = {"policy_kwargs": {"net_arch": [8]}, "seed": 0}
NO_BUFFER = {**SMALL, "buffer_size": 8}


class Noise(gymnasium.Env):
    """It shows random observations, and pays so that the return tells the actions apart."""

    def __init__(self, observations, actions=None):
        self.observation_space, self.action_space = observations, actions or Discrete(3)

    def reset(self, *, seed=None, options=None):
        self.observation_space.seed(seed)
        self.steps = 0
        return self.observation_space.sample(), {}

    def step(self, action):
        self.steps += 1
        reward = float(np.sum(action)) * self.steps**0.5
        return self.observation_space.sample(), reward, self.steps == 12, False, {}

    def action_masks(self):
        return np.arange(3) != self.steps % 3


def discrete():
    return Noise(Box(-5, 5, (4,)))


def continuous():
    return Noise(Box(-5, 5, (4,)), Box(-1, 3, (2,)))


def images():
    return Noise(Box(0, 255, (36, 36, 1), np.uint8))


def dictionaries():
    return Noise(Dict({"near": Box(-5, 5, (3,)), "mode": Discrete(4)}))


def own_return(model, venv):
    """Of the episode with seed 0, by the library's `predict`."""
    venv.seed(0)
    seen, state, total, done = venv.reset(), None, 0.0, [False]
    while not done[0]:
        is_masked = type(model).__name__ == "MaskablePPO"
        masks = {"action_masks": np.array(venv.env_method("action_masks"))} if is_masked else {}
        action, state = model.predict(seen, state, deterministic=True, **masks)
        seen, reward, done, _ = venv.step(action)
        total += reward[0]
    return total


def our_return(make, agent):
    world = load_gym(make(), np.random.default_rng(0), factory=make)
    branches = [Branch(0), Branch(1), Branch(2)]
    return next(play(world, as_actor(world, agent).controller, branches, Budget())).return_


@pytest.mark.parametrize(
    ("algorithm", "policy", "make", "frames", "options"),
    [
        ("PPO", "MlpPolicy", continuous, 1, SMALL),
        ("PPO", "MlpPolicy", continuous, 1, {**SMALL, "use_sde": True}),
        ("A2C", "MlpPolicy", discrete, 3, SMALL),
        ("PPO", "CnnPolicy", images, 2, {"n_steps": 64, "seed": 0}),
        ("DQN", "MultiInputPolicy", dictionaries, 1, NO_BUFFER),
        ("SAC", "MlpPolicy", continuous, 1, NO_BUFFER),
        ("DDPG", "MlpPolicy", continuous, 1, NO_BUFFER),
        ("MaskablePPO", "MlpPolicy", discrete, 1, SMALL),
        ("RecurrentPPO", "MlpLstmPolicy", continuous, 1, SMALL),
        ("QRDQN", "MlpPolicy", discrete, 1, NO_BUFFER),
        ("TQC", "MlpPolicy", continuous, 1, NO_BUFFER),
        ("TRPO", "MlpPolicy", discrete, 1, SMALL),
        ("CrossQ", "MlpPolicy", continuous, 1, NO_BUFFER),
        ("ARS", "MlpPolicy", continuous, 1, {**SMALL, "zero_policy": False}),
    ],
)
def test_a_checkpoint_and_a_live_model_earn_what_they_do_in_their_library(
    tmp_path, algorithm, policy, make, frames, options
):
    import sb3_contrib
    import stable_baselines3
    from stable_baselines3.common.vec_env import DummyVecEnv, VecFrameStack

    venv = VecFrameStack(DummyVecEnv([make]), frames) if frames > 1 else DummyVecEnv([make])
    family = getattr(stable_baselines3, algorithm, None) or getattr(sb3_contrib, algorithm)
    model = family(policy, venv, **deepcopy(options))  # The library adds to them.
    model.save(tmp_path / "agent.zip")
    expected = pytest.approx(own_return(model, model.get_env()), rel=1e-4, abs=1e-4)

    assert our_return(make, tmp_path / "agent.zip") == expected
    assert our_return(make, model) == expected


def test_an_onnx_file_acts_and_one_that_does_not_fit_gets_both_spaces_named(tmp_path):
    from onnx import TensorProto, helper, numpy_helper, save

    weights = np.random.default_rng(0).normal(size=(4, 3)).astype(np.float32)
    seen, rated = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", size])
        for name, size in (("seen", 4), ("rated", 3))
    )
    node = helper.make_node("MatMul", ["seen", "weights"], ["rated"])
    graph = helper.make_graph(
        [node], "agent", [seen], [rated], [numpy_helper.from_array(weights, "weights")]
    )
    opsets = [helper.make_opsetid("", 17)]
    save(helper.make_model(graph, opset_imports=opsets, ir_version=8), tmp_path / "agent.onnx")

    assert our_return(discrete, tmp_path / "agent.onnx") == our_return(
        discrete, lambda o: o @ weights
    )
    with pytest.raises(InputError, match=r"seen \['batch', 4\].*Box\(.*\(2,\)"):
        load_agent(load_gym(gymnasium.make("MountainCar-v0"), None), tmp_path / "agent.onnx")


class Toll(gymnasium.Env):
    """One choice: the free road pays 1, and the fast road 3 less its toll."""

    observation_space, action_space = Box(0, 1, (1,)), Discrete(2)

    def __init__(self, toll=3.5):
        self.toll = toll

    def reset(self, *, seed=None, options=None):
        return np.float32([1]), {}

    def step(self, action):
        return np.float32([1]), 3 - self.toll if action else 1.0, True, False, {}


def test_fine_tuning_beside_a_control_shows_that_the_agent_would_choose_otherwise(monkeypatch):
    from stable_baselines3 import A2C

    from howcome.rl_explain.actors.pretrained import network

    monkeypatch.setattr(network, "_ON_POLICY_STEPS", 256)
    monkeypatch.setitem(network._SHORT_TRAINING, "n_steps", 32)
    model = A2C(
        "MlpPolicy", TimeLimit(Toll(), 1), gamma=0.9, learning_rate=0.01, **deepcopy(SMALL)
    ).learn(10)
    before = model.predict(np.float32([1]), deterministic=True)[0]

    answer = explain(Toll(), "1", agent=model)

    (found,) = answer.explanations
    assert (found.transforms[0].id, found.tuning.confirms) == ("parameter:toll=1.75", True)
    assert "and in none without the change" in answer.text
    assert answer.world.model.discount == 0.9
    assert model.predict(np.float32([1]), deterministic=True)[0] == before == 0


def test_the_layers_that_an_old_checkpoints_actor_and_critic_share_are_applied(tmp_path):
    import torch
    from stable_baselines3 import PPO

    layers = {"net_arch": {"pi": [6, 5], "vf": [6]}}
    model = PPO("MlpPolicy", discrete(), policy_kwargs=layers, seed=0)
    model.save(tmp_path / "new.zip")
    old_names = {"policy_net.0": "shared_net.0", "policy_net.2": "policy_net.0"}
    weights = {
        re.sub(r"policy_net\.\d", lambda found: old_names[found[0]], name): tensor
        for name, tensor in model.policy.state_dict().items()
        if not name.startswith("mlp_extractor.value_net")
    }
    with ZipFile(tmp_path / "new.zip") as new, ZipFile(tmp_path / "old.zip", "w") as old:
        listed = {"policy_kwargs": {"net_arch": [6, {"pi": [5], "vf": []}]}}
        old.writestr("data", json.dumps(json.loads(new.read("data")) | listed))
        with old.open("policy.pth", "w") as file:
            torch.save(weights, file)

    expected = own_return(model, model.get_env())
    assert our_return(discrete, tmp_path / "old.zip") == pytest.approx(expected)
