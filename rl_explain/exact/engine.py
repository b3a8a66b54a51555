"""From a question about a solved model to its answer."""

from collections.abc import Sequence
from dataclasses import replace

from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.answer import Answer, Belief, Diagnosis, Measured, Verdict
from howcome.rl_explain.budget import Budget
from howcome.rl_explain.exact.caveats import find_caveats
from howcome.rl_explain.exact.diagnoses import diagnose
from howcome.rl_explain.exact.diagnoses.faults import find_faults, is_blank
from howcome.rl_explain.exact.evaluator import ExactEvaluator, load_kernels
from howcome.rl_explain.exact.illustrated import ModelAnswer
from howcome.rl_explain.exact.narration import narrate
from howcome.rl_explain.exact.searches import load_strategy, run_search
from howcome.rl_explain.exact.suggestion import suggest
from howcome.rl_explain.exact.surprises import find_surprises
from howcome.rl_explain.question import Question
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult
from howcome.rl_explain.search.verdict import decide, without_search
from howcome.rl_explain.training.workers.pool import Workers

BUDGET = 30.0


def prepare(question: Question) -> None:
    """Refuse a bad plan or search, and load the code, before the budget starts."""
    load_strategy(question.search)
    _ = question.expectation
    actor = question.actor
    load_kernels(actor.algorithm if isinstance(actor, LearningActor) else None)


def answer(
    evaluator: ExactEvaluator,
    budget: Budget,
    workers: Workers,
    measured: Measured | None = None,
    diagnosed: Sequence[Diagnosis] = (),
) -> ModelAnswer:
    """Answer the evaluator's question. `measured` and `diagnosed` come from real episodes."""
    question = evaluator.question
    result = _search(evaluator, budget, workers)
    if question.asked:
        verdict, suggested, difference = (
            decide(evaluator.difference, result),
            None,
            evaluator.difference,
        )
    else:
        verdict, (suggested, difference) = None, suggest(evaluator, budget.deadline)
    explanations = result.reported(verdict, question.distance)
    found = Answer(
        verdict=verdict,
        text="",
        explanations=explanations,
        agent=evaluator.agent,
        expected=evaluator.expected,
        continued=evaluator.continued(explanations[0]) if explanations else None,
        question=suggested,
        surprises=() if question.asked else find_surprises(evaluator, budget.deadline),
        ruled_out=tuple(map(Belief.of, result.ruled_out)),
        difference=difference,
        caveats=find_caveats(evaluator, result),
        faults=find_faults(evaluator, result),
        measured=measured,
        diagnoses=(*diagnosed, *diagnose(evaluator)),
        search=result.report(question.search, budget),
    )
    if evaluator.is_half_trained:
        found = replace(found, search=replace(found.search, complete=False))
    return ModelAnswer.of(narrate(question.world, found), evaluator.survey)


def _search(evaluator: ExactEvaluator, budget: Budget, workers: Workers) -> SearchResult:
    """Search if there is something to explain. A worse choice may come from exploration.

    No belief about the world explains the choices of an agent that has learnt nothing.
    """
    question, problem = evaluator.question, evaluator.problem
    is_open = without_search(evaluator.difference) in (None, Verdict.AGENT_SUBOPTIMAL)
    if problem is None or not is_open or is_blank(evaluator):
        return SearchResult()
    options = SearchOptions(
        evaluator.transforms, question.depth, question.distance, budget, workers
    )
    return run_search(problem, options, question.search)
