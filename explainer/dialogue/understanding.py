"""Responses to what the person says about their understanding, and to their own contributions."""

from collections.abc import Sequence
from dataclasses import replace

from howcome.explainer.dialogue import checking
from howcome.explainer.dialogue.draft import Draft
from howcome.explainer.dialogue.explaining import deepen, has_fresh_wording
from howcome.explainer.dialogue.flow import advance, reopen
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language.grammar import fixed
from howcome.explainer.language.questions import is_bare, seeks_confirmation
from howcome.explainer.retrieval import claims as listening
from howcome.explainer.retrieval.claims import Claim, Restatement
from howcome.explainer.topic import Fact, Move

CURIOSITY_RATE = 0.2


def hear(draft: Draft, signal: Signal, facts: Sequence[Fact]) -> None:
    """Update the partner model with feedback on these facts."""
    taught = [fact for fact in facts if fact.id in draft.topic.block_of]
    if taught:
        profile = draft.course.profile
        draft.lesson = profile.hear(signal, taught, draft.beliefs, draft.lesson, draft.rng)


def awaiting_feedback(draft: Draft) -> list[Fact]:
    return draft.facts(draft.lesson.current) if draft.lesson.awaits_feedback else []


def named(draft: Draft, feedback: Feedback) -> Fact | None:
    return listening.named_fact(draft.course.index, feedback.text, draft.lesson.recent)


def understood(draft: Draft, feedback: Feedback) -> None:
    facts = awaiting_feedback(draft)
    hear(draft, Signal.UNDERSTOOD, facts)
    if facts:
        draft.lesson = replace(draft.lesson, parked_in_a_row=0)
    advance(draft)


def go_on(draft: Draft, feedback: Feedback) -> None:
    hear(draft, feedback.signal, awaiting_feedback(draft))
    advance(draft)


def not_understood(draft: Draft, feedback: Feedback) -> None:
    part = named(draft, feedback)
    facts = [part] if part else draft.at_hand()
    if not facts:
        draft.say(fixed("nothing_at_hand"))
    elif facts[0].id not in draft.topic.block_of:
        draft.say(fixed("not_needed"))
        draft.lesson = replace(draft.lesson, aside=None)
    elif facts[0].id not in draft.beliefs.levels and not part:
        elaborate(draft, facts, (Move.REPEAT, Move.EXAMPLE, Move.ADD))
    else:
        _repair(draft, feedback.signal, facts, was_named=part is not None)


def _repair(draft: Draft, signal: Signal, facts: Sequence[Fact], *, was_named: bool) -> None:
    levels = draft.beliefs.levels
    hear(draft, signal, [fact for fact in facts if fact.id in levels])
    shakiest = min(facts, key=lambda fact: levels.get(fact.id, 0))
    in_block = draft.topic.block_of[shakiest.id] is draft.block
    if was_named or not (in_block or shakiest.id in draft.lesson.reopened):
        reopen(draft, shakiest)
    if was_named:
        show_interest(draft)
    if len(facts) > 1:
        draft.say(draft.remark("slow_down"))
    stays = was_named or draft.course.profile.proactive
    advance(draft, shakiest if stays else None)


def show_interest(draft: Draft) -> None:
    """A question or a pointed request is better feedback than any yes or no."""
    if draft.course.profile.proactive:
        draft.beliefs.cooperation += CURIOSITY_RATE * (1 - draft.beliefs.cooperation)


def elaborate(draft: Draft, facts: Sequence[Fact], moves: Sequence[Move]) -> None:
    """Make the first of the moves that has a fresh wording, on the hardest fact that has one."""
    hardest_first = sorted(facts, key=lambda fact: -fact.complexity)
    possible = ((fact, move) for move in moves for fact in hardest_first)
    fresh = (
        (fact, move)
        for fact, move in possible
        if has_fresh_wording(draft, fact, move) and fact.wordings(move) != (fact.text,)
    )
    fact, move = next(fresh, (None, None))
    lacks_example = moves[0] is Move.EXAMPLE and move is not Move.EXAMPLE
    apology = fixed("no_example") if lacks_example else ""
    if fact is None or move is None:
        draft.say(apology or fixed("nothing_more"))
        return
    obvious = draft.at_hand() == [fact] or move is Move.REPEAT
    point = "" if obvious else draft.lead("lead_point", fact.text)
    draft.say(apology, point, deepen(draft, fact, move, "lead_more" if move is Move.ADD else None))
    draft.lesson = replace(draft.lesson, aside=fact.id)


def question(draft: Draft, feedback: Feedback) -> None:
    """Answer from the whole topic, and leave the lesson where it is."""
    is_claim = seeks_confirmation(feedback.text) and not draft.lesson.question_open
    if is_claim and (found := _restated(draft, feedback)):
        if found.claim is Claim.SAME:
            draft.record(found.fact, Move.ANSWER)
        _take_claim(draft, found, "compare_asked")
        return
    show_interest(draft)
    passages = listening.answers_to(draft.course.index, feedback.text)
    if is_bare(feedback.text) and draft.at_hand():
        elaborate(draft, draft.at_hand(), (Move.ADD, Move.EXAMPLE, Move.REPEAT))
    elif not passages:
        draft.say(draft.phrase("not_covered", title=draft.topic.title))
        draft.uncovered = True
    else:
        fact = passages[0].fact
        draft.say(*(passage.answer for passage in passages), picture=fact.picture)
        for passage in passages:
            draft.record(passage.fact, Move.ANSWER)
        draft.lesson = replace(draft.lesson, aside=fact.id)
        asked = checking.open_question(draft)
        if asked and asked.fact == fact.id and not asked.picture:
            checking.close_question(draft)  # its answer has just been given away
    checking.ask_again(draft)


def statement(draft: Draft, feedback: Feedback) -> None:
    """Confirm only what follows the topic's own words; otherwise show the fact to compare with."""
    if found := _restated(draft, feedback):
        _take_claim(draft, found, "compare_claim")
    else:
        draft.say(fixed("unrelated", title=draft.topic.title))


def _restated(draft: Draft, feedback: Feedback) -> Restatement | None:
    return listening.restatement(draft.course.index, feedback.text, draft.lesson.recent)


def _take_claim(draft: Draft, found: Restatement, undecided_lead: str) -> None:
    fact = found.fact
    show_interest(draft)
    if found.claim is Claim.SAME:
        draft.say(draft.phrase("confirm"))
    else:
        leads = {Claim.CLASH: "correct_claim", Claim.FALSE: "deny_claim"}
        draft.say(draft.lead(leads.get(found.claim, undecided_lead), fact.text))
        draft.record(fact, Move.ANSWER)
    if found.claim in (Claim.CLASH, Claim.FALSE):
        _doubt(draft, fact)
        return
    if found.claim is Claim.CLOSE and fact.id not in draft.beliefs.levels:
        # A guess that may be wrong is no reason to leave the fact out of the lesson.
        draft.lesson = replace(draft.lesson, aside=fact.id)
        return
    at_hand = awaiting_feedback(draft)
    hear(draft, Signal.ANSWER, [fact])
    if fact in at_hand:
        hear(draft, Signal.UNDERSTOOD, [other for other in at_hand if other is not fact])
        draft.lesson = replace(draft.lesson, parked_in_a_row=0)
        advance(draft)


def _doubt(draft: Draft, fact: Fact) -> None:
    """Stop at a fact that the person seems to have got wrong, until they react to it."""
    lesson = draft.lesson
    draft.lesson = replace(lesson, aside=fact.id)
    if fact.id in draft.beliefs.levels:
        hear(draft, Signal.UNSURE, [fact])
        reopen(draft, fact)
        # The correction has just told the fact once more.
        draft.course.profile.present(fact, Move.PROVIDE, draft.beliefs, draft.lesson)
        current = dict.fromkeys([*(item.id for item in awaiting_feedback(draft)), fact.id])
        draft.lesson = replace(draft.lesson, current=tuple(current), awaits_feedback=True)
