"""Remarks on how it is going, which ask for nothing and answer nothing."""

from dataclasses import replace

from howcome.explainer import Reply, Signal
from howcome.explainer.awaiting import AwaitsSelfGrade
from howcome.explainer.language.grammar import fixed
from howcome.service.messages import Message
from howcome.service.phrases import say
from howcome.service.skills import lessons
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.small_talk import aside
from howcome.service.skills.suggestions import lesson_buttons

_LIVELIER = (Signal.QUIZ, Signal.ESSENTIALS, Signal.SKIP, Signal.STOP)


def acknowledge(request: Request, phrase: str, signal: Signal) -> Outcome:
    """Nod at a remark. A lesson that waits for a mere reaction takes it for that `signal`."""
    lesson = request.person.lesson if request.teaching else None
    if request.question:
        return aside(request, f"{say(phrase)} {say('question_still_open')}")
    if lesson and isinstance(lesson.awaiting, AwaitsSelfGrade):
        return aside(request, f"{say(phrase)} {fixed('had_it')}")
    if lesson and lesson.awaits_feedback:
        outcome = lessons.take_signal(replace(request, text=""), signal)
        return replace(outcome, messages=(Message(say(phrase)), *outcome.messages))
    return aside(request, say(phrase))


def liven_up(request: Request) -> Outcome:
    """Offer other ways through a lesson that bores the person."""
    if not request.teaching:
        return aside(request, say("noted"))
    buttons = lesson_buttons(Reply(fixed(f"reply_{signal}"), signal) for signal in _LIVELIER)
    return Outcome(request.person, (Message(say("bored"), buttons),))
