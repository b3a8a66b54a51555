"""Real processes. What runs in them comes from the standard library, which they can import."""

import os
import subprocess
import sys
import threading
import time
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import psutil
import pytest

from howcome.service.isolation import pool as pool_module
from howcome.service.isolation.pool import FullError, OverdueError, Pool
from howcome.service.isolation.process import Isolated, Limits, StoppedError

AMPLE = Limits(seconds=60, megabytes=2000)


def run(code):
    """A task that evaluates `code`, with the shared objects as its names."""
    return partial(eval, code)


def test_a_shared_object_stays_with_the_parent_and_its_errors_come_back():
    shared = SimpleNamespace(pid=os.getpid, read=int, lock=threading.Lock())
    with closing(Isolated(dict, AMPLE, parent=shared)) as process:
        assert process.run(run("parent.pid()")) == os.getpid()
        assert process.run(run("parent.read('11', base=2)")) == 3
        with pytest.raises(ValueError, match="invalid literal"):
            process.run(run("parent.read('x')"))
        assert process.run(run("__import__('os').getpid()")) != os.getpid()


def test_code_that_hears_no_signal_is_stopped_with_what_it_started(survivors):
    with closing(Isolated(dict, AMPLE)) as process:
        pid = process.run(run("__import__('subprocess').Popen(['sleep', '99']).pid"))
        family = [psutil.Process(pid), psutil.Process(pid).parent()]
        process._limits = Limits(seconds=0.2, megabytes=2000)
        with pytest.raises(StoppedError, match=r"more than 0\.2 s"):
            process.run(run("sum(range(10**15))"))

        assert survivors(family) == []


ORPHANING = """
import os, threading, time
from howcome.service.isolation.process import Isolated, Limits, preload

def hang(_):
    print(os.getpid(), flush=True)
    {hang}

if __name__ == "__main__":
    preload()
    Isolated(dict, Limits(99, 2000)).run(hang)
else:  # in the child, before it serves
    {start}
"""


@pytest.mark.parametrize(
    "start",
    [
        pytest.param("pass", id="at once"),
        pytest.param("threading.setprofile(lambda *_: time.sleep(0.1))", id="late threads"),
        pytest.param("print(os.getpid(), flush=True), time.sleep(1)", id="still starting"),
    ],
)
def test_the_process_does_not_outlive_a_killed_parent(survivors, tmp_path, start):
    hang = "sum(range(10**15))" if sys.platform == "linux" else "time.sleep(99)"
    script = tmp_path / "parent.py"
    script.write_text(ORPHANING.format(hang=hang, start=start))
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        family = [child, *psutil.Process(parent.pid).children()]
        parent.kill()
        assert survivors(family) == []


@pytest.fixture
def gate():
    gate = threading.Event()
    yield gate
    gate.set()


def pool_behind(gate, patience):
    return closing(Pool(lambda key: Isolated(dict, AMPLE, gate=gate), patience))


def test_a_stuck_process_turns_tasks_away_and_holds_up_no_other(gate):
    with pool_behind(gate, patience=0.1) as pool:
        with pytest.raises(OverdueError):
            pool.run("stuck", run("gate.wait()"))
        time.sleep(0.1)
        with pytest.raises(OverdueError):
            pool.start("stuck", run("1"))

        assert pool.start("other", run("2")).result() == 2
        gate.set()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has an idle priority")
def test_a_process_gets_only_idle_cores_once_a_crowd_waits_for_it(gate):
    policy = run("__import__('os').sched_getscheduler(0)")
    with pool_behind(gate, patience=60) as pool:
        gate.set()
        assert pool.run("alone", run("gate.wait()"))
        assert pool.run("alone", policy) == os.SCHED_OTHER

        gate.clear()
        *_, last = [pool.start("crowded", run("gate.wait()")) for _ in range(4)]
        gate.set()
        last.result()
        assert pool.run("crowded", policy) == os.SCHED_IDLE


def test_past_the_limits_a_task_is_refused_and_an_idle_process_makes_room(gate, monkeypatch):
    monkeypatch.setattr(pool_module, "MAX_PROCESSES", 2)
    monkeypatch.setattr(pool_module, "MAX_WAITING", 2)
    with pool_behind(gate, patience=60) as pool:
        idle = pool.run("idle", run("__import__('os').getpid()"))
        held = [pool.start("first", run("gate.wait()")) for _ in range(2)]
        with pytest.raises(FullError):
            pool.start("first", run("1"))
        held.append(pool.start("second", run("gate.wait()")))
        with pytest.raises(FullError):
            pool.start("third", run("1"))
        gate.set()

        assert [each.result() for each in held] == [True] * 3
        assert not psutil.pid_exists(idle)
