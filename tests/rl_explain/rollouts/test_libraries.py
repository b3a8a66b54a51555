"""Agents and environments of CleanRL, MuJoCo and PettingZoo."""

import gymnasium
import numpy as np
import pytest

from extras import needs
from howcome.rl_explain import OnePlayer, explain, load_agent, load_gym
from simulators import Chase, chase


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
