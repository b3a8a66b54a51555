import numpy as np
import pytest
from numpy.random import default_rng

from howcome.rl_explain import explain, list_transforms, load_actor, load_world
from howcome.rl_explain.actors.algorithm import NEW
from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.observer.parsing import parse_plan
from howcome.rl_explain.solver.policy_iteration import solve
from howcome.rl_explain.solver.trajectory import trajectory
from howcome.rl_explain.training.warm_start import Change, focused_update
from howcome.rl_explain.transforms import catalogue
from howcome.rl_explain.transforms.precondition_relaxation import obstacles

SEARCHES = ["auto", "base", "pre-train", "pre-cluster"]
ORCHARD = load_world("apple-picking")
LAKE = load_world("frozen-lake")
ACROSS = "down down right down right right"


def q_learning(**options):
    return load_actor("q-learning", default_rng(0), **options)


def beliefs(answer):
    return [{each.subject for each in found.transforms} for found in answer.explanations]


class Scripted:
    """An algorithm whose agents prefer what `script(solution, seed)` scores highest."""

    name, budget, parts = "scripted", 30, 1

    def __init__(self, script, scores=None):
        self.script, self.scores = script, lambda: scores

    def begin(self, graph, generator):
        seed = generator.bit_generator.seed_seq.entropy
        return Scripted(self.script, self.script(solve(graph), seed))

    def practise(self, starts, share): ...

    def weights(self): ...

    def without_exploration(self): ...


def scripted(script):
    return LearningActor(Scripted(script), seeds=(0, 1, 2, 3, 4))


def is_dry(solution):
    return solution.graph.probability.min() == 1


@pytest.mark.parametrize("search", SEARCHES)
def test_every_search_explains_a_learner_by_the_ice(search):
    answer = explain(LAKE, ACROSS, agent=q_learning(), search=search)
    assert (answer.verdict, beliefs(answer)) == ("explained", [{"slipping"}])
    assert answer.search.complete
    assert "four of five" in answer.text


@pytest.mark.parametrize("search", ["pre-train", "pre-cluster"])
def test_the_papers_searches_also_take_the_exact_actor(search):
    answer = explain(load_world("fuel-taxi"), "north", search=search)
    assert (beliefs(answer)[0], answer.search.trainings) == ({"fuel"}, 0)


def test_auto_trains_the_agent_one_control_and_four_runs_for_one_belief():
    assert explain(LAKE, ACROSS, agent=q_learning()).search.trainings == 1 + 1 + 4


def test_base_trains_at_least_twice_for_every_candidate():
    report = explain(LAKE, ACROSS, agent=q_learning(), search="base").search
    assert report.nodes == len(list_transforms(LAKE)) + 1  # and exploration
    assert report.trainings > 2 * report.nodes


def test_pre_cluster_tries_fewer_candidates_than_pre_train_for_the_same_answer():
    whole, pruned = (
        explain(ORCHARD, "north*3 pick north pick", agent=q_learning(), search=search)
        for search in ("pre-train", "pre-cluster")
    )
    assert beliefs(whole)[0] == beliefs(pruned)[0] == {"thorns"}
    assert pruned.search.nodes < whole.search.nodes


@pytest.mark.parametrize("search", ["auto", "base"])
@pytest.mark.parametrize(("failing", "explained"), [({0}, True), ({3}, True), ({2, 4}, False)])
def test_an_explanation_needs_four_runs_of_five(search, failing, explained):
    agent = scripted(lambda it, seed: -it.q if is_dry(it) and seed in failing else it.q)
    answer = explain(LAKE, ACROSS, agent=agent, search=search, depth=1)
    assert (answer.verdict == "explained") == explained


def test_nothing_is_blamed_on_the_world_if_other_seeds_do_as_expected():
    def script(solution, seed):
        return solution.q if seed == 0 else (solution.graph.action == 1).astype(float)

    answer = explain(LAKE, "down", agent=scripted(script))
    assert (answer.verdict, answer.search.nodes) == ("unexplained", 0)
    assert "with other seeds" in answer.text


def test_auto_widens_the_search_when_the_learner_disagrees_with_the_solver():
    """Only on slippery ice without holes does this learner cross as expected."""
    real = solve(explore(LAKE.model))
    by_cell = {(0, 0): 1, (1, 0): 1, (2, 0): 2, (2, 1): 1, (3, 1): 2, (3, 2): 2}

    def script(solution, seed):
        graph = solution.graph
        if is_dry(solution):
            return -solution.q
        if len(graph) == len(real.graph) or graph.model.clock:
            return solution.q
        wanted = [by_cell.get(graph.state(number), 0) for number in range(len(graph))]
        return (graph.action == np.repeat(wanted, np.diff(graph.first_choice))).astype(float)

    narrow, wide = (
        explain(LAKE, ACROSS, agent=scripted(script), search=search, depth=1)
        for search in ("base", "auto")
    )
    assert beliefs(wide) == beliefs(narrow) == [{"hole"}]


@pytest.mark.parametrize("search", SEARCHES)
def test_ctrl_c_during_a_training_gives_the_best_so_far(search):
    seen = []

    def interrupt(progress):
        seen.append(progress)
        if progress.trainings == 4 and progress.trained:
            raise KeyboardInterrupt

    answer = explain(LAKE, ACROSS, agent=q_learning(), search=search, progress=interrupt)
    assert (answer.search.complete, answer.search.trainings) == (False, 4)
    assert "had to stop" in answer.text
    assert [each.trained for each in seen[:3]] == [0, 0.5, 1]


@pytest.mark.parametrize("search", SEARCHES)
def test_a_search_that_runs_out_of_time_keeps_what_it_has_found(search, monkeypatch):
    seen = []
    explain(LAKE, ACROSS, agent=q_learning(), search=search, progress=seen.append)
    all_but_one = seen[-1].nodes - 1
    monkeypatch.setattr(Budget, "spent", property(lambda it: it.progress.nodes == all_but_one))
    cut = explain(LAKE, ACROSS, agent=q_learning(), search=search)
    assert (cut.search.complete, beliefs(cut)) == (False, [{"slipping"}])


@pytest.fixture(scope="module")
def one_hole_less():
    dry = load_world("frozen-lake", is_slippery=False, desc=["SHG", "FFF"])
    (filled,) = obstacles(dry.model, parse_plan(dry, "right").replay)
    old, new = explore(dry.model), explore(filled.apply(dry.model))
    return old, Change.between(old, new, [filled])


def test_filling_a_hole_affects_that_cell_and_its_neighbours(one_hole_less):
    _, change = one_hole_less
    affected = {change.graph.state(each) for each in np.flatnonzero(change.affected)}
    assert affected == {(0, 0), (0, 1), (1, 1)}
    assert np.count_nonzero(change.sources.choices == NEW) == 4


def test_a_focused_update_finds_the_new_short_cut(one_hole_less):
    old, change = one_hole_less
    agent = q_learning()
    before = agent.train(old, 0, Budget())
    after = focused_update(agent.begin(change.graph, 0), before.weights, change, Budget())
    assert len(trajectory(old, before.policy)) == 4
    assert [move.action for move in trajectory(change.graph, after.policy)] == ["right", "right"]


def test_an_unchanged_model_keeps_the_agent_as_it_was():
    agent, graph = q_learning(), explore(LAKE.model)
    before = agent.train(graph, 0, Budget())
    change = Change.between(graph, explore(LAKE.model), [])
    after = focused_update(agent.begin(change.graph, 0), before.weights, change, Budget())
    assert np.array_equal(after.scores, before.scores)


def test_a_warm_start_goes_through_the_state_mapping():
    taxi = load_world("fuel-taxi")
    merged = catalogue.find(catalogue.ground(taxi, ()), "state_reduction:fuel")
    old, new = explore(taxi.model), explore(merged.apply(taxi.model))
    sources = Change.between(old, new, [merged]).sources.choices
    assert NEW not in sources
    assert np.array_equal(old.codes(sources[::7] // 7)[:, :4], new.codes(slice(None))[:, :4])
