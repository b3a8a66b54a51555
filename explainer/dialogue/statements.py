"""Responses to what the person claims: confirmed, corrected, or set beside the topic's words."""

from dataclasses import replace

from howcome.explainer.dialogue.draft import Draft
from howcome.explainer.dialogue.flow import advance, reopen
from howcome.explainer.dialogue.understanding import awaiting_feedback, hear, show_interest
from howcome.explainer.feedback import Signal
from howcome.explainer.language.questions import is_fragment
from howcome.explainer.retrieval.claims import Claim, Restatement, restatement
from howcome.explainer.topic import Fact, Move
from howcome.explainer.turn import Coverage


def take_statement(draft: Draft, text: str) -> bool:
    """Returns whether the text was a claim about the topic."""
    found = _restated(draft, text)
    if found is None or (found.claim is not Claim.SAME and is_fragment(text)):
        return False
    _take_claim(draft, found, "compare_claim")
    return True


def confirm_or_correct(draft: Draft, text: str) -> bool:
    """The same for a claim that is put as a question."""
    found = _restated(draft, text)
    if found is None or found.claim is Claim.RELATED:
        return False
    draft.coverage, draft.confidence = Coverage.ANSWERED, 1
    _take_claim(draft, found, "compare_asked")
    return True


def _restated(draft: Draft, text: str) -> Restatement | None:
    course = draft.course
    return restatement(course.index, course.encoders, text, draft.lesson.recent)


def _take_claim(draft: Draft, found: Restatement, undecided_lead: str) -> None:
    fact = found.fact
    show_interest(draft)
    if found.claim is Claim.SAME:
        draft.say(draft.phrase("confirm"))
    else:
        leads = {
            Claim.CLASH: "correct_claim",
            Claim.FALSE: "deny_claim",
            Claim.RELATED: "compare_related",
        }
        draft.say(draft.lead(leads.get(found.claim, undecided_lead), found.passage.answer))
    if found.claim is not Claim.SAME or fact not in awaiting_feedback(draft):
        draft.record(fact, Move.ANSWER)
    if found.claim in (Claim.CLASH, Claim.FALSE):
        _doubt(draft, fact)
        return
    is_guess = found.claim is Claim.CLOSE and fact.id not in draft.beliefs.levels
    if is_guess or found.claim is Claim.RELATED:
        # A guess that may be wrong is no reason to leave the fact out of the lesson.
        draft.turn_aside(fact)
        return
    at_hand = awaiting_feedback(draft)
    hear(draft, Signal.ANSWER, [fact])
    if fact in at_hand:
        hear(draft, Signal.UNDERSTOOD, [other for other in at_hand if other is not fact])
        draft.lesson = replace(draft.lesson, parked_in_a_row=0)
        advance(draft)
    elif found.claim is Claim.CLOSE:
        draft.turn_aside(fact)


def _doubt(draft: Draft, fact: Fact) -> None:
    """Stop at a fact that the person seems to have got wrong, until they react to it."""
    draft.turn_aside(fact)
    if fact.id in draft.beliefs.levels:
        hear(draft, Signal.UNSURE, [fact])
        reopen(draft, fact)
        # The correction has just told the fact once more.
        draft.course.profile.present(fact, Move.PROVIDE, draft.beliefs, draft.lesson)
        current = dict.fromkeys([*(item.id for item in awaiting_feedback(draft)), fact.id])
        draft.lesson = replace(draft.lesson, current=tuple(current), awaits_feedback=True)
