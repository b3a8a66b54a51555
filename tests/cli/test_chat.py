"""The `howcome chat` command as a process: pipes, a real terminal, kills and restarts."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pexpect
import psutil
import pytest

from howcome.service.setup.settings import Settings

HOWCOME = [sys.executable, "-m", "howcome.cli"]
FIRST_RUN_SECONDS = 900


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOWCOME_HOME", str(tmp_path))
    return tmp_path


class Chat:
    def __init__(self, process):
        self.process = process

    def say(self, line):
        print(line, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    @property
    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    @property
    def servers(self):
        return psutil.Process(self.process.pid).children()


@contextmanager
def chat():
    command = [*HOWCOME, "chat", "--json", "--user", "learner", "--seed", "1"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as run:
        yield Chat(run)


def howcome(*arguments, **options):
    return subprocess.run([*HOWCOME, *arguments], capture_output=True, text=True, **options)


def text_of(turn):
    return "\n".join(message["text"] for message in turn["messages"])


def test_after_a_kill_nothing_runs_and_the_lesson_goes_on_at_its_open_question(survivors):
    with chat() as first:
        turn = first.say("explain quarto")
        while "verify" not in [move["move"] for move in turn["moves"]]:
            turn = first.say("got it")
        family = first.family
        first.process.kill()
    assert survivors(family) == []
    beliefs = json.loads(howcome("partner", "show", "learner", "--json").stdout)
    assert 0 < beliefs["topics"]["quarto"]["grounded"] < beliefs["topics"]["quarto"]["total"]

    with chat() as second:
        assert second.say("no")["intent"] == "answer"
        family = second.family
    assert second.process.returncode == 0
    assert survivors(family) == []


def test_the_person_is_told_of_each_failure_and_loses_nothing(home):
    with chat() as running:
        taught = [running.say("explain quarto")]
        listening = [
            connection.laddr.ip
            for process in running.servers
            for connection in process.net_connections()
            if connection.status == psutil.CONN_LISTEN
        ]
        assert listening == ["127.0.0.1"] * 2

        with closing(sqlite3.connect(home / "howcome.db")) as database:
            database.execute(
                "CREATE TRIGGER full BEFORE INSERT ON turns BEGIN SELECT abs(-1 << 63); END"
            )
            failed = running.say("got it, says marmalade")
            database.execute("DROP TRIGGER full")
        assert "Nothing is lost" in text_of(failed)
        logs = (Settings().cache / "logs").iterdir()
        assert not any(b"marmalade" in log.read_bytes() for log in logs)

        for server in running.servers:
            server.kill()
        taught.append(running.say("got it"))
        assert "restarted" in text_of(taught[-1])

    provided = {move["fact"] for turn in taught for move in turn["moves"]}
    beliefs = json.loads(howcome("partner", "show", "learner", "--json").stdout)
    assert beliefs["topics"]["quarto"]["facts"].keys() == provided


def test_a_terminal_has_suggestions_and_history_and_ends_on_ctrl_c(survivors):
    environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    terminal = pexpect.spawn(HOWCOME[0], [*HOWCOME[1:], "chat"], env=environment, timeout=60)
    terminal.expect_exact("[Explain Quarto]", timeout=FIRST_RUN_SECONDS)

    def type_keys(keys, shown, replied):
        terminal.expect_exact("you>")
        terminal.send(keys)
        terminal.expect_exact(shown)
        terminal.send("\r")
        terminal.expect_exact(replied)

    type_keys("expl\t", "ain Quarto", "[Got it]")
    type_keys("thanks", "s", "welcome")
    type_keys("\x1b[A", "thanks", "welcome")
    family = psutil.Process(terminal.pid).children(recursive=True)
    terminal.expect_exact("you>")
    terminal.sendintr()
    terminal.expect(pexpect.EOF)

    assert terminal.wait() == 0
    assert survivors(family) == []


def test_parse_prints_one_reading_for_each_line_however_the_file_was_saved():
    run = howcome("parse", input="\N{BYTE ORDER MARK}+\r\n\r\nquiz me", encoding="utf-8")

    readings = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(each["text"], each["intent"]) for each in readings] == [
        ("+", "understood"),
        ("", "none"),
        ("quiz me", "quiz"),
    ]
