"""What a conversation is about, from one turn to the next."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto

from howcome.service.state.inquiry import (
    Exchange,
    Inquiry,
    PartialQuery,
    SearchJob,
    Supposition,
    Viewpoint,
)
from howcome.store.observations import Observation


class Proposal(StrEnum):
    """What the bot has just asked "shall I?" about."""

    RESUME = auto()
    RULES = auto()
    START_OVER = auto()
    FORGET = auto()
    REVIEW = auto()
    LESSON = auto()  # on the topic that is being browsed


@dataclass(frozen=True)
class Answered:
    course: str
    fact: str | None
    question: str


@dataclass(frozen=True)
class PendingCommand:
    """A command, by its name and its wording, that waits for the person to choose a topic."""

    name: str
    text: str


@dataclass(frozen=True)
class Review:
    """A session's facts, each with its topic. The first so many have been `asked`."""

    facts: tuple[tuple[str, str], ...]
    began: datetime
    interrupted: str | None  # the lesson that was in hand
    asked: int = 0


@dataclass(frozen=True)
class Reminders:
    """When the next one is due, if ever, and how many have gone without a reply."""

    at: datetime | None = None
    unanswered: int = 0


@dataclass(frozen=True)
class DialogueState:
    """What the conversation is about. An `offer`, a `draft` and `pending` last a turn.

    Attributes:
        course: The key of the lesson in hand, which may be paused or finished.
        waiting_course: The lesson that a detour has interrupted.
        inquiry: The why-answer that awaits a reaction.
        last_answer: The latest why-answer. It outlasts a side trip, for a follow-up to find.
        browsing: The topic last offered or quoted outside its lesson, with its last answer.
        is_away: Whether the person has asked the lesson to wait, and has not taken it up again.
        reminders: None unless the person has asked for them.
        unsent: Words of the person's last message, which they may now send to the author.
    """

    course: str | None = None
    paused: bool = False
    waiting_course: str | None = None
    offer: Proposal | None = None
    agent: str | None = None
    draft: PartialQuery | None = None
    inquiry: Inquiry | None = None
    jobs: tuple[SearchJob, ...] = ()
    browsing: Answered | None = None
    review: Review | None = None
    reminders: Reminders | None = None
    pending: PendingCommand | None = None
    viewpoint: Viewpoint = field(default_factory=Viewpoint)
    last_answer: Inquiry | None = None
    supposition: Supposition | None = None
    unsent: Observation | None = None
    is_away: bool = False
    exchange: Exchange | None = None

    def viewpoint_on(self, agent: str) -> Viewpoint:
        """Return the moment in focus if it is this agent's, or else the start of its run."""
        return self.viewpoint if self.viewpoint.agent == agent else Viewpoint(agent)
