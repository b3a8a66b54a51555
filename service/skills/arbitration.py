"""Weighs Rasa's intent against how well the topic answers the text.

Rasa knows no topic. To it, "can I pass?" is a wish to skip, in a lesson on a game as in any other.
"""

from functools import partial

from howcome.explainer import Signal
from howcome.explainer.language.questions import asks, is_bare, is_fragment, is_guess
from howcome.explainer.retrieval.destinations import destination
from howcome.service.skills import lessons
from howcome.service.skills.questions import try_question
from howcome.service.skills.skill import Outcome, Request, Skill

# A message is a question if its odds, from its form and the topic's answer, beat the intent's.
QUESTION_FORM = 0.45
ANSWER_WEIGHT = 0.5


def unless_question(skill: Skill) -> Skill:
    """The skill of a command or of feedback, which gives way to a question on the topic."""
    return partial(_arbitrate, skill)


def unless_asking(skill: Skill) -> Skill:
    """The skill for what fits no command. However sure Rasa is, a question's form overrules it."""
    return partial(_by_form, skill)


def unless_named(skill: Skill) -> Skill:
    """The name of a topic or a chapter may look like any intent: "explain worked examples"."""
    return partial(_by_name, skill)


def _by_name(skill: Skill, request: Request) -> Outcome:
    in_hand = request.course if request.teaching else None
    if request.confidence < 1:
        course = request.catalogue.topic_requested(request.text) or lessons.returned_to(request)
        if course and course != in_hand:
            return lessons.open_lesson(request, course)
    if in_hand and not request.checking and destination(request.text, in_hand.topic.blocks):
        return lessons.take_signal(request, Signal.SKIP)
    return skill(request)


def _arbitrate(skill: Skill, request: Request) -> Outcome:
    could_win = request.confidence < QUESTION_FORM + ANSWER_WEIGHT
    if could_win and _is_question(request) and not _names_nothing(request.text):
        asked = try_question(request)
        if asked and QUESTION_FORM + ANSWER_WEIGHT * asked.confidence > request.confidence:
            return asked
    return skill(request)


def _by_form(skill: Skill, request: Request) -> Outcome:
    is_typed = request.confidence < 1
    return (is_typed and _is_question(request) and try_question(request)) or skill(request)


def _names_nothing(question: str) -> bool:
    """As "why is that?" does, or a word or two with no more than a question mark: "huh?"."""
    return is_bare(question) or (is_fragment(question) and is_guess(question))


def _is_question(request: Request) -> bool:
    """While a check is open, "16?" is an answer to it."""
    return asks(request.text) and not (request.checking and is_guess(request.text))
