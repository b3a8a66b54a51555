import math
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from howcome.rl_explain import Transform, explain, list_transforms, load_world
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.model import Rule
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.solver.policy_iteration import solve
from howcome.rl_explain.solver.trajectory import numbered_trajectory, trajectory
from howcome.rl_explain.transforms.catalogue import ground
from howcome.rl_explain.transforms.transform import Standing

TAXI = load_world("fuel-taxi")


def beliefs(answer):
    return {frozenset(each.subject for each in found.transforms) for found in answer.explanations}


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.integers(0, 10**6), st.booleans(), st.text("wxyz", min_size=2, max_size=4))
def test_both_searches_find_all_the_smallest_sets_of_brute_force(
    random_world, seed, only_costs, letters
):
    world, plan = random_world(seed, only_costs), Plan(tuple(letters))
    real = solve(explore(world.model))
    problem = Problem(world, Optimal(), plan, real, real.policy)
    assume(problem.pivot)
    catalogue = ground(world, trajectory(real.graph, real.policy))

    def explains(candidate):
        solution = problem.solve(candidate, math.inf)
        return problem.judge(candidate, solution, solution.policy).explains

    def of_size(size):
        sets = (c for c in combinations(catalogue, size) if len({t.target for t in c}) == size)
        return {frozenset(t.rule.subject for t in c) for c in sets if explains(c)}

    smallest = of_size(1) or of_size(2)
    for search in ("base", "auto"):
        answer = explain(world, plan, search=search, depth=2)
        assert (beliefs(answer) if answer.verdict == "explained" else set()) == smallest


def planted_rules():
    for world in (TAXI, load_world("frozen-lake"), load_world("apple-picking")):
        real = solve(explore(world.model))
        for each in ground(world, trajectory(real.graph, real.policy)):
            if each.standing < Standing.NUMBER:
                yield pytest.param(world, real, each, id=f"{world.name}-{each.id}")


@pytest.mark.parametrize(("world", "real", "planted"), list(planted_rules()))
def test_a_planted_rule_is_listed_whenever_it_changes_the_plan(world, real, planted):
    """The solver alone says whether it does: the answer's own verdict must excuse no case."""
    imagined = solve(explore(planted.apply(world.model)))
    plan = numbered_trajectory(imagined.graph, imagined.policy)
    visits = Plan(tuple(plan.values())).visits(real)
    own = [real.graph.name(real.policy[visit.state]) for visit in visits]
    departures = [pair for pair in zip(plan, own, strict=False) if plan[pair[0]] != pair[1]]

    answer = explain(world, unaware_of=[planted.id], depth=1)

    assert answer.expected.actions == tuple(plan.values())
    if not departures:
        assert answer.verdict == "as_expected"
        return
    state, action = departures[0]
    # Without walls the taxi's real route is as short as any, so they are no reason to leave it.
    only_a_tie = imagined.is_best(state, imagined.best_named(state, action))
    assert only_a_tie == (planted.id == "precondition_relaxation:wall")
    listed = answer.verdict == "explained" and frozenset({planted.rule.subject}) in beliefs(answer)
    assert listed != only_a_tie


def test_ctrl_c_gives_the_best_so_far():
    def interrupt(progress):
        if progress.nodes == 2:
            raise KeyboardInterrupt

    answer = explain(TAXI, "north", progress=interrupt)
    assert beliefs(answer) == {frozenset({"fuel"})}
    assert (answer.search.nodes, answer.search.complete) == (2, False)


def test_a_search_out_of_time_says_so():
    answer = explain(load_world("frozen-lake", is_slippery=False, desc=["SG"]), "up", budget=1e-9)
    assert (answer.verdict, answer.search.complete) == ("unexplained", False)
    assert "had to stop" in answer.text


def test_a_candidate_past_the_cap_is_listed_as_unchecked(monkeypatch):
    monkeypatch.setattr("howcome.rl_explain.exact.problem.MAX_STATES", 2000)
    answer = explain(TAXI, "north")
    assert ("precondition_relaxation:wall",) in answer.search.unchecked
    assert not answer.search.complete
    assert frozenset({"fuel"}) in beliefs(answer)


def test_a_users_transform_is_tried_and_worded():
    class FullTank(Transform):
        def apply(self, model):
            return replace(model, start=(*model.start[:-1], 49))

    full = FullTank(Rule("full-tank", "the tank is nearly empty", "the tank were full"))
    answer = explain(TAXI, "north*4 pickup", transforms=[full])
    assert answer.explanations[0].transforms[0].subject == "fuel"
    assert "If the tank were full, it would do" in answer.explanations[1].text


def test_a_users_action_mapping_carries_the_expectation_over():
    class Mirrored(Transform):
        def map_action(self, name):
            return {"south": "east", "east": "south"}.get(name, name)

        def apply(self, model):
            return model

    mirrored = Mirrored(Rule("mirror", "east is east", "east were south"))
    assert beliefs(explain(TAXI, "south south", transforms=[mirrored])) == {frozenset({"mirror"})}


def test_a_users_distance_decides_what_is_smallest():
    def doubting_fuel_is_dear(transforms):
        return sum(5 if each.rule.subject == "fuel" else 0.5 for each in transforms)

    answer = explain(TAXI, "north", distance=doubting_fuel_is_dear)
    assert answer.explanations[0].distance == 0.5
    assert frozenset({"fuel"}) not in beliefs(answer)


def test_auto_asks_another_actor_only_about_what_survives_the_screening():
    class Counting:
        calls = 0

        def policy(self, solution):
            self.calls += 1
            return solution.policy

    lake, screened, unscreened = load_world("frozen-lake"), Counting(), Counting()
    quick = explain(lake, lake.question, agent=screened)
    slow = explain(lake, lake.question, agent=unscreened, search="base")
    assert beliefs(quick) == beliefs(slow) == {frozenset({"slipping"})}
    assert screened.calls == 2
    assert unscreened.calls == 1 + len(list_transforms(lake))
