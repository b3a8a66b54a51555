"""Scores a message as the reply to the question that the bot has asked."""

from collections.abc import Iterator

from howcome.explainer import Question
from howcome.explainer.awaiting import AwaitsSelfGrade
from howcome.explainer.language.questions import (
    asks,
    clauses_of,
    guess_in,
    is_indirect,
    is_request,
)
from howcome.explainer.language.words import ABOUT_TALK, FUNCTION_WORDS, has_phrase, stem, words
from howcome.explainer.questions.answers.replies import is_talk, opening_yes_or_no
from howcome.explainer.questions.answers.sentences import is_sentence
from howcome.explainer.questions.grading import (
    Judgement,
    grade,
    is_named_answer,
    is_yes_or_no,
    polarity,
    right_answer_in,
)
from howcome.service.conversation.meaning import CERTAIN, LIKELY, PLAIN, Act, Reading
from howcome.service.skills.skill import Request

# Any text is an answer unless Rasa is surer of a command; the more so if it has the topic's words.
ANY_TEXT = 0.4
TOPICAL = 0.45
GRADED_RIGHT = 0.97
MAX_GUESS_WORDS = 3
SURE_FEEDBACK = 0.75

_FEEDBACK = frozenset({"understood", "not_understood", "unsure", "go_on", "disagree", "answer"})
_UNREAD = frozenset({"out_of_scope", "answer", "remark", "pleased", "why"})
_NOT_TYPED_FREELY = frozenset({"accept", "decline", "search_ended", "reminder_due"})


def readings(request: Request, route: str) -> Iterator[Reading]:
    """Score the message as an answer to the open question, or as a protest about the last."""
    question, text = request.question, request.text
    if _is_protest(request, route):
        yield Reading(PLAIN, Act("was_right"))
    elif _is_objection(request, route):
        yield Reading(PLAIN, Act("disagree"))
    lesson = request.person.lesson if request.teaching else None
    if lesson and isinstance(lesson.awaiting, AwaitsSelfGrade) and route in _UNREAD:
        is_a_grade = polarity(text) is not None or has_phrase(text, "missing_it")
        yield Reading(LIKELY if is_a_grade and not asks(text) else 0, Act("answer"))
    if question is None or not text or route in _NOT_TYPED_FREELY:
        return
    is_path = route == "command" and "/" in question.answer  # and no slash command
    if is_named_answer(question, text):
        yield Reading(CERTAIN, Act("answer"))
    elif is_path or (request.is_typed and any(right_answer_in(question, text))):
        yield Reading(LIKELY, Act("answer"))
    elif request.is_typed and (attempt := guess_in(text)):
        yield Reading(_score(request, route, question, attempt), Act("answer"))
    elif request.is_typed and is_sentence(question) and is_indirect(text):
        yield Reading(LIKELY, Act("answer"))


def _is_protest(request: Request, route: str) -> bool:
    """A protest is about the question before, whose words it may well repeat."""
    lesson = request.person.lesson
    is_worded_so = route == "was_right" or has_phrase(request.text, "protesting")
    is_marked = lesson and lesson.attempt and not isinstance(lesson.awaiting, AwaitsSelfGrade)
    return bool(is_marked and is_worded_so and request.teaching)


def _is_objection(request: Request, route: str) -> bool:
    """After a grade, "but you just said 93!" is about the bot's words, and is no second try."""
    attempt = request.person.lesson.attempt if request.person.lesson else None
    if not (attempt and request.question and request.is_typed):
        return False
    said, tried = set(words(request.text)), set(words(attempt.text))
    repeats_the_try = bool(tried) and tried < said
    is_about_the_bot = not (said - tried).isdisjoint({"you", "your"})
    is_worded_so = is_about_the_bot and (route == "disagree" or repeats_the_try)
    return is_worded_so and grade(request.question, request.text) is not Judgement.RIGHT


def _score(request: Request, route: str, question: Question, attempt: str) -> float:
    verdict = grade(question, attempt)
    is_graded = verdict in (Judgement.RIGHT, Judgement.WRONG)
    if route not in _FEEDBACK and has_phrase(request.text, "addressing"):
        return ANY_TEXT / 2
    # "List the files" may be the answer to what a command does.
    if is_request(request.text) and verdict is not Judgement.RIGHT and not is_sentence(question):
        return 0
    if verdict is Judgement.DOES_NOT_KNOW and route in ("question", "out_of_scope"):
        return LIKELY
    # Any other word is a wrong term, but "sort of" is hardly meant as one.
    is_feedback = request.confidence > SURE_FEEDBACK and not is_yes_or_no(question)
    if is_feedback and route in ("unsure", "not_understood") and verdict is Judgement.WRONG:
        return ANY_TEXT
    if is_graded and route in _FEEDBACK and not asks(request.text):
        return LIKELY
    # In "no more for today", the "no" answers nothing.
    is_incidental = is_yes_or_no(question) and opening_yes_or_no(attempt) is None
    if verdict is Judgement.RIGHT and not is_incidental:
        return LIKELY if asks(request.text) else GRADED_RIGHT
    if attempt != request.text.rstrip("? "):  # "is it ...?" may as well be a question
        return LIKELY if is_graded and len(words(attempt)) <= MAX_GUESS_WORDS else 0
    is_guess = route in ("question", "answer") or (is_graded and route != "hint")
    if asks(request.text) and is_guess:
        return LIKELY
    fits_no_answer = verdict in (Judgement.UNCLEAR, Judgement.NO_ATTEMPT)
    if fits_no_answer or (not is_graded and is_talk(question, clauses_of(request.text)[-1])):
        return ANY_TEXT / 2
    return ANY_TEXT + TOPICAL * topical_share(request)


def topical_share(request: Request) -> float:
    """Of a message's words, those that are at issue in the lesson and are no talk about it."""
    course, lesson = request.course, request.person.lesson
    said = [stem(word) for word in words(request.text) if word not in FUNCTION_WORDS]
    if course is None or lesson is None or not said:
        return 0
    at_issue = course.explainer.words_at_issue(lesson) - ABOUT_TALK
    return sum(word in at_issue for word in said) / len(said)
