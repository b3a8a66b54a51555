from dataclasses import dataclass

import gymnasium
import numpy as np
import pytest

from howcome.rl_explain import (
    World,
    configure_world,
    explain,
    list_transforms,
    load_gym,
    load_world,
)
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.answer import Behaviour, Caveats, Episode, FirstDifference, Rating
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.evaluators import EVALUATORS, evaluator_for
from howcome.rl_explain.evaluators.evaluator import Evaluation, Question
from howcome.rl_explain.model import Action, Model, Outcome, Rule
from howcome.rl_explain.search.dijkstra import SearchOptions
from howcome.rl_explain.search.smallest_change import smallest_change
from howcome.rl_explain.training.workers.pool import Workers
from howcome.rl_explain.transforms.parameter import ParameterChange


class Ferry(gymnasium.Env):
    """Two stages. A boat costs 1 for each; a flight costs the fare at first, and then 1.05."""

    observation_space = gymnasium.spaces.Box(0, 2, (1,), np.float64)
    action_space = gymnasium.spaces.Discrete(2)

    def __init__(self, fare):
        self.fare = fare

    def reset(self, *, seed=None, options=None):
        self.state = np.zeros(1)
        return self.state, {}

    def step(self, action):
        cost = 1 if action == 0 else self.fare if self.state[0] < 1 else 1.05
        self.state = self.state + 1
        return self.state, -cost, bool(self.state[0] >= 2), False, {}


def ferry(fare):
    return load_gym(Ferry(fare), np.random.default_rng(0))


@pytest.mark.parametrize(
    ("fare", "plan", "agent", "verdict"),
    [
        (1.8, "0 0", None, "as_expected"),
        (1.01, "1", None, "equally_good"),
        (1.8, "0", lambda _: 1, "agent_suboptimal"),
        (1.1, "1", None, "unexplained"),  # too near the best to need a reason
        (9.0, "1 1", lambda _: 0, "explained"),  # only if flying were free
        (1.8, "1", None, "explained"),
    ],
)
def test_a_continuous_world_gets_the_verdict_that_its_returns_call_for(fare, plan, agent, verdict):
    assert explain(ferry(fare), plan, agent=agent).verdict == verdict


@pytest.mark.parametrize(("plan", "strict"), [("1", 1), ("1 1", 0.5)])
def test_the_share_of_steps_that_the_agent_would_take_itself_is_measured(plan, strict):
    """At half the fare flying the first stage is best, and the second is still cheaper by boat."""
    (found,) = explain(ferry(1.9), plan).explanations

    assert found.transforms[0].id == "parameter:fare=0.95"
    assert found.strict_satisfaction == strict


def test_the_smallest_factor_is_found_and_the_environment_is_left_as_it_was():
    world = ferry(2.9)
    answer = explain(world, "1")

    assert [each.transforms[0].id for each in answer.explanations] == ["parameter:fare=0.9667"]
    assert answer.search.strategy == "parameter"
    assert world.simulator.env.unwrapped.fare == 2.9


def test_a_continuous_answer_is_drawn_from_its_episodes():
    answer = explain(configure_world(ferry(1.8), state="feature1=0.5"), "1")

    assert answer.agent.episode.series == {"feature1": (0.5, 1.5, 2.5)}
    assert 'src="data:image/png' in answer.to_html()


def test_the_exact_evaluator_also_serves_a_search_that_knows_only_the_protocol():
    question = Question(load_world("frozen-lake"), Optimal(), "down down right down right right")
    evaluator = evaluator_for(question.world)(question, Budget(), Workers())

    result = smallest_change(evaluator, SearchOptions(evaluator.transforms, depth=1))

    assert {each.transforms[0].rule.subject for each in result.explanations} == {"slipping"}


@dataclass(frozen=True, eq=False, kw_only=True)
class Gap(World):
    """A jump carries 1, and the gap is 2.5 wide."""


class JumpEvaluator:
    """It has the protocol's members and no more."""

    transforms = tuple(
        ParameterChange(
            Rule(f"reach={n}", "it reaches 1", f"its reach were {n}"), n, "", "", n, {}
        )
        for n in (2, 3, 4)
    )
    agent = Behaviour(("walk",), -5.0, episode=Episode(1, "arrive", {"x": (0, 2.5)}))
    expected = Behaviour(("jump",), -9.0, episode=Episode(1, "fall", {"x": (0, 1)}))
    difference = FirstDifference(1, "jump", ("walk",), Rating.WORSE, -5.0, -9.0)
    caveats = Caveats()

    @staticmethod
    def prepare(question): ...

    def __init__(self, question, budget, workers):
        self.question = question

    def evaluate(self, candidate):
        if candidate[0].value < 2.5:
            return None
        landing = Episode(1, "arrive", {"x": (0, candidate[0].value)})
        return Evaluation(candidate, 1, 1, (), True, True, ("jump",), landing)


def test_one_entry_gives_a_new_evaluator_the_search_the_verdict_and_the_words(monkeypatch):
    monkeypatch.setitem(EVALUATORS, Gap, JumpEvaluator)
    actions = tuple(Action(name, name, (Outcome(),)) for name in ("walk", "jump"))
    world = Gap(name="gap", model=Model((), actions, ()))

    answer = explain(world, "jump")

    assert answer.verdict == "explained"
    assert "Your way, it would fall after one step" in answer.text
    assert "If its reach were 3" in answer.text
    assert len(list_transforms(world)) == 3
