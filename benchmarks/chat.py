"""Speed and memory of the whole assistant, measured from outside through `howcome chat --json`.

Each figure stands beside a peer from the same run: the least that its part could cost.

    python benchmarks/chat.py
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from itertools import cycle, islice
from pathlib import Path

import pexpect
import psutil

from howcome.bot.runtime.provision import provision
from howcome.service.setup.settings import Settings

HOWCOME = Path(sys.executable).with_name("howcome")
TURNS = 300
FEEDBACK = ["ok", "huh?", "", "makes sense", "an example please", "yes", "go on"]
WHY = "why didn't the taxi go north?"


def seconds_to_run(*command, runs=5):
    def once():
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(runs))


def seconds_to_type(home, runs=5):
    """From the command to the echo of a typed word at its prompt, in a pseudo-terminal."""

    def once():
        variables = {"HOWCOME_HOME": home, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        started = time.perf_counter()
        with pexpect.spawn(str(HOWCOME), ["chat"], env=os.environ | variables) as terminal:
            terminal.delaybeforesend = None
            terminal.expect_exact("you>")
            terminal.send("zebra")
            terminal.expect_exact("zebra")
            return time.perf_counter() - started

    return statistics.median(once() for _ in range(runs))


def say(chat, line):
    started = time.perf_counter()
    print(line, file=chat.stdin, flush=True)
    turn = json.loads(chat.stdout.readline())
    return time.perf_counter() - started, turn


def lesson_turns(chat):
    say(chat, "explain quarto")
    for line in islice(cycle(FEEDBACK), TURNS):
        seconds, turn = say(chat, line)
        yield seconds
        if turn["finished"]:
            say(chat, "start over")
            say(chat, "yes")


def percentile_95(times):
    return statistics.quantiles(times, n=20)[-1]


def megabytes(processes):
    return sum(process.memory_info().rss for process in processes) / 1e6


def report(name, figure, peer_name, peer, unit):
    print(
        f"| {name} | {figure:.3g} {unit} | {peer_name}: {peer:.3g} {unit} | {figure / peer:.1f} |"
    )


def main():
    install = provision(Settings(), nullcontext)
    rasa_import = seconds_to_run(install.python, "-c", "import rasa.core.run", runs=3)
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            [HOWCOME, "chat", "--json", "--seed", "0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "HOWCOME_HOME": home},
        ) as chat,
    ):
        start, _ = say(chat, "hello")
        thanks = percentile_95([say(chat, "thanks")[0] for _ in range(TURNS // 3)])
        lesson = percentile_95(list(lesson_turns(chat)))
        why, _ = say(chat, WHY)
        main_process = psutil.Process(chat.pid)
        total = megabytes([main_process, *main_process.children(recursive=True)])
        rasa = megabytes(each for each in main_process.children() if "rasa" in each.cmdline())

    print("| what | howcome | peer | ratio |\n| --- | --- | --- | --- |")
    report("lesson turn, 95th percentile", lesson * 1e3, '"thanks"', thanks * 1e3, "ms")
    report("first answer on the taxi", why * 1e3, '"thanks"', thanks * 1e3, "ms")
    report("second start, to the first reply", start, "importing Rasa", rasa_import, "s")
    report("memory of all processes (RSS)", total / 1e3, "Rasa alone", rasa / 1e3, "GB")
    typer = seconds_to_run(sys.executable, "-c", "import typer")
    report("`howcome --help`", seconds_to_run(HOWCOME, "--help"), "importing typer", typer, "s")
    with tempfile.TemporaryDirectory() as home:
        report("the prompt takes typing", seconds_to_type(home), "importing typer", typer, "s")


if __name__ == "__main__":
    main()
