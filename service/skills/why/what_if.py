""" "What if there were no walls?": the best trajectory in a changed world."""

import time
from dataclasses import replace

from howcome.phrases.english import capitalised
from howcome.rl_explain import InputError
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.counterfactual import best_trajectory
from howcome.rl_explain.observer.parsing import write_state
from howcome.rl_explain.render.pictures.trace import trace
from howcome.service.catalogue.agents import Agent
from howcome.service.catalogue.rule_levels import rules_topic
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills import questions
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import interrupt
from howcome.service.skills.why import runs
from howcome.service.skills.why.answers import follow_up, open_question
from howcome.service.skills.why.reading.agents import agent_named
from howcome.service.skills.why.reading.changes import Change, read_change
from howcome.service.skills.why.reading.english import stems

SECONDS = 5


def what_if(request: Request) -> Outcome:
    in_focus = request.agent
    agent = agent_named(request) or (_taught(request) if request.teaching else in_focus)
    if agent is None:
        return questions.answer_question(request)
    if agent.is_run:
        return runs.what_if(request, agent)
    inquiry = request.person.focus.inquiry if agent is in_focus else None
    person = request.person.with_focus(agent=agent.name, inquiry=inquiry)
    request, message = replace(request, person=person), _answer(request, agent)
    if inquiry is None or request.teaching or message.buttons:
        return interrupt(request, message)
    if question := open_question(request):
        return Outcome(person, (message, question))
    return follow_up(request, inquiry, message.text, message.image)


def _taught(request: Request) -> Agent | None:
    """The agent whose rules the lesson in hand is about."""
    topic = request.course.topic.id if request.course else None
    agents = request.catalogue.agents
    return next((agents[name] for name in agents if rules_topic(name) == topic), None)


def _answer(request: Request, agent: Agent) -> Message:
    change = read_change(agent, request.text, request.catalogue.embed)
    if not isinstance(change, Change):
        buttons = tuple(Button(say("button_what_if", belief=each), "what_if") for each in change)
        return Message(say("what_if_unknown" if buttons else "what_if_nothing"), buttons)
    try:
        actions, is_own = _actions(agent, change)
    except InputError:
        return Message(say("what_if_too_large", belief=change.belief))
    world = change.world
    words = {
        "belief": change.belief,
        "agent": world.agent_noun,
        "way": paths.whole(world, actions),
    }
    if is_own and actions == agent.actions and not change.is_start:
        return Message(capitalised(say("what_if_same", **words)))
    changed = replace(trace(world, say("way_what_if"), actions), without=_gone(change))
    image = request.pictures.play(agent, changed)
    return Message(
        capitalised(say("what_if_other" if is_own else "what_if_best", **words)), image=image
    )


def _actions(agent: Agent, change: Change) -> tuple[tuple[str, ...], bool]:
    """What would be done, and whether by the agent itself or by a solver in its place."""
    if change.is_start:
        return agent.started_at(write_state(agent.world, change.world.model.start)).actions, True
    best = best_trajectory(change.world, time.monotonic() + SECONDS)
    return tuple(move.action for move in best), agent.actor is None


def _gone(change: Change) -> tuple[str, ...]:
    """The things on the board that the changed world has none of."""
    board = change.world.board(change.world.model.start)
    nouns = [*(board.legend.values() if board else ()), "wall"]
    absent = change.belief.partition(" no ")[2]
    return tuple(noun for noun in nouns if stems(noun) and stems(noun) <= stems(absent))
