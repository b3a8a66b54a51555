"""Telling something about an agent, without losing a question of the bot's that is open."""

from dataclasses import replace

from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import interrupt
from howcome.service.skills.why.answers import open_question
from howcome.service.skills.why.exchanges import opened
from howcome.service.skills.why.waiting import about
from howcome.service.state.inquiry import Told


def tell(
    request: Request, agent: Agent, message: Message, told: Told | None = Told.FACT
) -> Outcome:
    """Send a message under the agent's name. With no `told`, it only adds to the last reply."""
    if told:
        request = replace(request, person=opened(request.person, agent.name, told, request.text))
    text = about(agent, message.text) if told else message.text
    if question := open_question(request):
        return Outcome(request.person, (Message(text), question))
    buttons = message.buttons or (Button(say("button_show", agent=agent.title), "show"),)
    return interrupt(request, replace(message, text=text, buttons=buttons))
