"""Requests that name an agent in full. Rasa knows no agent, and may take a name for anything."""

import re
from functools import partial

from howcome.service.catalogue.names import words
from howcome.service.skills.skill import Outcome, Request, Skill
from howcome.service.skills.why.asking import answer_why
from howcome.service.skills.why.showing import show

_SHOW = re.compile(r"\s*(?:please )?show(?: me)? (.+)", re.IGNORECASE)
# As a click in a player words it.
_WHY_NOT = re.compile(r"\s*in (.+?), (?:at|starting) .+, why not ", re.IGNORECASE)
_PLAIN_WHY_NOT = re.compile(r"\bwhy (?:not|d\w+n.?t it|d\w+ it not)\b", re.IGNORECASE)


def unless_about_an_agent(skill: Skill) -> Skill:
    return partial(_by_name, skill)


def _by_name(skill: Skill, request: Request) -> Outcome:
    for pattern, asked_for in ((_SHOW, show), (_WHY_NOT, answer_why)):
        found = pattern.match(request.text) if request.confidence < 1 else None
        agent = request.catalogue.agent_named_in(found[1]) if found else None
        if found and agent and words(found[1]) in (words(agent.name), words(agent.title)):
            return asked_for(request)
    agent = None if request.teaching or request.confidence == 1 else request.agent
    # A simulator's actions may sound like anything: "why not order 5?".
    if agent and _PLAIN_WHY_NOT.search(request.text) and agent.is_run:
        return answer_why(request)
    return skill(request)
