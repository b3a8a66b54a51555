"""A lesson in progress: all that must be remembered from one turn to the next."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum, auto

from howcome.explainer.awaiting import (
    Attempt,
    Awaited,
    AwaitsAnswer,
    AwaitsDecision,
    AwaitsFeedback,
    AwaitsSelfGrade,
    Offer,
    Review,
    SideTrip,
)
from howcome.explainer.topic import Move, Question, Topic


class Depth(StrEnum):
    """Which facts the lesson means to get across."""

    ESSENTIALS = auto()
    KEY_POINTS = auto()
    EVERYTHING = auto()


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
class DailyShare:
    """Before an exam, a day's work is done when only so many points are `left` to tell."""

    day: date
    left: int


@dataclass(frozen=True)
class Lesson:
    """Facts, blocks and questions are named by id, so the topic may change underneath."""

    topic: str
    finished: bool = False
    edition: int | None = None

    # What the next message is a reply to. The last of the side trips is the one under way.
    awaiting: Awaited = None
    side_trips: tuple[SideTrip, ...] = ()

    # The place in the plan. `section` is the heading that was announced last.
    block: str | None = None
    section: str = ""
    done: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()
    second_pass: bool = False

    # What the person has asked for. Each step of `chunk_size` doubles the length of a message.
    depth: Depth = Depth.KEY_POINTS
    chunk_size: int = 0
    time_limit: TimeLimit | None = None
    daily_share: DailyShare | None = None
    questions_held: bool = False

    # The facts under discussion, those before them, and one that the person brought up.
    current: tuple[str, ...] = ()
    trail: tuple[tuple[str, ...], ...] = ()
    aside: str | None = None
    # The person's question that the `aside` answered, for a follow-up to lean on.
    last_question: str = ""
    # How many ways of help the one `current` fact has had.
    scaffolds: int = 0

    # What was tried. `deepened` holds the moves made on a fact after it was provided, and
    # `attempts` counts those that the explainer chose itself.
    attempts: Mapping[str, int] = field(default_factory=dict)
    deepened: Mapping[str, tuple[Move, ...]] = field(default_factory=dict)
    reopened: tuple[str, ...] = ()
    parked: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    # Facts that have a level, though they were never told.
    presumed: tuple[str, ...] = ()
    # Facts that the person has gone back to, which are told again however well they are known.
    retold: tuple[str, ...] = ()
    parked_in_a_row: int = 0
    tally: Tally = Tally()
    phrases_used: Mapping[str, int] = field(default_factory=dict)

    # Verification. `asked` maps a question to whether it was answered right, if at all.
    asked: Mapping[str, bool | None] = field(default_factory=dict)
    # The facts that were missed in the last test, or since.
    mistakes: tuple[str, ...] = ()
    # Missed questions, with the turns until each is asked again.
    comebacks: Mapping[str, int] = field(default_factory=dict)
    # The last try that was not found right, which the person may still appeal against.
    attempt: Attempt | None = None
    declined_in_a_row: int = 0
    turns_unchecked: int = 0
    # The turns since the last new fact that were spent on earlier ones, unasked.
    detours: int = 0
    # Whether the person had reached the end before they started over.
    finished_before: bool = False

    @property
    def question(self) -> str | None:
        """The id of the question that awaits an answer."""
        return self.awaiting.question if isinstance(self.awaiting, AwaitsAnswer) else None

    @property
    def question_open(self) -> bool:
        """Whether a question of the explainer's awaits an answer."""
        return self.question is not None

    @property
    def offer(self) -> Offer | None:
        """The offer that awaits a yes or no."""
        return self.awaiting.offer if isinstance(self.awaiting, AwaitsDecision) else None

    @property
    def awaits_feedback(self) -> bool:
        """Whether a reaction is about the `current` facts. An offer to compare can be ignored."""
        return isinstance(self.awaiting, AwaitsFeedback) or self.offer is Offer.COMPARISONS

    @property
    def side_trip(self) -> SideTrip | None:
        """The side trip that is under way."""
        return self.side_trips[-1] if self.side_trips else None

    @property
    def reviewing(self) -> bool:
        """Whether a fact is up for review."""
        return isinstance(self.side_trip, Review)

    @property
    def is_under_way(self) -> bool:
        """Whether there is more to come. After the end, that may be a test or a loose end."""
        return bool(not self.finished or self.awaiting or self.side_trips or self.reopened)

    @property
    def recent(self) -> tuple[str, ...]:
        """The facts of the last two turns."""
        return self.current + (self.trail[-1] if self.trail else ())

    def open_question(self, topic: Topic) -> Question | None:
        """Return the question that awaits an answer, as it was shown."""
        if not isinstance(self.awaiting, AwaitsAnswer):
            return None
        return self.awaiting.shown or topic.question_by_id.get(self.awaiting.question)

    def on_trip(self, trip: SideTrip | None) -> "Lesson":
        """Replace the side trip that is under way with its next state, or end it with None."""
        earlier = self.side_trips[:-1]
        return replace(self, side_trips=(*earlier, trip) if trip else earlier)

    def without_review(self) -> "Lesson":
        """Return the lesson as it stood before a fact came up for review."""
        if not isinstance(self.side_trip, Review):
            return self
        return replace(self.on_trip(None), awaiting=self.side_trip.resumes, aside=None)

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
        limit, questions = self.time_limit, topic.question_by_id
        awaited_facts = self._awaited_facts(topic)
        is_obsolete = awaited_facts is not None and not facts(awaited_facts)
        return replace(
            self,
            awaiting=None if is_obsolete else self.awaiting,
            block=self.block if self.block in blocks else None,
            done=tuple(name for name in self.done if name in blocks),
            unchecked=tuple(name for name in self.unchecked if name in blocks),
            current=facts(self.current),
            trail=tuple(filter(None, map(facts, self.trail))),
            aside=self.aside if self.aside in topic.fact_by_id else None,
            reopened=facts(self.reopened),
            parked=heirs(self.parked),
            skipped=heirs(self.skipped),
            attempts={name: made for name, made in self.attempts.items() if name not in changed},
            deepened={name: made for name, made in self.deepened.items() if name not in changed},
            presumed=facts(self.presumed),
            retold=facts(self.retold),
            time_limit=limit and replace(limit, facts=facts(limit.facts)),
            mistakes=facts(self.mistakes),
            comebacks={name: wait for name, wait in self.comebacks.items() if name in questions},
            attempt=self.attempt if self.attempt and holds(self.attempt.fact) else None,
        )

    def reopening(self, topic: Topic, told: Collection[str]) -> "Lesson":
        """After an edit, a block with a key point that was never `told` is not done."""
        if self.edition in (None, topic.edition):
            return self
        untold = {fact.id for fact in topic.key_points}.difference(told, self.skipped)
        blocks = {topic.block_of[name].id for name in untold}
        return replace(self, done=tuple(name for name in self.done if name not in blocks))

    def _awaited_facts(self, topic: Topic) -> tuple[str, ...] | None:
        """List the facts that the awaited reply is about. None if it is about no facts."""
        match self.awaiting:
            case AwaitsFeedback():
                return self.current
            case AwaitsAnswer():
                question = self.open_question(topic)
                return (question.fact,) if question else ()
            case AwaitsSelfGrade(attempt):
                return (attempt.fact,)
        return None
