import gymnasium
import numpy as np
import pytest

from howcome.rl_explain import InputError, configure_world, explain, load_gym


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


@pytest.mark.parametrize("option", [{"search": "base"}, {"distance": lambda changes: 1}])
def test_an_option_of_the_exact_engine_is_refused(option):
    with pytest.raises(InputError, match="is run"):
        explain(ferry(1.8), "1", **option)
