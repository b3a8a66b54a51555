"""examples/bakery: a developer's Rasa assistant, with howcome merged in as the manual says."""

import os
import shutil
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest
from typer.testing import CliRunner

from drivers.databases import free_port
from howcome.cli.app import app

EXAMPLE = Path(__file__).parents[2] / "examples" / "bakery"
HOWCOME = [sys.executable, "-P", "-m", "howcome.cli"]


@pytest.fixture(scope="module")
def bakery(rasa_install, tmp_path_factory):
    folder = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("own") / "bakery")
    rasa_port, actions_port = free_port(), free_port()
    endpoints = folder / "endpoints.yml"
    endpoints.write_text(endpoints.read_text().replace("5055", str(actions_port)))
    variables = {"RASA_TELEMETRY_ENABLED": "false", "HOWCOME_PATIENCE": "1e-9"}
    options = {"cwd": folder, "env": os.environ | variables}
    reuse = ["--reuse", "understood=affirm", "--reuse", "not_understood=deny"]
    subprocess.run([*HOWCOME, "integrate", ".", *reuse], check=True, **options)

    with ExitStack() as stack:

        def start(*command):
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.kill)
            return process

        actions = start(*HOWCOME, "actions", "--with", "bakery_actions", f"--port={actions_port}")
        subprocess.run(rasa_install.command("train", "--domain", "domain"), check=True, **options)
        rasa = start(*rasa_install.command("run", "-i", "127.0.0.1", "-p", str(rasa_port)))
        wait_for(actions, f"http://127.0.0.1:{actions_port}/health")
        wait_for(rasa, f"http://127.0.0.1:{rasa_port}")
        yield f"http://127.0.0.1:{rasa_port}/webhooks/rest/webhook"


def wait_for(process, url):
    while process.poll() is None:
        with suppress(httpx.TransportError):
            return httpx.get(url, timeout=120)
        time.sleep(0.5)
    return pytest.fail(f"{process.args} has ended")


@pytest.fixture
def say(bakery):
    sender = uuid.uuid4().hex

    def send(message):
        sent = httpx.post(bakery, json={"sender": sender, "message": message}, timeout=120).json()
        buttons = {b["title"]: b["payload"] for each in sent for b in each.get("buttons", ())}
        return "\n".join(each["text"] for each in sent), buttons

    return send


def test_its_own_intents_and_action_work_before_and_within_a_lesson(say):
    assert say("yes")[0] == "Good to hear."
    assert "Quarto" in say("explain quarto")[0]
    assert "Our hours are" in say("are you open?")[0]

    text, buttons = say("yes")

    assert buttons
    assert "Good to hear" not in text


def test_a_lesson_goes_on_after_a_why_question(say):
    for line in ("explain quarto", "ok", "why didn't the taxi go north?", "stop"):
        say(line)
    assert "Back to Quarto" in say("yes")[0]

    for _ in range(2):
        text, buttons = say("no")
        assert "Got it" in buttons, text
        assert "no longer" not in text


def test_a_why_question_is_made_clear_by_buttons_and_answered_within_its_turn(say):
    text, agents = say("why did the agent do that?")
    assert "Which agent" in text
    taxi = next(payload for title, payload in agents.items() if "fuel" in title.lower())
    assert "taxi" in say(taxi)[0].lower()
    assert "earlier message" in say(taxi)[0]

    text, buttons = say("why didn't the taxi go north?")

    assert "burns fuel" in text
    assert "```" in text
    assert all(len(payload.encode()) <= 64 for payload in buttons.values())


@pytest.mark.parametrize(
    ("reuse", "message"),
    [
        ("yes=affirm", "howcome has no intent 'yes'"),
        ("understood=afirm", "your assistant has no intent 'afirm'"),
        ("understood", "two intents"),
    ],
)
def test_a_wrong_reuse_is_refused_and_nothing_is_written(tmp_path, reuse, message):
    folder = shutil.copytree(EXAMPLE, tmp_path / "bakery")

    result = CliRunner().invoke(app, ["integrate", str(folder), "--reuse", reuse])

    assert result.exit_code == 2
    assert message in result.stderr
    assert not list(folder.rglob("howcome*"))
