from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drivers.exact_planning import ExactSolution
from howcome.explainer import Fact, Move, Partner, TopicKnowledge
from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.planning.belief_mdp import (
    Audience,
    Check,
    Phase,
    Prospect,
    Telling,
    belief_mdp,
)
from howcome.explainer.planning.block_mdp import ACTIONS, Control
from howcome.explainer.planning.mcts import search
from howcome.explainer.planning.profiles import paper
from howcome.explainer.simulation.experiment import PARTNERS

REWORDING, EXAMPLE = Telling(Move.REPEAT, 0.5, 12), Telling(Move.EXAMPLE, 0.6, 16)
CHECK = Check(words=12, guess=0.1, correction=Telling(Move.VERIFY, 0.75, 15))


def paper_mdp(partner, facts, levels):
    return paper.mdp(facts, Beliefs(partner, TopicKnowledge(partner.expertise, levels)))


def best(prospect, speaks_up=0.7):
    mdp = belief_mdp([prospect], Audience(speaks_up, turn_words=2, follows_after=0.5))
    return ACTIONS[search(mdp, np.random.default_rng(0)).argmax()]


def test_one_fact_has_the_value_worked_out_by_hand():
    # Providing costs 1 and leaves 0.725. One repeat grounds it, and fails 0.19 / 0.81 times first.
    mdp = paper_mdp(PARTNERS["hermione"], [Fact("a", "A.")], {})
    expected = -1 - 0.19 / 0.81 + 100

    assert search(mdp, np.random.default_rng(0)).max() == pytest.approx(expected)
    assert ExactSolution(mdp).value(tuple(mdp.start)) == pytest.approx(expected)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    first=st.integers(0, 45),
    provided=st.integers(0, 2),
    partner=st.builds(Partner, expertise=st.floats(0, 1), attentiveness=st.floats(0.1, 1)),
)
def test_on_two_facts_the_search_finds_the_exact_value(quarto, first, provided, partner):
    facts = quarto.facts[first : first + 2]
    mdp = paper_mdp(partner, facts, {fact.id: 0.6 for fact in facts[:provided]})
    exact = ExactSolution(mdp)

    values = search(mdp, np.random.default_rng(0), simulations=5000)

    assert set(zip(*np.isfinite(values).nonzero(), strict=True)) == set(exact.actions(exact.start))
    assert values.max() == pytest.approx(exact.value(exact.start), abs=0.05)


@pytest.mark.parametrize("partner", PARTNERS)
def test_regret_is_under_three_percent_of_a_random_moves(quarto, partner):
    regrets, gaps = [], []
    for first in range(0, 40, 8):
        facts = quarto.facts[first : first + 4]
        mdp = paper_mdp(PARTNERS[partner], facts, {fact.id: 0.55 for fact in facts[:2]})
        exact = ExactSolution(mdp)
        truth = exact.action_values(exact.start)
        values = search(mdp, np.random.default_rng(first))
        regrets.append(
            max(truth.values()) - truth[np.unravel_index(values.argmax(), values.shape)]
        )
        gaps.append(max(truth.values()) - fmean(truth.values()))

    assert sum(regrets) < 0.03 * sum(gaps)


@pytest.mark.parametrize(
    ("phase", "chance", "speaks_up", "action"),
    [
        (Phase.JUST_TOLD, 0.55, 0.9, Control.LISTEN),
        (Phase.JUST_TOLD, 0.55, 0.05, Move.EXAMPLE),
        (Phase.JUST_TOLD, 0.97, 0.9, Control.MOVE_ON),
        (Phase.TOLD, 0.6, 0.05, Move.VERIFY),
        (Phase.TOLD, 0.95, 0.05, Control.MOVE_ON),
    ],
)
def test_what_is_worth_doing_depends_on_the_doubt_and_on_the_person(
    phase, chance, speaks_up, action
):
    check = CHECK if phase is Phase.TOLD else None

    assert best(Prospect(chance, 90, phase, (REWORDING, EXAMPLE), check), speaks_up) is action


def test_moving_on_costs_the_worth_of_what_may_be_missed():
    mdp = belief_mdp([Prospect(0.8, 50, Phase.TOLD, ())], Audience(0.5, 2))

    # 0.2 of 50 words, in units of ten, before the final reward of 100.
    assert search(mdp, np.random.default_rng(0)).max() == pytest.approx(99)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(chances=st.tuples(st.floats(0.05, 0.95), st.floats(0.05, 0.95)), speaks_up=st.floats(0, 1))
def test_over_beliefs_the_search_finds_the_exact_value(chances, speaks_up):
    lost = Prospect(chances[0], 120, Phase.LOST, (REWORDING, EXAMPLE), requires=(1,))
    prerequisite = Prospect(chances[1], 90, Phase.TOLD, (REWORDING,), CHECK)
    mdp = belief_mdp([lost, prerequisite], Audience(speaks_up, 2))
    exact = ExactSolution(mdp)

    values = search(mdp, np.random.default_rng(0))

    assert values.max() == pytest.approx(exact.value(exact.start), abs=0.05)
