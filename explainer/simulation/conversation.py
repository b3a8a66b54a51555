"""Runs a whole lesson with a simulated person."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime

import numpy as np

from howcome.explainer.explainer import Explainer
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language.words import is_number, words
from howcome.explainer.partner.model import Partner
from howcome.explainer.questions.grading import is_yes_or_no, polarity
from howcome.explainer.topic import Question
from howcome.explainer.turn import Turn

# A simulated lesson takes no time, so nothing fades in the partner model.
_NOW = datetime(2023, 2, 22, tzinfo=UTC)


def converse(
    explainer: Explainer,
    partner: Partner,
    react: Callable[[Turn], Feedback],
    rng: np.random.Generator,
) -> Iterator[Turn]:
    """Every turn of a lesson, from its opening to its end."""
    turn = explainer.open(partner, None, rng=rng, now=_NOW)
    yield turn
    while not turn.finished:
        turn = explainer.respond(turn.partner, turn.lesson, react(turn), rng=rng, now=_NOW)
        yield turn


def answer(question: Question, *, right: bool) -> Feedback:
    """The right answer, or a wrong one."""
    return Feedback(Signal.ANSWER, question.answer if right else _wrong_answer(question))


def _wrong_answer(question: Question) -> str:
    if is_yes_or_no(question):
        return "no" if polarity(question.answer) else "yes"
    number = next(iter(words(question.answer)), "")
    if is_number(number):
        return str(float(number) + 1)
    return next(iter(question.distractors + question.also_wrong), "I don't know")
