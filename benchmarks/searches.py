"""The paper's experiment: the time and the satisfaction ratio of each search, with learners.

python benchmarks/searches.py [ACTOR...] [SEARCH...]   # replaces those rows of searches.jsonl
python benchmarks/searches_report.py                   # the tables and the plot from it
"""

import json
import shutil
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from numpy.random import default_rng
from planting import surprised_observers

from howcome.rl_explain import explain, load_actor, load_world, world_names
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.search.verdict import without_search
from howcome.rl_explain.solver.policy_iteration import solve

RESULTS = Path(__file__).with_suffix(".jsonl")
SEARCHES = ("base", "pre-train", "pre-cluster", "auto")
SEED = 0
DRAWS = 400
WORLDS = {name: load_world(name) for name in world_names()}


@dataclass(frozen=True)
class Series:
    """One question for each world and depth. `budget` is in CPU seconds, for each search."""

    actor: str
    worlds: tuple[str, ...]
    depths: tuple[int, ...]
    runs: int
    budget: float
    settings: dict[str, int] = field(default_factory=dict)


SERIES = (
    Series("q-learning", tuple(WORLDS), (1, 2, 3), runs=5, budget=10),
    Series("dqn", ("hanoi", "snake", "tireworld"), (1,), 1, 30, {"steps": 10_000}),
    Series("ppo", ("two-agent-sokoban", "multi-taxi"), (1,), 1, 30, {"steps": 20_000}),
    Series("sarsa", tuple(WORLDS), (1,), runs=1, budget=4),
    Series("cem", tuple(WORLDS), (1,), runs=1, budget=4),
)


def plans(name: str, depth: int) -> Iterator[Plan]:
    """Planted plans that the exact actor explains by this many transforms, and no fewer."""
    world = WORLDS[name]
    for planted in surprised_observers(world, depth, SEED, DRAWS):
        if depth == 1 or explain(world, planted.plan, depth=depth - 1).verdict != "explained":
            yield planted.plan


@cache
def real(name: str):
    return solve(explore(WORLDS[name].model))


def measure(problem: Problem, search: str, budget: float) -> dict[str, object]:
    """The agents of the real model are given, as in the paper; all others have to be trained."""

    def stop_in_time(_):
        if time.process_time() - began > budget:
            raise KeyboardInterrupt

    with TemporaryDirectory() as folder:
        shutil.copytree(problem.actor.cache, folder, dirs_exist_ok=True)
        agent = replace(problem.actor, cache=Path(folder))
        began = time.process_time()
        answer = explain(
            problem.world,
            problem.expectation,
            agent=agent,
            search=search,
            budget=3600,
            progress=stop_in_time,
        )
        seconds = time.process_time() - began
    best = answer.explanations[0] if answer.explanations else problem.baseline
    return {
        "search": search,
        "seconds": round(seconds, 3),
        "cut": seconds > budget,
        "trainings": answer.search.trainings,
        "verdict": answer.verdict,
        "satisfaction": round(best.satisfaction, 3),
        "strict_satisfaction": round(best.strict_satisfaction, 3),
    }


def run(
    series: Series, name: str, searches: list[str], folder: Path
) -> Iterator[dict[str, object]]:
    world, solution = WORLDS[name], real(name)
    learning_actor = load_actor(
        series.actor, default_rng(SEED), settings=series.settings, runs=series.runs, cache=folder
    )
    agents = [
        learning_actor.train(solution.graph, number, Budget()) for number in range(series.runs)
    ]
    for depth in series.depths:
        asked = (
            Problem(world, learning_actor, p, solution, agents[0].policy)
            for p in plans(name, depth)
        )
        # The first question that calls for a search with this agent.
        problem = next(
            (each for each in asked if without_search(each.first_difference) is None), None
        )
        case = {"actor": series.actor, "runs": series.runs, "world": name, "depth": depth}
        for search in searches if problem else ():
            yield case | measure(problem, search, series.budget)


def main(names: list[str]) -> None:
    chosen = [each for each in SERIES if each.actor in names] or SERIES
    searches = [each for each in SEARCHES if each in names] or list(SEARCHES)
    replaced = {(series.actor, search) for series in chosen for search in searches}
    rows = [json.loads(line) for line in RESULTS.read_text().splitlines()]
    with RESULTS.open("w") as results:
        for row in rows:
            if (row["actor"], row["search"]) not in replaced:
                print(json.dumps(row), file=results, flush=True)
        for series in chosen:
            for name in series.worlds:
                with TemporaryDirectory() as folder:
                    for row in run(series, name, searches, Path(folder)):
                        print(json.dumps(row), file=results, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
