"""Plain questions about an agent and its world: a number, how it fares, its worst episode."""

from dataclasses import replace
from functools import partial

from howcome.explainer.language.questions import asks
from howcome.rl_explain.phrases import number
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Button, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import interrupt
from howcome.service.skills.why import inspection
from howcome.service.skills.why.answers import open_question
from howcome.service.skills.why.conversation import Fact, conversation_with
from howcome.service.skills.why.fact_sheet import look_up
from howcome.service.skills.why.reading.english import normalised, stems, unlike
from howcome.service.skills.why.reading.episodes import in_episode
from howcome.service.skills.why.reading.matcher import find, without
from howcome.service.skills.why.reading.subjects import Subject, subject_of, usual_words
from howcome.service.skills.why.reading.vocabulary import RELATED, vocabulary_of
from howcome.service.skills.why.waiting import about
from howcome.service.state.inquiry import Viewpoint


def fact_asked_for(request: Request, agent: Agent) -> Fact | None:
    """Find the fact that a question names: one of the agent's world, or one that any agent has."""
    sentence, conversation = _without_names(request, agent), conversation_with(agent)
    if find("if", sentence) or find("episode", sentence):
        return None
    subject = _subject(request, agent, sentence)
    # "Why does it crash?" is better answered by an episode, which is shown.
    takes_why = subject in (Subject.FIGURES, Subject.FAULTS) and not is_about_faring(
        request, agent
    )
    if find("why", sentence) and not takes_why:
        return None
    if subject not in (Subject.GAP, Subject.FIGURES) and (
        fact := conversation.fact(request, sentence)
    ):
        return fact
    if subject is Subject.OTHER:
        return conversation.fares if is_about_faring(request, agent) else None
    facts: dict[Subject, Fact] = {
        Subject.FARING: conversation.fares,
        Subject.LENGTH: conversation.length,
        Subject.OPTIMALITY: conversation.optimality,
        Subject.AIM: partial(_aim, agent),
        Subject.ACTIONS: conversation.actions,
        Subject.RULES: conversation.rules,
        Subject.GAP: partial(_gap, request, agent),
        Subject.INPUTS: partial(inspection.inputs, agent),
        Subject.FAULTS: partial(inspection.faults, agent),
        Subject.ENDINGS: partial(inspection.endings, agent),
        Subject.CHANCE: conversation.against_random,
        Subject.FIGURES: partial(Message, say(conversation.figures)),
        Subject.DISCOUNT: conversation.discount,
        Subject.BEHAVIOUR: lambda: Message(f"{agent.world.description} {agent.tour.text}".strip()),
    }
    return facts[subject]


def _subject(request: Request, agent: Agent, sentence: str) -> Subject:
    """A word of the agent's own world makes a question more particular than any subject."""
    embed = request.catalogue.embed
    subject = subject_of(sentence, embed)
    usual = f"{usual_words(subject)} {conversation_with(agent).endings()}"
    said = [word for word in without(sentence, "frame").split() if word.isalpha()]
    own = vocabulary_of(agent.view.world, embed).own_stems - stems(usual)
    is_particular = bool(own & stems(" ".join(said)))
    if subject is Subject.FARING:  # "Does it ever run out of stock?" is about another event.
        is_particular |= bool(unlike(said, usual, embed, RELATED))
    has_value = find("amount", sentence) and subject is Subject.DISCOUNT
    return Subject.OTHER if is_particular or has_value else subject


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


def _gap(request: Request, agent: Agent) -> Message:
    """Set the worth of the agent's choice beside that of the last one that was asked about."""
    last = request.person.focus.last_answer
    asked = request.catalogue.agents.get(last.query.agent_key) if last else None
    if not (last and asked and asked.name == agent.name):
        return Message(say("gap_of_what"))
    answer = request.searches.stored(asked, last.query, last.release)
    difference = answer.difference if answer else None
    if difference is None:
        return Message(say("gap_of_what"))
    own, yours = difference.agent_value, difference.expected_value
    if yours is None:
        return Message(say("gap_impossible", own=number(own)))
    phrase = "gap_behind" if yours < own else "gap_ahead" if yours > own else "gap_none"
    gap = number(abs(own - yours))
    return Message(say(phrase, own=number(own), yours=number(yours), gap=gap))


def _aim(agent: Agent) -> Message:
    if goal := conversation_with(agent).goal():
        return Message(say("aim_is", goal=goal))
    description = agent.world.description
    return Message(
        say("from_description", sentence=description) if description else say("cannot_tell")
    )
