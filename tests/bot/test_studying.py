"""Tests, summaries and plans as a student asks for them, through Rasa and the action server."""

import pytest

from howcome.explainer import load_topic
from howcome.service.catalogue.library import Library, bundled_topics

QUARTO = bundled_topics()["quarto"]
SPANISH = {
    "hola": "hello",
    "adiós": "goodbye",
    "gracias": "thank you",
    "ayuda": "help",
    "parar": "stop",
    "saltar": "skip",
}


@pytest.fixture(scope="module")
def deck(bot_settings, tmp_path_factory):
    path = tmp_path_factory.mktemp("deck") / "spanish.csv"
    path.write_text("front,back\n" + "".join(f"{a},{b}\n" for a, b in SPANISH.items()), "utf-8")
    library, topic = Library(bot_settings.home), load_topic(path)
    library.add(topic, lambda topic: None)
    yield topic
    library.remove(topic.id)


def asked(visitor, topic=QUARTO):
    return visitor.person.lesson.open_question(topic)


def made(reply):
    return {move.move for move in reply.moves}


def text_of(reply):
    return "\n".join(message.text for message in reply.messages)


@pytest.mark.parametrize(
    "text", ["test me on quarto", "I already read about Quarto, just test me"]
)
def test_a_test_needs_no_lesson(visitor, text):
    assert made(visitor.say(text)) == {"verify"}


def test_a_test_with_no_topic_asks_which_and_then_keeps_its_length(visitor):
    assert not visitor.say("give me 3 questions").moves

    assert "Question 1/3" in visitor.hear("quarto")


def test_a_test_ends_with_a_score_and_what_was_missed_is_taught_on_a_yes(visitor):
    visitor.say("test me on quarto, 3 questions")
    missed = asked(visitor).fact
    visitor.say("I don't know")
    visitor.say(asked(visitor).answer)

    assert "2 of 3 right" in visitor.hear(asked(visitor).answer)
    assert {move.fact for move in visitor.say("yes please").moves} == {missed}


def test_a_card_is_got_right_whatever_else_its_answer_means(visitor, deck):
    visitor.say("test me on spanish")

    grades = [visitor.say(asked(visitor, deck).answer).graded for _ in SPANISH]

    assert grades == ["right"] * len(SPANISH)


def test_six_missed_cards_are_the_six_that_come_back(visitor, deck):
    visitor.say("test me on spanish")
    for _ in SPANISH:
        visitor.say("no idea")

    visitor.say("review the ones I got wrong")

    again = []
    while question := asked(visitor, deck):
        again.append(question.answer)
        visitor.say(question.answer)
    assert sorted(again) == sorted(SPANISH.values())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("no more for today", "Paused"),
        ("sorry, out of time, stop the test", "Paused"),
        ("how am I doing?", "Back to my question"),
        ("ok I'm back, where were we?", "Back to my question"),
        ("summarize it", "points of Quarto"),
        ("my exam is tomorrow", "Your exam is on"),
        ("bigger chunks", "Longer messages"),
    ],
)
def test_a_command_during_a_question_is_no_answer(visitor, text, said):
    visitor.say("test me on quarto")

    reply = visitor.say(text)

    assert (reply.graded, said in text_of(reply)) == (None, True)


def test_the_first_message_of_a_lesson_offers_the_test(visitor):
    [*_, last] = visitor.say("explain quarto").messages
    [button] = [button for button in last.buttons if button.intent == "quiz"]

    assert made(visitor.press(button)) == {"verify"}


@pytest.mark.parametrize(
    "text", ["makes sense, my uncle had it at his cabin", "lol my cat just walked past. next"]
)
def test_some_chat_with_a_nod_goes_on(visitor, text):
    visitor.say("explain quarto")

    assert "provide" in made(visitor.say(text))


@pytest.mark.parametrize("text", ["hi! can we do my spanish cards", "spanish would be nice, lol"])
def test_a_topic_that_is_named_in_passing_is_opened_or_offered(visitor, deck, text):
    reply = text_of(visitor.say(text))

    assert "Here's Spanish" in reply or "explain Spanish" in reply
