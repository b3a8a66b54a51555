"""Questions, claims and objections as people type them, through Rasa and the action server."""

import pytest

from drivers.public_data import PUBLIC_DATA
from howcome.explainer import load_topic
from howcome.service.catalogue.library import Library, bundled_topics
from howcome.service.reports.topic_report import report_on

QUARTO = bundled_topics()["quarto"]
GIT_LESSON = PUBLIC_DATA / "notes" / "ignoring-things.md"


def text_of(reply):
    return "\n".join(message.text for message in reply.messages)


@pytest.fixture
def player(visitor):
    visitor.say("explain quarto")
    visitor.say("ok")
    return visitor


@pytest.fixture
def add_topic(bot_settings):
    library, added = Library(bot_settings.home), []

    def add(path):
        added.append(load_topic(path))
        library.add(added[-1], lambda topic: None)

    yield add
    for topic in added:
        library.remove(topic.id)


@pytest.mark.skipif(not GIT_LESSON.exists(), reason="the public data is not at hand")
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how do i add a file thats being ignored", "git add -f"),
        ("can i see which files are ignored", "git status --ignored"),
        ("should i commit the gitignore itself?", "everyone we're sharing our repository with"),
        ("how do I skip a whole folder", "folders to be ignored"),
        ("what does the ! do", "negate an entry"),
    ],
)
def test_a_real_lesson_answers_sloppy_questions(add_topic, visitor, question, answer):
    add_topic(GIT_LESSON)
    visitor.say("explain ignoring things")

    reply = visitor.say(question)

    assert (reply.intent, reply.coverage) == ("question", "answered")
    assert answer in text_of(reply)
    assert "pictures/pie" not in text_of(reply)


@pytest.mark.skipif(not GIT_LESSON.exists(), reason="the public data is not at hand")
def test_an_answer_that_only_an_exercise_has_is_given_as_a_guess(add_topic, visitor):
    add_topic(GIT_LESSON)
    visitor.say("explain ignoring things")

    reply = visitor.say("does the order of the lines matter")

    assert (reply.intent, reply.coverage) == ("question", "nearest")
    assert "previous" in text_of(reply)
    assert "pictures/pie" not in text_of(reply)


@pytest.mark.parametrize("question", ["can I pass?", "can i pass", "can I take back a move?"])
def test_a_question_on_the_game_is_no_command(player, question):
    before = player.person.lesson

    reply = player.say(question)

    assert reply.intent == "question"
    assert {move.move for move in reply.moves} == {"answer"}
    assert (player.person.lesson.current, player.person.lesson.skipped) == (before.current, ())


@pytest.mark.parametrize(
    ("text", "intent"),
    [("skip this", "skip"), ("can we skip this part?", "skip"), ("can you go back?", "back")],
)
def test_a_command_stays_one_even_as_a_question(player, text, intent):
    reply = player.say(text)

    assert (reply.intent, reply.coverage) == (intent, None)


def test_a_related_fact_is_marked_as_no_answer_and_reaches_the_author(player, person_store):
    question = "do the four corners count as a line?"

    reply = player.say(question)

    assert reply.coverage == "nearest"
    assert text_of(reply).startswith("This may answer it")
    assert question not in [each.text for each in report_on(QUARTO, person_store).uncovered]
    player.say("Send my words to the author")
    assert question in [each.text for each in report_on(QUARTO, person_store).uncovered]


def test_the_size_of_the_pieces_is_not_answered_with_the_board(player):
    said = player.hear("how big are the pieces?")

    assert "A piece is tall or short." in said
    assert "board" not in said


def test_a_wrong_conclusion_is_corrected(player):
    said = player.hear("so whoever makes a line of four loses")

    assert said.startswith(("Careful", "Hold on"))
    assert "a line of four with a shared trait wins" in said


@pytest.mark.parametrize("text", ["you are mistaken", "that's just wrong"])
def test_disagreement_gets_the_source_and_reaches_the_author(player, person_store, text):
    at_hand = player.person.lesson.current

    said = player.hear(text)

    assert QUARTO.block_of[at_hand[0]].title in said.partition("Source: ")[2]
    assert player.person.lesson.current == at_hand
    assert at_hand[0] in [fact.id for fact in report_on(QUARTO, person_store).disputed]


def test_thanks_after_understanding_goes_on(visitor):
    visitor.say("explain quarto")

    reply = visitor.say("got it, thanks!")

    assert (reply.intent, reply.moves[0].move) == ("understood", "provide")


def test_a_question_during_a_check_is_answered_and_the_check_comes_back(player):
    while not player.person.lesson.question_open:
        player.say("got it")
    check = QUARTO.question_by_id[player.person.lesson.question]

    reply = player.say("can four people play?")

    assert (reply.coverage, reply.graded) == ("answered", None)
    assert "two players" in reply.messages[0].text
    assert check.prompt.lower() in reply.messages[-1].text.lower()
    assert player.say(check.answer).graded == "right"


def test_an_answer_with_its_reasoning_is_right(player):
    while (open_check := player.person.lesson.question) != "ask-win-in-row":
        player.say(QUARTO.question_by_id[open_check].answer if open_check else "got it")

    assert player.say("row 2 is all hollow so C2").graded == "right"


def test_with_no_lesson_open_a_question_is_tried_on_all_topics(visitor):
    reply = visitor.say("can a piece be moved once it is on the board")

    assert reply.coverage == "answered"
    assert "never moves" in text_of(reply)
    assert "Quarto" in text_of(reply)
    assert visitor.person.lesson is None


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Worked examples", "explain worked examples"),
        ("Illustrative cases of rain", "explain illustrative cases"),
        ("Why it rains", "explain why it rains"),
    ],
)
def test_a_topic_opens_whatever_intent_its_name_suggests(player, add_topic, tmp_path, title, text):
    (tmp_path / "notes.md").write_text(f"# {title}\n\nClouds hold water.")
    add_topic(tmp_path / "notes.md")

    assert "Clouds hold water." in player.hear(text)


def test_a_chapter_is_reached_whatever_intent_its_name_suggests(player):
    assert "Part 6/8" in player.hear("go to part 6")
    assert "Part 2/8: The pieces" in player.hear("take me to the section on pieces")


def test_a_lesson_still_answers_after_a_question_on_an_agent(player):
    player.say("why didn't the taxi go north?")

    assert "Draw lots" in player.hear("who starts?")
