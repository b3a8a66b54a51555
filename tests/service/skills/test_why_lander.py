"""Reading questions about a trained agent in a simulated environment with named actions."""

import os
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
from howcome.service.setup.settings import Settings
from howcome.service.skills.why.asking import add_detail

PPO = Path(os.environ.get("PUBLIC_DATA", "/nowhere")) / "zoo" / "ppo-LunarLander-v2.zip"
IDS = count()

pytestmark = pytest.mark.skipif(not PPO.exists(), reason="needs PUBLIC_DATA with the folder zoo")


@pytest.fixture(scope="module")
def assistant(tmp_path_factory, embed):
    """It leaves every search to a job that nobody runs, since only the reading is tested."""
    pytest.importorskip("stable_baselines3")
    pytest.importorskip("Box2D")
    home = tmp_path_factory.mktemp("home")
    command = ["agent", "add", "lander", "LunarLander-v3", "--agent", str(PPO), "--episodes", "2"]
    added = CliRunner(env={"HOWCOME_HOME": str(home)}).invoke(app, command)
    assert added.exit_code == 0, added.stderr
    opened = Assistant.open(Settings(home=home), embed, jobs=False)
    return replace(opened, searches=Searches(opened.person_store, 0))


@pytest.fixture
def say(assistant):
    person = f"terminal:{next(IDS)}"

    def say(skill, text, confidence=1):
        incoming = Incoming(person, str(next(IDS)), text)
        skills = {**SKILLS, "detail": add_detail}
        return assistant.take_turn(incoming, skill, skills[skill], confidence)

    return say


@pytest.mark.parametrize(
    ("words", "step", "plan"),
    [
        ("turn off the main engine at step 100", 100, ["idle"]),
        ("turn the main engine off at step 100", 100, ["idle"]),
        ("cut the engines", 1, ["idle"]),
        ("stop firing after step 9", 10, ["idle"]),
        ("fire the main engine from step 40 to step 60", 40, ["main"] * 21),
        ("cut the engines between steps 5 and 7", 5, ["idle"] * 3),
        ("coast for the first 30 steps", 1, ["idle"] * 30),
        ("fire right at step 5", 5, ["right"]),
        ("fire left twice and then do nothing", 1, ["left", "left", "idle"]),
    ],
)
def test_stopping_and_spans_are_read_as_said(say, words, step, plan):
    reply = say("why", f"why didn't the lander {words}?")

    assert reply.reading == Reading("lander", step, tuple(plan))


@pytest.mark.parametrize("words", ["fire the main engine harder", "go left", "fire the engine"])
def test_words_that_name_no_one_action_are_asked_about(say, words):
    reply = say("why", f"why didn't the lander {words} at step 10?")

    assert reply.reading is None
    assert "Fire the left engine" in [button.title for button in reply.buttons]


def test_seconds_are_offered_as_steps(say):
    asked = say("why", "why didn't the lander fire the main engine for 2 seconds?")

    assert asked.reading is None
    # The environment runs at 50 frames a second.
    assert say("detail", asked.buttons[0].title).reading == Reading("lander", 1, ("main",) * 100)


@pytest.mark.parametrize("event", ["after touching down", "after it lands"])
def test_an_event_that_the_episode_does_not_record_is_asked_about(say, event):
    asked = say("why", f"why didn't the lander cut the engines {event}?")

    assert asked.messages[0].text.endswith("Which step do you mean?")
    assert say("detail", "step 150").reading == Reading("lander", 150, ("idle",))


def test_the_end_of_the_episode_is_an_event(say, assistant):
    reply = say("why", "why didn't the lander fire left before it comes to rest?")

    assert reply.reading.step == assistant.catalogue.agents["lander"].tour.agent.episode.steps


def test_the_episode_and_the_step_stay_in_focus(say):
    say("why", "why didn't the lander cut the engines at step 5 of episode 42?")

    assert (
        "at step 50 of episode 42"
        in say("why", "and why not fire left at step 50?").messages[0].text
    )
    assert "at step 50 of episode 42" in say("why", "why not fire right?").messages[0].text
    assert (
        "at step 1 of episode 3" in say("why", "why not fire right in episode 3?").messages[0].text
    )


@pytest.mark.parametrize(
    ("route", "text", "told"),
    [
        ("out_of_scope", "show me episode 3", "start of the episode with seed 3"),
        ("why", "why does the lander crash in episode 3?", "how episode 3 ends"),
    ],
)
def test_a_question_on_an_episode_alone_gets_that_episode(say, route, text, told):
    say("show", "show me lander")

    assert told in say(route, text, 0.9).messages[0].text


def test_a_what_if_with_two_changes_is_not_answered_for_one(say):
    reply = say("what_if", "what if the lander's gravity were halved and the wind doubled?")

    assert reply.buttons[0].title == "What if gravity were -5?"
