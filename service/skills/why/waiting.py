"""Getting a query's answer: at once, or from a job while the conversation goes on."""

import uuid
from dataclasses import replace

from howcome.service.jobs.searches import search_key
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside
from howcome.service.skills.why.answers import introduce
from howcome.service.state.inquiry import Query, SearchJob

MAX_JOBS = 2


def inquire(request: Request, query: Query) -> Outcome:
    person = request.person.with_focus(agent=query.agent, inquiry=None)
    request = replace(request, person=person)
    if any(job.query == query for job in person.focus.jobs):
        return report_progress(request)
    agent = request.catalogue.agents[query.agent]
    if answer := request.searches.quickly(agent, query):
        return introduce(request, query, answer)
    if len(person.focus.jobs) >= MAX_JOBS:
        return _while_waiting(request, say("too_many_searches", limit=MAX_JOBS))
    job = SearchJob(uuid.uuid4().hex, query, search_key(agent, query))
    person = person.with_focus(paused=True, jobs=(*person.focus.jobs, job))
    return _while_waiting(replace(request, person=person), say("searching"))


def report_progress(request: Request) -> Outcome:
    if not request.person.focus.jobs:
        return aside(request, say("no_search"))
    nodes = request.searches.nodes_tried(request.person.focus.jobs)
    return _while_waiting(
        request, say("search_progress", nodes=nodes) if nodes else say("search_starting")
    )


def cancel(request: Request) -> Outcome:
    text = say("search_cancelled" if request.person.focus.jobs else "no_search")
    return aside(replace(request, person=request.person.with_focus(jobs=())), text)


def deliver(request: Request) -> Outcome:
    """The gateway sends the id of a job that has ended. The turn that tells it also removes it."""
    ended = next((job for job in request.person.focus.jobs if job.id == request.text), None)
    if ended is None:
        return Outcome(request.person, ())
    others = tuple(job for job in request.person.focus.jobs if job is not ended)
    request = replace(request, person=request.person.with_focus(jobs=others))
    agent = request.catalogue.agents.get(ended.query.agent)
    answer = request.searches.stored(agent, ended.query) if agent else None
    if agent is None or answer is None:
        return aside(request, say("search_failed"))
    outcome = introduce(request, ended.query, answer)
    return replace(
        outcome, messages=(Message(say("search_done", agent=agent.title)), *outcome.messages)
    )


def _while_waiting(request: Request, text: str) -> Outcome:
    buttons = (
        Button(say("button_search_progress"), "search_progress"),
        Button(say("button_cancel"), "cancel_search"),
    )
    return Outcome(request.person, (Message(text, buttons),))
