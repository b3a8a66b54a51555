"""What no transform can explain: an agent that is untrained, ties, loops, or samples."""

from collections.abc import Iterator, Sequence
from statistics import median

import numpy as np
from scipy.sparse import csr_array

from howcome.rl_explain.evaluators.evidence import Chain
from howcome.rl_explain.evaluators.exact import Difference
from howcome.rl_explain.model.dynamics import replay
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer import paths
from howcome.rl_explain.phrases import apart, count, number, say
from howcome.rl_explain.solver.policy_iteration import Policy, Solution, Values

_NOTABLE_LOSS = 0.02  # of the best value
_STATES_NAMED = 3
_PRECISION = 1e-7


def losses(world: World, real: Solution, policy: Policy, value: float) -> Iterator[str]:
    """How much a policy loses, in which states, and whether it goes round in circles."""
    best, chain = real.values.item(0), Chain.of(real.graph, policy)
    if chain is None or best - value <= _NOTABLE_LOSS * abs(best):
        return
    states = [state for state, _ in chain.nodes]
    lost = chain.visits(world.model.discount) * (real.values[states] - real.q[chain.choices])
    worst = [states[n] for n in np.argsort(-lost)[:_STATES_NAMED] if lost[n] >= 0.2 * lost.max()]
    places = [
        paths.in_state(world, real.graph.state(each)) or say("at_the_start") for each in worst
    ]
    own, possible = apart(value, best)
    yield say("diagnosis.lost", own=own, best=possible, where="; ".join(places))
    if np.allclose(chain.moves.sum(axis=0), 1) and (real.graph.successor == END).any():
        yield say("diagnosis.loops")


def is_blank(graph: Graph, scores: Values) -> bool:
    """Whether an agent rates all actions alike in every state."""
    firsts = graph.first_choice[:-1]
    return bool((np.maximum.reduceat(scores, firsts) == np.minimum.reduceat(scores, firsts)).all())


def ties(world: World, graph: Graph, scores: Values, policy: Policy, state: int) -> Iterator[str]:
    own = scores[graph.first_choice[state] : graph.first_choice[state + 1]]
    name, tied = graph.name(policy.item(state)), int((own == own.max()).sum())
    if name and tied > 1:
        yield say("diagnosis.tie", count=count(tied), action=world.model.named[name].phrase)


def sampling(
    world: World, graph: Graph, chances: Values, greedy: float, at: Difference | None
) -> Iterator[str]:
    """How an agent with a distribution over actions does when it draws from it."""
    states = np.repeat(np.arange(len(graph)), np.diff(graph.first_choice))
    chances = (chances + _PRECISION) / np.bincount(states, chances + _PRECISION)[states]
    choices = np.repeat(np.arange(len(chances)), np.diff(graph.first_transition))
    weights, goes_on = chances[choices] * graph.probability, graph.successor != END
    rewards = np.bincount(states[choices], weights * graph.reward, len(graph))
    where = states[choices][goes_on], graph.successor[goes_on]
    moves = csr_array((weights[goes_on], where), shape=(len(graph),) * 2)
    values, change = np.zeros(len(graph)), np.inf
    while change > _PRECISION:
        before, values = values, rewards + world.model.discount * (moves @ values)
        change = np.abs(values - before).max()
    yield say("diagnosis.sampled", greedy=number(greedy), sampled=number(values[0]))
    if at and at.expected.choice is not None:
        action = world.model.named[at.expected.action].phrase
        yield say(
            "diagnosis.sampled_here", action=action, chance=f"{chances[at.expected.choice]:.0%}"
        )


def coverage(world: World, plans: Sequence[Sequence[str]]) -> Iterator[str]:
    """How well the samples behind a learnt model cover the steps of these plans."""
    samples = world.origin.samples if world.origin else {}
    steps = {
        (each.state, each.action.name) for plan in plans for each in replay(world.model, plan)
    }
    tries = [samples.get(each, 0) for each in steps]
    if samples and tries:
        yield say(
            "gym.coverage" if min(tries) else "gym.not_covered",
            total=f"{sum(samples.values()):,}",
            least=f"{min(tries):,}",
            typical=f"{median(tries):,.0f}",
            missing=count(tries.count(0)),
        )
