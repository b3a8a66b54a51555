"""A trajectory as a picture needs it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice, pairwise

from howcome.rl_explain.answer import Behaviour, Explanation
from howcome.rl_explain.model import State
from howcome.rl_explain.model.board import MAX_CELLS, Board, Cell
from howcome.rl_explain.model.dynamics import Step, replay
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.paths import hazard, is_mishap, until_mishap
from howcome.rl_explain.phrases import say

MAX_STEPS = 200
_RUNS_LISTED = 24


@dataclass(frozen=True)
class Trace:
    """`states` holds the start and the state after each step. `mishap` befalls the last step.

    Attributes:
        without: The things on the board that its world lacks: "hole".
        given: How many steps the person gave, if `sequel` says where the others come from.
        first: The number of its first step.
    """

    title: str
    phrases: tuple[str, ...]
    states: tuple[State, ...]
    mishap: str = ""
    without: tuple[str, ...] = ()
    given: int = MAX_STEPS
    sequel: str = ""
    first: int = 1

    def numbered_steps(self) -> list[str]:
        """Such as "1-2 drive east", "3 refuel"."""
        steps, first = [], self.first
        runs = groupby(enumerate(self.phrases), key=lambda step: (step[1], step[0] < self.given))
        for (phrase, _), run in runs:
            last = first + len(list(run)) - 1
            lead = f"{self.sequel}: " if first == self.first + self.given else ""
            numbers = str(first) if first == last else f"{first}-{last}"
            steps.append(f"{lead}{numbers} {phrase}")
            first = last + 1
        return steps if len(steps) <= _RUNS_LISTED else [*steps[:_RUNS_LISTED], "..."]


def trace(world: World, title: str, actions: Iterable[str]) -> Trace:
    """Follow actions along their likeliest outcomes, up to the first that fails or ends badly."""
    path = list(until_mishap(replay(world.model, islice(actions, MAX_STEPS))))
    states = (step.likeliest.state if step.transitions else step.state for step in path)
    return Trace(
        title,
        tuple(map(_phrase, path)),
        (world.model.start, *states),
        _mishap(path[-1]) if path and is_mishap(path[-1]) else "",
        first=world.steps_before + 1,
    )


def expected_trace(world: World, expected: Behaviour, found: Explanation | None = None) -> Trace:
    """What was expected, going on as it would under an explanation, or else with the best play."""
    actions = found.continuing(expected.actions) if found else expected.actions
    is_continued = len(actions) > len(expected.actions)
    then = () if is_continued else expected.then
    traced = trace(world, say("picture.expected"), actions + then)
    if len(traced.phrases) <= len(expected.actions):
        return traced
    sequel = say("picture.sequel.belief" if is_continued else "picture.sequel.best")
    return replace(traced, given=len(expected.actions), sequel=sequel)


def _phrase(step: Step) -> str:
    harm = step.likeliest.outcome.harm if step.transitions else None
    return say("and", most=step.action.phrase, last=harm.event) if harm else step.action.phrase


def _mishap(step: Step) -> str:
    rule = step.unmet.rule if step.unmet else hazard(step.likeliest) if step.transitions else None
    if rule and rule.event:
        return say("mishap", event=rule.event)
    return say("impossible", action=step.action.phrase)


def boards(world: World, traced: Trace) -> list[Board]:
    """The board of each state; none if the world has no grid, or one too large to draw."""
    start = world.board(traced.states[0])
    fits = start and len(start.cells) <= MAX_CELLS
    drawn = filter(None, map(world.board, traced.states)) if fits else ()
    return [board.without(traced.without) for board in drawn]


def arrivals(states: Sequence[Board], first: int) -> dict[Cell, list[int]]:
    """The steps that bring an agent to each cell."""
    steps: dict[Cell, list[int]] = defaultdict(list)
    for number, (before, after) in enumerate(pairwise(states), first):
        for mark, cell in after.movers.items():
            if cell != before.movers.get(mark) and number not in steps[cell]:
                steps[cell].append(number)
    return steps
