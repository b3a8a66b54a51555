"""The `paper` profile against its formulas, worked out by hand, and the paper's claims."""

import math
from collections import Counter
from statistics import fmean

import numpy as np
import pytest

from howcome.explainer import Block, Explainer, Fact, Topic
from howcome.explainer.simulation.experiment import PARTNERS, run

RUNS = {"A": 10, "B": 3, "C": 2}  # mixed feedback varies the most


def paper_explainer(*complexities):
    facts = tuple(Fact(f"f{place}", f"Fact {place}.", c) for place, c in enumerate(complexities))
    return Explainer(Topic("t", "T", (Block("b", "B", facts),)), profile="paper")


def test_feedback_sets_the_level_of_understanding(start):
    chat = start(paper_explainer(2), PARTNERS["harry"])
    provided = (1 + 0.5 * 0.3 / 2) / 2

    assert chat.levels["f0"] == provided
    while chat.levels["f0"] == provided:
        chat.say("none")
    assert chat.levels["f0"] == pytest.approx(provided + (1 - provided) / 2 * 0.35, abs=1e-4)
    assert chat.say("not_understood").levels["f0"] == provided


def test_the_partner_model_changes_after_a_block_and_not_before(start):
    chat = start(paper_explainer(3), PARTNERS["ron"]).say("none").say("not_understood")
    assert (chat.partner.attentiveness, chat.partner.topics["t"].expertise) == (0.3, 0.8)

    chat.say("understood")

    activity = 0.5 + math.tanh(2 * (3 - 1) / (3 + 1)) / 2
    assert chat.levels["f0"] == 0.9
    assert chat.partner.topics["t"].expertise == pytest.approx(0.8 / 2 + activity / 2, abs=1e-4)
    assert chat.partner.attentiveness == pytest.approx((0.3 + 2 / 3) / 2, abs=1e-4)


def test_a_fact_is_parked_after_six_moves(start):
    chat = start(paper_explainer(1, 3)).insist("not_understood", "-")

    assert Counter(step.fact for turn in chat.turns for step in turn.moves) == {"f0": 6, "f1": 6}
    assert sorted(chat.lesson.parked) == ["f0", "f1"]


@pytest.mark.parametrize(
    ("partner", "feedback", "attentiveness", "expertise"),
    [("harry", "A", 0.8, 0.75), ("harry", "B", 0.4, 0.95), ("hermione", "C", 0.4, 0.02)],
)
def test_the_partner_model_follows_the_feedback(
    quarto, partner, feedback, attentiveness, expertise
):
    explainer = Explainer(quarto, profile="paper")
    rng = np.random.default_rng(0)

    runs = [run(explainer, partner, feedback, rng) for _ in range(RUNS[feedback])]

    assert fmean(fmean(r.attentiveness[4:]) for r in runs) == pytest.approx(attentiveness, abs=0.1)
    assert fmean(fmean(r.expertise[4:]) for r in runs) == pytest.approx(expertise, abs=0.15)
