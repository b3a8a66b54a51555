"""Turns about agents, in real processes of their own."""

import os
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from drivers.faulty import Faulty
from howcome.actions.registry import SKILLS
from howcome.service import agent_turns
from howcome.service.messages import Incoming
from howcome.service.reports.knowledge import Knowledge
from howcome.service.setup.settings import Settings
from howcome.service.state.inquiry import Query, SearchJob
from howcome.service.state.person import Person


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    return Settings(home=tmp_path_factory.mktemp("isolating"), agent_megabytes=700, seed=0)


@pytest.fixture(scope="module")
def assistant(settings, embed):
    with agent_turns.isolating_assistant(settings, embed, None, jobs=True) as assistant:
        yield assistant


@pytest.fixture
def person():
    return uuid.uuid4().hex


@pytest.fixture
def say(assistant, person):
    def say(skill, text, message_id=None, event=None):
        incoming = Incoming(person, message_id or uuid.uuid4().hex, text, event=event)
        reply = assistant.take_turn(incoming, skill, SKILLS[skill], 0.99)
        return " ".join(message.text for message in reply.messages)

    return say


def test_an_agents_code_runs_in_neither_the_action_server_nor_the_gateway(settings, say, person):
    pond = Faulty(settings, "pond")

    assert "step" in say("show", "show me pond")
    assert say("teach", "teach me the rules of pond")
    [rules] = Knowledge(settings).overview(person).topics

    assert rules.title == "Pond"
    assert len(pond.pids) == 2
    assert os.getpid() not in pond.pids


@pytest.mark.parametrize(
    ("fault", "logged"),
    [("grow", "more than 700 MB"), ("crash", "code 3"), ("raise", "simulator is away")],
)
def test_a_fault_gets_one_message_and_the_agent_is_back_once_mended(
    settings, say, caplog, fault, logged
):
    faulty = Faulty(settings, f"pond-{fault}", fault)

    assert "can't work with that agent" in say("show", f"show me pond-{fault}")
    assert logged in caplog.text
    faulty.fail("")
    assert "step" in say("show", f"show me pond-{fault}")


def test_a_lesson_on_an_agent_that_breaks_does_not_trap_the_person(settings, say):
    mere = Faulty(settings, "mere")
    say("teach", "teach me the rules of mere")
    mere.fail("crash")
    for pid in mere.pids:
        psutil.Process(pid).kill()

    assert "can't work with that agent" in say("go_on", "go on")
    assert "Quarto" in say("teach", "explain quarto")


def test_a_turn_may_need_two_registered_agents(settings, say):
    Faulty(settings, "tarn"), Faulty(settings, "loch")
    say("teach", "teach me the rules of tarn")
    say("show", "show me loch")

    assert "Back to tarn" in say("go_on", "go on")


def test_a_replaced_agent_gets_a_new_process(settings, say):
    first = Faulty(settings, "lagoon")
    say("show", "show me lagoon")
    before, second = first.pids, Faulty(settings, "lagoon")
    say("show", "show me lagoon")

    assert second.pids
    assert second.pids.isdisjoint(before)


def test_a_slow_agent_goes_on_loading_after_the_person_is_told(settings, embed, monkeypatch):
    monkeypatch.setattr(agent_turns, "TURN_SECONDS", 0.2)
    slow = Faulty(settings, "bayou", "wait")

    with agent_turns.isolating_assistant(settings, embed, None, jobs=True) as assistant:

        def show():
            incoming = Incoming("patient", uuid.uuid4().hex, "show me bayou")
            return assistant.take_turn(incoming, "show", SKILLS["show"]).messages[0]

        with ThreadPoolExecutor(3) as threads:
            told = [threads.submit(show) for _ in range(3)]
        assert any("slow to answer" in each.result().text for each in told)
        slow.fail("")
        while not show().image:
            time.sleep(0.1)

    assert len(slow.pids) == 1
    assert not any(map(psutil.pid_exists, slow.pids))


def test_a_result_that_cannot_be_told_ends_its_job(settings, assistant, say, person):
    fjord = Faulty(settings, "fjord", "raise")
    job = SearchJob("job", Query("fjord", ("left",), start="x=1"), "key")
    assistant.person_store.revise(person, Person().with_focus(jobs=(job,)), 1)

    assert "can't work with that agent" in say("search_ended", "job", "job", "search_ended")
    assert fjord.pids
    assert assistant.person_store.jobs(person) == ()
