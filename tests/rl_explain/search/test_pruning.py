"""What `auto` refutes without solving, against solving it."""

from itertools import combinations

import numpy as np
import pytest

from howcome.rl_explain import explain, load_world
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.exact.searches.pruning import BoundPruning, RelevancePruning
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.observer.parsing import parse_plan
from howcome.rl_explain.solver.policy_iteration import solve
from howcome.rl_explain.solver.trajectory import trajectory
from howcome.rl_explain.transforms import catalogue

PLANS = [
    (
        "fuel-taxi",
        "east*2 refuel north*3 south west north*2 west pickup south*2 east*4 south*2 dropoff",
    ),
    ("fuel-taxi", "east*2 refuel north south refuel"),
    ("apple-picking", "east*4 north*3 west*2 pick north pick west*2 pick south pick"),
    ("sokoban", "west north*2 east*3 south*2 west*2"),
]


def question(name, plan):
    world = load_world(name)
    real = solve(explore(world.model))
    problem = Problem(world, Optimal(), parse_plan(world, plan), real, real.policy)
    return problem, catalogue.ground(world, trajectory(real.graph, real.policy))


def some_sets(known, size, count):
    sets = [each for each in combinations(known, size) if len({t.target for t in each}) == size]
    return [sets[n] for n in np.random.default_rng(0).permutation(len(sets))[:count]]


@pytest.mark.parametrize(("name", "plan"), PLANS)
def test_a_plan_is_beaten_only_where_the_solver_finds_better(name, plan):
    problem, known = question(name, plan)
    bounds, beaten = BoundPruning(problem), 0
    for candidate in some_sets(known, 3, 80):
        own = bounds.own_return(candidate)
        if own is None:
            continue
        solution = problem.solve(candidate, np.inf)
        assert own <= solution.values[0] + 1e-6
        if bounds.beat(candidate, own):
            beaten += 1
            assert problem.judge(candidate, solution, solution.policy).missed
        bounds.learn(solution)
    assert beaten


def test_a_ban_that_is_escaped_leaves_a_step_missed():
    problem, known = question(*PLANS[0])
    relevance = RelevancePruning(problem)

    def evaluate(candidate):
        solution = problem.solve(candidate, np.inf)
        return problem.judge(candidate, solution, solution.policy), solution

    for transform in known:
        relevance.learn(*evaluate((transform,)))
    escaped = [pair for pair in some_sets(known, 2, 200) if relevance.escape(pair)]
    assert len(escaped) > 20
    assert all(evaluate(pair)[0].missed for pair in escaped)


def test_three_beliefs_of_which_two_are_far_fetched_are_found_from_a_whole_plan():
    beliefs = ["station", "reward:delivery=0", "east@row=2,column=2"]
    answer = explain(load_world("fuel-taxi"), unaware_of=beliefs)
    assert [each.kind for each in answer.explanations[0].transforms] == [
        "precondition_relaxation",
        "reward",
        "precondition_addition",
    ]
