"""What a lesson turn costs: beside a Rasa whose actions do nothing, late, and in a full store.

python benchmarks/turns.py
"""

import statistics
import sys
import tempfile
import time
import uuid
from contextlib import closing, contextmanager, nullcontext
from itertools import cycle, islice
from pathlib import Path

import yaml
from rasa_sdk.endpoint import create_app
from rasa_sdk.executor import ActionExecutor
from sqlalchemy import insert, select

from howcome.bot.channels.gateway import Gateway
from howcome.bot.runtime.backend import is_ready, rasa_client
from howcome.bot.runtime.ports import two_free_ports
from howcome.bot.runtime.process import Child
from howcome.bot.runtime.provision import PROJECT, provision
from howcome.bot.runtime.servers import HOST, running_servers
from howcome.service.messages import FAILURE, Incoming
from howcome.service.setup.settings import Settings
from howcome.service.state.turn_store import TurnStore
from howcome.store import tables

FEEDBACK = ["ok", "huh?", "makes sense", "an example please", "who starts?", "yes", "go on"]
LESSON = ["explain quarto", *islice(cycle(FEEDBACK), 19)]
CONVERSATIONS = 10
PARTNERS = 100_000


def serve_idle_actions(port):
    executor = ActionExecutor()
    for name in yaml.safe_load((PROJECT / "domain.yml").read_text())["actions"]:
        executor.register_function(name, lambda dispatcher, tracker, domain: [])
    create_app(executor).run(HOST, port, single_process=True, access_log=False)


@contextmanager
def idle_rasa(settings):
    """The same model and channel, with Rasa's own tracker store, so one action call a turn."""
    install, folder = provision(settings, nullcontext), settings.home
    rasa_port, actions_port = two_free_ports(HOST)
    endpoints = folder / "endpoints.yml"
    endpoints.write_text(f"action_endpoint:\n  url: http://{HOST}:{actions_port}/webhook\n")
    rasa = [*install.server_command(HOST, rasa_port), f"--endpoints={endpoints}"]
    actions = [sys.executable, Path(__file__).absolute(), str(actions_port)]
    variables = install.environment | {"HOWCOME_TOKEN": "idle"}
    children = [Child(each, log=folder / "log", environment=variables) for each in (rasa, actions)]
    with closing(rasa_client(f"http://{HOST}:{rasa_port}", "idle")) as client:
        while not is_ready(client):
            time.sleep(0.5)

        def say(person, text):
            client.post("webhook", json={"sender": person, "message": text}).raise_for_status()

        yield say
    for child in children:
        child.stop()


def milliseconds(say, person, text):
    started = time.perf_counter()
    say(person, text)
    return 1000 * (time.perf_counter() - started)


def side_by_side(*talkers):
    """The median turn of each, who take turns line by line. Each names its person by the round."""
    times = [[] for _ in talkers]
    for number in range(CONVERSATIONS):
        people = [begin(number) for _, begin in talkers]
        for line in LESSON:
            for (say, _), person, own in zip(talkers, people, times, strict=True):
                own.append(milliseconds(say, person, line))
    return [statistics.median(own) for own in times]


def stranger(_number):
    return f"benchmark:{uuid.uuid4().hex}"


def fill(engine):
    """Copies of a person in mid-lesson, each with their lesson and one turn."""
    with engine.begin() as connection:
        for table in (tables.people, tables.lessons, tables.turns):
            row = connection.execute(select(table).limit(1)).mappings().one()
            for start in range(0, PARTNERS, 1000):
                copies = [{**row, "person": f"copy:{n}"} for n in range(start, start + 1000)]
                connection.execute(insert(table), copies)


def main():
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home), seed=0)
        with running_servers(settings, nullcontext) as servers, idle_rasa(settings) as idle:
            turn_store = TurnStore(settings)
            gateway = Gateway(servers, turn_store)

            def say(person, text):
                assert gateway.send(Incoming(person, uuid.uuid4().hex, text)).intent != FAILURE

            def veteran(_number):
                for line in ("stop", "start over", "yes"):
                    say("benchmark:veteran", line)
                return "benchmark:veteran"

            ours, theirs = side_by_side((say, stranger), (idle, stranger))
            for line in islice(cycle([*LESSON, "stop", "start over", "yes"]), 990):
                say("benchmark:veteran", line)
            late, early = side_by_side((say, veteran), (say, stranger))
            fill(turn_store.engine)
            full, theirs_then = side_by_side((say, stranger), (idle, stranger))

    print("| median turn | ms | beside | ms | |\n| --- | --- | --- | --- | --- |")
    print(f"| in a lesson | {ours:.0f} | idle actions | {theirs:.0f} | {ours - theirs:+.0f} ms |")
    print(
        f"| from turn 1,000 on | {late:.0f} | turns 1 to 20 | {early:.0f} | {late / early:.2f} |"
    )
    more, size = full - theirs_then, f"{PARTNERS:,} partners"
    print(f"| {size} | {full:.0f} | idle actions | {theirs_then:.0f} | {more:+.0f} ms |")


if __name__ == "__main__":
    serve_idle_actions(int(sys.argv[1])) if sys.argv[1:] else main()
