"""From a question in words to a plan in the agent's world, or to the detail that is missing."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from howcome.rl_explain import InputError, World
from howcome.rl_explain.model.board import Cell
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.counterfactual import approach, best_trajectory, transformed
from howcome.rl_explain.observer.parsing import parse_plan
from howcome.rl_explain.transforms.transform import Standing
from howcome.service.catalogue.agents import Agent
from howcome.service.catalogue.names import best_match
from howcome.service.phrases import say
from howcome.service.skills.why.reading import (
    WhyQuestion,
    actions_in,
    lone_number,
    normalised,
    read_question,
)
from howcome.service.state.inquiry import Detail, PartialQuery, Plan, Query

_CELL = re.compile(r"\b(?:row |at |from )(\d{1,6}) (?:and )?(?:col |column )?(\d{1,6})\b")
_START = re.compile(r"\b(?:start|beginning|outset|at 1st)\b")
_END = re.compile(r"\b(?:the end|last (?:step|move|turn))\b")


@dataclass(frozen=True)
class Unclear:
    """The detail to ask for. `note` says why, and `steps` are the ones that may be meant."""

    detail: Detail
    note: str = ""
    steps: tuple[int, ...] = ()


def ground(agent: Agent, partial: PartialQuery) -> Query | Unclear:
    usual = normalised(usual_question(agent))
    if usual and normalised(partial.text).endswith(f"not {usual}"):
        return Query(agent.name, _usual_plan(agent))
    question = read_question(partial.text)
    words = vocabulary(agent.world)
    expected = partial.expected or actions_in(question.expected or "", words)
    seen = actions_in(question.seen, words)[:1]
    step = partial.step or _step_by_feature(agent, partial.text) or _step(agent, question, seen)
    if isinstance(step, Unclear):
        return step
    if not 1 <= step <= len(agent.run):
        note = say("no_such_step", agent=agent.world.agent_noun, steps=len(agent.run))
        return Unclear(Detail.STEP, note)
    if expected:
        # Someone who says when it should have acted means on the spot.
        meant = expected if step > 1 else _with_approach(agent, expected)
    elif seen == agent.actions[step - 1 : step] and question.expected is None:
        usual_plan = usual_plan_from(agent, step)
        meant = () if usual_plan[:1] == seen else usual_plan
        if not meant and (unaware := _query_without(agent, seen[0])):
            return unaware
    else:
        meant = ()
    if not meant:
        note = "" if question.expected is None else say("unknown_action")
        return Unclear(Detail.EXPECTATION, note, (step,))
    return Query(agent.name, agent.actions[: step - 1] + meant, step, inferred=meant != expected)


def step_in(agent: Agent, text: str) -> int | None:
    """The step that an answer to "at which step?" names."""
    phrase = normalised(text)
    return lone_number(phrase) or read_question(text).step or _step_at(agent, phrase)


def usual_question(agent: Agent) -> str:
    """What follows "why not" in the question that the bot suggests, or nothing."""
    plan = _usual_plan(agent)
    return paths.opening(agent.world, plan)[0] if plan else ""


def usual_plan_from(agent: Agent, step: int) -> Plan:
    """What people tend to expect in this world, unless it departs from the agent earlier."""
    plan = _usual_plan(agent)
    return plan[step - 1 :] if plan[: step - 1] == agent.actions[: step - 1] else ()


@cache
def vocabulary(world: World) -> Mapping[str, tuple[str, ...]]:
    return {
        name: tuple(
            {normalised(each) for each in (name, action.phrase, *world.action_words.get(name, ()))}
        )
        for name, action in world.model.named.items()
    }


def _usual_plan(agent: Agent) -> Plan:
    question = agent.tour.question
    return parse_plan(agent.world, question).actions if question else ()


def _step(agent: Agent, question: WhyQuestion, seen: Plan) -> int | Unclear:
    if question.step is not None:
        return question.step
    if question.moment:
        return _step_at(agent, question.moment) or Unclear(Detail.STEP)
    if not seen or seen == agent.actions[:1]:
        return 1
    runs = groupby(enumerate(agent.actions, 1), key=lambda numbered: numbered[1])
    steps = tuple(next(run)[0] for action, run in runs if action == seen[0])
    if len(steps) == 1:
        return steps[0]
    phrase = agent.world.model.named[seen[0]].phrase
    note = say(
        "does_often" if steps else "does_never", agent=agent.world.agent_noun, action=phrase
    )
    return Unclear(Detail.STEP, note, steps)


def _step_at(agent: Agent, moment: str) -> int | None:
    """The first step taken at a place or after an action, if the agent has one."""
    if cell := _CELL.search(moment):
        return _first_step_from(agent, {(int(cell[1]), int(cell[2]))})
    if _START.search(moment):
        return 1
    if _END.search(moment):
        return len(agent.run)
    done = actions_in(moment, vocabulary(agent.world))
    if done and re.search(r"\b(?:after|once)\b", moment):
        return agent.actions.index(done[-1]) + 2 if done[-1] in agent.actions else None
    board = agent.world.board(agent.world.model.start)
    if board is None:
        return None
    marks = set(board.cells.values())
    mark = best_match(
        moment, {mark: [noun] for mark, noun in board.legend.items() if mark in marks}
    )
    return _first_step_from(agent, {cell for cell, each in board.cells.items() if each == mark})


def _first_step_from(agent: Agent, cells: set[Cell]) -> int | None:
    for number, step in enumerate(agent.run, 1):
        board = agent.world.board(step.state)
        if board and cells & set(board.movers.values()):
            return number
    return None


def _query_without(agent: Agent, deed: str) -> Query | None:
    """For a deed such as refuelling: what someone who misses the rule behind it would expect.

    Their plan may depart from the agent before the action, since it has no need to go there.
    """
    world = agent.world
    rules = (each for each in agent.rulebook.by_subject.values() if each.standing is Standing.RULE)
    for transform in () if world.is_move(deed) else rules:
        with suppress(InputError):
            plan = tuple(move.action for move in best_trajectory(transformed(world, transform)))
            pairs = enumerate(zip(plan, agent.actions, strict=False), 1)
            parting = next((step for step, (theirs, own) in pairs if theirs != own), None)
            if parting and deed not in plan:
                return Query(agent.name, plan, parting, inferred=True)
    return None


def _step_by_feature(agent: Agent, text: str) -> int | Unclear | None:
    """The step that "on day 2" names, in a world with a feature `day`."""
    sentence = normalised(text)
    for feature in agent.world.model.features:
        stated = re.search(
            rf"\b(?:on|at|in|with) {re.escape(normalised(feature.name))} (\d+)", sentence
        )
        if stated and feature not in agent.world.place and feature.name != "step":
            fits = (
                n
                for n, each in enumerate(agent.run, 1)
                if str(feature.read(each.state)) == stated[1]
            )
            return next(fits, Unclear(Detail.STEP))
    return None


def _with_approach(agent: Agent, expected: Plan) -> Plan:
    if agent.world.is_move(expected[0]):
        return expected
    return approach(agent.world, agent.world.model.start, expected[0]) + expected
