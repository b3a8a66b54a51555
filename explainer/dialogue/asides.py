"""Responses to talk about the lesson itself: what matters, where it is from, a bad question."""

from dataclasses import replace

from howcome.explainer.awaiting import Quiz
from howcome.explainer.dialogue import checking, corrections, marking
from howcome.explainer.dialogue.flow import advance
from howcome.explainer.dialogue.quoting import citation
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.dialogue.understanding import named, not_understood
from howcome.explainer.dialogue.wordings import sentences_of
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language.grammar import counted, fixed, paragraph
from howcome.explainer.questions.hints import gives_away

MAX_QUOTED = 3  # facts


def relevance(state: TurnState, feedback: Feedback) -> None:
    """Say how much the facts at hand count in the topic. Nobody's exam is known."""
    part = named(state, feedback)
    facts = [part] if part else state.in_talk()
    essentials = state.prepared.plan.essentials
    if not facts:
        state.say(fixed("nothing_at_hand"))
    elif any(fact.id in essentials for fact in facts):
        points = counted("point", len(essentials))
        state.say(fixed("is_essential", points=points, title=state.topic.title))
    else:
        state.say(fixed("is_key_point" if any(fact.key for fact in facts) else "is_detail"))
    is_tested = any(fact.id in state.prepared.questions_on for fact in facts)
    if is_tested and not state.lesson.question_open:
        state.say(fixed("is_tested"))
    checking.ask_again(state)


def source(state: TurnState, feedback: Feedback) -> None:
    """Say where the facts at hand stand. Their words are left out if they would give an answer."""
    facts = state.in_talk()[:MAX_QUOTED]
    if not facts:
        state.say(fixed("nothing_at_hand"))
    elif (question := state.open_question) and not state.lesson.aside:
        place = citation(state, facts)
        is_telling = gives_away(place, question)
        state.say(fixed("from_notes", title=state.topic.title), "" if is_telling else place)
    else:
        lead = fixed("from_notes_quoted", title=state.topic.title)
        state.say("\n\n".join([lead, paragraph(sentences_of(facts)), citation(state, facts)]))
    checking.ask_again(state)


def bad_question(state: TurnState, feedback: Feedback) -> None:
    """Drop a question that the person finds unfair or unclear, and tell its author."""
    question = state.open_question
    if question is None:
        not_understood(state, replace(feedback, signal=Signal.NOT_UNDERSTOOD))
        return
    state.disputed = (question.fact,)
    if isinstance(state.lesson.side_trip, Quiz):
        marking.pass_over(state, question, fixed("question_reported"))
    else:
        state.say(fixed("question_dropped"))
        checking.close_question(state)
        corrections.correct(state, question, "reveal")
    advance(state, checks=False)
