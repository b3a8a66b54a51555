"""Taking a why-question, and asking back until it is clear what is meant."""

import re
from dataclasses import replace

from howcome.phrases.english import capitalised
from howcome.rl_explain.model.dynamics import step as attempt
from howcome.rl_explain.observer import paths
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Image, Message
from howcome.service.phrases import say
from howcome.service.skills import questions
from howcome.service.skills.skill import DeclinedError, Outcome, Request
from howcome.service.skills.small_talk import aside
from howcome.service.skills.why.grounding import (
    Unclear,
    ground,
    step_in,
    usual_plan_from,
    vocabulary,
)
from howcome.service.skills.why.reading import (
    actions_in,
    is_about_an_agent,
    lone_number,
    normalised,
    read_question,
)
from howcome.service.skills.why.waiting import inquire
from howcome.service.state.inquiry import Detail, PartialQuery, Plan

MAX_OPTIONS = 7
DETAIL_INTENT = "answer"


def answer_why(request: Request) -> Outcome:
    named = request.catalogue.agent_named_in(request.text, request.person.focus.agent)
    if not (named or is_about_an_agent(request.text)):
        if request.teaching:
            return questions.answer_question(request)
        if request.agent is None and (outcome := questions.answered(request)):
            return outcome
    name = named.name if named else request.person.focus.agent
    partial = PartialQuery(request.text, name if name in request.catalogue.agents else None)
    earlier = request.draft
    expects = read_question(request.text).expected is not None
    if expects and earlier and earlier.missing is Detail.EXPECTATION and earlier.agent == name:
        # "I expected north" is a question in itself, but here it answers the bot's.
        return _pursue(request, _with_detail(request, earlier) or partial)
    return _pursue(request, partial)


def answer_question(request: Request) -> Outcome:
    """Outside a lesson, a question that names no topic is about the agent last spoken of."""
    catalogue = request.catalogue
    agent = catalogue.agent_named_in(request.text, request.person.focus.agent) or request.agent
    if request.teaching or agent is None or catalogue.topic_named_in(request.text):
        return questions.answer_question(request)
    if re.search(r"\b(?:why|how come)\b", request.text.casefold()):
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
    outcome = _pursue(request, request.draft)
    return replace(outcome, messages=(Message(say("not_a_detail")), *outcome.messages))


def _with_detail(request: Request, partial: PartialQuery) -> PartialQuery | None:
    agent = request.catalogue.agents.get(partial.agent or "")
    if agent is None:
        named = request.catalogue.agent_named_in(request.text)
        return replace(partial, agent=named.name) if named else None
    if partial.missing is Detail.STEP:
        step = step_in(agent, request.text)
        return replace(partial, step=step) if step else None
    said = normalised(request.text)
    expected = _option(partial, said) or actions_in(said, vocabulary(agent.world))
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
    if not agent.run:
        return aside(request, agent.tour.text)
    grounded = ground(agent, partial)
    if not isinstance(grounded, Unclear):
        return inquire(request, grounded)
    if grounded.detail is Detail.STEP:
        return _ask_for_step(request, replace(partial, step=None), agent, grounded)
    return _ask_for_expectation(request, replace(partial, step=grounded.steps[0]), agent, grounded)


def _ask_for_step(
    request: Request, partial: PartialQuery, agent: Agent, unclear: Unclear
) -> Outcome:
    steps = unclear.steps or range(1, len(agent.run) + 1)
    titles = [say("button_step", step=step) for step in steps[:MAX_OPTIONS]]
    text = f"{unclear.note} {say('which_step')}".strip()
    image = request.pictures.draw(agent.world, [agent.trace])
    return _ask(request, replace(partial, missing=Detail.STEP), text, titles, image)


def _ask_for_expectation(
    request: Request, partial: PartialQuery, agent: Agent, unclear: Unclear
) -> Outcome:
    step = unclear.steps[0]
    options = {
        capitalised(paths.opening(agent.world, plan)[0]): plan
        for plan in _alternatives(agent, step)
    }
    text = say(
        "which_action",
        step=step,
        agent=agent.world.agent_noun,
        action=agent.run[step - 1].action.phrase,
    )
    by_words = {normalised(title): plan for title, plan in options.items()}
    partial = replace(partial, missing=Detail.EXPECTATION, options=by_words)
    return _ask(request, partial, f"{unclear.note} {text}".strip(), list(options))


def _alternatives(agent: Agent, step: int) -> list[Plan]:
    """What people usually expect from this step on, and each other action possible there."""
    taken, model = agent.run[step - 1], agent.world.model
    others = [
        (name,)
        for name, action in model.named.items()
        if name != taken.action.name and attempt(model, taken.state, action).unmet is None
    ]
    return [plan for plan in (usual_plan_from(agent, step), *others) if plan][:MAX_OPTIONS]


def _ask(
    request: Request,
    partial: PartialQuery,
    text: str,
    titles: list[str],
    image: Image | None = None,
) -> Outcome:
    buttons = tuple(Button(title, DETAIL_INTENT) for title in titles)
    return Outcome(
        request.person.with_focus(
            draft=partial, agent=partial.agent or request.person.focus.agent
        ),
        (Message(capitalised(text), buttons, image),),
    )
