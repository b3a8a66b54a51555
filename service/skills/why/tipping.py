"""The value of one number of a solved world at which the agent takes another way."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise

from howcome.rl_explain import InputError
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.counterfactual import best_trajectory
from howcome.rl_explain.phrases import paragraph
from howcome.service.catalogue.agents import Agent
from howcome.service.phrases import say
from howcome.service.skills.skill import Request
from howcome.service.skills.why.reading.amounts import with_amount
from howcome.service.skills.why.reading.changes import Change, read_change
from howcome.service.skills.why.reading.matcher import find
from howcome.service.state.inquiry import Plan

SECONDS = 8
_PERCENTS = (0.1, 0.2, 0.5, *range(1, 100))
_AMOUNTS = (*range(50), *range(50, 201, 10))
_STRIDE = 12  # So many values are passed over at first, and searched only if the way changes.
_MOST_TOLD = 2

_Way = tuple[str, Plan]
"""A change as a clause after "if", and the best way under it."""


def tipping_points(request: Request, agent: Agent, clause: str) -> str:
    """Give the amount of a what-if's clause other values, and say where the best way changes."""
    is_share, deadline = find("share", clause), time.monotonic() + SECONDS
    values = [f"{it}%" for it in _PERCENTS] if is_share else [str(it) for it in _AMOUNTS]

    @cache
    def way_at(place: int) -> _Way | None:
        supposed = f"if {with_amount(clause, values[place])}"
        change = read_change(agent, supposed, request.catalogue.embed)
        with suppress(InputError):
            if isinstance(change, Change):
                best = best_trajectory(change.world, deadline)
                return change.belief, tuple(move.action for move in best)
        return None

    places = [at for at in (*range(0, len(values), _STRIDE), len(values) - 1) if way_at(at)]
    if len(places) < 2:
        return ""
    turns = [it for pair in pairwise(places) for it in _turns(way_at, agent.actions, *pair)]
    told = [
        say("tips_at", kept=kept[0], belief=other[0], way=paths.whole(agent.world, other[1]))
        for kept, other in turns
    ]
    if told or any(way and way[1] != agent.actions for way in map(way_at, places)):
        return paragraph(*told[-_MOST_TOLD:])
    lowest, highest = (way[0] for way in map(way_at, (places[0], places[-1])) if way)
    return say("never_tips", lowest=lowest, highest=highest)


def _turns(
    way_at: Callable[[int], _Way | None], usual: Plan, low: int, high: int
) -> Iterator[tuple[_Way, _Way]]:
    """Bisect for pairs of neighbouring values, of which only the first keeps the usual way."""
    first, last = way_at(low), way_at(high)
    if not (first and last) or first[1] == last[1]:
        return
    middle = (low + high) // 2
    if middle > low and way_at(middle):
        yield from _turns(way_at, usual, low, middle)
        yield from _turns(way_at, usual, middle, high)
    elif usual in (first[1], last[1]):
        yield (first, last) if first[1] == usual else (last, first)
