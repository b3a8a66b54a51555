"""What no transform can explain: an agent that is untrained, ties, loops, or samples."""

import numpy as np
from scipy.sparse import csr_array

from howcome.rl_explain.actors.pretrained.agent import PretrainedActor
from howcome.rl_explain.answer import Faults, Loss, Sampling, Tie
from howcome.rl_explain.exact.evaluator import ExactEvaluator
from howcome.rl_explain.exact.evidence import Chain
from howcome.rl_explain.model.graph import Graph
from howcome.rl_explain.model.reachability import END
from howcome.rl_explain.search.dijkstra import SearchResult
from howcome.rl_explain.solver.policy_iteration import Policy, Solution, Values

_NOTABLE_LOSS = 0.02  # of the best value
_STATES_NAMED = 3
_PRECISION = 1e-7
_MOST_SWEEPS = 100_000


def find_faults(evaluator: ExactEvaluator, result: SearchResult) -> Faults:
    """Measure the agent's policy against the best one."""
    real, policy, scores = evaluator.real, evaluator.policy, evaluator.scores
    if scores is None:
        lost = None if result.explanations else _loss(real, policy, evaluator.value)
        return Faults(seed_alone=result.seed_alone, loss=lost)
    problem, actor = evaluator.problem, evaluator.question.actor
    at = (problem.pivot or next(iter(problem.differences), None)) if problem else None
    state, expected = (at.expected.state, at.expected.choice) if at else (0, None)
    samples = isinstance(actor, PretrainedActor) and actor.samples
    return Faults(
        blank=is_blank(evaluator),
        tie=_tie(real.graph, scores, policy, state),
        loss=None if evaluator.errs_within_noise else _loss(real, policy, evaluator.value),
        sampling=_sampling(real.graph, scores, expected) if samples else None,
        is_best=not falls_short(evaluator.value, real),
    )


def falls_short(value: float, real: Solution) -> bool:
    """Tell whether a value is notably below that of the best policy."""
    best = real.values.item(0)
    return best - value > max(_NOTABLE_LOSS * abs(best), _PRECISION)


def _loss(real: Solution, policy: Policy, value: float) -> Loss | None:
    """In which states a policy of this value loses most, if it loses much at all."""
    if not falls_short(value, real) or (chain := Chain.of(real.graph, policy)) is None:
        return None
    states = [state for state, _ in chain.nodes]
    regret = real.values[states] - real.q[chain.choices]
    lost = chain.visits(real.graph.model.discount) * regret
    worst = [states[n] for n in np.argsort(-lost)[:_STATES_NAMED] if lost[n] >= 0.2 * lost.max()]
    loops = np.allclose(chain.moves.sum(axis=0), 1) and (real.graph.successor == END).any()
    own, best = (real.graph.name(chosen.item(worst[0])) for chosen in (policy, real.policy))
    choices = (own, best) if own and best else ()
    return Loss(real.values.item(0), tuple(map(real.graph.state, worst)), bool(loops), choices)


def is_blank(evaluator: ExactEvaluator) -> bool:
    """Tell whether a given agent rates all actions alike in every state."""
    scores, graph = evaluator.scores, evaluator.real.graph
    if scores is None or len(scores) == len(graph):  # With one choice, there is nothing to learn.
        return False
    firsts = graph.first_choice[:-1]
    return bool((np.maximum.reduceat(scores, firsts) == np.minimum.reduceat(scores, firsts)).all())


def _tie(graph: Graph, scores: Values, policy: Policy, state: int) -> Tie | None:
    own = scores[graph.first_choice[state] : graph.first_choice[state + 1]]
    name, tied = graph.name(policy.item(state)), int((own == own.max()).sum())
    return Tie(tied, name) if name and tied > 1 else None


def _sampling(graph: Graph, chances: Values, expected: int | None) -> Sampling:
    """How an agent with a distribution over actions does when it draws from it."""
    states = np.repeat(np.arange(len(graph)), np.diff(graph.first_choice))
    chances = (chances + _PRECISION) / np.bincount(states, chances + _PRECISION)[states]
    choices = np.repeat(np.arange(len(chances)), np.diff(graph.first_transition))
    weights, goes_on = chances[choices] * graph.probability, graph.successor != END
    rewards = np.bincount(states[choices], weights * graph.reward, len(graph))
    where = states[choices][goes_on], graph.successor[goes_on]
    moves = csr_array((weights[goes_on], where), shape=(len(graph),) * 2)
    values = np.zeros(len(graph))
    for _ in range(_MOST_SWEEPS):
        before, values = values, rewards + graph.model.discount * (moves @ values)
        if np.abs(values - before).max() <= _PRECISION:
            break
    return Sampling(values.item(0), None if expected is None else chances.item(expected))
