"""Questions in a lesson, on notes that hold nothing but their text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.explainer import Coverage, Explainer, Move, load_topic

NOTES = """# Sourdough

## The starter

A starter is flour and water in which wild yeast lives. Feed it every twelve hours while it stands
on the counter. Keep the lid loose. A tight lid could burst the jar, because the yeast gives
off gas.

Rye flour ferments faster than wheat flour.

## Baking

Heat the oven to 250 degrees. Slash the loaf just before it goes in. The bread is done when it
sounds hollow. To turn a recipe's grams into cups, run this:

```bash
convert-recipe --cups loaf.txt
```

## Storage

Bread keeps for five days in a linen bag. Rolls keep for two days.

| Place | Crust |
| --- | --- |
| Fridge | leathery |
| Freezer | unchanged |
| Plastic bag | soft |
"""


@pytest.fixture(scope="module")
def sourdough(tmp_path_factory, embed, encoders):
    path = tmp_path_factory.mktemp("notes") / "sourdough.md"
    path.write_text(NOTES)
    return Explainer(load_topic(path), embed=embed, encoders=encoders)


@pytest.fixture
def chat(start, sourdough):
    return start(sourdough)


@pytest.mark.parametrize(
    ("question", "answer", "source"),
    [
        ("How often should I feed the starter?", "every twelve hours", "The starter"),
        ("how hot does the oven need to be", "250 degrees", "Baking"),
        ("HOW LONG DOES BREAD LAST", "five days", "Storage"),
        ("whats the oven temprature", "250 degrees", "Baking"),
        ("how do i convert grams to cups", "convert-recipe --cups", "Baking"),
    ],
)
def test_a_question_gets_its_answer_and_the_source(chat, question, answer, source):
    turn = chat.say("question", question).turns[-1]

    assert turn.coverage is Coverage.ANSWERED
    assert answer in chat.text
    assert chat.text.endswith(f"Source: {source}")
    assert len(chat.text.split()) <= 50


def test_only_the_sentence_that_answers_is_quoted(chat):
    chat.say("question", "how hot does the oven need to be")

    assert chat.text == "Under “Baking”:\nHeat the oven to 250 degrees.\n\nSource: Baking"


def test_a_row_of_a_table_is_quoted_with_its_header(chat):
    chat.say("question", "what does the fridge do to the crust")

    assert chat.text.count("Crust") == 1
    assert "leathery" in chat.text
    assert "Plastic" not in chat.text


@pytest.mark.parametrize(
    "question", ["who invented sourdough", "how much does a bag of rye cost?", "where is Peru?"]
)
def test_what_the_notes_lack_is_said_to_be_no_answer(chat, question):
    turn = chat.say("question", question).turns[-1]

    assert turn.coverage in (Coverage.NEAREST, Coverage.NOT_COVERED)
    assert turn.uncovered
    assert "not covered" in chat.text or "can't find a clear answer" in chat.text


def test_a_follow_up_leans_on_the_last_question(chat):
    chat.say("question", "how long does bread keep").say("question", "and rolls?")

    assert "Rolls keep for two days." in chat.text


def test_a_bare_why_gets_the_reason_for_what_was_just_said(chat):
    chat.say("question", "should the lid be loose?").say("question", "why is that?")

    assert "the yeast gives off gas" in chat.text


def test_a_bare_why_gets_no_reason_that_the_notes_do_not_give(chat):
    turn = chat.say("question", "when do i slash the loaf").say("question", "why?").turns[-1]

    assert turn.coverage is not Coverage.ANSWERED


def test_a_statement_that_contradicts_the_notes_is_corrected(chat):
    chat.say("answer", "so rye flour ferments more slowly than wheat")

    assert "ferments faster than wheat" in chat.text
    assert chat.text.startswith(("Careful", "Hold on"))


@pytest.fixture
def staff(start, load, embed, encoders):
    notes = """# Staff
## Baker
The baker starts at four. He earns 900 a month.
## Driver
The driver is married. He earns his 700 on the morning round.
"""
    return start(Explainer(load(notes), embed=embed, encoders=encoders))


def test_he_is_the_one_who_was_just_spoken_of(staff):
    assert "900" in staff.say("question", "how much does he earn").text
    assert "700" not in staff.text

    staff.say("question", "is the driver married").say("question", "how much does he earn")

    assert "700" in staff.text
    assert "900" not in staff.text


def test_an_answer_comes_from_one_section(staff):
    said = staff.say("question", "who earns something").turns[-1].utterances

    sources = {utterance.text.splitlines()[-1] for utterance in said}
    assert sources in ({"Source: Baker"}, {"Source: Driver"})


def test_a_claim_in_other_words_is_corrected_and_the_fact_can_be_disputed(staff):
    corrected = staff.say("answer", "so the driver is single").text

    assert corrected.startswith(("Careful", "Hold on"))
    assert "is married" in corrected
    assert "is married" in staff.say("disagree", "no, that's wrong").text


@pytest.fixture
def deck(start, load, embed, encoders):
    cards = "Kenya\tNairobi\nPeru\tLima\nNew Zealand\tWellington\nNepal\tKathmandu\n"
    return start(Explainer(load(cards, "Capitals.txt"), embed=embed, encoders=encoders))


def test_a_claim_that_cannot_be_judged_is_set_beside_its_card_and_earns_nothing(deck):
    before = deck.levels

    deck.say("answer", "the capital of kenya is mombasa")

    assert "Nairobi" in deck.text
    assert all(deck.levels[name] <= level for name, level in before.items())


def test_a_question_on_another_card_leaves_the_check_open(deck):
    check = deck.say("quiz", "quiz me").question

    turn = deck.say("question", "capitol of new zealand").turns[-1]

    assert "Wellington" in deck.text
    assert (turn.graded, deck.question) == (None, check)


def test_another_card_is_no_help_to_someone_who_is_lost(deck):
    assert deck.say("not_understood", "huh").text.count("Nairobi") + deck.text.count("Lima") == 1


def test_someone_who_is_lost_gets_smaller_steps_and_then_context(chat):
    assert "3. Keep the lid loose." in chat.say("not_understood", "I don't get it").text
    assert "could burst the jar" in chat.say("not_understood", "still lost").text


def test_someone_who_is_lost_at_an_answer_gets_help_and_keeps_their_place(chat):
    place = chat.lesson.current

    chat.say("question", "how hot does the oven need to be").say("not_understood", "huh?")

    assert "1. Heat the oven" in chat.text
    assert chat.lesson.current == place
    assert chat.moves[0][0] not in chat.levels


def test_without_cross_encoders_a_question_in_the_notes_words_is_answered(start, sourdough, embed):
    chat = start(Explainer(sourdough.topic, embed=embed))

    assert "five days" in chat.say("question", "how long does bread keep?").text


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.text(max_size=40) | st.lists(st.sampled_from(NOTES.split()), max_size=8).map(" ".join))
def test_any_question_leaves_the_lesson_in_its_place(start, sourdough, question):
    chat = start(sourdough)
    place = chat.lesson.current

    turn = chat.say("question", f"what {question}").turns[-1]

    assert chat.text
    assert chat.lesson.current == place
    assert Move.PROVIDE not in dict(chat.moves).values()
    assert 0 <= turn.confidence <= 1
