"""The named faults that a solved model shows, the cause before its symptoms."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.actors.pretrained.agent import is_rule
from howcome.rl_explain.answer import Diagnosis, DiagnosisKind
from howcome.rl_explain.exact.diagnoses.faults import falls_short, is_blank
from howcome.rl_explain.exact.diagnoses.learning import Shortfall
from howcome.rl_explain.exact.diagnoses.occupancy import Occupancy
from howcome.rl_explain.exact.diagnoses.other_world import other_world
from howcome.rl_explain.exact.diagnoses.task_design import Task
from howcome.rl_explain.exact.diagnoses.wiring import miswiring
from howcome.rl_explain.exact.evaluator import ExactEvaluator


def diagnose(evaluator: ExactEvaluator) -> tuple[Diagnosis, ...]:
    """Name the faults of the agent and of its task."""
    if is_blank(evaluator):
        return (Diagnosis(DiagnosisKind.UNTRAINED, "blank"),)
    if evaluator.chain is None:
        return ()
    world, real, own = evaluator.question.world, evaluator.real, Occupancy(evaluator.chain)
    task = Task(world, real.graph)
    if not falls_short(evaluator.value, real) or evaluator.errs_within_noise:
        return (*task.reward_loop(own, "own"), *task.early_exit(own), *task.time_limit(own))
    best = Occupancy.of(real.graph, real.policy)
    if best is None:
        return ()
    circling = tuple(task.reward_loop(own, "own"))
    if paid := tuple(task.reward_loop(best, "best")):
        return circling or paid
    agent = Shortfall(world, real, evaluator.policy, evaluator.ratings, own, best)
    stuck = circling or tuple(agent.loop())
    # Each of these accounts for the loss by itself, so only the first that fits is given.
    causes: list[Callable[[], Iterator[Diagnosis]]] = [agent.exploration, agent.untrained]
    if not isinstance(evaluator.question.actor, LearningActor):  # which had the real discount
        causes = [
            partial(miswiring, evaluator),
            agent.clipped_rewards,
            agent.other_discount,
            agent.terminal_value,
            *causes,
            partial(other_world, evaluator, agent),
        ]
    if is_rule(evaluator.question.actor):
        causes.remove(agent.exploration)
    cause = next((found for test in causes for found in test()), None)
    if cause and cause.kind is DiagnosisKind.UNTRAINED and is_rule(evaluator.question.actor):
        cause = replace(cause, kind=DiagnosisKind.BELOW_RANDOM) if cause.sign == "chance" else None
    if cause and "change" in cause.evidence:  # A miswired agent errs in every way.
        return (cause,)
    return (*([cause] if cause else []), *(stuck or task.time_limit(own)))
