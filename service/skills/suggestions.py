"""The replies to suggest, given where the conversation stands."""

from collections.abc import Iterable
from datetime import datetime

from howcome.explainer import Reply, Signal
from howcome.service.catalogue.catalogue import Catalogue
from howcome.service.messages import Button
from howcome.service.phrases import say
from howcome.service.state.person import Person
from howcome.service.state.reviews import due_facts

TOPICS_SUGGESTED = 4
EXAMPLE_AGENT = "fuel-taxi"


def suggestions(person: Person, catalogue: Catalogue) -> tuple[Button, ...]:
    """Choose the buttons that fit where the person stands."""
    course, on_agent = catalogue.course(person.focus.course), _agent_buttons(person, catalogue)
    if course is None or person.lesson is None or not person.unfinished:
        return on_agent or (*topic_buttons(catalogue), *_why_button(catalogue))
    if person.focus.paused:
        return (*way_back(person, catalogue), *(on_agent or _why_button(catalogue)))
    return lesson_buttons(course.explainer.replies(person.lesson))


def way_back(person: Person, catalogue: Catalogue) -> tuple[Button, ...]:
    """The button that resumes an unfinished lesson, if there is one."""
    course = catalogue.course(person.focus.course) if person.unfinished else None
    return (Button(say("button_resume", topic=course.topic.title), "go_on"),) if course else ()


def review_button(person: Person, catalogue: Catalogue, now: datetime) -> tuple[Button, ...]:
    """The button that starts a review, if anything is due."""
    is_due = due_facts(person.partner, catalogue.topics, now)
    return (Button(say("button_review"), "review"),) if is_due else ()


def lesson_buttons(replies: Iterable[Reply]) -> tuple[Button, ...]:
    """Make a button of each reply that a lesson suggests."""
    return tuple(Button(reply.label, _intent(reply.signal)) for reply in replies)


def topic_buttons(catalogue: Catalogue) -> tuple[Button, ...]:
    """Make a button for each of the first topics to suggest."""
    topics = catalogue.suggested_topics[:TOPICS_SUGGESTED]
    return tuple(Button(say("button_teach", topic=topic.title), "teach") for topic in topics)


def offers_example_agent(catalogue: Catalogue) -> bool:
    """Tell whether to suggest the taxi: not if it is hidden, or the owner has chosen topics."""
    return EXAMPLE_AGENT in catalogue.agents and not catalogue.chosen_topics


def _agent_buttons(person: Person, catalogue: Catalogue) -> tuple[Button, ...]:
    """The ways to go on, while the talk is of an agent."""
    focus = person.focus
    agent = catalogue.agents.get(focus.agent or "")
    is_on_a_topic = focus.browsing or (focus.course and not focus.paused)
    if agent is None or is_on_a_topic or not (focus.exchange and focus.exchange.buttons):
        return ()
    show = Button(say("button_show", agent=agent.title), "show")
    return show, Button(say("button_agents"), "agents"), *topic_buttons(catalogue)[:1]


def _why_button(catalogue: Catalogue) -> tuple[Button, ...]:
    return (Button(say("button_why"), "why"),) if offers_example_agent(catalogue) else ()


def _intent(signal: Signal) -> str:
    return "go_back" if signal is Signal.BACK else signal.value  # Rasa reserves `back`
