"""Decides what a message is a reply to, and hands it to the right response."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from howcome.explainer.dialogue import (
    answering,
    checking,
    marking,
    opening,
    replanning,
    steering,
    summaries,
    understanding,
)
from howcome.explainer.dialogue.explaining import deepen, has_fresh_wording
from howcome.explainer.dialogue.flow import advance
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
    Signal.KNOWN: replanning.known,
    Signal.BACK: steering.back,
    Signal.RECAP: steering.look_around,
    Signal.PROGRESS: steering.look_around,
    Signal.OVERVIEW: steering.look_around,
    Signal.SHOW_ALL: steering.show_all,
    Signal.ESSENTIALS: replanning.essentials,
    Signal.STOP: steering.stop,
    Signal.START_OVER: steering.start_over,
    Signal.HINT: steering.hint,
    Signal.JUST_TELL: replanning.just_tell,
    Signal.TIME_LIMIT: replanning.limit_time,
    Signal.BASICS: replanning.basics,
    Signal.WAS_RIGHT: marking.overrule,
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
_ABOUT_THE_QUESTION = (Signal.HINT, Signal.JUST_TELL, Signal.WAS_RIGHT)
_SELF_GRADES = {
    Signal.UNDERSTOOD: True,
    Signal.KNOWN: True,
    Signal.WAS_RIGHT: True,
    Signal.NOT_UNDERSTOOD: False,
    Signal.UNSURE: False,
}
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
            opinion = marking.reconsidered(state, question, verdict, feedback.text)
            state.answered, state.graded = True, _GRADES.get(opinion.judgement)
            marking.take_answer(state, question, opinion, feedback.text)
        return
    offer = state.lesson.offer
    if feedback.signal is not Signal.STOP:
        state.lesson = replace(state.lesson, offer=None)
    readings = (_take_self_grade, _take_familiar, _take_offer)
    if not any(take(state, offer, feedback) for take in readings):
        RESPONSES[feedback.signal](state, feedback)


def _verdict(state: TurnState, question: Question, feedback: Feedback) -> Judgement | None:
    """None if the message is not a reply to the question at all."""
    signal, text = feedback.signal, feedback.text
    if signal in _ABOUT_THE_QUESTION and text.casefold() != question.answer.casefold():
        return None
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


def _take_self_grade(state: TurnState, offer: Offer | None, feedback: Feedback) -> bool:
    """Read the message as the reply to "did you have it?", if it can be one."""
    attempt, signal = state.lesson.attempt, feedback.signal
    if offer is not Offer.SELF_GRADE or attempt is None:
        return False
    if signal not in (*_PLAIN_FEEDBACK, *_SELF_GRADES):
        return False
    said = polarity(feedback.text)
    marking.take_self_grade(state, attempt, _SELF_GRADES.get(signal) if said is None else said)
    return True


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
    if offer not in (Offer.RECAP, Offer.ANOTHER_WAY) or not (
        signal in _PLAIN_FEEDBACK or wants_recap
    ):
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
