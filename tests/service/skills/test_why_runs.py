"""The conversation about an agent whose world is run."""

from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from typer.testing import CliRunner

from howcome.actions.registry import SKILLS
from howcome.cli.app import app
from howcome.service.assistant import Assistant
from howcome.service.jobs.searches import Searches
from howcome.service.messages import Incoming
from howcome.service.skills.why.asking import add_detail

SHOP = Path(__file__).parents[3] / "examples" / "inventory.py"
IDS = count()


def say(assistant, skill, text):
    incoming = Incoming("terminal:a", str(next(IDS)), text)
    return assistant.take_turn(incoming, skill, {**SKILLS, "detail": add_detail}[skill])


def text_of(reply):
    return " ".join(message.text for message in reply.messages)


@pytest.fixture
def assistant(settings, embed):
    agent = ["--agent", f"{SHOP}:reorder", "--episodes", "4"]
    added = CliRunner(env={"HOWCOME_HOME": str(settings.home)}).invoke(
        app, ["agent", "add", "shop", f"{SHOP}:Inventory", *agent]
    )
    assert added.exit_code == 0, added.stderr
    return Assistant.open(settings, embed, jobs=False)


def test_its_moments_are_buttons_and_an_unclear_question_is_asked_back(assistant):
    (shown,) = say(assistant, "show", "show me shop").messages
    moment = assistant.catalogue.agents["shop"].tour.moments[0]
    pressed = say(assistant, "why", shown.buttons[0].title)

    assert "Over 4 episodes" in shown.text
    assert Path(shown.image.path).read_bytes().startswith(b"\x89PNG")
    assert (pressed.reading.step, pressed.reading.expected) == (moment.step, (moment.plan,))

    assert "What did you expect" in text_of(
        say(assistant, "why", "why not dance on day 3 of episode 5?")
    )
    answered = say(assistant, "detail", "order 30 for two days")
    assert (answered.reading.step, answered.reading.expected) == (3, ("30", "30"))
    assert "episode with seed 5" in text_of(answered)
    assert "sure as their intervals" in text_of(say(assistant, "how_sure", "how sure are you?"))
    assert say(assistant, "why", "why not order 5 every day?").reading.expected == ("5",) * 30
    assert "can't teach" in text_of(say(assistant, "teach", "teach me the rules of shop"))


def test_a_what_if_that_takes_long_is_a_job(assistant):
    hasty = replace(assistant, searches=Searches(assistant.person_store, 1e-9))
    say(hasty, "what_if", "in shop, what if the price were doubled?")
    (job,) = assistant.person_store.recall("terminal:a")[0].focus.jobs

    assistant.searches.thoroughly(assistant.catalogue.agents[job.query.agent_key], job.query)

    told = text_of(say(assistant, "search_ended", job.id))
    assert "If the price were 8 instead of 4, it would earn more" in told
