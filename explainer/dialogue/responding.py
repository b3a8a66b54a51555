"""Decides what a message is a reply to, and hands it to the right response."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from howcome.explainer.dialogue import (
    answering,
    checking,
    opening,
    steering,
    summaries,
    understanding,
)
from howcome.explainer.dialogue.explaining import deepen, has_fresh_wording
from howcome.explainer.dialogue.flow import advance, reopen
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language.grammar import fixed
from howcome.explainer.language.questions import asks, is_guess
from howcome.explainer.lesson import Offer
from howcome.explainer.questions.grading import Judgement, grade, is_yes_or_no, polarity
from howcome.explainer.retrieval.claims import mentions
from howcome.explainer.topic import Move, Question
from howcome.explainer.turn import Grade

RESPONSES: Mapping[Signal, Callable[[TurnState, Feedback], None]] = {
    Signal.NONE: understanding.go_on,
    Signal.GO_ON: understanding.go_on,
    Signal.UNDERSTOOD: understanding.understood,
    Signal.NOT_UNDERSTOOD: understanding.not_understood,
    Signal.UNSURE: understanding.not_understood,
    Signal.DISAGREE: answering.disagreement,
    Signal.QUESTION: answering.question,
    Signal.ANSWER: answering.statement,
    Signal.REPEAT: steering.repeat,
    Signal.MORE: steering.more,
    Signal.EXAMPLE: steering.more,
    Signal.QUIZ: steering.quiz,
    Signal.SKIP: steering.skip,
    Signal.KNOWN: steering.known,
    Signal.BACK: steering.back,
    Signal.RECAP: steering.look_around,
    Signal.PROGRESS: steering.look_around,
    Signal.OVERVIEW: steering.look_around,
    Signal.SHOW_ALL: steering.show_all,
    Signal.ESSENTIALS: steering.essentials,
    Signal.STOP: steering.stop,
    Signal.START_OVER: steering.start_over,
}

# What a signal means as the reply to a question, if its text is no answer.
_NON_ANSWERS = {
    Signal.NONE: Judgement.NO_ATTEMPT,
    Signal.GO_ON: Judgement.NO_ATTEMPT,
    Signal.UNDERSTOOD: Judgement.NO_ATTEMPT,
    Signal.NOT_UNDERSTOOD: Judgement.DOES_NOT_KNOW,
    Signal.UNSURE: Judgement.DOES_NOT_KNOW,
}
_GRADES = {
    Judgement.RIGHT: Grade.RIGHT,
    Judgement.WRONG: Grade.WRONG,
    Judgement.UNCLEAR: Grade.UNSURE,
    Judgement.UNSURE: Grade.UNSURE,
}
_PLAIN_FEEDBACK = (*_NON_ANSWERS, Signal.ANSWER, Signal.DISAGREE)
_OWN_QUESTION = re.compile(r"\b(wh(o|at|en|ere|ich|y)|how|explain|tell)\b", re.IGNORECASE)
_KNOWS_IT = re.compile(r"\b(know|played|heard of) (it|that)\b", re.IGNORECASE)
_ADDRESS = re.compile(r"\b((give|show|quiz|test|tell|ask) me|am i|i know|(can|could) you)\b", re.I)


def respond(state: TurnState, feedback: Feedback) -> None:
    question = checking.open_question(state)
    if question and (verdict := _verdict(state, question, feedback)):
        if verdict is Judgement.DOES_NOT_KNOW and _names_another_part(state, question, feedback):
            checking.close_question(state)
            understanding.not_understood(state, replace(feedback, signal=Signal.NOT_UNDERSTOOD))
        elif _GRADES.get(verdict) is not Grade.UNSURE or not answering.aside_from_check(
            state, question, feedback.text
        ):
            _take_answer(state, question, verdict)
        return
    offer = state.lesson.offer
    if feedback.signal is not Signal.STOP:
        state.lesson = replace(state.lesson, offer=None)
    if not (_take_familiar(state, offer, feedback) or _take_offer(state, offer, feedback)):
        RESPONSES[feedback.signal](state, feedback)


def _verdict(state: TurnState, question: Question, feedback: Feedback) -> Judgement | None:
    """None if the message is not a reply to the question at all."""
    signal, text = feedback.signal, feedback.text
    if signal is Signal.ANSWER:
        return grade(question, text, state.prepared.embed, state.prepared.entail)
    verdict = grade(question, text)
    if signal is Signal.DISAGREE:
        return verdict if verdict in (Judgement.RIGHT, Judgement.WRONG) else None
    if signal in _NON_ANSWERS:
        return verdict if verdict in (Judgement.RIGHT, Judgement.WRONG) else _NON_ANSWERS[signal]
    if _OWN_QUESTION.search(text) or _ADDRESS.search(text) or not is_guess(text):
        return None
    if signal is Signal.QUESTION and asks(text) and verdict is Judgement.WRONG:
        return verdict
    # In "no more for today", the "no" answers nothing.
    incidental = is_yes_or_no(question) and not re.match(r"\W*\w+\s*([,.!]|$)", text)
    return verdict if verdict is Judgement.RIGHT and not incidental else None


def _names_another_part(state: TurnState, question: Question, feedback: Feedback) -> bool:
    part = understanding.named(state, feedback)
    return part is not None and part.id != question.fact


def _take_answer(state: TurnState, question: Question, verdict: Judgement) -> None:
    state.answered, state.graded = True, _GRADES.get(verdict)
    if verdict is Judgement.UNCLEAR and not state.lesson.asked_again:
        state.say(state.phrase("unclear_answer"))
        state.lesson = replace(state.lesson, asked_again=True)
        return
    missed = checking.take_answer(state, question, verdict)
    if missed:
        reopen(state, missed)
        # Whatever was tried before, the fact deserves another telling.
        if state.prepared.profile.is_exhausted(missed, state.beliefs, state.lesson):
            deepened = {**state.lesson.deepened, missed.id: ()}
            state.lesson = replace(state.lesson, deepened=deepened)
    advance(state, missed)


def _take_familiar(state: TurnState, offer: Offer | None, feedback: Feedback) -> bool:
    """Note what the person says they know. Returns whether that was all the message said."""
    said = mentions(feedback.text, state.prepared.familiar)
    answer = polarity(feedback.text) if offer is Offer.COMPARISONS else None
    about_knowing = feedback.signal in (*_PLAIN_FEEDBACK, Signal.KNOWN)
    is_brief = len(feedback.text.split()) <= 3 or _KNOWS_IT.search(feedback.text)
    if about_knowing and answer is not None and not said and is_brief:
        said = dict.fromkeys(state.prepared.familiar[:1], answer)
    introduced = any(name not in state.beliefs.familiar for name in said)
    if not (about_knowing and introduced):
        return False
    state.beliefs.familiar.update(said)
    understanding.show_interest(state)
    knows = any(said.values())
    comparable = [fact for fact in state.at_hand() if has_fresh_wording(state, fact, Move.COMPARE)]
    comparison = deepen(state, comparable[0], Move.COMPARE) if comparable else ""
    state.say(fixed("comparisons_yes" if knows else "comparisons_no"), comparison)
    if state.lesson.question_open:
        checking.ask_again(state)
    elif not comparison:
        advance(state)
    return True


def _take_offer(state: TurnState, offer: Offer | None, feedback: Feedback) -> bool:
    """Read a plain yes or no as the reply to an offer, and not as feedback on any fact."""
    signal = feedback.signal
    wants_recap = offer is Offer.RECAP and signal is Signal.RECAP
    if offer in (None, Offer.COMPARISONS) or not (signal in _PLAIN_FEEDBACK or wants_recap):
        return False
    accepted = wants_recap or signal is Signal.UNDERSTOOD or polarity(feedback.text) is True
    if offer is Offer.RECAP:
        if accepted:
            opening.refresh(state)
        opening.resume(state)
    elif accepted:
        summaries.overview(state)
    else:
        advance(state)
    return True
