from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.explainer import Fact, Lesson, Partner, TopicKnowledge
from howcome.explainer.explainer import PROFILES
from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.planning.exact import ExactSolution
from howcome.explainer.planning.mcts import search
from howcome.explainer.simulation.experiment import PARTNERS


def block_mdp(profile, partner, facts, levels):
    beliefs = Beliefs.of(partner, TopicKnowledge(partner.expertise, levels))
    return PROFILES[profile].mdp(facts, beliefs, Lesson("topic"), in_view=levels)


def test_one_fact_has_the_value_worked_out_by_hand():
    # Providing costs 1 and leaves 0.725. One repeat grounds it, and fails 0.19 / 0.81 times first.
    mdp = block_mdp("paper", PARTNERS["hermione"], [Fact("a", "A.")], {})
    expected = -1 - 0.19 / 0.81 + 100

    assert search(mdp, np.random.default_rng(0)).max() == pytest.approx(expected)
    assert ExactSolution(mdp).value(tuple(mdp.start)) == pytest.approx(expected)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    profile=st.sampled_from(list(PROFILES)),
    first=st.integers(0, 45),
    provided=st.integers(0, 2),
    partner=st.builds(Partner, expertise=st.floats(0, 1), attentiveness=st.floats(0.1, 1)),
)
def test_on_two_facts_the_search_finds_the_exact_value(quarto, profile, first, provided, partner):
    facts = quarto.facts[first : first + 2]
    mdp = block_mdp(profile, partner, facts, {fact.id: 0.6 for fact in facts[:provided]})
    exact = ExactSolution(mdp)

    values = search(mdp, np.random.default_rng(0), simulations=5000)

    assert set(zip(*np.isfinite(values).nonzero(), strict=True)) == set(exact.actions(exact.start))
    assert values.max() == pytest.approx(exact.value(exact.start), abs=0.05)


@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("partner", PARTNERS)
def test_regret_is_under_three_percent_of_a_random_moves(quarto, profile, partner):
    regrets, gaps = [], []
    for first in range(0, 40, 8):
        facts = quarto.facts[first : first + 4]
        mdp = block_mdp(profile, PARTNERS[partner], facts, {fact.id: 0.55 for fact in facts[:2]})
        exact = ExactSolution(mdp)
        truth = exact.action_values(exact.start)
        values = search(mdp, np.random.default_rng(first))
        regrets.append(
            max(truth.values()) - truth[np.unravel_index(values.argmax(), values.shape)]
        )
        gaps.append(max(truth.values()) - fmean(truth.values()))

    assert sum(regrets) < 0.03 * sum(gaps)
