"""Help for a learner who is lost at a fact that its author has put in only one way."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from howcome.explainer.dialogue.explaining import deepen, discuss, has_fresh_wording, introduce
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language import grammar
from howcome.explainer.language.clauses import clauses
from howcome.explainer.language.sentences import is_finished
from howcome.explainer.language.telling import as_told, told_alone
from howcome.explainer.retrieval.passages import Kind, Passage, heading_of, unmarked
from howcome.explainer.topic import Fact, Move, Role

RELATED_ABOVE = 0.45  # a cosine
RELATED = 6
LEFT_OUT_SHOWN = 2
MIN_STEPS = 3  # a sentence that is merely cut in two gets no easier


def next_way(state: TurnState, fact: Fact) -> str:
    """Something that the learner has not had yet, if there is any."""
    is_card = not is_finished(fact.text) and "\n" not in fact.text  # it rests on no other
    is_authored = fact.rewordings or fact.details or fact.examples
    has_more = any(has_fresh_wording(state, fact, move) for move in (Move.EXAMPLE, Move.ADD))
    if is_card or is_authored or has_more or fact.id not in state.topic.block_of:
        return ""
    # Someone who was lost at the last fact too needs another way, and not more of this one.
    ways = _ways(state, fact)[: 1 if state.lesson.parked_in_a_row else None]
    return next(iter(ways[_given(state, fact) :]), "")


def scaffold(state: TurnState, fact: Fact) -> bool:
    """Say the next way. Returns whether there was one."""
    given, way = _given(state, fact), next_way(state, fact)
    if not way:
        return False
    deepen(state, fact, Move.REPEAT, lead="")
    state.say(way)
    if fact.id in state.beliefs.levels:  # one that only came up in an answer waits for its turn
        _note_context(state, fact, way)
        discuss(state, [fact])
    state.lesson = replace(state.lesson, scaffolds=given + 1)
    return True


def in_steps(state: TurnState, facts: Sequence[Fact]) -> bool:
    """Cut the first of the facts that is long enough into steps. Returns whether there was one."""
    for fact in facts:
        if has_fresh_wording(state, fact, Move.REPEAT) and (steps := _steps(fact)):
            deepen(state, fact, Move.REPEAT, lead="")
            state.say(steps)
            return True
    return False


def left_out_before(state: TurnState, fact: Fact) -> list[Fact]:
    """List the last sentences that the lesson has passed over on its way to a fact."""
    facts = state.contents.section_of[state.topic.block_of[fact.id].id].facts
    earlier = reversed(facts[: facts.index(fact)][-LEFT_OUT_SHOWN:])
    left_out = list(takewhile(lambda other: not state.was_told(other), earlier))
    # The one before the last may close another paragraph, unless the last points back at it.
    return left_out[::-1] if left_out and left_out[0].scope else left_out[:1]


def _note_context(state: TurnState, fact: Fact, way: str) -> None:
    """A fact of the block that was quoted whole has been told, and does not come again."""
    for other in state.topic.block_of[fact.id].facts:
        if (
            other.key
            and other.id not in state.beliefs.levels
            and way.endswith((other.text, as_told(other).text))
        ):
            introduce(state, other)


def _given(state: TurnState, fact: Fact) -> int:
    return state.lesson.scaffolds if state.at_hand() == [fact] else 0


def _ways(state: TurnState, fact: Fact) -> list[str]:
    """First what the fact rests on and its steps, then its context."""
    if state.topic.is_excerpt:  # what was left out before the fact is the likeliest gap
        before = "\n\n".join(map(told_alone, left_out_before(state, fact)))
        return list(filter(None, [before and _behind("scaffold_before", before), _steps(fact)]))
    earlier, other = _related(state, fact)
    required = [needed.text for needed in state.facts(fact.requires)]
    foundation = next(iter(required + [passage.answer for passage in earlier]), "")
    steps = _steps(fact)
    rests_on = foundation and _behind("scaffold_rests_on", foundation)
    again = steps or (foundation and _behind("scaffold_then", told_alone(fact)))
    ways = [_parts(rests_on, again), _context(state, fact, other, shown=foundation)]
    return [way for way in ways if way]


def _steps(fact: Fact) -> str:
    """Of its opening prose alone: a list or a table is in steps already, and code stays whole."""
    prose, _, rest = as_told(fact).text.partition("\n")
    pieces = [] if grammar.starts_with_block(prose) else clauses(prose)
    numbered = "\n".join(f"{number}. {piece}" for number, piece in enumerate(pieces, 1))
    return (
        _behind("scaffold_steps", _parts(numbered, rest.strip()))
        if len(pieces) >= MIN_STEPS
        else ""
    )


def _context(state: TurnState, fact: Fact, related: list[Passage], shown: str) -> str:
    block = state.topic.block_of[fact.id]
    facts = block.facts if len(block.facts) > 1 or fact.source else state.topic.facts
    place = facts.index(fact)
    around = [*facts[place + 1 : place + 2], *facts[max(place - 1, 0) : place]]
    # What is attached to the fact has been said already, and background would not help.
    around = [it for it in around if it.supports != fact.id and it.role is not Role.BACKGROUND]
    related = [it for it in related if it.fact.supports != fact.id]
    texts = [*(passage.answer for passage in related), *map(told_alone, around)]
    text = next((text for text in texts if text != shown), "")
    return text and _behind("scaffold_context", text, block=heading_of(fact, state.topic))


def _related(state: TurnState, fact: Fact) -> tuple[list[Passage], list[Passage]]:
    """Passages on the same matter: those that were taught, and the others."""
    found = state.prepared.index.candidates(unmarked(fact.text), RELATED)
    passages = [
        candidate.passage
        for candidate in found
        if candidate.cosine > RELATED_ABOVE
        and candidate.passage.kind is Kind.STATEMENT
        and candidate.passage.fact is not fact
    ]
    told = state.beliefs.levels
    return (
        [passage for passage in passages if passage.fact.id in told],
        [passage for passage in passages if passage.fact.id not in told],
    )


def _behind(phrase: str, text: str, **slots: object) -> str:
    return _parts(grammar.fixed(phrase, **slots), text)


def _parts(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
