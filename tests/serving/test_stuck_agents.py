"""Agents that hang, behind the real gateway, Rasa, action server and worker."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from drivers.api import Visitor, text_of
from drivers.faulty import Faulty
from howcome.service.catalogue.agent_registry import AgentRegistry

ASKERS = 12  # more than there are turns worked on at once


@pytest.fixture
def faulty(impatient_settings):
    with ExitStack() as stack:

        def register(name, fault=""):
            agent = Faulty(impatient_settings, name, fault)
            stack.callback(AgentRegistry(impatient_settings).remove, name)
            stack.callback(agent.fail, "")
            return agent

        yield register


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_lessons_and_other_agents_go_on_while_several_are_stuck(serving, faulty):
    stuck = {name: faulty(name, "wait") for name in ("bog", "marsh")}
    with serving() as url, ThreadPoolExecutor(ASKERS) as threads:
        learner, askers = Visitor(url), [Visitor(url) for _ in range(ASKERS)]
        names = list(stuck) * (ASKERS // 2)
        asked = [
            threads.submit(asker.say, f"show me {name}")
            for asker, name in zip(askers, names, strict=True)
        ]
        wait_until(lambda: all(agent.pids for agent in stuck.values()))

        assert learner.say("explain quarto")["moves"]
        assert "fuel" in text_of(learner.say("show me the taxi"))
        assert not any(each.done() for each in asked)
        for agent in stuck.values():
            agent.fail("")
        assert all("frozen lake" in text_of(each.result()) for each in asked)


def test_cancelling_a_search_that_hangs_frees_the_worker(
    serving, faulty, no_cached_searches, survivors
):
    fen = faulty("fen")
    with serving() as url:
        visitor, other = Visitor(url), Visitor(url)
        visitor.say("show me fen")
        for_turns = fen.pids
        fen.fail("spin")
        assert "longer search" in text_of(visitor.say("why didn't it go right at step 2?"))
        wait_until(lambda: fen.pids - for_turns)
        hanging = [psutil.Process(pid) for pid in fen.pids - for_turns]
        other.say("why didn't the taxi go north?")
        visitor.say("cancel the search")

        assert "burns fuel" in text_of(other.results(1)[0])
        assert survivors(hanging) == []
