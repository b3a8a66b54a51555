"""docker-compose.yml, and its services as processes on real PostgreSQL and Redis."""

import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import psycopg
import pytest

from drivers.api import Visitor, text_of
from drivers.databases import POSTGRES_FOLDERS, Postgres
from drivers.deployment import COMPOSE_FILE, COMPOSE_FOLDERS, SECRETS, Deployment, read_services
from drivers.kills import talk_through_kills


@pytest.fixture(scope="module")
def compose(require):
    return require("docker-compose", also_in=COMPOSE_FOLDERS)


@pytest.fixture(scope="module")
def deployment(compose, require, rasa_install, tmp_path_factory):
    require("redis-server")
    folder = tmp_path_factory.mktemp("deployment")
    with (
        closing(Postgres(require("initdb", also_in=POSTGRES_FOLDERS))) as postgres,
        closing(Deployment(compose, postgres, folder, HOWCOME_PATIENCE="1e-9")) as deployment,
    ):
        deployment.add_replica()
        yield deployment


def test_only_the_gateway_is_published_and_every_service_is_checked(compose):
    services = read_services(compose)

    assert set(services) == {"gateway", "rasa", "actions", "worker", "postgres", "redis"}
    assert [name for name, service in services.items() if "ports" in service] == ["gateway"]
    assert all(service["healthcheck"]["test"] for service in services.values())


def test_there_are_no_default_secrets(compose):
    command = [compose, "--file", COMPOSE_FILE, "--env-file", "/dev/null", "config"]
    run = subprocess.run(command, env={}, capture_output=True, text=True)

    assert run.returncode
    assert "set it to random letters and digits" in run.stderr


def test_a_kill_of_any_part_loses_no_turn_and_doubles_none(deployment):
    checked = talk_through_kills(deployment, rounds=1, seed=0)

    assert checked["kills"] == 5
    assert checked["turns"] > 10
    assert checked["jobs"] > 0


def test_a_search_outlives_the_database(deployment):
    visitor = Visitor(deployment.replicas[0].url)
    visitor.say("I expected the taxi to go east, north, north, east, south and west")
    while "tried" not in text_of(visitor.say("how is the search going?")):
        time.sleep(1)
    deployment.postgres.kill()
    time.sleep(3)
    deployment.postgres.start()

    (result,) = visitor.results(1)

    assert "I have finished the search" in text_of(result)


def test_two_replicas_serve_one_persons_alternating_messages(deployment):
    urls = [deployment.replicas[0].url, deployment.add_replica().url]
    visitor = Visitor(urls[0])
    lines = ["explain quarto", "ok", "forget me", "no", "why did the agent do that?", "the taxi"]
    turns = []
    for index, line in enumerate(lines):
        visitor.url = urls[index % 2]
        turns.append(visitor.say(line))

    assert [turn["number"] for turn in turns] == [1, 2, 3, 4, 5, 6]
    assert "nothing has changed" in text_of(turns[3])
    assert "Which agent" in text_of(turns[4])
    assert "taxi" in text_of(turns[5]).lower()


def test_one_message_sent_to_both_replicas_at_once_counts_once(deployment):
    urls = [replica.url for replica in deployment.replicas]
    token = httpx.post(f"{urls[0]}/api/visitors").json()["token"]
    headers = {"Authorization": f"Bearer {token}"}

    def send(url):
        body = {"id": "same", "text": "explain quarto"}
        return httpx.post(f"{url}/api/messages", json=body, headers=headers, timeout=60).json()

    with ThreadPoolExecutor(4) as threads:
        turns = list(threads.map(send, urls * 2))

    assert {(turn["number"], text_of(turn)) for turn in turns} == {(1, text_of(turns[0]))}


def test_two_workers_share_the_searches_and_each_is_told_once(deployment):
    query = "SELECT executor_id FROM dbos.workflow_status WHERE status = 'PENDING'"
    workers = set()
    # One worker may be done before the other has looked at the queue, so it can take some rounds.
    for last in ("east", "west", "north", "south"):
        visitors = [Visitor(replica.url) for replica in deployment.replicas]
        plans = [f"east, north, north, east, south, {way} and {last}" for way in ("west", "north")]
        with ThreadPoolExecutor() as pool:
            list(
                pool.map(
                    Visitor.say, visitors, [f"I expected the taxi to go {it}" for it in plans]
                )
            )
        with psycopg.connect(deployment.database_url, autocommit=True) as connection:
            while not all(len(visitor.history()) > 1 for visitor in visitors):
                workers |= {name for (name,) in connection.execute(query)}
                time.sleep(0.05)
        for visitor in visitors:
            (result,) = visitor.results(1)
            assert "I have finished the search" in text_of(result)
        if len(workers) > 1:
            break

    assert workers == {"replica-0", "replica-1"}


def test_logs_hold_no_message_and_no_secret_and_the_gateways_are_json(deployment):
    replica = deployment.replicas[0]
    Visitor(replica.url).say("my aardvark is unwell")
    logs = {name: service.log.read_text() for name, service in replica.services.items()}

    for log in logs.values():
        assert "aardvark" not in log
        assert SECRETS["HOWCOME_TOKEN"] not in log
    events = [json.loads(line)["event"] for line in logs["gateway"].splitlines()]
    assert "turn" in events
