"""Questions on an agent's faults and its endings, and on how two agents compare."""

from howcome.rl_explain import InputError, explain
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.phrases import paragraph, paragraphs
from howcome.rl_explain.rollouts import input_wording
from howcome.rl_explain.worlds.gym.world import GymWorld
from howcome.service.catalogue.agents import Agent
from howcome.service.catalogue.names import mentions, words
from howcome.service.messages import Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Request
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.matcher import find

COMPARISON_SECONDS = 12


def compared(request: Request) -> tuple[Agent, Agent] | None:
    """Give the two agents that a message asks to compare. The one in focus need not be named."""
    if not find("two_agents", normalised(request.text)):
        return None
    agents = request.catalogue.agents
    found = mentions(words(request.text), {name: agents[name].own_names for name in agents})
    names = list(dict.fromkeys(mention.name for mention in found))
    if len(names) == 1 and request.agent and request.agent.name not in names:
        names.insert(0, request.agent.name)
    if len(names) != 2 or not all(agents[name].is_registered for name in names):
        return None
    return agents[names[0]], agents[names[1]]


def comparison(agent: Agent, other: Agent) -> Message:
    """Run both agents in the first one's environment."""
    one, two = agent.world, other.world
    if not (isinstance(one, GymWorld) and isinstance(two, GymWorld) and one.name == two.name):
        return Message(say("not_comparable", other=other.title))
    try:
        with two.simulator.lock:  # It guards the other agent too.
            rival = other.actor or Optimal()
            answer = explain(one, agent=agent.actor, versus=rival, budget=COMPARISON_SECONDS)
    except InputError:  # Its message may name the server's files.
        return Message(say("not_comparable", other=other.title))
    return Message(f"{say('compared_with', other=other.title)} {answer.text}")


def faults(agent: Agent) -> Message:
    """Tell what the checks found wrong with the agent, or that they found nothing."""
    tour = agent.tour
    conversation = conversation_with(agent)
    slips = paragraph(*(moment.text for moment in tour.moments if moment.loss < 0))
    if tour.diagnoses or (tour.checkup and (tour.checkup.clues or tour.checkup.is_poor)):
        ends = "" if tour.diagnoses else input_wording.endings(tour.endings)
        return Message(paragraphs(tour.findings, ends, slips, conversation.advice()))
    fares = conversation.fares()
    text = paragraph(say("no_fault"), *tour.caveats.left_out, fares.text, slips)
    return Message(paragraphs(text, conversation.advice()), fares.buttons)


def endings(agent: Agent) -> Message:
    """Count how the agent's episodes end."""
    fares = conversation_with(agent).fares()
    return Message(
        paragraphs(fares.text, input_wording.endings(agent.tour.endings)), fares.buttons
    )
