"""Taking a why-question, and asking back until it is clear what is meant."""

from dataclasses import replace

from howcome.phrases.english import capitalised
from howcome.rl_explain.observer import paths
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Image, Message
from howcome.service.phrases import say
from howcome.service.skills import questions
from howcome.service.skills.skill import DeclinedError, Outcome, Request
from howcome.service.skills.small_talk import aside
from howcome.service.skills.why import runs
from howcome.service.skills.why.reading.agents import agent_named, without_other_names
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.grounding import (
    MAX_OPTIONS,
    Unclear,
    ground,
    plan_in,
    step_in,
)
from howcome.service.skills.why.reading.second_reading import read_with_model
from howcome.service.skills.why.reading.syntax import (
    asks_why,
    is_about_an_agent,
    lone_number,
    parse,
)
from howcome.service.skills.why.waiting import inquire
from howcome.service.state.inquiry import Detail, PartialQuery, Plan

DETAIL_INTENT = "answer"


def answer_why(request: Request) -> Outcome:
    named = agent_named(request)
    name = named.name if named else request.person.focus.agent
    earlier = request.draft
    # "I expected north" is a question in itself, but here it answers the bot's.
    is_awaited = earlier and earlier.missing is Detail.EXPECTATION and earlier.agent == name
    if earlier and is_awaited and (completed := _with_detail(request, earlier)):
        return _pursue(request, completed)
    if not (named or is_about_an_agent(request.text)):
        if request.teaching:
            return questions.answer_question(request)
        if request.agent is None and (outcome := questions.answered(request)):
            return outcome
    known = name if name and name in request.catalogue.agents else None
    return _pursue(request, PartialQuery(without_other_names(request, known), known))


def answer_question(request: Request) -> Outcome:
    """Outside a lesson, a question that names no topic is about the agent last spoken of."""
    agent = agent_named(request) or request.agent
    if request.teaching or agent is None or request.catalogue.topic_named_in(request.text):
        return questions.answer_question(request)
    if agent.is_run:
        if asks_why(request.text):
            return answer_why(request)
    elif asks_why(request.text) or parse(normalised(request.text)).wanted:
        grounded = ground(agent, PartialQuery(request.text), request.catalogue.embed)
        if asks_why(request.text) or not isinstance(grounded, Unclear):
            return answer_why(request)
    return questions.answered(request) or aside(request, _about(agent))


def _about(agent: Agent) -> str:
    evidence = agent.tour.agent.evidence
    chance = say("success", chance=evidence.success) if evidence and evidence.success else ""
    return " ".join(filter(None, [say("about_agent"), agent.world.description, chance]))


def add_detail(request: Request) -> Outcome:
    """Take the message as the detail that was asked for, if it can be one."""
    partial = request.draft and _with_detail(request, request.draft)
    if partial is None:
        raise DeclinedError
    return _pursue(request, partial)


def ask_again(request: Request) -> Outcome:
    if request.draft is None:
        return aside(request, say("off_topic"))
    if asks_why(request.text):
        return answer_why(request)
    outcome = _pursue(request, request.draft)
    return replace(outcome, messages=(Message(say("not_a_detail")), *outcome.messages))


def _with_detail(request: Request, partial: PartialQuery) -> PartialQuery | None:
    """None if the message is no such detail. A new question is none, and starts afresh."""
    catalogue, said = request.catalogue, normalised(request.text)
    if asks_why(said):
        return None
    agent = catalogue.agents.get(partial.agent or "")
    if agent is None:
        named = catalogue.agent_named_in(request.text)
        return replace(partial, agent=named.name) if named else None
    if agent.is_run:
        return runs.with_detail(request, agent, partial)
    if partial.missing is Detail.STEP:
        step = step_in(agent, said, catalogue.embed)
        return replace(partial, step=step) if step else None
    if expected := _option(partial, said):
        return replace(partial, expected=expected)
    question = parse(said)
    if question.wanted and question.moments:
        return None
    agent = agent.started_at(partial.start)
    expected = plan_in(agent, question.wanted or said, partial.step or 1, catalogue.embed)
    return replace(partial, expected=expected) if expected else None


def _option(partial: PartialQuery, said: str) -> Plan | None:
    """The plan behind a button, named by its title or its place: "the second one"."""
    by_place = dict(enumerate(partial.options.values(), 1))
    return partial.options.get(said) or by_place.get(lone_number(said) or 0)


def _pursue(request: Request, partial: PartialQuery) -> Outcome:
    agents = request.catalogue.agents
    agent = agents.get(partial.agent or "")
    if agent is None:
        titles = [capitalised(each.title) for each in agents.values()]
        return _ask(request, replace(partial, missing=Detail.AGENT), say("which_agent"), titles)
    if agent.is_run:
        return runs.pursue(request, agent, partial)
    if not agent.actions:
        return aside(request, agent.tour.text)
    grounded = read_with_model(request.catalogue, agent, partial)
    if not isinstance(grounded, Unclear):
        return inquire(request, grounded.query, grounded.gloss)
    if grounded.detail is Detail.STEP:
        return _ask_for_step(request, replace(partial, step=None), agent, grounded)
    partial = replace(partial, step=grounded.steps[0], start=grounded.start)
    return _ask_for_expectation(request, partial, agent.started_at(grounded.start), grounded)


def _ask_for_step(
    request: Request, partial: PartialQuery, agent: Agent, unclear: Unclear
) -> Outcome:
    steps = unclear.steps or range(1, len(agent.actions) + 1)
    titles = [say("button_step", step=step) for step in steps[:MAX_OPTIONS]]
    text = f"{unclear.note} {say('which_step')}".strip()
    image = request.pictures.play(agent)
    return _ask(request, replace(partial, missing=Detail.STEP), text, titles, image)


def _ask_for_expectation(
    request: Request, partial: PartialQuery, agent: Agent, unclear: Unclear
) -> Outcome:
    step, world = unclear.steps[0], agent.world
    options = {capitalised(paths.opening(world, plan)[0]): plan for plan in unclear.plans}
    action = world.model.named[agent.actions[step - 1]].phrase
    text = say("which_action", step=step, agent=world.agent_noun, action=action)
    by_words = {normalised(title): plan for title, plan in options.items()}
    partial = replace(partial, missing=Detail.EXPECTATION, options=by_words)
    return _ask(request, partial, f"{unclear.note} {text}".strip(), list(options))


def _ask(
    request: Request,
    partial: PartialQuery,
    text: str,
    titles: list[str],
    image: Image | None = None,
) -> Outcome:
    buttons = tuple(Button(title, DETAIL_INTENT) for title in titles)
    question = Message(capitalised(text), buttons)
    agent = partial.agent or request.person.focus.agent
    person = request.person.with_focus(draft=replace(partial, question=question), agent=agent)
    return Outcome(person, (replace(question, image=image),))
