"""An actor that learns: an algorithm, and the seeds of its independent runs."""

import math
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import default_rng

from howcome.rl_explain.actors import storage
from howcome.rl_explain.actors.algorithm import Algorithm, States, Trained, Training, Weights
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.model.graph import Graph, explore
from howcome.rl_explain.solver.policy_iteration import Policy, Solution


@dataclass(frozen=True)
class LearningActor:
    """The run with the first seed is the agent that is asked about.

    Attributes:
        cache: A folder for the agents that were trained from scratch.
    """

    algorithm: Algorithm
    seeds: tuple[int, ...]
    cache: Path | None = None

    @property
    def quorum(self) -> int:
        """How many runs must agree: four of five."""
        return math.ceil(len(self.seeds) * 4 / 5)

    def still_needed(self, successes: int = 0, failures: int = 0) -> range:
        """The next runs, as many as it takes at the least to decide their vote."""
        veto = len(self.seeds) - self.quorum + 1
        done = successes + failures
        return range(done, done + min(self.quorum - successes, veto - failures))

    def policy(self, solution: Solution) -> Policy:
        return self.train(solution.graph, 0, Budget()).policy

    def begin(self, graph: Graph, run: int) -> Training:
        return self.algorithm.begin(graph, default_rng(self.seeds[run]))

    def train(self, graph: Graph, run: int, budget: Budget) -> Trained:
        """From scratch, unless that has been done. The deadline or Ctrl-C cuts it short."""
        return self.recall(graph, run) or self.keep(self.learn(graph, run, budget), run)

    def recall(self, graph: Graph, run: int) -> Trained | None:
        path = self._path(graph, run)
        weights = (self._shipped(graph) if run == 0 else None) or (path and storage.load(path))
        if not weights:
            return None
        training = self.begin(graph, run)
        training.restore(weights)
        return Trained(graph, training.scores(), weights)

    def learn(self, graph: Graph, run: int, budget: Budget) -> Trained:
        training, finished = self.begin(graph, run), False
        with suppress(KeyboardInterrupt):
            budget.count_training()
            finished = practise(training, with_roots(graph, np.arange(len(graph))), 1, budget)
        return Trained(graph, training.scores(), training.weights(), finished)

    def keep(self, agent: Trained, run: int) -> Trained:
        if agent.finished and (path := self._path(agent.graph, run)):
            with suppress(OSError):  # A full or read-only cache costs time, not the answer.
                storage.save(path, agent.weights)
        return agent

    def _path(self, graph: Graph, run: int) -> Path | None:
        if self.cache is None:
            return None
        return self.cache / f"{storage.fingerprint(graph, self.algorithm)}-{self.seeds[run]}.npz"

    def _shipped(self, graph: Graph) -> Weights | None:
        """Shipped agents are networks, which do not depend on how the states are numbered."""
        from_start = graph if len(graph.roots) == 1 else explore(graph.model)
        return storage.shipped(storage.fingerprint(from_start, self.algorithm))


def with_roots(graph: Graph, states: States) -> States:
    """Where episodes begin: one in four at a state that is asked about, the rest in `states`."""
    roots = np.arange(math.ceil(len(states) / 3)) % len(graph.roots)
    return np.concatenate([states, roots])


def practise(training: Training, starts: States, share: float, budget: Budget) -> bool:
    """Do a share of a whole training; False if the budget ran out between two parts."""
    parts = math.ceil(share * training.parts)
    for part in range(parts):
        if budget.spent:
            return False
        training.practise(starts, share / parts)
        budget.report_trained((part + 1) / parts)
    return True
