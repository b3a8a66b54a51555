"""Talk about the lesson or oneself, which is neither an answer nor a question on a topic."""

import pytest

from howcome.explainer import load_topic
from howcome.service.catalogue.library import Library

NOTES = """# Bees

## The hive

A colony has one queen. A worker bee lives for 6 weeks in summer. Drones are the males of a colony.

## Honey

Nectar is a sugary liquid that flowers make. Bees fan it until it has 18% water.

## Keeping

A smoker calms the bees. Beekeepers treat mites with oxalic acid in winter.
"""
DECK = "question,answer\nBees have eight legs.,False\nWhich bee lays eggs?,the queen\n"


@pytest.fixture(scope="module", autouse=True)
def topics(bot_settings, tmp_path_factory):
    folder, library = tmp_path_factory.mktemp("bees"), Library(bot_settings.home)
    for name, text in (("bees.md", NOTES), ("insects.csv", DECK)):
        (folder / name).write_text(text)
        library.add(load_topic(folder / name), lambda topic: None)
    yield
    library.remove("bees")
    library.remove("insects")


@pytest.fixture
def asked(visitor):
    visitor.say("explain bees")
    while not visitor.person.lesson.question_open:
        visitor.say("ok")
    return visitor


def open_question(visitor):
    return visitor.person.lesson.awaiting.shown


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("this is a bit dry lol", "change the pace"),
        ("my nan takes warfarin", "Fair enough"),
        ("wow didnt know that", "Good to hear"),
        ("is this gonna be on the test", "I don't know what your exam will ask"),
        ("where does it say that", "from my notes on Bees"),
        ("are you chatgpt", "I'm howcome"),
    ],
)
def test_an_aside_gets_its_own_reply_and_leaves_the_check_open(asked, message, reply):
    question = open_question(asked)

    said = asked.say(message)

    assert reply in said.messages[0].text
    assert said.graded is None
    assert open_question(asked) == question


def test_a_question_that_is_found_unfair_is_dropped_and_does_not_count(asked):
    assert "doesn't count" in asked.hear("you never taught me that")
    assert not asked.person.lesson.mistakes


def test_back_after_a_pause_is_no_step_back(asked):
    asked.say("brb coffee")

    assert "Back to my question" in asked.hear("back")


@pytest.mark.parametrize("form", ["its {} right?", "{}. whats next", "{}, but what is a drone?"])
def test_a_right_answer_counts_whatever_follows_it(asked, form):
    assert asked.say(form.format(open_question(asked).answer)).graded == "right"


def test_a_question_after_a_right_answer_is_answered_too(asked):
    assert "males" in asked.hear(f"{open_question(asked).answer}, but what is a drone?")


@pytest.mark.parametrize("message", ["sort of", "first letter?", "pass", "the fast one"])
def test_what_is_no_attempt_is_not_marked_wrong(asked, message):
    assert asked.say(message).graded != "wrong"


def test_a_lesson_jumps_to_a_subject_that_no_heading_names(asked):
    assert "oxalic acid" in asked.hear("jump to the bit about mites")


def test_a_subject_that_is_not_there_moves_nothing(asked):
    assert "can't find that part" in asked.hear("skip ahead to the bit about mortgages")
    assert asked.person.lesson.question_open


def test_a_summary_of_so_many_bullets_stays_with_the_lesson_in_hand(asked):
    assert "Bees" in asked.hear("can you summarise this in 3 bullets")


def test_a_time_that_is_named_with_a_topic_limits_its_lesson(visitor):
    assert visitor.hear("i have like 2 mins, teach me quarto").startswith("With 2 minutes")


@pytest.mark.parametrize(("weeks", "reply"), [(6, "That is the figure"), (9, "another figure")])
def test_a_figure_that_is_said_back_is_compared(visitor, weeks, reply):
    visitor.say("explain bees")

    assert reply in visitor.hear(f"so i get like {weeks} weeks out of a worker")


def test_a_false_card_is_never_told_as_a_plain_statement(visitor):
    assert "**False:** Bees have eight legs" in visitor.hear("explain insects")
    assert "True or false?" in visitor.hear("test me") + visitor.hear("I don't know")


def test_a_question_that_is_skipped_in_a_test_does_not_count_as_known(visitor):
    for message in ("test me on insects", "skip", "stop"):
        visitor.say(message)

    assert "1 missed" in visitor.hear("how am I doing?")


def test_another_topic_can_be_named_after_a_change_of_mind(visitor):
    visitor.say("explain insects")
    visitor.say("actually no, bees")

    assert visitor.person.focus.course == "bees"


@pytest.mark.parametrize(
    "message",
    ["list the kinds of bee", "whats the difference between them", "can you quiz me on nectar"],
)
def test_a_request_during_a_check_is_no_attempt(asked, message):
    assert asked.say(message).graded is None


def test_a_question_is_put_as_a_choice_on_request(visitor):
    visitor.say("test me on quarto, 20 questions")
    while open_question(visitor).distractors or len(open_question(visitor).answer) < 6:
        visitor.say("skip")
    answer = open_question(visitor).answer

    assert "a) " in visitor.hear("can i get multiple choice")
    assert visitor.say(answer).graded == "right"


def test_a_test_gives_way_to_its_lesson(visitor):
    visitor.say("test me on bees")

    assert "one queen" in visitor.hear("can we do the lesson first")


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("how much is left? i need to eat soon", "progress"),
        ("Sweet, I'll watch for that. Could you just show me the remaining cards?", "show_all"),
    ],
)
def test_a_command_is_found_amid_chat(visitor, message, intent):
    visitor.say("explain bees")

    assert visitor.say(message).intent == intent


@pytest.mark.parametrize(("grade", "right"), [("argh had them the wrong way round", 0), ("y", 1)])
def test_a_loose_grade_of_ones_own_counts_as_meant(visitor, grade, right):
    visitor.say("test me on insects")
    while open_question(visitor).answer == "False":
        visitor.say("true")
    assert visitor.say("the big female one").graded == "unsure"

    said = visitor.hear(grade) + visitor.hear("stop")

    assert f"Your score: {right} of" in said


def test_a_complaint_about_a_gap_stays_with_the_topic(visitor):
    visitor.say("explain bees")
    visitor.say("show me everything")

    visitor.say("you never covered what bees do on ice??")

    assert visitor.person.focus.agent is None


def test_all_of_so_many_cards_are_those_of_the_topic_in_hand(visitor):
    visitor.say("explain insects")
    visitor.say("stop")

    assert "Insects: 2 questions" in visitor.hear("test me on all 2")


def test_words_said_back_with_a_nod_let_the_lesson_go_on(visitor):
    visitor.say("explain bees")

    reply = visitor.say("one queen and drones, ok")

    assert reply.intent != "question"
    assert {move.move for move in reply.moves} & {"provide", "verify"}
