"""The why-conversation keeps its thread."""

import json
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from typer.testing import CliRunner

from howcome.actions.registry import SKILLS
from howcome.cli.app import app
from howcome.service.assistant import Assistant
from howcome.service.jobs.searches import Searches
from howcome.service.messages import Incoming, Reading
from howcome.service.skills.why.asking import add_detail
from howcome.service.state.person import Awaiting

LAKE = "why doesn't the walker on the lake go down?"


class Chat:
    """Someone whose messages go to the skills that Rasa would pick."""

    def __init__(self, assistant):
        self.assistant, self._ids = assistant, count()

    def say(self, skill, text):
        incoming = Incoming("someone", str(next(self._ids)), text)
        return self.assistant.take_turn(incoming, skill, {**SKILLS, "detail": add_detail}[skill])

    def hear(self, skill, text):
        return " ".join(message.text for message in self.say(skill, text).messages)

    @property
    def person(self):
        return self.assistant.person_store.recall("someone")[0]

    def start_job(self, text):
        """Ask with no patience, and give the job."""
        patient = self.assistant
        self.assistant = replace(patient, searches=Searches(patient.person_store, 1e-9))
        self.say("why", text)
        self.assistant = patient
        return self.person.focus.jobs[-1]

    def finish(self, job):
        agent = self.assistant.catalogue.agents[job.query.agent_key]
        self.assistant.searches.thoroughly(agent, job.query)
        return self.hear("search_ended", job.id)


@pytest.fixture
def chat(settings, embed):
    return Chat(Assistant.open(settings, embed, jobs=False))


@pytest.mark.parametrize("world", ["multi-taxi", "blocks", "snake"])
def test_the_button_asks_the_question_that_the_tour_suggests(chat, world):
    tour = chat.say("show", f"show me {world}")
    question = tour.buttons[0].title

    way = question.removeprefix("Why not ").removesuffix("?")
    assert f"You could ask why it does not {way}." in tour.messages[0].text
    assert "rather than" in chat.hear("why", question)


def test_a_reply_says_how_the_question_was_read(chat):
    reply = chat.say("why", "why didn't the snake go west after the second step?")

    assert reply.reading == Reading("snake", 3, ("(move west)",))
    assert "go west, at step 3" in reply.messages[0].text
    assert chat.say("how_sure", "how sure are you?").reading is None


def test_a_question_about_another_cell_is_answered_from_there(chat):
    answer = chat.hear("why", "on the frozen lake, why not go down at row 3, column 1?")

    assert "starting at row 3, column 1" in answer
    assert "chooses to go right" in answer
    assert chat.person.focus.agent == "frozen-lake"


def test_a_late_result_leaves_an_open_question_open(chat):
    job = chat.start_job("why didn't the taxi go north?")
    question = chat.say("why", LAKE).messages[-1].text.partition("Did you know")[2]

    late = chat.finish(job)

    assert "fuel" in late
    assert question
    assert late.endswith(question)
    assert "slippery" in chat.hear("rule_not_known", "no")


def test_a_late_result_leaves_a_request_for_a_detail_open(chat):
    job = chat.start_job(LAKE)
    chat.say("why", "why did the snake go south?")

    assert chat.finish(job).endswith("Which step do you mean?")
    assert chat.say("detail", "6").reading.step == 6


@pytest.mark.parametrize(
    ("skill", "text"), [("how_sure", "how sure are you?"), ("what_if", "what if it had no holes?")]
)
def test_an_aside_comes_back_to_the_open_question(chat, skill, text):
    chat.say("why", LAKE)

    assert "Did you know" in chat.hear(skill, text)
    assert chat.person.awaiting is Awaiting.KNOWLEDGE


def test_a_partial_answer_is_not_told_twice(chat):
    told = chat.hear("why", "I expected the snake to go west twice and then east")

    assert "only part" in told
    assert "no other explanation" in chat.hear("rule_known", "I knew that")


def test_one_cancel_stops_one_search(chat):
    taxi = chat.start_job("why didn't the taxi go north?")
    chat.start_job(LAKE)

    assert "frozen lake" in chat.hear("cancel_search", "cancel the search")
    assert chat.person.focus.jobs == (taxi,)


def test_a_new_question_after_the_bot_asked_back_starts_afresh(chat):
    chat.say("why", "why did the taxi do that at step 5?")

    assert chat.say("why", "why not go north?").reading == Reading("fuel-taxi", 1, ("north",))


def test_an_expectation_after_the_bot_asked_back_keeps_the_step(chat):
    chat.say("why", "why did the taxi do that at step 5?")

    assert chat.say("why", "I expected west").reading == Reading("fuel-taxi", 5, ("west",))


@pytest.mark.parametrize(
    ("shown", "question", "agent"),
    [
        ("the two taxis", "why doesn't the red taxi go east at step 3?", "multi-taxi"),
        ("snake", "why not go west to the apple?", "snake"),
        ("two-agent sokoban", "why doesn't Red push the crate north?", "two-agent-sokoban"),
        ("the two taxis", "why doesn't the fuel taxi go north?", "fuel-taxi"),
        ("snake", "on the ice, why not go down?", "frozen-lake"),
    ],
)
def test_a_word_of_the_world_in_focus_names_no_other_agent(chat, shown, question, agent):
    chat.say("show", f"show me {shown}")

    assert chat.say("why", question).reading.agent == agent


def test_a_what_if_in_a_lesson_on_a_rule_is_about_its_world(chat):
    chat.say("why", "why didn't the taxi go north?")
    chat.say("teach_rule", "I don't understand")

    assert "If there were no walls" in chat.hear("what_if", "what if there were no walls?")


def test_a_world_without_holes_is_drawn_without_them(chat):
    chat.say("show", "show me the frozen lake")

    drawing = chat.say("what_if", "what if there were no holes?").messages[0].image.drawing

    real, changed = zip(*(line.split("|    |") for line in drawing.splitlines()[2:6]), strict=True)
    assert ("".join(real).count("O"), "".join(changed).count("O")) == (4, 0)


def test_another_start_is_followed_from_there(chat):
    chat.say("show", "show me the taxi")

    answer = chat.hear("what_if", "what if it started in row 2, column 3?")

    # The passenger is five moves away, and the tank holds four.
    assert "row 2, column 3, the taxi would drive west and south twice, then refuel" in answer


@pytest.fixture
def skater(settings, tmp_path):
    cautious = [0, 3, 3, 3, 0, 0, 0, 0, 3, 1, 0, 0, 0, 2, 1, 0]
    (tmp_path / "table.json").write_text(str(cautious))
    command = ["agent", "add", "skater", "FrozenLake-v1", "--agent", str(tmp_path / "table.json")]
    CliRunner().invoke(app, command, env={"HOWCOME_HOME": str(settings.home)})


def test_the_ice_stays_with_someones_own_agent_on_a_lake(chat, skater):
    chat.say("show", "show me skater")

    reply = chat.say("why", "on the ice, why not go down?")

    assert reply.reading == Reading("skater", 1, ("down",))


def test_the_chat_says_that_a_solver_stands_in_for_a_table(chat, skater):
    said = chat.hear("why", "why doesn't skater go down twice, right, down and right twice?")
    said += chat.hear("rule_not_known", "no") if "Did you know" in said else ""

    assert "an exact solver stands in" in said


def test_a_later_step_is_explained_without_the_steps_before_it(chat):
    reply = chat.say("why", "why didn't the snake go north at step 2?")
    own = json.loads(Path(reply.messages[-1].image.player).read_text())[0]

    assert reply.reading == Reading("snake", 2, ("(move north)",))
    assert "the field ends at its edges" in reply.messages[-1].text
    assert "at step 3, why not" in own["frames"][1]["options"][0]["sends"]
    assert chat.say("next_step", "and the next step?").reading.step == 3
