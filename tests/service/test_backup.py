"""A backup or a restore that does not get to its end."""

import errno
import os
import shutil
import signal
import tempfile
from contextlib import closing
from zipfile import ZipFile

import pytest
from sqlalchemy import func, select

from howcome.service.jobs.queue import JobQueue
from howcome.service.messages import Incoming, Reply
from howcome.service.setup.settings import Settings
from howcome.service.state.backup import back_up, restore
from howcome.service.state.person_store import PersonStore
from howcome.service.state.turn_store import connect
from howcome.store.errors import StoreError
from howcome.store.tables import people

FILES = "agents/skater.json", "topics/tea.json"


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("home"))
    store = PersonStore(settings)
    store.keep(Incoming("ann", "1", "hi"), Reply("greet", ()), store.recall("ann")[0], 1, [])
    for name in FILES:
        (settings.home / name).parent.mkdir()
        (settings.home / name).write_text(name)
    back_up(settings, settings.home / "saved.zip")
    return settings


def content(settings):
    with connect(settings).connect() as connection:
        count = connection.scalar(select(func.count()).select_from(people))
    return count, [name for name in FILES if (settings.home / name).exists()]


def break_after(monkeypatch, owner, name, fault):
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: (real(*arguments), fault()))


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def is_killed(work):
    if not (child := os.fork()):
        try:
            work()
        finally:
            os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL


STEPS = pytest.mark.parametrize(("owner", "step"), [(ZipFile, "extractall"), (shutil, "move")])


@STEPS
def test_a_restore_on_a_full_disk_leaves_nothing(used, settings, monkeypatch, owner, step):
    def fill():
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        break_after(patch, owner, step, fill)
        with pytest.raises(OSError, match="No space"):
            restore(settings, used.home / "saved.zip")

    assert content(settings) == (0, [])
    restore(settings, used.home / "saved.zip")
    assert content(settings) == (1, list(FILES))


@STEPS
def test_a_killed_restore_leaves_a_home_that_only_a_retry_opens(
    used, settings, monkeypatch, owner, step
):
    with monkeypatch.context() as patch:
        break_after(patch, owner, step, die)
        assert is_killed(lambda: restore(settings, used.home / "saved.zip"))

    with pytest.raises(StoreError, match="run `howcome restore` again"):
        connect(settings)
    restore(settings, used.home / "saved.zip")
    assert content(settings) == (1, list(FILES))


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="only Linux has files without a name")
def test_a_killed_backup_leaves_no_copy(used, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    break_after(monkeypatch, ZipFile, "write", die)

    assert is_killed(lambda: back_up(used, tmp_path / "saved.zip"))
    assert list(tmp_path.iterdir()) == []


def test_the_job_queue_lies_in_its_home_whatever_that_is_called(tmp_path):
    settings = Settings(home=tmp_path / "my%20home?")
    settings.home.mkdir()

    with closing(JobQueue(settings)):
        assert list(tmp_path.rglob("*.db")) == [settings.home / "jobs.db"]
