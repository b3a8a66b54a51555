"""One conversation on every channel and both databases, through the real `howcome serve`."""

import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from types import SimpleNamespace

import httpx
import psutil
import pytest

from drivers.api import Visitor, text_of
from drivers.databases import free_port
from drivers.slack import slack_chat
from drivers.telegram import telegram_chat
from drivers.terminal import terminal_chat
from drivers.widget import widget_chat

HOWCOME = [sys.executable, "-m", "howcome.cli"]
WHY = "why didn't the taxi go north?"
SLOW = {"terminal": "south", "widget": "west", "slack": "south, east", "telegram": "west, east"}
MARKUP = "<script>alert(1)</script>", "<!channel>", "*_["
NOTES = "# Odd signs\n\n## Signs\n\n- The signs {}, {} and {} mean nothing here.\n".format(*MARKUP)


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def served(request, rasa_install, tmp_path_factory):
    """Every search that is not in the cache is a long one here. That for `WHY` is in it."""
    home, port = tmp_path_factory.mktemp("served"), free_port()
    variables = {"HOWCOME_HOME": str(home), "HOWCOME_PATIENCE": "1e-9", "HOWCOME_SEED": "0"}
    variables["HOWCOME_WEB_METRICS"] = "1"
    if request.param == "postgresql":
        variables["HOWCOME_DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    (home / "odd-signs.md").write_text(NOTES)
    add = [*HOWCOME, "topic", "add", home / "odd-signs.md", "--public"]
    subprocess.run(add, env=os.environ | variables, check=True)
    with slack_chat() as slack, telegram_chat() as telegram:
        environment = os.environ | variables | slack.environment | telegram.environment
        with running([*HOWCOME, "serve", f"--port={port}"], environment, home / "log") as process:
            visitor = Visitor(url := f"http://127.0.0.1:{port}")
            visitor.say(WHY)
            visitor.results(1)
            yield SimpleNamespace(
                url=url,
                process=process,
                variables=variables,
                environment=environment,
                log=home / "log",
                people={"slack": slack, "telegram": telegram},
            )


@contextmanager
def running(command, environment, log):
    with log.open("w") as output:
        process = psutil.Popen(command, env=environment, stderr=output)
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            process.kill()
        process.wait()


@pytest.mark.parametrize("channel", SLOW)
def test_a_lesson_a_question_a_why_a_slow_search_and_markup(served, channel, require):
    if channel == "terminal":
        opened = terminal_chat(served.variables)
    elif channel == "widget":
        opened = widget_chat(served.url, require("chromium", "chromium-browser"))
    else:
        opened = nullcontext(served.people[channel])

    with opened as chat:
        chat.say("explain quarto")
        chat.hear("tic-tac-toe")
        chat.say("no")
        assert "Got it" in chat.hear("Part 2").buttons
        chat.press("Got it")
        chat.hear("winning line")
        chat.say("who starts?")
        chat.hear("Draw lots")

        chat.say(WHY)
        assert chat.hear("burns fuel").pictures == 1

        chat.say(f"I expected the taxi to go {SLOW[channel]}")
        chat.hear("longer search")
        chat.hear("I have finished the search")

        chat.say(" ".join(MARKUP))
        chat.say("explain odd signs")
        shown = re.sub(r"\s+", " ", chat.hear("mean nothing here").text)
        assert "The signs {}, {} and {} mean".format(*MARKUP) in shown


def test_the_doctor_checks_each_token(served):
    def examine(**changes):
        command = [*HOWCOME, "doctor", "--json"]
        run = subprocess.run(command, env=served.environment | changes, capture_output=True)
        return [check["name"] for check in json.loads(run.stdout)["checks"] if not check["ok"]]

    assert examine() == []
    assert examine(HOWCOME_SLACK_BOT_TOKEN="xoxb-wrong") == ["slack"]


def test_a_crashed_child_is_restarted_unasked(served):
    (actions,) = [child for child in served.process.children() if "actions" in child.cmdline()]
    actions.kill()

    deadline = time.monotonic() + 120
    while not httpx.get(f"{served.url}/healthz", timeout=30).is_success:
        assert time.monotonic() < deadline
        time.sleep(0.5)

    assert "Quarto" in text_of(Visitor(served.url).say("explain quarto"))


def test_sigterm_finishes_the_turn_in_flight_and_leaves_nothing(served, survivors):
    family, visitor = served.process.children(recursive=True), Visitor(served.url)
    (rasa,) = [child for child in served.process.children() if "rasa" in child.cmdline()]
    rasa.suspend()
    with ThreadPoolExecutor(1) as thread:
        turn = thread.submit(visitor.say, "explain quarto")
        while "howcome_turns_in_flight 1" not in httpx.get(f"{served.url}/metrics").text:
            time.sleep(0.05)
        served.process.terminate()
        time.sleep(1)
        rasa.resume()

        assert "Quarto" in text_of(turn.result())
    assert served.process.wait() == 0
    assert survivors(family) == []
    log = served.log.read_text()
    assert "quarto" not in log.lower()
    assert served.environment["HOWCOME_TELEGRAM_TOKEN"] not in log
