"""`howcome serve` on loopback: its capacity, a steady crowd under stress, and an overload.

PYTHONPATH=tests python benchmarks/load.py [--people 100] [--seconds 300] [--plot build/load.png]
"""

import argparse
import asyncio
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from contextlib import suppress
from pathlib import Path

import aiohttp
import numpy as np
import psutil
from matplotlib.figure import Figure

from drivers.faulty import Faulty
from drivers.memory import megabytes
from howcome.bot.runtime.ports import two_free_ports
from howcome.service.setup.settings import Settings

FEEDBACK = ["ok", "huh?", "", "makes sense", "an example please", "yes", "go on", "got it"]
QUESTIONS = [
    "who starts?",
    "how many pieces are there?",
    "who picks the piece that I have to place?",
    "can the game end in a draw?",
    "does a diagonal count as a row?",
    "what happens if nobody notices a line?",
    "who invented the game, and when?",
]
HANGING = {"bog": "spin", "marsh": "wait", "swamp": "spin"}
ASKERS = 16
PAUSE_SECONDS = 10
SENDERS, CAPACITY_SECONDS = 16, 20
FLOOD = 300


def lesson_lines(rng):
    while True:
        yield rng.choice(QUESTIONS if rng.random() < 0.2 else FEEDBACK)


class Person:
    """Keeps each reply, so that it can be held against the store."""

    def __init__(self, session, token, seed):
        self._session = session
        self._headers = {"Authorization": f"Bearer {token}"}
        self.lines = itertools.chain(["explain quarto"], lesson_lines(random.Random(seed)))
        self.replies = []
        self.turns = []  # when, how long, status

    @classmethod
    async def many(cls, session, count):
        people = []
        for seed in range(count):
            async with session.post("/api/visitors") as response:
                people.append(cls(session, (await response.json())["token"], seed))
        return people

    async def say(self, text=None):
        body = {"id": uuid.uuid4().hex, "text": next(self.lines) if text is None else text}
        started = time.monotonic()
        async with self._session.post("/api/messages", json=body, headers=self._headers) as answer:
            turn = await answer.json()
        self.turns.append((started, time.monotonic() - started, answer.status))
        if answer.ok:
            self.replies.append((body["id"], turn["messages"]))
        return turn

    async def listen(self):
        """Holds a stream of events open, as the widget does."""
        async with self._session.get("/api/events", headers=self._headers) as stream:
            async for _ in stream.content.iter_any():
                pass

    async def history(self):
        async with self._session.get("/api/messages", headers=self._headers) as response:
            return await response.json()

    async def results(self):
        """Of the long searches, among the turns that are still kept."""
        return sum(turn["said"] is None for turn in await self.history())

    async def agrees_with_the_store(self):
        return self.replies == [(turn["id"], turn["messages"]) for turn in await self.history()]


def processes(server):
    names = {"gateway": server}
    for child in server.children():
        with suppress(psutil.NoSuchProcess):
            names |= {name: child for name in ("rasa", "actions") if name in child.cmdline()}
    return names


async def capacity(session, server):
    async def hurry(person):
        while time.monotonic() < end:
            await person.say()

    people, parts = await Person.many(session, SENDERS), processes(server)
    before = {name: sum(part.cpu_times()[:2]) for name, part in parts.items()}
    end = time.monotonic() + CAPACITY_SECONDS
    await asyncio.gather(*map(hurry, people))
    turns = sum(len(person.replies) for person in people)
    print(f"| capacity, {SENDERS} senders | {turns / CAPACITY_SECONDS:.0f} turns a second |")
    for name, part in parts.items():
        cost = 1000 * (sum(part.cpu_times()[:2]) - before[name]) / turns
        print(f"| {name} | {cost:.0f} ms of CPU a turn, {part.memory_info().rss / 1e6:.0f} MB |")


async def keep_asking_why(asker, plans):
    """A question every two seconds, each for a long plan that the cache does not have."""
    for plan in plans:
        way = ", ".join(["east", "north", "north", "east", "south", "west", *plan])
        await asyncio.gather(asker.say(f"I expected the taxi to go {way}"), asyncio.sleep(2))


async def keep_asking_for(asker, agent):
    while True:
        await asyncio.gather(asker.say(f"show me {agent}"), asyncio.sleep(2))


def report(what, people):
    _, took, statuses = np.array([turn for each in people for turn in each.turns]).T
    times = ", ".join(f"{each:.2f} s" for each in np.percentile(took, [50, 95, 100]))
    errors = (statuses != 200).sum()
    print(f"| {what} | {len(took):,} turns, {errors} errors; median, 95%, slowest: {times} |")


async def steady(session, server, count, seconds, plot):
    async def talk(person, start):
        for due in np.arange(start, seconds, PAUSE_SECONDS):
            await asyncio.sleep(began + due - time.monotonic())
            await person.say()

    async def weigh():
        while True:
            memory.append(
                (time.monotonic() - began, await asyncio.to_thread(megabytes, server.pid))
            )
            await asyncio.sleep(3)

    people, askers = await Person.many(session, count), await Person.many(session, ASKERS)
    unlucky = await Person.many(session, 3 * len(HANGING))
    plans = itertools.product(["north", "east", "south", "west"], repeat=8)
    began, rng, memory = time.monotonic(), random.Random(0), []
    beside = [
        weigh(),
        *(each.listen() for each in people),
        *(keep_asking_why(each, plans) for each in askers),
        *map(keep_asking_for, unlucky, itertools.cycle(HANGING)),
    ]
    tasks = [asyncio.create_task(each) for each in beside]
    await asyncio.gather(*(talk(each, rng.uniform(0, PAUSE_SECONDS)) for each in people))
    for task in tasks:
        assert task.cancel(), "a visitor or a stream of events ended early"
    report(f"{count} learners, {seconds} s", people)
    wrong = [each for each in people if not await each.agrees_with_the_store()]
    print(f"| learners whose replies differ from the store | {len(wrong)} |")
    report(f"{ASKERS} who ask why", askers)
    ended = sorted([await each.results() for each in askers])
    print(f"| long searches that ended | {sum(ended)}; for each, {ended[0]} to {ended[-1]} |")
    report(f"{len(unlucky)} who ask for {len(HANGING)} agents that hang", unlucky)
    used = np.array(memory).T
    fifths = ", ".join(f"{part.max():.0f}" for part in np.array_split(used[1], 5))
    print(f"| most memory of all processes, in each fifth of the time | {fifths} MB |")
    when, took, _ = np.array([turn for each in people for turn in each.turns]).T
    draw(when - began, took, used, plot)


async def overload(session):
    people = await Person.many(session, FLOOD)
    await asyncio.gather(*(person.say() for person in people))
    turns = [turn for person in people for turn in person.turns]
    for status, count in sorted(Counter(status for _, _, status in turns).items()):
        slowest = max(took for _, took, each in turns if each == status)
        print(f"| {FLOOD} at once: status {status} | {count}, within {slowest:.1f} s |")


def draw(when, took, memory, path):
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    above, below = figure.subplots(2, sharex=True, height_ratios=[2, 1])
    above.scatter(when, took, s=3)
    above.axhline(1, color="grey", linestyle="--")
    above.set(ylabel="a turn, in seconds", ylim=0)
    below.plot(*memory)
    below.set(xlabel="seconds", ylabel="memory, in MB", ylim=(0, 1.2 * max(memory[1])))
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=100)


async def measure(url, server, options):
    connector, timeout = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout()
    async with aiohttp.ClientSession(url, connector=connector, timeout=timeout) as session:
        while True:
            with suppress(aiohttp.ClientError):
                async with session.get("/healthz", raise_for_status=True):
                    break
            await asyncio.sleep(0.5)
        print("| what | figure |\n| --- | --- |")
        await capacity(session, server)
        await steady(session, server, options.people, options.seconds, options.plot)
        await overload(session)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--plot", default="build/load.png")
    options, (port, _) = parser.parse_args(), two_free_ports("127.0.0.1")
    command = [sys.executable, "-m", "howcome.cli", "serve", f"--port={port}"]
    with tempfile.TemporaryDirectory() as home:
        for name, fault in HANGING.items():
            Faulty(Settings(home=home), name, fault)
        variables = os.environ | {"HOWCOME_HOME": home, "HOWCOME_WEB_VISITOR_RATE": "9999/hour"}
        server = psutil.Popen(command, env=variables, stderr=subprocess.DEVNULL)
        try:
            asyncio.run(measure(f"http://127.0.0.1:{port}", server, options))
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
