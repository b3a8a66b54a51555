from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.rl_explain import InputError, StateReduction, load_world
from howcome.rl_explain.model import (
    Action,
    Features,
    Model,
    Outcome,
    Precondition,
    Reward,
    Rule,
    StateEvent,
    assign,
    equals,
)
from howcome.rl_explain.model.dynamics import step
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.solver.policy_iteration import solve
from howcome.rl_explain.solver.trajectory import trajectory
from howcome.rl_explain.transforms.catalogue import ground

seeds = st.integers(0, 10**6)
quickly = settings(derandomize=True, deadline=None, max_examples=120)


def values_by_state(model):
    solution = solve(explore(model))
    return {solution.graph.state(n): value for n, value in enumerate(solution.values)}


def switches(count, chained):
    """Each switch can be turned on, if `chained` only after the one before; the last one wins."""
    collected = Features()
    lights = [collected.add(f"light{n}", (False, True)) for n in range(count)]
    actions = tuple(
        Action(
            light.name,
            "switch",
            (Outcome((assign(light, True),), (Reward("step", -1, "a step"),)),),
            (Precondition(Rule("order"), equals(lights[n - 1], True)),) if n and chained else (),
        )
        for n, light in enumerate(lights)
    )
    goal = StateEvent(Rule("goal"), equals(lights[-1], True), ends=True)
    return Model(tuple(lights), actions, (0,) * count, (goal,), dead_end=-1)


@quickly
@given(seeds, st.lists(seeds, max_size=3))
def test_transformed_models_are_valid_and_solve_as_in_plain_python(
    random_world, plain_values, seed, picks
):
    world = random_world(seed)
    real = solve(explore(world.model))
    catalogue = ground(world, trajectory(real.graph, real.policy))
    chosen = [catalogue[n] for n in sorted(pick % len(catalogue) for pick in picks)]
    model, start = world.model, world.model.start
    for transform in {each.target: each for each in chosen}.values():
        model, start = transform.apply(model), transform.map_state(start)
    model = replace(model, discount=min(model.discount, 0.9))
    graph = explore(model)
    assert graph.state(0) == start
    assert np.add.reduceat(graph.probability, graph.first_transition[:-1]) == pytest.approx(1)
    assert values_by_state(model) == pytest.approx(plain_values(model), abs=1e-6)


@quickly
@given(seeds, st.floats(0.05, 0.95))
def test_weighted_reductions_solve_as_in_plain_python(random_world, plain_values, seed, share):
    model = random_world(seed).model
    weights = {(0,): share, (1,): 1 - share}
    model = StateReduction.weighted(Rule("blur"), model.features[2:], weights).apply(model)
    assert values_by_state(model) == pytest.approx(plain_values(model), abs=1e-6)


def test_a_reduction_averages_rewards_by_its_weights():
    taxi = load_world("fuel-taxi").model
    reduction = StateReduction.weighted(Rule("fuel"), taxi.features[-1:], {(0,): 0.25, (9,): 0.75})
    reduced = reduction.apply(taxi)
    north = step(reduced, reduced.start, reduced.named["north"]).transitions
    assert sum(each.probability * each.reward for each in north) == 0.25 * -100 + 0.75 * -1


def test_weights_must_add_up_to_one():
    with pytest.raises(InputError, match="add up to 1"):
        StateReduction.weighted(Rule("fuel"), load_world("fuel-taxi").model.features[-1:], {})


@quickly
@given(seeds)
def test_bounded_exploration_keeps_the_best_first_choices(random_world, seed):
    model = random_world(seed, only_costs=True).model
    whole, bounded = solve(explore(model)), solve(explore(model, bounded=True))
    first = range(whole.graph.first_choice[1])
    assert bounded.values[0] == pytest.approx(whole.values[0])
    assert [bounded.is_best(0, each) for each in first] == [whole.is_best(0, n) for n in first]


def test_bounded_exploration_stops_at_the_cheapest_ending():
    assert len(explore(switches(40, chained=False), bounded=True)) == 40


def test_states_may_be_wider_than_a_machine_word():
    solution = solve(explore(switches(200, chained=True)))
    assert len(solution.graph) == 200
    assert solution.values[0] == pytest.approx(-(1 - 0.99**200) / 0.01)


def test_the_arrays_grow_with_the_model():
    assert len(explore(switches(16, chained=False))) == 2**15


def test_too_many_states_are_refused_with_the_count_reached():
    with pytest.raises(InputError, match=r"limit of 10,000 states: [\d,]+ were reached"):
        explore(switches(40, chained=False), max_states=10_000)


def test_exploring_stops_when_the_time_is_up():
    with pytest.raises(InputError, match=r"Time ran out with [\d,]+ states"):
        explore(switches(40, chained=False), deadline=0)


@pytest.mark.parametrize(
    "settings",
    [{}, {"map_name": "8x8"}, {"success_rate": 0.8, "reward_schedule": (5, -2, -0.1)}],
)
def test_the_lake_has_the_values_of_gymnasiums(settings):
    lake = gymnasium.make("FrozenLake-v1", **settings).unwrapped
    chance, reward = np.zeros((len(lake.P), 4, len(lake.P))), np.zeros((len(lake.P), 4))
    for state, actions in lake.P.items():
        for action, outcomes in actions.items():
            for probability, after, pay, ends in outcomes:
                chance[state, action, after] += probability * (not ends)
                reward[state, action] += probability * pay
    values = np.zeros(len(lake.P))
    for _ in range(3000):
        values = (reward + 0.99 * chance @ values).max(axis=1)
    for (row, column), value in values_by_state(
        load_world("frozen-lake", **settings).model
    ).items():
        assert value == pytest.approx(values[row * lake.ncol + column], abs=1e-8)
