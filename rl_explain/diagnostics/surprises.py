"""The decisions along an agent's trajectory that someone who misses one rule would find oddest."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from howcome.rl_explain.answer import Belief, Surprise
from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.model.dynamics import step
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer import paths
from howcome.rl_explain.phrases import paragraph, say
from howcome.rl_explain.solver.policy_iteration import Policy, Solution, solve
from howcome.rl_explain.solver.trajectory import numbered_trajectory
from howcome.rl_explain.transforms.transform import Standing, Transform

_SHOWN = 3
_BELIEFS_TRIED = 12
_STEPS_TRIED = 200
_MAX_STATES = 20_000


def find_surprises(
    world: World, real: Solution, policy: Policy, catalogue: Sequence[Transform], deadline: float
) -> tuple[Surprise, ...]:
    """Ranked by how much the tempting action would really lose; one for each rule and step."""
    found: list[tuple[float, Surprise]] = []
    for transform in [each for each in catalogue if each.standing is Standing.RULE][
        :_BELIEFS_TRIED
    ]:
        with suppress(TooManyStatesError):
            found += _under(world, real, policy, transform, deadline)
    chosen: list[Surprise] = []
    for _, surprise in sorted(found, key=lambda each: -each[0]):
        if all(
            surprise.step != each.step and surprise.belief.subject != each.belief.subject
            for each in chosen
        ):
            chosen.append(surprise)
    return tuple(sorted(chosen[:_SHOWN], key=lambda surprise: surprise.step))


def _under(
    world: World, real: Solution, policy: Policy, transform: Transform, deadline: float
) -> Iterator[tuple[float, Surprise]]:
    """The first step at which this belief leads astray, and what that would lose."""
    path = list(numbered_trajectory(real.graph, policy))[:_STEPS_TRIED]
    states = [transform.map_state(real.graph.state(each)) for each in path]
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
            text = say(
                "surprise",
                where=paths.at_step(world, position, real.graph.state(number)),
                own=world.model.named[own].phrase,
                tempting=world.model.named[tempting].phrase,
                fact=transform.rule.fact,
            )
            # An action that fails on the spot tempts fewer people than one that only costs later.
            fails = step(world.model, real.graph.state(number), world.model.named[tempting]).unmet
            loss = 0.0 if instead is None or fails else real.q.item(choice) - real.q.item(instead)
            yield loss, Surprise(position + 1, paragraph(text), Belief.of(transform))
            return
