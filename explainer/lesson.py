"""A lesson in progress: all that must be remembered from one turn to the next."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum, auto

from howcome.explainer.topic import Move, Topic


class Offer(StrEnum):
    """Something the explainer has proposed, which a plain yes or no may now answer."""

    COMPARISONS = auto()
    ANOTHER_WAY = auto()
    RECAP = auto()
    SELF_GRADE = auto()


@dataclass(frozen=True)
class Tally:
    """The feedback of one block, as the paper's partner update needs it."""

    turns: int = 0
    signals: int = 0
    positive: int = 0
    negative: int = 0


@dataclass(frozen=True)
class TimeLimit:
    """The words that still fit, the facts chosen for them, and the end by the clock."""

    words: int
    facts: tuple[str, ...]
    until: datetime


@dataclass(frozen=True)
class Attempt:
    """The person's last try at a fact, which they may grade themselves.

    `question` is None if they were only asked whether they still know it.
    """

    fact: str
    question: str | None = None
    text: str = ""


@dataclass(frozen=True)
class Lesson:
    """Facts, blocks and questions are named by id, so the topic may change underneath."""

    topic: str
    finished: bool = False
    edition: int | None = None

    # The place in the plan.
    block: str | None = None
    done: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()
    essentials_only: bool = False
    second_pass: bool = False

    # The facts under discussion, those before them, and one that the person brought up.
    current: tuple[str, ...] = ()
    awaits_feedback: bool = False
    trail: tuple[tuple[str, ...], ...] = ()
    aside: str | None = None
    offer: Offer | None = None

    # What was tried. `deepened` holds the moves made on a fact after it was provided, and
    # `attempts` counts those that the explainer chose itself.
    attempts: Mapping[str, int] = field(default_factory=dict)
    deepened: Mapping[str, tuple[Move, ...]] = field(default_factory=dict)
    reopened: tuple[str, ...] = ()
    parked: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    parked_in_a_row: int = 0
    pace: float = 1  # how many facts the last message held
    tally: Tally = Tally()
    phrases_used: Mapping[str, int] = field(default_factory=dict)

    # Verification. `asked` maps a question to whether it was answered right, if at all.
    question: str | None = None
    asked_again: bool = False
    asked: Mapping[str, bool | None] = field(default_factory=dict)
    declined_in_a_row: int = 0
    quiz_left: int = 0

    # How many ways of help the one `current` fact has had.
    scaffolds: int = 0
    # The person's question that the `aside` answered, for a follow-up to lean on.
    last_question: str = ""

    # Facts that the person is taken to know, and that were never told.
    presumed: tuple[str, ...] = ()
    # The turns since the last new fact that were spent on earlier ones, unasked.
    detours: int = 0
    time_limit: TimeLimit | None = None
    questions_held: bool = False
    # How many hints the open question has had, and the last try that was not found right.
    hints: int = 0
    attempt: Attempt | None = None
    # While a fact is up for review, the lesson keeps its place and does not go on.
    reviewing: bool = False

    @property
    def question_open(self) -> bool:
        """Whether a question of the explainer's awaits an answer."""
        return self.question is not None

    @property
    def is_under_way(self) -> bool:
        """Whether there is more to come. After the end, that may be a quiz or a loose end."""
        is_waiting = self.question_open or self.offer or self.awaits_feedback
        return bool(not self.finished or is_waiting or self.reopened)

    def without_review(self) -> "Lesson":
        """The lesson as it stood before a fact came up for review."""
        if not self.reviewing:
            return self
        return replace(
            self, reviewing=False, question=None, asked_again=False, offer=None, aside=None
        )

    @property
    def recent(self) -> tuple[str, ...]:
        """The facts of the last two turns."""
        return self.current + (self.trail[-1] if self.trail else ())

    def within(self, topic: Topic, changed: Collection[str] = ()) -> "Lesson":
        """The same lesson, without what has left the topic or happened to the `changed` facts."""

        def holds(name: str) -> bool:
            return name in topic.block_of and name not in changed

        def facts(names: Iterable[str]) -> tuple[str, ...]:
            return tuple(filter(holds, names))

        def heirs(names: Collection[str]) -> tuple[str, ...]:
            """What was set aside stays so, also if it is now cut otherwise."""
            gone = {name: 0.0 for name in names if name not in topic.block_of}
            return tuple(dict.fromkeys((*facts(names), *topic.inherited(gone, {}))))

        blocks = {block.id for block in topic.blocks}
        current, limit = facts(self.current), self.time_limit
        question = topic.question_by_id.get(self.question or "")
        return replace(
            self,
            block=self.block if self.block in blocks else None,
            done=tuple(name for name in self.done if name in blocks),
            unchecked=tuple(name for name in self.unchecked if name in blocks),
            current=current,
            awaits_feedback=self.awaits_feedback and bool(current),
            trail=tuple(filter(None, map(facts, self.trail))),
            aside=self.aside if self.aside in topic.fact_by_id else None,
            reopened=facts(self.reopened),
            parked=heirs(self.parked),
            skipped=heirs(self.skipped),
            attempts={name: made for name, made in self.attempts.items() if name not in changed},
            deepened={name: made for name, made in self.deepened.items() if name not in changed},
            question=question.id if question and holds(question.fact) else None,
            presumed=facts(self.presumed),
            time_limit=limit and replace(limit, facts=facts(limit.facts)),
            attempt=self.attempt if self.attempt and holds(self.attempt.fact) else None,
        )

    def reopening(self, topic: Topic, told: Collection[str]) -> "Lesson":
        """After an edit of the topic, a block with a fact that was never `told` is not done."""
        if self.edition in (None, topic.edition):
            return self
        untold = topic.block_of.keys() - told - set(self.skipped)
        blocks = {topic.block_of[name].id for name in untold}
        return replace(self, done=tuple(name for name in self.done if name not in blocks))
