"""The exact solver beside QuantEcon and value iteration in scipy, and after a local transform.

python benchmarks/solver.py

Each solver gets the model ready in its own sparse form, and is timed in CPU seconds on one thread.
All values must be within TOLERANCE of those that a direct sparse solve gives for the best policy.
"""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")

import time
from functools import partial
from statistics import median

import gymnasium
import numpy as np
from gymnasium.envs.toy_text.frozen_lake import generate_random_map
from quantecon.markov import DiscreteDP
from scipy.sparse import csr_matrix, identity
from scipy.sparse.linalg import spsolve

from howcome.rl_explain import load_gym, load_world
from howcome.rl_explain.model import Rule, at
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.observer.parsing import parse_state
from howcome.rl_explain.solver.policy_iteration import solve
from howcome.rl_explain.transforms.precondition_addition import PreconditionAddition

TOLERANCE = 1e-8
POLICY_SWEEPS = (5, 20)
# Policy iteration factorises a matrix at every step, which takes minutes past this size.
MOST_STATES_FACTORISED = 20_000
BANS = 5


def rainy_taxi():
    """From every start that the environment can draw."""
    env = gymnasium.make("Taxi-v4", is_rainy=True)
    world = load_gym(env, np.random.default_rng(0))
    starts = np.flatnonzero(env.unwrapped.initial_state_distrib)
    return explore(world.model, [parse_state(world, str(each)) for each in starts])


def lake(side):
    return explore(load_world("frozen-lake", desc=generate_random_map(side, p=0.9, seed=0)).model)


class Matrices:
    """A graph as a row for each choice. The end is one more state, which leads to itself."""

    def __init__(self, graph):
        end, self.discount = len(graph), graph.model.discount
        self.first = graph.first_choice
        self.owners = np.append(np.repeat(np.arange(end), np.diff(self.first)), end)
        gains = np.add.reduceat(graph.probability * graph.reward, graph.first_transition[:-1])
        self.gains = np.append(gains, 0)
        targets = np.append(np.where(graph.successor == END, end, graph.successor), end)
        bounds = np.append(graph.first_transition, len(targets))
        self.moves = csr_matrix((np.append(graph.probability, 1), targets, bounds))
        self.moves.sum_duplicates()

    def backup(self, values):
        return np.maximum.reduceat(self.gains + self.discount * (self.moves @ values), self.first)

    def value_iteration(self):
        values, change = np.zeros(len(self.first)), np.inf
        while change > TOLERANCE * (1 - self.discount) / self.discount:
            before, values = values, self.backup(values)
            change = np.abs(values - before).max()
        return values

    def exact(self, policy):
        rows = np.append(policy, self.first[-1])
        system = identity(len(rows)) - self.discount * self.moves[rows]
        values = spsolve(system.tocsc(), self.gains[rows])
        assert np.abs(self.backup(values) - values).max() < TOLERANCE
        return values[:-1]

    def quantecon(self):
        actions = np.arange(len(self.gains)) - self.first[self.owners]
        problem = DiscreteDP(self.gains, self.moves, self.discount, self.owners, actions)
        # QuantEcon promises values within half of epsilon.
        run = partial(problem.solve, epsilon=2 * TOLERANCE, max_iter=10**5)
        methods = {"value iteration": lambda: run("vi").v}
        for k in POLICY_SWEEPS:
            methods[f"modified policy iteration, k={k}"] = lambda k=k: run("mpi", k=k).v
        if len(self.first) <= MOST_STATES_FACTORISED:
            methods["policy iteration"] = lambda: run("pi", max_iter=100).v
        return methods


def timed(function):
    """The least time of as many calls as fit into 0.3 s, and the result."""
    times = []
    while sum(times) < 0.3:
        began = time.process_time()
        result = function()
        times.append(time.process_time() - began)
    return min(times), result


def compare(title, graph):
    matrices = Matrices(graph)
    own, real = timed(partial(solve, graph))
    exact = matrices.exact(real.policy)
    assert np.abs(real.values - exact).max() < TOLERANCE

    def seconds(method):
        spent, values = timed(method)
        return spent if np.abs(values[:-1] - exact).max() < TOLERANCE else np.inf

    peers = {name: seconds(method) for name, method in matrices.quantecon().items()}
    best, plain = min(peers, key=peers.get), seconds(matrices.value_iteration)
    print(
        f"| {title} | {len(graph):,} | {own * 1e3:,.2f} | {peers[best] * 1e3:,.2f} ({best}) "
        f"| {plain * 1e3:,.2f} | {min(peers[best], plain) / own:.1f} "
        f"| {gain_after_bans(real)} |",
        flush=True,
    )


def gain_after_bans(real):
    """Each ban forbids the best action in one state, drawn at random."""
    model, ratios = real.graph.model, []
    for state in np.random.default_rng(0).integers(len(real.graph), size=BANS):
        elsewhere = ~at(model.features, real.graph.state(state))
        ban = PreconditionAddition(Rule("ban"), real.graph.name(real.policy[state]), elsewhere)
        graph = explore(ban.apply(model), list(real.graph.roots))
        cold, afresh = timed(partial(solve, graph))
        warm, again = timed(partial(solve, graph, like=real))
        assert np.abs(afresh.values - again.values).max() < TOLERANCE
        ratios.append(cold / warm)
    return f"{median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"


def main():
    small = lake(20)  # Both sides compile or load their kernels here, untimed.
    solve(small, like=solve(small))
    for method in Matrices(small).quantecon().values():
        method()

    print(
        "| model | states | howcome, ms | QuantEcon's best, ms | scipy, ms | times as fast "
        "| solving again after a ban, times as fast |"
    )
    print("| --- " * 7 + "|")
    compare("rainy Taxi", rainy_taxi())
    compare("slippery lake, 106 by 106", lake(106))
    compare("slippery lake, 528 by 528", lake(528))


if __name__ == "__main__":
    main()
