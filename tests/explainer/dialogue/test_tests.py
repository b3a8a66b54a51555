"""Tests on a topic, and going over what was missed."""

import re

import pytest

from howcome.explainer import Explainer


def take_test(chat, missing=0):
    """Answer to the test's end, the first so many wrongly. Returns the facts that were asked."""
    asked = []
    while question := chat.question:
        chat.say("answer", question.distractors[0] if len(asked) < missing else question.answer)
        asked.append(question.fact)
    return asked


def test_a_lesson_offers_to_start_with_a_test(reader):
    assert "say “test me” first" in reader.text
    assert "Test me" in [reply.label for reply in reader.turns[-1].replies]


def test_a_test_covers_what_was_never_told_and_ends_with_a_score(reader):
    asked = take_test(reader.say("quiz", "I already read it, just test me"), missing=3)

    assert len(set(asked)) == 10
    assert "Your score: 7 of 10 right (70%)." in reader.text
    assert reader.turns[-1].replies[0].label == "Teach me what I missed"


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("5 questions on the whole chapter", 5),
        ("give me twelve quick questions", 12),
        ("ask me all the questions", 24),
        ("100 questions", 24),
    ],
)
def test_a_test_has_as_many_questions_as_were_asked_for(reader, text, length):
    assert len(take_test(reader.say("quiz", text))) == length


@pytest.mark.parametrize(
    "text",
    ["test me on fish", "quiz me on part 2", "test me on chapter 2", "test the next section"],
)
def test_a_test_keeps_to_the_part_that_is_named(reader, chapter, text):
    asked = take_test(reader.say("quiz", text))

    assert sorted(asked) == sorted(fact.id for fact in chapter.blocks[1].facts if fact.key)


def test_a_part_that_cannot_be_found_is_owned_up_to(reader):
    assert reader.say("quiz", "test me on reptiles").text.startswith("I can't find that part")


def test_a_quiz_in_the_middle_of_a_lesson_keeps_to_what_was_told(reader):
    told = set(reader.keep_up(until=lambda chat: len(chat.levels) > 8).levels)

    assert set(take_test(reader.say("quiz", "quiz me"))) <= told


def test_each_test_has_a_new_order(reader):
    first, second = (take_test(reader.say("quiz", "all questions")) for _ in range(2))

    assert first != second
    assert sorted(first) == sorted(second)


def test_just_what_was_missed_is_taught_and_asked_again(reader):
    missed = take_test(reader.say("quiz", "test me"), missing=3)[:3]
    earlier = len(reader.made("provide"))

    reader.say("understood", "yes").keep_up(until=lambda chat: chat.question)

    assert sorted(reader.made("provide")[earlier:]) == sorted(missed)
    assert sorted(take_test(reader)) == sorted(missed)
    assert "3 of 3" in reader.text


def test_the_ones_that_were_wrong_are_asked_again_until_they_are_right(reader):
    missed = take_test(reader.say("quiz", "test me"), missing=6)[:6]

    again = take_test(reader.say("retest"), missing=1)

    assert sorted(again) == sorted(missed)
    assert take_test(reader.say("retest")) == again[:1]
    assert "no wrong answers" in reader.say("retest").text


def test_the_lesson_teaches_what_was_missed_and_not_what_was_shown(reader):
    told = set(reader.levels)
    asked = take_test(reader.say("quiz", "test me"), missing=5)

    taught = set(reader.say("go_on").keep_up().made("provide")) - told

    assert set(asked[:5]) - told <= taught
    assert taught.isdisjoint(asked[5:])


def test_someone_who_knows_it_all_is_done_within_20_turns(reader):
    take_test(reader.say("quiz", "test me"))

    assert len(reader.keep_up().turns) <= 20


def test_an_appeal_changes_the_score(reader):
    reader.say("quiz", "2 questions")
    reader.say("answer", reader.question.distractors[0]).say("was_right")

    take_test(reader)

    assert "2 of 2" in reader.text
    assert "You graded 1 of the right ones yourself." in reader.text


def test_a_skipped_question_counts_against_the_score_and_stopping_gives_it(reader):
    reader.say("quiz", "test me").say("skip")

    reader.say("answer", reader.question.answer).say("stop")

    assert "1 of 2" in reader.text
    assert not reader.lesson.side_trips


def test_a_question_names_its_section(reader):
    assert re.search(r"\*\*Fish\*\*\nQuestion 1/6", reader.say("quiz", "test me on fish").text)


def test_a_review_in_the_middle_of_a_test_returns_to_its_question(reader):
    waiting = reader.say("quiz", "test me").question
    turn = reader.explainer.review(
        reader.partner, reader.lesson, "heron", rng=reader.rng, now=reader.now
    )
    reader.partner, reader.lesson = turn.partner, turn.lesson

    assert reader.say("answer", "heron").question == waiting


def test_a_topic_without_questions_says_so(start, notes):
    assert "no questions" in start(Explainer(notes)).say("quiz", "test me").text
