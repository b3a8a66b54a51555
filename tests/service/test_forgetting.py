"""After a person or a topic is deleted, no file and no table holds anything of theirs."""

import json
import subprocess
import uuid
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from drivers.databases import POSTGRES_FOLDERS
from howcome.actions.registry import SKILLS
from howcome.bot.channels.delivery.late_replies import LateReplies
from howcome.bot.runtime.backend import RemoteBackend
from howcome.cli.app import app
from howcome.service.assistant import Assistant
from howcome.service.jobs.queue import JobQueue
from howcome.service.messages import Incoming
from howcome.service.setup.settings import Settings
from howcome.service.state.inquiry import Query, SearchJob
from howcome.store.cutoffs import CutOffError

MARKER = "marmalade"
ANN, BOB = "terminal:ann", "terminal:bob"


@pytest.fixture
def settings(tmp_path):
    model = Settings().sentence_model
    return Settings(home=tmp_path / "home", cache=tmp_path / "cache", embeddings=model)


def howcome(settings, *arguments):
    result = CliRunner(env=settings.as_environment()).invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0, result.output


def files_in(*folders):
    return [path for folder in folders for path in folder.rglob("*") if path.is_file()]


def say(assistant, person, intent, text=""):
    return assistant.take_turn(Incoming(person, uuid.uuid4().hex, text), intent, SKILLS[intent])


def picture_of(reply):
    (image,) = (message.image for message in reply.messages if message.image)
    return Path(image.path)


def leave_a_job(assistant, settings, person, name):
    """As a gateway does that has ended since."""
    job, store = SearchJob(name, Query("frozen-lake", ("down",)), "key"), assistant.person_store
    known, revision = store.recall(person)
    store.revise(person, known.with_focus(jobs=(job,)), revision + 1)
    with closing(JobQueue(settings)) as queue:
        queue.ended([job])


def by_command(assistant, settings):
    howcome(settings, "partner", "forget", "ann")


def by_asking(assistant, settings):
    say(assistant, ANN, "forget")
    say(assistant, ANN, "accept", f"yes, says {MARKER}")
    backend = RemoteBackend("http://127.0.0.1", "unused")
    LateReplies(settings, backend, assistant.person_store).due({})


@pytest.mark.parametrize("forget", [by_command, by_asking])
def test_nothing_is_left_of_a_person(settings, database_url, forget, tmp_path, require, embed):
    def everything():
        stored = b"".join(path.read_bytes() for path in files_in(tmp_path))
        if database_url.startswith("postgresql"):
            dump = [require("pg_dump", also_in=POSTGRES_FOLDERS), database_url]
            stored += subprocess.run(dump, check=True, capture_output=True).stdout
        return stored.decode("latin-1")

    settings = settings.model_copy(update={"database_url": database_url})
    assistant = Assistant.open(settings, embed)
    shared = picture_of(say(assistant, BOB, "show", "show me frozen lake"))
    assert picture_of(say(assistant, ANN, "show", f"show me frozen lake, {MARKER}")) == shared
    own = picture_of(say(assistant, ANN, "show", "show me the taxi"))
    leave_a_job(assistant, settings, ANN, f"job-of-{MARKER}")
    leave_a_job(assistant, settings, BOB, "job-of-bob")
    waiting = Incoming(ANN, "waiting", f"{MARKER} waits")
    assistant.person_store.deliveries.receive(ANN, "1", "here", json.dumps(asdict(waiting)), 60)
    assert all(each in everything() for each in (f"job-of-{MARKER}", waiting.text, own.stem))

    once = [forget]

    def overtaken(request):
        once.pop()(assistant, settings)
        return SKILLS["show"](replace(request, text="show me apple picking"))

    with pytest.raises(CutOffError):
        assistant.take_turn(Incoming(ANN, "in flight", MARKER), "show", overtaken)
    with pytest.raises(CutOffError):
        assistant.take_turn(waiting, "greet", SKILLS["greet"])

    assert [each for each in (MARKER, own.stem) if each in everything()] == []
    assert {path.stem for path in files_in(shared.parent)} == {shared.stem}
    with closing(JobQueue(settings)) as queue:
        assert queue.ids() == {"job-of-bob"}
    assert say(assistant, ANN, "greet").messages


def test_what_is_sent_after_the_request_to_forget_counts(settings):
    assistant = Assistant.open(settings, embed=None)
    say(assistant, ANN, "forget")
    yes, later = Incoming(ANN, "1", "yes"), Incoming(ANN, "2", "explain quarto")

    assistant.take_turn(yes, "accept", SKILLS["accept"])

    assert assistant.person_store.recall(ANN)[1] == 0
    assert assistant.take_turn(later, "teach", SKILLS["teach"]).moves


def test_nothing_is_left_of_a_topic_or_of_its_earlier_edition(settings, tmp_path):
    def add(name, *pictures):
        for picture in pictures:
            (tmp_path / f"{picture}.svg").write_text(f"<svg><!-- {picture} --></svg>")
        facts = (f"- The {name} jar is full of {each}. ![]({each}.svg)\n" for each in pictures)
        (tmp_path / f"{name}.md").write_text("## Jars\n" + "".join(facts))
        howcome(settings, "topic", "add", tmp_path / f"{name}.md")

    add("kept", "honey")
    before = files_in(settings.home, settings.cache)
    add("secret", "honey", f"old-{MARKER}")
    add("secret", "honey", f"new-{MARKER}")

    howcome(settings, "topic", "remove", "Secret")

    assert set(files_in(settings.home, settings.cache)) == set(before)
    assert not any(MARKER.encode() in path.read_bytes() for path in before)
