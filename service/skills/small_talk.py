"""Small talk, after which a lesson stands where it stood."""

import json
from dataclasses import asdict, replace
from datetime import timedelta

from howcome.explainer.partner.standing import Standing, counts, standings
from howcome.phrases.english import some_of
from howcome.service.catalogue.catalogue import agent_of_course
from howcome.service.catalogue.sharing import FIRST_TOPIC
from howcome.service.messages import Message
from howcome.service.phrases import say
from howcome.service.reports.partners import beliefs_about
from howcome.service.skills.assignments import whats_assigned
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.suggestions import (
    EXAMPLE_AGENT,
    offers_example_agent,
    review_button,
    suggestions,
    topic_buttons,
    way_back,
)
from howcome.service.skills.why.rule_lessons import without_rule_lesson
from howcome.service.state.dialogue_state import Proposal
from howcome.service.state.reviews import due_facts, next_review


def aside(request: Request, text: str) -> Outcome:
    """Say something that changes nothing, with the usual suggestions."""
    buttons = suggestions(request.person, request.catalogue)
    return Outcome(request.person, (Message(text, buttons),))


def interrupt(request: Request, *messages: Message) -> Outcome:
    """Say something that takes the mind off the lesson, then offer the way back.

    The lesson is paused, since an "ok" now would not be about the facts last taught. A short one
    on the rule behind an answer just ends.
    """
    request = replace(request, person=without_rule_lesson(request.person))
    person = request.person.with_pause()
    *earlier, last = messages
    buttons = last.buttons + way_back(person, request.catalogue)
    is_waiting = person.unfinished and not person.focus.inquiry
    is_unwanted = request.offer is Proposal.RESUME or agent_of_course(person.focus.course or "")
    if request.course and is_waiting and not is_unwanted:
        person = person.with_focus(offer=Proposal.RESUME)
        earlier.append(replace(last, buttons=()))
        last = Message(say("offer_resume", topic=request.course.topic.title))
    buttons = buttons or suggestions(person, request.catalogue)
    return Outcome(person, (*earlier, replace(last, buttons=buttons)))


def greet(request: Request) -> Outcome:
    """Greet the person, and say what is assigned, due or unfinished."""
    request = replace(request, person=request.person.with_focus(inquiry=None))
    review = review_button(request.person, request.catalogue, request.now)
    due = f" {whats_due(request)}" if review else ""
    assigned = whats_assigned(request)
    if request.course is None or not request.person.unfinished:
        if assigned:
            greeting = Message(say("greeting_assigned") + due)
            return Outcome(
                request.person, (greeting, replace(assigned, buttons=assigned.buttons + review))
            )
        text = say("welcome_back_to_review") + due if review else _greeting(request)
        buttons = review + suggestions(request.person, request.catalogue)
        return Outcome(request.person, (Message(text, buttons),))
    topic = request.course.topic
    found = standings(topic, request.person.partner.knowledge_of(topic.id).within(topic))
    covered = len(found) - counts(found)[Standing.TO_COME]
    text = say("welcome_back", topic=topic.title, covered=covered, total=len(found))
    if assigned:
        assigned = replace(assigned, buttons=assigned.buttons[1:] + review)
        return interrupt(request, Message(text + due), assigned)
    return interrupt(request, Message(text + due, review))


def _greeting(request: Request) -> str:
    """Its examples are of what this person can have."""
    topics = request.catalogue.suggested_topics
    if FIRST_TOPIC in (topic.id for topic in topics) and offers_example_agent(request.catalogue):
        return say("greeting")
    return say("greeting_topic", topic=topics[0].title) if topics else say("greeting_no_topic")


def whats_due(request: Request) -> str:
    """What is due for review, or else when something will be. Empty if nothing has been learnt."""
    partner, topics = request.person.partner, request.catalogue.topics
    if due := due_facts(partner, topics, request.now):
        titles = some_of(list(dict.fromkeys(topics[name].title for name, _ in due)))
        return say("due_one" if len(due) == 1 else "due", count=len(due), topics=titles)
    if (when := next_review(partner, topics)) is None:
        return ""
    days = round((when - request.now) / timedelta(days=1))
    return say("next_review" if days > 1 else "next_review_soon", days=days)


def give_help(request: Request) -> Outcome:
    """Say what the bot can do."""
    topics = some_of([topic.title for topic in request.catalogue.topics.values()])
    agents = request.catalogue.agents
    parts = [say("help", topics=topics) if request.catalogue.topics else say("greeting_no_topic")]
    if agents:
        parts.append(say("help_taxi" if EXAMPLE_AGENT in agents else "help_agents"))
    return aside(request, "\n".join([*parts, say("help_memory")]))


def thank(request: Request) -> Outcome:
    """Reply to thanks."""
    if request.question:
        return aside(request, f"{say('welcome_briefly')} {say('question_still_open')}")
    return aside(request, say("welcome_in_lesson" if request.teaching else "welcome"))


def wait(request: Request) -> Outcome:
    """Tell the person to take their time."""
    person = request.person.with_focus(is_away=request.teaching)
    return aside(replace(request, person=person), say("take_your_time"))


def introduce(request: Request) -> Outcome:
    """Say what the bot is."""
    return aside(request, say("identity"))


def list_topics(request: Request) -> Outcome:
    """Say what there is to learn."""
    titles = [topic.title for topic in request.catalogue.topics.values()]
    text = say("topics", topics=some_of(titles)) if titles else say("greeting_no_topic")
    return Outcome(request.person, (Message(text, topic_buttons(request.catalogue)),))


def export(request: Request) -> Outcome:
    """Give what the bot believes about the person, and say where the whole record is."""
    beliefs = beliefs_about(request.person, request.catalogue.topics.values())
    return aside(request, say("export", data=json.dumps(asdict(beliefs), indent=1, default=str)))


def say_goodbye(request: Request) -> Outcome:
    """Say goodbye, and pause an unfinished lesson."""
    if request.course is None or not request.person.unfinished:
        return Outcome(request.person, (Message(say("goodbye")),))
    text = say("goodbye_in_lesson", topic=request.course.topic.title)
    return Outcome(request.person.with_pause(), (Message(text),))


def refuse_command(request: Request) -> Outcome:
    """Refuse a text that looks like one of Rasa's commands."""
    return aside(request, say("no_commands"))
