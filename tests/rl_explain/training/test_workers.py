import multiprocessing
import os
import socket
import subprocess
import sys
import threading
from dataclasses import asdict, replace
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from numpy.random import default_rng

from drivers import ray_cluster
from howcome.rl_explain import InputError, explain, load_actor, load_world
from howcome.rl_explain.actors.temporal_difference import QLearning
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.training.workers import open_workers
from howcome.rl_explain.training.workers.job import TrainingJob

LAKE = load_world("frozen-lake")
ACROSS = "down down right down right right"
# Nothing explains this in one step, so the searches go on to pairs, and to warm starts from those.
ZIGZAG = "down down right down right up down right"


def learning_actor(episodes=2000, **options):
    return load_actor("q-learning", default_rng(0), settings={"episodes": episodes}, **options)


def ask(plan=ACROSS, agent=None, **options):
    """All of an answer but the time that it took."""
    answer = explain(LAKE, plan, agent=agent or learning_actor(), depth=2, budget=300, **options)
    assert answer.search.complete
    return asdict(replace(answer, search=replace(answer.search, seconds=0)))


@pytest.mark.parametrize("plan", [ACROSS, ZIGZAG])
@pytest.mark.parametrize("search", ["auto", "base", "pre-train", "pre-cluster"])
def test_workers_do_not_change_the_answer(search, plan):
    assert ask(plan, search=search, workers=3) == ask(plan, search=search)


def test_trainings_of_different_seeds_and_candidates_run_at_the_same_time(monkeypatch):
    begin, four = QLearning.begin, threading.Barrier(4, timeout=20)
    graphs = []

    def meet(self, graph, generator):
        in_search = graph.model is not LAKE.model
        if in_search and threading.current_thread() is not threading.main_thread():
            graphs.append(graph)
            if len(graphs) <= 4:
                four.wait()
        return begin(self, graph, generator)

    monkeypatch.setattr(QLearning, "begin", meet)
    ask(search="base", workers=4)
    assert len(set(graphs[:4])) == 2


def test_agents_that_workers_trained_are_cached(tmp_path):
    first, again = (ask(agent=learning_actor(cache=tmp_path), workers=2) for _ in range(2))
    assert (first["search"]["trainings"], again["search"]["trainings"]) == (6, 0)
    assert first["explanations"] == again["explanations"]


def test_ctrl_c_gives_the_best_so_far_and_leaves_no_worker_running():
    def interrupt(progress):
        if progress.nodes == 2:
            raise KeyboardInterrupt

    before = set(threading.enumerate())
    answer = explain(
        LAKE, ACROSS, agent=learning_actor(), search="base", workers=2, progress=interrupt
    )
    assert (answer.search.complete, answer.search.nodes) == (False, 2)
    assert set(threading.enumerate()) <= before


def test_the_budget_stops_trainings_that_would_take_hours():
    answer = explain(LAKE, ACROSS, agent=learning_actor(10**11), workers=2, budget=0.2)
    assert not answer.search.complete


def test_processes_give_the_same_answer_even_if_one_is_killed(monkeypatch):
    def kill_one(progress):
        if progress.nodes == 6 and not killed:
            killed.append(multiprocessing.active_children()[0])
            killed[0].kill()

    killed = []
    monkeypatch.setattr(QLearning, "threaded", False)
    assert ask(search="pre-train", workers=2, progress=kill_one) == ask(search="pre-train")
    assert killed
    assert not multiprocessing.active_children()


def test_a_network_from_a_worker_is_the_one_that_would_be_trained_here():
    pytest.importorskip("stable_baselines3")
    network = load_actor("dqn", default_rng(0), settings={"steps": 600})
    graph = explore(LAKE.model)
    job = TrainingJob(network, 1, graph)
    with open_workers(network, 2, None) as workers:
        workers.start(job)
        here = network.train(graph, 1, Budget())
        assert np.array_equal(workers.train(job, Budget()).scores, here.scores)


@pytest.fixture
def ray(monkeypatch):
    for name, value in ray_cluster.ENVIRONMENT.items():
        monkeypatch.setenv(name, value)
    # Ray puts sockets in this folder, and their paths must be short.
    with TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("RAY_TMPDIR", folder)
        ray = pytest.importorskip("ray")
        assert not ray._private.ray_constants.ENABLE_RAY_CLUSTER
        yield ray


def test_a_cluster_gives_the_same_answer_even_if_a_node_is_lost(ray):
    def lose_a_node(progress):
        # The search has started the trainings of all its other candidates by now.
        if progress.nodes >= 3 and not lost:
            lost.append(os.write(cluster.stdin.fileno(), b"\n"))

    lost, slow, pipe = [], learning_actor(30_000), subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, ray_cluster.__file__], stdin=pipe, stdout=pipe
    ) as cluster:
        address = cluster.stdout.readline().decode().strip()
        answer = ask(agent=slow, search="base", cluster=address, progress=lose_a_node)
    assert lost
    assert answer == ask(agent=slow, search="base")


@pytest.mark.usefixtures("ray")
def test_a_cluster_that_is_not_there_is_refused():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="Could not join the Ray cluster"):
            ask(cluster=f"127.0.0.1:{deaf.getsockname()[1]}")
    for address in ("", "local", "127.0.0.1:port", "ray://127.0.0.1:1"):
        with pytest.raises(InputError, match="HOST:PORT"):
            ask(cluster=address)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(InputError, match=r'pip install "\.\[cluster\]"$'):
        ask(cluster="auto")


@pytest.mark.parametrize("count", [0, -1, 10**6])
def test_a_number_of_workers_out_of_range_is_refused(count):
    with pytest.raises(InputError, match="from 1 to 256"):
        ask(workers=count)
