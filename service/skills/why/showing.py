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
from howcome.service.skills.why.addressee import agent_named
from howcome.service.state.inquiry import Viewpoint


def list_agents(request: Request) -> Outcome:
    """Name the agents that can be asked about."""
    agents = list(request.catalogue.agents.values())
    text = say("agents", agents=listed(agent.title for agent in agents))
    buttons = tuple(Button(say("button_show", agent=agent.title), "show") for agent in agents[:4])
    return Outcome(request.person, (Message(text, buttons),))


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
