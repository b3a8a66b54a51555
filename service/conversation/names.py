"""Readings that rest on a name: of a topic, of a part of one, or of an agent.

Rasa knows none of them, and may take a name for anything: "explain worked examples".
"""

import re
from collections.abc import Iterator

from howcome.explainer.language.questions import asks, clauses_of
from howcome.explainer.language.words import ABOUT_TALK, is_negated, keywords
from howcome.service.catalogue.catalogue import Course
from howcome.service.catalogue.library import bundled_topics
from howcome.service.catalogue.names import words
from howcome.service.catalogue.topic_names import subject_of
from howcome.service.conversation.meaning import (
    LIKELY,
    PLAIN,
    Act,
    OpenLesson,
    Reading,
    TopicCommand,
)
from howcome.service.skills.assignments import open_assignments
from howcome.service.skills.skill import Request
from howcome.service.skills.why.addressee import names_a_topic
from howcome.service.skills.why.conversation import conversation_with
from howcome.service.skills.why.follow_ups import elliptical_follow_up

TOPIC_COMMANDS = frozenset(
    {"quiz", "retest", "teach_missed", "summarize", "exam", "overview", "time_limit", "essentials"}
)

MAX_CHOICE_WORDS = 3  # that say what a lesson should be on; more make a remark about it

_CHOOSING = frozenset({"answer", "out_of_scope", "understood", "accept", "go_on"})
_COMMAND_ON = re.compile(r"\W*(?:please )?(?:((?:test|quiz) me on)|summari[sz]e) (.+)", re.I)
_OBJECT = re.compile(r"\b(?:on|about|of|for|in|summari[sz]e) (.+)", re.IGNORECASE)
_SHOW = re.compile(r"\s*(?:please )?show(?: me)? (.+)", re.IGNORECASE)
# As a click in a player words it.
_WHY_NOT = re.compile(r"\s*in (.+?), (?:at|starting) .+, why not ", re.IGNORECASE)
_PLAIN_WHY_NOT = re.compile(r"\bwhy (?:not|d\w+n.?t it|d\w+ it not)\b", re.IGNORECASE)


def readings(request: Request, route: str) -> Iterator[Reading]:
    """Score the message by each name that it holds."""
    yield from agent_readings(request)
    yield from _topic_readings(request, route)
    course, lesson = request.course, request.person.lesson
    if course and lesson and course.explainer.has_destination(lesson, request.text):
        yield Reading(LIKELY, Act("back" if route == "back" else "skip"))


def agent_readings(request: Request) -> Iterator[Reading]:
    """Score a request that names an agent in full."""
    if not request.is_typed:
        return
    for pattern, name in ((_SHOW, "show"), (_WHY_NOT, "why")):
        found = pattern.match(request.text)
        agent = request.catalogue.agent_named_in(found[1]) if found else None
        if found and agent and words(found[1]) in (words(agent.name), words(agent.title)):
            yield Reading(PLAIN, Act(name))
    agent = None if request.teaching else request.agent
    # A simulator's actions may sound like anything: "why not order 5?".
    if agent and _PLAIN_WHY_NOT.search(request.text) and not conversation_with(agent).has_rules:
        yield Reading(LIKELY, Act("why"))
    if follow_up := elliptical_follow_up(request):
        yield Reading(LIKELY, Act(follow_up))


def with_topic(request: Request, route: str) -> TopicCommand | None:
    """Pair a command that needs a topic with the one that it is about. None for any other."""
    if route not in TOPIC_COMMANDS:
        return None
    return TopicCommand(route, _named(request) or _implied(request, route), request.text)


def _topic_readings(request: Request, route: str) -> Iterator[Reading]:
    catalogue, text = request.catalogue, request.text
    in_hand = request.course if request.teaching else None
    *aside, last = clauses_of(text)  # "actually no, chemistry"
    is_last_alone = aside and ABOUT_TALK.issuperset(keywords(" ".join(aside)))
    called = catalogue.topic_called(last if is_last_alone else text)
    if request.pending and (chosen := called or catalogue.topic_asked_for(text)):
        yield Reading(PLAIN, TopicCommand(request.pending.name, chosen, request.pending.text))
    if (command := _COMMAND_ON.match(text)) and (named := catalogue.topic_called(command[2])):
        yield Reading(PLAIN, TopicCommand("quiz" if command[1] else "summarize", named, text))
    courses = [catalogue.topic_requested(text)] if request.is_typed else []
    if request.is_typed or route in ("back", "go_on"):
        courses.append(catalogue.topic_returned_to(text, request.person.lessons))
    if not request.question and (not request.teaching or route in ("answer", "out_of_scope")):
        courses.append(called)
    if not request.teaching:
        courses.append(_turned_to(request, route))
    # In the lesson on tyres itself, "back to the tyre" means a fact.
    for course in courses:
        if course and course != in_hand:
            yield Reading(PLAIN, OpenLesson(course))


def _turned_to(request: Request, route: str) -> Course | None:
    """Outside a lesson, to name a topic without asking of it is to choose it. So is "go on"."""
    text = request.text
    if route == "go_on" and not request.person.unfinished:
        return request.catalogue.topic_named_in(text) or request.browsed
    is_plain = route in _CHOOSING and not (asks(text) or is_negated(words(text)))
    is_brief = len(subject_of(text)) <= MAX_CHOICE_WORDS
    is_choice = is_plain and is_brief and names_a_topic(request)
    return request.catalogue.topic_named_in(text) if is_choice else None


def _named(request: Request) -> Course | None:
    """A section of the lesson in hand comes before a topic that only shares a word with it."""
    catalogue, course, lesson = request.catalogue, request.course, request.person.lesson
    about = _OBJECT.search(request.text)
    if about and (called := catalogue.topic_called(about[1])):
        return called
    if course and lesson and about and all(map(course.explainer.uses_word, words(about[1]))):
        return course
    named = catalogue.topic_named_in(request.text)
    if named or not about:
        return named
    asked_for = catalogue.topic_asked_for(about[1])
    return asked_for or (None if request.teaching else catalogue.topic_covering(about[1]))


def _implied(request: Request, route: str) -> Course | None:
    """The lesson under way, a test that is due, the last lesson, or the only added topic."""
    person, catalogue = request.person, request.catalogue
    if route in ("retest", "teach_missed") and not (person.lesson and person.lesson.mistakes):
        erred = (catalogue.course(key) for key, it in person.lessons.items() if it.mistakes)
        if course := next(filter(None, erred), None):
            return course
    due = [topic.id for _, topic in open_assignments(request)] if route == "quiz" else []
    is_in_hand = request.teaching or (person.lesson and person.focus.course in due)
    if due and not is_in_hand:
        return catalogue.course(due[0])
    added = catalogue.topics.keys() - bundled_topics().keys()
    in_talk = request.course if request.teaching else request.browsed or request.course
    return in_talk or (catalogue.course(added.pop()) if len(added) == 1 else None)
