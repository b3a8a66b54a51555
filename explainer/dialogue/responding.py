"""Hands a message to the response for its signal and for what the lesson waits for."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from howcome.explainer.awaiting import (
    Attempt,
    AwaitsAnswer,
    AwaitsDecision,
    AwaitsFeedback,
    AwaitsSelfGrade,
    Offer,
)
from howcome.explainer.dialogue import (
    answering,
    asides,
    checking,
    corrections,
    marking,
    navigation,
    opening,
    quizzes,
    replanning,
    statements,
    steering,
    summaries,
    testing,
    understanding,
)
from howcome.explainer.dialogue.explaining import deepen, has_fresh_wording
from howcome.explainer.dialogue.flow import advance
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language.grammar import fixed
from howcome.explainer.language.questions import seeks_confirmation
from howcome.explainer.language.words import has_phrase, keywords
from howcome.explainer.questions.answers.sentences import is_sentence
from howcome.explainer.questions.grading import Judgement, grade, polarity, right_answer_in
from howcome.explainer.questions.second_questions import may_be_right
from howcome.explainer.retrieval.naming import familiar_names
from howcome.explainer.topic import Move, Question
from howcome.explainer.turn import Grade

MAX_GUESS_WORDS = 3  # of a wrong answer that has nothing in common with the question

RESPONSES: Mapping[Signal, Callable[[TurnState, Feedback], None]] = {
    Signal.NONE: understanding.go_on,
    Signal.GO_ON: steering.go_on,
    Signal.UNDERSTOOD: understanding.understood,
    Signal.NOT_UNDERSTOOD: understanding.not_understood,
    Signal.UNSURE: understanding.not_understood,
    Signal.DISAGREE: answering.disagreement,
    Signal.QUESTION: answering.question,
    Signal.ANSWER: answering.statement,
    Signal.RELEVANCE: asides.relevance,
    Signal.SOURCE: asides.source,
    Signal.BAD_QUESTION: asides.bad_question,
    Signal.REPEAT: steering.repeat,
    Signal.SIMPLER: steering.simpler,
    Signal.MORE: steering.more,
    Signal.EXAMPLE: steering.more,
    Signal.HINT: steering.hint,
    Signal.SUMMARIZE: steering.summarize,
    Signal.RECAP: steering.look_around,
    Signal.PROGRESS: steering.look_around,
    Signal.OVERVIEW: steering.look_around,
    Signal.SHOW_ALL: steering.show_all,
    Signal.STOP: steering.stop,
    Signal.START_OVER: steering.start_over,
    Signal.QUIZ: testing.quiz,
    Signal.RETEST: testing.retest,
    Signal.TEACH_MISSED: testing.teach_missed,
    Signal.SKIP: navigation.skip,
    Signal.BACK: navigation.back,
    Signal.KNOWN: replanning.known,
    Signal.BASICS: replanning.basics,
    Signal.ESSENTIALS: replanning.essentials,
    Signal.EVERYTHING: replanning.everything,
    Signal.BIGGER_CHUNKS: replanning.resize,
    Signal.SMALLER_CHUNKS: replanning.resize,
    Signal.TIME_LIMIT: replanning.limit_time,
    Signal.EXAM: replanning.exam,
    Signal.JUST_TELL: replanning.just_tell,
    Signal.WAS_RIGHT: marking.overrule,
}

# What a signal means as the reply to a question.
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
# Anything else could show the answer to the open question.
_IN_GRADED_TEST = (Signal.STOP, Signal.SKIP, Signal.QUIZ, Signal.WAS_RIGHT, Signal.START_OVER)
_SELF_GRADES = {
    Signal.UNDERSTOOD: True,
    Signal.KNOWN: True,
    Signal.WAS_RIGHT: True,
    Signal.NOT_UNDERSTOOD: False,
    Signal.UNSURE: False,
}


def respond(state: TurnState, feedback: Feedback) -> None:
    """Take a message as the reply that is awaited if it is one, and otherwise by its signal."""
    offer = state.lesson.offer
    match state.lesson.awaiting:
        case AwaitsAnswer() if question := state.open_question:
            is_taken = _take_answer(state, question, feedback)
        case AwaitsSelfGrade(attempt):
            is_taken = _take_self_grade(state, attempt, feedback)
        case AwaitsDecision(offered):
            is_taken = _take_decision(state, offered, feedback)
        case _:
            is_taken = False
    is_closed_book = quizzes.is_graded(state) and state.lesson.question_open
    if is_closed_book and not is_taken and feedback.signal not in _IN_GRADED_TEST:
        state.say(fixed("no_help_in_graded_test"))
        checking.ask_again(state)
    elif not (is_taken or _take_familiar(state, offer, feedback)):
        RESPONSES[feedback.signal](state, feedback)


def _take_answer(state: TurnState, question: Question, feedback: Feedback) -> bool:
    if feedback.signal is Signal.ANSWER:
        answer, afterword = right_answer_in(question, feedback.text)
        if answer:
            state.answered, state.graded = True, Grade.RIGHT
            marking.praise(state, question, "" if quizzes.is_graded(state) else afterword)
            return True
        prepared = state.prepared
        verdict = grade(question, feedback.text, prepared.embed, prepared.entail, prepared.reader)
    elif feedback.signal in _NON_ANSWERS:
        verdict = _NON_ANSWERS[feedback.signal]
    else:
        return False
    part = understanding.named(state, feedback) if verdict is Judgement.DOES_NOT_KNOW else None
    is_practice = not quizzes.is_graded(state)
    if is_practice and part and part.id != question.fact:
        checking.close_question(state)
        understanding.not_understood(state, replace(feedback, signal=Signal.NOT_UNDERSTOOD))
        return True
    is_too_long = len(feedback.text.split()) > 2 * MAX_GUESS_WORDS and not is_sentence(question)
    fits_no_answer = verdict is Judgement.UNCLEAR or (verdict is Judgement.UNSURE and is_too_long)
    is_claim = is_practice and fits_no_answer and seeks_confirmation(feedback.text)
    if is_claim and statements.take_statement(state, feedback.text):  # on what came before
        checking.ask_again(state)
        return True
    is_in_doubt = verdict in (Judgement.UNSURE, Judgement.WRONG)
    if is_in_doubt and corrections.is_other_name(state, question, feedback.text):
        verdict = Judgement.RIGHT
    elif verdict is Judgement.UNSURE:
        verdict = corrections.by_terms(state, question, feedback.text)
    if verdict is Judgement.UNSURE and is_practice and _is_chat(state, question, feedback.text):
        verdict = Judgement.UNCLEAR
    opinion = marking.reconsidered(state, question, verdict, feedback.text)
    state.answered, state.graded = True, _GRADES.get(opinion.judgement)
    marking.take_answer(state, question, opinion, feedback.text)
    return True


def _is_chat(state: TurnState, question: Question, text: str) -> bool:
    """Tell whether a sentence has to do neither with the answer nor with the question."""
    is_apart = set(keywords(text)).isdisjoint(keywords(question.prompt))
    is_long = len(text.split()) > MAX_GUESS_WORDS
    return is_long and is_apart and not may_be_right(question, text, state.prepared.embed)


def _take_self_grade(state: TurnState, attempt: Attempt, feedback: Feedback) -> bool:
    if feedback.signal not in (*_PLAIN_FEEDBACK, *_SELF_GRADES, Signal.SKIP):
        return False
    had_it = polarity(feedback.text)
    if had_it is None:
        admits_a_miss = has_phrase(feedback.text, "missing_it")
        had_it = False if admits_a_miss else _SELF_GRADES.get(feedback.signal)
    marking.take_self_grade(state, attempt, had_it)
    return True


def _take_decision(state: TurnState, offer: Offer, feedback: Feedback) -> bool:
    """Read a plain yes or no as the reply to an offer. Anything else lets the offer lapse."""
    signal = feedback.signal
    if signal is not Signal.STOP:
        state.wait_for(AwaitsFeedback() if offer is Offer.COMPARISONS else None)
    wants_recap = offer is Offer.RECAP and signal is Signal.RECAP
    is_lost = signal is Signal.NOT_UNDERSTOOD and polarity(feedback.text) is None
    if offer is Offer.COMPARISONS or not (signal in _PLAIN_FEEDBACK or wants_recap):
        return False
    if offer is Offer.TEACH_MISSED and is_lost:  # at the correction above the offer
        return False
    is_yes = wants_recap or signal is Signal.UNDERSTOOD or polarity(feedback.text) is True
    goes_on = signal in (Signal.GO_ON, Signal.NONE)
    match offer:
        case Offer.RECAP:
            if is_yes:
                opening.refresh(state)
            opening.resume(state)
        case Offer.ANOTHER_WAY if is_yes:
            summaries.overview(state)
        case Offer.TEACH_MISSED if is_yes:
            testing.teach_missed(state, feedback)
        case Offer.TEACH_MISSED if not goes_on:
            state.say(fixed("missed_later"))
        case Offer.MORE_TODAY if not (is_yes or goes_on):
            steering.stop(state, feedback)
        case _:
            advance(state, checks=False)
    return True


def _take_familiar(state: TurnState, offer: Offer | None, feedback: Feedback) -> bool:
    """Note what the person says they know. Returns whether that was all the message said."""
    said = familiar_names(feedback.text, state.prepared.familiar)
    answer = polarity(feedback.text) if offer is Offer.COMPARISONS else None
    about_knowing = feedback.signal in (*_PLAIN_FEEDBACK, Signal.KNOWN)
    is_brief = len(feedback.text.split()) <= 3 or has_phrase(feedback.text, "knowing_it")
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
