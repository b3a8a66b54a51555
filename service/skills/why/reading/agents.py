"""Which agent a message is about."""

import re

from howcome.service.catalogue.agents import Agent
from howcome.service.catalogue.names import mentions, words
from howcome.service.skills.skill import Request
from howcome.service.skills.why.reading.english import stems
from howcome.service.skills.why.reading.vocabulary import vocabulary_of


def agent_named(request: Request) -> Agent | None:
    """The agent that a message names. A word that fits the one in focus stays with that one.

    "The red taxi" is not the fuel taxi while the talk is of the two taxis.
    """
    in_focus, catalogue = request.agent, request.catalogue
    named = catalogue.agent_named_in(request.text, in_focus.name if in_focus else None)
    if named is None or in_focus is None or named is in_focus:
        return named
    sentence = words(request.text)
    found = mentions(sentence, {named.name: named.names})
    said = [" ".join(sentence[each.start : each.end]) for each in found]
    if any(each.split() == words(named.name) for each in said):
        return named
    own = vocabulary_of(in_focus.world, catalogue.embed).own_stems
    # Someone's own agent on a frozen lake is "on the ice" as well.
    is_same_world = stems(named.name.replace("-", " ")) <= own
    is_plain = not is_same_world and any(not stems(each) <= own for each in said)
    return named if is_plain else in_focus


def without_other_names(request: Request, name: str | None) -> str:
    """The text without "on the ice", where that could name another agent than this one."""
    other = request.catalogue.agent_named_in(request.text, name)
    if other is None or other.name == name:
        return request.text
    names = "|".join(map(re.escape, other.names))
    return re.sub(rf"^\W*(?:in|on) (?:the )?(?:{names})\b", "", request.text, flags=re.IGNORECASE)
