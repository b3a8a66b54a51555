"""Puts moves into words, and accounts for them."""

from collections.abc import Sequence
from dataclasses import replace

from howcome.explainer.awaiting import AwaitsFeedback
from howcome.explainer.dialogue import position
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.dialogue.wordings import sentences_of
from howcome.explainer.language import grammar
from howcome.explainer.language.telling import as_told, told_alone
from howcome.explainer.language.words import word_count
from howcome.explainer.retrieval.passages import unmarked
from howcome.explainer.topic import Fact, Move

TRAIL_LENGTH = 10
POINTER_WORDS = 9


class Message:
    """Collects a turn's sentences, so that facts provided side by side can be joined."""

    def __init__(self, state: TurnState) -> None:
        self.facts: list[Fact] = []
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
            is_near = lead == "lead_point"
            point = pointer(state, fact) if is_near else state.lead(lead, told_alone(fact))
            sentence = grammar.paragraph([point, deepen(state, fact, move)])
        self._closed = [*self._sentences(), sentence]
        self._run = []
        self._note(fact, sentence)

    def send(self) -> bool:
        """Say it, and await feedback on its facts. Returns whether there was anything to say."""
        if not self.facts:
            return False
        state = self._state
        shown = dict.fromkeys(picture for fact in self._provided for picture in fact.pictures)
        # Points that were picked out of a longer text would not read as one paragraph.
        sentences = self._sentences()
        text = "\n\n".join(sentences) if state.topic.is_excerpt else grammar.paragraph(sentences)
        heading = position.announce(state, self._provided[0]) if self._provided else ""
        state.say(f"{heading}\n{text}" if heading else text, pictures=list(shown))
        discuss(state, state.taught)
        return True

    def _sentences(self) -> list[str]:
        state = self._state
        on_screen = " ".join(fact.text for fact in state.facts(state.lesson.current[-2:]))
        is_in_view = not state.answered and not state.lesson.side_trip
        return self._closed + sentences_of(self._run, on_screen if is_in_view else "")

    def _note(self, fact: Fact, sentence: str) -> None:
        self._state.taught_words += word_count(sentence)
        for facts in (self.facts, self._state.taught):
            if fact not in facts:
                facts.append(fact)


def discuss(state: TurnState, facts: Sequence[Fact]) -> None:
    """Make these the facts under discussion, which the next feedback is about."""
    lesson = state.lesson
    names = tuple(fact.id for fact in facts)
    is_same_turn = len(names) > len(lesson.current) and set(lesson.current) <= set(names)
    moved_on = lesson.current and not (set(names) <= set(lesson.current) or is_same_turn)
    trail = (*lesson.trail, lesson.current)[-TRAIL_LENGTH:] if moved_on else lesson.trail
    state.lesson = replace(lesson, current=names, awaiting=AwaitsFeedback(), trail=trail)
    state.lesson = replace(state.lesson, aside=None, last_question="", scaffolds=0)


def pointer(state: TurnState, fact: Fact) -> str:
    """Say which of the facts on the screen is meant. A long one is named by its term or start."""
    said = unmarked(as_told(fact).text).split()
    if not state.topic.is_excerpt:
        return state.lead("lead_point", told_alone(fact))
    if fact.terms:
        return grammar.fixed("point_named", name=fact.terms[0])
    start = " ".join(said[:POINTER_WORDS]).rstrip(".,:;")
    return grammar.fixed("point_named", name=start + "…" * (len(said) > POINTER_WORDS))


def has_fresh_wording(state: TurnState, fact: Fact, move: Move) -> bool:
    """Tell whether a fact has a wording for this move that has not been used."""
    uses = state.lesson.deepened.get(fact.id, ()).count(move)
    return uses < len(state.wordings(fact, move))


def next_wording(state: TurnState, fact: Fact, move: Move) -> str:
    """Once all have been used, they come round again."""
    wordings = state.wordings(fact, move)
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
    if wording == fact.text:
        scoped = told_alone(fact)
        return scoped if lead == "" else state.lead(lead or "lead_verbatim", scoped)
    # A document's own sentence brings its own "for example" or "also".
    is_quoted = wording not in fact.wordings(move) and lead != "lead_hint"
    if move is Move.COMPARE or lead == "" or is_quoted:
        return wording
    return state.lead(lead or f"lead_{move}", wording)


def introduce(state: TurnState, fact: Fact) -> None:
    """Account for a fact's first telling."""
    state.prepared.profile.present(fact, Move.PROVIDE, state.beliefs, state.lesson)
    presumed = tuple(name for name in state.lesson.presumed if name != fact.id)
    retold = tuple(name for name in state.lesson.retold if name != fact.id)
    state.lesson = replace(state.lesson, presumed=presumed, retold=retold)
    state.record(fact, Move.PROVIDE)


def count_attempt(state: TurnState, fact: Fact) -> None:
    """Note one more try at teaching a fact."""
    attempts = state.lesson.attempts
    counted = {**attempts, fact.id: attempts.get(fact.id, 0) + 1}
    state.lesson = replace(state.lesson, attempts=counted)
