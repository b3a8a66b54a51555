"""People talk to a deployment while its parts are killed, and then the books are checked."""

import itertools
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psycopg

from drivers.api import Visitor, text_of

VICTIMS = "gateway", "rasa", "actions", "worker", "database"
TALKERS = 3
MESSAGES_A_VISITOR = 30
FEEDBACK = "ok", "huh?", "", "an example please", "who starts?", "go on"
WAYS = "north", "south", "east", "west"


def talk_through_kills(deployment, rounds, seed, hanging=None):
    """Kills each part once a round. Returns the counts of what was checked.

    One more visitor keeps asking for the agent that is named as `hanging`.
    """
    replica, rng, done = deployment.replicas[0], random.Random(seed), threading.Event()
    plans = itertools.product(WAYS, repeat=5)  # no two alike, so none is in the cache
    kills = Counter()
    with ThreadPoolExecutor(TALKERS + 1) as threads:
        talks = [
            threads.submit(_talk, replica.url, random.Random(rng.random()), plans, done)
            for _ in range(TALKERS)
        ]
        if hanging:
            talks.append(threads.submit(_ask_for, hanging, replica.url, done))
        try:
            for _ in range(rounds):
                for victim in rng.sample(VICTIMS, len(VICTIMS)):
                    time.sleep(rng.uniform(0.5, 2))
                    _kill_and_restart(deployment, victim)
                    kills[victim] += 1
        finally:
            done.set()
    visitors = [visitor for talk in talks for visitor in talk.result()]
    return {"kills": kills.total(), **_audit(visitors, deployment.database_url)}


def _talk(url, rng, plans, done):
    visitors = []
    while not done.is_set():
        visitors.append(visitor := Visitor(url))
        lines = [rng.choice(FEEDBACK) for _ in range(MESSAGES_A_VISITOR)]
        lines[rng.randrange(10)] = f"I expected the taxi to go {', '.join(next(plans))}"
        for line in ("explain quarto", *lines):
            visitor.say(line)
            if done.wait(rng.uniform(0, 0.3)):
                break
    return visitors


def _ask_for(agent, url, done):
    """The answer takes 30 s without a kill of the action server, which may be long in coming."""
    visitors = []
    while not done.wait(1):
        visitors.append(Visitor(url, patience=3600))
        assert "that agent" in text_of(visitors[-1].say(f"show me {agent}")).lower()
    return visitors


def _kill_and_restart(deployment, victim):
    replica = deployment.replicas[0]
    part = deployment.postgres if victim == "database" else replica.services[victim]
    part.kill()
    part.start()
    for service in replica.services.values():
        assert service.process.poll() is None, service.log.read_text()
    replica.services["worker" if victim == "worker" else "gateway"].wait_until_healthy()


def _audit(visitors, database_url):
    turns = jobs = 0
    for visitor in visitors:
        begun = sum("That takes a longer search." in text_of(a) for a in visitor.answers.values())
        visitor.results(begun)
        history = visitor.history()
        asked = [turn for turn in history if turn["said"] is not None]
        assert [(turn["id"], turn["messages"]) for turn in asked] == [
            (key, turn["messages"]) for key, turn in visitor.answers.items()
        ], "an answered turn is missing, doubled or changed"
        results = [text_of(turn) for turn in history if turn["said"] is None]
        assert len(results) == begun, "a job has been told twice"
        assert all("I have finished the search" in text for text in results), results
        turns, jobs = turns + len(asked), jobs + begun
    with psycopg.connect(database_url) as connection:
        query = "SELECT sum(revision), count(*) FILTER (WHERE waiting) FROM people"
        applied, waiting = connection.execute(query).fetchone()
    assert (applied, waiting) == (turns + jobs, 0), "a turn has been applied twice, or not at all"
    return {"turns": turns, "jobs": jobs}
