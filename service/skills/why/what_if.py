""" "What if ...?": a changed world, or another action."""

from dataclasses import replace

from howcome.service.catalogue.agents import Agent
from howcome.service.skills import questions
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.why.addressee import agent_named, agents_with_its_words, taught_agent
from howcome.service.skills.why.asking import answer_question, answer_why, read_by_rules
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.skills.why.exchanges import last_exchange
from howcome.service.skills.why.reading.amounts import (
    is_only_an_amount,
    supposed,
    values_in,
    with_amount,
)
from howcome.service.skills.why.reading.changes import Change, read_change
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.matcher import find, rewritten, without
from howcome.service.skills.why.reading.results import Understood
from howcome.service.skills.why.reading.subjects import Subject
from howcome.service.skills.why.reading.syntax import parse
from howcome.service.skills.why.rule_lessons import with_agent
from howcome.service.skills.why.subject_matter import subject_in
from howcome.service.state.inquiry import Told


def what_if(request: Request) -> Outcome:
    """Answer a what-if. "And at 1%?" changes the amount of the one before."""
    focus = request.person.focus
    agent = agent_named(request) or _implied(request)
    if agent is None:
        return questions.answer_question(request)
    inquiry = focus.inquiry if focus.inquiry and focus.inquiry.query.agent == agent.name else None
    person = with_agent(request.person, agent.name).with_focus(inquiry=inquiry)
    request = replace(request, person=person)
    clause, is_bare = supposed(request.text), is_only_an_amount(request.text)
    asked = with_last_question(request, agent) if is_bare else ""
    if asked and _was_on_a_threshold(request, agent):
        return answer_question(replace(request, text=f"what if {asked}"))
    if is_bare and (whole := asked or _with_last_what_if(request, agent)):
        clause, is_bare = whole, False
    elif (exchange := last_exchange(request)) and not without(clause, "function"):
        deed = without(normalised(exchange.question), "function")  # "What if it could?"
        clause = f"{clause} {deed}"
    elif _is_another_action(request, agent, clause):
        why_not = replace(request, text=f"why not {clause}", person=request.person.with_pause())
        return answer_why(why_not, wants_outcome=True)
    return conversation_with(agent).what_if(request, clause, is_bare=is_bare)


def with_last_question(request: Request, agent: Agent) -> str:
    """Give a bare amount to the number or the threshold that was just asked about, if any."""
    exchange = last_exchange(request)
    if exchange is None or exchange.told not in (Told.FACT, Told.COMPARISON, Told.OFFER):
        return ""
    if normalised(request.text) in normalised(exchange.reply).split():  # It quotes a figure.
        return ""
    asked = without(normalised(exchange.question), "what_if", "asking_value")
    clause = with_amount(asked, request.text)
    is_possible = conversation_with(agent).allows(request, clause)
    return clause if is_possible or _was_on_a_threshold(request, agent) else ""


def _was_on_a_threshold(request: Request, agent: Agent) -> bool:
    exchange = last_exchange(request)
    if exchange is None or exchange.told is not Told.COMPARISON or not exchange.question:
        return False
    return subject_in(replace(request, text=exchange.question), agent).subject is Subject.THRESHOLD


def _with_last_what_if(request: Request, agent: Agent) -> str:
    last = request.person.focus.supposition
    return with_amount(last.clause, request.text) if last and last.agent == agent.name else ""


def _implied(request: Request) -> Agent | None:
    """The agent in focus, unless only one other world has the words and allows the change."""
    if request.teaching:
        return taught_agent(request)

    def allows(agent: Agent) -> bool:
        return isinstance(read_change(agent, request.text, request.catalogue.embed), Change)

    others, in_focus = list(filter(allows, agents_with_its_words(request))), request.agent
    return others[0] if in_focus and len(others) == 1 and not allows(in_focus) else in_focus


def _is_another_action(request: Request, agent: Agent, clause: str) -> bool:
    """ "What if it went north?" changes no rule, and asks what "why not north?" does.

    No change to a world is made at one step, so a clause that names a step is always of this kind.
    """
    if not agent.actions:
        return False
    is_at_a_step = any(moment.step for moment in parse(clause).moments)
    if is_at_a_step and not any(find(kind, clause) for kind in ("costs", "pays", "denied")):
        return True
    conversation = conversation_with(agent)
    is_a_change = conversation.allows(request, clause)
    if is_a_change and (conversation.has_episodes or find("through", clause)):
        return False
    if not find("doing", clause) or find("not_an_action", rewritten(clause, "idioms")):
        return False
    if not (conversation.has_rules or values_in(clause, 1)):
        return True  # It gives no number a value, and a world that is run has no rule to lift.
    if find("way", clause) and not is_a_change:
        return True
    return isinstance(read_by_rules(request, agent, f"why not {clause}"), Understood)
