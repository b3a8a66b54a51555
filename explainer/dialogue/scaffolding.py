"""Help for a learner who is lost at a fact that its author has put in only one way."""

from dataclasses import replace

from howcome.explainer.dialogue.draft import Draft
from howcome.explainer.dialogue.explaining import deepen, discuss
from howcome.explainer.language import grammar
from howcome.explainer.language.clauses import clauses
from howcome.explainer.language.sentences import is_finished
from howcome.explainer.retrieval.passages import Kind, Passage, heading_of, unmarked
from howcome.explainer.topic import Fact, Move

RELATED_ABOVE = 0.45  # a cosine
RELATED = 6


def scaffold(draft: Draft, fact: Fact) -> bool:
    """Say something that the learner has not had yet. Returns whether there was any."""
    is_card = not is_finished(fact.text) and "\n" not in fact.text  # it rests on no other
    if is_card or fact.rewordings or fact.details or fact.examples:
        return False
    given = draft.lesson.scaffolds if draft.at_hand() == [fact] else 0
    # Someone who was lost at the last fact too needs another way, and not more of this one.
    ways = _ways(draft, fact)[: 1 if draft.lesson.parked_in_a_row else None]
    if given >= len(ways):
        return False
    deepen(draft, fact, Move.REPEAT, lead="")
    draft.say(ways[given])
    if fact.id in draft.beliefs.levels:  # one that only came up in an answer waits for its turn
        discuss(draft, [fact])
    draft.lesson = replace(draft.lesson, scaffolds=given + 1)
    return True


def _ways(draft: Draft, fact: Fact) -> list[str]:
    """First what the fact rests on and its steps, then its context."""
    earlier, other = _related(draft, fact)
    required = [each.text for each in draft.facts(fact.requires)]
    foundation = next(iter(required + [each.answer for each in earlier]), "")
    steps = _steps(fact)
    rests_on = foundation and _behind("scaffold_rests_on", foundation)
    again = steps or (foundation and _behind("scaffold_then", fact.text))
    ways = [_parts(rests_on, again), _context(draft, fact, other, shown=foundation)]
    return [way for way in ways if way]


def _steps(fact: Fact) -> str:
    """Of its opening prose alone: a list or a table is in steps already, and code stays whole."""
    prose, _, rest = fact.text.partition("\n")
    pieces = [] if grammar.starts_with_block(prose) else clauses(prose)
    numbered = "\n".join(f"{number}. {piece}" for number, piece in enumerate(pieces, 1))
    return _behind("scaffold_steps", _parts(numbered, rest.strip())) if len(pieces) > 1 else ""


def _context(draft: Draft, fact: Fact, related: list[Passage], shown: str) -> str:
    block = draft.topic.block_of[fact.id]
    facts = block.facts if len(block.facts) > 1 else draft.topic.facts
    place = facts.index(fact)
    around = [*facts[place + 1 : place + 2], *facts[max(place - 1, 0) : place]]
    texts = [*(each.answer for each in related), *(each.text for each in around)]
    text = next((text for text in texts if text != shown), "")
    return text and _behind("scaffold_context", text, block=heading_of(fact, draft.topic))


def _related(draft: Draft, fact: Fact) -> tuple[list[Passage], list[Passage]]:
    """Passages on the same matter: those that were taught, and the others."""
    found = draft.course.index.candidates(unmarked(fact.text), RELATED)
    passages = [
        each.passage
        for each in found
        if each.cosine > RELATED_ABOVE
        and each.passage.kind is Kind.STATEMENT
        and each.passage.fact is not fact
    ]
    told = draft.beliefs.levels
    return (
        [each for each in passages if each.fact.id in told],
        [each for each in passages if each.fact.id not in told],
    )


def _behind(phrase: str, text: str, **slots: object) -> str:
    return _parts(grammar.fixed(phrase, **slots), text)


def _parts(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
