"""Says an answer: the topic's own sentences, and where they stand."""

from collections.abc import Sequence
from itertools import groupby

from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language import grammar
from howcome.explainer.language.document_phrases import say
from howcome.explainer.language.words import is_negated, keywords, stem, words
from howcome.explainer.retrieval.passages import Passage, quotations, source_of
from howcome.explainer.retrieval.retriever import Answer
from howcome.explainer.topic import Fact, Move, Topic
from howcome.explainer.turn import Coverage

MAX_HEADING_WORDS = 4
LIKELY_ABOVE = 0.5  # the confidence from which an unsure quotation is right more often than not


def give_answer(state: TurnState, answer: Answer, refusal: str = "not_covered") -> None:
    """Say an answer with its source, or the phrase `refusal` if it has no passage."""
    state.coverage, state.confidence = answer.coverage, answer.confidence
    if not answer.passages:
        state.say(state.phrase(refusal, title=state.topic.title))
        return
    facts = list({passage.fact.id: passage.fact for passage in answer.passages}.values())
    caveat = _caveat(answer, state.topic)
    if answer.reply:
        state.say("\n\n".join([answer.reply, citation(state, facts, "composed")]))
    quoted = () if answer.reply else answer.passages
    # Sentences from two places would mislead if they stood in one message.
    for place, group in groupby(quoted, lambda it: source_of(it.fact, state.topic)):
        passages = list(group)
        quotation = "\n\n".join(quotations(passages))
        if headings := _headings(quotation, passages[0], answer, state.topic):
            quotation = say("under_heading", heading=": ".join(headings), text=quotation)
        parts = [*caveat, quotation, grammar.fixed("source", places=place)]
        state.say("\n\n".join(parts), pictures=passages[0].fact.pictures)
        caveat = []
    for fact in facts:
        state.record(fact, Move.ANSWER)
    state.turn_aside(facts[0])


def citation(state: TurnState, facts: Sequence[Fact], phrase: str = "source") -> str:
    """Name the places where the facts stand."""
    places = dict.fromkeys(source_of(fact, state.topic) for fact in facts)
    return grammar.fixed(phrase, places="; ".join(places))


def _caveat(answer: Answer, topic: Topic) -> list[str]:
    if answer.undefined:
        return [say("not_defined", term=answer.undefined, title=topic.title)]
    if answer.only_used:
        return [say("only_used", term=answer.only_used, title=topic.title)]
    if answer.coverage is Coverage.NEAREST:
        phrase = "likely" if answer.confidence > LIKELY_ABOVE else "nearest"
        return [grammar.fixed(phrase, title=topic.title)]
    return []


def _headings(quotation: str, passage: Passage, answer: Answer, topic: Topic) -> list[str]:
    """Return the headings that a document's sentence may rely on, such as "Not OK" or "Dental".

    A long one describes its section rather than limits it. A definition holds anywhere, and a
    fact with no source was written to stand alone.
    """
    fact = passage.fact
    if not fact.source or fact.terms or fact.id not in topic.block_of:
        return []
    said = set(map(stem, words(f"{quotation} {topic.title} {grammar.fixed('introduction')}")))
    headings = passage.heading.split(": ")
    nearest = (
        headings[-2:] if answer.is_yes_or_no and not keywords(headings[-1]) else headings[-1:]
    )
    return [
        heading
        for heading in headings
        if is_negated(words(heading))
        or (heading in nearest and len(heading.split()) <= MAX_HEADING_WORDS)
        if not said.issuperset(map(stem, words(heading)))
    ]
