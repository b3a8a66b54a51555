"""Explanation blocks: the search picks the moves, and they are put into words."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language import grammar
from howcome.explainer.planning.block_mdp import MOVES
from howcome.explainer.topic import Fact, Move

MAX_TURN_WORDS = 34  # a verdict or a welcome before the facts counts too
SHAKY_BELOW = 0.6  # such a fact ends its turn, so that the feedback is about it
MAX_LOOSE_ENDS = 2
TRAIL_LENGTH = 10


def explain(state: TurnState, facts: Sequence[Fact], focus: Fact | None, heading: str) -> None:
    """Make this turn's moves: one on the `focus`, or as many as the pace allows."""
    in_view = [fact.id for fact in state.at_hand()] if len(state.at_hand()) == 1 else []
    message = _Message()
    room = MAX_TURN_WORDS - sum(len(said.text.split()) for said in state.utterances)
    waiting = list(facts)
    # Loose ends are tied in one message even at the slowest pace, since none of them is news.
    loose_ends = sum(fact.id in state.beliefs.levels for fact in facts)
    grouped = min(loose_ends, MAX_LOOSE_ENDS) if state.prepared.profile.proactive else 1
    for _ in range(1 if focus else max(int(state.lesson.pace), grouped)):
        fact, move = _best_move(state, waiting, focus, in_view)
        if message.facts and message.words + len(fact.text.split()) > room:
            break
        if move is Move.PROVIDE:
            _provide(state, fact, message)
        else:
            returning = fact is not focus and fact.id not in in_view
            message.add(fact, _attempt(state, fact, move, returning=returning))
        in_view = []
        waiting.remove(fact)
        if not waiting or state.beliefs.levels[fact.id] < SHAKY_BELOW:
            break
    provided = state.facts(step.fact for step in state.steps if step.move is Move.PROVIDE)
    shown = dict.fromkeys(picture for fact in provided for picture in fact.pictures)
    text = grammar.paragraph(message.sentences())
    state.say(f"{heading}\n{text}" if heading else text, pictures=list(shown))
    discuss(state, message.facts)


def discuss(state: TurnState, facts: Sequence[Fact]) -> None:
    """Make these the facts under discussion, which the next feedback is about."""
    lesson = state.lesson
    names = tuple(fact.id for fact in facts)
    moved_on = lesson.current and not set(names) <= set(lesson.current)
    trail = (*lesson.trail, lesson.current)[-TRAIL_LENGTH:] if moved_on else lesson.trail
    state.lesson = replace(lesson, current=names, awaits_feedback=True, aside=None, trail=trail)
    state.lesson = replace(state.lesson, last_question="", scaffolds=0)


def has_fresh_wording(state: TurnState, fact: Fact, move: Move) -> bool:
    uses = state.lesson.deepened.get(fact.id, ()).count(move)
    return uses < len(fact.wordings(move, state.beliefs.familiar))


def deepen(state: TurnState, fact: Fact, move: Move, lead: str | None = None) -> str:
    """Make a deepening move, and return its sentence behind the `lead` or the move's usual one."""
    made = state.lesson.deepened.get(fact.id, ())
    wordings = fact.wordings(move, state.beliefs.familiar)
    wording = wordings[made.count(move) % len(wordings)]
    if fact.id in state.beliefs.levels:
        state.prepared.profile.present(fact, move, state.beliefs, state.lesson)
    deepened = {**state.lesson.deepened, fact.id: (*made, move)}
    state.lesson = replace(state.lesson, deepened=deepened)
    state.record(fact, move)
    if move is Move.COMPARE or lead == "":
        return wording
    usual = "lead_verbatim" if wording == fact.text else f"lead_{move}"
    return state.lead(lead or usual, wording)


def introduce(state: TurnState, fact: Fact) -> None:
    """Account for a fact's first telling."""
    state.prepared.profile.present(fact, Move.PROVIDE, state.beliefs, state.lesson)
    state.record(fact, Move.PROVIDE)


class _Message:
    """Collects a turn's sentences, so that facts provided side by side can be joined."""

    def __init__(self) -> None:
        self.facts: list[Fact] = []
        self.words = 0
        self._closed: list[str] = []
        self._run: list[Fact] = []

    def state(self, fact: Fact) -> None:
        self._run.append(fact)
        self._note(fact, fact.text)

    def add(self, fact: Fact, sentence: str) -> None:
        self._closed = [*self.sentences(), sentence]
        self._run = []
        self._note(fact, sentence)

    def sentences(self) -> list[str]:
        return self._closed + grammar.aggregated(self._run)

    def _note(self, fact: Fact, sentence: str) -> None:
        self.words += len(sentence.split())
        if fact not in self.facts:
            self.facts.append(fact)


def _provide(state: TurnState, fact: Fact, message: _Message) -> None:
    profile = state.prepared.profile
    introduce(state, fact)
    message.state(fact)
    dependants = state.prepared.plan.dependants[fact.id]
    compared = any(step.move is Move.COMPARE for step in state.steps)
    if profile.proactive and not compared and has_fresh_wording(state, fact, Move.COMPARE):
        message.add(fact, deepen(state, fact, Move.COMPARE))
    elif profile.needs_more(fact, state.beliefs, dependants) and _has_more_to_say(state, fact):
        # Straight after a sentence, the same in other words would sound like a stutter.
        has_news = any(has_fresh_wording(state, fact, move) for move in (Move.EXAMPLE, Move.ADD))
        _, move = _best_move(state, [fact], fact, [fact.id], may_repeat=not has_news)
        message.add(fact, _attempt(state, fact, move, returning=False))


def _has_more_to_say(state: TurnState, fact: Fact) -> bool:
    exhausted = state.prepared.profile.is_exhausted(fact, state.beliefs, state.lesson)
    return bool(fact.rewordings or fact.details or fact.examples) and not exhausted


def _attempt(state: TurnState, fact: Fact, move: Move, *, returning: bool) -> str:
    attempts = state.lesson.attempts
    counted = {**attempts, fact.id: attempts.get(fact.id, 0) + 1}
    state.lesson = replace(state.lesson, attempts=counted)
    if not returning:
        return deepen(state, fact, move)
    if move is Move.REPEAT:
        return deepen(state, fact, move, "lead_return")
    return grammar.paragraph([state.lead("lead_return", fact.text), deepen(state, fact, move)])


def _best_move(
    state: TurnState,
    facts: Sequence[Fact],
    focus: Fact | None,
    in_view: Collection[str],
    *,
    may_repeat: bool = True,
) -> tuple[Fact, Move]:
    prepared, beliefs = state.prepared, state.beliefs
    planned = list(prepared.profile.window(facts, beliefs))
    if focus:
        planned = [focus, *(fact for fact in planned if fact is not focus)]
    if prepared.profile.proactive and planned[0].id not in beliefs.levels:
        return planned[0], Move.PROVIDE  # facts come in order, so there is no choice
    mdp = prepared.profile.mdp(planned, beliefs, state.lesson, in_view)
    values = prepared.planner(mdp, state.rng)[: 1 if focus else None]
    if not may_repeat:
        values[:, MOVES.index(Move.REPEAT)] = -np.inf
    # Rounding leaves a tie to the author's order, and not to floating-point noise.
    place, move = np.unravel_index(values.round(6).argmax(), values.shape)
    return planned[place], MOVES[move]
