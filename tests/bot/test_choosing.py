"""Finding a topic outside a lesson, by its name or its subject, and following up an answer."""

import pytest


@pytest.mark.parametrize("message", ["ok quarto then", "the quarto one", "teach me the rest"])
def test_a_topic_that_has_come_up_is_opened_by_a_loose_word(visitor, message):
    visitor.say("how many pieces does quarto have?")

    visitor.say(message)

    assert visitor.person.focus.course == "quarto"
    assert visitor.person.lesson is not None


def test_a_subject_that_a_topic_covers_brings_an_offer_which_a_yes_accepts(visitor):
    offer = visitor.say("i want to learn about winning lines and diagonals")

    assert "Quarto" in offer.messages[0].text
    assert visitor.person.lesson is None
    visitor.press(offer.messages[-1].buttons[0])
    assert visitor.person.focus.course == "quarto"


def test_more_after_an_answer_outside_a_lesson_stays_with_that_answer(visitor):
    visitor.say("how do you win in quarto?")

    reply = visitor.say("tell me more")

    assert "line" in " ".join(message.text for message in reply.messages)
    assert visitor.person.lesson is None


def test_a_topic_that_was_never_touched_offers_no_guess(visitor):
    assert visitor.say("how long should I boil an egg?").coverage != "nearest"


def test_progress_during_a_test_is_the_score_so_far(visitor):
    visitor.say("test me on quarto")

    assert "So far you have 0 of 0 right" in visitor.hear("how far along am I?")
