import os
import random
import subprocess
import sys
from importlib.resources import files
from importlib.util import find_spec

import numpy as np
import pytest
from numpy.random import default_rng

from howcome.rl_explain import InputError, explain, load_actor, load_world
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.training.warm_start import Change
from howcome.rl_explain.transforms import catalogue, horizon

needs_extra = pytest.mark.skipif(
    not find_spec("stable_baselines3") and os.environ.get("CI") != "true",
    reason='needs pip install ".[deep]"',
)
SHIPPED = [("apple-picking", "dqn"), ("two-agent-sokoban", "ppo")]


def network(name, steps, seed=0, **options):
    return load_actor(name, default_rng(seed), settings={"steps": steps}, **options)


def test_a_missing_extra_gets_one_line_with_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "stable_baselines3", None)
    with pytest.raises(InputError, match=r'^[^\n]*pip install "\.\[deep\]"$'):
        explain(load_world("hanoi"), agent=network("dqn", 1))


def test_the_engine_does_not_import_torch():
    code = "import sys, howcome.rl_explain; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_shipped_agents_hold_numbers_alone():
    archives = [each for each in (files("howcome") / "models").iterdir() if each.suffix == ".npz"]
    assert sorted(each.name.rsplit("-", 1)[0] for each in archives) == list(map("-".join, SHIPPED))
    for archive in archives:
        with np.load(archive, allow_pickle=False) as layers:
            assert {each.dtype for each in layers.values()} == {np.dtype("float32")}


@needs_extra
@pytest.mark.parametrize(("name", "agent"), SHIPPED)
def test_a_shipped_agent_does_as_well_as_the_exact_solver_without_training(name, agent):
    world = load_world(name)
    answer = explain(world, agent=load_actor(agent, default_rng(7)))
    assert answer.search.trainings == 0
    assert answer.agent.value == pytest.approx(explain(world).agent.value)


@needs_extra
def test_a_shipped_agent_also_answers_about_a_partial_policy():
    agent = load_actor("dqn", default_rng(0), runs=1)
    answer = explain(load_world("apple-picking"), {"row=0,column=2": "pick"}, agent=agent)
    assert (answer.verdict, answer.search.trainings) == ("as_expected", 0)


@needs_extra
@pytest.mark.parametrize("name", ["dqn", "ppo"])
def test_a_network_learns_the_seven_moves_of_hanoi(name):
    answer = explain(load_world("hanoi"), agent=network(name, 10_000))
    assert answer.agent.value == pytest.approx(-(1 - 0.99**7) / 0.01)


@needs_extra
@pytest.mark.parametrize("name", ["dqn", "ppo"])
def test_a_network_is_the_same_for_one_seed_and_from_the_cache(name, tmp_path):
    graph, budget = explore(load_world("frozen-lake").model), Budget()
    first, cached, again, other = (
        network(name, 600, seed, cache=cache).train(graph, 0, budget).scores
        for seed, cache in [(0, tmp_path), (0, tmp_path), (0, None), (1, None)]
    )
    assert budget.progress.trainings == 3
    assert first.tolist() == cached.tolist() == again.tolist() != other.tolist()


@needs_extra
@pytest.mark.parametrize("name", ["dqn", "ppo"])
def test_a_warm_network_rates_each_variant_of_an_action_as_it_rated_the_action(name):
    lake, learning_actor = load_world("frozen-lake"), network(name, 600)
    variants = catalogue.find(catalogue.ground(lake, ()), "all_outcomes:slipping")
    old, new = explore(lake.model), explore(variants.apply(lake.model))
    before, warm = learning_actor.train(old, 0, Budget()), learning_actor.begin(new, 1)
    warm.restore(before.weights, Change.between(old, new, [variants]).sources)
    assert warm.scores()[:12] == pytest.approx(np.repeat(before.scores[:4], 3), abs=1e-6)


@needs_extra
def test_a_warm_network_takes_a_clock_as_a_further_feature():
    lake, learning_actor = load_world("frozen-lake"), network("dqn", 600)
    limit = horizon.TimeLimit.of(lake.model, 8)
    old, new = explore(lake.model), explore(limit.apply(lake.model))
    before, warm = learning_actor.train(old, 0, Budget()), learning_actor.begin(new, 1)
    warm.restore(before.weights, Change.between(old, new, [limit]).sources)
    first_layer = "q_net.q_net.0.weight"
    assert np.array_equal(warm.weights()[first_layer][:, :8], before.weights[first_layer])


@needs_extra
@pytest.mark.parametrize("name", ["dqn", "ppo"])
def test_training_leaves_the_callers_generators_and_threads_as_they_were(name):
    import torch

    def state():
        luck = random.getstate(), np.random.get_state()[1].tobytes()
        return *luck, torch.get_rng_state().tolist(), torch.get_num_threads()

    before = state()

    explain(load_world("hanoi"), agent=network(name, 600))

    assert state() == before
