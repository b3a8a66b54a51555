"""How much sooner a question about a learner is answered with two workers than with one.

python benchmarks/workers.py

Times are by the clock, so this needs two idle cores. Each includes starting and stopping the
workers, and no agent comes from a cache. The learners have their default settings.
"""

import time
from dataclasses import asdict, replace

from numpy.random import default_rng

from howcome.rl_explain import explain, load_actor, load_world

QUESTIONS = [
    ("fuel-taxi", "q-learning", "auto"),
    ("apple-picking", "q-learning", "base"),
    ("frozen-lake", "cem", "base"),
    ("fuel-taxi", "sarsa", "pre-train"),
    ("fuel-taxi", "q-learning", "pre-cluster"),
]


def timed(world, actor, search, workers):
    began = time.perf_counter()
    answer = explain(
        world, world.question, agent=actor, search=search, workers=workers, budget=600
    )
    seconds = time.perf_counter() - began
    assert answer.search.complete
    return seconds, replace(answer, search=replace(answer.search, seconds=0))


def main():
    print("| world | agent | search | trainings | one worker, s | two, s | times as fast |")
    print("| --- " * 7 + "|")
    for name, agent, search in QUESTIONS:
        world, actor = load_world(name), load_actor(agent, default_rng(0))
        explain(world, world.question, agent=actor, budget=0.1)  # Loads the kernels.
        (one, alone), (two, shared) = (timed(world, actor, search, count) for count in (1, 2))
        assert asdict(alone) == asdict(shared)
        print(
            f"| {name} | {agent} | {search} | {alone.search.trainings} "
            f"| {one:.2f} | {two:.2f} | {one / two:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
