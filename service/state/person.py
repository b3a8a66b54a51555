"""All that is remembered of one person between turns."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, Self

from howcome.explainer import Lesson, Partner
from howcome.explainer.awaiting import AwaitsAnswer, AwaitsDecision, AwaitsSelfGrade
from howcome.service.state.dialogue_state import DialogueState


class Awaiting(StrEnum):
    """What the next message is a reply to. Rasa's rules see it as a slot."""

    FEEDBACK = auto()
    ANSWER = auto()
    SELF_GRADE = auto()
    OFFER = auto()  # of the lesson's, such as a recap
    CONFIRMATION = auto()
    TOPIC = auto()  # the choice of one, for a command that named none
    DETAIL = auto()
    KNOWLEDGE = auto()
    REACTION = auto()
    SEARCH = auto()


@dataclass(frozen=True)
class Person:
    partner: Partner = field(default_factory=Partner)
    focus: DialogueState = field(default_factory=DialogueState)
    lessons: Mapping[str, Lesson] = field(default_factory=dict)

    @property
    def lesson(self) -> Lesson | None:
        return self.lessons.get(self.focus.course or "")

    @property
    def unfinished(self) -> bool:
        return self.lesson is not None and self.lesson.is_under_way

    @property
    def awaiting(self) -> Awaiting | None:
        focus = self.focus
        if focus.offer:
            return Awaiting.CONFIRMATION
        if focus.draft:
            return Awaiting.DETAIL
        if focus.pending:
            return Awaiting.TOPIC
        if self.lesson and not focus.paused:
            match self.lesson.awaiting:
                case AwaitsAnswer():
                    return Awaiting.ANSWER
                case AwaitsSelfGrade():
                    return Awaiting.SELF_GRADE
                case AwaitsDecision():
                    return Awaiting.OFFER
            return Awaiting.FEEDBACK if self.unfinished else None
        if focus.inquiry:
            return Awaiting.KNOWLEDGE if focus.inquiry.asking else Awaiting.REACTION
        return Awaiting.SEARCH if focus.jobs else None

    def with_focus(self, **changes: Any) -> Self:
        return replace(self, focus=replace(self.focus, **changes))

    def with_pause(self) -> Self:
        """The mind is off the lesson, and off the last answer from a topic."""
        return self.with_focus(paused=True, browsing=None)
