"""An agent that leaves its choice to chance, as it does with epsilon or dropout left on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from howcome.rl_explain import global_generators
from howcome.rl_explain.actors.controller import Controller, Situation
from howcome.rl_explain.answer import Diagnosis, DiagnosisKind
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.rollouts.branch import Branch
from howcome.rl_explain.rollouts.experiments import Experiments, gain
from howcome.rl_explain.rollouts.runner import Runner
from howcome.rl_explain.rollouts.standing import returns_of
from howcome.rl_explain.worlds.gym.attributes import numbers_in

_TIMES = 11
_STEPS_WATCHED, _MOST_EPISODES = 30, 10
_STEPS, _FEWEST_SEEDS, _MOST_SEEDS = 2_000, 10, 60
_ROUNDING = 1e-4


class Steadied(Controller):
    """Asks an agent several times, and takes its commonest answer, or else the median."""

    batched = False
    remembers = True

    def __init__(self, agent: Controller) -> None:
        self._agent = agent

    def act(self, situations: Sequence[Situation]) -> Sequence[Any]:
        answers = self.answers(situations)
        if np.asarray(answers[0]).dtype.kind == "f":
            return [np.median(answers, axis=0).astype(np.asarray(answers[0]).dtype)]
        written = list(map(repr, answers))
        return [answers[written.index(Counter(written).most_common(1)[0][0])]]

    def answers(self, situations: Sequence[Situation]) -> list[Any]:
        """Ask the agent again and again about one situation."""
        return [self._agent.act(situations)[0] for _ in range(_TIMES)]


class _Watched(Steadied):
    """Keeps all the answers, which are given under a `luck` of its own."""

    def __init__(self, agent: Controller, luck: int) -> None:
        super().__init__(agent)
        self._luck = luck
        self.given: list[list[list[float]]] = []

    def answers(self, situations: Sequence[Situation]) -> list[Any]:
        with global_generators.kept():
            global_generators.seed(2 * len(self.given) + self._luck)
            answers = super().answers(situations)
        self.given.append([numbers_in(answer).tolist() for answer in answers])
        return answers


def is_random(runner: Runner) -> bool:
    """Tell whether the user's code answers one observation in several ways, by chance.

    A memory changes the answers too. But it does so alike in two runs if it is reset, and if not,
    it drifts in one direction or takes turns.
    """
    if not runner.controller.may_draw:
        return False
    try:
        first = _watch(runner, 0)
        return any(map(_is_irregular, first)) and first != _watch(runner, 1)
    except InputError:  # It cannot be asked twice in one step.
        return False


def random_choices(experiments: Experiments) -> Iterator[Diagnosis]:
    """Name an agent whose usual choice earns more than its draws. If not, that is only a clue."""
    runner = experiments.runner
    if not is_random(runner):
        return
    count = np.clip(_STEPS / experiments.evaluator.overall.steps.mean, _FEWEST_SEEDS, _MOST_SEEDS)
    seeds = experiments.seeds(int(count))
    if not (runs := experiments.played_by(Steadied(runner.controller), seeds)):
        return
    evidence = returns_of(experiments, runs)
    if gain(experiments.own(seeds), runs)[0] > 0:
        yield Diagnosis(DiagnosisKind.RANDOM_CHOICES, "run", evidence)
    else:
        experiments.note("random", evidence)


def _watch(runner: Runner, luck: int) -> list[list[list[float]]]:
    watched = _Watched(runner.controller, luck)
    watching = Runner(runner.world, watched, runner.budget)
    for seed in range(_MOST_EPISODES):
        if (left := _STEPS_WATCHED - len(watched.given)) > 0:
            watching.first(Branch(seed, until=left))
    return watched.given


def _is_irregular(answers: list[list[float]]) -> bool:
    """Look past the first answer, which a memory of the last observation may still sway."""
    series = np.array(answers[1:])
    changes = np.diff(series, axis=0)
    turns = ((changes > _ROUNDING).any(axis=0) & (changes < -_ROUNDING).any(axis=0)).any()
    periods = range(1, len(series) - 1)
    return bool(turns) and not any(np.allclose(series[n:], series[:-n]) for n in periods)
