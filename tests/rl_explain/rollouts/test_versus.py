"""How an agent compares with another, or with itself under another setting."""

import numpy as np
import pytest

from howcome.rl_explain import explain
from simulators import Chase, chase


def test_versus_says_who_is_better_and_where_the_two_differ():
    def one_way(seen):
        return np.maximum(chase(seen), 0)

    answer = explain(Chase(), agent=one_way, versus=chase)

    assert answer.verdict == "agent_suboptimal"
    assert answer.measured.gain[0] > 0
    assert (answer.versus.step, answer.difference.instead[0]) == (1, "0")
    assert "adds most to the difference is gap" in answer.text
    assert explain(Chase(), agent=chase, versus=chase, episodes=3).verdict == "as_expected"


def test_the_search_says_under_which_change_the_other_would_be_better():
    answer = explain(Chase(fuel_price=4), agent=chase, versus=lambda _: [0.0], episodes=8)

    (belief,) = answer.explanations[0].transforms
    assert answer.verdict == "explained"
    assert belief.subject in ("fuel_price", "fuel_cost", "gap")
    assert "the other would be" in answer.text


def test_versus_set_pairs_the_seeds():
    answer = explain(Chase(), agent=chase, versus_set={"fuel_price": 0.05}, episodes=5)

    own, other = answer.measured.sides
    assert other.terms["fuel_cost"] == pytest.approx(own.terms["fuel_cost"] / 2)
    assert other.terms["gap"] == pytest.approx(own.terms["gap"])
    assert "The return by reward term" in answer.to_html()
