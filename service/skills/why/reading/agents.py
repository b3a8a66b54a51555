"""Which agent a message is about."""

from howcome.service.catalogue.agents import Agent
from howcome.service.catalogue.names import mentions, words
from howcome.service.skills.skill import Request
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.matcher import find
from howcome.service.skills.why.reading.vocabulary import vocabulary_of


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
