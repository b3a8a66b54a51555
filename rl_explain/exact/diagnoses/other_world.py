"""A policy that is the best one for a world with another rule."""

from collections.abc import Iterator
from contextlib import suppress
from statistics import fmean

from howcome.rl_explain.answer import Diagnosis, DiagnosisKind
from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.exact.diagnoses.learning import Shortfall
from howcome.rl_explain.exact.evaluator import ExactEvaluator
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.solver.policy_iteration import Policy, solve
from howcome.rl_explain.transforms.transform import Standing, Transform

_BELIEFS_TRIED = 12
_MOST_STATES = 5_000
_FEWEST_STATES = 8
_AGREEMENT = 0.9


def other_world(evaluator: ExactEvaluator, agent: Shortfall) -> Iterator[Diagnosis]:
    """Name a rule without which the agent's choices would be the best, wherever it goes."""
    if len(agent.real.graph) > _MOST_STATES or len(agent.own.states) < _FEWEST_STATES:
        return
    rules = [one for one in evaluator.transforms if one.standing is Standing.RULE]
    for transform in rules[:_BELIEFS_TRIED]:
        with suppress(TooManyStatesError):
            if _is_best_under(agent, transform):
                evidence = {"belief": transform.rule.without, "fact": transform.rule.fact}
                yield Diagnosis(DiagnosisKind.OTHER_WORLD, "choices", evidence)
                return


def _is_best_under(agent: Shortfall, transform: Transform) -> bool:
    """Most of its choices must be best there, where the really best ones are often not."""
    real, numbers = agent.real.graph, agent.own.states.tolist()
    states = [transform.map_state(real.state(number)) for number in numbers]
    graph = explore(transform.apply(agent.world.model), states, max_states=4 * _MOST_STATES)
    imagined = solve(graph)

    def share(policy: Policy) -> float:
        names = (real.name(policy.item(number)) or "" for number in numbers)
        roots = [graph.roots[state] for state in states]
        choices = map(imagined.best_named, roots, names)
        pairs = zip(roots, choices, strict=True)
        return fmean(
            choice is not None and imagined.is_best(root, choice) for root, choice in pairs
        )

    own = share(agent.policy)
    return own >= _AGREEMENT > share(agent.real.policy)
