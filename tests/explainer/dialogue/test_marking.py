"""Answers that are judged in the light of the topic's other terms."""

import pytest

from howcome.explainer import Block, Explainer, Fact, Question, Topic

TERMS = (
    "Zeeman effect",
    "standard of deferred payment",
    "oxygen debt",
    "barter",
    "fluid reasoning speed",
    "fluid reasoning test",
)


@pytest.fixture
def asked_for(start):
    def ask(term):
        facts = tuple(Fact(it, f"This is about {it}.", terms=(it,)) for it in TERMS)
        questions = (Question("q", term, "Which term is meant?", term),)
        topic = Topic("terms", "Terms", (Block("all", "All", facts),), questions=questions)
        return start(Explainer(topic)).say("quiz", "test me")

    return ask


@pytest.mark.parametrize(
    ("term", "typed", "grade"),
    [
        ("Zeeman effect", "zeeman", "right"),
        ("standard of deferred payment", "thats the deferred payment one", "right"),
        ("standard of deferred payment", "payment", "unsure"),
        ("oxygen debt", "oxygen", "unsure"),
        ("fluid reasoning speed", "fluid reasoning", "unsure"),
        ("standard of deferred payment", "barter I guess", "wrong"),
    ],
)
def test_a_term_may_lack_its_everyday_noun_unless_it_could_be_another(
    asked_for, term, typed, grade
):
    assert asked_for(term).say("answer", typed).turns[-1].graded == grade


def test_an_admission_with_an_adverb_is_no_attempt(asked_for):
    chat = asked_for("barter").say("answer", "honestly no clue")

    assert "Did you have it?" not in chat.text
    assert "0 of 1" in chat.text


def test_a_grade_that_is_skipped_ends_its_question(asked_for):
    chat = asked_for("oxygen debt").say("answer", "oxygen").say("skip", "skip")

    assert chat.question is None


def test_a_point_said_back_during_a_check_leaves_the_check_open(start, quarto, embed, encoders):
    chat = start(Explainer(quarto, embed=embed, encoders=encoders))
    chat.keep_up(until=lambda chat: chat.question and chat.question.answer in ("four", "16"))
    asked = chat.question

    chat.say("answer", "so my opponent picks my piece")

    assert "not sure how to read" not in chat.text
    assert chat.question == asked


def test_an_answer_in_a_test_that_nobody_grades_stands_as_missed(asked_for):
    chat = asked_for("oxygen debt").say("answer", "oxygen").say("skip", "skip")

    assert "1 missed" in chat.say("progress", "how am I doing?").text
