""" "What if there were no walls?": the best trajectory in a changed model."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from howcome.phrases.english import capitalised
from howcome.rl_explain import InputError, World
from howcome.rl_explain.answer import Evidence
from howcome.rl_explain.exact.evidence import Chain, weigh
from howcome.rl_explain.model.dynamics import step
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.counterfactual import best_policy
from howcome.rl_explain.observer.parsing import write_state
from howcome.rl_explain.phrases import number, paragraph
from howcome.rl_explain.render.pictures.trace import trace
from howcome.rl_explain.solver.trajectory import trajectory
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import interrupt
from howcome.service.skills.why.answers import follow_up, open_question
from howcome.service.skills.why.conversation import Fact, conversation_with
from howcome.service.skills.why.exchanges import opened
from howcome.service.skills.why.fact_sheet import look_up
from howcome.service.skills.why.reading.amounts import with_amount
from howcome.service.skills.why.reading.changes import Change, of_it, read_change
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.matcher import find
from howcome.service.skills.why.reading.rules import rule_met
from howcome.service.skills.why.telling import tell
from howcome.service.skills.why.tipping import tipping_points
from howcome.service.skills.why.waiting import about
from howcome.service.state.inquiry import (
    Supposition,
    Told,
)

SECONDS = 5
_CERTAIN = 0.995


def what_if(request: Request, agent: Agent, clause: str, *, is_bare: bool) -> Outcome:
    """Answer for the change that a clause names, or offer the nearest ones."""
    if tips := _without_an_amount(request, agent, clause):
        return tell(request, agent, Message(tips))
    change = read_change(agent, f"if {clause}", request.catalogue.embed)
    if not isinstance(change, Change):
        buttons = tuple(Button(say("button_what_if", belief=near), "what_if") for near in change)
        phrase = "what_if_of_what" if is_bare else "what_if_unknown"
        text = say(phrase if buttons else "what_if_nothing")
        if rule := rule_met(agent.rulebook.transforms, of_it(agent, clause)):
            text = say("what_if_rule", fact=rule.fact)
        elif find("what_happens", normalised(request.text)):
            found = look_up(request, agent)
            rules = paragraph(say("rules_are"), conversation_with(agent).rules().text)
            text = found.worded if found and found.is_on_it else rules
        request = replace(request, person=request.person.with_focus(supposition=None))
        return tell(request, agent, Message(text, buttons), Told.OFFER)
    if _asks_for_the_consequence(request, clause, change):
        text = say("what_if_rule", fact=change.transforms[0].rule.fact)
        lift = Button(say("button_what_if", belief=change.belief), "what_if")
        return tell(request, agent, Message(text, (lift,)), Told.OFFER)
    person = request.person.with_focus(supposition=Supposition(agent.name, clause))
    person = opened(person, agent.name, Told.WHAT_IF, request.text)
    request, message = replace(request, person=person), _answer(request, agent, change)
    message = replace(message, text=about(agent, message.text))
    inquiry = person.focus.inquiry
    if inquiry is None or request.teaching:
        show = Button(say("button_show", agent=agent.title), "show")
        return interrupt(request, replace(message, buttons=(show,)))
    if question := open_question(request):
        return Outcome(person, (message, question))
    return follow_up(request, inquiry, message.text, message.image)


def supposed_outcome(request: Request, agent: Agent) -> Fact | None:
    """Tell again what the agent would do under the last what-if."""
    last = request.person.focus.supposition
    change = read_change(agent, f"if {last.clause}", request.catalogue.embed) if last else None
    return partial(_answer, request, agent, change) if isinstance(change, Change) else None


def _without_an_amount(request: Request, agent: Agent, clause: str) -> str:
    """For "what if it had less fuel?", say from which amounts on its way would change."""
    if find("amount", clause) or not (find("more", clause) or find("less", clause)):
        return ""
    if find("discount", clause):
        return tipping_points(request, agent, say("some_discount"))
    return tipping_points(request, agent, with_amount(clause, "1"))


def _asks_for_the_consequence(request: Request, clause: str, change: Change) -> bool:
    """ "What happens if a big disc goes on a small one?" does not ask for that to be allowed."""
    is_leave = change.transforms and "could" in change.belief.split()
    is_of_a_deed = find("what_happens", normalised(request.text)) and not find("lifting", clause)
    return bool(is_leave and is_of_a_deed)


def _answer(request: Request, agent: Agent, change: Change) -> Message:
    try:
        actions, evidence, is_own = _play(agent, change)
    except InputError:
        return Message(say("what_if_too_large", belief=change.belief))
    world, is_same = change.world, is_own and actions == agent.actions
    form = "what_if_same" if is_same else "what_if_other" if is_own else "what_if_best"
    way = paths.whole(world, actions)
    way = way if _ends(world, actions) else say("way_goes_on", way=way)
    text = capitalised(say(form, belief=change.belief, agent=world.agent_noun, way=way))
    text = paragraph(text, *_differences(agent, actions, evidence, world))
    if is_same and change.transforms:
        return Message(text)
    changed = replace(trace(world, say("way_what_if"), actions), without=_gone(change))
    return Message(text, image=request.pictures.play(agent, changed))


def _play(agent: Agent, change: Change) -> tuple[tuple[str, ...], Evidence | None, bool]:
    """What would be done, how it fares, and whether by the agent or by a solver in its place."""
    if not change.transforms:
        own = agent.started_at(write_state(agent.world, change.world.model.start)).tour.agent
        return own.actions, own.evidence, True
    graph, policy = best_policy(change.world, time.monotonic() + SECONDS)
    actions = tuple(move.action for move in trajectory(graph, policy))
    return actions, weigh(change.world, Chain.of(graph, policy)), agent.actor is None


def _ends(world: World, actions: tuple[str, ...]) -> bool:
    """Tell whether these actions end the episode, if each goes as it most often does."""
    state = world.model.start
    for name in actions:
        taken = step(world.model, state, world.model.named[name])
        if not taken.transitions or taken.likeliest.ends:
            return True
        state = taken.likeliest.state
    return False


def _differences(
    agent: Agent, actions: tuple[str, ...], evidence: Evidence | None, world: World
) -> Iterator[str]:
    """Say how the length, the chance of success and the worth of its way would change."""
    usual = agent.tour.agent.evidence
    if not (usual and evidence):
        return
    is_whole = usual.success > _CERTAIN and evidence.success > _CERTAIN
    if is_whole and len(actions) != len(agent.actions):
        yield say("length_changes", changed=len(actions), usual=len(agent.actions))
    if round(evidence.success, 2) != round(usual.success, 2):
        yield say("success_changes", changed=evidence.success, usual=usual.success)
    changed, real = (number(sum(it.returns.values())) for it in (evidence, usual))
    if changed != real and world.model.discount == agent.world.model.discount:
        yield say("worth_changes", changed=changed, usual=real)


def _gone(change: Change) -> tuple[str, ...]:
    """The things on the board that the changed world has none of."""
    board = change.world.board(change.world.model.start)
    nouns = [*(board.legend.values() if board else ()), "wall"]
    absent = change.belief.partition(" no ")[2]
    return tuple(noun for noun in nouns if stems(noun) and stems(noun) <= stems(absent))
