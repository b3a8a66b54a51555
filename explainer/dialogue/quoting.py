"""Says an answer: the topic's own sentences, and where they stand."""

from collections.abc import Sequence
from itertools import groupby

from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language import grammar
from howcome.explainer.retrieval.passages import quotations, source_of
from howcome.explainer.retrieval.retriever import Answer
from howcome.explainer.topic import Fact, Move
from howcome.explainer.turn import Coverage


def give_answer(state: TurnState, answer: Answer, refusal: str = "not_covered") -> None:
    state.coverage, state.confidence = answer.coverage, answer.confidence
    if not answer.passages:
        state.say(state.phrase(refusal, title=state.topic.title))
        return
    facts = list({each.fact.id: each.fact for each in answer.passages}.values())
    is_nearest = answer.coverage is Coverage.NEAREST
    caveat = [grammar.fixed("nearest", title=state.topic.title)] if is_nearest else []
    if answer.reply:
        state.say("\n\n".join([answer.reply, citation(state, facts, "composed")]))
    quoted = () if answer.reply else answer.passages
    # Sentences from two places would mislead if they stood in one message.
    for place, group in groupby(quoted, lambda it: source_of(it.fact, state.topic)):
        passages = list(group)
        parts = [*caveat, *quotations(passages), grammar.fixed("source", places=place)]
        state.say("\n\n".join(parts), pictures=passages[0].fact.pictures)
        caveat = []
    for fact in facts:
        state.record(fact, Move.ANSWER)
    state.turn_aside(facts[0])


def citation(state: TurnState, facts: Sequence[Fact], phrase: str = "source") -> str:
    places = dict.fromkeys(source_of(fact, state.topic) for fact in facts)
    return grammar.fixed(phrase, places="; ".join(places))
