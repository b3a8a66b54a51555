"""A small decision tree that mimics the agent, shown only if it plays nearly as well."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from howcome.rl_explain.actors.controller import Controller, Situation
from howcome.rl_explain.answer import Tree
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.phrases import listed, number, say
from howcome.rl_explain.rollouts.branch import Branch
from howcome.rl_explain.rollouts.experiments import Experiments, mean_return
from howcome.rl_explain.rollouts.runner import Runner
from howcome.rl_explain.worlds.gym.attributes import Numbers
from howcome.rl_explain.worlds.gym.observations import ObservationLayout
from howcome.rl_explain.worlds.gym.world import RolloutWorld

_SIZES = (2, 4, 4, 8, 8)  # leaves; a size comes again with more labelled observations
MOST_INPUTS = 32
_CLOSE_FIT = 0.998  # the share of the same choices at which a tree is large enough
_MOST_LEAVES = 8
_KEPT = 0.9  # of the agent's lead over random actions
_SCREENING_SEEDS, _CONFIRMING_SEEDS = 3, 15


class _Test(NamedTuple):
    column: int
    is_above: bool
    threshold: float


@dataclass(frozen=True)
class _Leaf:
    tests: tuple[_Test, ...]
    action: str

    @property
    def is_possible(self) -> bool:
        return not any(
            test._replace(is_above=not test.is_above) in self.tests for test in self.tests
        )

    def holds(self, row: Numbers) -> bool:
        return all((row[test.column] > test.threshold) == test.is_above for test in self.tests)


class _TreePolicy(Controller):
    def __init__(
        self, world: RolloutWorld, layout: ObservationLayout, leaves: Sequence[_Leaf]
    ) -> None:
        self._layout, self._actions, self._leaves = layout, world.actions, leaves

    def act(self, situations: Sequence[Situation]) -> Sequence[Any]:
        rows = (self._layout.row(situation.observation) for situation in situations)
        names = (next(leaf.action for leaf in self._leaves if leaf.holds(row)) for row in rows)
        return [self._actions.action(name) for name in names]


@dataclass(frozen=True)
class Cut:
    """A threshold on an input that has been seen from `low` to `high`."""

    column: int
    name: str
    threshold: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class RuleSet:
    """A small decision tree, which makes a share `fit` of an agent's choices in the same way."""

    world: RolloutWorld
    layout: ObservationLayout
    leaves: tuple[_Leaf, ...]
    cuts: tuple[Cut, ...]
    fit: float

    def in_words(self, action: str | None = None) -> list[str]:
        """Word each rule, or those that lead to one action."""
        leaves = [leaf for leaf in self.leaves if action in (None, leaf.action)]
        return list(_rules(self.world, self.layout, leaves))

    def moved(self, cut: Cut, value: float) -> "RuleSet":
        """Give the same rules with one threshold at another value.

        It pushes along those on the same input that it passes, and a rule between them goes.
        """
        low, high = sorted((cut.threshold, value))

        def changed(test: _Test) -> _Test:
            is_passed = test.column == cut.column and low <= test.threshold <= high
            return test._replace(threshold=value) if is_passed else test

        leaves = (_Leaf(tuple(map(changed, leaf.tests)), leaf.action) for leaf in self.leaves)
        return replace(self, leaves=tuple(leaf for leaf in leaves if leaf.is_possible))

    def policy(self) -> Controller:
        """Give what acts by these rules."""
        return _TreePolicy(self.world, self.layout, self.leaves)


def mimic(experiments: Experiments) -> Tree | None:
    """Find the smallest tree that keeps most of a trained agent's lead over random actions."""
    if not _is_worth_trying(experiments):
        return None
    few = experiments.seeds(_SCREENING_SEEDS)
    others = experiments.seeds(_CONFIRMING_SEEDS, skip=_SCREENING_SEEDS)
    chance = experiments.random.returns.mean
    rows = list(experiments.rows)
    labels = [action for run in experiments.recorded for action in run.track.actions]
    for size in _SIZES:
        leaves = _fit(np.array(rows), np.array(labels), size)
        policy = _TreePolicy(experiments.world, experiments.layout, leaves)
        runner = Runner(experiments.world, policy, experiments.runner.budget)
        try:
            for seeds in (few, others):
                runs = list(runner.run(map(Branch, seeds)))
                own, theirs = mean_return(experiments.own(seeds)), mean_return(runs)
                if theirs - chance < _KEPT * (own - chance):
                    break
            else:
                rules = _rules(experiments.world, experiments.layout, leaves)
                return Tree(tuple(rules), theirs, own, len(runs))
            # As in DAgger, the agent labels what the tree has met in its worst episode.
            worst = runner.recorded(Branch(min(runs, key=lambda run: run.return_).seed))
        except InputError:  # The environment refuses one of the tree's actions.
            return None
        plan, layout = Plan(tuple(worst.track.actions)), experiments.layout
        asked = Branch(worst.seed, plan=plan, asks_throughout=True, layout=layout)
        track = experiments.runner.recorded(asked).track
        rows += track.rows
        labels += (own or taken for own, taken in zip(track.own, track.actions, strict=True))
    return None


def closest_rules(
    world: RolloutWorld, layout: ObservationLayout, rows: Numbers, actions: NDArray[np.str_]
) -> RuleSet:
    """Fit the smallest tree that makes nearly all these choices, or else the largest allowed."""
    for size in range(1, _MOST_LEAVES + 1):
        leaves = _fit(rows, actions, size)
        chosen = [next(leaf.action for leaf in leaves if leaf.holds(row)) for row in rows]
        if (fit := float(np.mean(actions == chosen))) >= _CLOSE_FIT:
            break
    tests = sorted({(test.column, test.threshold) for leaf in leaves for test in leaf.tests})
    low, high = rows.min(axis=0).tolist(), rows.max(axis=0).tolist()
    cuts = (Cut(at, layout.inputs[at].name, value, low[at], high[at]) for at, value in tests)
    return RuleSet(world, layout, tuple(leaves), tuple(cuts), fit)


def _is_worth_trying(experiments: Experiments) -> bool:
    """A function is a rule already, and a tree has neither a memory nor a mask."""
    controller, inputs = experiments.runner.controller, experiments.layout.inputs
    world = experiments.world
    if not (experiments.can_adapt and world.model.actions and world.simulator.repeats):
        return False
    if experiments.is_brief or controller.is_code or controller.is_erratic or controller.masked:
        return False
    if len(inputs) > MOST_INPUTS or any(one.is_region for one in inputs):
        return False
    own = experiments.evaluator.overall.returns
    return own.interval()[0] > experiments.random.returns.interval()[1]


def _fit(rows: Numbers, labels: NDArray[np.str_], size: int) -> list[_Leaf]:
    """Grow a tree best first, by Gini impurity. Two leaves with one action are joined."""
    parts: dict[tuple[_Test, ...], NDArray[np.int64]] = {(): np.arange(len(rows))}
    while len(parts) < size:
        cuts = {tests: _best_cut(rows[at], labels[at]) for tests, at in parts.items()}
        tests = max(cuts, key=lambda tests: cuts[tests][0])
        purer, column, threshold = cuts[tests]
        if purer <= 1e-9:
            break
        at = parts.pop(tests)
        for is_above in (False, True):
            inside = (rows[at, column] > threshold) == is_above
            parts[(*tests, _Test(column, is_above, threshold))] = at[inside]
    actions = {t: Counter(labels[at].tolist()).most_common(1)[0][0] for t, at in parts.items()}
    for depth in range(size, 0, -1):
        for tests in [t for t in actions if len(t) == depth and t[-1].is_above]:
            sibling = (*tests[:-1], tests[-1]._replace(is_above=False))
            if actions.get(sibling) == actions[tests]:
                actions[tests[:-1]] = actions.pop(tests)
                del actions[sibling]
    return [_Leaf(tests, action) for tests, action in sorted(actions.items())]


def _best_cut(rows: Numbers, labels: NDArray[np.str_]) -> tuple[float, int, float]:
    """Give the best gain in purity, with its column and threshold."""
    best = 0.0, 0, 0.0
    classes = labels[:, None] == np.unique(labels)
    total, sizes = classes.sum(axis=0), np.arange(1, len(rows))
    for column, values in enumerate(rows.T if len(rows) > 1 else ()):
        order = np.argsort(values)
        below, values = np.cumsum(classes[order], axis=0)[:-1], values[order]
        purity = (below**2).sum(axis=1) / sizes + ((total - below) ** 2).sum(axis=1) / sizes[::-1]
        purer = np.where(np.diff(values) > 0, purity - (total**2).sum() / len(rows), 0)
        at = int(purer.argmax())
        # The tree plays with the threshold that is shown.
        threshold = float(f"{(values[at] + values[at + 1]) / 2:.3g}")
        if purer[at] > best[0] and values[0] <= threshold < values[-1]:
            best = float(purer[at]), column, threshold
    return best


def _rules(
    world: RolloutWorld, layout: ObservationLayout, leaves: Sequence[_Leaf]
) -> Iterator[str]:
    for leaf in leaves:
        tightest = {(test.column, test.is_above): test for test in leaf.tests}
        conditions = [
            say(
                "split.above" if test.is_above else "tree.at_most",
                name=layout.inputs[test.column].name,
                value=number(test.threshold),
            )
            for test in tightest.values()
        ]
        action = world.actions.phrase(leaf.action)
        if conditions:
            yield say("tree.rule", conditions=listed(conditions), action=action)
        else:
            yield say("tree.always", action=action)
