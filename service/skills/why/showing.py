"""Showing agents: which there are, and what one does."""

from howcome.explainer import Signal
from howcome.phrases.english import listed
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills import lessons
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.why.addressee import agent_named
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.matcher import without
from howcome.service.skills.why.reading.vocabulary import vocabulary_of
from howcome.service.skills.why.waiting import led_by


def list_agents(request: Request) -> Outcome:
    """Name the agents that can be asked about."""
    agents = list(request.catalogue.agents.values())
    titles = [agent.title for agent in agents]
    text = say("agents", agents=listed(titles)) if titles else say("no_agents")
    buttons = tuple(Button(say("button_show", agent=agent.title), "show") for agent in agents[:4])
    return Outcome(request.person, (Message(text, buttons),))


def show(request: Request) -> Outcome:
    """Draw what an agent does, and put it in focus."""
    catalogue = request.catalogue
    agent = catalogue.agent_named_in(request.text) or agent_named(request)
    if agent is None and request.teaching:
        return lessons.respond(request, Signal.EXAMPLE)
    if agent is None and request.agent and _names_something_else(request, request.agent):
        return led_by(f"{say('no_such_agent')} ", list_agents(request))
    agent = agent or request.agent
    if agent is None:
        return list_agents(request)
    return conversation_with(agent).show(request)


def _names_something_else(request: Request, agent: Agent) -> bool:
    """Whether a request to be shown has a word that is neither of showing nor of this world."""
    kinds = "episode", "turning", "sight", "repeating"
    last = normalised(request.text).rpartition(" , ")[2]  # What comes before it is an aside.
    said = stems(without(last, *kinds, "relation", "steps", "frame"))
    world = agent.view.world
    own = stems(" ".join([*agent.words, *agent.names, world.agent_noun]))
    own |= vocabulary_of(world, request.catalogue.embed).own_stems
    return bool(said - own)
