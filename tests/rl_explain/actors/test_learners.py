import numpy as np
import pytest
from numpy.random import default_rng

from howcome.rl_explain import InputError, World, explain, load_actor, load_world
from howcome.rl_explain.actors import storage
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.model import (
    Action,
    Features,
    Model,
    Outcome,
    Reward,
    Rule,
    StateEvent,
    assign,
)
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.worlds.grid import Position

LAKE = load_world("frozen-lake")
DRY_LAKE = load_world("frozen-lake", is_slippery=False)
TEXTBOOK = {"epsilon": 0.1, "alpha": 0.1, "episodes": 5000}
ALONG_THE_EDGE = "up right*11 down"


def learning_actor(name="q-learning", seed=0, **options):
    return load_actor(name, default_rng(seed), **options)


@pytest.fixture(scope="module")
def cliff():
    """Example 6.6 of Sutton and Barto's "Reinforcement Learning: An Introduction"."""
    features = Features()
    position = Position.add(features, 4, 12)
    row, column = position.features

    def walk(name, down, right):
        falls = position.among({(3 - down, each - right) for each in range(1, 11)})
        back_to_start = (assign(row, 3), assign(column, 0))
        fall = Outcome(back_to_start, (Reward("fall", -100, "a fall"),), when=falls)
        move = (position.move((down, right)),)
        step = Outcome(move, (Reward("step", -1, "each step"),), when=~falls)
        return Action(name, f"go {name}", (step, fall))

    actions = (walk("up", -1, 0), walk("right", 0, 1), walk("down", 1, 0), walk("left", 0, -1))
    goal = StateEvent(Rule("goal", event="arrive"), position.among({(3, 11)}), ends=True)
    model = Model(tuple(features), actions, features.state(3, 0), (goal,))
    return World(name="cliff", model=model, place=position.features)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("chosen", [TEXTBOOK, {}], ids=["textbook", "defaults"])
def test_sarsa_keeps_off_the_cliff_because_it_explores(cliff, seed, chosen):
    answer = explain(cliff, ALONG_THE_EDGE, agent=learning_actor("sarsa", seed, settings=chosen))
    assert answer.verdict == "explained"
    assert [each.kind for each in answer.explanations[0].transforms] == ["exploration"]
    assert "random steps" in answer.text
    assert answer.expected.value == pytest.approx(-(1 - 0.99**13) / 0.01)


def test_q_learning_walks_along_the_cliff_though_it_explores(cliff):
    answer = explain(cliff, ALONG_THE_EDGE, agent=learning_actor(settings=TEXTBOOK))
    assert answer.verdict == "as_expected"


def test_a_learner_that_has_hardly_trained_is_called_suboptimal(cliff):
    answer = explain(cliff, ALONG_THE_EDGE, agent=learning_actor(settings={"episodes": 3}))
    assert (answer.verdict, answer.explanations) == ("agent_suboptimal", ())


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("only_costs", [False, True])
def test_q_learning_reaches_the_values_of_value_iteration(
    random_world, plain_values, seed, only_costs
):
    model = random_world(seed, only_costs).model
    graph = explore(model)
    agent = learning_actor(settings={"episodes": 50_000, "epsilon": 0.5}).train(graph, 0, Budget())
    exact = plain_values(model)
    expected = [exact[graph.state(number)] for number in range(len(graph))]
    assert agent.scores[agent.policy] == pytest.approx(expected, abs=1e-6 if only_costs else 1.5)


def test_sarsa_reaches_the_values_of_its_own_random_policy():
    graph = explore(DRY_LAKE.model)
    agent = learning_actor("sarsa", settings={"epsilon": 1, "episodes": 500_000}).train(
        graph, 0, Budget()
    )
    reward = graph.reward.reshape(-1, 4)
    reached = (graph.successor[:, None] == np.arange(len(graph))).reshape(len(graph), 4, -1)
    values = np.linalg.solve(np.eye(len(graph)) - 0.99 * reached.mean(axis=1), reward.mean(axis=1))
    assert agent.scores == pytest.approx((reward + 0.99 * reached @ values).ravel(), abs=0.04)


@pytest.mark.parametrize("name", ["q-learning", "sarsa", "cem"])
def test_each_learner_finds_a_shortest_way_over_the_dry_lake(name):
    assert explain(DRY_LAKE, agent=learning_actor(name)).agent.value == pytest.approx(0.99**5)


def test_a_seed_repeats_a_training_and_another_does_not():
    graph = explore(LAKE.model)
    first, again, other = (
        learning_actor(seed=n).train(graph, 0, Budget()).scores for n in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_question_asked_again_trains_nothing(tmp_path):
    first, again = (
        explain(LAKE, "down right", agent=learning_actor(cache=tmp_path)) for _ in range(2)
    )
    assert first.search.trainings == len(list(tmp_path.iterdir())) > 0
    assert again.search.trainings == 0
    assert (again.agent, again.explanations) == (first.agent, first.explanations)


def test_another_model_actor_or_seed_is_not_taken_from_the_cache(tmp_path):
    for world, options in [
        (LAKE, {}),
        (load_world("frozen-lake", success_rate=0.5), {}),
        (LAKE, {"name": "sarsa"}),
        (LAKE, {"settings": {"epsilon": 0.2}}),
        (LAKE, {"seed": 1}),
    ]:
        assert (
            explain(world, agent=learning_actor(cache=tmp_path, **options)).search.trainings == 1
        )


@pytest.mark.parametrize("kept", [0, 10, 200])
def test_a_damaged_agent_in_the_cache_is_trained_again(tmp_path, kept):
    first = explain(LAKE, agent=learning_actor(cache=tmp_path))
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:kept])
    again = explain(LAKE, agent=learning_actor(cache=tmp_path))
    assert (again.agent, again.search.trainings) == (first.agent, 1)


def test_a_cache_that_cannot_be_written_costs_no_answer(tmp_path):
    (tmp_path / "file").touch()
    assert explain(LAKE, agent=learning_actor(cache=tmp_path / "file" / "agents")).agent.actions


def test_the_cache_is_kept_within_its_size(tmp_path, monkeypatch):
    explain(LAKE, "down right", agent=learning_actor(cache=tmp_path))
    monkeypatch.setattr(storage, "MOST_CACHED_BYTES", 1500)
    learning_actor(cache=tmp_path)
    assert 0 < sum(each.stat().st_size for each in tmp_path.iterdir()) <= 1500


def test_the_budget_cuts_a_training_short_and_the_answer_says_so(tmp_path):
    endless = learning_actor(settings={"episodes": 10**12}, cache=tmp_path)
    answer = explain(LAKE, "down right", agent=endless, budget=0.2)
    assert not answer.search.complete
    assert "not finished learning" in answer.text
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("qlearning", {}, "Did you mean 'q-learning'"),
        ("sarsa", {"settings": {"epsilom": 0.1}}, "Did you mean 'epsilon'"),
        ("sarsa", {"settings": {"epsilon": 2}}, "epsilon=2 of sarsa"),
        ("cem", {"settings": {"episodes": 0}}, "episodes=0 of cem"),
        ("optimal", {"settings": {"alpha": 1}}, "There are none"),
        ("cem", {"runs": 0}, "from 1 to 100"),
    ],
)
def test_a_bad_agent_is_refused_with_the_cause(name, options, message):
    with pytest.raises(InputError, match=message):
        learning_actor(name, **options)
