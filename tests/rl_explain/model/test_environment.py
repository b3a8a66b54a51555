from collections import Counter

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.rl_explain import InputError, load_world, make_env, world_names
from howcome.rl_explain.model.dynamics import step
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.solver.policy_iteration import solve
from howcome.rl_explain.solver.trajectory import trajectory
from howcome.rl_explain.transforms.catalogue import ground

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize("name", world_names())
def test_every_world_passes_gymnasiums_checker(name):
    check_env(make_env(load_world(name).model), skip_render_check=True)


@settings(derandomize=True, deadline=None, max_examples=5)
@given(st.integers(0, 10**6))
def test_every_transformed_model_passes_gymnasiums_checker(random_world, seed):
    world = random_world(seed)
    real = solve(explore(world.model))
    for transform in ground(world, trajectory(real.graph, real.policy)):
        check_env(make_env(transform.apply(world.model)), skip_render_check=True)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(0, 10**6), st.lists(st.integers(0, 3), max_size=20))
def test_each_step_is_one_that_the_plain_dynamics_allow(random_world, seed, actions):
    model = random_world(seed).model
    env = make_env(model)
    observation, info = env.reset(seed=seed)
    for action in actions:
        state = tuple(observation.tolist())
        options = [step(model, state, each).transitions for each in model.actions]
        assert info["action_mask"].tolist() == [bool(each) for each in options]
        observation, reward, ended, _, info = env.step(action)
        after = None if ended else tuple(observation.tolist())
        allowed = [(None if t.ends else t.state, t.reward) for t in options[action]]
        assert (after, reward) in allowed if allowed else (after == state and reward <= 0)
        if ended:
            break


def test_the_lake_slips_as_often_as_gymnasiums():
    env = make_env(load_world("frozen-lake", success_rate=0.6).model)
    reached = Counter()
    for seed in range(2000):
        env.reset(seed=seed)
        row, column = env.step(1)[0]
        reached[4 * row + column] += 1 / 2000
    table = gymnasium.make("FrozenLake-v1", success_rate=0.6).unwrapped.P
    assert reached == pytest.approx({cell: chance for chance, cell, *_ in table[0][1]}, abs=0.03)


def test_an_action_outside_the_space_is_refused():
    with pytest.raises(InputError, match=r"7 is not in Discrete\(4\)"):
        make_env(load_world("frozen-lake").model).step(7)
