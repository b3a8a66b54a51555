"""Hints, second tries, grades that the person gives, and what changes the plan."""

from datetime import timedelta

import pytest

from howcome.explainer import Block, Explainer, Fact, Grade, Move, Partner, Question, Topic
from howcome.explainer.language.durations import minutes_in
from howcome.explainer.language.words import keywords
from howcome.explainer.questions.grading import is_yes_or_no


def words_of(turns):
    return sum(len(each.text.split()) for turn in turns for each in turn.utterances)


def provided(chat):
    return {step.fact for turn in chat.turns for step in turn.moves if step.move is Move.PROVIDE}


def test_no_hint_gives_its_answer_away(asked, quarto):
    for question in filter(lambda each: each.id.startswith("ask-"), quarto.questions):
        if keywords(question.answer) and not is_yes_or_no(question):
            chat = asked(question.id.removeprefix("ask-")).say("hint")

            assert chat.lesson.question == question.id
            assert question.answer.casefold() not in chat.text.casefold(), question.id


def test_a_right_answer_counts_less_after_a_hint(asked):
    def after(*signals):
        chat = asked("how-many-pieces")
        for signal in signals:
            chat.say(signal)
        return chat.say("answer", "16").partner.expertise

    assert after("hint", "hint") < after()


def test_a_wrong_answer_gets_a_clue_a_second_try_and_then_the_reason(asked, quarto):
    chat = asked("how-many-pieces").say("answer", "12")
    assert (chat.turns[-1].graded, chat.lesson.question_open) == (Grade.WRONG, True)
    assert "higher" in chat.text
    assert "16" not in chat.text

    chat.say("answer", "14")

    assert "16" in chat.text
    assert any(each in chat.text for each in quarto.fact_by_id["sixteen-pieces"].rewordings)


def test_a_right_second_try_is_praised_and_does_not_count_as_shown(asked):
    chat = asked("how-many-pieces").say("answer", "12").say("answer", "16")

    assert chat.turns[-1].graded is Grade.RIGHT
    assert "sixteen-pieces" not in chat.partner.topics["quarto"].shown


def test_a_yes_or_no_question_has_no_second_try(asked):
    assert not asked("move-later").say("answer", "yes").lesson.question_open


def test_i_was_right_takes_back_the_grade_and_what_it_cost(asked):
    chat = asked("how-many-pieces")
    before = chat.partner
    chat.say("answer", "12")

    chat.say("was_right", "I was right")

    assert chat.turns[-1].overruled.text == "12"
    assert chat.lesson.asked["ask-how-many-pieces"] is True
    assert chat.levels["sixteen-pieces"] >= before.topics["quarto"].facts["sixteen-pieces"]
    assert chat.partner.topics["quarto"].cards["sixteen-pieces"].before is None


def test_i_was_right_with_nothing_marked_wrong_changes_nothing(chat):
    before = chat.partner

    assert chat.say("was_right").partner == before


@pytest.mark.parametrize(("signal", "right"), [("understood", True), ("not_understood", False)])
def test_a_sentence_that_cannot_be_judged_is_graded_by_the_person(start, signal, right):
    key = "Boiling drives out the air that carries the flavour."
    question = Question("why", "fresh", "Why use fresh water?", key)
    topic = Topic("t", "T", (Block("b", "B", (Fact("fresh", key),)),), exercises=(question,))
    chat = start(Explainer(topic)).keep_up(until=lambda chat: chat.question)

    chat.say("answer", "old water has lost its oxygen and tastes flat")
    assert chat.turns[-1].graded is Grade.UNSURE
    assert key in chat.text
    assert [reply.label for reply in chat.turns[-1].replies] == ["I had it", "I missed it"]

    assert chat.say(signal).turns[-1].marked[1].is_right is right
    assert not chat.partner.topics["t"].shown


def test_just_tell_me_gives_the_answer_and_ends_the_questions(chat):
    answer = chat.keep_up(until=lambda chat: chat.question).question.answer

    assert answer in chat.say("just_tell", "just tell me").text
    assert len(chat.keep_up().lesson.asked) == 1


@pytest.mark.parametrize(("minutes", "least_facts"), [(2, 12), (5, 45)])
def test_a_lesson_fits_into_the_time_given(chat, quarto, minutes, least_facts):
    chat.say("time_limit", f"I have {minutes} minutes").insist("none", "")

    assert words_of(chat.turns[1:-1]) <= 130 * minutes  # all but the summary
    assert len(provided(chat)) >= least_facts
    assert {fact.id for fact in quarto.facts if fact.essential} & provided(chat)


def test_when_the_time_is_up_the_lesson_ends_and_the_rest_can_be_taken_up(chat, quarto):
    chat.say("time_limit", "I have five minutes")
    chat.now += timedelta(minutes=6)

    assert "left out" in chat.say("understood").text
    assert len(chat.open().keep_up().levels) == len(quarto.facts)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("I have five minutes", 5),
        ("only 10min", 10),
        ("half an hour", 30),
        ("a quarter of an hour", 15),
        ("a couple of minutes", 2),
        ("1 hour 30 minutes", 90),
        ("I am in a hurry", None),
    ],
)
def test_a_time_is_read_however_it_is_put(text, minutes):
    assert minutes_in(text) == minutes


def test_knowing_the_basics_skips_them_and_they_stay_untested(chat, quarto):
    chat.say("basics", "I know the basics").keep_up()

    skipped = {fact.id for fact in quarto.facts} - provided(chat)
    assert len(skipped) >= 10
    assert skipped == set(chat.lesson.presumed)
    assert "force-win" in provided(chat)


def test_someone_who_keeps_saying_that_they_know_it_is_told_less(chat, quarto):
    chat.insist("known", "")

    assert len(provided(chat)) < len(quarto.facts) * 2 / 3
    assert any("I'm skipping" in each.text for turn in chat.turns for each in turn.utterances)


def test_a_bluffer_is_found_out_and_taught_more(start, explainer, finished):
    chat = start(explainer)
    while not chat.lesson.finished:
        chat.say("answer", "I don't know") if chat.question else chat.say("understood", "ok")

    assert chat.partner.reliability < 0.2
    assert chat.partner.topics["quarto"].grounded < finished[0].topics["quarto"].grounded / 2
    assert f"{len(chat.lesson.mistakes)} missed" in chat.text


def test_being_lost_leads_back_to_a_shaky_prerequisite(start):
    base = Fact("base", "Leaves swell.", 3, rewordings=("Leaves grow in water.",))
    top = Fact("top", "Leave room.", 3, requires=("base",), rewordings=("Do not pack the pot.",))
    topic = Topic("t", "T", (Block("a", "A", (base,)), Block("b", "B", (top,))))
    chat = start(Explainer(topic), Partner(expertise=0.2)).say("none")

    assert chat.say("not_understood").moves == [("base", "repeat"), ("top", "repeat")]


def test_a_question_that_leads_on_counts_for_what_was_just_told(chat):
    chat.say("smaller_chunks").keep_up(until=lambda chat: chat.lesson.block == "pieces")
    told = chat.lesson.current[0]
    before = chat.levels[told]

    assert chat.say("question", "are any two pieces the same?").levels[told] > before
