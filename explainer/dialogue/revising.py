"""Teaches just the points that were missed, each with something new, and then asks them again."""

from collections.abc import Sequence
from dataclasses import replace

from howcome.explainer.awaiting import Revision
from howcome.explainer.dialogue import quizzes
from howcome.explainer.dialogue.explaining import Message, has_fresh_wording
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.dialogue.tutoring import message_size
from howcome.explainer.language.grammar import counted, fixed
from howcome.explainer.topic import Fact, Move

HELPFUL_MOVES = (Move.EXAMPLE, Move.ADD, Move.COMPARE)


def mistakes(state: TurnState) -> list[Fact]:
    """List the facts missed in the last test or since, or else all that stand as missed."""
    latest = set(state.lesson.mistakes)
    facts = [fact for fact in state.topic.facts if fact.id in latest]
    return facts or [fact for fact in state.topic.facts if state.beliefs.is_missed(fact.id)]


def begin(state: TurnState, facts: Sequence[Fact]) -> None:
    """Start on these facts, in place of any side trip that is under way."""
    revision = Revision(tuple(fact.id for fact in facts))
    state.lesson = replace(state.lesson, side_trips=(revision,), awaiting=None, section="")
    state.say(fixed("revising", points=counted("point", len(facts))))
    go_on(state, revision)


def go_on(state: TurnState, revision: Revision) -> None:
    """Tell the next points. After the last, test them all."""
    block_of, told = state.topic.block_of, revision.told
    while told < len(revision.facts) and state.taught_words < message_size(state).least_words:
        if revision.facts[told] in block_of:
            _tell(state, state.topic.fact_by_id[revision.facts[told]])
        told += 1
    state.lesson = state.lesson.on_trip(replace(revision, told=told))
    if state.taught:
        return
    facts = state.facts(name for name in revision.facts if name in block_of)
    if questions := quizzes.choose(state, quizzes.questions_on(state, facts), len(facts)):
        state.say(fixed("revised"))
        quizzes.begin(state, questions)
    else:
        state.lesson = replace(state.lesson.on_trip(None), mistakes=())
        state.say(fixed("revised_untested"))


def _tell(state: TurnState, fact: Fact) -> None:
    message = Message(state)
    message.provide(fact)
    if move := next((it for it in HELPFUL_MOVES if has_fresh_wording(state, fact, it)), None):
        message.deepen(fact, move)
    message.send()
