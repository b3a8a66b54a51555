"""A trajectory as a picture needs it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, islice, pairwise

from howcome.rl_explain.model import State
from howcome.rl_explain.model.board import Board, Cell
from howcome.rl_explain.model.dynamics import replay
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.paths import hazard
from howcome.rl_explain.phrases import say

MAX_STEPS = 200
MAX_CELLS = 900
_RUNS_LISTED = 24


@dataclass(frozen=True)
class Trace:
    """`states` holds the start and the state after each step. `mishap` befalls the last step.

    `without` names the things on the board that its world lacks: "hole".
    """

    title: str
    phrases: tuple[str, ...]
    states: tuple[State, ...]
    mishap: str = ""
    without: tuple[str, ...] = ()

    def numbered_steps(self) -> list[str]:
        """Such as "1-2 drive east", "3 refuel"."""
        steps, first = [], 1
        for phrase, run in groupby(self.phrases):
            last = first + len(list(run)) - 1
            steps.append(f"{first} {phrase}" if first == last else f"{first}-{last} {phrase}")
            first = last + 1
        return steps if len(steps) <= _RUNS_LISTED else [*steps[:_RUNS_LISTED], "..."]


def trace(world: World, title: str, actions: Iterable[str]) -> Trace:
    """Follow actions along their likeliest outcomes, up to the first that fails or ends badly."""
    phrases, states, mishap = [], [world.model.start], ""
    for step in replay(world.model, islice(actions, MAX_STEPS)):
        phrases.append(step.action.phrase)
        states.append(step.likeliest.state if step.transitions else step.state)
        ending = hazard(step.likeliest) if step.transitions and step.likeliest.ends else None
        if ending or not step.transitions or (step.unmet and step.unmet.rule.without):
            rule = step.unmet.rule if step.unmet else ending
            event = rule.event if rule else ""
            mishap = say("mishap", event=event) if event else say("impossible", action=phrases[-1])
            break
    return Trace(title, tuple(phrases), tuple(states), mishap)


def boards(world: World, traced: Trace) -> list[Board]:
    """The board of each state; none if the world has no grid, or one too large to draw."""
    start = world.board(traced.states[0])
    fits = start and len(start.cells) <= MAX_CELLS
    drawn = filter(None, map(world.board, traced.states)) if fits else ()
    return [board.without(traced.without) for board in drawn]


def arrivals(states: Sequence[Board]) -> dict[Cell, list[int]]:
    """The steps that bring an agent to each cell."""
    steps: dict[Cell, list[int]] = defaultdict(list)
    for number, (before, after) in enumerate(pairwise(states), 1):
        for mark, cell in after.movers.items():
            if cell != before.movers.get(mark) and number not in steps[cell]:
                steps[cell].append(number)
    return steps
