"""Says more on the facts at hand when the person asks: details, an example, or plainer words."""

from collections.abc import Sequence

from howcome.explainer.dialogue import scaffolding
from howcome.explainer.dialogue.explaining import deepen, has_fresh_wording, pointer
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language.grammar import fixed
from howcome.explainer.language.words import word_count
from howcome.explainer.retrieval.terms import mentions
from howcome.explainer.topic import Fact, Move

MORE_WORDS = 60  # from which a reply takes no further detail of a document
MAX_TERMS_RECALLED = 2


def elaborate(state: TurnState, facts: Sequence[Fact], moves: Sequence[Move]) -> None:
    """Make the first of the moves that has a fresh wording, on the hardest fact that has one."""
    fact, move = _first_possible(state, facts, moves)
    lacks_example = moves[0] is Move.EXAMPLE and move is not Move.EXAMPLE
    apology = fixed("no_example") if lacks_example else ""
    if fact is None or move is None:
        state.say(apology or fixed("nothing_more"))
    elif move is Move.ADD and state.topic.is_excerpt:
        state.say(apology and fixed("no_example_but_more"))
        _give_details(state, facts)
    else:
        state.say(apology, _worded(state, fact, move))
        state.turn_aside(fact)


def simplify(state: TurnState, facts: Sequence[Fact]) -> None:
    """Give easier wordings, an example, the terms used or the steps, but never the same words."""
    facts = sorted(facts, key=lambda fact: -fact.complexity)
    reworded = [it for it in facts if it.rewordings and has_fresh_wording(state, it, Move.REPEAT)]
    # A document's detail goes further into the matter, and makes nothing easier.
    helpful = (Move.EXAMPLE,) if state.topic.is_excerpt else (Move.EXAMPLE, Move.COMPARE, Move.ADD)
    fact, move = _first_possible(state, facts, helpful)
    if reworded:
        state.say(*(deepen(state, fact, Move.REPEAT, lead="") for fact in reworded))
    elif fact and move:
        state.say(fixed("simpler_by_context"))
        state.say(_worded(state, fact, move))
        state.turn_aside(fact)
    elif state.lesson.question_open or not (
        _recall_terms(state, facts) or scaffolding.in_steps(state, facts)
    ):
        state.say(fixed("no_simpler"))


def _first_possible(
    state: TurnState, facts: Sequence[Fact], moves: Sequence[Move]
) -> tuple[Fact | None, Move | None]:
    hardest_first = sorted(facts, key=lambda fact: -fact.complexity)
    fresh = (
        (fact, move)
        for move in moves
        for fact in hardest_first
        if has_fresh_wording(state, fact, move) and state.wordings(fact, move) != (fact.text,)
    )
    return next(fresh, (None, None))


def _worded(state: TurnState, fact: Fact, move: Move) -> str:
    is_obvious = state.at_hand() == [fact] or move is Move.REPEAT
    sentence = deepen(state, fact, move, "lead_more" if move is Move.ADD else None)
    return sentence if is_obvious else f"{pointer(state, fact)}\n\n{sentence}"


def _give_details(state: TurnState, facts: Sequence[Fact]) -> None:
    """Give the sentences that the lesson has passed over, point by point."""
    parts: list[str] = []
    for fact in facts:
        said: list[str] = []
        while has_fresh_wording(state, fact, Move.ADD):
            if word_count(" ".join([*parts, *said])) >= MORE_WORDS:
                break
            said.append(deepen(state, fact, Move.ADD, lead=""))
        if said:
            parts += said if state.at_hand() == [fact] else [pointer(state, fact), *said]
    state.say("\n\n".join(parts))


def _recall_terms(state: TurnState, facts: Sequence[Fact]) -> bool:
    """Say what the terms in the facts mean, each once in a lesson. Returns whether it could."""
    text = " ".join(fact.text for fact in facts)
    defining = [
        other
        for other in state.topic.key_points
        if other not in facts
        and other.id not in state.lesson.deepened
        and any(mentions(text, term) for term in other.terms)
    ][:MAX_TERMS_RECALLED]
    if defining:
        state.say(fixed("simpler_by_terms"))
        state.say("\n\n".join(deepen(state, other, Move.REPEAT, lead="") for other in defining))
    return bool(defining)
