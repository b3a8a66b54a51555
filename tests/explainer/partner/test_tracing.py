from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.explainer import Partner, TopicKnowledge
from howcome.explainer.partner.evidence import Evidence, Kind, Trace
from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.partner.tracing import MAX_EVIDENCE, Tracer

NOW = datetime(2025, 1, 1, tzinfo=UTC)


def traced(*evidence):
    return Tracer(
        Trace(0.5, 0.7, tuple(Evidence(kind, tuple(on), value) for kind, on, value in evidence))
    )


def claimed(facts):
    return [each for fact in facts for each in ((Kind.TOLD, fact, 0.5), (Kind.FOLLOWED, fact, 1))]


def test_a_newcomer_starts_as_the_partner_model_says():
    assert (traced().expertise, traced().reliability) == pytest.approx((0.5, 0.7), abs=0.01)


def test_failed_checks_lower_what_was_only_claimed():
    before = traced(*claimed("abcdefgh"))
    after = traced(*claimed("abcdefgh"), *((Kind.WRONG, fact, 0.1) for fact in "abc"))

    assert after.probabilities()["h"] < before.probabilities()["h"] - 0.15
    assert after.reliability < before.reliability


def test_a_right_answer_counts_less_the_easier_it_is_to_guess():
    coin, typed = (
        traced((Kind.TOLD, "a", 0.5), (Kind.RIGHT, "a", guess)).probabilities()["a"]
        for guess in (0.5, 0.1)
    )

    assert 0.5 < coin < 0.8 < typed


def test_right_answers_carry_over_to_a_fact_that_is_told_later():
    def later(kind):
        answers = [each for it in "abcd" for each in ((Kind.TOLD, it, 0.5), (kind, it, 0.1))]
        return traced(*answers, (Kind.TOLD, "z", 0.5)).probabilities()["z"]

    assert later(Kind.RIGHT) > later(Kind.WRONG) + 0.25


def test_being_lost_at_two_facts_doubts_each_less_than_being_lost_at_one():
    told = [(Kind.TOLD, fact, 0.6) for fact in "ab"]
    alone, shared = (traced(*told, (Kind.LOST, on, 1)).probabilities()["a"] for on in ("a", "ab"))

    assert alone < shared < traced(*told).probabilities()["a"]


def test_beliefs_are_calibrated_on_learners_who_are_as_the_model_says():
    rng, errors = np.random.default_rng(0), []
    for aptitude, false_yes in [(0.5, 0.2), (1, 0.2), (2.3, 0.08), (0.7, 0.99)] * 5:
        tracer, known = traced(), {}
        for number in range(40):
            fact = str(number)
            knows = known[fact] = rng.random() < 1 - 0.9 * 0.5**aptitude
            says_yes = rng.random() < (0.98 if knows else false_yes) or false_yes > 0.9
            tracer.add(Evidence(Kind.TOLD, (fact,), 0.5))
            tracer.add(Evidence(Kind.FOLLOWED if says_yes else Kind.LOST, (fact,)))
            if number % 3 == 0:
                is_right = rng.random() < (0.92 if knows else 0.1)
                tracer.add(Evidence(Kind.RIGHT if is_right else Kind.WRONG, (fact,), 0.1))
        errors += (chance - known[fact] for fact, chance in tracer.probabilities().items())

    assert abs(np.mean(errors)) < 0.04


EVIDENCE = st.tuples(
    st.sampled_from([Kind.TOLD, Kind.FOLLOWED, Kind.LOST, Kind.KNOWN, Kind.RIGHT, Kind.WRONG]),
    st.lists(st.sampled_from(["boil", "warm", "leaves", "wait"]), min_size=1, unique=True),
    st.floats(0.1, 0.9),
)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(history=st.lists(EVIDENCE, max_size=20), times=st.sampled_from([1, 1, 20]))
def test_stored_evidence_is_bounded_and_gives_back_the_same_levels(notes, history, times):
    beliefs = Beliefs(Partner(), TopicKnowledge())
    for evidence in history * times:
        beliefs.observe(*evidence)
    stored = beliefs.knowledge(notes, NOW)

    assert all(0 <= level < 1 for level in stored.facts.values())
    assert stored.trace is None or len(stored.trace.evidence) <= MAX_EVIDENCE
    assert Beliefs(Partner(), stored).knowledge(notes, NOW) == stored


def test_a_level_set_from_outside_holds_against_the_evidence(notes):
    beliefs = Beliefs(Partner(), TopicKnowledge())
    beliefs.observe(Kind.TOLD, ["boil"], 0.9)
    edited = replace(beliefs.knowledge(notes, NOW), facts={"boil": 0.1})

    beliefs = Beliefs(Partner(), edited)
    beliefs.observe(Kind.TOLD, ["warm"], 0.9)

    assert beliefs.levels["boil"] == pytest.approx(0.1, abs=0.001)
