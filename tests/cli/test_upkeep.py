"""`howcome doctor`, `backup` and `restore`."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from drivers.databases import free_port
from howcome.cli.app import app
from howcome.explainer import load_topic
from howcome.service.assistant import Assistant
from howcome.service.catalogue.agents import Agents
from howcome.service.catalogue.library import Library
from howcome.service.inference.embedder import Embedder
from howcome.service.messages import Incoming
from howcome.service.setup.settings import Settings
from howcome.service.skills import questions
from howcome.service.state.turn_store import connect
from howcome.store.observations import Observation
from howcome.store.tables import metadata


def howcome(settings, *arguments, **variables):
    runner = CliRunner(env=settings.as_environment() | variables)
    return runner.invoke(app, [str(each) for each in arguments])


def rows(settings):
    with connect(settings).connect() as connection:
        return {t.name: sorted(connection.execute(t.select())) for t in metadata.sorted_tables}


@pytest.fixture
def used(settings, database_url, tmp_path):
    """A home with a topic, an agent, and someone in mid-lesson."""
    settings = settings.model_copy(update={"database_url": database_url})
    np.save(tmp_path / "q.npy", np.full(16, 2))
    howcome(settings, "agent", "add", "skater", "FrozenLake-v1", "--agent", tmp_path / "q.npy")
    howcome(settings, "topic", "new", tmp_path / "tea.md")
    Library(settings.home).add(load_topic(tmp_path / "tea.md"), prepare=lambda topic: None)
    assistant = Assistant.open(settings, Embedder())
    reply = assistant.take_turn(
        Incoming("terminal:a", "1", "explain tea"), "teach", questions.teach
    )
    person, _ = assistant.person_store.recall("terminal:a")
    lost = Observation("tea", "lost", "water")
    assistant.person_store.keep(Incoming("terminal:a", "2", "huh?"), reply, person, 2, [lost])
    return settings


def test_a_backup_makes_the_round_trip_through_another_home_and_database(used, tmp_path, postgres):
    before = rows(used)
    other = Settings(home=tmp_path / "other", database_url=postgres.new_database())
    last = Settings(home=tmp_path / "last")
    for source, target in ((used, other), (other, last)):
        file = target.home.with_suffix(".zip")
        assert howcome(source, "backup", file).exit_code == 0
        source.home.rename(source.home.with_suffix(".gone"))
        assert howcome(target, "restore", file).exit_code == 0

    assert rows(last) == before
    assert all(before[table] for table in ("people", "lessons", "turns", "observations"))
    assert "tea" in howcome(last, "topic", "list").stdout
    assert Agents(last)["skater"].actions[0] == "right"


def test_neither_backup_nor_restore_overwrites_anything(used, tmp_path):
    file = tmp_path / "saved.zip"
    howcome(used, "backup", file)
    saved, before = file.read_bytes(), rows(used)

    assert howcome(used, "backup", file).exit_code == 2
    assert "is not empty" in str(howcome(used, "restore", file).exception)
    assert (file.read_bytes(), rows(used)) == (saved, before)


@pytest.mark.parametrize("damage", [lambda whole: whole[:-40], lambda whole: b"notes"])
def test_a_damaged_backup_is_refused(settings, tmp_path, damage):
    file = tmp_path / "saved.zip"
    assert "nothing to save" in str(howcome(settings, "backup", file).exception)
    connect(settings)
    howcome(settings, "backup", file)
    file.write_bytes(damage(file.read_bytes()))

    result = howcome(Settings(home=tmp_path / "new"), "restore", file)

    assert result.exit_code == 2
    assert "not a whole backup" in result.stderr


def failures(result):
    checks = json.loads(result.stdout)["checks"]
    return {check["name"]: check["detail"] for check in checks if not check["ok"]}


def test_the_doctor_finds_nothing_wrong_before_a_first_run_and_builds_nothing(settings, tmp_path):
    result = howcome(settings, "doctor", HOWCOME_CACHE=str(tmp_path / "cache"))

    assert result.exit_code == 0
    assert "not installed yet" in result.stdout
    assert not (tmp_path / "cache").exists()


def test_the_doctor_names_each_problem(settings):
    connect(settings).dispose()
    path = Path(settings.home, "howcome.db")
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT rootpage FROM sqlite_schema WHERE name = 'lessons'"
        (page,) = connection.execute(query).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)

    result = howcome(
        settings,
        *("doctor", "--json"),
        HOWCOME_EMBEDDINGS=str(settings.home),
        HOWCOME_RASA_URL=f"http://127.0.0.1:{free_port()}",
        HOWCOME_TOKEN="token",
        HOWCOME_WEB_MESSAGE_RATE="lots",
    )

    found = failures(result)
    assert result.exit_code == 1
    assert set(found) == {"database", "sentence model", "rasa", "web"}
    assert "howcome restore" in found["database"]
