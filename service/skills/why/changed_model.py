""" "What if there were no walls?": the best trajectory in a changed model."""

import time
from dataclasses import replace

from howcome.phrases.english import capitalised
from howcome.rl_explain import InputError
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.counterfactual import best_trajectory
from howcome.rl_explain.observer.parsing import write_state
from howcome.rl_explain.render.pictures.trace import trace
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import interrupt
from howcome.service.skills.why.answers import follow_up, open_question
from howcome.service.skills.why.fact_sheet import look_up
from howcome.service.skills.why.reading.changes import Change, of_it, read_change
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.matcher import find
from howcome.service.skills.why.reading.rules import rule_met
from howcome.service.skills.why.waiting import about
from howcome.service.state.inquiry import (
    Supposition,
)

SECONDS = 5


def what_if(request: Request, agent: Agent, clause: str, *, is_bare: bool) -> Outcome:
    """Answer for the change that a clause names, or offer the nearest ones."""
    inquiry = request.person.focus.inquiry
    change = read_change(agent, f"if {clause}", request.catalogue.embed)
    if not isinstance(change, Change):
        buttons = tuple(Button(say("button_what_if", belief=near), "what_if") for near in change)
        phrase = "what_if_of_what" if is_bare else "what_if_unknown"
        text = say(phrase if buttons else "what_if_nothing")
        if rule := rule_met(agent.rulebook.transforms, of_it(agent, clause)):
            text = say("what_if_rule", fact=rule.fact)
        elif find("what_happens", normalised(request.text)):
            found = look_up(request, agent)
            if found:
                text = found.text if found.is_sure else say("nearest", text=found.text)
        return interrupt(request, Message(about(agent, text), buttons))
    if _asks_for_the_consequence(request, clause, change):
        text = say("what_if_rule", fact=change.transforms[0].rule.fact)
        lift = Button(say("button_what_if", belief=change.belief), "what_if")
        return interrupt(request, Message(about(agent, text), (lift,)))
    person = request.person.with_focus(supposition=Supposition(agent.name, clause))
    request, message = replace(request, person=person), _answer(request, agent, change)
    message = replace(message, text=about(agent, message.text))
    if inquiry is None or request.teaching:
        return interrupt(request, message)
    if question := open_question(request):
        return Outcome(person, (message, question))
    return follow_up(request, inquiry, message.text, message.image)


def _asks_for_the_consequence(request: Request, clause: str, change: Change) -> bool:
    """ "What happens if a big disc goes on a small one?" does not ask for that to be allowed."""
    is_leave = change.transforms and "could" in change.belief.split()
    is_of_a_deed = find("what_happens", normalised(request.text)) and not find("lifting", clause)
    return bool(is_leave and is_of_a_deed)


def _answer(request: Request, agent: Agent, change: Change) -> Message:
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
    if is_own and actions == agent.actions and change.transforms:
        return Message(capitalised(say("what_if_same", **words)))
    changed = replace(trace(world, say("way_what_if"), actions), without=_gone(change))
    image = request.pictures.play(agent, changed)
    return Message(
        capitalised(say("what_if_other" if is_own else "what_if_best", **words)), image=image
    )


def _actions(agent: Agent, change: Change) -> tuple[tuple[str, ...], bool]:
    """What would be done, and whether by the agent itself or by a solver in its place."""
    if not change.transforms:
        return agent.started_at(write_state(agent.world, change.world.model.start)).actions, True
    best = best_trajectory(change.world, time.monotonic() + SECONDS)
    return tuple(move.action for move in best), agent.actor is None


def _gone(change: Change) -> tuple[str, ...]:
    """The things on the board that the changed world has none of."""
    board = change.world.board(change.world.model.start)
    nouns = [*(board.legend.values() if board else ()), "wall"]
    absent = change.belief.partition(" no ")[2]
    return tuple(noun for noun in nouns if stems(noun) and stems(noun) <= stems(absent))
