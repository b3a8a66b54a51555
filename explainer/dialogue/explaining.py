"""Puts moves into words, and accounts for them."""

from collections.abc import Sequence
from dataclasses import replace

from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language import grammar
from howcome.explainer.language.words import word_count
from howcome.explainer.topic import Fact, Move

TRAIL_LENGTH = 10


class Message:
    """Collects a turn's sentences, so that facts provided side by side can be joined."""

    def __init__(self, state: TurnState) -> None:
        self.facts: list[Fact] = []
        self.words = 0
        self._state = state
        self._closed: list[str] = []
        self._run: list[Fact] = []
        self._provided: list[Fact] = []

    def provide(self, fact: Fact) -> None:
        introduce(self._state, fact)
        self._run.append(fact)
        self._provided.append(fact)
        self._note(fact, fact.text)

    def deepen(self, fact: Fact, move: Move, lead: str | None = None) -> None:
        """Make a move of the explainer's own choice. A lead that returns to a fact names it."""
        state = self._state
        count_attempt(state, fact)
        if lead is None or move is Move.REPEAT:
            sentence = deepen(state, fact, move, lead)
        else:
            sentence = grammar.paragraph([state.lead(lead, fact.text), deepen(state, fact, move)])
        self._closed = [*self._sentences(), sentence]
        self._run = []
        self._note(fact, sentence)

    def send(self, heading: str = "") -> bool:
        """Say it, and await feedback on its facts. Returns whether there was anything to say."""
        if self.facts:
            shown = dict.fromkeys(picture for fact in self._provided for picture in fact.pictures)
            text = grammar.paragraph(self._sentences())
            self._state.say(f"{heading}\n{text}" if heading else text, pictures=list(shown))
            discuss(self._state, self.facts)
        return bool(self.facts)

    def _sentences(self) -> list[str]:
        return self._closed + grammar.aggregated(self._run)

    def _note(self, fact: Fact, sentence: str) -> None:
        self.words += word_count(sentence)
        if fact not in self.facts:
            self.facts.append(fact)


def discuss(state: TurnState, facts: Sequence[Fact]) -> None:
    """Make these the facts under discussion, which the next feedback is about."""
    lesson = state.lesson
    names = tuple(fact.id for fact in facts)
    moved_on = lesson.current and not set(names) <= set(lesson.current)
    trail = (*lesson.trail, lesson.current)[-TRAIL_LENGTH:] if moved_on else lesson.trail
    state.lesson = replace(lesson, current=names, awaits_feedback=True, aside=None, trail=trail)
    state.lesson = replace(state.lesson, last_question="", scaffolds=0, pace=len(names))


def has_fresh_wording(state: TurnState, fact: Fact, move: Move) -> bool:
    uses = state.lesson.deepened.get(fact.id, ()).count(move)
    return uses < len(fact.wordings(move, state.beliefs.familiar))


def next_wording(state: TurnState, fact: Fact, move: Move) -> str:
    """Once all have been used, they come round again."""
    wordings = fact.wordings(move, state.beliefs.familiar)
    return wordings[state.lesson.deepened.get(fact.id, ()).count(move) % len(wordings)]


def deepen(state: TurnState, fact: Fact, move: Move, lead: str | None = None) -> str:
    """Make a deepening move, and return its sentence behind the `lead` or the move's usual one."""
    wording = next_wording(state, fact, move)
    if fact.id in state.beliefs.levels:
        state.prepared.profile.present(fact, move, state.beliefs, state.lesson)
    deepened = state.lesson.deepened
    made = (*deepened.get(fact.id, ()), move)
    state.lesson = replace(state.lesson, deepened={**deepened, fact.id: made})
    state.record(fact, move)
    if move is Move.COMPARE or lead == "":
        return wording
    usual = "lead_verbatim" if wording == fact.text else f"lead_{move}"
    return state.lead(lead or usual, wording)


def introduce(state: TurnState, fact: Fact) -> None:
    """Account for a fact's first telling."""
    state.prepared.profile.present(fact, Move.PROVIDE, state.beliefs, state.lesson)
    presumed = tuple(name for name in state.lesson.presumed if name != fact.id)
    state.lesson = replace(state.lesson, presumed=presumed)
    state.record(fact, Move.PROVIDE)


def count_attempt(state: TurnState, fact: Fact) -> None:
    attempts = state.lesson.attempts
    counted = {**attempts, fact.id: attempts.get(fact.id, 0) + 1}
    state.lesson = replace(state.lesson, attempts=counted)
