"""Explanation blocks: the search picks the moves, and they are put into words."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from howcome.explainer.block_mdp import MOVES
from howcome.explainer.dialogue.draft import Draft
from howcome.explainer.language import grammar
from howcome.explainer.topic import Fact, Move

MAX_TURN_WORDS = 34  # a verdict or a welcome before the facts counts too
SHAKY_BELOW = 0.6  # such a fact ends its turn, so that the feedback is about it
MAX_LOOSE_ENDS = 2
TRAIL_LENGTH = 10


def explain(draft: Draft, facts: Sequence[Fact], focus: Fact | None, heading: str) -> None:
    """Make this turn's moves: one on the `focus`, or as many as the pace allows."""
    in_view = [fact.id for fact in draft.at_hand()] if len(draft.at_hand()) == 1 else []
    message = _Message()
    room = MAX_TURN_WORDS - sum(len(said.text.split()) for said in draft.utterances)
    waiting = list(facts)
    # Loose ends are tied in one message even at the slowest pace, since none of them is news.
    loose_ends = sum(fact.id in draft.beliefs.levels for fact in facts)
    grouped = min(loose_ends, MAX_LOOSE_ENDS) if draft.course.profile.proactive else 1
    for _ in range(1 if focus else max(int(draft.lesson.pace), grouped)):
        fact, move = _best_move(draft, waiting, focus, in_view)
        if message.facts and message.words + len(fact.text.split()) > room:
            break
        if move is Move.PROVIDE:
            _provide(draft, fact, message)
        else:
            returning = fact is not focus and fact.id not in in_view
            message.add(fact, _attempt(draft, fact, move, returning=returning))
        in_view = []
        waiting.remove(fact)
        if not waiting or draft.beliefs.levels[fact.id] < SHAKY_BELOW:
            break
    provided = draft.facts(step.fact for step in draft.steps if step.move is Move.PROVIDE)
    shown = dict.fromkeys(picture for fact in provided for picture in fact.pictures)
    text = grammar.paragraph(message.sentences())
    draft.say(f"{heading}\n{text}" if heading else text, pictures=list(shown))
    discuss(draft, message.facts)


def discuss(draft: Draft, facts: Sequence[Fact]) -> None:
    """Make these the facts under discussion, which the next feedback is about."""
    lesson = draft.lesson
    names = tuple(fact.id for fact in facts)
    moved_on = lesson.current and not set(names) <= set(lesson.current)
    trail = (*lesson.trail, lesson.current)[-TRAIL_LENGTH:] if moved_on else lesson.trail
    draft.lesson = replace(lesson, current=names, awaits_feedback=True, aside=None, trail=trail)
    draft.lesson = replace(draft.lesson, last_question="", scaffolds=0)


def has_fresh_wording(draft: Draft, fact: Fact, move: Move) -> bool:
    uses = draft.lesson.deepened.get(fact.id, ()).count(move)
    return uses < len(fact.wordings(move, draft.beliefs.familiar))


def deepen(draft: Draft, fact: Fact, move: Move, lead: str | None = None) -> str:
    """Make a deepening move, and return its sentence behind the `lead` or the move's usual one."""
    made = draft.lesson.deepened.get(fact.id, ())
    wordings = fact.wordings(move, draft.beliefs.familiar)
    wording = wordings[made.count(move) % len(wordings)]
    if fact.id in draft.beliefs.levels:
        draft.course.profile.present(fact, move, draft.beliefs, draft.lesson)
    deepened = {**draft.lesson.deepened, fact.id: (*made, move)}
    draft.lesson = replace(draft.lesson, deepened=deepened)
    draft.record(fact, move)
    if move is Move.COMPARE or lead == "":
        return wording
    usual = "lead_verbatim" if wording == fact.text else f"lead_{move}"
    return draft.lead(lead or usual, wording)


def introduce(draft: Draft, fact: Fact) -> None:
    """Account for a fact's first telling."""
    draft.course.profile.present(fact, Move.PROVIDE, draft.beliefs, draft.lesson)
    draft.record(fact, Move.PROVIDE)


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


def _provide(draft: Draft, fact: Fact, message: _Message) -> None:
    profile = draft.course.profile
    introduce(draft, fact)
    message.state(fact)
    dependants = draft.course.plan.dependants[fact.id]
    compared = any(step.move is Move.COMPARE for step in draft.steps)
    if profile.proactive and not compared and has_fresh_wording(draft, fact, Move.COMPARE):
        message.add(fact, deepen(draft, fact, Move.COMPARE))
    elif profile.needs_more(fact, draft.beliefs, dependants) and _has_more_to_say(draft, fact):
        # Straight after a sentence, the same in other words would sound like a stutter.
        has_news = any(has_fresh_wording(draft, fact, move) for move in (Move.EXAMPLE, Move.ADD))
        _, move = _best_move(draft, [fact], fact, [fact.id], may_repeat=not has_news)
        message.add(fact, _attempt(draft, fact, move, returning=False))


def _has_more_to_say(draft: Draft, fact: Fact) -> bool:
    exhausted = draft.course.profile.is_exhausted(fact, draft.beliefs, draft.lesson)
    return bool(fact.rewordings or fact.details or fact.examples) and not exhausted


def _attempt(draft: Draft, fact: Fact, move: Move, *, returning: bool) -> str:
    attempts = draft.lesson.attempts
    counted = {**attempts, fact.id: attempts.get(fact.id, 0) + 1}
    draft.lesson = replace(draft.lesson, attempts=counted)
    if not returning:
        return deepen(draft, fact, move)
    if move is Move.REPEAT:
        return deepen(draft, fact, move, "lead_return")
    return grammar.paragraph([draft.lead("lead_return", fact.text), deepen(draft, fact, move)])


def _best_move(
    draft: Draft,
    facts: Sequence[Fact],
    focus: Fact | None,
    in_view: Collection[str],
    *,
    may_repeat: bool = True,
) -> tuple[Fact, Move]:
    course, beliefs = draft.course, draft.beliefs
    planned = list(course.profile.window(facts, beliefs))
    if focus:
        planned = [focus, *(fact for fact in planned if fact is not focus)]
    if course.profile.proactive and planned[0].id not in beliefs.levels:
        return planned[0], Move.PROVIDE  # facts come in order, so there is no choice
    mdp = course.profile.mdp(planned, beliefs, draft.lesson, in_view)
    values = course.planner(mdp, draft.rng)[: 1 if focus else None]
    if not may_repeat:
        values[:, MOVES.index(Move.REPEAT)] = -np.inf
    # Rounding leaves a tie to the author's order, and not to floating-point noise.
    place, move = np.unravel_index(values.round(6).argmax(), values.shape)
    return planned[place], MOVES[move]
