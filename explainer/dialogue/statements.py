"""Responses to what the person claims: confirmed, corrected, or set beside the topic's words."""

from dataclasses import replace

from howcome.explainer.awaiting import AwaitsFeedback
from howcome.explainer.dialogue.flow import advance
from howcome.explainer.dialogue.parking import reopen
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.dialogue.understanding import awaiting_feedback, hear, show_interest
from howcome.explainer.feedback import Signal
from howcome.explainer.key_points.genres import is_example
from howcome.explainer.language.questions import gist, is_fragment, seeks_confirmation
from howcome.explainer.language.scope import with_scope
from howcome.explainer.language.sentences import sentences
from howcome.explainer.language.telling import without_references
from howcome.explainer.language.words import is_negated, is_number, stem, words
from howcome.explainer.questions.answers.numbers import numbers_in
from howcome.explainer.questions.restatements import Restatement, restatement
from howcome.explainer.retrieval.passages import Kind, length, unmarked
from howcome.explainer.topic import Fact, Move
from howcome.explainer.turn import Coverage, Grade

NEAREST = 8  # passages
ON_IT_ABOVE, ON_SCREEN_BONUS = 0.15, 0.15  # cosines
MAX_QUOTED_WORDS = 70


def take_statement(state: TurnState, text: str) -> bool:
    """Respond to a claim about the topic. Returns whether the text was one."""
    found = _restated(state, text)
    if found is None or (found.grade is not Grade.RIGHT and is_fragment(text)):
        return False
    _take_claim(state, found, text, is_asked=False)
    return True


def confirm_or_correct(state: TurnState, text: str) -> bool:
    """Do the same for a claim that is put as a question, if it is about what was just told."""
    found = _restated(state, text)
    if found is None or (found.grade is Grade.UNSURE and not _is_just_told(state, found.fact)):
        return False
    state.coverage, state.confidence = Coverage.ANSWERED, 1
    _take_claim(state, found, text, is_asked="?" in text)
    return True


def _restated(state: TurnState, text: str) -> Restatement | None:
    prepared = state.prepared
    found = restatement(
        prepared.index, text, state.lesson.recent, prepared.encoders, prepared.embed
    )
    if (found and found.grade is not Grade.UNSURE) or not seeks_confirmation(text):
        return found
    if found and (_is_just_told(state, found.fact) or not state.topic.is_excerpt):
        return found
    # "So..." draws a conclusion from the last message, however free its words.
    current = awaiting_feedback(state)
    near = prepared.index.candidates(gist(text), NEAREST, current, NEAREST)
    statements = [it for it in near if it.passage.kind is Kind.STATEMENT]
    if not statements or ("?" in text and any(map(is_number, words(text)))):
        return found  # a figure can be searched for
    best = max(
        statements, key=lambda it: it.cosine + ON_SCREEN_BONUS * (it.passage.fact in current)
    )
    if best.passage.fact in current and best.cosine > ON_IT_ABOVE:
        return Restatement(best.passage, Grade.UNSURE)
    return found or (
        Restatement(best.passage, Grade.UNSURE)
        if best.is_near and best.cosine > 2 * ON_IT_ABOVE
        else None
    )


def _is_just_told(state: TurnState, fact: Fact) -> bool:
    names = {told.id for told in awaiting_feedback(state)}
    return fact.id in names or fact.supports in names


def _take_claim(state: TurnState, found: Restatement, text: str, *, is_asked: bool) -> None:
    """A claim on the last message lets the lesson go on, unless it leaves a question open."""
    fact, at_hand = found.fact, awaiting_feedback(state)
    state.graded = found.grade
    show_interest(state)
    if found.grade is Grade.RIGHT:
        state.say(state.phrase("confirm"))
    else:
        wrong_lead = "deny_claim" if found.is_misconception else "correct_claim"
        unsure_lead = _by_figure(text, found) or ("compare_asked" if is_asked else "compare_claim")
        lead = wrong_lead if found.grade is Grade.WRONG else unsure_lead
        state.say(state.lead(lead, without_references(_quotation(state, found))))
    if found.grade is not Grade.RIGHT or fact not in at_hand:
        state.record(fact, Move.ANSWER)
    if found.grade is Grade.WRONG:
        _doubt(state, fact)
        return
    is_just_told = _is_just_told(state, fact)
    if found.grade is Grade.RIGHT:  # a guess that may be wrong earns nothing
        hear(state, Signal.ANSWER, [fact])
        hear(state, Signal.UNDERSTOOD, [it for it in at_hand if is_just_told and it is not fact])
    if is_just_told and (found.grade is Grade.RIGHT or not is_asked):
        state.lesson = replace(state.lesson, parked_in_a_row=0)
        advance(state)
    elif found.grade is Grade.UNSURE:
        state.turn_aside(fact)


def _by_figure(text: str, found: Restatement) -> str:
    """Name the phrase for a claim whose one amount the passage has too, or has otherwise."""
    claimed, given = _amounts(text), _amounts(found.passage.text)
    if len(claimed) != 1 or is_negated(words(text)):
        return ""
    [(value, unit)] = claimed
    values = {other for other, other_unit in given if other_unit == unit}
    if len(values) != 1:
        return ""
    return "same_figure" if value in values else "other_figure"


def _amounts(text: str) -> set[tuple[float, str]]:
    return {(it.value, stem(it.unit.split()[0].lower())) for it in numbers_in(text) if it.unit}


def _quotation(state: TurnState, found: Restatement) -> str:
    """Which of a document's sentences was meant is a guess, so give their fact, less examples."""
    fact = found.fact
    is_guess = found.grade is Grade.UNSURE and state.topic.is_excerpt
    if not is_guess or length(fact.text) > MAX_QUOTED_WORDS:
        return found.passage.answer
    first, *rest = sentences(fact.text)
    only_illustrates = rest and is_example(rest[0]) and found.passage.text == unmarked(first)
    return with_scope(fact, first if only_illustrates else fact.text)


def _doubt(state: TurnState, fact: Fact) -> None:
    """Stop at a fact that the person seems to have got wrong, until they react to it."""
    state.turn_aside(fact)
    if fact.id in state.beliefs.levels:
        hear(state, Signal.UNSURE, [fact])
        if not state.prepared.profile.proactive:
            reopen(state, fact)
        # The correction has just told the fact once more.
        state.prepared.profile.present(fact, Move.PROVIDE, state.beliefs, state.lesson)
        current = dict.fromkeys([*(item.id for item in awaiting_feedback(state)), fact.id])
        state.lesson = replace(state.lesson, current=tuple(current), awaiting=AwaitsFeedback())
