"""The decisions along an agent's trajectory that someone who misses one rule would find oddest."""

from collections.abc import Iterator
from contextlib import suppress

from howcome.rl_explain.answer import Belief, Surprise
from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.exact.evaluator import ExactEvaluator
from howcome.rl_explain.model.dynamics import step
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.model.world import World
from howcome.rl_explain.solver.policy_iteration import Policy, Solution, solve
from howcome.rl_explain.solver.trajectory import numbered_trajectory
from howcome.rl_explain.transforms.transform import Standing, Transform

_SHOWN = 3
_BELIEFS_TRIED = 12
_STEPS_TRIED = 200
_MAX_STATES = 20_000


def find_surprises(evaluator: ExactEvaluator, deadline: float) -> tuple[Surprise, ...]:
    """Ranked by how much the tempting action would really lose; one for each rule and step."""
    world, real, policy = evaluator.question.world, evaluator.real, evaluator.policy
    rules = [
        transform for transform in evaluator.transforms if transform.standing is Standing.RULE
    ]
    found: list[tuple[float, Surprise]] = []
    for transform in rules[:_BELIEFS_TRIED]:
        with suppress(TooManyStatesError):
            found += _under(world, real, policy, transform, deadline)
    chosen: list[Surprise] = []
    for _, surprise in sorted(found, key=lambda scored: -scored[0]):
        if all(
            surprise.step != other.step and surprise.belief.subject != other.belief.subject
            for other in chosen
        ):
            chosen.append(surprise)
    return tuple(sorted(chosen[:_SHOWN], key=lambda surprise: surprise.step))


def _under(
    world: World, real: Solution, policy: Policy, transform: Transform, deadline: float
) -> Iterator[tuple[float, Surprise]]:
    """The first step at which this belief leads astray, and what that would lose."""
    path = list(numbered_trajectory(real.graph, policy))[:_STEPS_TRIED]
    states = [transform.map_state(real.graph.state(step)) for step in path]
    graph = explore(
        transform.apply(world.model), states, max_states=_MAX_STATES, deadline=deadline
    )
    imagined = solve(graph, deadline=deadline)
    for position, (number, state) in enumerate(zip(path, states, strict=True)):
        choice, there = policy.item(number), graph.roots[state]
        own, tempting = real.graph.name(choice), graph.name(imagined.policy.item(there))
        if own is None or tempting is None:
            continue
        own_there, instead = imagined.best_named(there, own), real.best_named(number, tempting)
        if own_there is not None and imagined.is_best(there, own_there):
            continue
        if instead is None or real.better(choice, instead):
            # An action that fails on the spot tempts fewer people than one that only costs later.
            fails = step(world.model, real.graph.state(number), world.model.named[tempting]).unmet
            loss = 0.0 if instead is None or fails else real.q.item(choice) - real.q.item(instead)
            belief, here = Belief.of(transform), real.graph.state(number)
            yield loss, Surprise(position + 1, "", belief, here, own, tempting)
            return
