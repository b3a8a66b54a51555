"""The search on the paper's MDP: its regret, and its speed against plain UCT in Python.

python benchmarks/mcts.py
"""

import math
import time
from collections import defaultdict
from dataclasses import replace
from importlib.resources import files
from statistics import fmean, median

import numpy as np

from drivers.exact_planning import ExactSolution
from howcome.explainer import TopicKnowledge, load_topic
from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.planning.block_mdp import Settled
from howcome.explainer.planning.mcts import SIMULATIONS, search
from howcome.explainer.planning.profiles import paper
from howcome.explainer.simulation.experiment import PARTNERS

QUARTO = load_topic(files("howcome") / "data" / "topics" / "quarto" / "quarto.ttl")
BLOCKS = 12
UCT_EXPLORATION = 20


def block_mdp(partner, facts):
    return paper.mdp(facts, Beliefs(partner, TopicKnowledge(partner.expertise)))


def draw_outcome(model, state, action, rng):
    success, failure = model.outcomes(state, action)
    return success if rng.random() < success.chance else failure


def plain_uct(mdp, rng, simulations):
    """A tree of histories, random rollouts and mean backups. Returns the most visited action."""
    model = ExactSolution(mdp)
    tree = {}

    def rollout(state):
        total = 0.0
        while actions := list(model.actions(state)):
            outcome = draw_outcome(model, state, actions[rng.integers(len(actions))], rng)
            total, state = total + outcome.reward, outcome.state
        return total

    def simulate(history, state):
        if history not in tree:
            tree[history] = {action: [0, 0.0] for action in model.actions(state)}
            return rollout(state)
        node = tree[history]
        if not node:
            return 0.0
        doubt = UCT_EXPLORATION * math.sqrt(math.log(1 + sum(n for n, _ in node.values())))
        bounds = {a: mean + doubt / n**0.5 if n else math.inf for a, (n, mean) in node.items()}
        action = max(bounds, key=bounds.get)
        outcome = draw_outcome(model, state, action, rng)
        total = outcome.reward + simulate((history, action, outcome.state), outcome.state)
        visits, mean = node[action]
        node[action] = [visits + 1, mean + (total - mean) / (visits + 1)]
        return total

    for _ in range(simulations):
        simulate((), model.start)
    return max(tree[()], key=lambda action: tree[()][action][0])


def searched(mdp, rng, simulations):
    values = search(mdp, rng, simulations)
    return tuple(map(int, np.unravel_index(values.argmax(), values.shape)))


RULES = {
    "MCTS": lambda mdp, rng: searched(mdp, rng, SIMULATIONS),
    "rollouts alone": lambda mdp, rng: searched(mdp, rng, 0),
    "plain UCT": lambda mdp, rng: plain_uct(mdp, rng, SIMULATIONS),
}


def states_on_a_random_walk(model, rng):
    state = model.start
    while actions := list(model.actions(state)):
        if len(actions) > 1 and sum(row > Settled.PARKED for row in state) > 1:
            yield state
        state = draw_outcome(model, state, actions[rng.integers(len(actions))], rng).state


def starting_at(mdp, state):
    return mdp._replace(start=state, default_order=np.argsort(mdp.default_length[state]))


def regrets(partner, rng):
    """Each rule's mean regret, as a share of the mean gap between the best and a random move."""
    lost, gaps = defaultdict(list), []
    for _ in range(BLOCKS):
        first = rng.integers(len(QUARTO.facts) - 6)
        facts = QUARTO.facts[first : first + rng.integers(4, 7)]
        if sum(fact.complexity for fact in facts) > 12:
            facts = facts[:4]  # the exact solution would take too long
        mdp = block_mdp(partner, facts)
        model = ExactSolution(mdp)
        states = [state for _ in range(5) for state in states_on_a_random_walk(model, rng)]
        for place in rng.permutation(len(states))[:3]:
            values = model.action_values(states[place])
            best = max(values.values())
            gaps.append(best - fmean(values.values()))
            here = starting_at(mdp, np.array(states[place]))
            for name, rule in RULES.items():
                lost[name].append(best - values[rule(here, rng)])
    return {name: fmean(values) / fmean(gaps) for name, values in lost.items()}


def seconds(task, runs=7):
    def once():
        started = time.process_time()
        task()
        return time.process_time() - started

    return median(once() for _ in range(runs))


def speed(name, partner, rng):
    facts = QUARTO.facts[30:38]
    mdp = block_mdp(partner, facts)
    compiled = seconds(lambda: search(mdp, rng))
    plain = seconds(lambda: plain_uct(mdp, rng, SIMULATIONS), runs=1)
    large = [replace(fact, requires=()) for fact in QUARTO.facts[:40]]
    decision = seconds(lambda: search(block_mdp(partner, large), rng))
    print(
        f"{name:9} 8 facts: {compiled * 1000:.1f} ms, {SIMULATIONS / compiled:,.0f} simulations/s,"
        f" {plain / compiled:.0f} times plain UCT; 40 facts: {decision * 1000:.0f} ms"
    )


def main():
    rng = np.random.default_rng(0)
    print(f"Speed, at {SIMULATIONS} simulations")
    for name, partner in PARTNERS.items():
        speed(name, partner, rng)
    print("Regret, on blocks of 4 to 6 facts")
    for name, partner in PARTNERS.items():
        shares = regrets(partner, rng)
        print(f"{name:9}", ", ".join(f"{rule} {share:.1%}" for rule, share in shares.items()))


if __name__ == "__main__":
    main()
