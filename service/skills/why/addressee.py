"""Whom a message is for: the agent in focus, another agent, or a topic."""

from dataclasses import replace

from howcome.service.catalogue.agents import Agent
from howcome.service.catalogue.catalogue import agent_of_course
from howcome.service.catalogue.names import mentions, words
from howcome.service.skills.skill import Request
from howcome.service.skills.why.exchanges import has_lapsed
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.matcher import find, without
from howcome.service.skills.why.reading.vocabulary import vocabulary_of
from howcome.service.skills.why.rule_lessons import with_agent

ABOUT_A_WORLD = 0.31  # a cosine


def has_the_floor(request: Request) -> bool:
    """Tell whether the talk was lately of the agent in focus, and the message names no topic."""
    focus = request.person.focus
    is_on_a_topic = focus.course and not focus.paused and not agent_of_course(focus.course)
    if request.agent is None or request.teaching or is_on_a_topic or focus.browsing:
        return False
    return not (names_a_topic(request) or has_lapsed(request))


def names_a_topic(request: Request) -> bool:
    """Tell whether a message names a topic. Where tyres go flat, "a flat tyre" names none."""
    own = request.agent.words if request.agent else ()
    rest = " ".join(word for word in words(request.text) if word not in own)
    catalogue = request.catalogue
    return bool(catalogue.topic_named_in(request.text) and catalogue.topic_named_in(rest))


def taught_agent(request: Request) -> Agent | None:
    """Return the agent whose rules the lesson in hand is about."""
    return request.catalogue.agents.get(agent_of_course(request.person.focus.course or ""))


def turned_to(request: Request, agent: str) -> Request:
    """Put an agent in focus. A lesson waits meanwhile, and another agent's inquiry ends."""
    inquiry = request.person.focus.inquiry
    inquiry = inquiry if inquiry and inquiry.query.agent == agent else None
    person = with_agent(request.person, agent).with_pause().with_focus(inquiry=inquiry)
    return replace(request, person=person)


def agents_with_its_words(request: Request) -> list[Agent]:
    """List the other agents whose worlds have a word of the message that the one in focus lacks.

    A registered world is never left in this way, since its words are known only in part.
    """
    in_focus = request.agent
    if in_focus is None or in_focus.is_registered:
        return []
    own = vocabulary_of(in_focus.world, request.catalogue.embed).own_stems
    said = stems(without(normalised(request.text), "supposition"))
    others = (agent for agent in request.catalogue.agents.values() if not agent.is_registered)
    sharing = [] if said & own else [agent for agent in others if said & _stems_of(agent)]
    return [agent for agent in sharing if _is_about(request, agent)]


def _is_about(request: Request, agent: Agent) -> bool:
    """A shared word such as "middle" is not enough: the message must be near the description."""
    proper = (word for word in agent.world.description.split()[1:] if word.istitle())
    phrases = (action.phrase.rpartition(" ")[2] for action in agent.world.model.named.values())
    if stems(request.text) & stems(" ".join([*proper, *filter(str.istitle, phrases)])):
        return True
    message, description = request.catalogue.embed([request.text, agent.world.description])
    return float(message @ description) > ABOUT_A_WORLD


def _stems_of(agent: Agent) -> frozenset[str]:
    facts = (feature.rule.fact for feature in agent.world.model.features if feature.rule)
    return stems(" ".join([*agent.words, *facts]))


def agent_named(request: Request) -> Agent | None:
    """Find the agent that a message names. A word that fits the one in focus stays with that one.

    "The red taxi" is not the fuel taxi while the talk is of the two taxis, and "the frozen lake"
    is not the bundled one while it is of someone's own agent on such a lake.
    """
    in_focus, catalogue, sentence = request.agent, request.catalogue, normalised(request.text)
    named = catalogue.agent_named_in(request.text, in_focus.name if in_focus else None)
    if find("own_agent", sentence) and not (in_focus and in_focus.is_registered):
        registered = [agent for agent in catalogue.agents.values() if agent.is_registered]
        if len(registered) == 1 and (named or not in_focus):
            in_focus, named = registered[0], named or registered[0]
    if named is None or in_focus is None or named is in_focus or find("bundled", sentence):
        return named
    own = vocabulary_of(in_focus.world, catalogue.embed).own_stems
    if in_focus.is_registered and not named.is_registered and stems(named.name) <= own:
        return in_focus
    said = words(request.text)
    names = [said[found.start : found.end] for found in mentions(said, {named.name: named.names})]
    is_plain = any(name == words(named.name) or not stems(" ".join(name)) <= own for name in names)
    return named if is_plain else in_focus
