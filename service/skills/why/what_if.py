""" "What if there were no walls?": the agent's best trajectory under another rule."""

import re
import time
from dataclasses import replace

import numpy as np

from howcome.phrases.english import capitalised
from howcome.rl_explain import InputError, Transform, World, configure_world
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.counterfactual import best_trajectory, transformed
from howcome.rl_explain.render.pictures.trace import trace
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills import questions
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import interrupt
from howcome.service.skills.why.answers import follow_up
from howcome.service.skills.why.reading import normalised

SECONDS = 5
SIMILAR_ENOUGH = 0.6
OPTIONS = 4

_OPENING = re.compile(r"^.*?\b(?:if|suppose|supposing|imagine)\b(?: that)? ?")
_LIFTING = re.compile(
    r"\b(?:no|not|never|nothing|\w+n ?t|without|free|anywhere|any|unlimited|infinite|endless"
    r"|through|gone|removed?|ignored?|off)\b"
)
_SMALL_WORDS = {
    "a",
    "the",
    "it",
    "there",
    "were",
    "could",
    "did",
    "no",
    "not",
    "never",
    "up",
    "of",
}
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def what_if(request: Request) -> Outcome:
    named = request.catalogue.agent_named_in(request.text, request.person.focus.agent)
    in_focus = request.agent
    agent = named or (None if request.teaching else in_focus)
    if agent is None:
        return questions.answer_question(request)
    same_agent = agent is in_focus
    inquiry = request.person.focus.inquiry if same_agent else None
    person = request.person.with_focus(agent=agent.name, inquiry=inquiry)
    request, message = replace(request, person=person), _answer(request, agent)
    if inquiry and not (inquiry.asking or message.buttons):
        return follow_up(request, inquiry, message.text, message.image)
    return interrupt(request, message)


def _answer(request: Request, agent: Agent) -> Message:
    clause = _OPENING.sub("", normalised(request.text))
    if started := _other_start(agent.world, clause):
        return _compare(request, agent, *started)
    ranked = _by_likeness(request, agent, clause)
    for likeness, transform in ranked[:OPTIONS]:
        if likeness >= SIMILAR_ENOUGH and _agrees(request.text, clause, transform.rule.without):
            return _compare(
                request, agent, transformed(agent.world, transform), transform.rule.without
            )
    beliefs = {transform.rule.subject: transform.rule.without for _, transform in reversed(ranked)}
    nearest = list(dict.fromkeys(beliefs[each.rule.subject] for _, each in ranked))[:OPTIONS]
    buttons = tuple(Button(say("button_what_if", belief=each), "what_if") for each in nearest)
    return Message(say("what_if_unknown"), buttons)


def _other_start(world: World, clause: str) -> tuple[World, str] | None:
    """Having 20 fuel, or none, changes the start and no rule."""
    clause = re.sub(r"\b(had|has|started with) no\b", r"\1 0", clause)
    for feature in world.model.features:
        name = re.escape(normalised(feature.name))
        pattern = rf"\b(\d+) (?:units of )?{name}\b|\b{name} (?:were|was|is|started at) (\d+)\b"
        stated = re.search(pattern, clause)
        value = stated and (stated[1] or stated[2])
        if value and value in map(str, feature.values):
            belief = say("other_start", feature=feature.name, value=value)
            return configure_world(world, state=f"{feature.name}={value}"), belief
    return None


def _by_likeness(request: Request, agent: Agent, clause: str) -> list[tuple[float, Transform]]:
    transforms = agent.rulebook.transforms
    if not transforms:
        return []
    beliefs = request.catalogue.embed([normalised(each.rule.without) for each in transforms])
    likeness = beliefs @ request.catalogue.embed([clause])[0]
    return [(float(likeness[index]), transforms[index]) for index in np.argsort(-likeness)]


def _agrees(text: str, clause: str, belief: str) -> bool:
    """Embeddings find "more walls" as near to "no walls" as can be, and 2 as near to 10."""
    if normalised(belief) == clause:
        return True
    if numbers := _NUMBER.findall(belief):
        return numbers[0] in _NUMBER.findall(text) + clause.split()
    said = {word[:4] for word in clause.split()}
    own = [word[:4] for word in normalised(belief).split() if word not in _SMALL_WORDS]
    if _NUMBER.search(clause) or 2 * sum(word in said for word in own) <= len(own):
        return False
    return bool(_LIFTING.search(clause)) == bool(_LIFTING.search(normalised(belief)))


def _compare(request: Request, agent: Agent, world: World, belief: str) -> Message:
    try:
        actions = tuple(move.action for move in best_trajectory(world, time.monotonic() + SECONDS))
    except InputError:
        return Message(say("what_if_too_large", belief=belief))
    words = {"belief": belief, "agent": world.agent_noun, "way": paths.whole(world, actions)}
    if actions == agent.actions:
        return Message(capitalised(say("what_if_same", **words)))
    text = say("what_if_other" if agent.actor is None else "what_if_best", **words)
    traces = [agent.trace, trace(world, say("way_what_if"), actions)]
    return Message(capitalised(text), image=request.pictures.draw(agent.world, traces))
