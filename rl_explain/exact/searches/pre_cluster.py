"""The paper's PRE+CLUSTER: PRE-TRAIN, less the transforms whose whole group changes nothing."""

from collections import defaultdict
from collections.abc import Sequence

from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.exact.problem import Problem
from howcome.rl_explain.exact.searches.actor_test import Runs
from howcome.rl_explain.exact.searches.pre_train import WarmStarts
from howcome.rl_explain.question import Candidate
from howcome.rl_explain.search.dijkstra import SearchOptions, SearchResult, dijkstra
from howcome.rl_explain.search.evaluation import Evaluation
from howcome.rl_explain.transforms.transform import Standing, Transform


def pre_cluster(problem: Problem, options: SearchOptions) -> SearchResult:
    """Search with warm starts, and prune the groups of transforms that change nothing."""
    pruning = _Pruning(problem, options)
    return dijkstra(options, pruning.test, pruning.prepare, baseline=problem.baseline.satisfaction)


class _Pruning:
    def __init__(self, problem: Problem, options: SearchOptions) -> None:
        self._problem = problem
        self._deadline = options.budget.deadline
        self._warm = WarmStarts(problem, options)
        self._groups = _groups(options.catalogue)
        self._ratios: dict[Candidate, float] = {(): problem.baseline.satisfaction}
        self._probes: dict[tuple[Candidate, Candidate], Runs | None] = {}
        self._mattered: dict[tuple[Candidate, Candidate], bool] = {}

    def test(self, candidate: Candidate) -> Evaluation | None:
        """A set is tried if some order of its transforms gets past the pruning."""
        for last in reversed(candidate):
            parent = tuple(transform for transform in candidate if transform is not last)
            if parent in self._ratios and self._matters(parent, self._groups[last]):
                evaluation = self._warm.test(candidate)
                self._ratios[candidate] = evaluation.satisfaction
                return evaluation
        return None

    def prepare(self, candidate: Candidate) -> None:
        """Start what the test of the catalogue's own order will need first."""
        key = parent, group = candidate[:-1], self._groups[candidate[-1]]
        if self._mattered.get(key):
            self._warm.prepare(candidate)
        elif parent in self._ratios and key not in self._mattered and key not in self._probes:
            runs = self._probes[key] = self._probe(parent, group)
            if runs:
                runs.start(0)

    def _matters(self, parent: Candidate, group: Candidate) -> bool:
        """Whether the group, all at once, changes the parent's satisfaction ratio in one run."""
        key = parent, group
        if key not in self._mattered:
            runs = self._probes.pop(key) if key in self._probes else self._probe(parent, group)
            self._mattered[key] = not runs or runs.evaluate(0).satisfaction != self._ratios[parent]
        return self._mattered[key]

    def _probe(self, parent: Candidate, group: Candidate) -> Runs | None:
        """The runs under the whole group, unless they could save no work."""
        taken = {transform.target for transform in parent}
        members = [transform for transform in group if transform.target not in taken]
        if len(members) < 2:
            return None
        # Of a grid of numbers, the last is the largest change, and stands for the rest.
        compound = (*parent, *{transform.target: transform for transform in members}.values())
        cap = len(members) * len(self._problem.real.graph)
        try:
            solution = self._problem.solve(compound, self._deadline, max_states=cap)
        except TooManyStatesError:
            return None
        return self._warm.runs(compound, solution)


def _groups(catalogue: Sequence[Transform]) -> dict[Transform, Candidate]:
    """Transforms of one kind and standing are a group, and so are the values of one number.

    Others that contradict each other, as the outcomes of one die do, stand alone.
    """
    by_target: dict[str, list[Transform]] = defaultdict(list)
    for transform in catalogue:
        by_target[transform.target].append(transform)
    groups: dict[tuple[str, Standing], list[Transform]] = defaultdict(list)
    for transform in catalogue:
        if transform.standing is Standing.NUMBER:
            name = transform.target
        else:
            name = transform.kind if len(by_target[transform.target]) == 1 else transform.id
        groups[name, transform.standing].append(transform)
    return {member: tuple(group) for group in groups.values() for member in group}
