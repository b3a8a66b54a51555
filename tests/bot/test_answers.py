"""What is typed while a question is open, through Rasa and the action server."""

import csv
import random

import pytest

from drivers.intents import examples
from howcome.explainer import load_topic
from howcome.service.catalogue.library import Library, bundled_topics

QUARTO = bundled_topics()["quarto"]


@pytest.fixture
def add_deck(bot_settings, tmp_path):
    library = Library(bot_settings.home)

    def add(cards):
        path = tmp_path / "cards.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("question", "answer"), *cards])
        topic = load_topic(path)
        library.add(topic, lambda topic: None)
        return topic

    yield add
    if library.is_added("cards"):
        library.remove("cards")


def text_of(reply):
    return "\n".join(message.text for message in reply.messages)


def until_asked(visitor, name):
    visitor.say("test me on quarto, all questions")
    while (question := visitor.person.lesson.open_question(QUARTO)).id != name:
        visitor.say(question.answer)
    return visitor


@pytest.mark.parametrize("seed", [0, 1])
def test_any_card_is_got_right_by_typing_its_answer(add_deck, visitor, seed):
    draw = random.Random(seed)
    answers = [draw.choice(texts) for _, texts in sorted(examples().items())]
    answers += ["+", "-", "/stop", "Skip", "Hint", "I don't know", "?"]
    deck = add_deck((f"What is on card {at}?", answer) for at, answer in enumerate(answers))
    visitor.say("test me on cards, all questions")

    missed = []
    for _ in deck.question_by_id:
        answer = visitor.person.lesson.open_question(deck).answer
        if visitor.say(answer).graded != "right":
            missed.append(answer)
            break

    assert missed == []


@pytest.mark.parametrize(
    ("prompt", "key", "typed", "grade"),
    [
        (
            "Name the three domains of life",
            "Bacteria, Archaea and Eukarya",
            "archaea, bacteria, eukaryotes",
            ("right", "unsure"),
        ),
        ("Which blood cells carry oxygen?", "Red blood cells", "white blood cells", ("wrong",)),
        ("Who wrote on the origin of species?", "Charles Darwin", "darwin", ("right",)),
    ],
)
def test_a_try_is_graded(add_deck, visitor, prompt, key, typed, grade):
    add_deck([(prompt, key)])
    visitor.say("test me on cards")

    assert visitor.say(typed).graded in grade


def test_a_no_with_its_reason_is_an_answer(visitor):
    reply = until_asked(visitor, "ask-move-later").say("nope, they stay where they are")

    assert reply.graded == "right"


def test_a_question_with_a_number_is_no_answer_to_how_many(visitor):
    reply = until_asked(visitor, "ask-how-many-pieces").say("is it good for a 6 year old?")

    assert (reply.graded, visitor.person.lesson.question) == (None, "ask-how-many-pieces")
    assert reply.coverage is not None
    assert "Back to my question" in text_of(reply)


def test_a_question_after_the_end_of_a_lesson_belongs_to_its_topic(visitor):
    visitor.say("explain flat tyre")
    visitor.say("show me everything")

    assert "Quarto" not in visitor.hear("how long does it take?")


def test_asking_for_ones_data_deletes_nothing(visitor):
    visitor.say("explain quarto")

    assert '"quarto"' in visitor.hear("export my data")
    assert visitor.person.focus.offer is None


def test_a_protest_during_a_test_is_about_the_question_before(add_deck, visitor):
    add_deck(
        [("Which gas do plants take in?", "carbon dioxide"), ("Which do they give?", "oxygen")]
    )
    visitor.say("test me on cards")
    visitor.say("nitrogen")
    second = visitor.person.lesson.question

    assert "counted it as right" in visitor.hear("hey i said carbon dioxide! i was right")
    assert visitor.person.lesson.question == second


def test_not_remembering_is_no_question(visitor):
    assert "the answer is" in until_asked(visitor, "ask-how-many-pieces").hear(
        "can't remember, sorry"
    )


def test_an_answer_may_start_as_a_question_does(add_deck, visitor):
    add_deck([("What is a rotation period?", "The time that a body takes to turn once.")])
    visitor.say("test me on cards")

    assert visitor.say("how long it takes a planet to spin round once").graded
