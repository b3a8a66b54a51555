"""Dijkstra's search over sets of transforms, for all explanations at the smallest distance."""

import heapq
import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from howcome.rl_explain.answer import Explanation, SearchReport, Verdict
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.question import Candidate, Distance
from howcome.rl_explain.search.evaluation import Evaluation
from howcome.rl_explain.training.workers.pool import Workers
from howcome.rl_explain.transforms.transform import Transform

Test = Callable[[Candidate], Evaluation | None]
"""Tries a candidate, or passes it over with None."""

Prepare = Callable[[Candidate], None]
"""Told of a candidate some turns before its test, so that workers can begin on it."""


@dataclass(frozen=True)
class SearchOptions:
    """What to search, for how long, and who trains the agents."""

    catalogue: Sequence[Transform]
    depth: int
    distance: Distance = len
    budget: Budget = field(default_factory=Budget)
    workers: Workers = field(default_factory=Workers)


@dataclass(frozen=True)
class SearchResult:
    """What a search found.

    Attributes:
        closest: The nearest evaluation with the highest satisfaction short of 1, if it is above
            that of the real model.
        ruled_out: The single transforms that were tried and do not explain.
        unchecked: Candidates whose models were past the cap on states.
        stopped: The time ran out, or the search was interrupted.
        seed_alone: There was no search, since other runs of the learner do as expected.
    """

    explanations: tuple[Evaluation, ...] = ()
    closest: Evaluation | None = None
    ruled_out: tuple[Transform, ...] = ()
    unchecked: tuple[Candidate, ...] = ()
    stopped: bool = False
    seed_alone: bool = False

    def reported(self, verdict: Verdict | None, distance: Distance) -> tuple[Explanation, ...]:
        """List the explanations of an answer with this verdict. A partial one stands alone."""
        if verdict is Verdict.PARTLY_EXPLAINED and self.closest:
            return (self.closest.explanation(distance),)
        return tuple(evaluation.explanation(distance) for evaluation in self.explanations)

    def report(self, strategy: str, budget: Budget) -> SearchReport:
        """Describe how the search went."""
        unchecked = tuple(
            tuple(transform.id for transform in candidate) for candidate in self.unchecked
        )
        return SearchReport(
            strategy=strategy,
            nodes=budget.progress.nodes,
            seconds=time.monotonic() - budget.began,
            complete=not (self.stopped or unchecked),
            unchecked=unchecked,
            trainings=budget.progress.trainings,
            stopped=self.stopped,
        )


def dijkstra(
    options: SearchOptions, test: Test, prepare: Prepare | None = None, *, baseline: float = 0.0
) -> SearchResult:
    """`baseline` is the satisfaction in the real model, which a partial explanation must beat."""
    explanations: list[Evaluation] = []
    ruled_out: list[Transform] = []
    unchecked: list[Candidate] = []
    closest = None
    stopped = False

    def farthest() -> float:
        return options.distance(explanations[0].transforms) if explanations else math.inf

    candidates = _nearest_first(options, farthest)
    if prepare and options.workers.count > 1:
        candidates = _prepared(candidates, prepare, options, farthest)
    try:
        for candidate in candidates:
            stopped = options.budget.spent
            if stopped:
                break
            try:
                evaluation = test(candidate)
            except TooManyStatesError:
                unchecked.append(candidate)
                continue
            if evaluation is None:
                continue
            if evaluation.explains:
                explanations.append(evaluation)
            elif len(candidate) == 1:
                ruled_out += candidate
            if evaluation.helps and baseline < evaluation.satisfaction < 1:
                closest, baseline = evaluation, evaluation.satisfaction
            options.budget.count_node(len(candidate))
    except (KeyboardInterrupt, StoppedError):
        stopped = True
    return SearchResult(
        explanations=tuple(explanations),
        closest=closest,
        ruled_out=tuple(ruled_out),
        unchecked=tuple(unchecked),
        stopped=stopped,
    )


def _prepared(
    candidates: Iterator[Candidate],
    prepare: Prepare,
    options: SearchOptions,
    farthest: Callable[[], float],
) -> Iterator[Candidate]:
    """The same candidates, with one for each worker prepared beyond the present one."""
    coming: deque[Candidate] = deque()
    while True:
        for candidate in islice(candidates, options.workers.count + 1 - len(coming)):
            coming.append(candidate)
            if not options.budget.spent:
                prepare(candidate)
        if not coming or options.distance(coming[0]) > farthest():
            return
        yield coming.popleft()


def _nearest_first(options: SearchOptions, farthest: Callable[[], float]) -> Iterator[Candidate]:
    """Every set once, by distance and then by standing.

    A set grows only by transforms that come later in the catalogue. That does the work of the
    paper's closed list, which is to skip permutations, and needs no memory.
    """
    catalogue = options.catalogue
    targets = [transform.target for transform in catalogue]
    frontier: list[tuple[float, int, tuple[int, ...]]] = [(0, 0, ())]
    while frontier and frontier[0][0] <= farthest():
        _, standing, members = heapq.heappop(frontier)
        candidate = tuple(catalogue[member] for member in members)
        if candidate:
            yield candidate
        if len(members) == options.depth:
            continue
        taken = {targets[member] for member in members}
        for index in range(members[-1] + 1 if members else 0, len(catalogue)):
            if targets[index] not in taken:
                transform = catalogue[index]
                further = options.distance((*candidate, transform))
                if further <= farthest():
                    entry = (further, standing + transform.standing, (*members, index))
                    heapq.heappush(frontier, entry)
