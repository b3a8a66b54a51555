"""Stopping the search that a person names."""

from collections.abc import Sequence
from dataclasses import replace

from howcome.service.catalogue.names import mentions, words
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import DeclinedError, Outcome, Request
from howcome.service.skills.small_talk import aside
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.matcher import find, without
from howcome.service.skills.why.reading.syntax import lone_number
from howcome.service.skills.why.waiting import while_waiting
from howcome.service.state.inquiry import Detail, PartialQuery, SearchJob


def cancel(request: Request) -> Outcome:
    """Stop the search that is named, or all if asked to. Where that is unclear, ask which."""
    jobs = request.person.focus.jobs
    if not jobs:
        return aside(request, say("no_search"))
    meant = _named(request, jobs)
    if meant is None and len(jobs) == 1:
        return _stop(request, jobs)
    if meant:
        return _stop(request, meant)
    titles = [_title(request, number, job) for number, job in enumerate(jobs, 1)]
    titles += [say("button_all_searches")] if len(jobs) > 1 else []
    text = say("which_search" if meant is None else "not_that_search")
    question = Message(text, tuple(Button(title, "answer") for title in titles))
    draft = PartialQuery(request.text, missing=Detail.SEARCH, question=question)
    return Outcome(request.person.with_focus(draft=draft), (question,))


def take_choice(request: Request) -> Outcome:
    """Take the message as the answer to "which search?", if it names one."""
    if meant := _named(request, request.person.focus.jobs):
        return _stop(request, meant)
    raise DeclinedError


def _named(request: Request, jobs: Sequence[SearchJob]) -> Sequence[SearchJob] | None:
    """The searches that the text picks out, which may be none; None if it leaves that open."""
    agents = request.catalogue.agents
    said = words(normalised(request.text))
    names = {
        job.query.agent: agent.names for job in jobs if (agent := agents.get(job.query.agent))
    }
    found = mentions(said, names)
    taken = {position for mention in found for position in mention.positions}
    rest = " ".join(word for position, word in enumerate(said) if position not in taken)
    meant = [job for job in jobs if not found or job.query.agent in {it.name for it in found}]
    places = "all_searches", "first_search", "second_search", "last_search"
    if without(rest, *places, "cancelling", "frame"):
        # With one search, "cancel" in any words means that one, unless they name something else.
        is_another = found or find("search", rest) or request.catalogue.agent_named_in(rest)
        return () if is_another else None
    if find("negation", without(rest, "cancelling")) and (found or find("search", rest)):
        return ()
    if find("all_searches", rest):
        return meant
    if find("second_search", rest):
        return jobs[1:] if jobs[-1] in meant else ()
    if find("last_search", rest):
        return meant[-1:]
    if find("first_search", rest) or lone_number(rest) == 1:
        return meant[:1]
    return meant if found and len(meant) == 1 else None


def _stop(request: Request, stopped: Sequence[SearchJob]) -> Outcome:
    left = tuple(job for job in request.person.focus.jobs if job not in stopped)
    request = replace(request, person=request.person.with_focus(jobs=left))
    if left and (agent := request.catalogue.agents.get(stopped[0].query.agent)):
        return while_waiting(request, say("search_cancelled_one", agent=agent.title))
    return aside(request, say("search_cancelled"))


def _title(request: Request, number: int, job: SearchJob) -> str:
    agent = request.catalogue.agents.get(job.query.agent)
    return say("button_search", number=number, agent=agent.title if agent else job.query.agent)
