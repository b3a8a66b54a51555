"""Answers that are sentences, judged with the real models."""

import pytest

from howcome.explainer.questions.grading import Judgement, grade
from howcome.explainer.retrieval.support import is_supported
from howcome.explainer.topic import Question

OSMOSIS = (
    "Which way does water move?",
    "Water moves from the weak solution to the strong solution.",
)
CELL = "What makes a cell swell?", "The cell is placed in a hypotonic solution."
BREAD = "Why does dough rise?", "The yeast produces carbon dioxide, which is trapped in the dough."
KILN = "How is the clay fired?", "It is heated to 900 degrees for 8 hours."
TIDES = "What causes the tides?", "The Moon pulls on the oceans."
ICE = "Why does ice float?", "Ice is less dense than liquid water."
TURN = "May you pass?", "No, you must always place the piece."


@pytest.fixture
def verdict(embed, encoders):
    return lambda card, text: grade(Question("q", "fact", *card), text, embed, encoders.entail)


@pytest.mark.parametrize(
    ("card", "text"),
    [
        (BREAD, "because the yeast makes carbon dioxide that gets trapped in it"),
        (ICE, "it's less dense than water"),
        (TIDES, "the moon is pulling on the ocean"),
        (TURN, "no"),
    ],
)
def test_a_close_paraphrase_is_right(verdict, card, text):
    assert verdict(card, text) is Judgement.RIGHT


@pytest.mark.parametrize(
    ("card", "text"),
    [
        (BREAD, "the yeast does not produce any gas"),
        (TIDES, "the sun pulls on the oceans"),
        (TURN, "yes"),
    ],
)
def test_a_contradiction_is_wrong(verdict, card, text):
    assert verdict(card, text) is Judgement.WRONG


@pytest.mark.parametrize(
    ("card", "text"),
    [
        (OSMOSIS, "water moves from the strong solution to the weak solution"),
        (TIDES, "the oceans pull on the moon"),
        (CELL, "the cell is placed in a hypertonic solution"),
        (KILN, "it is heated to 800 degrees for 8 hours"),
        (KILN, "it is heated to 8 degrees for 900 hours"),
        (ICE, "ice is not less dense than liquid water"),
        (ICE, "ice is denser than liquid water"),
        (ICE, "ice is more dense than liquid water"),
        (ICE, "ice dense liquid water"),
        (BREAD, "the yeast produces oxygen, which is trapped in the dough"),
        (BREAD, "why does dough rise"),
    ],
)
def test_the_words_of_the_answer_with_another_sense_are_not_praised(verdict, card, text):
    assert verdict(card, text) in (Judgement.WRONG, Judgement.UNSURE)


@pytest.mark.parametrize(
    ("card", "text"),
    [(BREAD, "fermentation"), (TIDES, "gravity"), (ICE, "heat is lost and it expands")],
)
def test_other_words_are_left_to_the_person(verdict, card, text):
    assert verdict(card, text) is Judgement.UNSURE


def test_without_the_models_only_the_same_words_are_right():
    question = Question("q", "fact", *ICE)

    assert grade(question, "ice is less dense than liqiud water") is Judgement.RIGHT
    assert grade(question, "its density is lower") is Judgement.UNSURE


def test_a_yes_or_no_is_not_enough_where_the_reason_was_asked_for():
    question = Question("q", "fact", "May you pass? Why?", TURN[1])

    assert grade(question, "no") is Judgement.UNSURE
    assert grade(question, "yes, if you like") is Judgement.WRONG


LONG = (
    "When the central bank raises its interest rate, borrowing becomes dearer for households and "
    "for firms alike, spending slows over the following months, and in the end the rate of "
    "inflation across the whole economy"
)


@pytest.mark.parametrize("padding", ["", "As every one of the many textbooks will tell you, " * 2])
def test_a_long_answer_is_judged_to_its_last_word(verdict, encoders, padding):
    key, typed = f"{padding}{LONG} falls.", f"{padding}{LONG} rises."

    assert verdict(("What does a higher rate do?", key), typed) is not Judgement.RIGHT
    assert not is_supported(typed, [key], encoders.entail)


def test_a_pair_that_is_too_long_for_the_model_is_not_judged(encoders):
    text = f"{LONG} falls. " * 5

    assert encoders.entail(text, [text, "Prices fall."])[0].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("keep the `n` last snapshots", "keeps the last n snapshots"),
        ("it will be automatically restarted by the daemon", "it gets restarted automatically"),
        ("add an entry to the Planned Absences page", "put it on the planned absences page"),
    ],
)
def test_the_gist_of_a_key_that_was_cut_from_a_sentence_is_right(embed, encoders, key, text):
    question = Question("gap-fact-0", "fact", "What is to be done?", key)

    assert grade(question, text, embed, encoders.entail) is Judgement.RIGHT


def test_another_adjective_is_no_contradiction(verdict):
    card = "What does the option do?", "keep the `n` last snapshots"

    assert verdict(card, "it keeps the newest n snapshots") is not Judgement.WRONG
