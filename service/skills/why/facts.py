"""Plain questions about an agent and its world: a number, how it fares, its worst episode."""

from dataclasses import replace
from functools import partial

from howcome.explainer.language.questions import asks
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import interrupt
from howcome.service.skills.why.answers import open_question
from howcome.service.skills.why.conversation import Fact, conversation_with
from howcome.service.skills.why.fact_sheet import look_up
from howcome.service.skills.why.inspection import inspection_asked_for
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.episodes import in_episode
from howcome.service.skills.why.reading.matcher import find, without
from howcome.service.skills.why.reading.vocabulary import vocabulary_of
from howcome.service.skills.why.waiting import about
from howcome.service.state.inquiry import Viewpoint


def fact_asked_for(request: Request, agent: Agent) -> Fact | None:
    """Find the fact that a question names."""
    sentence, conversation = _without_names(request, agent), conversation_with(agent)
    if find("if", sentence) or find("episode", sentence):
        return None
    if fact := inspection_asked_for(agent, sentence):
        return fact
    if find("discount", sentence) and not find("amount", sentence):
        return conversation.discount
    if find("meaning", sentence) and (find("number", sentence) or find("figure", sentence)):
        return lambda: Message(say(conversation.figures))
    if find("why", sentence):
        return None
    if _asks_for_its_aim(agent, sentence):
        return partial(_aim, agent)
    if find("random", sentence) and find("comparing", sentence):
        return conversation.against_random
    if find("duration", sentence) and not without(sentence, "duration", "a_run", "frame"):
        return lambda: Message(say("run_lasts", steps=len(agent.actions)))
    if fact := conversation.fact(request, sentence):
        return fact
    return conversation.fares if is_about_faring(request, agent) else None


def is_about_faring(request: Request, agent: Agent) -> bool:
    """Tell whether a text speaks only of how episodes go, perhaps in its world's own words."""
    sentence = _without_names(request, agent)
    endings = conversation_with(agent).endings()
    rest = stems(without(sentence, "episode", "performance", "frame", "relation"))
    is_of_faring = find("performance", sentence.replace("an episode", "")) or rest
    return bool(is_of_faring and find("the_agent", sentence)) and rest <= stems(endings)


def question_in(text: str) -> str | None:
    """Give the question that a text asks, also after a lead-in such as "so with the slipping"."""
    if asks(text):
        return text
    asking = find("asking_value", normalised(text))
    return f"{asking.text} {asking.after}" if asking else None


def from_the_sheet(request: Request, agent: Agent) -> Fact | None:
    """Look a question up in the fact sheet. A remark gets what the sheet surely has on it."""
    question = question_in(request.text)
    found = look_up(replace(request, text=question or request.text), agent)
    if found and (found.is_sure or question):
        return partial(Message, found.text if found.is_sure else say("nearest", text=found.text))
    return None


def tell(request: Request, agent: Agent, fact: Fact | None) -> Outcome:
    """Tell a fact, or that there is none. A question of the bot's that is open stays open."""
    told = fact() if fact else Message(say("cannot_tell"))
    buttons = told.buttons or (Button(say("button_show", agent=agent.title), "show"),)
    message = Message(about(agent, told.text), buttons)
    if question := open_question(request):
        return Outcome(request.person, (Message(message.text), question))
    if len(told.buttons) == 1 and (start := in_episode(agent, buttons[0].title, "").start):
        person = request.person.with_focus(viewpoint=Viewpoint(agent.name, start))
        request = replace(request, person=person)  # The one episode that it names is now in focus.
    return interrupt(request, message)


def _without_names(request: Request, agent: Agent) -> str:
    vocabulary = vocabulary_of(agent.view.world, request.catalogue.embed)
    return vocabulary.without_names(normalised(request.text), agent.names)


def _asks_for_its_aim(agent: Agent, sentence: str) -> bool:
    rest = stems(without(sentence, "aim", "frame"))
    is_asked = sentence.startswith("what") and find("aim", sentence)
    return bool(is_asked) and rest <= stems(agent.world.agent_noun)


def _aim(agent: Agent) -> Message:
    if goal := conversation_with(agent).goal():
        return Message(say("aim_is", goal=goal))
    description = agent.world.description
    return Message(
        say("from_description", sentence=description) if description else say("cannot_tell")
    )
