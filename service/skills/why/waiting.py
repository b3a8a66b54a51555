"""Getting a query's answer: at once, or from a job while the conversation goes on."""

import uuid
from dataclasses import replace

from howcome.rl_explain import Answer
from howcome.service.catalogue.agents import Agent
from howcome.service.jobs.searches import search_key
from howcome.service.messages import Button, Message, Reading
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside
from howcome.service.skills.why.answers import conclude, open_question
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.skills.why.exchanges import opened
from howcome.service.skills.why.rule_lessons import without_rule_lesson
from howcome.service.state.inquiry import Inquiry, Query, SearchJob, Told, Viewpoint

MAX_JOBS = 2


def about(agent: Agent, text: str) -> str:
    """Lead a text with the name of the agent that it is about."""
    return conversation_with(agent).about(text)


def led_by(lead: str, outcome: Outcome) -> Outcome:
    """Put some words before the first message."""
    first, *rest = outcome.messages
    return replace(outcome, messages=(replace(first, text=lead + first.text), *rest))


def inquire(
    request: Request, query: Query, gloss: str = "", *, is_about_a_step: bool = True
) -> Outcome:
    """Answer a query, and put its moment in focus. The `gloss` says how the question was read."""
    viewpoint = Viewpoint(query.agent, query.start, query.step if is_about_a_step else 1)
    person = opened(request.person, query.agent, Told.ANSWER, request.text)
    request = replace(request, person=person.with_focus(viewpoint=viewpoint))
    lead = about(request.catalogue.agents[query.agent], gloss and f"{gloss}\n\n")
    reading = Reading(query.agent, query.step, query.plan[query.step - 1 :])
    return replace(led_by(lead, answer_or_wait(request, query)), reading=reading)


def answer_or_wait(request: Request, query: Query) -> Outcome:
    """Answer a query now if that is quick, and else make it a job."""
    person = without_rule_lesson(request.person).with_focus(agent=query.agent, inquiry=None)
    request = replace(request, person=person)
    if any(job.query == query for job in person.focus.jobs):
        return report_progress(request)
    agent = request.catalogue.agents[query.agent_key]
    if answer := request.searches.quickly(agent, query):
        return _conclude(request, agent, query, answer)
    if outcome := conversation_with(agent).rephrased(request, query):
        return outcome
    if len(person.focus.jobs) >= MAX_JOBS:
        return while_waiting(request, say("too_many_searches", limit=MAX_JOBS))
    job = SearchJob(uuid.uuid4().hex, query, search_key(agent, query))
    person = person.with_focus(paused=True, jobs=(*person.focus.jobs, job))
    return while_waiting(replace(request, person=person), say("searching"))


def _conclude(request: Request, agent: Agent, query: Query, answer: Answer) -> Outcome:
    better = conversation_with(agent, answer).reconsidered(request, query, answer)
    return better or conclude(request, Inquiry.opened(query), answer)


def report_progress(request: Request) -> Outcome:
    """Say how far the person's searches have come."""
    if not request.person.focus.jobs:
        return aside(request, say("no_search"))
    nodes = request.searches.nodes_tried(request.person.focus.jobs)
    return while_waiting(
        request, say("search_progress", nodes=nodes) if nodes else say("search_starting")
    )


def deliver(request: Request) -> Outcome:
    """The gateway sends the id of a job that has ended. The turn that tells it also removes it.

    A question of the bot's that is open stays open: the result is then told whole, and no more.
    """
    person = request.person.with_focus(draft=request.draft, offer=request.offer)
    ended = next((job for job in person.focus.jobs if job.id == request.text), None)
    if ended is None:
        return Outcome(person, ())
    others = tuple(job for job in person.focus.jobs if job is not ended)
    request = replace(request, person=request.person.with_focus(jobs=others))
    agent = request.catalogue.agents.get(ended.query.agent_key)
    answer = request.searches.stored(agent, ended.query) if agent else None
    done = say("search_done", agent=agent.title) if agent and answer else say("search_failed")
    if question := _awaited(request):
        told = Message(f"{done} {answer.text}" if answer else done)
        late = Inquiry.opened(ended.query, told=(0,) if answer and answer.explanations else ())
        last = late if answer and answer.verdict else person.focus.last_answer
        person = request.person.with_focus(draft=request.draft, last_answer=last)
        return Outcome(person, (told, question))
    if agent is None or answer is None:
        return aside(request, done)
    request = replace(request, person=without_rule_lesson(request.person))
    outcome = _conclude(request, agent, ended.query, answer)
    # The person has named no agent by waiting, so the one that they last spoke of stays in focus.
    after = outcome.person and outcome.person.with_focus(agent=person.focus.agent or agent.name)
    return replace(outcome, person=after, messages=(Message(done), *outcome.messages))


def _awaited(request: Request) -> Message | None:
    lead = say("search_done_meanwhile")
    if request.draft and request.draft.question:
        question = request.draft.question
        return replace(question, text=f"{lead} {question.text}")
    return open_question(request, lead)


def while_waiting(request: Request, text: str) -> Outcome:
    """Say something, with buttons to follow a search or to cancel it."""
    buttons = (
        Button(say("button_search_progress"), "search_progress"),
        Button(say("button_cancel"), "cancel_search"),
    )
    return Outcome(request.person, (Message(text, buttons),))
