"""Responses to what the person claims: confirmed, corrected, or set beside the topic's words."""

from dataclasses import replace

from howcome.explainer.awaiting import AwaitsFeedback
from howcome.explainer.dialogue.flow import advance
from howcome.explainer.dialogue.parking import reopen
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.dialogue.understanding import awaiting_feedback, hear, show_interest
from howcome.explainer.feedback import Signal
from howcome.explainer.language.questions import is_fragment
from howcome.explainer.retrieval.claims import Claim, Restatement, restatement
from howcome.explainer.topic import Fact, Move
from howcome.explainer.turn import Coverage


def take_statement(state: TurnState, text: str) -> bool:
    """Returns whether the text was a claim about the topic."""
    found = _restated(state, text)
    if found is None or (found.claim is not Claim.SAME and is_fragment(text)):
        return False
    _take_claim(state, found, "compare_claim")
    return True


def confirm_or_correct(state: TurnState, text: str) -> bool:
    """The same for a claim that is put as a question."""
    found = _restated(state, text)
    if found is None or found.claim is Claim.RELATED:
        return False
    state.coverage, state.confidence = Coverage.ANSWERED, 1
    _take_claim(state, found, "compare_asked")
    return True


def _restated(state: TurnState, text: str) -> Restatement | None:
    prepared = state.prepared
    return restatement(prepared.index, prepared.encoders, text, state.lesson.recent)


def _take_claim(state: TurnState, found: Restatement, undecided_lead: str) -> None:
    fact = found.fact
    show_interest(state)
    if found.claim is Claim.SAME:
        state.say(state.phrase("confirm"))
    else:
        leads = {
            Claim.CLASH: "correct_claim",
            Claim.FALSE: "deny_claim",
            Claim.RELATED: "compare_related",
        }
        state.say(state.lead(leads.get(found.claim, undecided_lead), found.passage.answer))
    if found.claim is not Claim.SAME or fact not in awaiting_feedback(state):
        state.record(fact, Move.ANSWER)
    if found.claim in (Claim.CLASH, Claim.FALSE):
        _doubt(state, fact)
        return
    is_guess = found.claim is Claim.CLOSE and fact.id not in state.beliefs.levels
    if is_guess or found.claim is Claim.RELATED:
        # A guess that may be wrong is no reason to leave the fact out of the lesson.
        state.turn_aside(fact)
        return
    at_hand = awaiting_feedback(state)
    hear(state, Signal.ANSWER, [fact])
    if fact in at_hand:
        hear(state, Signal.UNDERSTOOD, [other for other in at_hand if other is not fact])
        state.lesson = replace(state.lesson, parked_in_a_row=0)
        advance(state)
    elif found.claim is Claim.CLOSE:
        state.turn_aside(fact)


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
