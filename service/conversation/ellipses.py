"""Completes a message that leans on the last reply about an agent: "and one step later?"."""

from dataclasses import replace

from howcome.service.catalogue.agents import Agent
from howcome.service.conversation.meaning import AgentRequest
from howcome.service.skills.skill import Request
from howcome.service.skills.why.asking import read_by_rules
from howcome.service.skills.why.reading.amounts import is_only_an_amount
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.matcher import find, without
from howcome.service.skills.why.reading.results import Understood
from howcome.service.skills.why.reading.syntax import names_only_a_moment


def completed(request: Request, agent: Agent, sentence: str) -> AgentRequest | None:
    """Give the whole request that the last sentence of a message stands for, if there is one."""
    plain = normalised(sentence)
    correction = find("correcting", plain)
    said = correction.after.strip(" ,") if correction else plain
    request = replace(request, text=said)
    found = (
        _awaited_yes_or_no(request)
        or _supposition(request, agent, is_correction=bool(correction))
        or _expectation(request, agent, is_correction=bool(correction))
        or _proposal(request, agent)
        or _sight(request)
    )
    return AgentRequest(*found, agent.name, is_named=False) if found else None


def _awaited_yes_or_no(request: Request) -> tuple[str, str] | None:
    """After "did you know ...?", a remark may end in the answer."""
    inquiry, last = request.person.focus.inquiry, request.text.rpartition(" , ")[2]
    acts = {"agreeing": "rule_known", "denying": "rule_not_known"}
    act = next((act for kind, act in acts.items() if last and not without(last, kind)), None)
    return (act, request.text) if act and inquiry and inquiry.asking else None


def _supposition(request: Request, agent: Agent, *, is_correction: bool) -> tuple[str, str] | None:
    said, last = request.text, request.person.focus.supposition
    if is_correction and said.startswith("if "):
        return "what_if", f"what {said}"
    has_size = any(find(kind, said) for kind in ("amount", "more", "less"))
    if not (last and last.is_latest and last.agent == agent.name and has_size):
        return None
    if is_only_an_amount(said):
        return "what_if", said
    going_on = find("and_with", said)
    return ("what_if", f"what if {going_on.after}") if going_on and not going_on.before else None


def _expectation(request: Request, agent: Agent, *, is_correction: bool) -> tuple[str, str] | None:
    said, last = request.text, request.person.focus.last_answer
    if is_correction and names_only_a_moment(said):
        return "why", f"and {said}"
    if last is None or last.query.agent != agent.name:
        return None
    if find("next_step", said) and not without(said, "next_step", "frame"):
        return "next_step", said
    if names_only_a_moment(moment := without(said, "same_again")) and moment != said:
        return "why", f"and {moment}"
    question = f"why not {said}"
    is_read = is_correction and isinstance(read_by_rules(request, agent, question), Understood)
    return ("why", question) if is_read else None


def _proposal(request: Request, agent: Agent) -> tuple[str, str] | None:
    """ "Isn't down faster?" and "would it do better if it went right?" ask "why not?"."""
    praise = find("improving", request.text)
    if praise is None or find("why", request.text):
        return None
    own, _, rival = f"{praise.before} {praise.after}".partition(" than ")
    way = without(own, "negation", "auxiliary", "if")
    question = f"why not {way} instead of {rival}" if rival else f"why not {way}"
    is_read = isinstance(read_by_rules(request, agent, question), Understood)
    return ("why", question) if is_read and without(way, "function") else None


def _sight(request: Request) -> tuple[str, str] | None:
    """In "show me that one", it is the episode that has just been named."""
    is_bare = find("turning", request.text) and not without(request.text, "turning", "frame")
    return ("show", request.text) if is_bare and request.text.startswith("show") else None
