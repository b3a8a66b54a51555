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

    def say(self, skill, text, confidence=1):
        incoming = Incoming("terminal:a", str(next(self._ids)), text)
        skills = {**SKILLS, "detail": add_detail}
        return self.assistant.take_turn(incoming, skill, skills[skill], confidence)

    def hear(self, skill, text, confidence=1):
        return " ".join(message.text for message in self.say(skill, text, confidence).messages)

    @property
    def person(self):
        return self.assistant.person_store.recall("terminal:a")[0]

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


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("cancel the first search", ["frozen-lake"]),
        ("cancel the taxi search", ["frozen-lake"]),
        ("stop the second one", ["fuel-taxi"]),
        ("stop the search on the lake", ["fuel-taxi"]),
        ("cancel both searches", []),
    ],
)
def test_cancelling_stops_the_search_that_is_named(chat, text, left):
    chat.start_job("why didn't the taxi go north?")
    chat.start_job(LAKE)

    chat.say("cancel_search", text)

    assert [job.query.agent for job in chat.person.focus.jobs] == left


@pytest.mark.parametrize("choice", ["Search 1: the fuel taxi", "the first one", "the taxi", "1"])
def test_of_two_searches_the_bot_asks_which_to_cancel(chat, choice):
    jobs = chat.start_job("why didn't the taxi go north?"), chat.start_job(LAKE)

    asked = chat.say("cancel_search", "cancel the search")

    assert asked.buttons[0].title == "Search 1: the fuel taxi"
    assert chat.person.focus.jobs == jobs
    assert "stopped the search on the fuel taxi" in chat.hear("detail", choice)
    assert chat.person.focus.jobs == jobs[1:]


@pytest.mark.parametrize("text", ["cancel the taxi search", "stop the taxi", "cancel search 2"])
def test_the_only_search_goes_on_if_another_is_named(chat, text):
    job = chat.start_job(LAKE)

    assert "no such search" in chat.hear("cancel_search", text)
    assert chat.person.focus.jobs == (job,)


def test_the_step_stays_in_focus_until_another_is_named(chat):
    chat.say("why", "why did the taxi do that at step 4?")

    assert chat.say("why", "why not go west?").reading == Reading("fuel-taxi", 4, ("west",))
    assert chat.say("go_on", "and at step 2?", 0.9).reading == Reading("fuel-taxi", 2, ("west",))
    assert chat.say("why", "why not go north first?").reading.step == 1
    assert "chooses to refuel." in chat.hear("next_step", "what does it do at step 3?", 0.9)


def test_a_cell_stays_in_focus_and_another_agent_starts_afresh(chat):
    chat.say("why", "on the frozen lake, why not go down at row 3, column 1?")

    assert "go up, starting at row 3, column 1" in chat.hear("why", "why not up?")
    assert "from the start" in chat.hear("why", "why didn't the taxi go north?")


@pytest.mark.parametrize(
    ("question", "reading"),
    [
        # The picker's first step is north, so it first goes east at its second.
        ("why does the picker go east?", ("apple-picking", 2, "north")),
        ("in tireworld, why not drive to Brook?", ("tireworld", 1, "(drive brook)")),
        ("why is the taxi driving away from the passenger?", ("fuel-taxi", 1, "north")),
    ],
)
def test_a_name_is_no_action_and_no_moment(chat, question, reading):
    read = chat.say("why", question).reading

    assert (read.agent, read.step, read.expected[0]) == reading


def test_a_word_that_is_left_over_is_named_and_the_nearest_reading_is_a_button(chat):
    asked = chat.say("why", "why didn't the taxi go north slowly?")

    assert asked.reading is None
    assert 'place "slowly"' in asked.messages[0].text
    pressed = chat.say("detail", asked.buttons[0].title)
    assert pressed.reading == Reading("fuel-taxi", 1, ("north",))


def test_a_follow_up_finds_its_answer_after_the_lesson_on_a_rule(chat):
    chat.say("why", "why didn't the taxi go north?")
    before = chat.hear("how_sure", "how sure are you?")
    assert chat.say("teach_rule", "I don't understand").moves

    assert chat.hear("how_sure", "how sure are you?") == before


def test_a_follow_up_in_a_lesson_on_a_topic_stays_with_that_lesson(chat):
    chat.say("why", "why didn't the taxi go north?")
    chat.say("teach", "explain quarto")

    assert chat.say("next_step", "and the next step?").moves


def test_an_amount_alone_changes_that_of_the_last_what_if(chat):
    chat.say("what_if", "in tireworld, what if flat tyres happened 5% of the time?")

    assert "get a flat tyre were 1%" in chat.hear("what_if", "and if it were 1%?")
    assert "get a flat tyre were 2%" in chat.hear("out_of_scope", "and at 2%?", 0.9)
    assert "that what-if" in chat.hear("how_sure", "how sure are you?")


def test_an_amount_with_no_what_if_before_it_is_asked_about(chat):
    chat.say("show", "show me tireworld")

    assert "what that amount belongs to" in chat.hear("what_if", "and if it were 3?")


def test_a_bare_percentage_is_the_one_risk_of_a_world(chat):
    chat.say("show", "show me tireworld")

    assert "flat tyre were 1%" in chat.hear("what_if", "and if it were 1%?")
    assert "flat tyre were 50%" in chat.hear("what_if", "and 50?")


def test_a_word_like_another_agents_name_does_not_move_the_focus(chat):
    chat.say("show", "show me snake")
    chat.say("why", "why not apply the brakes?")

    assert chat.person.focus.agent == "snake"


def test_a_step_is_picked_by_its_place_or_changed_while_the_bot_asks(chat):
    asked = chat.say("why", "why did the taxi go west?")
    assert [button.title for button in asked.buttons] == ["Step 6", "Step 9"]
    assert chat.say("detail", "the second one").reading.step == 9

    chat.say("why", "why did it not fly at step 2?")
    assert "At step 4" in chat.hear("detail", "what about step 4?")


def test_a_question_on_how_it_fares_is_about_the_agent_in_focus(chat):
    chat.say("show", "show me the frozen lake")

    assert "It succeeds" in chat.hear("question", "how good is it?")


def test_a_what_if_about_an_action_is_a_why_not(chat):
    reply = chat.say("what_if", "what if the taxi had gone north at step 2?")

    assert reply.reading == Reading("fuel-taxi", 2, ("north",))


def test_a_late_result_takes_the_follow_ups_and_leaves_the_agent_in_focus(chat):
    job = chat.start_job("why didn't the taxi go north?")
    chat.say("show", "show me snake")
    chat.finish(job)

    assert "I tried" in chat.hear("how_sure", "how sure are you?")
    assert chat.say("why", "why not go west?").reading.agent == "snake"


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


@pytest.mark.parametrize("shown", ["skater", "snake"])
def test_someones_own_agent_beats_the_bundled_one_of_its_world(chat, skater, shown):
    chat.say("show", f"show me {shown}")

    reply = chat.say("why", "why doesn't my agent go left on the frozen lake?")

    assert reply.reading == Reading("skater", 1, ("left",))
    assert reply.messages[0].text.startswith("About skater:")
    bundled = chat.say("why", "why not go down on the bundled frozen lake?")
    assert bundled.reading.agent == "frozen-lake"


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


def test_a_question_that_is_put_again_from_its_step_keeps_that_numbering(chat):
    chat.say("show", "show me the taxi")
    (message,) = chat.say("why", "why not go east at step 7?").messages

    assert "as given. At step 7 (row 2, column 1)" in message.text
    assert "What you expected: 7 drive east" in message.image.drawing


def test_a_deed_is_told_at_the_step_at_which_the_picture_has_it(chat):
    chat.say("show", "show me blocks")
    (message,) = chat.say("why", "why bother with yellow?").messages

    assert "At step 1, the arm chooses to pick up yellow" in message.text
    assert "What it does: 1 pick up yellow" in message.image.drawing
