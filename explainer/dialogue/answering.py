"""Answers the person's questions from the whole topic, and leaves the lesson where it is."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from howcome.explainer.dialogue import checking, statements
from howcome.explainer.dialogue.draft import Draft
from howcome.explainer.dialogue.explaining import has_fresh_wording
from howcome.explainer.dialogue.understanding import elaborate, not_understood, show_interest
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language import grammar, questions
from howcome.explainer.language.words import keywords
from howcome.explainer.retrieval.passages import quotations, source_of
from howcome.explainer.retrieval.retriever import Answer, Context
from howcome.explainer.topic import Fact, Move
from howcome.explainer.turn import Coverage

MAX_QUESTION_CHARACTERS = 200
MAX_DISPUTED = 3
ASIDE_ABOVE = 0.4


def question(draft: Draft, feedback: Feedback) -> None:
    text = feedback.text
    is_claim = questions.seeks_confirmation(text) and not draft.lesson.question_open
    if is_claim and statements.confirm_or_correct(draft, text):
        return
    show_interest(draft)
    if questions.is_bare(text) and draft.at_hand():
        _answer_bare(draft, text)
    else:
        context = Context(_last_said(draft), draft.lesson.last_question)
        _give(draft, draft.course.retriever.answer(text, context))
        _remember(draft, text, context)
    checking.ask_again(draft)


def statement(draft: Draft, feedback: Feedback) -> None:
    """Words with no question's form: a claim to check, or a few keywords to look up."""
    if statements.take_statement(draft, feedback.text):
        return
    answer = draft.course.retriever.answer(feedback.text, Context())
    if answer.coverage is Coverage.ANSWERED:
        show_interest(draft)
        _give(draft, answer)
    else:
        draft.say(grammar.fixed("unrelated", title=draft.topic.title))


def aside_from_check(draft: Draft, text: str) -> bool:
    """Answers a few keywords on another fact, typed while a check is open. Returns if it did."""
    check = checking.open_question(draft)
    assert check is not None
    checked = draft.topic.fact_by_id[check.fact]
    said = set(keywords(text))
    if len(said) < 2 or said.intersection(
        keywords(f"{check.prompt} {check.answer} {checked.text}")
    ):
        return False
    answer = draft.course.retriever.answer(text, Context())
    if answer.confidence < ASIDE_ABOVE or any(each.fact is checked for each in answer.passages):
        return False
    _give(draft, answer)
    checking.ask_again(draft)
    return True


def disagreement(draft: Draft, feedback: Feedback) -> None:
    """The explainer cannot tell who is right, so it shows where its words come from."""
    facts = draft.at_hand()[:MAX_DISPUTED]
    if not facts:
        not_understood(draft, replace(feedback, signal=Signal.NOT_UNDERSTOOD))
        return
    draft.disputed = tuple(fact.id for fact in facts)
    quoted = grammar.paragraph([fact.text for fact in facts])
    draft.say("\n\n".join([grammar.fixed("disputed"), quoted, _citation(draft, facts)]))
    draft.say(grammar.fixed("dispute_noted"))
    checking.ask_again(draft)


def _last_said(draft: Draft) -> list[Fact]:
    check = checking.open_question(draft)
    return draft.facts([check.fact]) if check and not draft.lesson.aside else draft.at_hand()


def _answer_bare(draft: Draft, text: str) -> None:
    """A question such as "why is that?". What the author has added to the fact comes first."""
    facts = draft.at_hand()
    moves = (Move.ADD,) if questions.asks_for_reason(text) else (Move.ADD, Move.EXAMPLE)
    if any(has_fresh_wording(draft, fact, move) for fact in facts for move in moves):
        elaborate(draft, facts, moves)
        draft.coverage, draft.confidence = Coverage.ANSWERED, 1
    elif questions.asks_for_reason(text):
        _give(draft, draft.course.retriever.reason(facts[-1]), refusal="no_reason")
    else:
        elaborate(draft, facts, (Move.REPEAT,))


def _give(draft: Draft, answer: Answer, refusal: str = "not_covered") -> None:
    draft.coverage, draft.confidence = answer.coverage, answer.confidence
    if not answer.passages:
        draft.say(draft.phrase(refusal, title=draft.topic.title))
        return
    facts = list({each.fact.id: each.fact for each in answer.passages}.values())
    parts = []
    # Sentences from two places would mislead if they were run together.
    for place, passages in groupby(answer.passages, lambda it: source_of(it.fact, draft.topic)):
        parts += [*quotations(list(passages)), grammar.fixed("source", places=place)]
    if answer.coverage is Coverage.NEAREST:
        parts.insert(0, grammar.fixed("nearest", title=draft.topic.title))
    draft.say("\n\n".join(parts), pictures=facts[0].pictures)
    for fact in facts:
        draft.record(fact, Move.ANSWER)
    draft.turn_aside(facts[0])


def _remember(draft: Draft, text: str, context: Context) -> None:
    """A run of follow-ups all lean on the question that began it."""
    if draft.steps:
        leans = context.question and questions.is_follow_up(text)
        asked = context.question if leans else questions.as_question(text)
        draft.lesson = replace(draft.lesson, last_question=asked[:MAX_QUESTION_CHARACTERS])


def _citation(draft: Draft, facts: Sequence[Fact]) -> str:
    places = dict.fromkeys(source_of(fact, draft.topic) for fact in facts)
    return grammar.fixed("source", places="; ".join(places))
