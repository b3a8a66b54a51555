"""Whole lessons, through the gateway, Rasa, the action server and the database."""

from collections import Counter
from itertools import cycle

import pytest

from howcome.service.catalogue.library import bundled_topics

QUARTO = bundled_topics()["quarto"]
FACTS = len(QUARTO.facts)


def open_question(visitor):
    return QUARTO.question_by_id.get(visitor.person.lesson.question)


def take_lesson(visitor, next_message, limit):
    replies = [visitor.say("explain quarto")]
    while not replies[-1].finished:
        assert len(replies) < limit, f"no end after {limit} turns"
        replies.append(visitor.say(next_message()))
    return replies


def moves(replies):
    return Counter(move.move for reply in replies for move in reply.moves)


def until_a_question(visitor):
    visitor.say("explain quarto")
    while not visitor.person.lesson.question_open:
        visitor.say("got it")
    return open_question(visitor)


def test_someone_who_keeps_up_learns_everything_within_35_turns(visitor):
    phrases = cycle(["ok", "got it", "makes sense", "yep, clear", "👍"])

    def answer_well():
        question = open_question(visitor)
        return question.answer if question else next(phrases)

    replies = take_lesson(visitor, answer_well, limit=35)

    assert moves(replies)["provide"] == FACTS
    assert visitor.person.partner.topics["quarto"].grounded == FACTS


def test_someone_who_never_understands_is_offered_another_way_and_still_ends(visitor):
    replies = take_lesson(visitor, lambda: "I don't understand", limit=4 * FACTS)

    assert any(button.intent == "essentials" for reply in replies[:15] for button in reply.buttons)
    assert {"repeat", "example"} <= moves(replies).keys()
    assert visitor.person.partner.topics["quarto"].grounded == 0


def test_empty_lines_alone_reach_the_end(visitor):
    replies = take_lesson(visitor, lambda: "", limit=4 * FACTS)

    assert replies[1].intent == "none"
    assert moves(replies)["provide"] == FACTS


@pytest.mark.parametrize(
    ("text", "intent", "move"),
    [
        ("could you give me an example of that?", "example", "example"),
        ("sorry, say that again", "repeat", "repeat"),
        ("I'd like more detail", "more", "add"),
        ("ok, but how many pieces are there?", "question", "answer"),
        ("explain the pieces", None, "answer"),
        ("test me on that", "quiz", "verify"),
    ],
)
def test_a_request_gets_the_move_that_it_asks_for(visitor, text, intent, move):
    visitor.say("explain quarto")
    visitor.say("ok")

    reply = visitor.say(text)

    assert intent in (None, reply.intent)
    assert move in moves([reply])


def test_back_returns_to_facts_already_taught(visitor):
    first = visitor.say("explain quarto")
    visitor.say("ok")

    reply = visitor.say("go back")

    assert reply.intent == "back"
    assert {move.fact for move in reply.moves} <= {move.fact for move in first.moves}


@pytest.mark.parametrize(
    "text", ["ok back to the tyre", "go back to the tyre lesson", "continue with the bike"]
)
def test_a_word_of_its_name_returns_to_a_lesson_that_was_begun(visitor, text):
    for each in ("explain fixing a flat bike tyre", "explain quarto", text):
        visitor.say(each)

    assert visitor.person.focus.course == "flat-tyre"


def test_typing_a_buttons_title_presses_it(visitor):
    button = visitor.say("explain quarto").buttons[1]

    assert visitor.say(f"  {button.title.upper()} ").intent == button.intent


def test_while_a_question_is_open_no_is_an_answer(visitor):
    until_a_question(visitor)

    assert visitor.say("no").intent == "answer"


def test_a_stopped_lesson_waits_and_then_goes_on_at_the_same_place(visitor):
    visitor.say("explain quarto")
    visitor.say("ok")
    place = visitor.person.lesson.current

    visitor.say("let's stop here")
    assert visitor.say("ok").moves == ()
    visitor.say("continue")

    assert visitor.person.lesson.current == place
    assert not visitor.person.focus.paused


@pytest.mark.parametrize(("request_text", "yes"), [("start over", "yes"), ("forget me", "sure")])
def test_progress_is_cleared_only_after_a_yes(visitor, request_text, yes):
    def facts_told():
        return len(visitor.person.partner.knowledge_of("quarto").facts)

    visitor.say("explain quarto")
    at_the_start = facts_told()
    for text in ["got it", "got it", request_text, "no", request_text, "thanks"]:
        visitor.say(text)
    assert facts_told() > at_the_start

    visitor.say(request_text)
    visitor.say(yes)
    assert facts_told() <= at_the_start


def test_people_do_not_share_a_lesson(new_visitor):
    learner, stranger = new_visitor(), new_visitor()
    learner.say("explain quarto")

    assert "not in a lesson" in stranger.hear("give me an example")


def test_rasa_sees_a_lessons_offer_and_never_mind_only_turns_it_down(visitor):
    visitor.say("explain quarto")
    assert visitor.person.awaiting == "offer"

    reply = visitor.say("never mind")

    assert visitor.person.awaiting == "feedback"
    assert reply.moves
