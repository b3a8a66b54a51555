"""Showing agents: which there are, and what one does."""

from dataclasses import replace

from howcome.explainer import Signal
from howcome.phrases.english import listed
from howcome.rl_explain.render.rules import suggested_way
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills import lessons
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import interrupt
from howcome.service.skills.why import runs
from howcome.service.skills.why.reading.agents import agent_named
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.matcher import find, without
from howcome.service.skills.why.reading.vocabulary import vocabulary_of
from howcome.service.state.inquiry import Viewpoint


def list_agents(request: Request) -> Outcome:
    """Name the agents that can be asked about."""
    agents = list(request.catalogue.agents.values())
    text = say("agents", agents=listed(agent.title for agent in agents))
    buttons = tuple(Button(say("button_show", agent=agent.title), "show") for agent in agents[:4])
    return Outcome(request.person, (Message(text, buttons),))


def asks_how_it_fares(request: Request) -> bool:
    """Tell whether a text asks only how the episodes of the agent in focus go.

    "Why does it crash?" and "show me episode 3" name no action to compare with.
    """
    sentence = normalised(request.text)
    if request.teaching or not find("performance", sentence) or find("if", sentence):
        return False
    agent = request.agent
    if agent is None or not agent.is_run or find("negation", sentence):
        return False
    vocabulary = vocabulary_of(agent.run_world, request.catalogue.embed)
    sentence = vocabulary.without_names(sentence, agent.names)
    is_of_it = find("the_agent", sentence)
    return bool(is_of_it) and not without(sentence, "episode", "performance", "frame")


def show(request: Request) -> Outcome:
    """Draw what an agent does, and put it in focus."""
    catalogue = request.catalogue
    agent = catalogue.agent_named_in(request.text) or agent_named(request)
    if agent is None and request.teaching:
        return lessons.respond(request, Signal.EXAMPLE)
    agent = agent or request.agent
    if agent is None:
        return list_agents(request)
    if agent.is_run:
        return runs.show(request, agent)
    person = request.person.with_focus(agent=agent.name, inquiry=None, viewpoint=Viewpoint())
    image = request.pictures.play(agent)
    text = f"{agent.world.description} {agent.tour.text}".strip()
    buttons: tuple[Button, ...] = (Button(say("button_rules", agent=agent.title), "teach"),)
    if usual := suggested_way(agent.world, agent.tour):
        buttons = (Button(say("button_why_not", way=usual), "why"), *buttons)
    return interrupt(replace(request, person=person), Message(text, buttons, image))
