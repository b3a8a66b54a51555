"""What limits an answer: the kind of agent, and a learnt model."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.actors.pretrained.agent import PretrainedActor, is_rule
from howcome.rl_explain.answer import Behaviour, Caveats, Coverage
from howcome.rl_explain.exact.evaluator import ExactEvaluator
from howcome.rl_explain.model.dynamics import replay
from howcome.rl_explain.model.world import World
from howcome.rl_explain.search.dijkstra import SearchResult


def find_caveats(evaluator: ExactEvaluator, result: SearchResult) -> Caveats:
    """Collect what limits an answer from a model."""
    world, actor = evaluator.question.world, evaluator.question.actor
    sides = [side for side in (evaluator.agent, evaluator.expected) if side]
    caveats = Caveats(
        half_trained=evaluator.is_half_trained,
        coverage=_coverage(world, sides),
        is_rule=is_rule(actor),
    )
    if isinstance(actor, PretrainedActor) and (result.explanations or result.closest):
        return replace(caveats, stand_in=True)
    if isinstance(actor, LearningActor) and result.explanations and len(actor.seeds) > 1:
        return replace(caveats, quorum=(actor.quorum, len(actor.seeds)))
    return caveats


def _coverage(world: World, sides: Sequence[Behaviour]) -> Coverage | None:
    samples = world.origin.samples if world.origin else {}
    if not samples:
        return None
    paths = (replay(world.model, side.actions) for side in sides)
    steps = {(step.state, step.action.name) for path in paths for step in path}
    tries = [samples.get(step, 0) for step in steps]
    if not tries:
        return None
    return Coverage(sum(samples.values()), min(tries), float(median(tries)), tries.count(0))
